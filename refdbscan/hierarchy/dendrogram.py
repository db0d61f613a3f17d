"""Which components there are at each level, and what they fall into below it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from refdbscan.components import Components
from refdbscan.links import Level, Link


def by_level(links: Sequence[Link]) -> Iterator[Sequence[Link]]:
    """Split links that are in ascending order into those of each level."""
    start = 0
    for stop in range(1, len(links) + 1):
        if stop == len(links) or not links[stop - 1].level.ties_with(links[stop].level):
            yield links[start:stop]
            start = stop


class Dendrogram:
    """Components, by number: first each single point, and last the one that holds them all.

    All the links of one level are taken together, so any spanning tree gives the same components.

    Attributes:
        size: How many points there are.
        sizes: How many points each component has.
        levels: For each one with several points, the least eps at which it holds together.
        parts: The components that it falls into below that.
    """

    def __init__(self, size: int, links: Sequence[Link]) -> None:
        self.size, self.sizes = size, [1] * size
        self.levels: dict[int, Level] = {}
        self.parts: dict[int, list[int]] = {}
        sets = Components(size)
        newest = list(range(size))  # the component that each set now is
        for together in by_level(links):
            before = {sets.find(point) for _, p, q in together for point in (p, q)}
            for _, p, q in together:
                sets.merge(p, q)
            merged = defaultdict(list)
            for part in before:
                merged[sets.find(part)].append(newest[part])
            for whole, parts in merged.items():
                newest[whole] = number = len(self.sizes)
                self.sizes.append(sum([self.sizes[part] for part in parts]))
                self.levels[number], self.parts[number] = together[0].level, parts

    def points(self, component: int) -> list[int]:
        """The points of a component."""
        inside = [component]
        for part in inside:
            inside += self.parts.get(part, ())
        return [part for part in inside if part not in self.parts]
