"""The distance to each point's k-th nearest other point, as an exact key."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from heapq import nsmallest
from random import Random

from refdbscan.fast.lanes import pack
from refdbscan.fast.sketch import draw
from refdbscan.metrics.ball import BEYOND_ALL, UNDERFLOW, Distances, Key, Region

SAMPLE = 3


def kth_keys(distances: Distances, k: int) -> list[Key]:
    """One key a point, for a ``k`` from 1 to one less than the number of points."""
    everyone = range(distances.size)
    if not distances.axes:
        near = distances.index(BEYOND_ALL)
        return [_kth(distances, p, list(near(p)), k) for p in everyone]
    rows, copies, kept = distances.points.rows, Counter[object](), []
    for p in everyone:  # no point has a use for more than k + 1 copies of a row
        copies[rows[p]] += 1
        if copies[rows[p]] <= k + 1:
            kept.append(p)
    one_of = {rows[p]: p for p in kept}
    keys: dict[int, Key] = {}
    groups, random = [list(one_of.values())], Random(0)
    while groups:  # like quicksort: a sample gives a radius, which settles some and splits the rest
        group = groups.pop()
        sample = random.sample(group, len(group) if len(group) < 2 * SAMPLE else SAMPLE)
        keys |= {p: _kth(distances, p, kept, k) for p in sample}
        if group := [p for p in group if p not in keys]:
            radius = distances.distance_of(max(keys[p] for p in sample)) * Fraction(1 + 1e-9)
            groups += _settle(distances, group, Region(kept, radius, radius), k, keys)
    return [keys[one_of[row]] for row in rows]


def _settle(
    distances: Distances, group: list[int], region: Region, k: int, keys: dict[int, Key]
) -> tuple[list[int], list[int]]:
    """Add the keys that suit this radius; return the points that need a larger, and a smaller."""
    points, wanted, limit = region.points, set(group), distances.key_of(region.outer)
    own = [place for place, p in enumerate(points) if p in wanted]
    others = [place for place, p in enumerate(points) if p not in wanted]
    crowd = 5 * k + 12
    lonely: list[int] = []
    crowded: list[int] = []
    for lanes in pack(draw(distances, region), own, others):
        for lane in range(lanes.own):
            p, (sure, possible) = points[lanes.points[lane]], lanes.masks(lane)
            if sure.bit_count() > 50 * crowd:  # so dense that searching the rest would be slow
                crowded += [points[place] for place in lanes.points[lane : lanes.own]]
                break
            if sure.bit_count() > crowd:
                crowded.append(p)
            elif (
                possible.bit_count() > k
                and (key := _kth(distances, p, [points[q] for q in lanes.members(possible)], k))
                <= limit
            ):
                keys[p] = key
            else:
                lonely.append(p)
    return lonely, crowded


def _kth(distances: Distances, p: int, candidates: Sequence[int], k: int) -> Key:
    """Rank by estimates, and take exact keys only where their errors leave the rank open."""
    others = [q for q in candidates if q != p]
    if len(others) < k:
        return math.inf
    slack, relative, own = distances.slack, distances.relative_error, distances.slack[p] + UNDERFLOW
    lows, highs = [], []
    for q in others:
        estimate = distances.estimate(p, q)
        error = estimate * relative + own + slack[q]
        finite = error < math.inf  # False for NaN too
        lows.append(estimate - error if finite else 0.0)
        highs.append(estimate + error if finite else math.inf)
    low, high = nsmallest(k, lows)[-1], nsmallest(k, highs)[-1]  # the answer is between these
    nearer = len([bound for bound in highs if bound < low])
    bounds = zip(others, lows, highs, strict=True)
    open_keys = [distances.key(p, q) for q, least, most in bounds if least <= high and most >= low]
    return sorted(open_keys)[k - 1 - nearer]
