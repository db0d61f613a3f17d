"""Cut the points into tiles, each with a halo that holds the rest of its neighbours."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

TILE = 64  # the number of points that a tile is meant to own
PACKING = 48  # packing a lane costs about as much as this many searches of it,
CUTTING = 40_000  # and a tile that costs less than this is not worth another sort


class Tile(NamedTuple):
    """Every neighbour of a point in ``own`` is in ``own`` or in ``halo``.

    On each axis, all those points lie within a stretch no longer than its entry in ``spans``.
    """

    own: list[int]
    halo: list[int]
    spans: list[int]

    def cost(self) -> int:
        return (len(self.own) + PACKING) * (len(self.own) + len(self.halo))


def gather(points: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """A function that takes the values of these points from a column, in one call."""
    return itemgetter(*points) if len(points) > 1 else lambda column: [column[p] for p in points]


def tiles(columns: Sequence[Sequence[int]], reach: int, whole: Tile) -> Iterator[Tile]:
    """Cut a tile up for as long as that saves work. Neighbours are ``reach`` apart at most."""
    pending = [whole]
    while pending:
        tile = pending.pop()
        cost = tile.cost()
        parts = _slabs(columns, reach, tile) if cost > CUTTING else [tile]
        if sum(map(Tile.cost, parts)) < cost:
            pending += parts
        else:
            yield tile


def _slabs(columns: Sequence[Sequence[int]], reach: int, tile: Tile) -> list[Tile]:
    """Cut across the widest axis, into slabs that are at least ``reach`` thick."""
    sample = gather(tile.own[:: len(tile.own) // 24 + 1])
    spreads = [_spread(sample(column)) for column in columns]
    widest, second, *_ = sorted([*spreads, 0], reverse=True)
    axis = spreads.index(widest)
    position = columns[axis].__getitem__
    own, halo = sorted(tile.own, key=position), sorted(tile.halo, key=position)
    wanted = len(own) / TILE  # tiles; this many slabs would make them square:
    slabs = min(math.sqrt(wanted * widest / max(second, 1)), wanted)
    size = math.ceil(len(own) / max(round(slabs), 2))
    parts, start = [], 0
    while start < len(own):
        low = position(own[start])
        stop = max(min(start + size, len(own)), bisect_right(own, low + reach, key=position))
        low, high = low - reach, position(own[stop - 1]) + reach
        before = own[bisect_left(own, low, key=position) : start]
        after = own[stop : bisect_right(own, high, key=position)]
        beside = halo[bisect_left(halo, low, key=position) : bisect_right(halo, high, key=position)]
        spans = [*tile.spans[:axis], high - low, *tile.spans[axis + 1 :]]
        parts.append(Tile(own[start:stop], before + after + beside, spans))
        start = stop
    return parts


def _spread(sample: Sequence[int]) -> int:
    """The range of a sample without its outliers."""
    values = sorted(sample)
    return values[-1 - len(values) // 8] - values[len(values) // 8]
