"""Python's integers as vector registers: one point against all the points of a tile at once.

Each point has a *lane* of 16, 32 or 64 bits in a *register*. Packing is linear, so a lane-wise sum
of products is a few multiplications and additions of whole registers. A set of points is a *mask*:
the top bit of each of their lanes.

A search leaves ``half + limit - measure`` in each lane, where ``half`` is the value of the top
bit. That bit is then set exactly when ``measure <= limit``. On the way, terms may spill from lane
to lane, which is harmless since integers add exactly. The result must not, and does not as long
as the limit and the measure are both below ``half``:

- In the 1-norm and the ∞-norm, ``lattice`` keeps both below 2**31, and lanes have 32 bits.
- Squared, both are below 2**62, and lanes have 64 bits. They have 32 only when the limit and the
  squared diagonal of the tile, which no measure in it exceeds, are both below 2**31.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import mul

from refdbscan.fast.lattice import Lattice
from refdbscan.fast.tiles import Tile, gather


def _register(words: "array[int]", bits: int) -> int:
    """Each word of 32 bits in a lane of its own."""
    lanes = array("I", bytes(len(words) * bits // 8))
    lanes[:: bits // 32] = words
    return int.from_bytes(lanes, "little")


class Lanes(ABC):
    """The points of one tile, packed.

    Attributes:
        points: The point in each lane. The first ``own`` are those to search from.
        all: The mask of every lane.
    """

    def __init__(self, points: Sequence[int], own: int, bits: int) -> None:
        self.points, self.own, self.bits = points, own, bits
        self._ones = int.from_bytes((1).to_bytes(bits // 8, "little") * len(points), "little")
        self.all = self._ones << (bits - 1)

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

    def _top_bytes(self, mask: int) -> bytes:
        width = self.bits // 8
        return mask.to_bytes(mask.bit_length() // 8, "little")[width - 1 :: width]

    def each(self, mask: int) -> Iterator[int]:
        """The lanes in a mask."""
        top_bytes = self._top_bytes(mask)
        lane = top_bytes.find(0x80)
        while lane >= 0:
            yield lane
            lane = top_bytes.find(0x80, lane + 1)

    def members(self, mask: int) -> Iterator[int]:
        """The points in a mask."""
        if 24 * mask.bit_count() < len(self.points):  # finding one costs as much as passing 24
            return map(self.points.__getitem__, self.each(mask))
        return compress(self.points, self._top_bytes(mask))

    def pairs(self, left: int, right: int) -> Iterator[tuple[int, int]]:
        """The possible neighbours between two masks, found by searching from the smaller."""
        if left.bit_count() > right.bit_count():
            yield from ((p, q) for q, p in self.pairs(right, left))
            return
        for a in self.each(left):
            _, possible = self.masks(a)
            yield from ((self.points[a], self.points[b]) for b in self.each(possible & right))


class LatticeLanes(Lanes):
    """A tile of a lattice, with the lattice's two limits."""

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        take = gather(tile.own + tile.halo)
        self._records, self._unpack = take(lattice.records), lattice.layout.unpack
        bits = 64 if lattice.norm == 2 and self._needs_wide_lanes(lattice, tile) else 32
        super().__init__(take(lattice.points), len(tile.own), bits)
        words, width = array("I", b"".join(self._records)), lattice.layout.size // 4
        self._fields = [_register(words[first::width], bits) for first in range(width)]
        self._start = self.all + lattice.sure * self._ones
        self._to_possible = (lattice.possible - lattice.sure) * self._ones  # from limit to limit

    def _needs_wide_lanes(self, lattice: Lattice, tile: Tile) -> bool:
        if lattice.possible >= 2**31:
            return True
        if sum(span * span for span in tile.spans) < 2**31:  # these are known without looking
            return False
        *columns, _ = zip(*map(self._unpack, self._records), strict=True)
        return sum((max(column) - min(column)) ** 2 for column in columns) >= 2**31


class RoundLanes(LatticeLanes):
    """Euclidean: ``-distance² = 2 p·q - |p|² - |q|²``, for one p and the q of each lane."""

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        super().__init__(lattice, tile)
        *axes, low, high = self._fields  # a square takes two words
        self._start -= low + (high << 32)
        doubled = [2 * register for register in axes]
        self._registers = [*doubled, -self._ones]  # to multiply by p's coordinates and by |p|²

    def masks(self, lane: int) -> tuple[int, int]:
        factors = self._unpack(self._records[lane])
        found: int = sum(map(mul, factors, self._registers), self._start)
        return found & self.all, (found + self._to_possible) & self.all


class SquareLanes(LatticeLanes):
    """Manhattan, where the gaps along the axes add up, and Chebyshev, where each must fit."""

    def __init__(self, lattice: Lattice, tile: Tile) -> None:
        super().__init__(lattice, tile)
        self._registers = [self.all + register for register in self._fields[:-2]]  # not squares
        self._summed = lattice.norm == 1

    def masks(self, lane: int) -> tuple[int, int]:
        gaps = []
        for register, x in zip(self._registers, self._unpack(self._records[lane]), strict=False):
            raised = register - x * self._ones  # half + q - p, which is not negative
            difference = raised ^ self.all  # q - p, in two's complement
            signs = difference & self.all
            below_signs = signs - (signs >> 31)  # the other 31 bits of each negative lane
            gaps.append(difference ^ signs ^ below_signs)  # flipping every bit gives |q - p| - 1
        sure = possible = self.all
        for measure in [sum(gaps)] if self._summed else gaps:
            found = self._start - measure
            sure &= found
            possible &= found + self._to_possible
        return sure, possible
