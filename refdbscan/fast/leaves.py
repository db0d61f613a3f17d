"""A few hundred points, and which of them may be near some place.

A set of them is an integer with one bit for each. Along each axis they are put in order, and the
sets of the first 0, 4, 8, ... of them are kept. The points between two values on that axis are
then within the difference of two such sets, and those in a box within one from each axis.

A box is far larger than its ball if there are many axes. There a ``Sieve`` is asked instead.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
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

    def gap(self, x: float, points: int) -> float:
        """No point of a set, which is not empty, is nearer to a value."""
        first = bisect_right(self.before, 0, key=points.__and__) - 1
        last = bisect_left(self.before, points, key=points.__and__) - 1
        return max(self.lows[first] - x, x - self.highs[last], 0)


def _axis(values: Row) -> _Axis:
    in_order = gather(sorted(range(len(values)), key=values.__getitem__))
    ranked, sets = in_order(values), list(accumulate(in_order(_BITS), or_, initial=0))
    highs = [*ranked[BATCH - 1 : -1 : BATCH], ranked[-1]]
    return _Axis(ranked[::BATCH], highs, [*sets[:-1:BATCH], sets[-1]])


class Leaf:
    """Some of the rows, under a norm."""

    def __init__(self, rows: Sequence[Row], points: list[int], norm: float) -> None:
        self.points, self._rows = points, gather(points)(rows)
        self._is_round = norm <= 2  # then a ball lies inside the 2-norm's
        self._may_sift = self._is_round and len(rows[0]) > FEW_AXES
        has_boxes = len(rows[0]) <= MOST_AXES
        self._axes = list(map(_axis, zip(*self._rows, strict=True))) if has_boxes else []
        self.hide(())

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self.points, len(self.points), self._rows)

    def hide(self, places: Sequence[int]) -> None:
        """From now on, leave just the points at these places in ``points`` out of what is near."""
        self._hidden = places
        self._hidden_lanes = None if places else 0  # for the sieve, when it is first wanted
        self._visible = (1 << len(self.points)) - 1 - sum([1 << place for place in places])

    def near(self, p: int, row: Row, radius: float, is_far: bool) -> list[int]:
        """Some points, among them all that are within a radius of ``p``, which is at a row."""
        inside = self._visible
        if not inside:
            return []
        if not self._axes:
            if self._may_sift:
                return self._sifted(p, row, radius)
            return list(set(self.points).difference(gather(self._hidden)(self.points)))
        inside = self._in_box(inside, row, repeat(radius))
        if is_far and self._is_round:
            inside = self._without_corners(inside, row, radius)
        if self._may_sift and inside.bit_count() > CROWD:
            return self._sifted(p, row, radius)
        found, points = [], self.points
        while inside:
            place = inside.bit_length() - 1
            inside ^= _BITS[place]
            found.append(points[place])
        return found

    def _in_box(self, inside: int, row: Row, widths: Iterable[float]) -> int:
        for x, width, (lows, highs, before) in zip(row, widths, self._axes, strict=False):
            # Rounding keeps order, so every float within the width is in these batches.
            start, stop = bisect_left(highs, x - width), bisect_right(lows, x + width)
            inside &= before[stop] ^ before[start]
        return inside

    def _without_corners(self, inside: int, row: Row, radius: float) -> int:
        """Squared gaps add up, so what the other axes must use of the radius, this one cannot."""
        last = math.inf
        while 10 < (size := inside.bit_count()) < 0.8 * last:  # for as long as it pays
            gaps = [axis.gap(x, inside) / radius for axis, x in zip(self._axes, row, strict=True)]
            room = 1 + 1e-9 - sum([gap * gap for gap in gaps])  # the rounding here is below 1e-14
            if room < 0:
                return 0
            widths = [radius * math.sqrt(room + gap * gap) for gap in gaps]
            inside, last = self._in_box(inside, row, widths), size
        return inside

    def _sifted(self, p: int, row: Row, radius: float) -> list[int]:
        if self._hidden_lanes is None:
            self._hidden_lanes = self._sieve.mask(self._hidden)
        return list(self._sieve.members(self._sieve.around(p, row, radius) & ~self._hidden_lanes))

    def seem_nearest(self, p: int, wanted: int) -> list[int]:
        """At least so many points, and few more, that seem to be the nearest to one of them."""
        return list(self._sieve.members(self._sieve.enough(p, wanted)))
