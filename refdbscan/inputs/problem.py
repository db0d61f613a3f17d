"""All that a clustering depends on, as one value."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from refdbscan.errors import InputError
from refdbscan.inputs.containers import Values, types_in
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.frames import by_headings
from refdbscan.inputs.numbers import NumberLike, Rational, as_length, as_whole
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.times import TIME_TYPES, refuse_times
from refdbscan.inputs.weights import read_weights
from refdbscan.metrics import Ball, Distances, MetricLike, Rows, as_metric


@dataclass(frozen=True)
class Problem:
    """Checked input. For a variant, such as another eps, use ``dataclasses.replace``."""

    distances: Distances
    eps: Fraction
    min_pts: int
    weights: Sequence[Rational] | None
    convention: Convention

    def __len__(self) -> int:
        return self.distances.size

    def ball(self) -> Ball:
        """The exact neighbour relation."""
        return Ball(self.distances, self.eps, closed=self.convention.closed)


def read_problem(
    points: PointsLike,
    eps: NumberLike,
    min_pts: int,
    metric: MetricLike = DEFAULT_METRIC,
    weights: Values | None = None,
    convention: Convention = Convention(),
) -> Problem:
    """Check the arguments of :func:`~refdbscan.dbscan` (clause ``points``)."""
    radius = as_length(eps, "eps")
    if not isinstance(convention, Convention):
        raise InputError(f"convention must be a Convention, not {convention!r}")
    if radius == 0 and not convention.closed:
        raise InputError("eps must be above 0 for an open ball: no distance is less than 0")
    distances = read_distances(points, metric)
    distances.check_symmetry(radius, closed=convention.closed)
    checked = None if weights is None else read_weights(weights, points, distances.size)
    return Problem(distances, radius, as_whole(min_pts, "min_pts", least=1), checked, convention)


def read_distances(points: PointsLike, metric: MetricLike) -> Distances:
    """Check the points as the metric needs them."""
    chosen, types = as_metric(metric), " ".join(dict.fromkeys(types_in(points))).strip()
    if chosen.rows is not Rows.OBJECTS and TIME_TYPES.search(types):
        refuse_times(types)
    has_named_fields = "[(" in types  # NumPy prints such a type as a list of (name, type)
    if hasattr(points, "columns") or has_named_fields:
        places, named = chosen.rows is Rows.PLACES, metric is not DEFAULT_METRIC
        coordinates = chosen.rows not in (Rows.DISTANCES, Rows.OBJECTS)
        points = by_headings(points, places=places, metric_was_named=named, coordinates=coordinates)
    return chosen.measure(points)
