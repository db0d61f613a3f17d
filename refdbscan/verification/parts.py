"""Labels can often be refuted in a small part of a problem (theorem ``a-part-can-refute``)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from refdbscan.classification import Kind
from refdbscan.inputs.claim import Claim
from refdbscan.inputs.points import Points
from refdbscan.inputs.problem import Problem
from refdbscan.result import NOISE, Clustering
from refdbscan.verification.inquiry import Inquiry

SMALL_SAMPLE, SAMPLE = 100, 1000  # points
SHARE = 4  # a part is worth trying if the whole is this many times as large


def restricted(problem: Problem, rows: Sequence[int]) -> Problem:
    """The problem of some rows alone, for a metric that has coordinates."""
    distances = problem.distances
    points = Points([[column[p] for p in rows] for column in distances.points.columns])
    weights = None if problem.weights is None else [problem.weights[p] for p in rows]
    return replace(problem, distances=distances.metric.measure(points), weights=weights)


class Part(NamedTuple):
    """Some rows, among them all of negative weight, and the problem of those alone.

    Attributes:
        inner: The rows that have in the part all that lies within two steps of them.
        sizes: How many points of the whole bear each label.
    """

    rows: Sequence[int]
    inner: frozenset[int]
    problem: Problem
    sizes: Counter[Hashable]

    def refuting(self, claim: Claim, lower: Clustering, upper: Clustering) -> Iterator[int]:
        """Rows that are wrongly labelled, by the part's results."""
        yield from self._too_little_is_joined(claim, lower)
        yield from self._too_much_is_joined(claim, upper)

    def refutes(self, claim: Claim, result: Clustering) -> bool:
        """Whether the part's exact result shows some row to be wrongly labelled."""
        return next(self.refuting(claim, result, result), None) is not None

    def sides(self, claim: Claim, result: Clustering) -> tuple[bool, bool]:
        """Whether the part's exact result shows that eps is too large, and that it is too small."""
        too_large = next(self._too_little_is_joined(claim, result), None) is not None
        too_small = next(self._too_much_is_joined(claim, result), None) is not None
        return too_large, too_small

    def _too_little_is_joined(self, claim: Claim, lower: Clustering) -> Iterator[int]:
        """What is core, clustered or linked in a part is so in the whole."""
        name_of: dict[int, Hashable] = {}
        for p, kind, cluster in zip(self.rows, lower.kinds, lower.labels, strict=True):
            name, core = claim.names[p], kind is Kind.CORE
            left_out = name is None and kind is not Kind.NOISE
            split = core and name != name_of.setdefault(cluster, name)
            unflagged = core and claim.cores is not None and not claim.cores[p]
            if left_out or split or unflagged:
                yield p

    def _too_much_is_joined(self, claim: Claim, upper: Clustering) -> Iterator[int]:
        """An inner row has its true kind, and a cluster of inner rows alone can grow no further."""
        clusters = [{self.rows[k] for k in cluster} for cluster in upper.clusters]
        is_whole = [cluster <= self.inner for cluster in clusters]
        names_in = [Counter(claim.names[p] for p in cluster) for cluster in clusters]
        for k, p in enumerate(self.rows):
            name = claim.names[p]
            if p in self.inner and name is not None:
                too_small = [
                    is_whole[at] and names_in[at][name] < self.sizes[name] for at in upper.homes(k)
                ]
                flagged = claim.cores is not None and claim.cores[p]
                if all(too_small) or (flagged and upper.kinds[k] is not Kind.CORE):
                    yield p


class Parts:
    """Cuts parts out of a problem, or out of a variant of it, where its labels are most suspect."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._boxes = inquiry, inquiry.boxes

    def around(
        self, groups: Iterable[list[int]], problem: Problem, step: Fraction
    ) -> Iterator[Part]:
        """A part for each group, in which all within two steps of the group is inner."""
        distances = problem.distances
        for group in groups if distances.axes else ():
            inner = self._boxes.near(distances, group, 2 * step)
            if SHARE * len(inner) < len(problem):
                one_step = self._boxes.near(distances, inner, step)
                yield from self._part(problem, self._boxes.near(distances, one_step, step), inner)
            elif len(group) == 1:  # every neighbourhood is likely to be too large
                break

    def close_around(self, groups: Iterable[list[int]], problem: Problem) -> Iterator[Part]:
        """The same for steps of eps, but the part for a single point has only that one inner.

        It ends with a sample if the parts are too large, one by one or all together.
        """
        distances, rows_so_far = problem.distances, 0
        for group in groups if distances.axes else ():
            if len(group) > 1:  # a cluster, which may reach a little further in this problem
                yield from self.around([group], problem, problem.eps)
                continue
            _, reach = distances.span(problem.eps)  # no step is longer on any axis
            rows = self._boxes.around(distances, group, 2 * reach)
            rows_so_far += len(rows)
            if max(SHARE * len(rows), 2 * rows_so_far) >= len(problem):
                yield from self.sample(problem)
                return
            yield from self._part(problem, rows, group)

    def sample(self, problem: Problem, *, small: bool = False) -> Iterator[Part]:
        """An even sample, if the problem is large enough to need one."""
        size = SMALL_SAMPLE if small else SAMPLE
        if problem.distances.axes:
            yield from self._part(problem, range(0, len(problem), len(problem) // size + 1), [])

    def _part(self, problem: Problem, rows: Sequence[int], inner: Sequence[int]) -> Iterator[Part]:
        negative = [p for p, weight in enumerate(problem.weights or ()) if weight < 0]
        rows = sorted({*rows, *negative})
        if SHARE * len(rows) < len(problem):
            yield Part(rows, frozenset(inner), restricted(problem, rows), self._inquiry.sizes)


def with_small_cluster(truth: Clustering, p: int) -> list[int]:
    """A point, and its whole cluster if that is small: a merge shows only around a whole one."""
    cluster = truth.labels[p]
    if cluster == NOISE or SHARE * SHARE * truth.sizes[cluster] > len(truth.labels):
        return [p]
    return [q for q, label in enumerate(truth.labels) if label == cluster]
