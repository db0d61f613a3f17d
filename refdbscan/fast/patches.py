"""What the search has learnt so far: groups of linked core points, and what each one touches."""

from collections.abc import Iterable

from refdbscan.components import Components

NONE = -1


class Patches(Components):
    """Parts of clusters, merged as links between them turn up."""

    def __init__(self, size: int) -> None:
        super().__init__(0)
        self.of = [NONE] * size  # the patch of each point that is known to be core
        self._touched: list[tuple[int, Iterable[int]]] = []

    def add(self, cores: Iterable[int]) -> int:
        """Record core points that are in one cluster."""
        patch, of = self.grow(), self.of
        for p in cores:
            of[p] = patch
        return patch

    def touch(self, patch: int, points: Iterable[int]) -> None:
        """Record neighbours of a patch, whose own kind may not be known yet."""
        self._touched.append((patch, points))

    def finish(self) -> tuple[list[int], dict[int, tuple[int, ...]]]:
        """The cluster of each core point, and the clusters of each border point."""
        of, fringes = self.of, []
        for patch, points in self._touched:
            others = {of[p] for p in points}
            if NONE in others:  # it touches points that are not core
                others.remove(NONE)
                fringes.append((patch, points))
            for other in others:
                self.merge(patch, other)
        cluster = [*map(self.find, range(len(self._parent))), NONE]  # so cluster[NONE] is NONE
        borders: dict[int, tuple[int, ...]] = {}
        for patch, points in fringes:
            home = cluster[patch]
            for p in points:
                if of[p] == NONE:
                    homes = borders.get(p, ())
                    if home not in homes:
                        borders[p] = (*homes, home)
        return [cluster[patch] for patch in of], borders
