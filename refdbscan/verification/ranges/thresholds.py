"""The least eps at which something happens to a few points (theorem ``a-few-points-bound``)."""

import math
from fractions import Fraction
from itertools import islice, starmap

from refdbscan.boxes import Boxes
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.numbers import to_float
from refdbscan.inputs.problem import Problem
from refdbscan.links import Level
from refdbscan.metrics import Ball
from refdbscan.metrics.distances import Pair
from refdbscan.metrics.relation import Region
from refdbscan.nearest import closest_pair
from refdbscan.routes.definition import Route
from refdbscan.verification.ranges.nearest import Nearest

MOST_PASSED = 200  # of a point's nearest, in looking for one with another label


class Thresholds:
    """Those of some labelled points without weights, at any ``min_pts``."""

    def __init__(self, problem: Problem, claim: Claim, route: Route, boxes: Boxes) -> None:
        self._distances, self._convention = problem.distances, problem.convention
        self._names, self._route = claim.names, route
        self._nearest = Nearest(problem.distances, boxes, to_float(problem.eps) or math.inf)

    def core(self, p: int, min_pts: int) -> Level:
        """When ``p`` turns core (clause ``core-distance``)."""
        return self._nearest.nth(p, self._convention.mass_needed(min_pts))

    def link(self, p: int, q: int, min_pts: int) -> Level:
        """When both are core, and neighbours (clause ``mutual-reachability``)."""
        return max(Level(self._distances, p, q), self.core(p, min_pts), self.core(q, min_pts))

    def entry(self, p: int, min_pts: int, floor: float) -> Level:
        """When a core point first reaches ``p``. If ``p`` has a name, that point must bear it.

        If that is below ``floor``, any level between the two may be given.
        """
        first, name = self.core(p, min_pts), self._names[p]
        for q, distance in self._nearest.in_order(p) if self._convention.borders else ():
            if first.high < floor or not distance < first:
                break
            if name is None or name == self._names[q]:
                first = min(first, max(distance, self.core(q, min_pts)))
        return first

    def nearer_pair(self, p: int, q: int) -> Pair:
        """Two points with different labels, no farther apart than these two with different ones."""
        names = self._names
        for _ in range(3):
            around = islice(self._nearest.in_order(q), MOST_PASSED)
            p, q = q, next((x for x, _ in around if names[x] != names[q]), p)
        return p, q

    def lowest_link(self, left: list[int], right: Region, min_pts: int) -> Level:
        """When a point on the left is first linked to one on the right.

        If that is beyond the outer radius, any level beyond it may be given.
        """
        distances, pairs_across = self._distances, self._route.pairs_across
        ball = Ball(distances, right.outer)
        if not right.points or not any(starmap(ball.within, pairs_across(distances, left, right))):
            return Level(distances, left[0], None)
        p, q = closest_pair(distances, left, list(right.points), pairs_across)
        lowest = self.link(p, q, min_pts)
        if Level(distances, p, q) < lowest:  # a pair that is farther apart may turn core sooner
            radius = right.outer if lowest.high > right.outer else Fraction(lowest.high)
            for p, q in pairs_across(distances, left, Region(right.points, radius, radius)):
                if Level(distances, p, q) < lowest:
                    lowest = min(lowest, self.link(p, q, min_pts))
        return lowest
