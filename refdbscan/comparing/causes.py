"""The points on which two labellings differ, and why."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal

from refdbscan.comparing.standing import NO_NAME, Standing, favourites, names_in
from refdbscan.verification import Status, Verdict
from refdbscan.verification.diagnosis import CONVENTIONS
from refdbscan.verification.sandwich import Sandwich

_CONVENTIONS = {"noise-label", *(diagnosis.name for diagnosis in CONVENTIONS.values())}


class Cause(StrEnum):
    """Why a point differs, the gravest first (clause ``cause``)."""

    FAULT = "fault"
    MAYBE_ROUNDING = "maybe-rounding"
    CONVENTION = "convention"
    ROUNDING = "rounding"
    SHARED_BORDER = "shared-border"


@dataclass(frozen=True)
class Difference:
    """Why the two results differ on one point.

    Attributes:
        whose: The result in which this cause is at work: ``"a"``, ``"b"`` or ``"both"``. It is
            ``None`` for a shared border point, on which neither is wrong.
    """

    cause: Cause
    whose: Literal["a", "b", "both"] | None = None

    def __str__(self) -> str:
        return f"{self.cause} in {self.whose}" if self.whose else str(self.cause)

    def __repr__(self) -> str:
        return f"<{self}>"


class Side:
    """One of the two labellings, beside the true result."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict, self.names = verdict, names_in(verdict.inquiry.claim)
        self.exact = Standing(self.names, verdict.inquiry.truth, verdict.inquiry.truth)

    def cause_at(self, p: int) -> Cause | None:
        """Why ``p`` is out of place, if it is (clause ``cause``)."""
        if not self.exact.is_out_of_place(p):
            return None
        if self.verdict.status is Status.BORDERLINE:
            return Cause.ROUNDING
        if self._follows_another_convention:
            return Cause.CONVENTION
        # One fault makes a verdict invalid, but other points may be off by rounding alone.
        return Cause.FAULT if self._beyond_doubt.is_out_of_place(p) else Cause.MAYBE_ROUNDING

    @cached_property
    def _follows_another_convention(self) -> bool:
        fitting = [set(diagnosis.name.split("+")) for diagnosis in self.verdict.diagnoses]
        if len(set(self.names)) == 1:  # read as all noise, one cluster fits much by chance
            fitting = [changes for changes in fitting if not changes > {"noise-label"}]
        return any(changes <= _CONVENTIONS for changes in fitting)

    @cached_property
    def _beyond_doubt(self) -> Standing:
        sandwich = Sandwich(self.verdict.inquiry, self.verdict.inquiry.band())
        return Standing(self.names, sandwich.lower, sandwich.upper)


def match_names(a: Side, b: Side) -> dict[Hashable, Hashable]:
    """For each name of ``a`` that has one, its match in ``b`` (clause ``matching``)."""
    name_in_b = {cluster: name for name, cluster in b.exact.stands_for.items()}
    matches = {x: name_in_b[at] for x, at in a.exact.stands_for.items() if at in name_in_b}

    settled_a, settled_b = {*matches, *NO_NAME}, {*matches.values(), *NO_NAME}
    pairs = zip(a.names, b.names, strict=True)
    left = [(x, y) for x, y in pairs if x not in settled_a and y not in settled_b]
    forth, back = favourites(left), favourites((y, x) for x, y in left)
    return matches | {x: y for x, y in forth.items() if back.get(y) == x}


def differences(a: Side, b: Side, matches: dict[Hashable, Hashable]) -> dict[int, Difference]:
    """The points that differ (clause ``difference``), each with its cause."""
    alike = {*matches.items(), *zip(NO_NAME, NO_NAME, strict=True)}
    pairs = enumerate(zip(a.names, b.names, strict=True))
    return {p: _why(a, b, p) for p, names in pairs if names not in alike}


def _why(a: Side, b: Side, p: int) -> Difference:
    homes_a, homes_b = a.exact.followed_by(p), b.exact.followed_by(p)
    if homes_a and homes_b and homes_a.isdisjoint(homes_b):
        return Difference(Cause.SHARED_BORDER)
    in_a, in_b = a.cause_at(p), b.cause_at(p)
    if in_a is None and in_b is None:  # the clause shows that it is then shared
        return Difference(Cause.SHARED_BORDER)
    cause = next(cause for cause in Cause if cause in (in_a, in_b))
    if in_a is in_b:
        return Difference(cause, "both")
    return Difference(cause, "a" if cause is in_a else "b")
