"""Would the labels be valid at another eps, or another min_pts (theorem ``one-interval``)?

Each function gives the range as words that follow "would be right if", or None if there is none.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from refdbscan.classification import Kind
from refdbscan.errors import InputError
from refdbscan.result import Clustering
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.ranges.ends import Ends
from refdbscan.verification.ranges.faults import Faults
from refdbscan.verification.ranges.recovery import MOST_MIN_PTS
from refdbscan.verification.ranges.units import describe
from refdbscan.verification.variants import Variant, Variants
from refdbscan.verification.violation import Rule, Violation
from refdbscan.verification.witnesses import Evidence

MOST_EDGES = 12  # that give bounds before anything is clustered
CHOSEN_DIGITS = 12  # a range with no number this short lies between two roundings of one distance


def other_eps(inquiry: Inquiry, violations: Sequence[Violation], faults: Faults) -> str | None:
    """A witness bounds eps on one side, and points at the edge of a cluster on the other."""
    claim, truth, problem = inquiry.claim, inquiry.truth, inquiry.truth.problem
    if problem.weights is not None:
        return None
    ends = Ends(problem, claim, inquiry.route, inquiry.boxes)
    for violation in violations:
        p = violation.points[0]
        if violation.rule is Rule.CLUSTER_IS_NOT_SPLIT:
            ends.suspect_pair(*violation.points)
        elif violation.rule is Rule.CORE_IS_CLUSTERED:
            ends.suspect_core(p)
        elif truth.kinds[p] is not Kind.CORE:
            ends.suspect([p])
    ends.suspect(_edges(truth, faults))
    fit = ends.find(problem.min_pts, known=(truth, faults))
    if fit is None or float(f"{fit.eps:.{CHOSEN_DIGITS}g}") != fit.eps:
        return None
    try:
        problem.distances.check_symmetry(Fraction(fit.eps), closed=problem.convention.closed)
    except InputError:  # ``verify`` would refuse that eps
        return None
    return describe(fit, problem)


def other_min_pts(
    inquiry: Inquiry, violations: Sequence[Violation], faults: Faults, variants: Variants
) -> str | None:
    """Step away from the given min_pts in ever longer strides, and halve what is overshot."""
    claim, problem = inquiry.claim, inquiry.truth.problem
    if set(claim.names) == {None}:  # some min_pts always makes every point noise
        return None

    def variant(min_pts: int) -> Variant:
        return variants.of(replace(problem, min_pts=min_pts))

    def is_valid(min_pts: int) -> bool:
        return variant(min_pts).allows(claim)

    stride = problem.min_pts // 4 + 1
    least, most = _bounds_on_min_pts(inquiry, violations, faults)
    likely = max(MOST_MIN_PTS, 4 * problem.min_pts)  # beyond it, each try costs more and more
    while least <= min(most, likely):
        middle = (least + min(most, likely)) // 2
        tried = min(least + stride, middle) if faults.too_large else max(most - stride, middle)
        too_large, too_small = variant(tried).sides(claim)
        if not too_large and not too_small:
            least = _last(is_valid, tried, least)
            most = _last(is_valid, tried, most)
            return f"min_pts were {least}" if least == most else f"min_pts were {least} to {most}"
        least = tried + 1 if too_large else least
        most = tried - 1 if too_small else most
        stride *= 2
    return None


def _bounds_on_min_pts(
    inquiry: Inquiry, violations: Sequence[Violation], faults: Faults
) -> tuple[int, int]:
    """A point is in a cluster for as long as its heaviest neighbour is core."""
    problem, space = inquiry.truth.problem, Evidence(inquiry).space
    all_there_is = sum(max(weight, 0) for weight in problem.weights or [len(problem)])
    top = math.floor(all_there_is) + 1  # from here on no point is core, so nothing changes
    given = problem.min_pts
    least, most = (given + 1, top) if faults.too_large else (1, min(given - 1, top))
    convention, names = problem.convention, inquiry.claim.names

    def last_as_core(p: int) -> int:
        return math.floor(space.mass(p)) - (not convention.count_self)

    def reaching(p: int) -> list[int]:
        return space.around(p) if convention.borders else [p]

    for violation in violations:
        p = violation.points[0]
        if violation.rule is Rule.BORDER_IS_CLUSTERED:
            least = max(least, max(map(last_as_core, reaching(p))) + 1)
        elif violation.rule is Rule.CLUSTER_IS_NOT_SPLIT:
            least = max(least, min(map(last_as_core, violation.points)) + 1)
        elif violation.rule is Rule.CORE_IS_CLUSTERED:
            least = max(least, last_as_core(p) + 1)
    for p in faults.unreached[:1] + _edges(inquiry.truth, faults):
        if least > most:
            break
        if names[p] is None:
            least = max(least, max(map(last_as_core, reaching(p))) + 1)
        elif all(last_as_core(q) < least for q in reaching(p)):
            most = least - 1
    return least, most


def _edges(truth: Clustering, faults: Faults) -> list[int]:
    """A few of the points that a change which mends the faults would be the first to spoil."""
    edge = Kind.BORDER if faults.too_large else Kind.NOISE
    points = [p for p, kind in enumerate(truth.kinds) if kind is edge]
    return points[:: len(points) // MOST_EDGES + 1]


def _last(holds: Callable[[int], bool], start: int, limit: int) -> int:
    """The farthest number on the way to a limit for which something still holds."""
    direction, stride = (1 if limit > start else -1), 1
    while start != limit:
        tried = start + direction * min(stride, (abs(limit - start) + 1) // 2)
        if holds(tried):
            start, stride = tried, 2 * stride
        else:
            limit = tried - direction
    return start
