"""Many cuts of one tree for little more than the cost of one, by going from high eps to low.

As eps falls, a point that is not core stays so, and its core neighbours only get fewer. So one
search for them, at the first cut in which it is not core, serves for all the later cuts. It has
fewer than ``min_pts`` neighbours there, so the memory is linear.
"""

from collections.abc import Iterator, Sequence

from refdbscan.hierarchy.tree import Tree
from refdbscan.inputs.problem import Problem
from refdbscan.metrics.ball import Ball
from refdbscan.metrics.distances import Distances
from refdbscan.metrics.relation import Region
from refdbscan.result import Clustering
from refdbscan.routes.definition import Candidates, Route


def descend(tree: Tree, problems: Sequence[Problem]) -> Iterator[Clustering]:
    """The result of each problem. They differ only in eps, and it must not rise."""
    route = _Remembering(tree.route)
    return (tree.cut(problem, route) for problem in problems)


class _Remembering(Route):
    """Asks another route about each point only once."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self._neighbours: dict[int, list[int]] = {}

    def candidates_among(self, distances: Distances, left: list[int], right: Region) -> Candidates:
        ball, known = Ball(distances, right.outer), self._neighbours
        new = [p for p in left if p not in known]
        known.update((p, []) for p in new)
        for p, near in self._route.candidates_among(distances, new, right):
            known[p] += [q for q in near if ball.within(p, q)]
        cores = set(right.points)
        return ((p, cores.intersection(known[p])) for p in left if known[p])
