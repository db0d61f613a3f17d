"""From neighbours to clusters: one step, a chain of steps, and all that chains can reach."""

from refdbscan.classification import is_core, may_be_clustered
from refdbscan.inputs.numbers import as_point
from refdbscan.neighbourhoods import Space


def directly_reachable_from(space: Space, source: int, *, min_pts: int) -> list[int]:
    """A core point reaches its neighbours in one step; any other point reaches nothing.

    Clause ``directly-density-reachable``. Under DBSCAN* a step must also end on a core point.

    >>> space = Neighbourhoods([0, 1, 2, 10, 11], eps=1.5)
    >>> [directly_reachable_from(space, source, min_pts=3) for source in (0, 1)]
    [[], [0, 1, 2]]
    """
    if not is_core(space, source, min_pts=min_pts):
        return []
    return [q for q in space.around(source) if may_be_clustered(space, q, min_pts=min_pts)]


def is_directly_density_reachable(space: Space, *, source: int, target: int, min_pts: int) -> bool:
    """Whether one step leads from ``source`` to ``target``."""
    target = as_point(target, "target", len(space))
    return target in directly_reachable_from(space, source, min_pts=min_pts)


def reachable_from(space: Space, source: int, *, min_pts: int) -> frozenset[int]:
    """All that a chain of one or more steps reaches (clause ``density-reachable``).

    >>> sorted(reachable_from(Neighbourhoods([0, 1, 2, 3, 9], eps=1), 1, min_pts=3))
    [0, 1, 2, 3]
    """
    reached: set[int] = set()
    newest = {source}
    while newest:
        newest = {q for p in newest for q in directly_reachable_from(space, p, min_pts=min_pts)}
        newest -= reached
        reached |= newest
    return frozenset(reached)


def is_density_reachable(space: Space, *, source: int, target: int, min_pts: int) -> bool:
    """Whether a chain of steps leads from ``source`` to ``target``. It may not lead back.

    >>> space = Neighbourhoods([0, 1, 2, 10, 11], eps=1.5)
    >>> is_density_reachable(space, source=1, target=0, min_pts=3)
    True
    >>> is_density_reachable(space, source=0, target=1, min_pts=3)
    False
    """
    target = as_point(target, "target", len(space))
    return target in reachable_from(space, source, min_pts=min_pts)


def is_density_connected(space: Space, p: int, q: int, *, min_pts: int) -> bool:
    """Two points are connected when one point reaches both (clause ``density-connected``).

    A chain to ``p`` ends with a step from a core neighbour, which reaches all that the chain's
    start does (theorem ``any-core-gives-the-cluster``). So only neighbours need to be tried.

    >>> is_density_connected(Neighbourhoods([0, 1, 2, 10, 11], eps=1.5), 0, 2, min_pts=3)
    True
    """
    both = {p, as_point(q, "point", len(space))}
    return any(both <= reachable_from(space, o, min_pts=min_pts) for o in space.around(p))


def clusters(space: Space, *, min_pts: int) -> list[frozenset[int]]:
    """A cluster is all that one core point reaches (clause ``cluster``).

    They come in the order of their first core points, and may overlap in border points.

    >>> space = Neighbourhoods([0, 1, 2, 4, 6, 7, 8], eps=2)
    >>> [sorted(cluster) for cluster in clusters(space, min_pts=4)]
    [[0, 1, 2, 3], [3, 4, 5, 6]]
    """
    found: list[frozenset[int]] = []
    for p in range(len(space)):
        if is_core(space, p, min_pts=min_pts) and not any(p in cluster for cluster in found):
            found.append(reachable_from(space, p, min_pts=min_pts))
    return found
