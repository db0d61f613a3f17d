"""The route of the definitions. Each method is the plain twin of a name that ``fast`` exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from refdbscan.classification import is_core
from refdbscan.metrics.distances import Distances, Pair
from refdbscan.metrics.relation import Region
from refdbscan.neighbourhoods import Space
from refdbscan.reachability import clusters
from refdbscan.result import NOISE

# The cluster of each point that is core, else NOISE; and the clusters of each border point.
# Clusters may have any numbers.
Found: TypeAlias = tuple[Sequence[int], Mapping[int, Iterable[int]]]
Candidates: TypeAlias = Iterator[tuple[int, Iterable[int]]]
EqualRows: TypeAlias = tuple[Sequence[int], Sequence[int]]


class Route:
    """The definitions, over all pairs."""

    name, indexed = "definition", False

    def find_clusters(self, space: Space, min_pts: int) -> Found:
        """The core and border points of each cluster."""
        owners, borders = [NOISE] * len(space), defaultdict(list)
        for number, cluster in enumerate(clusters(space, min_pts=min_pts)):
            for p in cluster:
                if is_core(space, p, min_pts=min_pts):
                    owners[p] = number
                else:
                    borders[p].append(number)
        return owners, borders

    def candidates_among(self, distances: Distances, left: list[int], right: Region) -> Candidates:
        """Each left point with some right points, among them all within the outer radius."""
        near = distances.index(right.outer, right.points) if self.indexed else None
        return ((p, near(p) if near else right.points) for p in left)

    def pairs_across(self, distances: Distances, left: list[int], right: Region) -> Iterator[Pair]:
        """Pairs of a left and a right point. If any is within the outer radius, one of these is."""
        return ((p, q) for p, near in self.candidates_among(distances, left, right) for q in near)

    def pairs_between_radii(self, distances: Distances, region: Region) -> Iterator[EqualRows]:
        """Pairs of groups of equal rows, among them all that are between the two radii apart."""
        pairs = self.pairs_across(distances, list(region.points), region)
        return (([p], [q]) for p, q in pairs if p < q)
