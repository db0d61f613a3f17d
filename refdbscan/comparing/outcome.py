"""The answer of ``compare``, in words and as JSON."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from refdbscan.comparing.causes import Cause, Difference
from refdbscan.prose import count, listing
from refdbscan.verification import Status, Verdict
from refdbscan.verification.wording import headline
from refdbscan.version import SIGNATURE, document

_WORST_FIRST = (Status.INVALID, Status.UNDECIDED, Status.BORDERLINE, Status.VALID)
_MEANINGS = {
    Cause.FAULT: "The definitions forbid the label, and no rounding excuses it.",
    Cause.MAYBE_ROUNDING: "The label is not exactly right, but rounding has not been ruled out.",
    Cause.CONVENTION: "The result is valid under another convention, or noise label.",
    Cause.ROUNDING: "Rounding near eps or min_pts gives the label.",
    Cause.SHARED_BORDER: "Several clusters reach such a point, and it may be in any of them.",
}


@dataclass(frozen=True, repr=False)
class ComparisonResult:
    """Where two results differ, and why. It is true only when both are valid.

    Attributes:
        a: The verdict on the first result.
        b: The verdict on the second.
        matches: For each cluster name of ``a`` that has a counterpart in ``b``, that name.
        differences: The points that differ once the names are matched, in order, each with its
            :class:`Difference`.
    """

    a: Verdict
    b: Verdict
    matches: Mapping[Hashable, Hashable] = field(hash=False)
    differences: Mapping[int, Difference] = field(hash=False)

    @property
    def status(self) -> Status:
        """The worse of the two verdicts: invalid, then undecided, borderline and valid."""
        return min(self.a.status, self.b.status, key=_WORST_FIRST.index)

    @property
    def renumbered(self) -> bool:
        """Whether the results have different labels for some point on which they agree."""
        pairs = enumerate(zip(*self._labels, strict=True))
        return any(x != y and p not in self.differences for p, (x, y) in pairs)

    def __bool__(self) -> bool:
        return self.status is Status.VALID

    def __repr__(self) -> str:
        return f"<ComparisonResult: {self._headline()}>"

    def __str__(self) -> str:
        return self.report()

    def report(self, *remarks: str) -> str:
        """The comparison on one screen. Each verdict has a fuller report of its own."""
        lines = [self._headline(), *self._on_differences()]
        faults = {p for p, why in self.differences.items() if why.cause is Cause.FAULT}
        for side, verdict in ("a", self.a), ("b", self.b):
            lines.append(f"{side} is {headline(verdict)}")
            lines += [f"  {line}" for line in _on_a_verdict(verdict, faults)]
        return "\n  ".join([*lines, *remarks, SIGNATURE])

    def as_dict(self) -> dict[str, Any]:
        """The whole comparison, ready for ``json.dumps``."""
        labels_a, labels_b = self._labels
        return document("comparison") | {
            "status": self.status,
            "renumbered": self.renumbered,
            "matches": [{"a": _plain(x), "b": _plain(y)} for x, y in self.matches.items()],
            "differences": [
                {"point": p, "a": _plain(labels_a[p]), "b": _plain(labels_b[p])} | vars(why)
                for p, why in self.differences.items()
            ],
            "a": self.a.as_dict(),
            "b": self.b.as_dict(),
        }

    @property
    def _labels(self) -> tuple[Any, Any]:
        return self.a.inquiry.claim.labels, self.b.inquiry.claim.labels

    def _headline(self) -> str:
        points = count(len(self._labels[0]), "point")
        if self.differences:
            return f"a and b differ on {len(self.differences):,} of {points}, numbering aside"
        if self.renumbered:
            return f"a and b differ only in their numbering, on {points}"
        return f"a and b have the same labels, on {points}"

    def _on_differences(self) -> Iterator[str]:
        points = defaultdict(list)
        for p, why in self.differences.items():
            points[why].append(p)
        for cause in Cause:
            found = sorted((why for why in points if why.cause is cause), key=str)
            for why in found:
                yield f"{why}: {count(len(points[why]), 'point')} ({listing(points[why])})"
            if found:
                yield f"  {_MEANINGS[cause]}"


def _on_a_verdict(verdict: Verdict, faults: set[int]) -> Iterator[str]:
    """One witness, if possible one that differs by a fault, and the likeliest explanation."""
    telling = [found for found in verdict.violations if faults.intersection(found.points[:1])]
    for violation in (telling or verdict.violations)[:1]:
        yield from str(violation).split("\n")
    if verdict.way and verdict.way.arithmetic:
        yield f"A program gives these labels if it works in {verdict.way.arithmetic}."
    yield from map(str, verdict.diagnoses[:1])


def _plain(label: Hashable) -> object:
    """A label as JSON can hold it."""
    return label if label is None or isinstance(label, int | str) else str(label)
