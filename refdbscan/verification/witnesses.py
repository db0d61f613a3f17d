"""What a witness is made from. Whichever route found it, the definitions confirm what it says."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from refdbscan.boxes import Boxes
from refdbscan.classification import Kind, classify, is_core
from refdbscan.inputs.problem import Problem
from refdbscan.metrics import Ball
from refdbscan.metrics.distances import Index, Pair
from refdbscan.metrics.relation import Region
from refdbscan.nearest import closest_pair
from refdbscan.neighbourhoods import Space
from refdbscan.prose import describe_distance, describe_neighbourhood
from refdbscan.routes.definition import Route
from refdbscan.verification.inquiry import Inquiry


class Witness(NamedTuple):
    """The point at fault, then those that show it; and a sentence to check with a pencil."""

    points: Sequence[int]
    sentence: str


class _BoxedSpace(Space):
    """The definitions, for a few points among many: each looks in a box around itself."""

    def __init__(self, problem: Problem, boxes: Boxes, *, indexed: bool) -> None:
        super().__init__(problem, problem.ball(), indexed=indexed)
        self._boxes = boxes

    @cached_property
    def _index(self) -> Index:
        return lambda p: self._boxes.near(self.problem.distances, [p], self.problem.eps)


class Evidence:
    """The claim, the true result as the route found it, and the definitions to confirm it with."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.claim, self.truth, self.route = inquiry.claim, inquiry.truth, inquiry.route
        self._boxes, problem = inquiry.boxes, inquiry.truth.problem
        self.space: Space = _BoxedSpace(problem, inquiry.boxes, indexed=self.route.indexed)
        if not problem.distances.axes:  # its own index is as quick
            self.space = Space(problem, problem.ball(), indexed=self.route.indexed)

    def name(self, p: int) -> str:
        """How a point is labelled."""
        return "noise" if self.claim.names[p] is None else repr(self.claim.names[p])

    def apart(self, p: int, q: int) -> str:
        """How far apart two points are."""
        return describe_distance(self.truth.problem, p, q)

    def kind(self, p: int) -> Kind:
        """The kind of a point, by the definitions."""
        kind = classify(self.space, p, min_pts=self.truth.problem.min_pts)
        confirm(kind is self.truth.kinds[p])
        return kind

    def is_core(self, p: int) -> bool:
        """Whether a point is core, by the definitions."""
        core = is_core(self.space, p, min_pts=self.truth.problem.min_pts)
        confirm(core == (self.truth.kinds[p] is Kind.CORE))
        return core

    def cores_around(self, p: int) -> list[int]:
        """The neighbours of a point that are core, by the definitions."""
        return [q for q in self.space.around(p) if self.is_core(q)]

    def counted(self, p: int, lead: str, called: str = "it") -> Witness:
        """A statement, and then the count that decides whether a point is core."""
        others = [q for q in self.space.around(p) if q != p]
        count = describe_neighbourhood(self.space, p, self._boxes, called)
        return Witness([p, *others], f"{lead}: {count}.")

    def cores(self, among: Iterable[int]) -> list[tuple[int, Hashable, int]]:
        """Those of some points that are core, each with its name and its true cluster."""
        names, labels, kinds = self.claim.names, self.truth.labels, self.truth.kinds
        return [(p, names[p], labels[p]) for p in among if kinds[p] is Kind.CORE]

    def cluster_of(self, p: int) -> list[int]:
        """The points that have the same true label."""
        own = self.truth.labels[p]
        return [q for q, label in enumerate(self.truth.labels) if label == own]

    def near(self, points: Sequence[int], radius: Fraction) -> Sequence[int]:
        """Some points, among them all that are within a radius of these."""
        distances = self.truth.problem.distances
        if not self.route.indexed or not distances.axes:
            return range(distances.size)
        return self._boxes.near(distances, points, radius)

    def nearest_cores(
        self, left: list[int], right_among: Callable[[Sequence[int]], list[int]]
    ) -> Pair:
        """The nearest pair of core points, from the left ones to those that a function picks."""
        problem = self.truth.problem
        for radius in (problem.eps * 4**k for k in range(1, 4)):  # it is usually close by
            if right := right_among(self.near(left, radius)):
                p, q = closest_pair(problem.distances, left, right, self.route.pairs_across)
                if Ball(problem.distances, radius).within(p, q):  # then no nearer one was left out
                    break
        else:
            right = right_among(range(len(problem)))
            p, q = closest_pair(problem.distances, left, right, self.route.pairs_across)
        confirm(self.is_core(p) and self.is_core(q))
        return p, q

    def neighbouring_cores(self, left: list[int], right: list[int]) -> Pair | None:
        """A pair of neighbours between two sets of core points, if there is one."""
        problem = self.truth.problem
        right = sorted(set(self.near(left, problem.eps)).intersection(right))
        if not right:
            return None
        region = Region(right, problem.eps, problem.eps, problem.convention.closed)
        for p, q in self.route.pairs_across(problem.distances, left, region):
            if self.space.relation.within(p, q):
                confirm(self.is_core(p) and self.is_core(q))
                return p, q
        return None

    def confirm_no_step_leaves(self, cores: list[int]) -> None:
        """No other core point is a neighbour of these, so no chain leads from them to one."""
        if self.route.name == Route.name:
            return  # the definitions found the clusters themselves
        problem, within = self.truth.problem, self.space.relation.within
        others = sorted(set(self.near(cores, problem.eps)).difference(cores))
        if len(others) * len(cores) < len(problem):  # too few pairs to repay an index
            touched = [q for q in others if any(within(p, q) for p in cores)]
        else:
            near = problem.distances.index(problem.eps, cores)
            touched = [q for q in others if any(within(p, q) for p in near(q))]
        # A box costs about the root of what an index of all the points does.
        space = self.space
        if problem.distances.axes and len(touched) > 3 * math.sqrt(len(problem)):
            space = Space(problem, space.relation)
        confirm(not any(is_core(space, q, min_pts=problem.min_pts) for q in touched))
        confirm(not self.cores(touched))


def confirm(fact: bool) -> None:
    """Stop, rather than print a witness that the definitions do not bear out."""
    if not fact:
        raise RuntimeError("the definitions do not confirm a witness: this is a bug in refdbscan")
