"""The textbook algorithm (clause ``algorithm``), which reports each event as it happens."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from refdbscan.classification import is_core
from refdbscan.errors import InputError
from refdbscan.inputs.containers import as_list
from refdbscan.inputs.numbers import as_point
from refdbscan.neighbourhoods import Space
from refdbscan.reachability import directly_reachable_from


@dataclass(frozen=True)
class Visit:
    """The point's neighbourhood is examined. This happens once for each point."""

    point: int
    core: bool


@dataclass(frozen=True)
class ProvisionalNoise:
    """The point is not core, and no cluster has reached it yet."""

    point: int


@dataclass(frozen=True)
class OpenCluster:
    """The point is core and in no cluster, so a new one starts from it."""

    point: int
    cluster: int


@dataclass(frozen=True)
class Reach:
    """A cluster reaches the point from its core point ``source``, in one of three ways."""

    point: int
    cluster: int
    source: int


class Absorb(Reach):
    """The point is new. It joins the cluster and waits in the queue for its visit."""


class NoiseReclaimed(Reach):
    """The point had been called noise. It joins the cluster as a border point."""


class SharedBorder(Reach):
    """The point already belongs to an earlier cluster, and stays there."""


Step: TypeAlias = Visit | ProvisionalNoise | OpenCluster | Reach


def expand(space: Space, order: Iterable[int], *, min_pts: int) -> Iterator[Step]:
    """Visit the points in ``order``, and grow a cluster from each core point that has none.

    Clauses ``algorithm`` and ``algorithm-is-right``.
    """
    label: dict[int, int | None] = {}  # the points seen so far; None is provisional noise
    cluster = 0
    for start in order:
        if start in label:
            continue
        core = is_core(space, start, min_pts=min_pts)
        yield Visit(start, core)
        if core:
            label[start] = cluster
            yield OpenCluster(start, cluster)
            yield from _grow(space, start, cluster, label, min_pts)
            cluster += 1
        else:
            label[start] = None
            yield ProvisionalNoise(start)


def _grow(
    space: Space, start: int, cluster: int, label: dict[int, int | None], min_pts: int
) -> Iterator[Step]:
    """Take in the neighbours of each core point of the cluster, until there are no more."""
    queue, reached = deque([start]), {start}
    while queue:
        p = queue.popleft()
        if p != start:
            core = is_core(space, p, min_pts=min_pts)
            yield Visit(p, core)
            if not core:
                continue  # a border point is in the cluster, but does not extend it
        for q in directly_reachable_from(space, p, min_pts=min_pts):
            if q in reached:
                continue
            reached.add(q)
            if q not in label:
                label[q] = cluster
                queue.append(q)
                yield Absorb(q, cluster, p)
            elif label[q] is None:
                label[q] = cluster
                yield NoiseReclaimed(q, cluster, p)
            else:
                yield SharedBorder(q, cluster, p)


def trace(space: Space, *, min_pts: int, order: Iterable[int] | None = None) -> list[Step]:
    """The events of the algorithm, when it takes the points in ``order`` (by default, as given).

    >>> for event in trace(Neighbourhoods([0, 1, 2], eps=1), min_pts=3):
    ...     print(event)
    Visit(point=0, core=False)
    ProvisionalNoise(point=0)
    Visit(point=1, core=True)
    OpenCluster(point=1, cluster=0)
    NoiseReclaimed(point=0, cluster=0, source=1)
    Absorb(point=2, cluster=0, source=1)
    Visit(point=2, core=False)
    """
    everyone = list(range(len(space)))
    given = everyone if order is None else as_list(order, "order")
    points = [as_point(p, "a point in order", len(space)) for p in given]
    if sorted(points) != everyone:
        raise InputError(f"order must list each of the {len(space)} points once")
    return list(expand(space, points, min_pts=min_pts))
