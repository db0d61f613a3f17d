"""The textbook algorithm inside one tile, with masks for sets."""

from collections.abc import Callable, Iterator
from itertools import chain, compress, count

from refdbscan.fast.lanes import Lanes
from refdbscan.fast.masses import Masses
from refdbscan.fast.patches import Patches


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
                p = points[top // bits]
                sure, possible = masks(top // bits)
                size = sure.bit_count()
                if size >= plenty or (
                    (size >= too_few or sure != possible) and self._is_core(p, sure, possible)
                ):
                    cores.append(p)
                    reached |= sure
                    nearly |= possible
                elif possible & crowded:  # cliques never search, so their borders must find them
                    for q in self._neighbours(p, sure & crowded, possible & crowded):
                        self.patches.touch(self.patches.of[q], (p,))
                if not queue:
                    queue = reached & unvisited
                    unvisited ^= queue
            if cores:
                self._record(cores, reached, nearly)

    def _neighbours(self, p: int, sure: int, possible: int) -> Iterator[int]:
        if sure == possible:
            return self.lanes.members(sure)
        doubtful = self.lanes.members(possible ^ sure)
        return chain(self.lanes.members(sure), (q for q in doubtful if self.within(p, q)))

    def _is_core(self, p: int, sure: int, possible: int) -> bool:
        masses = self.masses
        if (
            masses.monotone
            and sure != possible
            and not masses.suffice(self.lanes.members(possible))
        ):
            return False
        return masses.suffice(self._neighbours(p, sure, possible))

    def _record(self, cores: list[int], reached: int, nearly: int) -> None:
        lanes, of = self.lanes, self.patches.of
        patch = self.patches.add(cores)
        touched = [q for q in lanes.members(reached) if of[q] != patch]
        if nearly != reached:
            for lane in compress(count(), lanes.flags(nearly ^ reached)):
                q, suspects = lanes.points[lane], lanes.members(lanes.masks(lane)[1])
                if any(of[p] == patch and self.within(p, q) for p in suspects):
                    touched.append(q)
        self.patches.touch(patch, tuple(touched))
