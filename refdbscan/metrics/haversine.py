"""Great-circle distance between places on a sphere."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul, neg
from typing import Self

from refdbscan.errors import InputError
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import Number, as_number, to_float, to_floats
from refdbscan.inputs.points import Points, PointsLike, read_points
from refdbscan.inputs.precision import Precision
from refdbscan.metrics import precise
from refdbscan.metrics.distances import Distances, Key
from refdbscan.metrics.floats import Arithmetic, Formula
from refdbscan.metrics.metric import Globe, Metric, Rows, parse_parameter
from refdbscan.metrics.rounding import SAFETY
from refdbscan.metrics.vectors import LazyRows

EARTH_RADIUS_KM = 6371.0088


@dataclass(frozen=True)
class Haversine(Metric):
    """Great-circle distance between rows of (latitude, longitude) in degrees.

    Distances, and so eps, are in the unit of the radius. The default is the earth's, in km.

    >>> from refdbscan import dbscan
    >>> london, paris = (51.507, -0.128), (48.857, 2.352)
    >>> dbscan([london, paris], eps=215, min_pts=2, metric=Haversine(radius=3958.8)).labels  # miles
    (0, 0)
    """

    radius: float = EARTH_RADIUS_KM
    rows = Rows.PLACES

    def __post_init__(self) -> None:
        if not 1e-100 <= to_float(as_number(self.radius, "radius")) <= 1e100:
            raise InputError(f"radius must be from 1e-100 to 1e100, not {show(self.radius)}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """The metric called ``haversine-`` and then this text."""
        return cls(parse_parameter(text, "the R of haversine-R"))

    @property
    def name(self) -> str:
        radius = self.globe.radius
        return "haversine-km" if radius == EARTH_RADIUS_KM else f"haversine-{show(radius)}"

    @property
    def dimension(self) -> int:
        return 2

    @property
    def globe(self) -> Globe:
        return Globe(float(self.radius), 360.0)

    def measure(self, points: PointsLike) -> Distances:
        return GreatCircles(self, read_points(points))


class HaversineInRadians(Haversine):
    """The metric called ``haversine``: angles and distances are all in radians."""

    @property
    def name(self) -> str:
        return "haversine"

    @property
    def globe(self) -> Globe:
        return Globe(1.0, math.tau)


class GreatCircles(Distances):
    """The key is the distance to 70 digits. Estimates and the index use unit vectors.

    A longitude is first brought within one turn, exactly. In radians it is then off by at most
    3u x 2 pi, and a latitude by 3u x pi/2. With the sines and their product, a vector is off by
    under 30u. A chord is then off by 60u plus 3u of itself, and the angle between two places,
    which comes from two chords whose squares add up to 4, by under 100u plus 3u of itself.
    """

    tie = precise.TIE

    def __init__(self, metric: Haversine, points: Points) -> None:
        self.metric, self.points, self.size = metric, points, len(points)
        self._radius, self._turn = metric.globe
        self._in_degrees = self._turn == 360
        self._half_turn = Fraction(180) if self._in_degrees else precise.PI
        self._to_radians = math.tau / self._turn
        if self.size:
            self._check()

    def _check(self) -> None:
        if len(self.points.columns) != 2:
            count = len(self.points.columns)
            raise InputError(f"haversine needs rows of (latitude, longitude); row 0 has {count}")
        why = "pi/2: haversine takes radians; for degrees use haversine-km"
        if self._in_degrees:
            why = "90 degrees: the order is latitude, longitude"
        pole = self._turn / 4
        for row, (lat, lon) in enumerate(zip(*map(to_floats, self.points.columns), strict=True)):
            if (
                abs(lat) >= pole
                and abs(Fraction(self.points.columns[0][row])) > self._half_turn / 2
            ):
                given = show(self.points.columns[0][row])
                raise InputError(f"row {row} has latitude {given}, beyond {why}")
            if math.isinf(lon):
                raise InputError(f"row {row} has a longitude beyond the range of float64")

    @cached_property
    def axes(self) -> Sequence[Sequence[Number]]:
        if not self.size:
            return []
        latitudes, longitudes = self.points.columns
        north = [x * self._to_radians for x in to_floats(latitudes)]
        east = [x * self._to_radians for x in self._within_a_turn(longitudes)]
        widths = list(map(math.cos, north))
        return [
            list(map(mul, widths, map(math.cos, east))),
            list(map(mul, widths, map(math.sin, east))),
            list(map(math.sin, north)),
        ]

    def _within_a_turn(self, longitudes: Sequence[Number]) -> list[float]:
        return [
            x if abs(x) <= self._turn else float(Fraction(exact) % (2 * self._half_turn))
            for x, exact in zip(to_floats(longitudes), longitudes, strict=True)
        ]

    @cached_property
    def _units(self) -> LazyRows:
        return LazyRows(self.axes)

    @cached_property
    def slack(self) -> Sequence[float]:
        """Two points bring 160u of the radius, which is more than the 100u of the angle."""
        return [self.relative_error * self._radius] * self.size

    def estimate(self, p: int, q: int) -> float:
        a, b = self._units[p], self._units[q]
        to_q, to_its_antipode = math.dist(a, b), math.dist(a, map(neg, b))
        return 2 * math.atan2(to_q, to_its_antipode) * self._radius

    def key(self, p: int, q: int) -> Key:
        latitudes, longitudes = self.points.columns
        south, north = sorted([Fraction(latitudes[p]), Fraction(latitudes[q])])
        east = abs(Fraction(longitudes[p]) - Fraction(longitudes[q]))
        is_at_a_pole = 2 * abs(north) == self._half_turn
        if south == north and (east == 0 or is_at_a_pole):  # one place, which needs no series
            return 0.0
        in_half_turns = [angle / self._half_turn for angle in (south, north, east)]
        return precise.great_circle(*in_half_turns) * Fraction(repr(self._radius))

    def span(self, distance: Fraction) -> tuple[Fraction, Fraction]:
        angle = to_float(distance) / self._radius
        chord = 2 * math.sin(angle / 2) if angle <= math.pi else 3  # beyond 2: every pair
        return Fraction(chord - self.blur), Fraction(chord + self.blur)

    @property
    def blur(self) -> float:
        return 4 * self.relative_error  # more than the 66u of each of two chords

    @property
    def float_shift(self) -> float:
        """Each of the four angles of a pair moves by at most u of itself."""
        widest = max([max(map(abs, to_floats(c))) for c in self.points.columns], default=0)
        return self.relative_error * widest * self._to_radians * self._radius

    def rounding(self, precision: Precision) -> Sequence[float | Fraction]:
        """An angle is stored, multiplied by a rounded factor, and subtracted: four roundings."""
        scale = 2 * SAFETY * self._radius * self._to_radians
        angles = [abs(float(lat)) + abs(float(lon)) for lat, lon in self.points.rows]
        return [min(scale * angle, 1e300) for angle in angles]

    def magnification(self, eps: Fraction, roundoff: Fraction) -> Fraction:
        """The formula finds h = sin²(a/2) with 8 roundings, and h hardly changes near the antipode.

        A share e of h is an angle of e tan(a/2), or twice that for two angles on either side of
        the error. At the antipode itself, it is an angle of 2 √e.
        """
        share, angle = 8 * float(roundoff), min(to_float(eps) / self._radius, math.pi)
        return Fraction(2 * self._radius * min(share * math.tan(angle / 2), math.sqrt(share)))

    def formulas(self) -> dict[str, Formula]:
        return {"the haversine formula": self._by_haversines}

    def _by_haversines(self, p: int, q: int, eps: Fraction, how: Arithmetic) -> float:
        step = how.step
        stored = map(how.store, (*self.points.rows[p], *self.points.rows[q]))
        lat_p, lon_p, lat_q, lon_q = (step(x * step(self._to_radians)) for x in stored)
        north = step(math.sin(step(lat_p - lat_q) / 2))
        east = step(math.sin(step(lon_p - lon_q) / 2))
        width = step(step(math.cos(lat_p)) * step(math.cos(lat_q)))
        haversine = how.total([north * north, width * step(east * east)])
        angle = 2 * step(math.asin(min(step(math.sqrt(abs(haversine))), 1)))
        return how.finish(angle * step(self._radius)) - how.finish(eps)
