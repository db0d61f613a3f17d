"""Python's integers as vector registers: one point against all the points of a tile at once.

Each point has a lane of 32 or 64 bits. Packing is linear, so a lane-wise sum of products is a
few multiplications and additions of whole registers. A set of points is a *mask*: the top bit
of each of their lanes.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import mul

from refdbscan.fast.lattice import Lattice
from refdbscan.fast.sketch import Sketch
from refdbscan.fast.tiles import Tile, gather, tiles


class Lanes(ABC):
    """The points of one tile, packed.

    A search makes each lane hold ``half + limit - measure``, whose top bit is set exactly when
    ``measure <= limit``. Terms may spill from lane to lane on the way, since integers add
    exactly; the result does not, as the limit and the measure are both below ``half``.

    Attributes:
        points: The point in each lane. The first ``own`` are those to search from.
        all: The mask of every lane.
    """

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        self._take = gather(tile.own + tile.halo)
        self.points, self.own = self._take(lattice.points), len(tile.own)
        self._columns = list(map(self._take, lattice.columns))
        self.bits = 64 if self._needs_wide_lanes(lattice, tile) else 32
        self._format = f"<{len(self.points)}{'I' if self.bits == 32 else 'Q'}"
        one = (1).to_bytes(self.bits // 8, "little")
        self._ones = int.from_bytes(one * len(self.points), "little")
        self.all = self._ones << self.bits - 1
        self._start = self.all + lattice.sure * self._ones
        self._band = (lattice.possible - lattice.sure) * self._ones  # from one limit to the other

    def _needs_wide_lanes(self, lattice: Lattice, tile: Tile) -> bool:
        return False

    def _pack(self, values: Sequence[int]) -> int:
        return int.from_bytes(struct.pack(self._format, *values), "little")

    @abstractmethod
    def masks(self, lane: int) -> tuple[int, int]:
        """The points that are surely, and those that are possibly, neighbours of one of them."""

    def mask(self, lanes: Iterable[int]) -> int:
        """The mask of some lanes."""
        width = self.bits // 8
        data = bytearray(width * len(self.points))
        for lane in lanes:
            data[width * lane + width - 1] = 0x80
        return int.from_bytes(data, "little")

    def _flags(self, mask: int) -> bytes:
        width = self.bits // 8
        return mask.to_bytes(mask.bit_length() // 8, "little")[width - 1 :: width]

    def each(self, mask: int) -> Iterator[int]:
        """The lanes in a mask."""
        flags, lane = self._flags(mask), -1
        while (lane := flags.find(0x80, lane + 1)) >= 0:
            yield lane

    def members(self, mask: int) -> Iterator[int]:
        """The points in a mask."""
        return compress(self.points, self._flags(mask))

    def pairs(self, left: int, right: int) -> Iterator[tuple[int, int]]:
        """The possible neighbours between two masks, found by searching from the smaller."""
        if left.bit_count() > right.bit_count():
            return ((p, q) for q, p in self.pairs(right, left))
        found = ((lane, self.masks(lane)[1] & right) for lane in self.each(left))
        return ((self.points[a], self.points[b]) for a, mask in found for b in self.each(mask))


class RoundLanes(Lanes):
    """Euclidean: ``-distance² = 2 p·q - |p|² - |q|²``, for one p and the q of each lane."""

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        super().__init__(lattice, tile)
        squares, stride = self._take(lattice.squares), 64 // self.bits
        for first in range(stride):  # squares take 64 bits, so in narrow lanes they overlap
            part = squares[first::stride]
            packed = int.from_bytes(struct.pack(f"<{len(part)}Q", *part), "little")
            self._start -= packed << first * self.bits
        self._registers = [self._pack(column) << 1 for column in self._columns] + [-self._ones]
        self._factors = list(zip(*self._columns, squares[: self.own], strict=False))
        self._columns.append(squares)

    def _needs_wide_lanes(self, lattice: Lattice, tile: Tile) -> bool:
        measured = (max(column) - min(column) for column in self._columns)  # only if need be
        diagonals = (sum(x * x for x in spans) for spans in (tile.spans, measured))
        return all(max(diagonal, lattice.possible) >= 2**31 for diagonal in diagonals)

    def masks(self, lane: int) -> tuple[int, int]:
        factors = self._factors[lane] if lane < self.own else [c[lane] for c in self._columns]
        found: int = sum(map(mul, factors, self._registers), self._start)
        return found & self.all, found + self._band & self.all


class SquareLanes(Lanes):
    """Manhattan, where the gaps along the axes add up, and Chebyshev, where each must fit."""

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        super().__init__(lattice, tile)
        self._registers = [self.all + self._pack(column) for column in self._columns]
        self._summed = lattice.norm == 1

    def masks(self, lane: int) -> tuple[int, int]:
        gaps, sure, possible = [], self.all, self.all
        for register, column in zip(self._registers, self._columns, strict=True):
            difference = register - column[lane] * self._ones ^ self.all  # in two's complement
            negative = difference & self.all
            gaps.append(difference ^ negative ^ negative - (negative >> 31))  # ~x is |x| - 1
        for measure in [sum(gaps)] if self._summed else gaps:
            found = self._start - measure
            sure, possible = sure & found, possible & found + self._band
        return sure, possible


def pack(sketch: Sketch, own: Sequence[int], others: Sequence[int]) -> Iterator[Lanes]:
    """Lanes in which each point of ``own`` can find its neighbours in ``own`` and ``others``."""
    if own:
        lattice = Lattice(sketch, [*own, *others] if others else own)
        places = list(range(len(lattice.points)))
        whole = Tile(places[: len(own)], places[len(own) :], lattice.spans)
        for tile in tiles(lattice.columns, lattice.reach, whole):
            yield (RoundLanes if lattice.norm == 2 else SquareLanes)(lattice, tile)


def candidates(
    sketch: Sketch, own: Sequence[int], others: Sequence[int]
) -> Iterator[tuple[int, list[int]]]:
    """Each point of ``own`` with all that may be its neighbours, itself among them."""
    for lanes in pack(sketch, own, others):
        for lane in range(lanes.own):
            yield lanes.points[lane], list(lanes.members(lanes.masks(lane)[1]))


def doubtful_pairs(sketch: Sketch) -> Iterator[tuple[int, int]]:
    """Some pairs, in both orders, among them all that lie between ``inner`` and ``outer``."""
    for lanes in pack(sketch, range(len(sketch)), []):
        for lane in range(lanes.own):
            sure, possible = lanes.masks(lane)
            if sure != possible:
                yield from ((lanes.points[lane], q) for q in lanes.members(possible ^ sure))
