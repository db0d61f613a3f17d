"""Many exact distances: to put them in order, and to round them up (clause ``k-distance``)."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, repeat
from operator import countOf, mul, sub
from typing import TYPE_CHECKING, Any

from refdbscan.inputs.numbers import Number, to_float
from refdbscan.metrics.vectors import whole_row

if TYPE_CHECKING:
    from refdbscan.metrics.distances import Distances, Key

MOST_BITS = 400  # in a whole coordinate or its denominator, so that squares fit in a float


class Ruler:
    """Measures with the metric's own keys. A subclass may have quicker keys of its own."""

    def __init__(self, distances: "Distances") -> None:
        self._distances = distances

    def key(self, p: int, q: int) -> "Key":
        """A number that rises with the distance between two points."""
        return self._distances.key(p, q)

    @cached_property
    def least_key(self) -> "Key":
        """No two different rows have a smaller key."""
        return -math.inf

    def rounded_up(self, key: "Key") -> float:
        """The least float that reaches a key, both by its value and by its printed digits."""
        if key == math.inf:
            return math.inf
        value, reaches = self.to_float(key), self._reaches
        if value == math.inf or reaches(value, key):
            while value > 0 and reaches(below := math.nextafter(value, 0), key):
                value = below
        else:
            value = math.nextafter(value, math.inf)
            while value < math.inf and not reaches(value, key):
                value = math.nextafter(value, math.inf)
        if value == math.inf or reaches(Decimal(repr(value)), key):
            return value
        return math.nextafter(value, math.inf)

    def to_float(self, key: Any) -> float:
        """The distance that has a key, to within a few floats."""
        return to_float(self._distances.distance_of(key))

    def _reaches(self, distance: float | Decimal, key: Any) -> bool:
        return bool(self._distances.key_of(Fraction(distance)) >= key)


class WholeRuler(Ruler):
    """The 1-norm, 2-norm or ∞-norm, in whole units. Keys are integers, which need no reducing."""

    def __init__(self, columns: Sequence[Sequence[int]], per_unit: int, norm: float) -> None:
        self._columns, self._per_unit, self._norm = columns, per_unit, norm
        self._rows = list(zip(*columns, strict=True))
        self._power = 2 if norm == 2 else 1

    def key(self, p: int, q: int) -> int:
        gaps: list[int] = list(map(sub, self._rows[p], self._rows[q]))
        if self._norm == 2:
            return sum(map(mul, gaps, gaps))
        return sum(map(abs, gaps)) if self._norm == 1 else max(map(abs, gaps))

    @cached_property
    def least_key(self) -> int:
        """Different rows differ on some axis, and no norm is below its widest gap."""
        gaps = (b - a for column in self._columns for a, b in pairwise(sorted(set(column))))
        return int(min(gaps, default=0) ** self._power)

    def to_float(self, key: int) -> float:
        return (math.sqrt(key) if self._power == 2 else key) / self._per_unit

    def _reaches(self, distance: float | Decimal, key: int) -> bool:
        top, bottom = distance.as_integer_ratio()
        top *= self._per_unit
        if self._power == 2:
            return top * top >= key * bottom * bottom
        return top >= key * bottom


def norm_ruler(distances: "Distances", norm: float) -> Ruler:
    """A ruler in whole units, if the norm has whole keys and the numbers stay short."""
    values = [x for column in distances.points.columns for x in column]
    found = short_wholes(values) if values and norm in (1, 2, math.inf) else None
    if found is None:
        return Ruler(distances)
    whole, per_unit = found
    size = distances.size
    columns = [whole[start : start + size] for start in range(0, len(whole), size)]
    return WholeRuler(columns, per_unit, norm)


def short_wholes(values: Sequence[Any]) -> tuple[Sequence[int], int] | None:
    """Some numbers as integers over one denominator, unless that takes too many bits."""
    if countOf(map(type, values), float) == len(values):
        return _whole_floats(values)
    ratios = [x.as_integer_ratio() for x in values]
    common = 1
    for bottom in {bottom for _, bottom in ratios}:
        common = math.lcm(common, bottom)
        if common.bit_length() > MOST_BITS:
            return None
    whole = [top * (common // bottom) for top, bottom in ratios]
    return (whole, common) if max(map(int.bit_length, whole)) <= MOST_BITS else None


def _whole_floats(values: Sequence[float]) -> tuple[Sequence[int], int] | None:
    """A float has 53 bits, so the last bit of the smallest one divides them all."""
    _, lowest = math.frexp(min(map(abs, filter(None, values)), default=1.0))
    shift = max(53 - lowest, 0)
    if shift > MOST_BITS or math.hypot(*values) > 2.0 ** (MOST_BITS - shift):
        return None
    return list(map(math.floor, map(mul, values, repeat(2.0**shift)))), 2**shift


def quick_whole_row(row: Sequence[Number]) -> Sequence[int]:
    """A row as integers over some common denominator."""
    whole, _ = short_wholes(row) or whole_row(row)
    return whole
