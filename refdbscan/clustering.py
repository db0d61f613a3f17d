"""``dbscan()``."""

from dataclasses import replace

from refdbscan.inputs.containers import Values
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.numbers import NumberLike
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.problem import Problem, read_problem
from refdbscan.metrics import MetricLike, Rows
from refdbscan.metrics.recorded import Recorded
from refdbscan.result import Clustering
from refdbscan.routes import choose_route, solve


def dbscan(
    points: PointsLike,
    *,
    eps: NumberLike,
    min_pts: int,
    metric: MetricLike = DEFAULT_METRIC,
    weights: Values | None = None,
    convention: Convention = Convention(),
    method: str = "auto",
) -> Clustering:
    """Cluster ``points`` exactly as the definitions say.

    Args:
        points: Rows of numbers (lists, an array, a data frame), or plain numbers for 1-D.
        eps: The radius of a neighbourhood.
        min_pts: How much a neighbourhood must hold for its point to be core.
        metric: A name, an object such as :class:`Minkowski`, or a function of two points
            (clause ``metrics``).
        weights: How much each point counts; by default 1.
        convention: The reading of the definitions.
        method: ``"definition"``, ``"expansion"`` (the textbook algorithm) or ``"auto"`` (the
            fastest that applies). The result is the same.

    Raises:
        InputError: If the input has no result. The message names the row or argument.

    >>> result = dbscan([0, 1, 2, 4, 6, 7, 8, 20], eps=2, min_pts=4)
    >>> result.labels
    (0, 0, 0, 0, 1, 1, 1, -1)
    >>> result.shared_borders
    {3: (0, 1)}
    """
    problem = read_problem(points, eps, min_pts, metric, weights, convention)
    route = choose_route(method, problem)
    return solve(to_keep(problem), route).for_users()


def to_keep(problem: Problem) -> Problem:
    """The problem as a result keeps it: under a function, only which pairs are neighbours."""
    if problem.distances.metric.rows is Rows.OBJECTS:
        return replace(problem, distances=Recorded(problem.ball()))
    return problem
