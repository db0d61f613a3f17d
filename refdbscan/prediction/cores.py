"""The lowest cluster with a core point within eps (clause ``new-point``)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from refdbscan import fast
from refdbscan.inputs.numbers import Number, to_float, to_floats
from refdbscan.inputs.points import Points
from refdbscan.inputs.problem import Problem
from refdbscan.inputs.sparse import Entries, SparsePoints
from refdbscan.metrics import Ball, Distances
from refdbscan.metrics.relation import Region
from refdbscan.metrics.sparse import SparseDistances

NOISE = -1  # as in a result, which imports this module


class Cores:
    """The core points of a result.

    Attributes:
        rows: Their row numbers, those of lower clusters first.
        clusters: The cluster of each of those.
    """

    def __init__(self, problem: Problem, labels: Sequence[int], cores: Iterable[int]) -> None:
        self.problem = problem
        self.rows = sorted(cores, key=labels.__getitem__)
        self.clusters = [labels[p] for p in self.rows]
        self._cluster_of = dict(zip(self.rows, self.clusters, strict=True))

    def label_points(self, new: Distances) -> list[int]:
        """The label of each new point."""
        old = self.problem.distances
        if isinstance(old, SparseDistances) and isinstance(new, SparseDistances):
            return [self._label_sparse_row(old, new, p) for p in range(new.size)]
        return self.label_after_cores(self.beside(self.rows, new, range(new.size)))

    def _label_sparse_row(self, old: SparseDistances, new: SparseDistances, p: int) -> int:
        """The old rows have an index of their own, which lasts from call to call."""
        near = [q for q in old.near_row(new, p, self.problem.eps) if q in self._cluster_of]
        for q in sorted(near, key=self._cluster_of.__getitem__):
            if self.are_neighbours(q, new, p):
                return self._cluster_of[q]
        return NOISE

    def are_neighbours(self, q: int, new: Distances, p: int) -> bool:
        """Whether old point ``q`` is within eps of new point ``p``, exactly."""
        return self.ball(self.beside([q], new, [p])).within(0, 1)

    def beside(self, rows: Sequence[int], new: Distances, new_rows: Sequence[int]) -> Distances:
        """The distances among some old points and, numbered after them, some new points."""
        old = self.problem.distances
        if isinstance(old.points, SparsePoints):
            entries = [old.points.entries[p] for p in rows]
            entries += [_entries(new.points, p) for p in new_rows]
            return old.metric.measure(SparsePoints.of(entries, len(old.points.columns)))
        axes = zip(old.points.columns, new.points.columns, strict=True)
        joined = [[olds[p] for p in rows] + [news[p] for p in new_rows] for olds, news in axes]
        return old.metric.measure(Points(joined))

    def ball(self, distances: Distances) -> Ball:
        """The result's neighbour relation, on other points."""
        return replace(self.problem, distances=distances).ball()

    def label_after_cores(self, both: Distances) -> list[int]:
        """The same, given distances whose first points are ``rows`` and whose others are new."""
        ball, first_new = self.ball(both), len(self.rows)
        cores, new = range(first_new), list(range(first_new, both.size))
        candidates: Iterable[tuple[int, Iterable[int]]]
        if both.axes:
            candidates = fast.candidates_among(both, new, Region(cores, ball.eps, ball.eps))
        else:
            candidates = zip(new, map(both.index(ball.eps, cores), new), strict=True)
        labels = [NOISE] * len(new)
        for p, near in candidates:
            reaching = (self.clusters[q] for q in sorted(near) if ball.within(q, p))
            labels[p - first_new] = next(reaching, NOISE)
        return labels

    def label_by_distances(self, rows: Sequence[int], distances: Sequence[Number]) -> int:
        """The label of a new point that is so far from these old points, and near no others."""
        eps, closed = self.problem.eps, self.problem.convention.closed
        limit, floats = to_float(eps), to_floats(distances)
        reaching = set()
        # Rounding keeps order, so only a distance that rounds as eps does needs a closer look.
        for slot in [slot for slot, distance in enumerate(floats) if distance <= limit]:
            if floats[slot] == limit:
                distance = Fraction(distances[slot])
                if distance > eps or (distance == eps and not closed):
                    continue
            if rows[slot] in self._cluster_of:
                reaching.add(self._cluster_of[rows[slot]])
        return min(reaching, default=NOISE)


def _entries(points: Points, p: int) -> Entries:
    if isinstance(points, SparsePoints):
        return points.entries[p]
    return {axis: x for axis, x in enumerate(points.rows[p]) if x}
