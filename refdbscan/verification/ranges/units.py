"""A range of eps in words, with any familiar mistake of units that leads into it."""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR

from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import to_float
from refdbscan.inputs.problem import Problem
from refdbscan.metrics.metric import Globe
from refdbscan.verification.ranges.floats import MOST_DIGITS, Fit, rounded

KM_IN = {"metres": 0.001, "km": 1.0, "miles": 1.609344}
# In km: the mean, its usual rounding, the equator's, two of popular formulas, and the pole's.
EARTH_RADII = (6371.0088, 6371, 6378.137, 6372.8, 6367, 6356.752)
NARROW = 1.1  # a range whose ends are in a larger ratio holds some factor by chance


def describe(fit: Fit, problem: Problem) -> str:
    """What eps would have to be, as words that follow "would be right if"."""
    low, high = _inner_ends(fit)
    if fit.low == fit.high:
        words = f"eps were exactly {low}"
    elif fit.high == math.inf:
        words = f"eps were {low} or more"
    elif fit.low == 0:
        words = f"eps were {high} or less"
    else:
        words = f"eps were from {low} to {high}"
    globe = problem.distances.metric.globe
    for factor, mistake in _factors(globe) if globe or fit.high <= NARROW * fit.low else ():
        if fit.low <= to_float(problem.eps) * factor <= fit.high:
            return f"{words}, such as {show(problem.eps)} times {show(factor, digits=7)}: {mistake}"
    return f"{words}, such as {show(fit.eps)}" if 0 < fit.low < fit.high < math.inf else words


def _inner_ends(fit: Fit) -> tuple[str, str]:
    """The ends to four digits, or more if they are close. They are rounded into the range."""
    for digits in range(4, MOST_DIGITS):
        low, high = rounded(fit.low, digits, ROUND_CEILING), rounded(fit.high, digits, ROUND_FLOOR)
        if low <= fit.eps <= high and high - low >= 0.8 * (fit.high - fit.low):
            break
    else:
        low, high = fit.low, fit.high
    return repr(low).removesuffix(".0"), repr(high).removesuffix(".0")


def _factors(globe: Globe | None) -> Iterator[tuple[float, str]]:
    """What a mistake multiplies eps by, the likeliest first."""
    if globe:
        yield from _factors_on(globe.radius)
        return
    for meant, km_in_meant in KM_IN.items():
        for taken, km_in_taken in KM_IN.items():
            yield km_in_taken / km_in_meant, f"eps taken as {taken}, and distances as {meant}"
    yield math.radians(1), "eps taken as degrees, and distances as radians"
    yield math.degrees(1), "eps taken as radians, and distances as degrees"


def _factors_on(radius: float) -> Iterator[tuple[float, str]]:
    """A sphere is taken to be the earth, so that its radius tells the unit of its distances."""
    yield radius, "eps taken as radians"
    for unit, km in KM_IN.items():
        yield radius * km / EARTH_RADII[0], f"eps taken as {unit}"
    yield radius * math.radians(1), "eps taken as degrees"
    for km in KM_IN.values():
        if math.isclose(radius * km, EARTH_RADII[0], rel_tol=0.01):
            for other in EARTH_RADII:
                yield radius * km / other, f"an earth radius of {other} km"
