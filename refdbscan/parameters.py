"""Help with choosing ``eps`` and ``min_pts``."""

import math
from typing import Literal

from refdbscan import fast, nearest
from refdbscan.errors import InputError
from refdbscan.hierarchy.knee import knee
from refdbscan.inputs.numbers import as_whole
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.problem import read_distances
from refdbscan.metrics import MetricLike


def suggest_min_pts(dimension: int, *, rule: Literal["2d", "d+1"] = "2d") -> int:
    """The two rules of thumb: twice the dimension, or one more than the dimension.

    >>> suggest_min_pts(3), suggest_min_pts(3, rule="d+1")
    (6, 4)
    """
    dimension = as_whole(dimension, "dimension", least=1)
    if rule not in ("2d", "d+1"):
        raise InputError(f'rule must be "2d" or "d+1", not {rule!r}')
    return 2 * dimension if rule == "2d" else dimension + 1


def k_distances(
    points: PointsLike, k: int, *, metric: MetricLike = DEFAULT_METRIC
) -> tuple[float, ...]:
    """Each point's distance to its k-th nearest other point, ascending (clause ``k-distance``).

    Each is rounded up, so that as ``eps`` it does include that neighbour, whether it is passed
    on as a float or printed and read back as written.

    >>> k_distances([0, 1, 2, 10, 11], 2)
    (1.0, 2.0, 2.0, 8.0, 9.0)
    """
    k = as_whole(k, "k", least=0)
    distances = read_distances(points, metric)
    if not 0 < k < distances.size:
        return (math.inf if k else 0.0,) * distances.size
    kth_neighbours = fast.kth_neighbours if distances.axes else nearest.kth_neighbours
    neighbours = kth_neighbours(nearest.Rank(distances, k, exact=False))
    return tuple(sorted(nearest.rounded_up(distances, neighbours)))


def suggest_eps(points: PointsLike, *, min_pts: int, metric: MetricLike = DEFAULT_METRIC) -> float:
    """The knee of the (``min_pts`` - 1)-distance curve: a first guess, to be looked at.

    >>> suggest_eps([0, 1, 3, 4, 6, 8, 9, 11, 100, 5000], min_pts=3)
    3.0
    """
    k = as_whole(min_pts, "min_pts", least=1) - 1
    curve = k_distances(points, k, metric=metric)
    return curve[knee(curve, k=k)]
