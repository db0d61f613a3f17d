"""Cosine distance: one minus the cosine of the angle between two vectors."""

import math
from array import array
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import mul

from refdbscan.errors import InputError
from refdbscan.inputs.numbers import Number, to_floats
from refdbscan.inputs.points import Points, PointsLike, read_points
from refdbscan.inputs.precision import Precision
from refdbscan.inputs.sparse import read_sparse
from refdbscan.metrics.distances import Distances, Key
from refdbscan.metrics.floats import Arithmetic, Formula
from refdbscan.metrics.metric import Metric, Rows
from refdbscan.metrics.roots import root
from refdbscan.metrics.rounding import SAFETY
from refdbscan.metrics.rulers import Ruler, quick_whole_row
from refdbscan.metrics.sparse import SparseDistances
from refdbscan.metrics.vectors import whole_row


@dataclass(frozen=True)
class Cosine(Metric):
    """The metric called ``cosine``."""

    rows = Rows.DIRECTIONS

    @property
    def name(self) -> str:
        return "cosine"

    def measure(self, points: PointsLike) -> Distances:
        if sparse := read_sparse(points):
            return SparseCosines(self, sparse)
        return CosineDistances(self, read_points(points))


class CosineDistances(Distances):
    """The key is ``-cos * |cos|``, which is rational. Estimates and the index use unit vectors.

    Each coordinate of a unit vector is off by at most 5u of itself: the rounding of the input
    counts once in it and once in the length, ``hypot`` twice and the division once. So the
    vector is off by 5u, and a chord by 10u plus 3u of itself: 16u, as no chord exceeds 2.
    """

    def __init__(self, metric: Cosine, points: Points) -> None:
        self.metric, self.points, self.size = metric, points, len(points)
        self.float_rows = [_unit(row, number) for number, row in enumerate(points.rows)]
        self._wholes: dict[int, tuple[Sequence[int], int]] = {}

    @cached_property
    def slack(self) -> Sequence[float]:
        """Half the square of a chord is then off by 2 x 16u, and 2u more: less than this."""
        return [self.relative_error] * self.size

    def estimate(self, p: int, q: int) -> float:
        return math.dist(self.float_rows[p], self.float_rows[q]) ** 2 / 2  # chord² = 2 - 2 cos

    def key(self, p: int, q: int) -> Key:
        (a, square_a), (b, square_b) = self._whole(p), self._whole(q)
        dot = sum(map(mul, a, b))
        return Fraction(-dot * abs(dot), square_a * square_b)

    def _whole(self, p: int) -> tuple[Sequence[int], int]:
        """A multiple of a row in integers, and its squared length."""
        if p not in self._wholes:
            row = quick_whole_row(self.points.rows[p])
            self._wholes[p] = row, sum(map(mul, row, row))
        return self._wholes[p]

    @cached_property
    def ruler(self) -> Ruler:
        return _CosineRuler(self)

    def key_of(self, distance: Fraction) -> Key:
        return (distance - 1) * abs(distance - 1)

    def distance_of(self, key: Key) -> Fraction:
        cosine = root(max(key, -key), 2)
        if key >= 0:
            return 1 + cosine
        return (1 + Fraction(key)) / (1 + cosine)  # 1 - cos, without the cancellation

    @cached_property
    def axes(self) -> Sequence[Sequence[Number]]:
        # Arrays keep each axis together in memory, which makes every pass along it quicker.
        values = array("d", chain.from_iterable(self.float_rows))
        dimension = len(self.points.columns)
        return [values[axis::dimension] for axis in range(dimension)]

    def span(self, distance: Fraction) -> tuple[Fraction, Fraction]:
        chord = math.sqrt(2 * min(distance, Fraction(3)))  # beyond 2, it takes in every pair
        return Fraction(chord - self.blur), Fraction(chord + self.blur)

    @property
    def blur(self) -> float:
        return 4 * self.relative_error  # more than the 16u of each of two chords

    @property
    def float_shift(self) -> float:
        """Rounding turns a vector by up to u, unless it is so short that it underflows."""
        is_long = (math.hypot(*to_floats(row)) > 1e-290 for row in self.points.rows)
        return self.relative_error if all(is_long) else math.inf

    def spots(self) -> Sequence[Hashable]:
        """Parallel rows are multiples of one shortest row of integers."""
        found = []
        for row in map(quick_whole_row, self.points.rows):
            divisor = math.gcd(*row)
            found.append(tuple([x // divisor for x in row]))
        return found

    def rounding(self, precision: Precision) -> Sequence[float | Fraction]:
        return [_rounding(len(self.points.columns), precision)] * self.size

    def equal_rows_round_alike(self) -> bool:
        return False  # the dot product and the two lengths round, each in its own way

    def formulas(self) -> dict[str, Formula]:
        return {
            "the dot product divided by the lengths": self._by_quotient,
            "the dot product of unit vectors": self._by_unit_vectors,
        }

    def _by_quotient(self, p: int, q: int, eps: Fraction, how: Arithmetic) -> float:
        (a, length_a), (b, length_b) = self._stored(p, how), self._stored(q, how)
        cosine = how.step(how.total(map(mul, a, b)) / how.step(length_a * length_b))
        return how.finish(1 - cosine) - how.finish(eps)

    def _by_unit_vectors(self, p: int, q: int, eps: Fraction, how: Arithmetic) -> float:
        (a, length_a), (b, length_b) = self._stored(p, how), self._stored(q, how)
        unit_a = [how.step(x / length_a) for x in a]
        unit_b = [how.step(x / length_b) for x in b]
        return how.finish(1 - how.total(map(mul, unit_a, unit_b))) - how.finish(eps)

    def _stored(self, p: int, how: Arithmetic) -> tuple[list[float], float]:
        row = list(map(how.store, self.points.rows[p]))
        return row, how.step(math.sqrt(how.total(map(mul, row, row))))


class SparseCosines(SparseDistances):
    """The same on sparse rows, which are searched as unit vectors in the 2-norm."""

    def _in_floats(self, p: int) -> Sequence[float]:
        return _unit(list(self.points.entries[p].values()) or [0], p)

    @cached_property
    def slack(self) -> Sequence[float]:
        return [self.relative_error] * self.size

    def estimate(self, p: int, q: int) -> float:
        return super().estimate(p, q) ** 2 / 2

    def floors(self, p: int) -> Iterable[tuple[int, float]]:
        slack = 2 * self.relative_error
        return enumerate([square / 2 - slack for square in self._lows(p)])

    def key(self, p: int, q: int) -> Key:
        are_perpendicular = self.points.entries[p].keys().isdisjoint(self.points.entries[q])
        return 0 if are_perpendicular else super().key(p, q)

    def rounding(self, precision: Precision) -> Sequence[float | Fraction]:
        return [_rounding(len(self.points.columns), precision)] * self.size


def _rounding(axes: int, precision: Precision) -> float:
    """A cosine is off by a share of 1, however small the distance."""
    sums = SAFETY * (axes + 2) / 2
    if precision.of_sums == precision:
        return sums
    # In half precision, storing turns a vector by up to u, and the cosine is rounded too.
    return 2 + sums * precision.of_sums.roundoff / precision.roundoff


class _CosineRuler(Ruler):
    """``distance_of`` in floats, and ``key_of`` with the denominators multiplied out."""

    def to_float(self, key: Fraction) -> float:
        top, bottom = key.as_integer_ratio()
        cosine = math.sqrt(abs(top) / bottom)
        return 1 + cosine if top >= 0 else (bottom + top) / bottom / (1 + cosine)

    def _reaches(self, distance: float | Decimal, key: Fraction) -> bool:
        top, bottom = distance.as_integer_ratio()
        beyond_one = top - bottom
        return beyond_one * abs(beyond_one) * key.denominator >= key.numerator * bottom * bottom


def _unit(row: Sequence[Number], number: int) -> tuple[float, ...]:
    floats = to_floats(row)
    if not 1e-290 < math.hypot(*floats) < 1e290:  # rescale exactly, into the range of floats
        whole, _ = whole_row(row)
        widest = max(map(abs, whole))
        if widest == 0:
            raise InputError(f"row {number} is a zero vector, which has no cosine distance")
        floats = [x / widest for x in whole]
    length = math.hypot(*floats)
    return tuple([x / length for x in floats])
