"""One labelling under judgement, with all that the steps of a verdict need to know."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from refdbscan.boxes import Boxes
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.precision import Precision, coarsest
from refdbscan.inputs.problem import Problem
from refdbscan.metrics import Ball
from refdbscan.result import Clustering
from refdbscan.routes.definition import Route
from refdbscan.verification.band import Band


@dataclass(frozen=True)
class Inquiry:
    """A claim, the true result, and the rounding that may stand between them.

    Attributes:
        ball: The relation that gave the true result. It remembers its close calls.
        point_types, weight_types: The names of the types that hold those numbers.
        tolerance: The share of eps within which any pair may fall either way.
    """

    claim: Claim
    truth: Clustering
    route: Route
    ball: Ball
    point_types: Sequence[str]
    weight_types: Sequence[str]
    tolerance: Fraction

    @property
    def precision(self) -> Precision:
        """That of the coordinates."""
        return coarsest(self.point_types)

    @cached_property
    def boxes(self) -> Boxes:
        """What finds the points near a witness, for every step that needs them."""
        return Boxes()

    @cached_property
    def sizes(self) -> Counter[Hashable]:
        """How many points bear each label."""
        return Counter(self.claim.labels)

    def band(self, part: Problem | None = None, *, narrow: bool = False) -> Band:
        """The doubtful pairs of the problem, or of a part of it."""
        problem = self.truth.problem if part is None else part
        return Band(problem, self.precision, self.tolerance, narrow=narrow)
