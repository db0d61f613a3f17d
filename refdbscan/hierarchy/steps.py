"""The hierarchy, seen only at the values of eps that have three digits (clause ``step``).

That leaves few levels, and each is a number that a person can type. Equal distances have the same
step, so nothing that is worked out from the steps depends on the order of the rows.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from itertools import pairwise
from typing import NamedTuple

from refdbscan.hierarchy.dendrogram import Dendrogram
from refdbscan.links import Level, Link

_THREE_DIGITS = Context(prec=3, rounding=ROUND_CEILING)


def step_up(eps: float) -> float:
    """The least step that is not below a float as it is printed.

    >>> step_up(0.1), step_up(0.12301), step_up(999.5)
    (0.1, 0.124, 1000.0)
    """
    return float(_THREE_DIGITS.create_decimal(repr(eps)))


def safely_below(step: float) -> float:
    """An eps that reaches no link of a step above 0, whether as a float or as it is printed.

    One step down will not do: a level of just 3/10 has the step 0.301, as the float 0.3 is less.
    """
    below = _THREE_DIGITS.next_minus(Decimal(repr(step)))
    return float(_THREE_DIGITS.next_minus(below))


def printed(step: float) -> str:
    """The few digits that a step was made from, at any magnitude."""
    return repr(step).removesuffix(".0")


class EpsRange(NamedTuple):
    """The values of eps from ``low`` to ``high``, with both ends."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{printed(self.low)} to {printed(self.high)}"

    def holds(self, eps: float) -> bool:
        """Whether an eps is in the range."""
        return self.low <= eps <= self.high

    def width(self) -> float:
        """How many times the low end the high end is. From 0, that is infinite."""
        return self.high / self.low if self.low > 0 else math.inf

    def middle(self) -> float:
        """The geometric mean of the ends, to two digits if that is in the range, or else three.

        From 0, it is half the high end.

        >>> EpsRange(0.1, 0.3).middle(), EpsRange(0.171, 0.176).middle()
        (0.17, 0.173)
        """
        mean = math.sqrt(self.low) * math.sqrt(self.high)  # the product might overflow
        mean = mean or self.high / 2
        short = float(f"{mean:.2g}")
        return short if self.holds(short) else float(f"{mean:.3g}")


class Steps:
    """The links of a spanning tree, lowest first, each taken at its step.

    Attributes:
        of_links: The step of each link.
        ranges: For each finite step that has a link, the range from it until the next link.
        dendrogram: It has one level for each step: that of the step's first link.
    """

    def __init__(self, size: int, links: Sequence[Link]) -> None:
        self.size = size
        self.of_links = list(_steps_of(links))
        finite = sorted(set(self.of_links) - {math.inf})
        self.ranges = dict(zip(finite, _ranges(finite), strict=True))
        levels: dict[float, Level] = {}
        taken = [
            link._replace(level=levels.setdefault(step, link.level))
            for step, link in zip(self.of_links, links, strict=True)
        ]
        self.dendrogram = Dendrogram(size, taken)
        self._step_of = {level: step for step, level in levels.items()}
        self._positive = [step for step in finite if step > 0] or [1.0]

    def density(self, level: Level) -> float:
        """1 / step², as in a plane (clause ``guides``), in a unit that keeps it within floats."""
        step, unit = self._step_of[level], self._positive[len(self._positive) // 2]
        # Copies of one point would be infinitely dense, and so outweigh any cluster of them.
        ratio = step / unit if step > 0 else 0.8 * (self._positive[0] / unit)
        return min(max(ratio, 1e-100), 1e100) ** -2

    def merges(self) -> Iterator[tuple[float, int, list[int]]]:
        """Each component that forms at a finite step, lowest first: the step, it, and its parts."""
        for whole, parts in self.dendrogram.parts.items():
            step = self._step_of[self.dendrogram.levels[whole]]
            if step < math.inf:
                yield step, whole, parts


def _steps_of(links: Sequence[Link]) -> Iterator[float]:
    step = 0.0
    for level, _, _ in links:
        # The levels ascend, so one that is surely below the last step has that step too.
        if level.high >= step:
            step = step_up(level.rounded_up())
        yield step


def _ranges(steps: Sequence[float]) -> Iterator[EpsRange]:
    for step, following in pairwise(steps):
        yield EpsRange(step, max(step, safely_below(following)))
    for last in steps[-1:]:  # nothing changes from here on
        yield EpsRange(last, max(last, step_up(min(2 * last, 1e308))))
