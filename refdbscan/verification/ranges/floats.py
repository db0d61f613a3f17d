"""From exact distances to the floats that a user passes as eps (clause ``fit``)."""

import math
import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import TypeAlias

from refdbscan.inputs.problem import Problem
from refdbscan.links import Level
from refdbscan.metrics import Ball

LARGEST = sys.float_info.max
MOST_DIGITS = 17  # tell any two floats apart

# The eps that a float stands for, such as its value, or its printed digits. It must keep order.
Reading: TypeAlias = Callable[[float], Fraction]


@dataclass(frozen=True)
class Fit:
    """A ``min_pts``, and the range of eps in which some labels are valid (clause ``fit``).

    Attributes:
        low: The least float at which they are valid.
        high: The greatest, or infinity if no float is too large.
        eps: A float in the range, with as few digits as can be.
    """

    min_pts: int
    low: float
    high: float
    eps: float

    @classmethod
    def between(cls, min_pts: int, low: float, high: float) -> "Fit":
        """The fit whose least and greatest floats are these."""
        high = math.inf if high == LARGEST else high
        return cls(min_pts, low, high, short_number(low, high))


def least_float(problem: Problem, level: Level, reading: Reading) -> float:
    """The least float whose ball holds the pair of a level; infinity if none does."""
    if level.q is None:
        return math.inf
    distances, closed = problem.distances, problem.convention.closed
    key = distances.key_of(Fraction(0)) if level.p == level.q else distances.key(level.p, level.q)

    def holds(rank: int) -> bool:
        return Ball(distances, reading(_with_rank(rank)), closed=closed).by_key(key)

    below, above = _rank(max(level.low, 0.0)), _rank(min(level.high, LARGEST))
    if holds(below) or not holds(above):  # the level's own bounds do not enclose the answer
        below, above = -1, _rank(math.inf)
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (below, middle) if holds(middle) else (middle, above)
    return _with_rank(above)


def _rank(value: float) -> int:
    """How many floats there are from 0 up to this one. Its bits say just that."""
    return int.from_bytes(struct.pack(">d", value))


def _with_rank(rank: int) -> float:
    return float(struct.unpack(">d", rank.to_bytes(8))[0])


def short_number(low: float, high: float) -> float:
    """A float from ``low`` to ``high`` with the fewest digits, and of those nearest the middle.

    >>> short_number(0.2871, 0.3342), short_number(0.2871, 0.2959), short_number(23, math.inf)
    (0.3, 0.29, 30.0)
    """
    if high == math.inf:
        high = min(2 * low, LARGEST) or 2.0
    middle = low + (high - low) / 2
    for digits in range(1, MOST_DIGITS):
        both = [rounded(middle, digits, way) for way in (ROUND_FLOOR, ROUND_CEILING)]
        if inside := [number for number in both if low <= number <= high]:
            return min(inside, key=lambda number: abs(number - middle))
    return middle


def rounded(value: float, digits: int, way: str) -> float:
    """A float rounded up or down to some significant digits."""
    return float(Context(prec=digits, rounding=way).create_decimal_from_float(value))
