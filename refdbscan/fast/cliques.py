"""Crowded cells (theorem ``crowded-cells-are-core``), after Gunawan, and Gan and Tao.

All the points of a cell whose diagonal is below eps are neighbours of one another. If they
weigh enough, all are core and in one cluster, and none of them needs a search of its own.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from random import Random

from refdbscan.fast.between import Parted, close_pairs
from refdbscan.fast.lanes import candidates
from refdbscan.fast.masses import Masses
from refdbscan.fast.patches import Patches
from refdbscan.fast.sketch import Sketch

CROWD = 3  # points for each dimension; a smaller clique costs more to link than to search


def find_cliques(sketch: Sketch, masses: Masses) -> tuple[list[list[int]], Sequence[int]]:
    """The cliques, and the loose points that are in none."""
    everyone, crowd = range(len(sketch)), CROWD * len(sketch.columns)
    enough = max(crowd, masses.counts(everyone)[0])  # with fewer to a cell, lanes are quick
    if sketch.inner < 0.01 or not masses.monotone or _cellmates(sketch) < enough:
        return [], everyone
    cliques, loose = [], []
    for cell in _cells(sketch, sketch.columns):
        if len(cell) >= crowd and masses.lacking(cell) <= 0:
            cliques.append(cell)
        else:
            loose += cell
    return cliques, loose


def _cells_per_unit(sketch: Sketch) -> float:
    return math.pow(len(sketch.columns), 1 / sketch.norm) / sketch.inner


def _cells(sketch: Sketch, columns: Sequence[Sequence[float]]) -> list[list[int]]:
    per_unit, floor, cells = _cells_per_unit(sketch), math.floor, defaultdict(list)
    slots = [[floor(x * per_unit) for x in column] for column in columns]
    for p, cell in enumerate(zip(*slots, strict=True)):
        cells[cell].append(p)
    return list(cells.values())


def _cellmates(sketch: Sketch) -> float:
    """Roughly how many points share the average point's cell. It only decides what is quicker."""
    size = len(sketch)
    sample = Random(0).sample(range(size), min(size, 8 * math.isqrt(size)))
    cells = _cells(sketch, [[column[p] for p in sample] for column in sketch.columns])
    return 1 + sum(len(cell) * (len(cell) - 1) for cell in cells) * size / len(sample) ** 2


def link_cliques(
    sketch: Sketch,
    cliques: list[list[int]],
    within: Callable[[int, int], bool],
    parted: Parted,
    patches: Patches,
) -> None:
    """Make a patch of each clique, and merge those that have a pair of neighbours."""
    patch, find, undecided = list(map(patches.add, cliques)), patches.find, []
    for a, nearby in candidates(_centres(sketch, cliques, [], 2), range(len(cliques)), []):
        for b in nearby:
            if a < b and find(patch[a]) != find(patch[b]):
                if within(cliques[a][0], cliques[b][0]):
                    patches.merge(patch[a], patch[b])
                else:
                    undecided.append((a, b))
    for a, b in undecided:  # by now most of these are linked by another route
        if find(patch[a]) != find(patch[b]) and any(
            within(p, q) for p, q in close_pairs(sketch, cliques[a], cliques[b], parted)
        ):
            patches.merge(patch[a], patch[b])


def shore(sketch: Sketch, cliques: list[list[int]], loose: Sequence[int]) -> list[int]:
    """Points of cliques, among them all that are neighbours of loose points."""
    if 4 * len(loose) < len(sketch):  # else there is too little to leave out
        coarse = _centres(sketch, cliques, loose, 1.5)
        searches = candidates(coarse, range(len(cliques)), range(len(cliques), len(coarse)))
        cliques = [cliques[a] for a, nearby in searches if max(nearby) >= len(cliques)]
    return list(chain.from_iterable(cliques))


def _centres(
    sketch: Sketch, cliques: list[list[int]], extra: Sequence[int], radii: float
) -> Sketch:
    """The centres of the cliques' cells, then some points. A centre stands for points that are
    up to half a radius away, so two centres need 2 radii, and a centre and a point 1.5.
    """
    per_unit = _cells_per_unit(sketch)
    columns = [
        [(math.floor(column[clique[0]] * per_unit) + 0.5) / per_unit for clique in cliques]
        + [column[p] for p in extra]
        for column in sketch.columns
    ]
    return Sketch(columns, sketch.norm, inner=0, outer=radii * sketch.outer)
