"""Nearest points, found exactly: estimates rank them, and keys settle what they leave open."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from refdbscan.metrics.ball import Ball
from refdbscan.metrics.distances import BEYOND_ALL, UNDERFLOW, Distances, Key, Pair
from refdbscan.metrics.relation import Region

ABOVE_ROUNDING = 1 + Fraction(1, 10**9)  # makes up for the error of `distance_of`


class Rank(NamedTuple):
    """Asks for the k-th nearest other point; unless ``exact``, for one that rounds up alike."""

    distances: Distances
    k: int
    exact: bool = True

    def among(self, p: int, candidates: Sequence[int]) -> int:
        """The answer for one point, among candidates of which at least k are other points."""
        others = [q for q in candidates if q != p]
        lows, highs = bounds(self.distances, p, others)
        low, high = nsmallest(self.k, lows)[-1], nsmallest(self.k, highs)[-1]  # it is between these
        surely_nearer = len([bound for bound in highs if bound < low])
        ranges = zip(others, lows, highs, strict=True)
        contenders = [q for q, least, most in ranges if least <= high and most >= low]
        return self.in_order(p, contenders)[self.k - surely_nearer - 1]

    def in_order(self, p: int, contenders: list[int]) -> list[int]:
        """Some points that estimates cannot put in order, the nearest to ``p`` first."""
        if len(contenders) == 1:
            return contenders
        key = self.distances.ruler.key if self.exact else partial(key_to_round_up, self.distances)
        return sorted(contenders, key=partial(key, p))


def kth_neighbours(rank: Rank) -> Sequence[int | None]:
    """For each point, its k-th nearest other one, over all pairs; None if infinitely far."""
    everyone = range(rank.distances.size)
    if rank.distances.axes:
        return [rank.among(p, everyone) for p in everyone]
    shortlist = rank.distances.shortlists(rank.k)
    found: list[int | None] = []
    for p in everyone:
        others = [q for q in shortlist(p) if q != p]
        found.append(rank.among(p, others) if len(others) >= rank.k else None)
    return found


def neighbours_at_the_least_distance(
    distances: Distances, points: Sequence[int], among: Sequence[int], k: int
) -> Iterator[Pair]:
    """Points and their k-th neighbours, for as long as any k other points will do.

    Under the ∞-norm, one-hot rows are all equally far apart, so no search can rule any out. Each
    of ``points`` has fewer than k copies, so its k-th key is at least the ruler's least key. If k
    points are no farther than that, the farthest of them is the answer.
    """
    ruler = distances.ruler
    for p in points if distances.metric.norm == math.inf else ():
        others = [q for q in among[: k + 1] if q != p][:k]
        keys = [ruler.key(p, q) for q in others]
        if len(set(keys) - {0}) > 1 or max(keys) > ruler.least_key:
            return
        yield p, others[keys.index(max(keys))]


def rounded_up(distances: Distances, neighbours: Sequence[int | None]) -> list[float]:
    """The distance from each point to its neighbour, rounded as the clause ``k-distance`` says."""
    key = partial(key_to_round_up, distances)
    keys = [math.inf if q is None else key(p, q) for p, q in enumerate(neighbours)]
    rounded = {key: distances.ruler.rounded_up(key) for key in set(keys)}
    return [rounded[key] for key in keys]


def key_to_round_up(distances: Distances, p: int, q: int) -> Key:
    """A key that is not exact is slow, and is the distance itself. Its bound stands in for it."""
    if not distances.tie:
        return distances.ruler.key(p, q)
    [low], [high] = bounds(distances, p, [q])
    return high if high < low * (1 + 1e-6) else distances.key(p, q)


def bounds(distances: Distances, p: int, others: Sequence[int]) -> tuple[list[float], list[float]]:
    """The least and the most that each distance from ``p`` can be, by its estimate."""
    slack, relative = distances.slack, distances.relative_error
    own_slack = slack[p] + UNDERFLOW
    lows, highs = [], []
    for q in others:
        estimate = distances.estimate(p, q)
        error = estimate * relative + own_slack + slack[q]
        finite = error < math.inf  # False for NaN too
        lows.append(estimate - error if finite else 0.0)
        highs.append(estimate + error if finite else math.inf)
    return lows, highs


def closest_pair(
    distances: Distances,
    left: list[int],
    right: list[int],
    pairs_across: Callable[[Distances, list[int], Region], Iterator[Pair]],
) -> Pair:
    """The nearest pair: improve a guess by turns, until a search finds none that is nearer."""
    guess: Pair | None = left[0], right[0]
    while guess:
        p, q = guess
        for _ in range(2):
            q = min(right, key=partial(distances.estimate, p))
            p = min(left, key=partial(distances.estimate, q))
        best = min(guess, (p, q), key=lambda pair: distances.key(*pair))
        key = distances.key(*best)
        region = _nearer_than(distances, right, key)
        near = Ball(distances, region.outer).within
        pairs = pairs_across(distances, left, region)
        guess = next((pair for pair in pairs if near(*pair) and distances.key(*pair) < key), None)
    return best


def _nearer_than(distances: Distances, points: list[int], key: Key) -> Region:
    radius = BEYOND_ALL if key == math.inf else distances.distance_of(key)
    if distances.key_of(radius) == key:  # the distance is rational, so it needs no margin
        return Region(points, radius, radius, closed=False)
    return Region(points, radius, radius * ABOVE_ROUNDING)
