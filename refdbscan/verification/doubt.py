"""Could rounding excuse these labels?"""

from dataclasses import replace
from itertools import chain

from refdbscan.routes.quicker import Fast
from refdbscan.verification.band import Band
from refdbscan.verification.breaches import Breaches, best_example, breaches, violations
from refdbscan.verification.conditions import search_for_a_way
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.parts import Part, Parts, with_small_cluster
from refdbscan.verification.sandwich import Sandwich
from refdbscan.verification.search import OutOfBudget
from refdbscan.verification.status import Obstacle, Status
from refdbscan.verification.unknowns import Unknowns
from refdbscan.verification.verdict import Verdict
from refdbscan.verification.violation import Rule, Violation
from refdbscan.verification.ways import way_of_a_plain_program


def weigh_doubt(inquiry: Inquiry) -> Verdict:
    """The other verdicts: clauses ``borderline``, ``invalid`` and ``undecided``."""
    broken = breaches(inquiry.claim, inquiry.truth, inquiry.truth)
    if not inquiry.claim.is_well_formed:  # no rounding mends a list
        return Verdict(Status.INVALID, inquiry, violations(inquiry, broken, {}))
    band = inquiry.band()
    if certain := _refuted_in_a_part(inquiry, band, broken):
        return Verdict(Status.INVALID, inquiry, violations(inquiry, broken, certain))
    if split := _split_beyond_doubt(inquiry, band, broken):
        return Verdict(Status.INVALID, inquiry, split)
    sandwich = Sandwich(inquiry, band)
    verdict = Verdict(Status.INVALID, inquiry) if sandwich.breaches else _look_for_a_way(sandwich)
    return replace(verdict, violations=violations(inquiry, broken, sandwich.breaches))


def _refuted_in_a_part(inquiry: Inquiry, band: Band, broken: Breaches) -> Breaches:
    """A shortcut of the fast route: try the sandwich around the first offenders alone."""
    if inquiry.route.name != Fast.name:
        return {}
    truth, parts = inquiry.truth, Parts(inquiry)
    examples = [best_example(truth, rule, offenders) for rule, offenders in broken.items()]
    groups = (with_small_cluster(truth, p) for p in dict.fromkeys(examples))
    around = parts.around(groups, truth.problem, band.longest_step)
    for part in chain(around, parts.sample(truth.problem)):
        refuting = _refuting(inquiry, part)
        certain = {rule: sorted(refuting.intersection(points)) for rule, points in broken.items()}
        if any(certain.values()):
            return {rule: points for rule, points in certain.items() if points}
    return {}


def _split_beyond_doubt(inquiry: Inquiry, band: Band, broken: Breaches) -> tuple[Violation, ...]:
    """The same for a split alone. It shows only where the two sides meet, as its witness does."""
    if inquiry.route.name != Fast.name or set(broken) != {Rule.CLUSTER_IS_NOT_SPLIT}:
        return ()
    found = violations(inquiry, broken, {})
    for pair in (list(violation.points) for violation in found):
        for part in Parts(inquiry).around([pair], inquiry.truth.problem, band.longest_step):
            if _refuting(inquiry, part).intersection(pair):
                return found
    return ()


def _refuting(inquiry: Inquiry, part: Part) -> set[int]:
    """The rows that a part shows to be wrongly labelled, however the doubts fall."""
    sandwich = Sandwich(inquiry, inquiry.band(part.problem))
    return set(part.refuting(inquiry.claim, sandwich.lower, sandwich.upper))


def _look_for_a_way(sandwich: Sandwich) -> Verdict:
    inquiry = sandwich.inquiry
    if way := way_of_a_plain_program(inquiry, sandwich.band):
        return Verdict(Status.BORDERLINE, inquiry, way=way)
    if not sandwich.band.is_wide:
        return _search(sandwich)
    narrow = _search(Sandwich(inquiry, inquiry.band(narrow=True)))
    if narrow.status is Status.BORDERLINE:
        return narrow
    wide = _search(sandwich)
    if wide.status is not Status.BORDERLINE:
        return wide
    return Verdict(Status.UNDECIDED, inquiry, obstacle=narrow.obstacle or Obstacle.BAND_TOO_WIDE)


def _search(sandwich: Sandwich) -> Verdict:
    inquiry = sandwich.inquiry
    if sandwich.breaches:
        return Verdict(Status.INVALID, inquiry)
    try:
        unknowns = Unknowns(sandwich)
        way = search_for_a_way(unknowns)
    except OutOfBudget:
        return Verdict(Status.UNDECIDED, inquiry, obstacle=Obstacle.SEARCH_RAN_OUT)
    status = Status.INVALID if way is None else Status.BORDERLINE
    return Verdict(status, inquiry, way=way, doubtful_pairs=tuple(unknowns.pairs))
