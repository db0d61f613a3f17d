"""``compare``."""

import reprlib
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from refdbscan.comparing.causes import Side, differences, match_names
from refdbscan.comparing.outcome import ComparisonResult
from refdbscan.errors import InputError
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.containers import Values, types_in
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.labels import read_claim
from refdbscan.inputs.lists import Groups
from refdbscan.inputs.numbers import NumberLike, as_length
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.precision import as_precision
from refdbscan.inputs.problem import read_problem
from refdbscan.metrics import MetricLike
from refdbscan.result import Clustering
from refdbscan.routes import solve
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.judge import judge, route_for

Labels: TypeAlias = Values | Groups | Clustering


def compare(
    points: PointsLike,
    a: Labels,
    b: Labels,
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
    for_a: Mapping[str, object] | None = None,
    for_b: Mapping[str, object] | None = None,
) -> ComparisonResult:
    """Judge two results for the same points, and say why each point that differs does.

    The arguments are those of :func:`verify`, and hold for both results.

    Args:
        for_a: What holds for ``a`` alone: any of ``noise_label``, ``core_mask``,
            ``core_indices``, ``precision`` and ``tolerance``, by name.
        for_b: The same for ``b``.

    >>> points = [0, 1, 2, 4, 6, 7, 8, 20]
    >>> a, b = [0, 0, 0, 0, 1, 1, 1, -1], [2, 2, 2, 1, 1, 1, 1, 1]
    >>> compare(points, a, b, eps=2, min_pts=4).differences
    {3: <shared-border>, 7: <fault in b>}
    """
    both: dict[str, object] = {
        "noise_label": noise_label,
        "core_mask": _to_read_twice(core_mask),
        "core_indices": _to_read_twice(core_indices),
        "precision": precision,
        "tolerance": tolerance,
    }
    problem = read_problem(points, eps, min_pts, metric, weights, convention)
    read_a = _read("a", a, points, len(problem), _with_own(both, for_a, "for_a"))
    read_b = _read("b", b, points, len(problem), _with_own(both, for_b, "for_b"))

    route, ball = route_for(method, problem), problem.ball()
    truth = solve(problem, route, ball)
    side_a, side_b = (
        Side(judge(Inquiry(claim, truth, route, ball, point_types, types_in(weights), share)))
        for claim, point_types, share in (read_a, read_b)
    )
    matches = match_names(side_a, side_b)
    found = differences(side_a, side_b, matches)
    return ComparisonResult(side_a.verdict, side_b.verdict, matches, found)


def _to_read_twice(values: object) -> object:
    return list(values) if isinstance(values, Iterator) else values


def _with_own(both: Mapping[str, object], own: object, name: str) -> Mapping[str, Any]:
    """The options for both results, with those for one of them in their place."""
    if own is None:
        return both
    if not isinstance(own, Mapping) or not own.keys() <= both.keys():
        known = ", ".join(both)
        raise InputError(f"{name} must be a dict of any of {known}, not {reprlib.repr(own)}")
    return {**both, **own}


def _read(
    side: str, labels: Labels, points: PointsLike, size: int, options: Mapping[str, Any]
) -> tuple[Claim, list[str], Fraction]:
    """One result's claim, the types of the numbers that it came from, and its tolerance."""
    values = labels.labels if isinstance(labels, Clustering) else labels
    cores, precision = (options["core_mask"], options["core_indices"]), options["precision"]
    try:
        claim = read_claim(values, points, size, options["noise_label"], *cores)
        point_types = types_in(points) if precision is None else [as_precision(precision).name]
        return claim, point_types, as_length(options["tolerance"], "tolerance")
    except InputError as error:
        raise InputError(f"in {side}, {error}") from None
