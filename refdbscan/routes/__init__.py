"""Three routes to one answer (theorem ``methods-agree``)."""

from collections.abc import Mapping

from refdbscan.classification import Kind
from refdbscan.errors import InputError
from refdbscan.inputs.numbers import Rational
from refdbscan.inputs.problem import Problem
from refdbscan.metrics.relation import Relation
from refdbscan.neighbourhoods import Space
from refdbscan.result import NOISE, Clustering
from refdbscan.routes.definition import Found, Route
from refdbscan.routes.lists import Listed
from refdbscan.routes.quicker import Expansion, Fast

METHODS = ("auto", "expansion", "definition")


def choose_route(method: str, problem: Problem) -> Route:
    """The route that a ``method`` stands for."""
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if method == "definition":
        return Route()
    quickest = Fast() if problem.distances.axes else Listed()
    return quickest if method == "auto" and len(problem) else Expansion()


def solve(
    problem: Problem,
    route: Route,
    relation: Relation | None = None,
    masses: Mapping[int, Rational] | None = None,
) -> Clustering:
    """Cluster checked input: exactly, or under another neighbour relation or other masses."""
    space = Space(problem, relation or problem.ball(), indexed=route.indexed, masses=masses)
    return canonical(route.find_clusters(space, problem.min_pts), problem)


def canonical(found: Found, problem: Problem) -> Clustering:
    """Number clusters by their first core point (clause ``canonical-labels``)."""
    owners, borders = found
    in_order = [owner for owner in dict.fromkeys(owners) if owner != NOISE]
    number = {owner: rank for rank, owner in enumerate(in_order)} | {NOISE: NOISE}
    kind = dict.fromkeys(in_order, Kind.CORE) | {NOISE: Kind.NOISE}
    labels = [number[owner] for owner in owners]
    kinds = [kind[owner] for owner in owners]
    shared = {}
    for p in sorted(borders):
        homes = sorted([number[owner] for owner in borders[p]])
        labels[p], kinds[p] = homes[0], Kind.BORDER
        if len(homes) > 1:
            shared[p] = tuple(homes)
    return Clustering(tuple(labels), tuple(kinds), shared, problem)
