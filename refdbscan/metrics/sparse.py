"""Distances between sparse rows, in memory that is in proportion to their entries.

Anything exact about a pair comes from the metric's own dense form, on just those two rows.

To rule pairs out, a *total* is worked out from one row to every other: the 1-norm of the
difference under the 1-norm, and otherwise its squared 2-norm. Two rows with no axis in common have
the sum of their own totals A and B, so only the axes that they share need a correction. There are
at most D corrections, and no term or partial sum exceeds 2(A + B). So with the rounding of A, B
and the input, a total is off by under (4D + 32)u(A + B): half of ``relative_error`` times A + B.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from heapq import nsmallest
from itertools import repeat

from refdbscan.inputs.numbers import to_float, to_floats
from refdbscan.inputs.points import Points
from refdbscan.inputs.precision import Precision
from refdbscan.inputs.sparse import SparsePoints
from refdbscan.metrics.bulk import Lists
from refdbscan.metrics.distances import UNDERFLOW, Distances, Index, Key
from refdbscan.metrics.floats import Arithmetic, Formula
from refdbscan.metrics.metric import Metric
from refdbscan.metrics.vectors import float_distance

LARGEST = 1e300  # with a larger total, a sum could overflow, so no pair is ruled out


class SparseDistances(Distances):
    """A p-norm on sparse rows. They have no ``axes``: a grid or a tile would fill them in."""

    points: SparsePoints
    axes = ()

    def __init__(self, metric: Metric, points: SparsePoints) -> None:
        self.metric, self.points, self.size = metric, points, len(points)
        self._plain = metric.measure(Points([]))  # for all that does not depend on the points
        self._norm, self.tie = metric.norm or 2, self._plain.tie
        self._floats = [
            dict(zip(row, self._in_floats(p), strict=True)) for p, row in enumerate(points.entries)
        ]

    def _in_floats(self, p: int) -> Sequence[float]:
        return to_floats(list(self.points.entries[p].values()))

    def _dense(self, *rows: int) -> Distances:
        return self.metric.measure(self.points.dense(*rows))

    def estimate(self, p: int, q: int) -> float:
        a, b = self._floats[p], self._floats[q]
        axes = a.keys() | b.keys() or {0}
        left, right = (list(map(row.get, axes, repeat(0.0))) for row in (a, b))
        return float_distance(left, right, self._norm)

    def key(self, p: int, q: int) -> Key:
        return self._dense(p, q).key(0, 1)

    def key_of(self, distance: Fraction) -> Key:
        return self._plain.key_of(distance)

    def distance_of(self, key: Key) -> Fraction:
        return self._plain.distance_of(key)

    def span(self, distance: Fraction) -> tuple[Fraction, Fraction]:
        return self._plain.span(distance)

    @cached_property
    def slack(self) -> Sequence[float]:
        """Rounding to floats moves a row by at most u times its 1-norm."""
        rows = zip(self.points.entries, self._floats, strict=True)
        return [
            0.0 if row == floats else self.relative_error * sum(map(abs, floats.values()))
            for row, floats in rows
        ]

    # Ruling pairs out.

    def index(self, distance: Fraction, among: Sequence[int]) -> Index:
        lists, wanted = self.lists(Fraction(0), distance), set(among)
        return lambda p: [q for part in ([p], *lists(p)) for q in part if q in wanted]

    def lists(self, inner: Fraction, outer: Fraction) -> Lists:
        shortest, longest = self._stretches
        sure_below = self._total_at(max(to_float(self.span(inner)[0]), 0) * shortest)
        possible = self._total_at(to_float(self.span(outer)[1]) * longest)
        sure_below *= 1 - self.relative_error
        possible *= 1 + self.relative_error

        def sort_out(p: int) -> tuple[list[int], list[int]]:
            lows = self._lows(p)
            near = [q for q, low in enumerate(lows) if low <= possible and q != p]
            sure = [q for q in near if lows[q] + self._doubt(p, q) < sure_below]
            return sure, sorted(set(near).difference(sure))

        return sort_out

    def near_row(self, other: "SparseDistances", p: int, distance: Fraction) -> list[int]:
        """Some rows, among them all that are within a distance of row ``p`` of other points."""
        longest = max(self._stretches[1], other._stretches[1])
        possible = self._total_at(to_float(self.span(distance)[1]) * longest)
        possible *= 1 + self.relative_error
        return [q for q, low in enumerate(self._lows(p, other)) if low <= possible]

    def shortlists(self, k: int) -> Index:
        shortest, longest = self._stretches
        largest = max(range(self.size), key=self._totals.__getitem__)

        def shortlist(p: int) -> list[int]:
            lows = self._lows(p)
            kth_high = nsmallest(k + 1, lows)[-1] + self._doubt(p, largest)
            possible = kth_high * self._total_at(longest / shortest)
            return [q for q, low in enumerate(lows) if low <= possible]

        return shortlist

    def floors(self, p: int) -> Iterable[tuple[int, float]]:
        _, longest = self._stretches
        share = (1 - self.relative_error) / longest
        lows = [max(low, 0.0) for low in self._lows(p)]
        lengths = lows if self._norm == 1 else map(math.sqrt, lows)
        return enumerate([length * share for length in lengths])

    @cached_property
    def _stretches(self) -> tuple[float, float]:
        """The 2-norm of a vector of m entries is between 1 and m**(1/2 - 1/p) times its p-norm."""
        if self._norm == 1:
            return 1, 1
        entries = max(2 * max(map(len, self._floats)), 1)
        stretch = math.pow(entries, 1 / 2 - 1 / self._norm)
        return min(stretch, 1), max(stretch, 1)

    def _total_at(self, length: float) -> float:
        return length if self._norm == 1 else length * length

    @cached_property
    def _totals(self) -> list[float]:
        return [sum(map(self._total_at, map(abs, row.values()))) for row in self._floats]

    @cached_property
    def _least_totals(self) -> list[float] | None:
        """What each row brings to a total, less its share of the error."""
        if max(self._totals) > LARGEST:
            return None
        return [total * (1 - self.relative_error) - UNDERFLOW for total in self._totals]

    @cached_property
    def _by_axis(self) -> dict[int, list[tuple[int, float]]]:
        found = defaultdict(list)
        for q, row in enumerate(self._floats):
            for axis, y in row.items():
                found[axis].append((q, y))
        return found

    def _lows(self, p: int, other: "SparseDistances | None" = None) -> list[float]:
        """The least that the total from this row, or a row of other points, to each row can be."""
        source = self if other is None else other
        if self._least_totals is None or source._least_totals is None:
            return [0.0] * self.size
        own = source._least_totals[p]
        lows = [own + total for total in self._least_totals]
        for axis, x in source._floats[p].items():
            if self._norm == 1:
                for q, y in self._by_axis.get(axis, ()):
                    lows[q] -= abs(x) + abs(y) - abs(x - y)
            else:
                twice = 2 * x
                for q, y in self._by_axis.get(axis, ()):
                    lows[q] -= twice * y
        return lows

    def _doubt(self, p: int, q: int) -> float:
        """How far a total can be above its low."""
        if self._least_totals is None:
            return math.inf
        return 2 * self.relative_error * (self._totals[p] + self._totals[q]) + 4 * UNDERFLOW

    # How other programs round.

    @cached_property
    def lengths(self) -> Sequence[float | Fraction]:
        return [self._dense(p).lengths[0] for p in range(self.size)]

    def magnification(self, eps: Fraction, roundoff: Fraction) -> Fraction:
        return self._plain.magnification(eps, roundoff)

    def equal_rows_round_alike(self) -> bool:
        return self._plain.equal_rows_round_alike()

    def is_immune_tie(self, p: int, q: int, eps: Fraction, precision: Precision) -> bool:
        return self._dense(p, q).is_immune_tie(0, 1, eps, precision)

    def formulas(self) -> dict[str, Formula]:
        return {name: partial(self._by_formula, name) for name in self._plain.formulas()}

    def _by_formula(self, name: str, p: int, q: int, eps: Fraction, how: Arithmetic) -> float:
        return self._dense(p, q).formulas()[name](0, 1, eps, how)
