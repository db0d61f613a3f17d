"""Would the labels be valid at another eps, or another min_pts (theorem ``one-interval``)?

Each function gives the range as words that follow "would be right if", or None if there is none.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from refdbscan.classification import Kind
from refdbscan.errors import InputError
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.ranges.ends import Ends
from refdbscan.verification.ranges.faults import Faults
from refdbscan.verification.ranges.units import describe
from refdbscan.verification.variants import Variant, Variants
from refdbscan.verification.violation import Rule, Violation

MOST_EDGES = 12  # that give a bound on eps before anything is clustered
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
    edge = Kind.BORDER if faults.too_large else Kind.NOISE
    edges = [p for p, kind in enumerate(truth.kinds) if kind is edge]
    ends.suspect(edges[:: len(edges) // MOST_EDGES + 1])
    fit = ends.find(problem.min_pts, known=(truth, faults))
    if fit is None or float(f"{fit.eps:.{CHOSEN_DIGITS}g}") != fit.eps:
        return None
    try:
        problem.distances.check_symmetry(Fraction(fit.eps), closed=problem.convention.closed)
    except InputError:  # ``verify`` would refuse that eps
        return None
    return describe(fit, problem)


def other_min_pts(inquiry: Inquiry, faults: Faults, variants: Variants) -> str | None:
    """Step away from the given min_pts in ever longer strides, and halve what is overshot."""
    claim, problem = inquiry.claim, inquiry.truth.problem

    def variant(min_pts: int) -> Variant:
        return variants.of(replace(problem, min_pts=min_pts))

    def is_valid(min_pts: int) -> bool:
        return variant(min_pts).allows(claim)

    all_there_is = sum(max(weight, 0) for weight in problem.weights or [len(problem)])
    top = math.floor(all_there_is) + 1  # from here on no point is core, so nothing changes
    given, stride = problem.min_pts, problem.min_pts // 4 + 1
    least, most = (given + 1, top) if faults.too_large else (1, min(given - 1, top))
    while least <= most:
        middle = (least + most) // 2
        tried = min(given + stride, middle) if faults.too_large else max(given - stride, middle)
        too_large, too_small = variant(tried).sides(claim)
        if not too_large and not too_small:
            least = _last(is_valid, tried, least)
            if set(claim.names) == {None}:  # there is nothing that a larger min_pts could undo
                return f"min_pts were {least} or more"
            most = _last(is_valid, tried, most)
            return f"min_pts were {least}" if least == most else f"min_pts were {least} to {most}"
        least = tried + 1 if too_large else least
        most = tried - 1 if too_small else most
        stride *= 2
    return None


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
