"""Levels: the values of eps at which a clustering changes. Each is the distance of some pair."""

import math
from fractions import Fraction
from typing import NamedTuple

from refdbscan.metrics.ball import Ball
from refdbscan.metrics.distances import Distances, Key
from refdbscan.nearest import bounds, key_to_round_up


class Level:
    """The distance from ``p`` to ``q``, which is infinite if ``q`` is None.

    Levels are compared exactly: by the floats ``low`` and ``high`` between which each lies or,
    where those overlap, by their keys.
    """

    __slots__ = ("_distances", "_key", "high", "low", "p", "q")

    def __init__(self, distances: Distances, p: int, q: int | None) -> None:
        self._distances, self.p, self.q = distances, p, q
        self._key: Key | None = None
        if q is None:
            self.low = self.high = math.inf
        else:
            [self.low], [self.high] = bounds(distances, p, [q])

    @property
    def key(self) -> Key:
        """A number that rises with the distance. It can be slow to work out."""
        if self._key is None:
            self._key = math.inf if self.q is None else self._distances.ruler.key(self.p, self.q)
        return self._key

    def __lt__(self, other: "Level") -> bool:
        if self.high < other.low:
            return True
        if self.low > other.high or self._has_the_pair_of(other):
            return False
        return self.key < other.key

    def _has_the_pair_of(self, other: "Level") -> bool:
        return (self.p, self.q) in ((other.p, other.q), (other.q, other.p))

    def ties_with(self, higher: "Level") -> bool:
        """Whether a level that is no lower is equal; if keys are not exact, to 50 digits."""
        if self.high < higher.low:
            return False
        if not self < higher:
            return True
        tie = self._distances.tie
        return bool(tie) and higher.key <= Fraction(self.key) * (1 + tie)

    def is_zero(self) -> bool:
        """Whether the two points coincide."""
        return self.is_within(Ball(self._distances, Fraction(0)))

    def is_within(self, ball: Ball) -> bool:
        """Whether an eps has reached this level."""
        return self.q is not None and (self.p == self.q or ball.within(self.p, self.q))

    def __float__(self) -> float:
        """The distance to within a few floats. Equal levels give the same float."""
        return math.inf if self.key == math.inf else self._distances.ruler.to_float(self.key)

    def rounded_up(self) -> float:
        """A float that reaches this level as an eps, as in the clause ``k-distance``."""
        if self.q is None:
            return math.inf
        return self._distances.ruler.rounded_up(key_to_round_up(self._distances, self.p, self.q))


class Link(NamedTuple):
    """Two points, and the level from which one holds the other in its cluster."""

    level: Level
    p: int
    q: int
