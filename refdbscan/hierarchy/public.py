"""``Hierarchy``."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from refdbscan.clustering import to_keep
from refdbscan.column import Column
from refdbscan.hierarchy.dendrogram import Dendrogram
from refdbscan.hierarchy.descent import descend
from refdbscan.hierarchy.hdbscan import HdbscanResult, hdbscan, reciprocal
from refdbscan.hierarchy.knee import knee
from refdbscan.hierarchy.steps import Steps, printed, step_up
from refdbscan.hierarchy.suggestion import Suggestion, suggest
from refdbscan.hierarchy.sweep import Sweep, row_of, values_to_list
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
        self.problem = Problem(distances, as_length(0, "eps"), self.min_pts, None, Convention())
        self._tree = Tree(distances, self.min_pts - 1, choose_route(method, self.problem))

    def __len__(self) -> int:
        return len(self.problem)

    def __repr__(self) -> str:
        return f"<Hierarchy of {count(len(self), 'point')} at min_pts {self.min_pts}>"

    @cached_property
    def core_distances(self) -> Sequence[float]:
        """For each row, the least eps at which it is core, rounded up as in :func:`k_distances`."""
        return Column(level.rounded_up() for level in self._tree.cores)

    def at(self, eps: NumberLike) -> Clustering:
        """The same result as :func:`dbscan` gives at this eps."""
        problem = self._problem_at(eps)
        problem.distances.check_symmetry(problem.eps, closed=True)
        return replace(self._tree.cut(problem), problem=to_keep(problem)).for_users()

    def hdbscan(self, min_cluster_size: int) -> HdbscanResult:
        """The clusters that last longest as eps changes, which may differ in density.

        A cluster has at least ``min_cluster_size`` points. There are two or more, or none.

        >>> Hierarchy([0, 1, 2, 20, 25, 30, 99], min_pts=2).hdbscan(min_cluster_size=3).labels
        (0, 0, 0, 1, 1, 1, -1)
        """
        least = as_whole(min_cluster_size, "min_cluster_size", least=2)
        return hdbscan(self._dendrogram, least, reciprocal)

    def suggest(self) -> Suggestion:
        """The eps that :func:`suggest_eps` gives, whether it is convincing, and the stable ranges.

        >>> Hierarchy([0, 1, 2, 3, 20, 21, 22, 23], min_pts=3).suggest()
        Suggestion(eps=5.8, is_convincing=True, stable=(EpsRange(low=2.0, high=16.8),))
        """
        return suggest(self._steps, self.min_pts, self._step_at_the_knee)

    def sweep(self, *, parse: Callable[[str], NumberLike] = float) -> Sweep:
        """Clusters, noise and the largest cluster at some 25 values of eps.

        Args:
            parse: Turns each eps, as printed, into the number at which to count. Pass ``Decimal``
                if 0.3 is to mean three tenths, and not the float that is nearest to it.

        >>> Hierarchy([0, 1, 2, 3, 20, 21, 22, 23], min_pts=3).sweep().rows[-1]
        SweepRow(eps=19.0, clusters=1, noise=0, largest=8, largest_share=1.0, stable=None)
        """
        suggestion = self.suggest()
        problems = {
            eps: self._problem_at(parse(printed(eps)))
            for eps in values_to_list(self._steps, suggestion)
        }
        falling = sorted(problems, key=lambda eps: problems[eps].eps, reverse=True)
        results = descend(self._tree, [problems[eps] for eps in falling])
        rows = [
            row_of(eps, result, suggestion) for eps, result in zip(falling, results, strict=True)
        ]
        return Sweep(tuple(sorted(rows)), suggestion, len(self))

    def _problem_at(self, eps: NumberLike) -> Problem:
        return replace(self.problem, eps=as_length(eps, "eps"))

    def _step_at_the_knee(self) -> float:
        curve = sorted(self.core_distances)
        if self.min_pts == 1 and len(self) > 1:  # those are all 0, so only the links tell
            curve = self._steps.of_links
        eps = curve[knee(curve, k=self.min_pts - 1)]
        return step_up(eps) if eps < 1e308 else eps  # no step is above the largest floats

    @cached_property
    def _steps(self) -> Steps:
        return Steps(len(self), self._tree.links)

    @cached_property
    def _dendrogram(self) -> Dendrogram:
        return Dendrogram(len(self), self._tree.links)
