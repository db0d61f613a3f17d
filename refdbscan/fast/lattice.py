"""A sketch rounded to whole numbers, which is what lanes can hold.

Lanes work out a *measure* of each pair: its squared 2-norm, its 1-norm or its ∞-norm.
Claim: a pair whose measure is at most ``sure`` is within the sketch's inner radius, and one whose
measure is above ``possible`` is beyond its outer radius.

1. Any other p-norm is measured as a 2-norm. The 2-norm of a vector is between 1 and
   D**(1/2 - 1/p) times its p-norm, so one of the radii is stretched by that factor.
2. Each coordinate is multiplied by ``scale`` and rounded down, which moves a gap by less than 1.
   The 1-norm and the ∞-norm lose 1 more in their lanes. Float rounding adds 2**30 x 4u, which is
   below 0.001. The norm of D such errors is the ``blur``, and each limit stands off by it.
3. The scale is at most 2**30 over the diagonal of all the points plus the outer radius. So no
   two points, and no limit, come to more than 2**30 plus the blur, before squaring.
"""

import math
import struct
from collections.abc import Sequence
from operator import sub

from refdbscan.fast.sketch import Sketch
from refdbscan.fast.tiles import gather
from refdbscan.metrics.vectors import float_distance

SHARPNESS = 300  # rounding leaves 1/300 of the radius in doubt, unless the points span too far


class Lattice:
    """Some points of a sketch, rounded down to whole steps.

    Attributes:
        sure: Points whose measure is at most this are neighbours.
        possible: Points whose measure is above this are not.
        reach: The most by which neighbours differ on one axis.
        spans: The length of each axis.
        records: Each point's coordinates and squared 2-norm (or 0), as bytes in the ``layout``.
    """

    def __init__(self, sketch: Sketch, points: Sequence[int]) -> None:
        self.points, columns = points, sketch.columns
        if points != range(len(sketch)):
            columns = list(map(gather(points), columns))
        self.norm = sketch.norm if sketch.norm in (1, math.inf) else 2
        stretch = math.pow(len(columns), 1 / self.norm - 1 / sketch.norm)
        inner = sketch.inner * min(stretch, 1)
        outer = sketch.outer * max(stretch, 1)
        power, steps_lost = (2, 1.001) if self.norm == 2 else (1, 2.001)
        blur = steps_lost * math.pow(len(columns), 1 / self.norm)

        lows, highs = list(map(min, columns)), list(map(max, columns))
        diagonal = float_distance(lows, highs, self.norm) + outer
        sharp_enough = SHARPNESS * blur / outer
        free = 2 ** (30 / power) / diagonal  # up to this scale, every tile fits narrow lanes
        scale = min(max(sharp_enough, free), 2**30 / diagonal)
        self.sure: int = math.floor(max(inner * scale - blur, 0) ** power) - 1
        self.possible: int = math.ceil((outer * scale + blur) ** power)
        self.reach = math.ceil(sketch.outer * scale) + 1
        self.spans = [math.ceil(span * scale) for span in map(sub, highs, lows)]

        floor, squares = math.floor, [0] * len(points)
        self.columns: list[list[int]] = []
        for column, low in zip(columns, lows, strict=True):
            whole = [floor((x - low) * scale) for x in column]
            if self.norm == 2:  # in another norm they are not needed, and might not fit
                squares = [total + x * x for total, x in zip(squares, whole, strict=True)]
            self.columns.append(whole)
        self.layout = struct.Struct(f"<{len(columns)}IQ")
        self.records = list(map(self.layout.pack, *self.columns, squares))
