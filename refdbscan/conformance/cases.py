"""One input for an implementation, and what may fairly be asked of it there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any, Self

from refdbscan.inputs.problem import read_problem
from refdbscan.metrics import Rows, as_metric, parse_metric


class Tier(StrEnum):
    """What a case tests: the definitions, arithmetic or edge cases (clause ``tiers``)."""

    DEFINITION = "definition"
    NUMERIC = "numeric"
    EDGE = "edge"


ALL = tuple(Tier)


@dataclass(frozen=True)
class Case:
    """The arguments of one clustering. ``metric`` is a name, such as ``minkowski-3``.

    Attributes:
        before: For a fault that needs it, the call that is made just before this one.
    """

    points: Sequence[Sequence[Any]]
    eps: Any
    min_pts: int
    metric: str = "euclidean"
    weights: Sequence[Any] | None = None
    name: str = ""
    before: "Case | None" = None

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments for :func:`~refdbscan.dbscan` and :func:`~refdbscan.verify`."""
        metric = parse_metric(self.metric)
        return {"eps": self.eps, "min_pts": self.min_pts, "metric": metric, "weights": self.weights}

    @property
    def is_matrix(self) -> bool:
        """Whether the points are the rows of a matrix of distances."""
        return as_metric(self.metric).rows is Rows.DISTANCES

    @property
    def dimension(self) -> int | None:
        """The number of coordinates, if there are points and they have any."""
        return len(self.points[0]) if self.points and not self.is_matrix else None

    @cached_property
    def magnitude(self) -> float:
        """The size of the largest coordinate."""
        return float(max(map(abs, chain.from_iterable(self.points)), default=0))

    @cached_property
    def tier(self) -> Tier:
        """The tier follows from the numbers alone, so it stays right as a case shrinks."""
        if not self.points or self.eps == 0 or min(self.weights or [0]) < 0:
            return Tier.EDGE
        values = {self.eps, *chain.from_iterable(self.points)}
        unit = max(x.as_integer_ratio()[1] for x in values)
        if not as_metric(self.metric).is_exact_on_whole_numbers or unit not in (1, 2, 4, 8, 16):
            return Tier.NUMERIC
        # Every sum of squares or products is then a whole number below 2**22, in that unit.
        small = max(map(abs, values)) * unit <= 2**10 / (self.dimension or 1) ** 0.5
        return Tier.DEFINITION if small else Tier.NUMERIC

    def check(self) -> None:
        """Raise :class:`~refdbscan.InputError` unless the case has a result."""
        read_problem(self.points, **self.arguments)
        if self.before:
            self.before.check()

    def take(self, rows: Sequence[int]) -> Self:
        """These rows, in this order."""
        points = [self.points[p] for p in rows]
        if self.is_matrix:
            points = [[row[q] for q in rows] for row in points]
        weights = None if self.weights is None else [self.weights[p] for p in rows]
        return replace(self, points=points, weights=weights)

    def in_floats(self) -> Self:
        """With every number as a float64, as an implementation receives it."""
        points = [list(map(float, row)) for row in self.points]
        weights = None if self.weights is None else list(map(float, self.weights))
        return replace(self, points=points, eps=float(self.eps), weights=weights)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """A case from JSON, in which every number is a float64."""
        given = [fields[name] for name in ("points", "eps", "min_pts", "metric")]
        before = cls.from_dict(fields["before"]) if fields.get("before") else None
        case = replace(cls(*given), weights=fields.get("weights"), name=fields["name"])
        return replace(case, before=before).in_floats()

    def as_dict(self) -> dict[str, Any]:
        """The case for ``json.dumps``."""
        fields = {"name": self.name, "tier": self.tier, "points": self.points}
        fields |= self.arguments | {"metric": self.metric}
        return fields | ({"before": self.before.as_dict()} if self.before else {})
