"""The exact comparison of a distance with eps (clause ``numbers``)."""

import math
from fractions import Fraction
from functools import cached_property

from refdbscan.inputs.numbers import to_float
from refdbscan.metrics.distances import UNDERFLOW, Distances, Key, Pair
from refdbscan.metrics.relation import Region

MOST_CLOSE_CALLS = 100_000


class Ball:
    """Decides ``distance <= eps`` exactly, or ``distance < eps`` when it is not ``closed``."""

    singled_out: frozenset[int] = frozenset()

    def __init__(self, distances: Distances, eps: Fraction, *, closed: bool = True) -> None:
        self.distances, self.eps, self.closed = distances, eps, closed
        self.close_calls: dict[Pair, Key] = {}  # the pairs that an estimate did not settle
        self._eps = to_float(eps)
        # An estimate that overflows stands for "1e308 or so", which settles nothing near there.
        safe = self._eps < 1e300
        self._margin = self._eps * distances.relative_error + UNDERFLOW if safe else math.inf

    def within(self, p: int, q: int) -> bool:
        """Whether two different points are neighbours."""
        answer = self.by_estimate(p, q)
        if answer is not None:
            return answer
        key = self.distances.key(p, q)
        if len(self.close_calls) < MOST_CLOSE_CALLS:
            self.close_calls[min(p, q), max(p, q)] = key
        return self.by_key(key)

    def by_estimate(self, p: int, q: int) -> bool | None:
        """The answer, if floats are sure of it (theorem ``floats-decide-safely``)."""
        distances = self.distances
        gap = distances.estimate(p, q) - self._eps
        error = self._margin + distances.slack[p] + distances.slack[q]
        return gap < 0 if abs(gap) > error else None  # NaN gives None

    def by_key(self, key: Key) -> bool:
        """The answer for a pair with this key."""
        least, most = self._keys_of_a_tie
        return key <= most if self.closed else key < least

    def is_tie(self, key: Key) -> bool:
        """Whether the distance with this key is eps."""
        least, most = self._keys_of_a_tie
        return least <= key <= most

    def regions(self) -> list[Region]:
        """What an index may assume about :meth:`within` without asking."""
        return [Region(range(self.distances.size), self.eps, self.eps, self.closed)]

    @cached_property
    def _keys_of_a_tie(self) -> tuple[Key, Key]:
        tie, key_of = self.distances.tie, self.distances.key_of
        if tie:
            return key_of(self.eps * (1 - tie)), key_of(self.eps * (1 + tie))
        key = key_of(self.eps)
        return key, key
