"""Close pairs between two sets of points, without trying every pair."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from operator import le
from typing import TypeAlias

from refdbscan.fast.sketch import Sketch, draw
from refdbscan.metrics.ball import BEYOND_ALL, Distances, Key, Region
from refdbscan.metrics.minkowski import float_distance

FEW = 32  # pairs, which are quicker to try than to prune

Parted: TypeAlias = Callable[[list[int], list[int]], bool]


def exact_gaps(
    distances: Distances, points: Sequence[int], too_far: Callable[[Key], bool]
) -> Parted:
    """A test that no pair across two sets matters, by the exact gap on one axis.

    It is for Chebyshev, where one axis can put every such pair at the same distance, too near
    the radius for any margin. No Chebyshev distance, which is its own key, is below that gap.
    """

    def parted(left: list[int], right: list[int]) -> bool:
        for axis in distances.axes if distances.norm == math.inf else ():
            a, b = (
                [Fraction(x) for x in {axis[points[p]] for p in side}] for side in (left, right)
            )
            if too_far(max(min(b) - max(a), min(a) - max(b))):
                return True
        return False

    return parted


def close_pairs(
    sketch: Sketch, left: list[int], right: list[int], parted: Parted
) -> Iterator[tuple[int, int]]:
    """Some pairs of a left and a right point, among them all that are neighbours."""
    pending = [(left, right)]
    while pending:
        left, right = pending.pop()
        if len(left) * len(right) > FEW:
            left, right = _facing(sketch, left, right)
        if len(left) * len(right) > FEW and parted(left, right):
            continue
        if len(left) * len(right) <= FEW:
            yield from product(left, right)
        elif len(left) > len(right):
            pending += [(half, right) for half in _halves(sketch, left)]
        else:
            pending += [(left, half) for half in _halves(sketch, right)]


def _facing(sketch: Sketch, left: list[int], right: list[int]) -> tuple[list[int], list[int]]:
    """Drop the points that are out of reach along the line from one set to the other.

    The slopes are the gradient of the norm, whose dual norm is 1. By Hölder's inequality two
    heights then differ by no more than the distance, so any line at all is safe.
    """
    line = [_mean(column, right) - _mean(column, left) for column in sketch.columns]
    length = float_distance(line, [0.0] * len(line), sketch.norm) or 1.0
    slopes = [math.copysign(abs(x / length) ** (sketch.norm - 1), x) for x in line]
    if sketch.norm == math.inf:  # several axes may tie for the longest
        slopes = [slope / max(sum(map(abs, slopes)), 1) for slope in slopes]
    behind, ahead = _heights(sketch, left, slopes), _heights(sketch, right, slopes)
    reach = sketch.outer * (1 + 1e-12)  # a power of up to 1000 magnifies the slopes' rounding
    lowest, highest = min(ahead) - reach, max(behind) + reach
    return (
        [p for p, height in zip(left, behind, strict=True) if height >= lowest],
        [q for q, height in zip(right, ahead, strict=True) if height <= highest],
    )


def _mean(column: Sequence[float], points: list[int]) -> float:
    sample = _sample(column, points)
    return sum(sample) / len(sample)


def _sample(column: Sequence[float], points: list[int]) -> list[float]:
    stride = len(points) // 64 + 1
    return [column[p] for p in points[stride // 2 :: stride]]


def _heights(sketch: Sketch, points: list[int], slopes: list[float]) -> list[float]:
    heights = [0.0] * len(points)
    for column, slope in zip(sketch.columns, slopes, strict=True):
        heights = [height + slope * column[p] for height, p in zip(heights, points, strict=True)]
    return heights


def _halves(sketch: Sketch, points: list[int]) -> tuple[list[int], list[int]]:
    def width(column: Sequence[float]) -> float:
        values = _sample(column, points)
        return max(values) - min(values)

    points = sorted(points, key=max(sketch.columns, key=width).__getitem__)
    return points[: len(points) // 2], points[len(points) // 2 :]


def pairs_within(
    distances: Distances,
    left: list[int],
    right: list[int],
    radius: Fraction,
    too_far: Callable[[Key], bool],
) -> Iterator[tuple[int, int]]:
    """:func:`close_pairs` for any metric. Of a set's duplicates, only one is used."""
    if not distances.axes:
        near, wanted = distances.index(radius), set(right)
        return ((p, q) for p in left for q in near(p) if q in wanted)
    rows = distances.points.rows
    left, right = (list({rows[p]: p for p in side[::-1]}.values())[::-1] for side in (left, right))
    both = left + right
    sketch = draw(distances, Region(both, radius, radius))
    sides = list(range(len(left))), list(range(len(left), len(both)))
    pairs = close_pairs(sketch, *sides, exact_gaps(distances, both, too_far))
    return ((both[p], both[q]) for p, q in pairs)


def closest_pair(distances: Distances, left: list[int], right: list[int]) -> tuple[int, int]:
    """The nearest pair: improve a guess by turns, until a search finds none that is nearer."""
    nearer: tuple[int, int] | None = left[0], right[0]
    while nearer:
        p, q = nearer
        for _ in range(2):
            q = min(right, key=partial(distances.estimate, p))
            p = min(left, key=partial(distances.estimate, q))
        best = min(nearer, (p, q), key=lambda pair: distances.key(*pair))
        key = distances.key(*best)
        radius = BEYOND_ALL if key == math.inf else distances.distance_of(key)
        pairs = pairs_within(
            distances, left, right, radius * (1 + Fraction(1, 10**9)), partial(le, key)
        )
        nearer = next((pair for pair in pairs if distances.key(*pair) < key), None)
    return best
