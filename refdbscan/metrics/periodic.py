"""Euclidean distance in a box whose opposite sides are joined."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Context, Inexact
from fractions import Fraction
from functools import cached_property
from typing import Self

from refdbscan.errors import InputError
from refdbscan.inputs.containers import as_list
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import MAX_DIGITS, Number, NumberLike, as_number, to_floats
from refdbscan.inputs.points import Points, PointsLike, read_points
from refdbscan.inputs.precision import Precision
from refdbscan.metrics.distances import Distances, Key
from refdbscan.metrics.floats import Arithmetic, Formula, norm_formulas, nothing_rounds
from refdbscan.metrics.metric import Metric
from refdbscan.metrics.minkowski import Minkowski
from refdbscan.metrics.rounding import SAFETY
from refdbscan.metrics.vectors import LazyRows, whole_row


@dataclass(frozen=True, init=False)
class Periodic(Metric):
    """Euclidean distance to the nearest image, in a box that wraps around.

    ``box`` has one length for each axis, or ``None`` where that axis does not wrap. Points may
    lie outside the box.

    >>> from refdbscan import dbscan
    >>> dbscan([[0, 0], [9, 0], [0, 9]], eps=1, min_pts=2, metric=Periodic([10, None])).labels
    (0, 0, -1)
    >>> Periodic([10, None]).name
    'periodic-10xnone'
    """

    box: tuple[Number | None, ...]

    def __init__(self, box: Iterable[NumberLike | None]) -> None:
        lengths = tuple(None if x is None else _as_side(x) for x in as_list(box, "box"))
        if not any(lengths):
            raise InputError("box must give the length of at least one axis")
        object.__setattr__(self, "box", lengths)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The metric called ``periodic-`` and then this text. Lengths are as they are written."""
        return cls([None if word == "none" else _parse_side(word) for word in text.split("x")])

    @property
    def name(self) -> str:
        return "periodic-" + "x".join("none" if x is None else _spell(x) for x in self.box)

    @property
    def dimension(self) -> int:
        return len(self.box)

    @property
    def norm(self) -> float:
        return 2

    @property
    def periods(self) -> Sequence[float | None]:
        return [None if length is None else float(length) for length in self.box]

    def measure(self, points: PointsLike) -> Distances:
        checked = read_points(points)
        if len(checked) and len(checked.columns) != len(self.box):
            count = len(checked.columns)
            raise InputError(f"the box has {len(self.box)} lengths, but row 0 has {count} numbers")
        return NearestImages(self, checked)


def _as_side(value: object) -> Number:
    length = Fraction(as_number(value, "a length of box"))
    if not 1e-100 <= length <= 1e100:
        raise InputError(f"a length of box must be from 1e-100 to 1e100, not {show(length)}")
    return float(length) if float(length) == length else length


def _parse_side(word: str) -> Number:
    try:
        return Fraction(word) if "/" in word else Context(prec=MAX_DIGITS).create_decimal(word)
    except (ValueError, ArithmeticError):
        raise InputError(f"each L of periodic-LxL must be a number or none, not {word!r}") from None


def _spell(length: Number) -> str:
    """The exact value: as a decimal if it has one, or else as a fraction."""
    top, bottom = length.as_integer_ratio()
    try:
        return f"{Context(prec=MAX_DIGITS, traps=[Inexact]).divide(top, bottom):f}"
    except Inexact:
        return f"{top}/{bottom}"


