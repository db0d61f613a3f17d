"""The textbook algorithm inside one tile, with masks for sets.

A search gives two masks: the *sure* neighbours, and the *possible* ones, which include them. A
pair that is possible but not sure goes to the relation only if the answer could matter:

- Is the point core? Not asked if the sure ones are enough, or all the possible ones too few.
- Does the patch reach the point? Not asked if it already does, by a sure step or an earlier answer.

Patches grow by sure steps between core points alone. Every other step is recorded as a touch,
and ``Patches.finish`` turns the touches into merges and border points.
"""

from collections.abc import Callable

from refdbscan.fast.lanes import Lanes
from refdbscan.fast.masses import Masses
from refdbscan.fast.patches import Patches
from refdbscan.fast.tiles import gather


class Flood:
    """Searches once from each own point of a tile, and records the patches that form."""

    def __init__(
        self, lanes: Lanes, within: Callable[[int, int], bool], masses: Masses, patches: Patches
    ) -> None:
        self.lanes, self.within, self.masses, self.patches = lanes, within, masses, patches

    def run(self, in_cliques: int) -> None:
        """Visit the own lanes. ``in_cliques`` is the mask of the points of cliques."""
        lanes, given = self.lanes, self.masses.given
        fewest, plenty = self.masses.counts(lanes.points)
        points, bits, masks = lanes.points, lanes.bits, lanes.masks
        own_bits = (1 << (lanes.own * bits)) - 1
        unvisited = lanes.all & own_bits
        while unvisited:
            queue = 1 << (unvisited.bit_length() - 1)
            unvisited ^= queue
            cores, reached, nearly_reached = [], 0, 0
            while queue:
                top = queue.bit_length() - 1
                queue ^= 1 << top
                lane = top // bits
                sure, possible = masks(lane)
                size = sure.bit_count()
                core = size >= plenty
                if given and points[lane] in given:
                    core = given[points[lane]]
                elif not core and (size if sure == possible else possible.bit_count()) >= fewest:
                    core, sure = self._weigh(points[lane], sure, possible)
                if core:
                    cores.append(lane)
                    reached |= sure
                    nearly_reached |= possible
                elif possible & in_cliques:
                    self._find_cliques(points[lane], sure, possible & in_cliques)
                if not queue:
                    queue = reached & unvisited
                    unvisited ^= queue
            if cores:
                self._record(cores, reached, nearly_reached)

    def _weigh(self, p: int, sure: int, possible: int) -> tuple[bool, int]:
        """Whether ``p`` is core, and its sure mask with the neighbours confirmed on the way."""
        lanes, weights, debt = self.lanes, self.masses.weights, self.masses.debt
        lacking = self.masses.lacking(lanes.members(sure))
        if lacking + debt <= 0 or sure == possible:
            return lacking <= 0, sure
        doubtful = list(lanes.each(possible ^ sure))
        if lacking > debt + sum([weights[lanes.points[lane]] for lane in doubtful]):
            return False, sure
        confirmed = []
        for lane in doubtful:
            if lacking + debt <= 0:
                break
            if self.within(p, lanes.points[lane]):
                confirmed.append(lane)
                lacking -= weights[lanes.points[lane]]
        return lacking <= 0, sure | lanes.mask(confirmed)

    def _find_cliques(self, p: int, sure: int, suspects: int) -> None:
        """Cliques never search, so their border points must find them."""
        lanes, patch_of = self.lanes, self.patches.of
        found = {patch_of[q] for q in lanes.members(suspects & sure)}
        for q in lanes.members(suspects & ~sure):
            if patch_of[q] not in found and self.within(p, q):
                found.add(patch_of[q])
        for patch in found:
            self.patches.touch(patch, (p,))

    def _record(self, cores: list[int], reached: int, nearly_reached: int) -> None:
        lanes, patch_of = self.lanes, self.patches.of
        patch = self.patches.add(gather(cores)(lanes.points))
        touched = {q for q in lanes.members(reached) if patch_of[q] != patch}
        if nearly_reached != reached:
            for p, q in lanes.pairs(lanes.mask(cores), nearly_reached ^ reached):
                if q not in touched and patch_of[q] != patch and self.within(p, q):
                    touched.add(q)
        self.patches.touch(patch, tuple(touched))
