"""Which pairs could rounding carry across eps? (clause ``doubtful-pair``)"""

from bisect import bisect_right
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import pairwise

from refdbscan.inputs.precision import Precision
from refdbscan.inputs.problem import Problem
from refdbscan.metrics.ball import Ball
from refdbscan.metrics.distances import Pair
from refdbscan.metrics.relation import Region
from refdbscan.metrics.rounding import SAFETY

NARROW = Fraction(1, 100)  # of eps; rounding beyond this is too wide to excuse labels on its own
MOST_REMEMBERED = 1_000_000


class Band:
    """How far from eps a distance may lie and still be doubtful. Each pair has its own width.

    With ``narrow``, no more than 1% of eps is put down to rounding.

    Attributes:
        regions: Groups of points, with no pair across them that is even doubtfully within eps,
            each with the range of distances in which its doubtful pairs lie.
        least_widths: For each region, a width that all its pairs have.
        is_wide: Whether rounding gives some pair more than 1% of eps.
    """

    def __init__(
        self, problem: Problem, precision: Precision, tolerance: Fraction, *, narrow: bool = False
    ) -> None:
        self.problem, self.precision, self._narrow = problem, precision, narrow
        self.allowance = tolerance * problem.eps
        self._exact, self._sizes = problem.ball(), problem.distances.rounding(precision)
        share = SAFETY * (len(problem.distances.points.columns) + 2) * precision.of_sums.roundoff
        if precision != precision.of_sums:  # the final distance and eps are stored, too
            share += 2 * precision.roundoff
        magnified = problem.distances.magnification(problem.eps, precision.of_sums.roundoff)
        self._arithmetic = share * problem.eps + magnified
        self._remembered: dict[Pair, tuple[bool, bool]] = {}

        self.is_wide = False
        self.regions: list[Region] = []
        self.least_widths: list[Fraction] = []
        for shell in self._shells():
            sizes = [self._sizes[p] for p in shell]
            smallest, largest = shell[sizes.index(min(sizes))], shell[sizes.index(max(sizes))]
            widest = self.width(largest, largest)
            self.regions.append(Region(shell, problem.eps - widest, problem.eps + widest))
            self.least_widths.append(self.width(smallest, smallest))
            self.is_wide |= self._rounding(largest, largest) > NARROW * problem.eps

    @property
    def longest_step(self) -> Fraction:
        """No pair that is farther apart is even doubtfully within eps."""
        return max(region.outer for region in self.regions)

    @cached_property
    def _limits(self) -> dict[int, tuple[Ball, Ball]]:
        """For each point, the two balls of its region."""
        limits: dict[int, tuple[Ball, Ball]] = {}
        for region in self.regions:
            limits |= dict.fromkeys(region.points, self._balls(region.outer - self.problem.eps))
        return limits

    def width(self, p: int, q: int) -> Fraction:
        """How far from eps this pair may be, and still be doubtful."""
        rounding = self._rounding(p, q)
        if self._narrow:
            rounding = min(rounding, NARROW * self.problem.eps)
        return rounding + self.allowance

    def _rounding(self, p: int, q: int) -> Fraction:
        sizes = Fraction(self._sizes[p]) + Fraction(self._sizes[q])
        return self.precision.roundoff * sizes + self._arithmetic

    def _balls(self, width: Fraction) -> tuple[Ball, Ball]:
        """The pairs that are nearer than a band, and those that are not beyond it."""
        distances, eps = self.problem.distances, self.problem.eps
        nearer = Ball(distances, max(eps - width, Fraction(0)), closed=False)
        return nearer, Ball(distances, eps + width)

    def judge(self, p: int, q: int) -> tuple[bool, bool]:
        """Whether two points are neighbours exactly, and whether that is doubtful."""
        nearer, not_beyond = limits = self._limits[p]
        if limits is not self._limits[q] or not_beyond.by_estimate(p, q) is False:
            return False, False
        if nearer.by_estimate(p, q):
            return True, False
        pair = min(p, q), max(p, q)
        if pair not in self._remembered:
            if len(self._remembered) == MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[pair] = self._judge_closely(p, q)
        return self._remembered[pair]

    def _judge_closely(self, p: int, q: int) -> tuple[bool, bool]:
        distances, rows = self.problem.distances, self.problem.distances.points.rows
        if rows and rows[p] == rows[q] and distances.equal_rows_round_alike():
            return True, False
        key = cache(partial(distances.key, p, q))  # it is slow, and may not be needed

        def inside(ball: Ball) -> bool:
            answer = ball.by_estimate(p, q)
            return ball.by_key(key()) if answer is None else answer

        exact = inside(self._exact)
        is_tie = self._exact.by_estimate(p, q) is None and self._exact.is_tie(key())
        if is_tie and not self.allowance:
            return exact, not distances.is_immune_tie(p, q, self.problem.eps, self.precision)
        nearer, not_beyond = self._balls(self.width(p, q))
        if exact:
            return True, not inside(nearer)
        return False, inside(not_beyond)

    def _shells(self) -> Sequence[Sequence[int]]:
        """Part far outliers from the rest, so that their wide band does not slow it down.

        Two points are at least as far apart as their lengths differ. That gap grows faster than
        the band does, so a cut that parts two points in a row parts all those on either side.
        """
        lengths, eps = self.problem.distances.lengths, self.problem.eps
        # A length below this widens a band by under 1/4096 of eps, which costs nothing.
        large = eps / self.precision.roundoff / 4096
        everyone = range(len(self.problem))
        if max(lengths) <= large:
            return [everyone]
        by_size = sorted(everyone, key=self._sizes.__getitem__)
        first_large = bisect_right([lengths[p] for p in by_size], large, lo=1)
        cuts = [0]
        for at in range(first_large, len(by_size)):
            p, q = by_size[at - 1], by_size[at]
            if lengths[q] / 2 > lengths[by_size[cuts[-1]]]:  # else a cut would gain little
                gap = Fraction(lengths[q]) * Fraction(1 - 1e-9) - Fraction(lengths[p])  # as rounded
                if gap > eps + self.width(p, q):
                    cuts.append(at)
        shells = [sorted(by_size[start:stop]) for start, stop in pairwise([*cuts, len(by_size)])]
        return shells if len(shells) > 1 else [everyone]


