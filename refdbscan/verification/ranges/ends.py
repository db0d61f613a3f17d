"""The two ends of the range of eps in which some labels are valid (theorem ``one-interval``).

Labels can be wrong because eps is too small, or because it is too large. Each point that shows
either gives a bound (theorem ``a-few-points-bound``). So cluster at a bound. If the labels are
valid there, it is the end. If not, the points at fault give a tighter one.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from refdbscan.boxes import Boxes
from refdbscan.classification import Kind
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.numbers import to_float
from refdbscan.inputs.problem import Problem
from refdbscan.links import Level
from refdbscan.metrics.relation import Region
from refdbscan.nearest import closest_pair
from refdbscan.result import Clustering
from refdbscan.routes import solve
from refdbscan.routes.definition import Route
from refdbscan.verification.allowed import is_allowed
from refdbscan.verification.breaches import breaches
from refdbscan.verification.ranges.faults import Faults
from refdbscan.verification.ranges.floats import LARGEST, Fit, Reading, least_float
from refdbscan.verification.ranges.thresholds import Thresholds

# So many give a bound after each clustering. More would cost more time than they save.
FEW_POINTS, FEW_CLUSTERS = 24, 4


class Bound(NamedTuple):
    """A threshold, at any min_pts, that eps must reach if it ``is_needed``, and else must not."""

    is_needed: bool
    at: Callable[[int], Level]


class Ends:
    """Finds the range for one ``min_pts`` after another, in rising order.

    Of ``problem``, only the points and the convention count. It must have no weights.
    """

    def __init__(
        self,
        problem: Problem,
        claim: Claim,
        route: Route,
        boxes: Boxes,
        reading: Reading = Fraction,
    ) -> None:
        self._problem, self._claim, self._route = problem, claim, route
        self._boxes, self._reading = boxes, reading
        self._thresholds = Thresholds(problem, claim, route, boxes)
        # No float outside these two is valid. The low one holds at every larger min_pts too.
        self._low = 0.0 if problem.convention.closed else math.ulp(0.0)
        self._high = LARGEST
        # Up to here no float is too large, at this min_pts or any larger.
        self._not_too_large = LARGEST if _is_one_cluster(claim) else -math.inf
        self._is_all_noise = set(claim.names) <= {None} and not any(claim.cores or ())
        self._bounds: list[Bound] = []  # the last that was of use comes first

    def suspect(self, points: Sequence[int]) -> None:
        """Have a few of these points give bounds, before anything is clustered."""
        self._bounds += self._entries(points)

    def suspect_pair(self, p: int, q: int) -> None:
        """The same for two points with different labels."""
        pair = self._thresholds.nearer_pair(p, q)
        self._bounds.append(Bound(False, partial(self._thresholds.link, *pair)))

    def suspect_core(self, p: int) -> None:
        """The same for a point that must not be core."""
        self._bounds.append(Bound(False, partial(self._thresholds.core, p)))

    def find(self, min_pts: int, known: tuple[Clustering, Faults] | None = None) -> Fit | None:
        """The floats at which the labels are valid, if there are any.

        ``known`` is a clustering at this min_pts that is at hand, with the faults that it shows.
        """
        self._problem, self._high = replace(self._problem, min_pts=min_pts), LARGEST
        self._tighten(list(self._bounds))
        if known:
            self._learn(*known)
        is_large_enough = self._is_all_noise
        while self._is_open() and not is_large_enough:
            is_large_enough = self._try(self._low)
        while self._is_open() and self._high > self._not_too_large:
            self._try(self._high)
        return Fit.between(min_pts, self._low, self._high) if self._is_open() else None

    def _is_open(self) -> bool:
        return self._low <= self._high

    def _try(self, eps: float) -> bool:
        """Whether the labels are valid at this eps. If they are not, a bound moves past it."""
        result = solve(replace(self._problem, eps=self._reading(eps)), self._route)
        if is_allowed(self._claim, result):
            self._not_too_large = max(self._not_too_large, eps)
            return True
        self._learn(result, Faults(self._claim, breaches(self._claim, result, result)))
        return False

    def _learn(self, result: Clustering, faults: Faults) -> None:
        """A point gives a bound sooner than a cluster does, so clusters wait their turn."""
        core = self._thresholds.core
        self._tighten(self._entries(faults.left_out) + self._entries(faults.unreached))
        self._tighten(Bound(False, partial(core, p)) for p in _few(faults.unflagged))
        self._tighten(Bound(True, partial(core, p)) for p in _few(faults.flagged))
        if self._is_open() and not faults.left_out:
            self._keep_apart(result, faults.split)
        if self._is_open() and not faults.unreached:
            self._join(result, faults.merged)

    def _entries(self, points: Sequence[int]) -> list[Bound]:
        def entry(p: int, min_pts: int) -> Level:
            # Below the low bound, a needed level is of no use, and any forbidden one is the end.
            return self._thresholds.entry(p, min_pts, floor=to_float(self._reading(self._low)))

        names = self._claim.names
        return [Bound(names[p] is not None, partial(entry, p)) for p in _few(points)]

    def _tighten(self, bounds: Iterable[Bound]) -> None:
        for bound in bounds:
            if not self._is_open():
                return
            eps = self._as_float(bound.at(self._problem.min_pts))
            if bound.is_needed and eps > self._low:
                self._low = eps
            elif not bound.is_needed and eps <= self._high:
                self._high = math.nextafter(eps, -math.inf)
            else:
                continue
            self._bounds = [bound, *(other for other in self._bounds if other is not bound)]

    def _keep_apart(self, result: Clustering, split: Sequence[int]) -> None:
        """The nearest core points of two names in one cluster must not be linked."""
        names, distances = self._claim.names, self._problem.distances
        for own in self._pieces(result, split):
            cores = [p for p in own if result.kinds[p] is Kind.CORE]
            near = self._boxes.near(distances, cores, result.problem.eps)
            others = [q for q in near if result.kinds[q] is Kind.CORE and names[q] != names[own[0]]]
            p, q = closest_pair(distances, cores, others, self._route.pairs_across)
            self._tighten([Bound(False, partial(self._thresholds.link, p, q))])

    def _join(self, result: Clustering, merged: Sequence[int]) -> None:
        """The points of a name in one cluster must be linked to the rest of that name."""
        names, problem = self._claim.names, self._problem
        for own in self._pieces(result, merged):
            name, cluster = names[own[0]], result.labels[own[0]]
            for radius in min(4 * self._low or math.inf, self._high), self._high:
                reach = self._reading(radius)
                near = self._boxes.near(problem.distances, own, reach)
                rest = [q for q in near if names[q] == name and result.labels[q] != cluster]
                region = Region(rest, reach, reach)
                eps = self._as_float(self._thresholds.lowest_link(own, region, problem.min_pts))
                if eps <= radius:  # then no point farther off has a lower link
                    break
            self._low = max(self._low, min(eps, math.nextafter(radius, math.inf)))
            if not self._is_open():
                return

    def _pieces(self, result: Clustering, faulty: Sequence[int]) -> Iterator[list[int]]:
        """The few smallest sets that share a name and a cluster with some faulty point."""
        keys = list(zip(self._claim.names, result.labels, strict=True)) if faulty else []
        sizes = Counter(keys[p] for p in faulty)
        for wanted in nsmallest(FEW_CLUSTERS, sizes, key=sizes.__getitem__):
            yield [p for p, key in enumerate(keys) if key == wanted]

    def _as_float(self, level: Level) -> float:
        return least_float(self._problem, level, self._reading)


def _is_one_cluster(claim: Claim) -> bool:
    names = set(claim.names)
    return len(names) <= 1 and None not in names and all(claim.cores or ())


def _few(points: Sequence[int]) -> Sequence[int]:
    """An even sample."""
    return points[:: len(points) // FEW_POINTS + 1]
