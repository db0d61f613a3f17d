"""The answer of ``verify``."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from refdbscan.metrics.distances import Pair
from refdbscan.result import Clustering
from refdbscan.verification import wording
from refdbscan.verification.coverage import Coverage
from refdbscan.verification.diagnosis import Diagnosis, diagnose, one_way_tie, other_parameters
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.status import Obstacle, Status
from refdbscan.verification.variants import noise_label_in
from refdbscan.verification.violation import Violation
from refdbscan.verification.ways import Way


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether labels are a DBSCAN result, and if not, why. It is true only when valid.

    Attributes:
        violations: One for each rule that the labels break.
        way: If borderline, how the doubtful pairs and masses fall so as to allow the labels.
        obstacle: If undecided, why.
        doubtful_pairs: The pairs that were searched through, or ``None`` if none were.
    """

    status: Status
    inquiry: Inquiry = field(compare=False)
    violations: tuple[Violation, ...] = ()
    way: Way | None = None
    obstacle: Obstacle | None = None
    doubtful_pairs: tuple[Pair, ...] | None = None

    def __bool__(self) -> bool:
        return self.status is Status.VALID

    def __repr__(self) -> str:
        return f"<Verdict {wording.headline(self)}>"

    @cached_property
    def reference(self) -> Clustering:
        """The result that the definitions give."""
        return self.inquiry.truth.for_users()

    @property
    def route(self) -> str:
        """What found that result: ``"definition"``, ``"expansion"`` or ``"fast"``."""
        return self.inquiry.route.name

    @property
    def precision(self) -> str:
        """The precision that decided which pairs are doubtful."""
        return self.inquiry.precision.name

    @cached_property
    def coverage(self) -> Coverage:
        """How much the input put to the test."""
        ball = self.inquiry.ball
        return Coverage.of(self.reference, sum(map(ball.is_tie, ball.close_calls.values())))

    @cached_property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        """Changes under which the labels would be valid. They are sought on first use."""
        found = () if self else tuple(diagnose(self.inquiry, self.violations))
        if self.status is Status.INVALID and self.doubtful_pairs:  # it took a search to refute it
            found += tuple(one_way_tie(self.inquiry))
        if self.status in (Status.INVALID, Status.UNDECIDED):
            found += tuple(other_parameters(self.inquiry, self.violations, found))
        return found

    def label_of_noise(self) -> Hashable:
        """The label that was given to the first point that truly is noise, if there is one."""
        return noise_label_in(self.inquiry.claim, self.reference)

    def __str__(self) -> str:
        return self.report()

    def report(self, *remarks: str) -> str:
        """The verdict on one screen."""
        return wording.report(self, remarks)

    def as_dict(self) -> dict[str, Any]:
        """The whole verdict, ready for ``json.dumps``."""
        return wording.as_document(self)
