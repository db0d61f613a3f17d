"""The cheapest way from a point to a core point, in float lengths.

The *offer* of q to p is the larger of q's core distance and the length between them: the eps at
which q reaches p. It is the length of some pair, so the tree's margin puts offers in order too.
"""

from collections.abc import Sequence

from refdbscan.fast.boxes import Tree, Trees
from refdbscan.fast.copies import Copies, find_copies
from refdbscan.links import Level, Link
from refdbscan.metrics.distances import Distances

MOST_RIVALS = 16  # that are kept; more are settled at once, so that memory stays linear


class Offers:
    """Searches a tree of the first copies. ``core_lengths`` has each core distance as a length."""

    def __init__(self, tree: Tree, copies: Copies, cores: Sequence[Level]) -> None:
        self.tree, self.copies, self.cores, self.distances = tree, copies, cores, tree.distances
        pairs = [(core.p, core.q) for core in cores if core.q is not None]
        self.core_lengths = [self.distances.lengths_from(p, [q])[0] for p, q in pairs]

    def of(self, p: int, others: Sequence[int]) -> list[float]:
        """The offer of each other point to ``p``."""
        cores = self.core_lengths
        lengths = zip(others, self.distances.lengths_from(p, others), strict=True)
        # The larger of the two, without the cost of a call to max for each.
        return [length if length > cores[q] else cores[q] for q, length in lengths]

    def lowest(self, p: int, radius: float) -> tuple[float, list[int]]:
        """The lowest offer to ``p`` and its *rivals*, which are all that may truly be lowest.

        If there is none within the radius, it is the radius and no rivals.
        """
        core_lengths, margin = self.core_lengths, self.tree.margin
        reach = radius + 2 * margin(radius)  # one for the rivals, and one for the search itself
        near = self.tree.near(p, reach, is_far=radius > 2 * core_lengths[p])
        others = [q for q in near if core_lengths[q] <= reach]
        if not others:
            return radius, []
        offers = self.of(p, others)
        lowest = min(offers)
        if lowest > radius:
            return radius, []
        high = lowest + margin(lowest)
        rivals = [q for q, offer in zip(others, offers, strict=True) if offer <= high]
        if len(rivals) > MOST_RIVALS:
            rivals = [self.exactly(p, rivals).q]
        return lowest, rivals

    def exactly(self, p: int, rivals: Sequence[int]) -> Link:
        """The lowest of some offers to ``p``, by exact levels."""
        links = (Link(max(self.cores[q], Level(self.distances, p, q)), p, q) for q in rivals)
        return min(links, key=lambda link: link.level)


def offers_for(distances: Distances, cores: Sequence[Level], trees: Trees) -> Offers | None:
    """None if floats cannot put these distances in order. No core distance may be infinite."""
    copies = find_copies(distances.points, range(distances.size))
    tree = trees.of(distances, list(copies.firsts))
    return Offers(tree, copies, cores) if tree else None
