"""What a metric may know that saves work on many pairs. A valid verdict needs none of it."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import repeat
from typing import TYPE_CHECKING, TypeAlias, cast

from refdbscan.inputs.numbers import to_floats
from refdbscan.metrics.rulers import Ruler
from refdbscan.metrics.vectors import float_distance

if TYPE_CHECKING:
    from refdbscan.metrics.distances import Distances

# For a point, others that are surely nearer than an inner radius; and some more, among which are
# all the rest that are within an outer radius. Neither holds the point itself.
Lists: TypeAlias = Callable[[int], tuple[Sequence[int], Iterable[int]]]


class Bulk:
    """The part of ``Distances`` that only speed depends on, with its defaults."""

    size: int

    @cached_property
    def ruler(self) -> Ruler:
        """The quickest way to many exact distances."""
        return Ruler(cast("Distances", self))

    @cached_property
    def float_rows(self) -> Sequence[Sequence[float]]:
        """Where each point is on the ``axes``."""
        return list(zip(*map(to_floats, cast("Distances", self).axes), strict=True))

    def lengths_from(self, p: int, others: Iterable[int]) -> list[float]:
        """A float *length* to each other point: by default, the distance along the ``axes``."""
        rows, length = self.float_rows, self._length
        row = rows[p]
        return [length(row, rows[q]) for q in others]

    @cached_property
    def _length(self) -> Callable[[Sequence[float], Sequence[float]], float]:
        norm = cast("Distances", self).metric.norm or 2
        return math.dist if norm == 2 else partial(float_distance, norm=norm)

    @property
    def blur(self) -> float:
        """Of two pairs whose lengths differ by more, the shorter is the nearer.

        No length is below the distance along the axes by more. It is infinite if not known.
        """
        return math.inf

    @property
    def float_shift(self) -> float:
        """How far rounding the input to float64 can move a distance; infinite if not known."""
        return math.inf

    def spots(self) -> Sequence[Hashable] | None:
        """A value for each point, equal just where points are 0 apart; None if rows will do."""
        return None

    def shortlists(self, k: int) -> Callable[[int], Iterable[int]]:
        """For each point, some that include its k nearest, as far as those are finitely far."""
        return lambda _: range(self.size)

    def floors(self, p: int) -> Iterable[tuple[int, float]]:
        """Each point that may be finitely far from ``p``, with a float that is no farther.

        A floor may be above the distance by its own rounding, a share of u.
        """
        return zip(range(self.size), repeat(0.0))

    def lists(self, inner: Fraction, outer: Fraction) -> Lists:
        """Each point's neighbours, sorted out as far as that can be done in bulk."""
        near = cast("Distances", self).index(outer, range(self.size))
        return lambda p: ((), [q for q in near(p) if q != p])
