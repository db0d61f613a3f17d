"""``predict``."""

from collections.abc import Sequence
from functools import cached_property

from refdbscan.classification import Kind
from refdbscan.column import Column
from refdbscan.errors import InputError
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.problem import Problem
from refdbscan.prediction.cells import Cells
from refdbscan.prediction.cores import NOISE, Cores
from refdbscan.prediction.new_points import read_new_distances, read_new_points


class Predicts:
    """The part of ``Clustering`` that labels new points. No verdict needs it."""

    labels: Sequence[int]
    kinds: Sequence[Kind]
    problem: Problem

    def predict(self, new_points: PointsLike, *, precomputed: bool = False) -> Sequence[int]:
        """For each new point, the lowest cluster with a core point within eps, or else -1.

        New points change no cluster, and do not count for each other (clause ``new-point``).

        Args:
            new_points: Rows like those that were clustered.
            precomputed: Each row holds a new point's distances to all the old points. A result
                that came from a matrix or a function can take nothing else.

        >>> from refdbscan import dbscan
        >>> result = dbscan([0, 1, 2, 4, 6, 7, 8], eps=2, min_pts=4)
        >>> result.predict([3, 4, 5, 9])
        (0, 0, 1, -1)
        """
        if not self.problem.convention.borders:
            raise InputError(
                "a new point enters a cluster as a border point, but this result was made with"
                " borders=False. Cluster again without that: the core points stay the same"
            )
        old, cores = self.problem.distances, self._cores
        if precomputed:
            rows = read_new_distances(new_points, old.size)
            return Column(cores.label_by_distances(*row) for row in rows)
        new = read_new_points(new_points, old)
        if not new.size or not cores.rows:
            return Column([NOISE] * new.size)
        return Column((self._cells if self._cells.suit(new) else cores).label_points(new))

    @cached_property
    def _cores(self) -> Cores:
        cores = [p for p, kind in enumerate(self.kinds) if kind is Kind.CORE]
        return Cores(self.problem, list(self.labels), cores)

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self._cores)
