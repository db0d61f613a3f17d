"""Why a point is what it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

from refdbscan.boxes import Boxes
from refdbscan.classification import Kind
from refdbscan.inputs.numbers import Rational
from refdbscan.neighbourhoods import Space
from refdbscan.prose import describe_neighbourhood, listing


@dataclass(frozen=True, repr=False)
class Explanation:
    """The evidence for one point's kind and label. Print it for sentences.

    Attributes:
        neighbours: The points within eps, the point itself among them.
        mass: Their number, or their total weight.
        chains: For each cluster that reaches the point, steps of at most eps from the
            cluster's first core point to it. All but the last are core points.
    """

    point: int
    kind: Kind
    neighbours: tuple[int, ...]
    mass: Rational
    chains: Mapping[int, tuple[int, ...]] = field(hash=False)
    text: str

    def __repr__(self) -> str:
        return f"<Explanation: {self.text}>"

    def __str__(self) -> str:
        return self.text


def explain(space: Space, p: int, kind: Kind, cores: Mapping[int, Sequence[int]]) -> Explanation:
    """Gather the evidence for ``p``, given the ascending core points of each of its clusters."""
    neighbours = space.around(p)
    chains = {cluster: _chain(space, p, members) for cluster, members in cores.items()}
    lines = [f"point {p} is {kind}: {describe_neighbourhood(space, p, Boxes())}."]
    for cluster, chain in chains.items():
        if len(chain) == 1:
            lines.append(f"It is the first core point of cluster {cluster}.")
        else:
            lines.append(f"Cluster {cluster} reaches it by core points: {listing(chain, ' -> ')}.")
    if len(chains) > 1:
        lines.append(f"It may be in any of these; its canonical label is {min(chains)}.")
    if kind is Kind.NOISE:
        borders = space.convention.borders
        lines.append("None of them is core." if borders else "Only core points are clustered.")
    mass = space.weigh(neighbours)
    return Explanation(p, kind, tuple(neighbours), mass, chains, "\n  ".join(lines))


def _chain(space: Space, p: int, cores: Sequence[int]) -> tuple[int, ...]:
    """Search from ``p`` back to the first core point. Any order of search would find it.

    This one heads for the goal, and puts off a point each time that one of its neighbours is
    tried, which in a crowd has mostly the same neighbours.
    """
    goal, unseen = cores[0], set(cores) - {p}
    came_from, crowding = {p: p}, Counter[int]()
    waiting = [(0, 0.0, p)]
    while goal not in came_from:
        delay, distance, here = heappop(waiting)
        if crowding[here] > delay + 1:
            heappush(waiting, (crowding[here] - 1, distance, here))
            continue
        neighbours = space.around(here)
        crowding.update(neighbours)
        for q in unseen.intersection(neighbours):
            unseen.remove(q)
            came_from[q] = here
            to_go = 0.0 if q == goal else space.problem.distances.estimate(q, goal)
            heappush(waiting, (0, to_go, q))
    chain = [goal]
    while chain[-1] != p:
        chain.append(came_from[chain[-1]])
    return tuple(chain)
