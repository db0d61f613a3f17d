"""A k-d tree: it halves the points into leaves, and finds those that may be near a point."""

import math
from typing import TypeAlias

from refdbscan.fast.leaves import Leaf, least_size
from refdbscan.fast.tiles import gather, spread
from refdbscan.inputs.numbers import to_floats
from refdbscan.metrics.distances import UNDERFLOW, Distances

# A leaf; or an axis, a fence on it, the points at or below the fence, and those at or above it.
_Node: TypeAlias = "Leaf | tuple[int, float, _Node, _Node]"


class Tree:
    """Some points, by their axes as floats, in ``leaves``."""

    def __init__(self, distances: Distances, points: list[int]) -> None:
        self.distances, self.points = distances, points
        self.blur = distances.blur + UNDERFLOW
        self._columns, self._rows = list(map(to_floats, distances.axes)), distances.float_rows
        self.leaves: list[Leaf] = []
        self._root = self._halve(points)

    def margin(self, length: float) -> float:
        """A pair whose length is above or below this one by more is surely farther or nearer.

        Each length is within ``relative_error / 8`` of itself, besides the metric's blur.
        """
        return length * self.distances.relative_error + self.blur

    def _halve(self, points: list[int]) -> _Node:
        middle = len(points) // 2
        if middle < least_size(len(self._columns)):
            self.leaves.append(Leaf(self._rows, points, self.distances.metric.norm or 2))
            return self.leaves[-1]
        sample = gather(points[:: len(points) // 24 + 1])
        spreads = [spread(sample(column)) for column in self._columns]
        axis = spreads.index(max(spreads))
        position = self._columns[axis].__getitem__
        points = sorted(points, key=position)
        below, above = self._halve(points[:middle]), self._halve(points[middle:])
        return axis, position(points[middle]), below, above

    def near(self, p: int, radius: float, *, is_far: bool = False) -> list[int]:
        """Some points, among them all that are within a radius of ``p``.

        ``is_far`` only changes the cost. It says that the box may cut deep into a crowd.
        """
        row, found, pending = self._rows[p], [], [self._root]
        for node in pending:
            while isinstance(node, tuple):
                axis, fence, below, above = node
                if row[axis] - radius > fence:
                    node = above
                else:
                    node = below
                    if row[axis] + radius >= fence:
                        pending.append(above)
            found += node.near(p, row, radius, is_far)
        return found


class Trees:
    """Builds trees, and keeps the latest, since two searches in a row often want the same one."""

    def __init__(self) -> None:
        self._latest: Tree | None = None

    def of(self, distances: Distances, points: list[int]) -> Tree | None:
        """A tree, unless floats cannot put these distances in order."""
        tree = self._latest
        if tree and tree.distances is distances and tree.points == points:
            return tree
        may_overflow = max(math.hypot(*to_floats(axis)) for axis in distances.axes) > 1e300
        if may_overflow or distances.blur == math.inf:
            return None
        self._latest = Tree(distances, points)
        return self._latest