class NearestImages(Distances):
    """The key is the squared distance. The index sees each axis that wraps as a circle."""

    def __init__(self, metric: Periodic, points: Points) -> None:
        self.metric, self.points, self.size = metric, points, len(points)
        self._box, self._periods = metric.box, metric.periods
        self._sides = [period for period in self._periods if period]
        self._plain = Minkowski(2).measure(points)  # the same points, with no wrapping

    @cached_property
    def _floats(self) -> LazyRows:
        """The points, moved into the box exactly and then rounded."""
        sides = zip(self.points.columns, self._box, strict=False)  # there may be no columns
        return LazyRows([_wrapped(column, length) for column, length in sides])

    @cached_property
    def slack(self) -> Sequence[float]:
        """A wrapped gap is off by 4u of its side: both coordinates, their gap and the side."""
        in_box = self.relative_error * math.hypot(*self._sides)
        return [in_box + slack for slack in self._plain.slack]

    def estimate(self, p: int, q: int) -> float:
        gaps = []
        for x, y, period in zip(self._floats[p], self._floats[q], self._periods, strict=True):
            gap = abs(x - y)
            gaps.append(min(gap, period - gap) if period else gap)
        return math.hypot(*gaps)

    def key(self, p: int, q: int) -> Key:
        axes, rows = len(self._box), self.points.rows
        whole, denominator = whole_row([*rows[p], *rows[q], *(x or 0 for x in self._box)])
        total = 0
        for x, y, period in zip(whole, whole[axes:], whole[2 * axes :], strict=False):
            gap = min((x - y) % period, (y - x) % period) if period else x - y
            total += gap * gap
        return Fraction(total, denominator * denominator)

    def key_of(self, distance: Fraction) -> Key:
        return self._plain.key_of(distance)

    def distance_of(self, key: Key) -> Fraction:
        return self._plain.distance_of(key)

    @cached_property
    def axes(self) -> Sequence[Sequence[Number]]:
        axes: list[Sequence[Number]] = []
        for axis, column in enumerate(self._floats.columns):
            if period := self._periods[axis]:
                radius = period / math.tau
                angles = [x / radius for x in to_floats(column)]
                axes.append([radius * math.cos(angle) for angle in angles])
                axes.append([radius * math.sin(angle) for angle in angles])
            else:
                axes.append(self.points.columns[axis])
        return axes

    def span(self, distance: Fraction) -> tuple[Fraction, Fraction]:
        """On a circle, a chord is shorter than its arc, by the factor sin(a) / a.

        Here a is half the arc's angle. The factor is least on the smallest circle, and for the
        longest arc, which is the distance itself or half that circle.
        """
        half_angle = math.pi * float(min(distance / Fraction(min(self._sides)), Fraction(1, 2)))
        shortening = math.sin(half_angle) / half_angle if half_angle else 1
        blur = Fraction(4 * self.relative_error * math.hypot(*self._sides))  # of the rounded axes
        return distance * Fraction(shortening - self.relative_error) - blur, distance + blur

    def lengths_from(self, p: int, others: Iterable[int]) -> list[float]:
        return [self.estimate(p, q) for q in others]  # chords would not keep the order

    @property
    def blur(self) -> float:
        """Two pairs have four points. That is also more than the rounding of the axes."""
        return 4 * max(self.slack)

    def rounding(self, precision: Precision) -> Sequence[float | Fraction]:
        """A coordinate is stored and subtracted, and as many rounded sides are taken from it."""
        box = Fraction(math.hypot(*self._sides))
        return [2 * SAFETY * (Fraction(length) + box) for length in self._plain.lengths]

    def is_immune_tie(self, p: int, q: int, eps: Fraction, precision: Precision) -> bool:
        rows = self.points.rows[p], self.points.rows[q]
        lengths = [eps, *(length for length in self._box if length)]
        # Some programs first move the points into the box, and that must not round either.
        moved = [self._in_box(row) for row in rows]
        return all(nothing_rounds(a, b, lengths, precision) for a, b in (rows, moved))

    def _in_box(self, row: Sequence[Number]) -> list[Number]:
        sides = zip(row, self._box, strict=True)
        return [x if side is None else Fraction(x) % Fraction(side) for x, side in sides]

    def formulas(self) -> dict[str, Formula]:
        return norm_formulas(self._rounded_gaps, 2)

    def _rounded_gaps(self, p: int, q: int, how: Arithmetic) -> list[float]:
        gaps, rows = [], self.points.rows
        for x, y, period in zip(rows[p], rows[q], self._periods, strict=True):
            gap = how.step(how.store(x) - how.store(y))
            gaps.append(abs(how.step(math.remainder(gap, how.store(period))) if period else gap))
        return gaps


def _wrapped(column: Sequence[Number], length: Number | None) -> Sequence[float]:
    if length is None:
        return to_floats(column)
    period = float(length)
    return [
        x if 0 <= x <= period else float(Fraction(exact) % Fraction(length))
        for x, exact in zip(to_floats(column), column, strict=True)
    ]
