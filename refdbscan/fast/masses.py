"""Whether some points weigh enough to make a core, with the shortcuts that are safe."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from refdbscan.fast.copies import Copies
from refdbscan.fast.tiles import gather
from refdbscan.inputs.numbers import Rational
from refdbscan.neighbourhoods import Space


class Masses:
    """The weights of the points, and the total that is needed.

    Attributes:
        given: For the points whose mass was given outright, whether they are core.
        debt: The most that more points can take away: the size of all the negative weights.
        overall: The :meth:`counts` of all the points, which hold for any of them too.
    """

    def __init__(self, weights: Sequence[Rational], needed: int, given: Mapping[int, bool]) -> None:
        self.weights, self._needed, self.given = weights, needed, given
        self._unweighted = weights.count(1) == len(weights)
        self.debt = 0 if self._unweighted else -sum(weight for weight in weights if weight < 0)
        self.overall = self._counts(weights)

    def counts(self, points: Sequence[int]) -> tuple[float, float]:
        """Of these points, fewer than the first number never suffice, and the second always do."""
        if self._unweighted or len(points) > 1000:  # so many are not worth another sort
            return self.overall
        return self._counts(gather(points)(self.weights))

    def _counts(self, weights: Sequence[Rational]) -> tuple[float, float]:
        lightest_first = sorted(weights)
        return self._count(reversed(lightest_first)), self._count(lightest_first)

    def _count(self, weights: Iterable[Rational]) -> float:
        """How many of these, in order, first make enough. In ascending order, so do any more."""
        totals = enumerate(accumulate(weights), 1)
        return next((number for number, total in totals if total >= self._needed), math.inf)

    def lacking(self, points: Iterable[int]) -> Rational:
        """How much more is needed. It stops at ``-debt`` or less, as no others can undo that."""
        lacking: Rational = self._needed
        weights, settled = self.weights, -self.debt
        for p in points:
            lacking -= weights[p]
            if lacking <= settled:
                break
        return lacking


def masses_of(space: Space, copies: Copies, min_pts: int) -> Masses:
    """The masses of the first copies, in order. Each takes on the weight of its later copies."""
    needed = space.convention.mass_needed(min_pts)
    given = {}
    if space.given_masses:
        for k, p in enumerate(copies.firsts):
            if p in space.given_masses:
                given[k] = space.given_masses[p] >= needed
    weights: list[Rational] = [1] * len(space)
    if space.problem.weights is not None:
        weights, needed = _in_whole_units(space.problem.weights, needed)
    for first, later in copies.later.items():
        weights[first] += sum(gather(later)(weights))
    return Masses(gather(copies.firsts)(weights), needed, given)


def _in_whole_units(weights: Sequence[Rational], needed: int) -> tuple[list[Rational], int]:
    """Scale both alike, so that most weights become integers, which add far faster."""
    ratios = [weight.as_integer_ratio() for weight in weights]
    denominators = sorted({bottom for _, bottom in ratios})
    unit = math.lcm(*denominators[-16:])  # that of them all could have millions of digits
    scaled = [
        weight * unit if unit % bottom else top * (unit // bottom)
        for weight, (top, bottom) in zip(weights, ratios, strict=True)
    ]
    return scaled, needed * unit
