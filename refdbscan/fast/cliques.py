"""Crowded cells, after Gunawan, and Gan and Tao.

Cut the sketch into cubic *cells* whose diagonal is its inner radius. All the points of a cell are
then neighbours of one another. Each has at least the cell's mass less the debt of negative
weights. Where that is enough the cell is a *clique*: all are core and in one cluster without any
search. The other points are *loose*. Two cliques are linked exactly when they hold two neighbours.

A point of a cell is within half a radius of the cell's centre. So cliques can be linked only if
their centres are within 2 radii, and a loose point can be near a clique only within 1.5.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from random import Random

from refdbscan.fast.masses import Masses
from refdbscan.fast.packing import candidates
from refdbscan.fast.patches import Patches
from refdbscan.fast.sketch import Sketch
from refdbscan.metrics.distances import Pair

CROWD = 3  # points for each dimension; a smaller clique costs more to link than to search


def find_cliques(sketch: Sketch, masses: Masses) -> tuple[list[list[int]], Sequence[int]]:
    """The cliques, and the loose points."""
    crowd = CROWD * len(sketch.columns)
    fewest, _ = masses.overall
    if sketch.inner < 0.01 or _cellmates(sketch) < max(crowd, fewest):
        return [], range(len(sketch))  # with so few to a cell, lanes are quick
    cliques, loose = [], []
    for cell in _cells(sketch, sketch.columns):
        is_crowded = len(cell) >= crowd and masses.lacking(cell) + masses.debt <= 0
        if is_crowded and masses.given.keys().isdisjoint(cell):
            cliques.append(cell)
        else:
            loose += cell
    return cliques, loose


def _cells_per_unit(sketch: Sketch) -> float:
    return math.pow(len(sketch.columns), 1 / sketch.norm) / sketch.inner


def _cells(sketch: Sketch, columns: Sequence[Sequence[float]]) -> list[list[int]]:
    per_unit, floor = _cells_per_unit(sketch), math.floor
    slots = [[floor(x * per_unit) for x in column] for column in columns]
    cells = defaultdict(list)
    for p, cell in enumerate(zip(*slots, strict=True)):
        cells[cell].append(p)
    return list(cells.values())


def _cellmates(sketch: Sketch) -> float:
    """Roughly how many points share the average point's cell. It only decides what is quicker."""
    size = len(sketch)
    sample = Random(0).sample(range(size), min(size, 8 * math.isqrt(size)))
    cells = _cells(sketch, [[column[p] for p in sample] for column in sketch.columns[:16]])
    pairs = sum(len(cell) * (len(cell) - 1) for cell in cells)
    return 1 + pairs * size / len(sample) ** 2


def link_cliques(
    sketch: Sketch,
    cliques: list[list[int]],
    within: Callable[[int, int], bool],
    close_pairs: Callable[[list[int], list[int]], Iterable[Pair]],
    patches: Patches,
) -> None:
    """Make a patch of each clique, and merge those that have a pair of neighbours."""
    patch, find = list(map(patches.add, cliques)), patches.find
    undecided = []
    centres = _centres(sketch, cliques, [], radii=2)
    for a, nearby in candidates(centres, range(len(cliques)), []):
        for b in nearby:
            if a < b and find(patch[a]) != find(patch[b]):
                if within(cliques[a][0], cliques[b][0]):
                    patches.merge(patch[a], patch[b])
                else:
                    undecided.append((a, b))
    for a, b in undecided:
        if find(patch[a]) == find(patch[b]):  # by now most are linked through other cliques
            continue
        if any(within(p, q) for p, q in close_pairs(cliques[a], cliques[b])):
            patches.merge(patch[a], patch[b])


def near_loose_points(sketch: Sketch, cliques: list[list[int]], loose: Sequence[int]) -> list[int]:
    """Points of cliques, among them all that are neighbours of loose points."""
    if 4 * len(loose) < len(sketch):  # else there is too little to leave out
        both = _centres(sketch, cliques, loose, radii=1.5)
        first_loose = len(cliques)
        searches = candidates(both, range(first_loose), range(first_loose, len(both)))
        cliques = [cliques[a] for a, nearby in searches if max(nearby) >= first_loose]
    return list(chain.from_iterable(cliques))


def _centres(
    sketch: Sketch, cliques: list[list[int]], extra: Sequence[int], radii: float
) -> Sketch:
    """A sketch of the centres of the cliques' cells, then some points, with a wider radius."""
    per_unit = _cells_per_unit(sketch)
    columns = []
    for column in sketch.columns:
        slots = [math.floor(column[clique[0]] * per_unit) for clique in cliques]
        centres = [(slot + 0.5) / per_unit for slot in slots]
        columns.append(centres + [column[p] for p in extra])
    return Sketch(columns, sketch.norm, 0, radii * sketch.outer, sketch.extent + 1)
