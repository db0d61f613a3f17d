"""The textbook algorithm inside one tile, with masks for sets."""

from collections.abc import Callable

from refdbscan.fast.lanes import Lanes
from refdbscan.fast.masses import Masses
from refdbscan.fast.patches import Patches
from refdbscan.fast.tiles import gather


class Flood:
    """Searches once from each own point of a tile, and records the patches that form.

    A doubtful pair is judged only if the answer could matter: when the sure neighbours do not
    make a point core, or when a patch has not reached the point by sure steps.
    """

    def __init__(
        self, lanes: Lanes, within: Callable[[int, int], bool], masses: Masses, patches: Patches
    ) -> None:
        self.lanes, self.within, self.masses, self.patches = lanes, within, masses, patches

    def run(self, crowded: int) -> None:
        """Visit the own lanes. ``crowded`` is the mask of the points of cliques."""
        lanes = self.lanes
        too_few, plenty = self.masses.counts(lanes.points)
        points, bits, masks = lanes.points, lanes.bits, lanes.masks
        unvisited = lanes.all & (1 << lanes.own * bits) - 1
        while unvisited:
            queue = 1 << unvisited.bit_length() - 1
            unvisited ^= queue
            cores, reached, nearly = [], 0, 0
            while queue:
                top = queue.bit_length() - 1
                queue ^= 1 << top
                lane = top // bits
                sure, possible = masks(lane)
                size = sure.bit_count()
                core = size >= plenty
                if not core and (size if sure == possible else possible.bit_count()) >= too_few:
                    core, sure = self._weigh(points[lane], sure, possible)
                if core:
                    cores.append(lane)
                    reached |= sure
                    nearly |= possible
                elif possible & crowded:
                    self._find_cliques(points[lane], sure, possible & crowded)
                if not queue:
                    queue = reached & unvisited
                    unvisited ^= queue
            if cores:
                self._record(cores, reached, nearly)

    def _weigh(self, p: int, sure: int, possible: int) -> tuple[bool, int]:
        """Whether ``p`` is core, and its sure mask with the neighbours confirmed on the way."""
        lanes, masses = self.lanes, self.masses
        lacking, confirmed = masses.lacking(lanes.members(sure)), []
        doubtful = list(lanes.each(possible ^ sure)) if sure != possible else []
        if masses.monotone and lacking > sum([masses.weights[lanes.points[k]] for k in doubtful]):
            return False, sure
        for lane in doubtful:
            if lacking <= 0 and masses.monotone:
                break
            if self.within(p, lanes.points[lane]):
                confirmed.append(lane)
                lacking -= masses.weights[lanes.points[lane]]
        return lacking <= 0, sure | lanes.mask(confirmed) if confirmed else sure

    def _find_cliques(self, p: int, sure: int, suspects: int) -> None:
        """Cliques never search, so their border points must find them."""
        lanes, of = self.lanes, self.patches.of
        found = {of[q] for q in lanes.members(suspects & sure)}
        for q in lanes.members(suspects & ~sure):
            if of[q] not in found and self.within(p, q):
                found.add(of[q])
        for patch in found:
            self.patches.touch(patch, (p,))

    def _record(self, cores: list[int], reached: int, nearly: int) -> None:
        lanes, of = self.lanes, self.patches.of
        patch = self.patches.add(gather(cores)(lanes.points))
        touched = {q for q in lanes.members(reached) if of[q] != patch}
        if nearly != reached:
            for p, q in lanes.pairs(lanes.mask(cores), nearly ^ reached):
                if q not in touched and of[q] != patch and self.within(p, q):
                    touched.add(q)
        self.patches.touch(patch, tuple(touched))
