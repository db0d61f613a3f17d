"""The spanning tree of mutual reachability, as specified. ``fast`` has a quicker twin.

``cores`` is always the core distance of each point, as a level.
"""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from refdbscan.links import Level, Link
from refdbscan.metrics.distances import Distances


def mutual_reachability(distances: Distances, cores: Sequence[Level], p: int, q: int) -> Level:
    """The least eps at which both are core, and neighbours (clause ``mutual-reachability``)."""
    return max(cores[q], cores[p], Level(distances, p, q))


def spanning_tree(distances: Distances, cores: Sequence[Level]) -> Iterator[Link]:
    """Prim's method: always add the lowest link to a point outside (clause ``spanning-tree``)."""
    # For each point outside the tree, the lowest link to it that has been seen.
    lowest = {q: Link(Level(distances, 0, None), 0, q) for q in range(1, distances.size)}
    queue = [_entry(link) for link in lowest.values()]
    newest = 0
    while lowest:
        for q, floor in distances.floors(newest):
            # A link is no lower than its floor, or than the core distance at its end.
            if q in lowest and floor <= lowest[q].level.high and lowest[q].level is not cores[q]:
                level = mutual_reachability(distances, cores, newest, q)
                if level < lowest[q].level:
                    lowest[q] = Link(level, newest, q)
                    heappush(queue, _entry(lowest[q]))
        if len(queue) > 2 * distances.size:  # drop those that were replaced, to keep memory linear
            queue = [_entry(link) for link in lowest.values()]
            heapify(queue)
        while newest not in lowest:
            _, newest = heappop(queue)
        yield lowest.pop(newest)


def _entry(link: Link) -> tuple[Level, int]:
    return link.level, link.q
