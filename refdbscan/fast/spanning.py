"""The spanning tree by Borůvka's method: each component takes the lowest link that leaves it.

Such a link is always in some spanning tree. Where links tie, those of one round can close a
cycle, whose links are then all equal; so it does no harm to drop the one that would close it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from refdbscan.components import Components
from refdbscan.fast.boxes import Trees
from refdbscan.fast.leaves import Leaf
from refdbscan.fast.offers import Offers, offers_for
from refdbscan.links import Level, Link
from refdbscan.metrics.distances import Distances

Members: TypeAlias = dict[Leaf, list[int]]  # a component's places in each leaf

FAR = 3  # core distances; beyond that, one search says much about the points around
FEW = 20  # points, which are quicker to ask one by one


def spanning_tree(distances: Distances, cores: Sequence[Level], trees: Trees) -> list[Link] | None:
    """Its links, in any order."""
    if not (offers := offers_for(distances, cores, trees)):
        return None
    components, search = Components(distances.size), _Search(offers)
    links = [link for link in _downhill(offers) if components.merge(link.p, link.q)]
    singles = ((p, leaf, [at]) for leaf in offers.tree.leaves for at, p in enumerate(leaf.points))
    groups = _grouped(singles, components)
    while len(groups) > 1:
        # The largest has the longest search, and the others are enough to halve their number.
        *smaller, _ = sorted(groups.values(), key=lambda group: sum(map(len, group.values())))
        lowest = [search.lowest_link(members) for members in smaller]
        links += [link for link in lowest if components.merge(link.p, link.q)]
        parts = ((p, leaf, places) for p, group in groups.items() for leaf, places in group.items())
        groups = _grouped(parts, components)
    return links


def _grouped(
    parts: Iterable[tuple[int, Leaf, list[int]]], components: Components
) -> dict[int, Members]:
    """Collect the members of each component. A part is one of its points, and places in a leaf."""
    groups: dict[int, Members] = defaultdict(lambda: defaultdict(list))
    for p, leaf, places in parts:
        groups[components.find(p)][leaf] += places
    return groups


def _downhill(offers: Offers) -> Iterator[Link]:
    """No link of a point is below its core distance. One to a denser neighbour is not above it."""
    tree, cores, core_lengths = offers.tree, offers.cores, offers.core_lengths
    for first, later in offers.copies.later.items():
        yield from (Link(cores[p], p, first) for p in later)
    for p in (p for leaf in tree.leaves for p in leaf.points):
        surely_less = core_lengths[p] - tree.margin(core_lengths[p])
        kth = cores[p].q
        if kth is not None and core_lengths[kth] < surely_less:
            yield Link(cores[p], p, kth)
            continue
        denser = [q for q in tree.near(p, max(surely_less, 0)) if core_lengths[q] < surely_less]
        lengths = offers.distances.lengths_from(p, denser)
        if denser and min(lengths) < surely_less:
            yield Link(cores[p], p, denser[lengths.index(min(lengths))])


class _Search:
    """Remembers what each point was offered from outside. That only rises as components grow."""

    def __init__(self, offers: Offers) -> None:
        self._offers, self._margin = offers, offers.tree.margin
        self._floors = [0.0] * offers.distances.size  # no offer from outside is lower
        self._rivals: list[Sequence[int]] = [()] * len(self._floors)  # if it is the lowest offer
        self._growth = 1 + 1 / min(len(offers.distances.axes), 16)
        self._ceiling = 0.0  # any link above this is surely higher than one that has been found

    def lowest_link(self, members: Members) -> Link:
        """The lowest link from a component to another."""
        rivals = self._rivals
        batches = [[leaf.points[place] for place in places] for leaf, places in members.items()]
        points = list(chain.from_iterable(batches))
        inside = set(points)
        for p in points:
            if rivals[p] and not inside.isdisjoint(rivals[p]):
                rivals[p] = ()
        for leaf, places in members.items():
            leaf.hide(places)
        if not any(rivals[p] for p in points):
            self._widen_until_offered(points[0])
        self._ceiling = self._just_above(min(self._level(p) for p in points if rivals[p]))
        for batch in batches:
            self._ask_each([p for p in batch if not rivals[p]])
        for leaf in members:
            leaf.hide(())
        links = [self._link(p) for p in points if rivals[p] and self._level(p) <= self._ceiling]
        return min(links, key=lambda link: link.level)

    def _just_above(self, length: float) -> float:
        return length + self._margin(length)

    def _level(self, p: int) -> float:
        return max(self._offers.core_lengths[p], self._floors[p])

    def _link(self, p: int) -> Link:
        offer, _, q = self._offers.exactly(p, self._rivals[p])
        return Link(max(offer, self._offers.cores[p]), p, q)

    def _widen_until_offered(self, p: int) -> None:
        # A level of 0 gives no scale, so then start well below the last component's link.
        guess = self._level(p) or self._ceiling / 8
        radius = max(guess, self._offers.tree.blur)  # a subnormal float might never grow
        while not self._rivals[p]:
            radius *= self._growth
            self._floors[p], self._rivals[p] = self._offers.lowest(p, radius)

    def _ask_each(self, batch: list[int]) -> None:
        """Find the offer to each of these points, unless its link is surely above the ceiling."""
        offers, floors, core_lengths = self._offers, self._floors, self._offers.core_lengths
        latest: Sequence[int] = ()  # the last rivals, which are likely to suit the next point too
        while batch:
            p, radius = batch.pop(), self._ceiling
            if floors[p] > radius or core_lengths[p] > radius:
                continue
            is_far = radius > FAR * core_lengths[p] and len(batch) > FEW
            if is_far:
                radius = min([radius * self._growth, *offers.of(p, latest)])
            floors[p], self._rivals[p] = offers.lowest(p, radius)
            if self._rivals[p]:
                latest = self._rivals[p]
                self._ceiling = min(self._ceiling, self._just_above(self._level(p)))
            if is_far:
                batch = self._raise_floors(p, batch)

    def _raise_floors(self, p: int, batch: list[int]) -> list[int]:
        """By the triangle inequality, an offer to q is at least that to p less the length between.

        Two margins cover the rounding of those three lengths. Return the points still worth asking.
        """
        floors = self._floors
        floor = floors[p] - 2 * self._margin(floors[p])
        for q, length in zip(batch, self._offers.distances.lengths_from(p, batch), strict=True):
            if floor - length > floors[q]:
                floors[q] = floor - length
        return [q for q in batch if floors[q] <= self._ceiling]
