"""Whether some points weigh enough to make a core, with the shortcuts that are safe."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat
from operator import le

from refdbscan.exact import Rational
from refdbscan.fast.tiles import gather


class Masses:
    """The weights of the points, and the total that is needed."""

    def __init__(self, weights: Sequence[Rational], needed: int) -> None:
        self._weights, self._needed = weights, needed
        self._unweighted = weights.count(1) == len(weights)
        self.monotone = self._unweighted or min(weights) >= 0  # more points never weigh less

    def counts(self, points: Sequence[int]) -> tuple[float, float]:
        """Of these points, fewer than the first number never suffice, and the second always do."""
        weights = [1] if self._unweighted else gather(points)(self._weights)
        least, most = (
            -(-self._needed // weight) if weight > 0 else math.inf
            for weight in (max(weights), min(weights))
        )
        return least, most

    def suffice(self, points: Iterable[int]) -> bool:
        """Whether the points weigh enough; it takes no more of them than it must."""
        weights = map(self._weights.__getitem__, points)
        if not self.monotone:
            return sum(weights) >= self._needed
        return any(map(le, repeat(self._needed), accumulate(weights)))


def in_whole_units(weights: Sequence[Rational], needed: int) -> tuple[list[Rational], int]:
    """Scale both alike, so that most weights become integers, which add far faster."""
    ratios = [weight.as_integer_ratio() for weight in weights]
    unit = math.lcm(*sorted({bottom for _, bottom in ratios})[-16:])
    scaled = [
        weight * unit if unit % bottom else top * (unit // bottom)
        for weight, (top, bottom) in zip(weights, ratios, strict=True)
    ]
    return scaled, needed * unit
