"""``verify``."""

from collections.abc import Hashable

from refdbscan.inputs.containers import Values, types_in
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.labels import read_claim
from refdbscan.inputs.lists import Groups
from refdbscan.inputs.numbers import NumberLike, as_length
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.precision import as_precision
from refdbscan.inputs.problem import Problem, read_problem
from refdbscan.metrics import MetricLike
from refdbscan.result import Clustering
from refdbscan.routes import choose_route, solve
from refdbscan.routes.definition import Route
from refdbscan.verification.allowed import is_allowed
from refdbscan.verification.doubt import weigh_doubt
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.status import Status
from refdbscan.verification.verdict import Verdict

SMALL = 300  # up to so many points, a verdict comes from the definitions alone


def verify(
    points: PointsLike,
    labels: Values | Groups | Clustering,
    *,
    eps: NumberLike,
    min_pts: int,
    metric: MetricLike = DEFAULT_METRIC,
    weights: Values | None = None,
    convention: Convention = Convention(),
    method: str = "auto",
    noise_label: Hashable = -1,
    core_mask: Values | None = None,
    core_indices: Values | None = None,
    precision: object = None,
    tolerance: NumberLike = 0,
) -> Verdict:
    """Judge whether ``labels`` is one of the results that the definitions allow.

    Clusters may have any names, and a shared border point may be in any cluster that reaches
    it. The other arguments are those of :func:`dbscan`.

    Args:
        labels: One hashable value for each point, or :class:`Groups`, or a result.
        noise_label: The label of noise. None, NaN, NA and ``""`` always mean noise.
        core_mask: Whether each point is said to be core, to have that checked too.
        core_indices: The same, as row numbers.
        precision: ``"float32"``, say: the arithmetic whose rounding makes a wrong result
            borderline. By default it is the dtype of ``points``, or float64.
        tolerance: A share of eps within which pairs may fall either way, for an approximate
            DBSCAN.

    >>> points = [0, 1, 2, 4, 6, 7, 8]
    >>> verify(points, ["a", "a", "a", "b", "b", "b", "b"], eps=2, min_pts=4).status
    <Status.VALID: 'valid'>
    >>> verdict = verify(points, [0, 0, 0, 0, -1, -1, -1], eps=2, min_pts=4)
    >>> print(verdict.violations[0])
    core-is-clustered: point 4 is labelled noise, but it is core:
      4 points lie within 2 of it (3, 4, 5, 6) and min_pts is 4.
    >>> verdict.diagnoses[0].name
    'size-filter'
    """
    point_types = types_in(points) if precision is None else [as_precision(precision).name]
    share = as_length(tolerance, "tolerance")
    problem = read_problem(points, eps, min_pts, metric, weights, convention)
    if isinstance(labels, Clustering):
        labels = labels.labels
    claim = read_claim(labels, points, len(problem), noise_label, core_mask, core_indices)
    route, ball = route_for(method, problem), problem.ball()
    truth = solve(problem, route, ball)
    return judge(Inquiry(claim, truth, route, ball, point_types, types_in(weights), share))


def route_for(method: str, problem: Problem) -> Route:
    """Clause ``route``."""
    is_small = method == "auto" and len(problem) <= SMALL
    return choose_route("definition" if is_small else method, problem)


def judge(inquiry: Inquiry) -> Verdict:
    """The verdict on one labelling, once the true result is known (clause ``valid``)."""
    if is_allowed(inquiry.claim, inquiry.truth):
        return Verdict(Status.VALID, inquiry)
    return weigh_doubt(inquiry)
