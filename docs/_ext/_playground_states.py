"""Everything that the playground can show, worked out by refdbscan and packed for the page."""

import math
import random
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from pathlib import Path

from refdbscan import Kind, Neighbourhoods, dbscan, load_points
from refdbscan.parameters import k_distances_by_row
from refdbscan.prose import count

MOONS_FILE = Path(__file__).parents[1] / "data" / "moons.csv"
MIN_PTS = range(2, 11)
EPS_STEPS = 14  # the same for every data set, so that one slider serves them all
FIRST_LETTER = ord("0")  # a state is a string, with one letter for each point


@dataclass(frozen=True)
class DataSet:
    """Some points, the values on their eps slider, and where the sliders start."""

    name: str
    points: list
    radii: list
    eps: float
    min_pts: int


def radii(first, step):
    return [round(first + step * at, 2) for at in range(EPS_STEPS)]


def disc(x, y, radius, size):
    """Points spread over a disc like the seeds of a sunflower, and then shaken a little."""
    golden_angle = math.pi * (3 - math.sqrt(5))
    shake = random.Random(size)
    for seed in range(size):
        reach = radius * math.sqrt((seed + 0.5) / size)
        angle = golden_angle * seed + shake.uniform(-0.12, 0.12)
        yield round(x + reach * math.cos(angle), 2), round(y + reach * math.sin(angle), 2)


def diamond(x, y):
    offsets = [(-2, 0), (-1, -1), (-1, 1), (0, -2), (0, 0), (0, 2), (1, -1), (1, 1), (2, 0)]
    return [(x + right, y + up) for right, up in offsets]


def data_sets():
    moons = [tuple(map(float, row)) for row in load_points(MOONS_FILE)]
    discs = [*disc(0, 1.55, 1.3, 30), *disc(0, -1.55, 1.3, 31), *disc(7, 0, 3.8, 40)]
    diamonds = [*diamond(2, 2), (6, 2), *diamond(10, 2), (13, 5), *diamond(16, 8), (4, 9)]
    return [
        DataSet("Moons", moons, radii(0.02, 0.03), eps=0.17, min_pts=5),
        DataSet("Varying density", discs, radii(0.3, 0.1), eps=0.6, min_pts=5),
        DataSet("Shared borders", diamonds, radii(0.75, 0.25), eps=2, min_pts=4),
    ]


def packed(data):
    """One data set, as the script reads it. ``states`` is indexed by eps and then by min_pts."""
    spaces = [Neighbourhoods(data.points, eps=eps) for eps in data.radii]
    neighbourhoods = [[space.around(p) for space in spaces] for p in range(len(data.points))]
    curves = {min_pts: curve(data.points, min_pts) for min_pts in MIN_PTS}
    roles, states = {}, []
    for eps, space in zip(data.radii, spaces, strict=True):
        states.append({})
        for min_pts in MIN_PTS:
            result = dbscan(data.points, eps=eps, min_pts=min_pts)
            under_the_line = [p for p, height in enumerate(curves[min_pts]) if height <= eps]
            assert under_the_line == list(result.core_indices)  # as the curve's caption says
            states[-1][min_pts] = state(data.points, result, space, roles)
    return {
        "points": data.points,
        "radii": data.radii,
        "start": {"step": data.radii.index(data.eps), "minPts": data.min_pts},
        # A neighbourhood only grows with eps, so each is the start of one list for its point.
        "neighbours": [
            list(dict.fromkeys(q for around in growing for q in around))
            for growing in neighbourhoods
        ],
        "sizes": [list(map(len, growing)) for growing in neighbourhoods],
        "curves": curves,
        "roles": list(roles),
        "states": states,
    }


def curve(points, min_pts):
    """The k-distance of each row. Rounding up keeps it on its own side of every eps on offer."""
    distances = k_distances_by_row(points, min_pts - 1, "euclidean")
    return [
        float(Decimal(repr(distance)).quantize(Decimal("0.001"), ROUND_CEILING))
        for distance in distances
    ]


def state(points, result, space, roles):
    """One result. ``roles`` numbers each pair of a kind and its clusters, and gains new ones."""
    letters, reached_from = [], {}
    for p, kind in enumerate(result.kinds):
        role = ("shared" if p in result.shared_borders else str(kind), result.homes(p))
        letters.append(chr(FIRST_LETTER + roles.setdefault(role, len(roles))))
        if kind is Kind.BORDER:
            cores = [q for q in space.around(p) if result.kinds[q] is Kind.CORE]
            reached_from[p] = [
                next(q for q in cores if result.labels[q] == home) for home in result.homes(p)
            ]
    return {
        "roles": "".join(letters),
        "reachedFrom": reached_from,
        "tops": [max(sorted(cluster), key=lambda p: points[p][1]) for cluster in result.clusters],
        "cores": len(result.core_indices),
        "counts": counts(result),
    }


def counts(result):
    core, border, noise = (
        result.kinds.count(kind) for kind in (Kind.CORE, Kind.BORDER, Kind.NOISE)
    )
    shared = f" ({len(result.shared_borders)} shared)" if result.shared_borders else ""
    clusters = count(len(result.sizes), "cluster")
    return f"{clusters}. Points: {core} core, {border} border{shared}, {noise} noise."