@dataclass(frozen=True)
class Decided:
    """The neighbour relation in which ``decide(p, q, exactly)`` settles each doubtful pair."""

    band: Band
    decide: Callable[[int, int, bool], bool]
    known: Sequence[Region]
    singled_out: Set[int] = frozenset()

    def within(self, p: int, q: int) -> bool:
        """Whether two different points are neighbours."""
        exactly, doubtful = self.band.judge(p, q)
        return self.decide(min(p, q), max(p, q), exactly) if doubtful else exactly

    def regions(self) -> list[Region]:
        """What an index may assume about :meth:`within` without asking."""
        return list(self.known)


def lower_graph(band: Band) -> Decided:
    """No doubtful pair is in, so nothing is that lies beyond eps, or within the tolerance of it."""
    outer = max(band.problem.eps - band.allowance, Fraction(0))
    closed = band.problem.convention.closed or bool(band.allowance)
    regions = [region._replace(outer=outer, closed=closed) for region in band.regions]
    return Decided(band, lambda p, q, exactly: False, regions)


def upper_graph(band: Band) -> Decided:
    """Every doubtful pair is in. Within the band, only an immune tie of an open ball is not."""
    regions, eps = [], band.problem.eps
    ties_are_in = band.problem.convention.closed or band.allowance
    for region, width in zip(band.regions, band.least_widths, strict=True):
        regions.append(region._replace(inner=eps + width if ties_are_in else eps))
    return Decided(band, lambda p, q, exactly: True, regions)
