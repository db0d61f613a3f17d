"""The result of ``dbscan()``."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from refdbscan.classification import Kind
from refdbscan.column import Column
from refdbscan.explanation import Explanation, explain
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import as_point, to_float
from refdbscan.inputs.problem import Problem
from refdbscan.neighbourhoods import Space
from refdbscan.prediction.predicts import Predicts
from refdbscan.prose import count, listing

NOISE = -1


@dataclass(frozen=True, repr=False)
class Clustering(Predicts):
    """What the definitions say about some points.

    Attributes:
        labels: The canonical cluster number of each point; noise is -1. It is a read-only
            sequence. For NumPy or Polars, use ``numpy.array(result.labels)``.
        kinds: Whether each point is core, border or noise.
        shared_borders: For each border point that several clusters reach, those clusters.
    """

    labels: Sequence[int]
    kinds: Sequence[Kind]
    shared_borders: Mapping[int, tuple[int, ...]] = field(hash=False)
    problem: Problem = field(compare=False)

    def for_users(self) -> Self:
        """The same result with columns in place of tuples, which only our own loops prefer."""
        return replace(self, labels=Column(self.labels), kinds=Column(self.kinds))

    def __repr__(self) -> str:
        asked = (
            f"{count(len(self.labels), 'point')} at eps {show(self.eps)}, min_pts {self.min_pts}"
        )
        sizes = f" (sizes {listing(self.sizes)})" if self.sizes else ""
        found = f"{count(len(self.sizes), 'cluster')}{sizes}; {self.labels.count(NOISE):,} noise"
        return f"<Clustering of {asked}: {found}>"

    def __getstate__(self) -> dict[str, object]:
        """What was only remembered is left out of a pickle."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def eps(self) -> float | Fraction:
        """The radius, exactly: a float if it is one, and otherwise a fraction."""
        as_float = to_float(self.problem.eps)
        return as_float if as_float == self.problem.eps else self.problem.eps

    @property
    def min_pts(self) -> int:
        """How much a neighbourhood had to hold."""
        return self.problem.min_pts

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many points have each label. A shared border point counts only for its own label."""
        counts = Counter(self.labels)
        return tuple(counts[label] for label in range(max(counts, default=NOISE) + 1))

    @cached_property
    def core_indices(self) -> Sequence[int]:
        """The rows that are core, in order."""
        return Column(p for p, kind in enumerate(self.kinds) if kind is Kind.CORE)

    def homes(self, p: int) -> tuple[int, ...]:
        """The clusters that point ``p`` may be labelled with: none for noise."""
        return () if self.labels[p] == NOISE else self.shared_borders.get(p, (self.labels[p],))

    @cached_property
    def clusters(self) -> tuple[frozenset[int], ...]:
        """The clusters as sets, by number. They overlap where a border point is shared."""
        members: list[list[int]] = [[] for _ in range(max(self.labels, default=NOISE) + 1)]
        for p, label in enumerate(self.labels):
            for cluster in () if label == NOISE else self.shared_borders.get(p, (label,)):
                members[cluster].append(p)
        return tuple(map(frozenset, members))

    @cached_property
    def noise(self) -> frozenset[int]:
        """The points that are in no cluster."""
        return frozenset(p for p, label in enumerate(self.labels) if label == NOISE)

    def explain(self, p: int) -> Explanation:
        """Why point ``p`` is what it is: its neighbours, and the chains that reach it."""
        p = as_point(p, "point", len(self.labels))
        cores = {
            home: sorted(q for q in self.clusters[home] if self.kinds[q] is Kind.CORE)
            for home in self.homes(p)
        }
        return explain(self._space, p, self.kinds[p], cores)

    @cached_property
    def _space(self) -> Space:
        return Space(self.problem, self.problem.ball())
