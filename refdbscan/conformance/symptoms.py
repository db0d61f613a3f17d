"""How a trial went wrong, in terms that let two failures be compared (clause ``findings``)."""

import re
from collections.abc import Hashable
from pathlib import Path
from traceback import FrameSummary, extract_tb

from refdbscan.conformance.cases import Tier
from refdbscan.conformance.trial import Trial
from refdbscan.verification import Rule

READABLE = 40  # points
WIDE = 12  # dimensions
_ABOUT_LISTS = {
    Rule.POINT_EXISTS,
    Rule.POINT_IS_LISTED,
    Rule.POINT_IS_NOT_REPEATED,
    Rule.POINT_IS_IN_ONE_PLACE,
}
_PACKAGE = Path(__file__).parent.parent


def symptoms(trial: Trial) -> list[Hashable]:
    """The rules that were broken, or else the error and where it arose."""
    if trial.verdict is not None:
        rules = [violation.rule for violation in trial.verdict.violations]
        # Wrong labels bring wrong core flags with them, so those count only on their own.
        others = [rule for rule in rules if rule is not Rule.CORE_FLAG_IS_RIGHT]
        return [(trial.outcome, rule) for rule in others or rules]
    error = trial.error
    frames = own_frames(error)
    if isinstance(error, RecursionError):  # the stack can end anywhere
        return [(trial.outcome, type(error))]
    if frames:
        return [(trial.outcome, type(error), frames[-1].filename, frames[-1].lineno)]
    opening_words = re.findall(r"[A-Za-z]+", str(error))[:8]  # numbers vary with the case
    return [(trial.outcome, type(error), *opening_words)]


def aspect(trial: Trial) -> Hashable:
    """Which part of an answer is wrong, as these are often separate code; or else the error."""
    if trial.verdict is None:
        return tuple(symptoms(trial))
    rules = {violation.rule for violation in trial.verdict.violations}
    if rules == {Rule.CORE_FLAG_IS_RIGHT}:
        return "core flags"
    return "lists" if rules & _ABOUT_LISTS else "labels"


def diagnoses_of(*trials: Trial) -> set[str]:
    """The names of those that all these trials have, alone or as part of a combination."""
    return set.intersection(*(set(_names(trial)) for trial in trials))


def _names(trial: Trial) -> list[str]:
    if trial.verdict is None or setting(trial) == "large":  # where they are slow to find
        return []
    names = [part for found in trial.verdict.diagnoses for part in found.name.split("+")]
    # On a few points, some other eps or min_pts fits the answer of almost any bug.
    return [name for name in names if name not in ("other-eps", "other-min-pts")]


def setting(trial: Trial) -> Tier | str:
    """What kind of input a wrong answer was given on. An error is the same on any input."""
    case = trial.case
    if trial.verdict is None:
        return "any"
    if len(case.points) > READABLE:
        return "large"
    return "wide" if (case.dimension or 0) > WIDE else case.tier


def signs(trial: Trial) -> set[Hashable]:
    """Each symptom, in its setting. Failures that share a sign are taken to share a cause."""
    return {(symptom, setting(trial)) for symptom in symptoms(trial)}


def own_frames(error: BaseException | None) -> list[FrameSummary]:
    """The traceback within a Python function under test. An error of our own has none."""
    frames = extract_tb(error.__traceback__) if error else []
    called = frames[1:]  # the first frame is our call
    return [] if not called or Path(called[0].filename).is_relative_to(_PACKAGE) else called
