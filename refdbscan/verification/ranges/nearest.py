"""The nearest points of a few points, found without an index of them all."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import nsmallest

from refdbscan.boxes import Boxes
from refdbscan.links import Level
from refdbscan.metrics.distances import Distances
from refdbscan.nearest import bounds

AT_LEAST = 8  # points are ranked at a time, as fewer would be no quicker
GROWTH = (1, 2, 4, 16, 256)  # of a box that holds too few points


class Nearest:
    """Ranks the points around a point, which is among them, and remembers the ranking.

    ``guess`` is a distance that may hold a few points. Only speed depends on it.
    """

    def __init__(self, distances: Distances, boxes: Boxes, guess: float) -> None:
        self._distances, self._boxes, self._guess = distances, boxes, guess
        self._ranked: dict[int, list[Level]] = {}

    def nth(self, p: int, n: int) -> Level:
        """The distance from ``p`` to its n-th nearest point, from 1; infinite if there is none."""
        never, known = Level(self._distances, p, None), len(self._ranked.get(p, ()))
        if n > self._distances.size:
            return never
        if known < n:
            wanted = min(max(n, 3 * known, AT_LEAST), self._distances.size)
            ranked = sorted(Level(self._distances, p, q) for q in self._contenders(p, wanted))
            self._ranked[p] = (ranked + [never] * wanted)[:wanted]
        return self._ranked[p][n - 1]

    def in_order(self, p: int) -> Iterator[tuple[int, Level]]:
        """Each point with its distance from ``p``, the nearest first."""
        for n in range(1, self._distances.size + 1):
            level = self.nth(p, n)
            if level.q is None:
                return
            yield level.q, level

    def _contenders(self, p: int, n: int) -> list[int]:
        """Some points, among them the n nearest, as far as those are finitely far."""
        distances = self._distances
        rows = self._box_of(p, n) if distances.axes else list({p, *distances.shortlists(n)(p)})
        lows, highs = bounds(distances, p, rows)
        reach = nsmallest(n, highs)[-1]  # so many are surely this near
        if distances.axes and reach > self._guess and len(rows) < distances.size:
            rows = self._box(p, reach)
            lows, _ = bounds(distances, p, rows)
        self._guess = 1.1 * reach
        return [q for low, q in sorted(zip(lows, rows, strict=True)) if low <= reach]

    def _box_of(self, p: int, n: int) -> Sequence[int]:
        """At least n points, among them all that are within the guess."""
        for factor in GROWTH:
            rows = self._box(p, self._guess * factor)
            if len(rows) >= n:
                return rows
        return range(self._distances.size)

    def _box(self, p: int, radius: float) -> Sequence[int]:
        if radius == math.inf:
            return range(self._distances.size)
        return self._boxes.near(self._distances, [p], Fraction(radius))
