"""The links that decide every clustering of some points at one min_pts."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from refdbscan import fast, nearest
from refdbscan.components import Components
from refdbscan.hierarchy import spanning
from refdbscan.inputs.problem import Problem
from refdbscan.links import Level, Link
from refdbscan.metrics.distances import Distances
from refdbscan.metrics.relation import Region
from refdbscan.result import NOISE, Clustering
from refdbscan.routes import canonical
from refdbscan.routes.definition import Route


class Tree:
    """A point is core once ``k`` others are within eps. Each part is found when first wanted."""

    def __init__(self, distances: Distances, k: int, route: Route) -> None:
        self.distances, self.k, self.route = distances, k, route
        self._is_fast = route.name == "fast" and bool(distances.axes)
        self._trees = fast.Trees()  # which both fast searches use

    @cached_property
    def cores(self) -> Sequence[Level]:
        """For each point, the least eps at which it is core (clause ``core-distance``)."""
        distances, size = self.distances, self.distances.size
        neighbours: Sequence[int | None]
        if self.k == 0:  # each point is core by itself
            neighbours = range(size)
        elif self.k >= size:  # no point has so many others
            neighbours = [None] * size
        else:
            rank = nearest.Rank(distances, self.k)
            if self._is_fast:
                neighbours = fast.kth_neighbours(rank, self._trees)
            else:
                neighbours = nearest.kth_neighbours(rank)
        return [Level(distances, p, q) for p, q in enumerate(neighbours)]

    @cached_property
    def links(self) -> Sequence[Link]:
        """The links of the spanning tree, lowest first."""
        distances, cores = self.distances, self.cores
        if self.k >= distances.size:  # no point is ever core, so every link is infinite
            return [Link(core, 0, core.p) for core in cores[1:]]
        # This search hides points in the tree as it goes, so nothing may use that tree after it.
        trees, self._trees = self._trees, fast.Trees()
        quick = fast.spanning_tree(distances, cores, trees) if self._is_fast else None
        links = quick or list(spanning.spanning_tree(distances, cores))
        links.sort(key=lambda link: link.level.low)  # this leaves few exact comparisons to make
        return sorted(links, key=lambda link: link.level)

    def cut(self, problem: Problem, route: Route | None = None) -> Clustering:
        """The clustering at the eps of a problem with these points and this k (theorem ``cut``).

        The border points are found by a route, which is by default that of the tree.
        """
        ball, everyone = problem.ball(), range(self.distances.size)

        def is_above_eps(link: Link) -> bool:
            return not link.level.is_within(ball)

        reached = bisect_left(self.links, True, key=is_above_eps)  # the first that is above
        components = Components(len(everyone))
        for link in self.links[:reached]:
            components.merge(link.p, link.q)
        owners = [components.find(p) if self.cores[p].is_within(ball) else NOISE for p in everyone]

        cores = Region([p for p in everyone if owners[p] != NOISE], problem.eps, problem.eps)
        others = [p for p in everyone if owners[p] == NOISE and problem.convention.borders]
        borders = {}
        for p, near in (route or self.route).candidates_among(self.distances, others, cores):
            if homes := {owners[q] for q in near if ball.within(p, q)}:
                borders[p] = homes
        return canonical((owners, borders), problem)
