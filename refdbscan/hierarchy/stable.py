"""The ranges of eps over which the large clusters stay the same ones."""

import math
from typing import NamedTuple

from refdbscan.hierarchy.steps import EpsRange, Steps, safely_below

LEAST_WIDTH = 1.15  # of a stable range whose large components hold all the points
GROWN = 0.75  # of the points that they hold at its high end


class Held(NamedTuple):
    """How many points the large components hold."""

    in_all: int
    in_largest: int


class LargeComponents:
    """The components with at least ``least`` points, followed up the steps."""

    def __init__(self, steps: Steps, least: int) -> None:
        self._steps = steps
        self._numbers: dict[float, int] = {}  # how many, from each step where one forms or merges
        self._held: dict[float, Held] = {}  # from each step where one grows
        sizes, number, held = steps.dendrogram.sizes, 0, Held(0, 0)
        for step, whole, parts in steps.merges():
            if sizes[whole] >= least:
                large_parts = [sizes[part] for part in parts if sizes[part] >= least]
                gained = sizes[whole] - sum(large_parts)
                held = Held(held.in_all + gained, max(held.in_largest, sizes[whole]))
                self._held[step] = held
                if len(large_parts) != 1:
                    number += 1 - len(large_parts)
                    self._numbers[step] = number

    def held_at(self, eps: float) -> Held:
        """How many points they hold at an eps."""
        return max((held for step, held in self._held.items() if step <= eps), default=Held(0, 0))

    def most_outside_the_largest(self) -> EpsRange:
        """The first range in which they hold the most points, not counting the largest of them."""
        outside = {step: held.in_all - held.in_largest for step, held in self._held.items()}
        return self._steps.ranges[max(outside, key=outside.__getitem__)]

    def stable_ranges(self) -> tuple[EpsRange, ...]:
        """Where there are several, and none forms or merges for long (clause ``stable-range``)."""
        top = max((found.high for found in self._steps.ranges.values()), default=0.0)
        highs = [*map(safely_below, list(self._numbers)[1:]), top]
        ranges = [
            self._once_grown(low, high)
            for (low, number), high in zip(self._numbers.items(), highs, strict=False)
            if number >= 2 and low <= high
        ]
        return tuple(filter(self._is_wide, ranges))

    def _once_grown(self, low: float, high: float) -> EpsRange:
        """Leave out the start of a range, where many of its clusters' points are still noise."""
        enough = GROWN * self.held_at(high).in_all
        grown = next(step for step, held in self._held.items() if held.in_all >= enough)
        return EpsRange(max(low, grown), high)

    def _is_wide(self, found: EpsRange) -> bool:
        """A few points stay apart by chance more often than many do, so they must last longer."""
        share = self.held_at(found.high).in_all / self._steps.size
        return math.pow(found.width(), share) >= LEAST_WIDTH
