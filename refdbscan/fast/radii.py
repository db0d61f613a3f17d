"""K-th neighbours for any metric with axes, at any magnitude, from searches at a fixed radius.

It works like quicksort. A few points of a group give a radius. One search at that radius settles
the points that it suits, and splits the rest into those that need a larger and a smaller one.
"""

from random import Random

from refdbscan.fast.packing import pack
from refdbscan.fast.sketch import draw
from refdbscan.metrics.ball import Ball
from refdbscan.metrics.relation import Region
from refdbscan.nearest import ABOVE_ROUNDING, Rank

SAMPLE = 3


def search_by_radii(rank: Rank, among: list[int], found: list[int | None]) -> None:
    """Fill in the entries of ``found`` that are still open."""
    distances = rank.distances
    groups, random = [[p for p in among if found[p] is None]], Random(0)
    while groups:
        group = groups.pop()
        sample = group if len(group) < 2 * SAMPLE else random.sample(group, SAMPLE)
        keys = []
        for p in sample:
            found[p] = q = rank.among(p, among)
            keys.append(distances.key(p, q))
        if group := [p for p in group if found[p] is None]:
            radius = distances.distance_of(max(keys)) * ABOVE_ROUNDING
            groups += _settle(rank, group, Region(among, radius, radius), found)


def _settle(
    rank: Rank, group: list[int], region: Region, found: list[int | None]
) -> tuple[list[int], list[int]]:
    """Settle the points that suit this radius; return those that need a larger, and a smaller."""
    distances, k, _ = rank
    points, wanted, ball = region.points, set(group), Ball(distances, region.outer)
    own = [place for place, p in enumerate(points) if p in wanted]
    others = [place for place, p in enumerate(points) if p not in wanted]
    crowd = 5 * k + 12
    lonely: list[int] = []
    crowded: list[int] = []
    for lanes in pack(draw(distances, region), own, others):
        for lane in range(lanes.own):
            p = points[lanes.points[lane]]
            sure, possible = lanes.masks(lane)
            if sure.bit_count() > 50 * crowd:  # so dense that searching the rest would be slow
                crowded += [points[place] for place in lanes.points[lane : lanes.own]]
                break
            if sure.bit_count() > crowd:
                crowded.append(p)
            elif possible.bit_count() <= k:
                lonely.append(p)
            else:
                q = rank.among(p, [points[q] for q in lanes.members(possible)])
                if ball.within(p, q):  # then no point outside the radius can be nearer
                    found[p] = q
                else:
                    lonely.append(p)
    return lonely, crowded
