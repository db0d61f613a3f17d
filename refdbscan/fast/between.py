"""Close pairs between two sets of points, without trying every pair.

The larger set is halved until few pairs are left. Before each halving, two tests rule pairs out.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from refdbscan.fast.copies import find_copies
from refdbscan.fast.packing import candidates, pack
from refdbscan.fast.sketch import Sketch, draw
from refdbscan.metrics.distances import ROUNDOFF, Distances, Pair
from refdbscan.metrics.relation import Region
from refdbscan.metrics.vectors import float_distance

FEW = 32  # pairs, which are quicker to try than to prune


def pairs_across(distances: Distances, left: list[int], right: Region) -> Iterator[Pair]:
    """Pairs of a left and a right point. If any is within the outer radius, one of these is."""
    lefts = find_copies(distances.points, left).firsts
    both = [*lefts, *find_copies(distances.points, right.points).firsts]
    region = right._replace(points=both)
    places = list(range(len(both)))
    sides = places[: len(lefts)], places[len(lefts) :]
    for a, b in close_pairs(distances, region, draw(distances, region), *sides):
        yield both[a], both[b]


def candidates_among(
    distances: Distances, left: list[int], right: Region
) -> Iterator[tuple[int, list[int]]]:
    """Each left point with some right points, among them all within the outer radius."""
    if left and right.points:
        both, first_right = [*left, *right.points], len(left)
        sketch = draw(distances, right._replace(points=both))
        for a, near in candidates(sketch, range(first_right), range(first_right, len(both))):
            yield both[a], [both[b] for b in near if b >= first_right]


def pairs_between_radii(
    distances: Distances, region: Region
) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Pairs of groups of equal rows, among them all that are between the two radii apart."""
    copies = find_copies(distances.points, region.points)
    firsts = copies.firsts
    sketch = draw(distances, region._replace(points=firsts))
    for lanes in pack(sketch, range(len(firsts)), []):
        for lane, a in enumerate(lanes.points[: lanes.own]):
            sure, possible = lanes.masks(lane)
            for b in lanes.members(possible ^ sure):
                if a < b:
                    yield copies.of(firsts[a]), copies.of(firsts[b])
    if region.inner <= 0:  # then equal rows, too, are between the radii
        for group in map(copies.of, copies.later):
            yield from (([p], group[:at]) for at, p in enumerate(group) if at)


def close_pairs(
    distances: Distances, region: Region, sketch: Sketch, left: list[int], right: list[int]
) -> Iterator[Pair]:
    """Some pairs of a left and a right point of a sketch, among them all that are neighbours."""
    pending = [(left, right)]
    while pending:
        left, right = pending.pop()
        if len(left) * len(right) > FEW:
            left, right = _facing(sketch, left, right)
        if len(left) * len(right) <= FEW:
            yield from product(left, right)
        elif sketch.norm == math.inf and _apart_on_one_axis(distances, region, left, right):
            continue
        elif len(left) > len(right):
            pending += [(half, right) for half in _halves(sketch, left)]
        else:
            pending += [(left, half) for half in _halves(sketch, right)]


def _apart_on_one_axis(
    distances: Distances, region: Region, left: list[int], right: list[int]
) -> bool:
    """Whether the exact gap between two sets on some axis is too wide, as no norm is below it.

    Under the ∞-norm one axis can put every pair at one distance, too near eps for any margin.
    """
    _, outer = distances.span(region.outer)
    for axis in distances.axes:
        a = [Fraction(x) for x in {axis[region.points[p]] for p in left}]
        b = [Fraction(x) for x in {axis[region.points[q]] for q in right}]
        gap = max(min(b) - max(a), min(a) - max(b))
        if gap > outer or (gap == outer and not region.closed):
            return True
    return False


def _facing(sketch: Sketch, left: list[int], right: list[int]) -> tuple[list[int], list[int]]:
    """Drop the points that are out of reach along the line from one set to the other.

    A point's *height* is the sum of its coordinates times some slopes, whose dual norm is 1. By
    Hölder's inequality, two heights differ by no more than the distance, whatever the line.
    """
    slopes = _slopes(sketch, left, right)
    behind, ahead = _heights(sketch, left, slopes), _heights(sketch, right, slopes)
    axes = len(slopes)
    slope_error = 2 * min(sketch.norm, 1000) * (axes + 10) * ROUNDOFF  # a power magnifies it
    height_error = (axes + 1) * ROUNDOFF * axes * sketch.extent  # a sum of D terms, each up to E
    reach = sketch.outer * (1 + slope_error) + 2 * height_error
    lowest, highest = min(ahead) - reach, max(behind) + reach
    return (
        [p for p, height in zip(left, behind, strict=True) if height >= lowest],
        [q for q, height in zip(right, ahead, strict=True) if height <= highest],
    )


def _slopes(sketch: Sketch, left: list[int], right: list[int]) -> list[float]:
    """The gradient of the norm along the line between the two sets. Its dual norm is 1."""
    line = [_mean(column, right) - _mean(column, left) for column in sketch.columns]
    length = float_distance(line, [0.0] * len(line), sketch.norm)
    if length < 1e-100:  # there is no line to speak of; level slopes drop nothing
        return [0.0] * len(line)
    slopes = [math.copysign(abs(x / length) ** (sketch.norm - 1), x) for x in line]
    if sketch.norm == math.inf:  # several axes may tie for the longest
        longest = sum(map(abs, slopes))
        return [slope / longest for slope in slopes]
    return slopes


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

    widest = max(sketch.columns, key=width)
    points = sorted(points, key=widest.__getitem__)
    return points[: len(points) // 2], points[len(points) // 2 :]
