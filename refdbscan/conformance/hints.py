"""The declaration, or the one cause, that explains every failure of a run."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from refdbscan.conformance.cases import Tier
from refdbscan.conformance.declaration import Declaration
from refdbscan.conformance.trial import Outcome, Trial, judge
from refdbscan.inputs.conventions import Convention
from refdbscan.verification.variants import conventions_near

TOLERANCES = (1e-12, 1e-9, 1e-6, 1e-4, 1e-3, 2e-3, 1e-2)
MODEST = 1e4  # no limit on coordinates is suggested below this


def suggestion(evidence: Sequence[Trial], declared: Declaration) -> Declaration | None:
    """Another declaration, under which none of these trials fails."""
    failed = sorted((t for t in evidence if t.failed), key=lambda trial: len(trial.case.points))
    others = [trial for trial in evidence if trial.answer and not trial.failed]
    if not failed:
        return None
    for reading in _readings(failed, declared):
        # A tolerance only ever excuses more, but another convention can spoil a right answer.
        at_stake = others if replace(reading, tolerance=declared.tolerance) != declared else []
        if limited := _with_limits(reading, [*failed, *at_stake], declared):
            return limited
    return None


def _readings(failed: Sequence[Trial], declared: Declaration) -> Iterator[Declaration]:
    """The declaration itself, then other conventions and noise labels, then tolerances."""
    seen = Counter(trial.verdict.label_of_noise() for trial in failed if trial.verdict is not None)
    seen.pop(None, None)
    labels = dict.fromkeys([declared.noise_label, *(label for label, _ in seen.most_common(1))])
    for label in labels:
        for convention, _ in conventions_near(declared.convention):
            yield replace(declared, convention=convention, noise_label=label)
    yield from (replace(declared, tolerance=t) for t in TOLERANCES if t > declared.tolerance)


def _with_limits(
    reading: Declaration, trials: Sequence[Trial], declared: Declaration
) -> Declaration | None:
    """The reading, with limits that leave out whatever still fails, if plausible ones do."""
    is_new = reading != declared
    for trial in trials:
        case = trial.case
        if not reading.covers(case):
            continue
        if is_new and trial.answer and not judge(case, trial.answer, reading).failed:
            continue
        if case.min_pts <= (4 if trial.outcome is Outcome.REFUSED else 1) and _is_plain(trial):
            reading = replace(reading, least_min_pts=case.min_pts + 1)
        elif case.magnitude > MODEST:
            power_below = math.ceil(math.log10(case.magnitude)) - 1
            reading = replace(reading, largest_coordinate=float(f"1e{power_below}"))
        else:
            return None
    return reading


def _is_plain(trial: Trial) -> bool:
    return trial.case.magnitude <= MODEST


def _is_ordinary(trial: Trial) -> bool:
    return _is_plain(trial) and trial.case.eps >= 1 / MODEST and len(trial.case.points) < 100


def changes(declared: Declaration, suggested: Declaration) -> dict[str, object]:
    """The declarations that differ, with their suggested values."""
    return {name: new for name, new in vars(suggested).items() if new != getattr(declared, name)}


def in_python(declared: Declaration, suggested: Declaration) -> str:
    """The suggestion, as arguments of ``crosscheck``."""
    parts = []
    for name, value in changes(declared, suggested).items():
        if isinstance(value, Convention):
            unusual = [f"{field}=False" for field, is_on in vars(value).items() if not is_on]
            parts.append(f"Convention({', '.join(unusual)})")
        else:
            parts.append(f"{name}={value:g}" if isinstance(value, float) else f"{name}={value!r}")
    return f"It passes with {' and '.join(parts)}."


def common_diagnosis(trials: Sequence[Trial]) -> str | None:
    """A diagnosis that all the smallest wrong answers have."""
    failed = sorted((t for t in trials if t.failed), key=lambda trial: len(trial.case.points))
    if any(trial.verdict is None for trial in failed):
        return None
    small = [t.verdict for t in failed if t.verdict is not None and len(t.case.points) < 100]
    sample = small[:12]
    common = sample[0].diagnoses if len(sample) > 2 else ()
    middling = small[len(small) // 2 :][:3]  # the very smallest fit many diagnoses by chance
    # So do extreme numbers: squares that overflow or vanish look like a missing square root.
    ordinary = [t.verdict for t in failed if t.verdict is not None and _is_ordinary(t)][:3]
    if not ordinary:
        common = tuple(diagnosis for diagnosis in common if diagnosis.name == "float32-input")
    for verdict in sample + middling + ordinary:
        common = tuple(diagnosis for diagnosis in common if diagnosis in verdict.diagnoses)
    if not common:
        return None
    condition = f"{common[0].condition} ({common[0].name})"
    return f"A likely cause: it gives the {len(sample)} smallest wrong answers as if {condition}."


def on_arithmetic(trials: Sequence[Trial], declared: Declaration) -> str | None:
    """A remark for a program that fails small cases, but none on which floats are exact."""
    exact = [trial for trial in trials if trial.case.tier is Tier.DEFINITION]
    has_small = any(t.failed and t.verdict is not None and len(t.case.points) < 10 for t in trials)
    if not exact or any(trial.failed for trial in exact) or not has_small:
        return None
    remark = "It failed no case on which floats are exact, so look at rounding and overflow."
    if declared.precision == "float64":
        remark += " If it computes in float32, declare that precision."
    return remark
