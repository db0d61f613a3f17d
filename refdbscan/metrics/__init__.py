"""Is this pair within eps? Each metric measures, and :class:`Ball` decides.

To add a metric, write a file with its ``Metric`` and its ``Distances``, and give it a row below.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from refdbscan.errors import InputError
from refdbscan.metrics.ball import Ball
from refdbscan.metrics.cosine import Cosine
from refdbscan.metrics.distances import Distances
from refdbscan.metrics.given import Function, Precomputed
from refdbscan.metrics.haversine import Haversine, HaversineInRadians
from refdbscan.metrics.metric import Metric, Rows
from refdbscan.metrics.minkowski import Minkowski
from refdbscan.metrics.periodic import Periodic

__all__ = ["Ball", "Distances", "Haversine", "Metric", "Minkowski", "Periodic", "Rows"]

MetricLike: TypeAlias = str | Metric | Callable[[Any, Any], object]

NAMED: dict[str, Metric] = {
    "euclidean": Minkowski(2),
    "manhattan": Minkowski(1),
    "chebyshev": Minkowski(math.inf),
    "cosine": Cosine(),
    "haversine": HaversineInRadians(),
    "haversine-km": Haversine(),
    "precomputed": Precomputed(),
}
FAMILIES: dict[str, Callable[[str], Metric]] = {  # each reads what follows the hyphen
    "minkowski-P": Minkowski.parse,
    "haversine-R": Haversine.parse,
    "periodic-LxL": Periodic.parse,
}
METRIC_NAMES = tuple(NAMED)


def as_metric(metric: MetricLike) -> Metric:
    """The metric that a name or a function stands for (clause ``metrics``)."""
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        return Function(metric)
    if isinstance(metric, str) and metric in NAMED:
        return NAMED[metric]
    family, _, parameters = str(metric).partition("-")
    for pattern, parse in FAMILIES.items():
        if parameters and pattern.startswith(f"{family}-"):
            return parse(parameters)
    raise InputError(f"metric must be one of {', '.join([*NAMED, *FAMILIES])}, not {metric!r}")


def parse_metric(name: str) -> str | Metric:
    """A name as an implementation receives it: as it is, or as an object if it has parameters."""
    return name if name in NAMED else as_metric(name)
