"""HDBSCAN: of the clusters at every eps, keep those that last longest."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from refdbscan.column import Column
from refdbscan.errors import InputError
from refdbscan.hierarchy.dendrogram import Dendrogram
from refdbscan.links import Level
from refdbscan.prose import count, listing
from refdbscan.result import NOISE

Density: TypeAlias = Callable[[Level], float]


@dataclass(frozen=True, repr=False)
class HdbscanResult:
    """The clusters that HDBSCAN keeps, numbered in the order of their first rows.

    Attributes:
        labels: The cluster of each point; noise is -1. It is a read-only sequence.
        stabilities: How long each cluster lasts, summed over its points.
        min_cluster_size: The fewest points that could be a cluster.
    """

    labels: Sequence[int]
    stabilities: tuple[float, ...] = field(compare=False)
    min_cluster_size: int

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many points each cluster has."""
        counts = Counter(self.labels)
        return tuple(counts[label] for label in range(len(self.stabilities)))

    def __repr__(self) -> str:
        sizes = f" (sizes {listing(self.sizes)})" if self.sizes else ""
        found = f"{count(len(self.sizes), 'cluster')}{sizes}; {self.labels.count(NOISE):,} noise"
        return f"<HDBSCAN of {count(len(self.labels), 'point')}: {found}>"


class _Branch(NamedTuple):
    """The component that it starts as, its stability, and the places of its children in a list."""

    component: int
    stability: float
    children: range


def hdbscan(dendrogram: Dendrogram, min_cluster_size: int, density: Density) -> HdbscanResult:
    """Label the points of the selected branches (clause ``hdbscan``)."""
    size = dendrogram.size
    branches = _branches(dendrogram, min_cluster_size, density) if size >= min_cluster_size else []
    selected = [(dendrogram.points(b.component), b.stability) for b in _most_stable(branches)]
    selected.sort(key=lambda cluster: min(cluster[0]))
    labels = [NOISE] * size
    for label, (points, _) in enumerate(selected):
        for p in points:
            labels[p] = label
    stabilities = tuple(stability for _, stability in selected)
    return HdbscanResult(Column(labels), stabilities, min_cluster_size)


def _branches(dendrogram: Dendrogram, least: int, density_at: Density) -> list[_Branch]:
    """Every branch, each before its children (clauses ``branch`` and ``stability``)."""
    sizes, branches = dendrogram.sizes, []
    starts = [(len(sizes) - 1, 0.0)]  # the first component of a branch, and its density at birth
    for start, birth in starts:
        large, terms = [start], []
        while len(large) == 1:  # then the branch goes on, less the points of the small parts
            [component] = large
            large = [part for part in dendrogram.parts[component] if sizes[part] >= least]
            staying = sizes[large[0]] if len(large) == 1 else 0
            density = density_at(dendrogram.levels[component])
            terms.append((sizes[component] - staying) * (density - birth))
        children = range(len(starts), len(starts) + len(large))
        starts += [(part, density) for part in large]
        branches.append(_Branch(start, math.fsum(terms), children))
    return branches


def reciprocal(level: Level) -> float:
    """The usual density, 1 / eps. It must be far from overflow, so that its sums are finite."""
    eps = float(level)
    if 1e-290 < eps < math.inf or level.key == math.inf:
        return 1 / eps
    if level.is_zero():
        return math.inf
    raise InputError("HDBSCAN takes distances from 1e-290 to 1e308, or 0: rescale the points")


def _most_stable(branches: list[_Branch]) -> list[_Branch]:
    """Keep a branch unless the best selection below it is more stable (clause ``selection``)."""
    best, is_kept = [0.0] * len(branches), [False] * len(branches)
    for place in reversed(range(1, len(branches))):  # the root is never kept
        branch = branches[place]
        below = math.fsum(best[child] for child in branch.children)
        is_kept[place] = branch.stability >= below
        best[place] = max(branch.stability, below)
    from_the_root = [0] if branches else []
    for place in from_the_root:
        if not is_kept[place]:
            from_the_root += branches[place].children
    return [branches[place] for place in from_the_root if is_kept[place]]
