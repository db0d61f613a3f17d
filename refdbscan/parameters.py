"""Help with choosing ``eps`` and ``min_pts``."""

import math
import warnings
from typing import Literal

from refdbscan import fast, nearest
from refdbscan.errors import InputError, UnconvincingEpsWarning
from refdbscan.hierarchy import Hierarchy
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
    return tuple(sorted(k_distances_by_row(points, k, metric)))


def k_distances_by_row(points: PointsLike, k: int, metric: MetricLike) -> list[float]:
    """The same distances, in the order of the rows."""
    k = as_whole(k, "k", least=0)
    distances = read_distances(points, metric)
    if not 0 < k < distances.size:
        return [math.inf if k else 0.0] * distances.size
    kth_neighbours = fast.kth_neighbours if distances.axes else nearest.kth_neighbours
    neighbours = kth_neighbours(nearest.Rank(distances, k, exact=False))
    return nearest.rounded_up(distances, neighbours)


def suggest_eps(
    points: PointsLike,
    *,
    min_pts: int,
    metric: MetricLike = DEFAULT_METRIC,
    rule: Literal["stable", "knee"] = "stable",
) -> float:
    """An eps to start with. Look at the result before you rely on it.

    Args:
        rule: ``"stable"`` takes a short number whose clusters are most like those that last longest
            as eps changes. If no eps is convincing, it gives its best guess with an
            :class:`UnconvincingEpsWarning`. ``"knee"`` takes the knee of the
            (``min_pts`` - 1)-distance curve. That is quicker, but often too large.

    >>> suggest_eps([0, 1, 2, 3, 20, 21, 22, 23], min_pts=3)
    5.8
    >>> suggest_eps([0, 1, 3, 4, 6, 8, 9, 11, 100, 5000], min_pts=3, rule="knee")
    3.0
    """
    if rule not in ("stable", "knee"):
        raise InputError(f'rule must be "stable" or "knee", not {rule!r}')
    if rule == "knee":
        k = as_whole(min_pts, "min_pts", least=1) - 1
        curve = k_distances(points, k, metric=metric)
        return curve[knee(curve, k=k)]
    suggestion = Hierarchy(points, min_pts=min_pts, metric=metric).suggest()
    if not suggestion.is_convincing:
        warnings.warn(suggestion.doubt(), UnconvincingEpsWarning, stacklevel=2)
    return suggestion.eps
