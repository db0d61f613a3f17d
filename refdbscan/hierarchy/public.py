"""``Hierarchy``."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from refdbscan.clustering import to_keep
from refdbscan.column import Column
from refdbscan.hierarchy.dendrogram import Dendrogram
from refdbscan.hierarchy.hdbscan import HdbscanResult, hdbscan
from refdbscan.hierarchy.tree import Tree
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.numbers import NumberLike, as_length, as_whole
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.problem import Problem, read_distances
from refdbscan.metrics import MetricLike
from refdbscan.prose import count
from refdbscan.result import Clustering
from refdbscan.routes import choose_route


class Hierarchy:
    """The clusterings of some points at every eps, for one ``min_pts``.

    The arguments are those of :func:`dbscan`. It takes no weights, and has the default convention.

    >>> tree = Hierarchy([0, 1, 2, 5, 6, 7, 30], min_pts=2)
    >>> tree.at(1).labels, tree.at(3).labels
    ((0, 0, 0, 1, 1, 1, -1), (0, 0, 0, 0, 0, 0, -1))
    >>> tree.core_distances
    (1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 23.0)
    """

    def __init__(
        self,
        points: PointsLike,
        *,
        min_pts: int = 5,
        metric: MetricLike = DEFAULT_METRIC,
        method: str = "auto",
    ) -> None:
        self.min_pts = as_whole(min_pts, "min_pts", least=1)
        distances = read_distances(points, metric)
        self._problem = Problem(distances, as_length(0, "eps"), self.min_pts, None, Convention())
        self._tree = Tree(distances, self.min_pts - 1, choose_route(method, self._problem))

    def __len__(self) -> int:
        return len(self._problem)

    def __repr__(self) -> str:
        return f"<Hierarchy of {count(len(self), 'point')} at min_pts {self.min_pts}>"

    @cached_property
    def core_distances(self) -> Sequence[float]:
        """For each row, the least eps at which it is core, rounded up as in :func:`k_distances`."""
        return Column(level.rounded_up() for level in self._tree.cores)

    def at(self, eps: NumberLike) -> Clustering:
        """The same result as :func:`dbscan` gives at this eps."""
        problem = replace(self._problem, eps=as_length(eps, "eps"))
        problem.distances.check_symmetry(problem.eps, closed=True)
        return replace(self._tree.cut(problem), problem=to_keep(problem)).for_users()

    def hdbscan(self, min_cluster_size: int) -> HdbscanResult:
        """The clusters that last longest as eps changes, which may differ in density.

        A cluster has at least ``min_cluster_size`` points. There are two or more, or none.

        >>> Hierarchy([0, 1, 2, 20, 25, 30, 99], min_pts=2).hdbscan(min_cluster_size=3).labels
        (0, 0, 0, 1, 1, 1, -1)
        """
        least = as_whole(min_cluster_size, "min_cluster_size", least=2)
        return hdbscan(self._dendrogram, len(self), least)

    @cached_property
    def _dendrogram(self) -> Dendrogram:
        return Dendrogram(len(self), self._tree.links)
