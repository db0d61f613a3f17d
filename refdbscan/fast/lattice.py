"""A sketch rounded to whole numbers, which is what lanes can hold."""

import math
from collections.abc import Sequence
from operator import sub

from refdbscan.fast.sketch import Sketch
from refdbscan.fast.tiles import gather
from refdbscan.metrics.minkowski import float_distance

SHARPNESS = 300  # rounding leaves 1/300 of the radius in doubt, unless the points span too far


class Lattice:
    """Some points of a sketch, rounded down to whole steps (theorem ``lanes-are-faithful``).

    Rounding moves each difference by less than a step, and lanes for the 1-norm and the
    ∞-norm lose one more. Lanes measure other norms as Euclidean, and square the distance.

    Attributes:
        sure: Points whose measure is at most this are neighbours.
        possible: Points whose measure is above this are not.
        reach: The most by which neighbours differ on one axis.
        spans: The length of each axis. No two points are more than 2**30 apart.
    """

    def __init__(self, sketch: Sketch, points: Sequence[int]) -> None:
        self.points, columns = points, sketch.columns
        if points != range(len(sketch)):
            columns = list(map(gather(points), columns))
        self.norm = sketch.norm if sketch.norm in (1, math.inf) else 2
        stretch = math.pow(len(columns), 1 / self.norm - 1 / sketch.norm)  # from norm to norm
        inner, outer = sketch.inner * min(stretch, 1), sketch.outer * max(stretch, 1)
        power, lost = (2, 1.001) if self.norm == 2 else (1, 2.001)
        blur = lost * math.pow(len(columns), 1 / self.norm)

        lows, highs = list(map(min, columns)), list(map(max, columns))
        extent = float_distance(lows, highs, self.norm) + outer
        scale = min(max(SHARPNESS * blur / outer, 2 ** (30 / power) / extent), 2**30 / extent)
        self.sure: int = math.floor(max(inner * scale - blur, 0) ** power) - 1
        self.possible: int = math.ceil((outer * scale + blur) ** power)
        self.reach = math.ceil(sketch.outer * scale) + 1
        self.spans = [math.ceil(span * scale) for span in map(sub, highs, lows)]

        floor, self.squares = math.floor, [0] * len(points)
        self.columns: list[list[int]] = []
        for column, low in zip(columns, lows, strict=True):
            whole = [floor((x - low) * scale) for x in column]
            self.squares = [total + x * x for total, x in zip(self.squares, whole, strict=True)]
            self.columns.append(whole)
