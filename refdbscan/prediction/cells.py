"""Core points filed in cells, so that a new point looks only at those around it.

The cells work in floats, on the metric's ``axes``, where ``span`` gives two lengths: pairs below
the first are within eps, and pairs above the second, L, are not. Let no core point be farther than
E from the origin. Rounding moves a point by at most u of its own distance from the origin, so it
changes the length of a pair that is about L long or less by under 2u(E + L). Working that length
out adds D + 8 roundings of L. The margin, ``relative_error`` times E + L, is several times both.
Each pair that it leaves open is decided exactly.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import product

from refdbscan.grid import MAX_AXES
from refdbscan.inputs.numbers import to_float, to_floats
from refdbscan.metrics.distances import UNDERFLOW, Distances
from refdbscan.metrics.vectors import float_distance
from refdbscan.prediction.cores import NOISE, Cores

FEW_AXES = 4  # with more, cells rule out so little that they are quicker only for
FEW_POINTS = 20  # so many new points


class Cells:
    """An index of the core points. It is built when it is first used, and kept."""

    def __init__(self, cores: Cores) -> None:
        self._cores = cores
        old = cores.problem.distances
        self._axes = [to_floats([axis[p] for p in cores.rows]) for axis in old.axes]
        norm = old.metric.norm or 2
        self._length = math.dist if norm == 2 else partial(float_distance, norm=norm)

        inner, outer = map(to_float, old.span(cores.problem.eps))
        extent = sum(max(map(abs, axis)) for axis in self._axes)  # no norm exceeds the 1-norm
        margin = old.relative_error * (extent + outer) + UNDERFLOW
        self._sure, self._width = inner - margin, outer + margin
        # Otherwise floats would overflow, or would leave too many pairs open.
        self._floats_will_do = extent + outer < 1e300 and margin < outer / 100

    def suit(self, new: Distances) -> bool:
        """Whether :meth:`label_points` can be used, and is the quicker way."""
        is_quicker = len(self._axes) <= FEW_AXES or new.size <= FEW_POINTS
        return bool(self._axes and new.axes) and self._floats_will_do and is_quicker

    def label_points(self, new: Distances) -> list[int]:
        """The same as ``Cores.label_points``."""
        axes = list(map(to_floats, new.axes))
        places = zip(zip(*axes, strict=True), self._cells_of(axes), strict=True)
        return [self._label(new, p, row, cell) for p, (row, cell) in enumerate(places)]

    def _label(self, new: Distances, p: int, row: Sequence[float], cell: Sequence[float]) -> int:
        lowest = NOISE
        for around in product(*[(slot, slot - 1, slot + 1) for slot in cell]):
            for cluster, members in self._members.get(around, ()):
                is_lower = lowest == NOISE or cluster < lowest
                if is_lower and self._any_within(new, p, row, members):
                    lowest = cluster
        return lowest

    def _any_within(self, new: Distances, p: int, row: Sequence[float], members: list[int]) -> bool:
        cores, rows = self._cores, self._rows
        for q in members:
            length = self._length(row, rows[q])
            if length > self._width:
                continue
            if length < self._sure:
                return True
            if cores.are_neighbours(cores.rows[q], new, p):
                return True
        return False

    def _cells_of(self, axes: Sequence[Sequence[float]]) -> list[tuple[float, ...]]:
        """The cell of each point (theorem ``grid-misses-nothing``).

        The width is over 100 margins, so near a core point a slot is below 2**44, and ``//`` gives
        it exactly. Any other point is noise whichever cell it is given.
        """
        slots = [[x // self._width for x in axes[axis]] for axis in self._widest_axes]
        return list(zip(*slots, strict=True))

    @cached_property
    def _widest_axes(self) -> list[int]:
        spreads = [max(axis) - min(axis) for axis in self._axes]
        return sorted(range(len(spreads)), key=spreads.__getitem__)[-MAX_AXES:]

    @cached_property
    def _rows(self) -> list[tuple[float, ...]]:
        return list(zip(*self._axes, strict=True))

    @cached_property
    def _members(self) -> dict[tuple[float, ...], list[tuple[int, list[int]]]]:
        """For each cell, its clusters in ascending order, each with its core points there."""
        cells, groups = self._cells_of(self._axes), defaultdict(list)
        for q, place in enumerate(zip(cells, self._cores.clusters, strict=True)):
            groups[place].append(q)
        members = defaultdict(list)
        for (cell, cluster), group in groups.items():
            members[cell].append((cluster, group))
        return members
