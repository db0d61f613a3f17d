"""A few hundred points, and which of them may be near some place.

A set of them is an integer with one bit for each. Along each axis they are put in order, and the
sets of the first 0, 4, 8, ... of them are kept. The points between two values on that axis are
then within the difference of two such sets, and those in a box within one from each axis.

A box is far larger than its ball if there are many axes. There a ``Sieve`` is asked instead.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import NamedTuple, TypeAlias

from refdbscan.fast.sieve import Sieve
from refdbscan.fast.tiles import gather

Row: TypeAlias = Sequence[float]

BATCH = 4  # points, which share a set
FEW_AXES = 3  # with more, a sieve can be quicker than a box,
MOST_AXES = 12  # and with more than these, a box rules out too little
CROWD = 70  # points in a box, which take as long to measure as a search of the sieve
_BITS = [1 << place for place in range(2400)]  # one for each point of the largest leaf with boxes


def least_size(axes: int) -> int:
    """A leaf has from this many points to twice as many. Large ones suit a sieve."""
    return max(500, 100 * axes)


class _Axis(NamedTuple):
    """The lowest and the highest value in each batch, and the set of all before each batch."""

    lows: Row
    highs: Row
    before: list[int]


def _axis(values: Row) -> _Axis:
    in_order = gather(sorted(range(len(values)), key=values.__getitem__))
    ranked, sets = in_order(values), list(accumulate(in_order(_BITS), or_, initial=0))
    highs = [*ranked[BATCH - 1 : -1 : BATCH], ranked[-1]]
    return _Axis(ranked[::BATCH], highs, [*sets[:-1:BATCH], sets[-1]])


class Leaf:
    """Some of the rows, under a norm."""

    def __init__(self, rows: Sequence[Row], points: list[int], norm: float) -> None:
        self.points, self._rows = points, gather(points)(rows)
        self._may_sift = len(rows[0]) > FEW_AXES and norm <= 2  # then the 2-norm is no longer
        has_boxes = len(rows[0]) <= MOST_AXES
        self._axes = list(map(_axis, zip(*self._rows, strict=True))) if has_boxes else []

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self.points, len(self.points), self._rows)

    def near(self, p: int, row: Row, radius: float) -> list[int]:
        """Some points, among them all that are within a radius of ``p``, which is at a row."""
        if not self._axes:
            return self._sifted(p, row, radius) if self._may_sift else self.points
        inside = -1  # every bit
        for x, (lows, highs, before) in zip(row, self._axes, strict=False):
            # Rounding keeps order, so every float within the radius is in these batches.
            start, stop = bisect_left(highs, x - radius), bisect_right(lows, x + radius)
            inside &= before[stop] ^ before[start]
        if self._may_sift and inside.bit_count() > CROWD:
            return self._sifted(p, row, radius)
        found, points = [], self.points
        while inside:
            place = inside.bit_length() - 1
            inside ^= _BITS[place]
            found.append(points[place])
        return found

    def _sifted(self, p: int, row: Row, radius: float) -> list[int]:
        return list(self._sieve.members(self._sieve.around(p, row, radius)))

    def seem_nearest(self, p: int, wanted: int) -> list[int]:
        """At least so many points, and few more, that seem to be the nearest to one of them."""
        return list(self._sieve.members(self._sieve.enough(p, wanted)))
