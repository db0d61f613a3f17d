"""Run an implementation on one case, and say how that went."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from traceback import clear_frames
from typing import Any, TypeAlias

from refdbscan.clustering import dbscan
from refdbscan.conformance.cases import Case, Tier
from refdbscan.conformance.declaration import Declaration
from refdbscan.errors import InputError
from refdbscan.inputs.containers import Values, as_list
from refdbscan.inputs.labels import read_claim
from refdbscan.verification import Coverage, Groups, Status, Verdict, verify
from refdbscan.verification.allowed import is_allowed
from refdbscan.verification.judge import SMALL


class Outcome(StrEnum):
    """How an implementation did on one case (clause ``outcomes``)."""

    RIGHT = "right"
    BORDERLINE = "borderline"
    UNDECIDED = "undecided"
    WRONG = "wrong"
    REFUSED = "refused"
    UNSUPPORTED = "unsupported"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"


FEW = 16  # points; up to so many, all pairs are measured sooner than an index is built
JUDGED = (Outcome.RIGHT, Outcome.BORDERLINE, Outcome.WRONG)
_RAISED = {
    NotImplementedError: Outcome.UNSUPPORTED,
    ValueError: Outcome.REFUSED,
    TimeoutError: Outcome.TIMED_OUT,
}


@dataclass(frozen=True)
class Answer:
    """Labels (or :class:`~refdbscan.Groups`) with their core points, to have those checked too."""

    labels: Values | Groups
    core_mask: Values | None = None
    core_indices: Values | None = None


Implementation: TypeAlias = Callable[..., Values | Groups | Answer]


@dataclass(frozen=True)
class Trial:
    """One case, and what the implementation made of it.

    Attributes:
        verdict: On an answer that is not right.
        clusters: How many there are, if the answer was judged.
    """

    case: Case
    outcome: Outcome
    answer: Answer | None = None
    verdict: Verdict | None = None
    error: BaseException | None = None
    clusters: int = 0

    @property
    def failed(self) -> bool:
        """At an edge, anything that is prompt and is not a wrong answer will do."""
        if self.outcome in (Outcome.REFUSED, Outcome.CRASHED):
            return self.case.tier is not Tier.EDGE
        return self.outcome in (Outcome.WRONG, Outcome.TIMED_OUT)


def attempt(
    implementation: Implementation, case: Case, declared: Declaration, last: Trial | None = None
) -> Trial:
    """Call the implementation, and judge what it returns.

    ``last`` is an earlier trial of this case. The same answer need not be judged again.
    """
    if case.before:
        ask(implementation, case.before, declared)
    answer = ask(implementation, case, declared)
    if isinstance(answer, Trial):
        return answer
    if last and repr(answer) == repr(last.answer):  # labels may be objects with any kind of ==
        return replace(last, case=case)
    return judge(case, answer, declared)


def ask(implementation: Implementation, case: Case, declared: Declaration) -> Answer | Trial:
    """Call it on copies of the case's data. If there is no answer to judge, the trial is over."""
    points, weights = _data_of(case)
    extras: dict[str, object] = {"weights": weights} if declared.weights else {}
    if declared.metrics != ("euclidean",):
        extras["metric"] = case.arguments["metric"]
    try:
        returned = implementation(points, case.eps, case.min_pts, **extras)
    except (Exception, SystemExit) as error:
        known = (outcome for kind, outcome in _RAISED.items() if isinstance(error, kind))
        clear_frames(error.__traceback__)  # or each crash would keep the function's arrays alive
        return Trial(case, next(known, Outcome.CRASHED), error=error)
    try:
        answer = _kept(returned if isinstance(returned, Answer) else Answer(returned))
    except InputError as error:
        return Trial(case, Outcome.WRONG, error=error)
    if (points, weights) != _data_of(case):
        return Trial(case, Outcome.WRONG, error=InputError("the input was modified"))
    return answer


def _data_of(case: Case) -> tuple[list[list[float]], list[float] | None]:
    return list(map(list, case.points)), None if case.weights is None else list(case.weights)


def _kept(answer: Answer) -> Answer:
    """A copy in plain lists: the original may be a generator, or a buffer that is used again."""
    labels = answer.labels
    if isinstance(labels, Groups):
        clusters = as_list(labels.clusters, "clusters")
        copies = [_copied(rows, "a cluster") or [] for rows in clusters]
        labels = Groups(copies, _copied(labels.noise, "noise"))
    else:
        labels = as_list(labels, "labels")
    mask, indices = answer.core_mask, answer.core_indices
    return Answer(labels, _copied(mask, "core_mask"), _copied(indices, "core_indices"))


def _copied(values: Any, name: str) -> list[Any] | None:
    if values is None:
        return None
    return as_list(sorted(values) if isinstance(values, set | frozenset) else values, name)


def judge(case: Case, answer: Answer, declared: Declaration) -> Trial:
    """Judge by the quickest route. All pairs are kept for the failures that are reported."""
    size, flags = len(case.points), (answer.core_mask, answer.core_indices)
    try:
        if size > SMALL:
            return with_verdict(case, answer, declared)
        claim = read_claim(answer.labels, case.points, size, declared.noise_label, *flags)
    except InputError as error:  # too few labels, say
        return Trial(case, Outcome.WRONG, answer, error=error)
    if size > FEW:  # most answers are right, and one fast clustering shows it
        truth = dbscan(case.points, **case.arguments, convention=declared.convention)
        if is_allowed(claim, truth):
            return Trial(case, Outcome.RIGHT, answer, clusters=Coverage.of(truth).clusters)
    return with_verdict(case, answer, declared, "expansion" if size > 2 * FEW else "auto")


def with_verdict(case: Case, answer: Answer, declared: Declaration, method: str = "auto") -> Trial:
    """All but valid is wrong in the definition tier, unless a tolerance is declared."""
    verdict = verify(
        case.points,
        **vars(answer),
        **case.arguments,
        convention=declared.convention,
        method=method,
        noise_label=declared.noise_label,
        precision=declared.precision,
        tolerance=declared.tolerance,
    )
    trial = Trial(case, Outcome.RIGHT, answer, clusters=Coverage.of(verdict.reference).clusters)
    if verdict:
        return trial
    must_be_valid = case.tier is Tier.DEFINITION and not declared.tolerance
    is_wrong = verdict.status is Status.INVALID or must_be_valid
    outcome = Outcome.WRONG if is_wrong else Outcome(verdict.status)
    return replace(trial, outcome=outcome, verdict=verdict)
