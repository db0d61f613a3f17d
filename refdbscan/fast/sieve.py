"""Coarse lanes for the 2-norm, where there are many axes: one addition an axis.

Tiles cannot help where every axis is short, so each point must meet all the others. Coarse
coordinates make that cheap: lanes are narrow, and all the axes on which a point has one value
share one multiplication.

Claim: a pair whose *measure* is above the limit in ``_possible`` is beyond the outer radius. One
whose measure is at most that in ``_sure`` is within the inner radius, if neither point was moved.

1. Points outside a ball around the bulk are *moved* to the nearest point of that ball. A ball is
   convex, so no two points get farther apart.
2. The points are scaled and rounded to whole steps. Each shifts by its *residue*, so a distance
   changes by two residues at the most. Floats add under 10u of the ball's radius for each point,
   which is far below the 0.001 of a step that is allowed for them.
3. The measure is ``|p|² // 2 + |q|² // 2 - p·q``: half the squared distance, or up to 1 less.
4. No rounded point is longer than 127 steps where lanes have 16 bits, or 32,767 where they have
   32. So a measure is at most ``most``, where limits are cut off, and no lane spills.
"""

import math
import struct
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import add, mul

from refdbscan.fast.lanes import Lanes
from refdbscan.fast.sketch import Sketch
from refdbscan.fast.tiles import spread

NARROW = 1024  # axes; with more, 16 bits would leave too much in doubt
STAGES = 24  # how often the registers grow while the table is filled
ROOM = 32  # entries of the table for each coordinate of the input, so that memory stays linear
SHARED = 16  # axes; with fewer, too few of them share a value
MANY = 100  # axes; with fewer, a search is quicker than the table


def suits_a_sieve(sketch: Sketch) -> bool:
    """Whether the points span few radii for their many axes. It only decides what is quicker."""
    axes, stride = len(sketch.columns), len(sketch) // 24 + 1
    if sketch.norm != 2 or axes < 16:
        return False
    return math.hypot(*(spread(column[::stride]) for column in sketch.columns)) < (axes / 24) ** 2


