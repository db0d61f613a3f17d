"""What would make these labels valid? Nothing is offered that has not been checked."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from refdbscan.classification import Kind
from refdbscan.errors import InputError
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.problem import Problem
from refdbscan.result import NOISE, Clustering
from refdbscan.routes import solve
from refdbscan.verification import misreadings, relabellings
from refdbscan.verification.allowed import is_allowed
from refdbscan.verification.conditions import search_for_a_way
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.other_parameters import other_eps, other_min_pts
from refdbscan.verification.parts import Parts, with_small_cluster
from refdbscan.verification.ranges.faults import Faults
from refdbscan.verification.sandwich import Sandwich
from refdbscan.verification.search import OutOfBudget
from refdbscan.verification.unknowns import Unknowns
from refdbscan.verification.variants import Variant, Variants, conventions_near
from refdbscan.verification.violation import Rule, Violation


@dataclass(frozen=True)
class Diagnosis:
    """A change under which the labels are valid.

    Attributes:
        name: A stable name. A combination joins the names of its parts with ``+``.
        condition: What would have to be so.
    """

    name: str
    condition: str

    @property
    def sentence(self) -> str:
        """The diagnosis for a person to read."""
        return f"These labels would be right if {self.condition} ({self.name})."

    def __str__(self) -> str:
        return self.sentence


# For each field of Convention, and the value that it is changed to.
CONVENTIONS = {
    ("count_self", False): Diagnosis("self-not-counted", "a point did not count itself"),
    ("count_self", True): Diagnosis("self-counted", "a point counted itself"),
    ("closed", False): Diagnosis("open-ball", "a distance of exactly eps were too far"),
    ("closed", True): Diagnosis("closed-ball", "a distance of exactly eps were near enough"),
    ("borders", False): Diagnosis("no-borders", "border points were noise"),
    ("borders", True): Diagnosis("with-borders", "border points joined clusters"),
}
# Each with the only rules that it can mend. The first two rename no point that has a name. The
# third renames only points whose names no other point has, and which are not core.
LEFT_AS_NOISE = {Rule.CORE_IS_CLUSTERED, Rule.BORDER_IS_CLUSTERED}
RELABELLINGS = {
    "size-filter": (relabellings.size_filter, LEFT_AS_NOISE),
    "some-borders-dropped": (relabellings.some_borders_dropped, LEFT_AS_NOISE),
    "noise-as-singletons": (relabellings.noise_as_singletons, {Rule.CLUSTER_HAS_CORE}),
}
PARAMETERS: dict[str, Callable[[Problem], misreadings.Misreadings]] = {
    "min-pts-minus-one": partial(misreadings.other_min_pts, step=-1),
    "min-pts-plus-one": partial(misreadings.other_min_pts, step=+1),
    "squared-eps": misreadings.squared_distances,
    "eps-squared-only": misreadings.squared_eps,
}
MISREADINGS: dict[str, Callable[[Problem], misreadings.Misreadings]] = {
    "metric-euclidean": partial(misreadings.other_metric, name="euclidean"),
    "metric-manhattan": partial(misreadings.other_metric, name="manhattan"),
    "metric-chebyshev": partial(misreadings.other_metric, name="chebyshev"),
    "metric-cosine": partial(misreadings.other_metric, name="cosine"),
    "lat-lon-swapped": misreadings.lat_lon_swapped,
    "degrees-as-radians": misreadings.degrees_as_radians,
    "lat-lon-as-plane": misreadings.lat_lon_as_plane,
    "float32-input": misreadings.float32_input,
    "weights-ignored": misreadings.weights_ignored,
    "axes-ignored": misreadings.axes_ignored,
    "standardised": misreadings.standardised,
}
# Each of these already names a value in the range of that parameter, or at its end.
ABOUT_EPS = {"open-ball", "closed-ball", "squared-eps", "eps-squared-only", "float32-input"}
ABOUT_MIN_PTS = {"min-pts-minus-one", "min-pts-plus-one"}

MOST_BORDERS = 12  # around which a change is tried before it is tried on everything
# These read each row on its own, so a sample can be misread without the rest.
ROW_BY_ROW = ("metric-cosine", "axes-ignored", "lat-lon-swapped", "degrees-as-radians")


def diagnose(inquiry: Inquiry, violations: Sequence[Violation]) -> Iterator[Diagnosis]:
    """The changes that make the labels valid, the likeliest first (clause ``diagnoses``)."""
    claim, truth = inquiry.claim, inquiry.truth
    if claim.from_one and is_allowed(claim.from_one, truth):
        yield Diagnosis("one-based", "the row numbers in the lists counted from 1")
    if not claim.is_well_formed:
        return  # no other change mends a list
    variant_of = Variants(inquiry, _suspects(truth, violations)).of
    yield from _conventions(claim, truth.problem, variant_of)
    # Labels that are all noise, or all one cluster, fit many changes by chance.
    is_telling = len(set(claim.names)) > 1
    broken = {violation.rule for violation in violations}
    for name, (relabel, mended) in RELABELLINGS.items() if is_telling else ():
        if not broken <= mended:
            continue
        for condition, before in relabel(claim, truth):
            if is_allowed(before, truth):
                yield Diagnosis(name, condition)
    misread_as = (PARAMETERS | MISREADINGS) if is_telling else PARAMETERS
    for name, misread in misread_as.items():
        with suppress(InputError):  # such as a zero vector under cosine: no program took it so
            if name in ROW_BY_ROW and _sample_refutes(inquiry, misread):
                continue
            for condition, problem in misread(truth.problem):
                if variant_of(problem).allows(claim):
                    yield Diagnosis(name, condition)
                    break


def other_parameters(
    inquiry: Inquiry, violations: Sequence[Violation], found: Sequence[Diagnosis]
) -> Iterator[Diagnosis]:
    """Ranges of eps and min_pts, unless ``found`` says the same (clause ``other-parameters``)."""
    faults = Faults(inquiry.claim, {v.rule: v.offenders for v in violations})
    if not inquiry.claim.is_well_formed or (faults.too_large and faults.too_small):
        return
    names = {diagnosis.name for diagnosis in found}
    if names.isdisjoint(ABOUT_EPS) and (condition := other_eps(inquiry, violations, faults)):
        yield Diagnosis("other-eps", condition)
    if names.isdisjoint(ABOUT_MIN_PTS):
        variants = Variants(inquiry, _suspects(inquiry.truth, violations))
        if condition := other_min_pts(inquiry, violations, faults, variants):
            yield Diagnosis("other-min-pts", condition)


def _suspects(truth: Clustering, violations: Sequence[Violation]) -> list[list[int]]:
    """Groups of points around which a wrong change is likely to show."""
    witnesses = {violation.rule: violation.points[0] for violation in violations}
    merged = witnesses.pop(Rule.CLUSTERS_ARE_NOT_MERGED, None)
    # One noise point tells the noise label, and another puts it to the test.
    noise = [min(truth.noise), max(truth.noise)] if truth.noise else []
    borders = [p for p, kind in enumerate(truth.kinds) if kind is Kind.BORDER]
    edges = borders[:: len(borders) // MOST_BORDERS + 1]  # where most changes show
    if merged is not None and not witnesses:  # only whole clusters can show a merge
        return [with_small_cluster(truth, p) for p in dict.fromkeys([merged, *noise, *edges])]
    # The parts around points that are not core are the smaller ones, so they go first.
    cores = [p for p in witnesses.values() if truth.kinds[p] is Kind.CORE]
    others = [p for p in witnesses.values() if p not in cores]
    points = [[p] for p in dict.fromkeys([*others, *noise, *cores, *edges])]
    return points if merged is None else [*points, with_small_cluster(truth, merged)]


def _sample_refutes(
    inquiry: Inquiry, misread: Callable[[Problem], misreadings.Misreadings]
) -> bool:
    for small in True, False:
        for part in Parts(inquiry).sample(inquiry.truth.problem, small=small):
            results = (solve(problem, inquiry.route) for _, problem in misread(part.problem))
            if all(part.refutes(inquiry.claim, result) for result in results):
                return True
    return False


def one_way_tie(inquiry: Inquiry) -> Iterator[Diagnosis]:
    """The labels are allowed if a doubtful pair may be seen from only one of its two points."""
    sandwich = Sandwich(inquiry, inquiry.band(narrow=True))
    with suppress(OutOfBudget):
        if not sandwich.breaches and search_for_a_way(Unknowns(sandwich), one_way=True):
            condition = "a near tie were within eps as seen from one point, but not from the other"
            yield Diagnosis("one-way-tie", condition)


def _conventions(
    claim: Claim, problem: Problem, variant_of: Callable[[Problem], Variant]
) -> Iterator[Diagnosis]:
    """The smallest combinations of conventions and noise label that fit."""
    fitting: list[set[Diagnosis]] = []
    with_noise_label = cache(lambda label: replace(claim, noise_label=label))
    for convention, changes in conventions_near(problem.convention):
        causes = [CONVENTIONS[change] for change in changes.items()]
        if any(smaller <= set(causes) for smaller in fitting):
            continue
        if problem.eps == 0 and not convention.closed:
            continue
        variant = variant_of(replace(problem, convention=convention))
        if not changes or not variant.allows(claim):  # with no change, we know that it does not
            noise = _other_noise_label(claim, variant, with_noise_label)
            if noise is None or any(smaller <= {*causes, noise} for smaller in fitting):
                continue
            causes.append(noise)
        fitting.append(set(causes))
        name = "+".join(cause.name for cause in causes)
        yield Diagnosis(name, " and ".join(cause.condition for cause in causes))


def _other_noise_label(
    claim: Claim, variant: Variant, with_noise_label: Callable[[Hashable], Claim]
) -> Diagnosis | None:
    """The noise label that would mend a claim which the variant does not allow."""
    if claim.places:  # lists have no noise label
        return None
    label = variant.noise_label(claim)
    if label is None and claim.noise_label == NOISE:  # nobody calls a cluster -1
        return None
    if label == claim.noise_label or not variant.allows(with_noise_label(label)):
        return None
    if label is None:
        return Diagnosis("noise-label", f"{claim.noise_label!r} were the name of a cluster")
    return Diagnosis("noise-label", f"{label!r} meant noise")
