"""``recover``."""

from collections.abc import Hashable, Iterable
from fractions import Fraction

from refdbscan.boxes import Boxes
from refdbscan.errors import InputError
from refdbscan.inputs.containers import Values
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.labels import read_claim
from refdbscan.inputs.lists import Groups
from refdbscan.inputs.numbers import as_whole
from refdbscan.inputs.places import DEFAULT_METRIC
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.problem import Problem, read_distances
from refdbscan.metrics import MetricLike
from refdbscan.result import Clustering
from refdbscan.routes import choose_route
from refdbscan.verification.ranges.ends import Ends
from refdbscan.verification.ranges.floats import Fit, Reading

MOST_MIN_PTS = 50  # that is tried, unless one is given


def recover(
    points: PointsLike,
    labels: Values | Groups | Clustering,
    *,
    min_pts: int | None = None,
    metric: MetricLike = DEFAULT_METRIC,
    convention: Convention = Convention(),
    noise_label: Hashable = -1,
    core_mask: Values | None = None,
    core_indices: Values | None = None,
) -> tuple[Fit, ...]:
    """The parameters at which ``labels`` is a DBSCAN result (clause ``recover``).

    There is one fit for each ``min_pts`` that has any, in rising order. All from 1 to 50 are
    tried, unless one is given. The other arguments are those of :func:`verify`.

    >>> points = [0, 1, 2, 5, 6, 7, 30]
    >>> recover(points, [0, 0, 0, 1, 1, 1, -1], min_pts=2)
    (Fit(min_pts=2, low=1.0, high=2.9999999999999996, eps=2.0),)
    >>> recover(points, [0, 1, 0, 1, 0, 1, -1])
    ()
    """
    if isinstance(labels, Clustering):
        labels = labels.labels
    tried = min_pts_to_try(min_pts)
    return fits(
        points, tried, metric, convention, Fraction, labels, noise_label, core_mask, core_indices
    )


def min_pts_to_try(given: int | None) -> range:
    """The one that is given, or else all the usual ones."""
    if given is None:
        return range(1, MOST_MIN_PTS + 1)
    given = as_whole(given, "min_pts", least=1)
    return range(given, given + 1)


def fits(
    points: PointsLike,
    tried: Iterable[int],
    metric: MetricLike,
    convention: Convention,
    reading: Reading,
    labels: Values | Groups,
    noise_label: Hashable,
    core_mask: Values | None = None,
    core_indices: Values | None = None,
) -> tuple[Fit, ...]:
    """The fits at some values of min_pts, in rising order, if eps is read in a given way."""
    if not isinstance(convention, Convention):
        raise InputError(f"convention must be a Convention, not {convention!r}")
    problem = Problem(read_distances(points, metric), Fraction(0), 1, None, convention)
    claim = read_claim(labels, points, len(problem), noise_label, core_mask, core_indices)
    if not claim.is_well_formed:
        return ()
    ends = Ends(problem, claim, choose_route("auto", problem), Boxes(), reading)
    ends.suspect([p for p, name in enumerate(claim.names) if name is None])
    ends.suspect([p for p, name in enumerate(claim.names) if name is not None])
    one_of_each = list({name: p for p, name in enumerate(claim.names)}.values())
    if len(one_of_each) > 1:
        ends.suspect_pair(one_of_each[0], one_of_each[1])
    found = tuple(filter(None, map(ends.find, tried)))
    for fit in found:  # offer no eps that ``verify`` would refuse
        problem.distances.check_symmetry(reading(fit.eps), closed=convention.closed)
    return found