class Sieve(Lanes):
    """Some points, with one row of floats each. ``masks`` is for the two ``radii``."""

    def __init__(
        self,
        points: Sequence[int],
        own: int,
        rows: Sequence[Sequence[float]],
        radii: tuple[float, float] = (0, 0),
    ) -> None:
        axes, self._radii = len(rows[0]), radii
        bits, longest = (16, 127) if axes <= NARROW else (32, min(8 * axes**0.5, 32767))
        super().__init__(points, own, bits)
        self.most: int = 2 ** (bits - 1) - 2
        self._steps = longest - math.sqrt(axes) / 2 - 0.001  # rounding adds half a step an axis
        self._choose_a_ball(rows)
        self._rows, self._residues = zip(*map(self._rounded, rows), strict=True)
        self._widest_residue: float = max(self._residues)
        layout = struct.Struct(f"<{len(points)}{'h' if bits == 16 else 'i'}")
        columns = [map(_half_square, self._rows), *zip(*self._rows, strict=True)]
        self._packed = [layout.pack(*column) for column in columns]
        has_table = axes >= MANY and own == len(points) <= ROOM * axes
        self._table = self._tabulate() if has_table else None
        self._load(len(points))
        self._lane_of = {p: lane for lane, p in enumerate(points)}
        self._latest = -1, 0  # a lane and its search, which is often wanted twice
        self._limit = 0  # the last that was enough, and so a guess at the next

    def _choose_a_ball(self, rows: Sequence[Sequence[float]]) -> None:
        sample = rows[:: len(rows) // 64 + 1]
        self._centre = [sorted(values)[len(sample) // 2] for values in zip(*sample, strict=True)]
        lengths = [math.dist(row, self._centre) for row in rows]
        bulk = sorted(lengths)[len(lengths) * 19 // 20]
        self._radius = max(min(1.25 * bulk, max(lengths)), 1e-200)
        self._scale = self._steps / self._radius
        self._unmoved = self.mask(lane for lane, x in enumerate(lengths) if x <= self._radius)

    def _rounded(self, row: Sequence[float]) -> tuple[tuple[int, ...], float]:
        """Steps 1 and 2: a row in whole steps, and its residue."""
        factor = self._steps / max(math.dist(row, self._centre), self._radius)
        scaled = [(x - middle) * factor for x, middle in zip(row, self._centre, strict=True)]
        whole = tuple(map(float.__round__, scaled))
        return whole, math.dist(scaled, whole) + 0.001

    def _load(self, lanes: int) -> None:
        """Make registers of the first so many lanes."""
        size = lanes * self.bits // 8
        tops = self.all >> ((len(self.points) - lanes) * self.bits)
        unsigned = (int.from_bytes(data[:size], "little") for data in self._packed)
        # Flipping the top bit turns the two's complement of x into half + x.
        halves, *self._registers = [(register ^ tops) - tops for register in unsigned]
        self._start, self._loaded_ones = tops - halves, tops >> (self.bits - 1)

    def _compute(self, row: Sequence[int]) -> int:
        """A *search*: ``half - measure`` in each lane that is loaded."""
        start = self._start - _half_square(row) * self._loaded_ones
        if len(row) < SHARED:
            return int(sum(map(mul, row, self._registers), start))
        by_value = defaultdict(list)
        for value, register in zip(row, self._registers, strict=True):
            by_value[value].append(register)
        products = (value * reduce(add, alike) for value, alike in by_value.items() if value)
        return int(sum(products, start))

    def _tabulate(self) -> "array[int]":
        """Every search, in half the time: a point searches the earlier ones, for both sides."""
        size, code = len(self.points), "H" if self.bits == 16 else "I"
        table, stage = array(code, [0]) * (size * size), size // STAGES + 1
        for lane in range(size):
            if lane % stage == 0:
                loaded = min(lane + stage, size)
                self._load(loaded)
            search = self._compute(self._rows[lane])
            found = array(code, search.to_bytes(loaded * self.bits // 8, "little"))
            table[lane * size : lane * size + loaded] = found  # as a row,
            table[lane : loaded * size : size] = found  # and as a column
        return table

    def _search(self, lane: int) -> int:
        if self._table is not None:
            size = len(self.points)
            return int.from_bytes(self._table[lane * size : (lane + 1) * size], "little")
        if self._latest[0] != lane:
            self._latest = lane, self._compute(self._rows[lane])
        return self._latest[1]

    def _up_to(self, found: int, limit: float) -> int:
        """The mask of the lanes whose measure, in a search, is at most a limit."""
        return (found + math.floor(min(limit, self.most)) * self._ones) & self.all

    def _sure(self, found: int, residue: float, inner: float) -> int:
        steps = max(inner * self._scale - residue - self._widest_residue, 0)
        return self._up_to(found, steps * steps / 2 - 2)  # no measure is below -1

    def _possible(self, found: int, residue: float, outer: float) -> int:
        steps = outer * self._scale + residue + self._widest_residue
        return self._up_to(found, steps * steps / 2)

    def masks(self, lane: int) -> tuple[int, int]:
        found, residue, (inner, outer) = self._search(lane), self._residues[lane], self._radii
        itself = 1 << ((lane + 1) * self.bits - 1)
        unmoved = self._unmoved if itself & self._unmoved else 0
        sure = self._sure(found, residue, inner) & unmoved
        return sure | itself, self._possible(found, residue, outer)

    def around(self, p: int, row: Sequence[float], radius: float) -> int:
        """The mask of the lanes that may be within a radius of a point, which need not be here."""
        if (lane := self._lane_of.get(p)) is not None:
            return self._possible(self._search(lane), self._residues[lane], radius)
        whole, residue = self._rounded(row)
        return self._possible(self._compute(whole), residue, radius)

    def enough(self, p: int, wanted: int) -> int:
        """The mask of at least so many lanes, and few more, with the least measures from ``p``."""
        found = self._search(self._lane_of[p])
        low, high = 0, self.most  # the least limit with enough lanes lies from low to high
        while True:
            mask = self._up_to(found, self._limit)
            size = mask.bit_count()
            if size < wanted:
                low = self._limit + 1
                self._limit = min(2 * low, (low + high) // 2)
            elif size > 4 * wanted and self._limit > low:
                high = self._limit
                self._limit = (low + high) // 2
            else:
                return mask


def _half_square(row: Sequence[int]) -> int:
    return round(math.hypot(*row) ** 2) // 2
