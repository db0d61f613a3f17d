"""Variants of a problem, and whether some labels would be valid under one."""

from collections.abc import Hashable, Iterator
from dataclasses import fields, replace
from functools import cached_property
from itertools import chain, combinations

from refdbscan.inputs.claim import Claim
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.problem import Problem
from refdbscan.result import Clustering
from refdbscan.routes import solve
from refdbscan.verification.allowed import is_allowed
from refdbscan.verification.breaches import breaches
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.parts import Part, Parts
from refdbscan.verification.ranges.faults import Faults


def conventions_near(given: Convention) -> Iterator[tuple[Convention, dict[str, bool]]]:
    """Every convention with what it changes, the smallest changes first, starting with none."""
    names = [field.name for field in reversed(fields(Convention))]
    for size in range(len(names) + 1):
        for chosen in combinations(names, size):
            changes = {name: not getattr(given, name) for name in reversed(chosen)}
            yield replace(given, **changes), changes


def noise_label_in(claim: Claim, result: Clustering) -> Hashable:
    """The label of the first point that is noise in ``result``, or ``None``."""
    return claim.labels[min(result.noise)] if result.noise and not claim.places else None


class Variant:
    """A problem that is clustered around the suspects first, and whole only if need be."""

    def __init__(self, problem: Problem, inquiry: Inquiry, suspects: list[list[int]]) -> None:
        self._problem, self._inquiry = problem, inquiry
        parts = Parts(inquiry)
        self._untried = parts.close_around(suspects, problem)
        if problem.distances.points is not inquiry.truth.problem.distances.points:
            # Other coordinates may put most points together, which a few of them will show.
            self._untried = chain(parts.sample(problem, small=True), self._untried)
        self._tried: list[tuple[Part, Clustering]] = []

    def allows(self, claim: Claim) -> bool:
        """Whether the labels are valid under this variant."""
        if any(part.refutes(claim, result) for part, result in self._glances()):
            return False
        return is_allowed(claim, self._result)

    def sides(self, claim: Claim) -> tuple[bool, bool]:
        """Whether eps is shown to be too large, and too small. If neither, the labels are valid."""
        too_large = too_small = False
        for part, result in self._glances():
            large, small = part.sides(claim, result)
            too_large, too_small = too_large or large, too_small or small
            if too_large and too_small:
                break
        if too_large or too_small or is_allowed(claim, self._result):
            return too_large, too_small
        faults = Faults(claim, breaches(claim, self._result, self._result))
        return faults.too_large, faults.too_small

    def noise_label(self, claim: Claim) -> Hashable:
        """The label of a point that is noise under this variant, or ``None``."""
        for part, result in self._glances():
            for k in sorted(result.noise):
                if part.rows[k] in part.inner:
                    return claim.labels[part.rows[k]]
        return noise_label_in(claim, self._result)

    def _glances(self) -> Iterator[tuple[Part, Clustering]]:
        yield from self._tried
        for part in self._untried:
            self._tried.append((part, solve(part.problem, self._inquiry.route)))
            yield self._tried[-1]

    @cached_property
    def _result(self) -> Clustering:
        truth = self._inquiry.truth
        return (
            truth if self._problem == truth.problem else solve(self._problem, self._inquiry.route)
        )


class Variants:
    """Makes each variant once. Not counting oneself, for one, is the same as one more min_pts."""

    def __init__(self, inquiry: Inquiry, suspects: list[list[int]]) -> None:
        self._inquiry, self._suspects = inquiry, suspects
        self._made: list[tuple[Problem, Variant]] = []

    def of(self, problem: Problem) -> Variant:
        """The variant for a problem."""
        truth = self._inquiry.truth.problem
        if problem.distances is not truth.distances:  # these are large, and are asked for once
            return Variant(problem, self._inquiry, self._suspects)
        needed = problem.convention.mass_needed(problem.min_pts)
        plain = replace(
            problem, min_pts=needed, convention=replace(problem.convention, count_self=True)
        )
        for known, variant in self._made:
            if known == plain:
                return variant
        self._made.append((plain, Variant(problem, self._inquiry, self._suspects)))
        return self._made[-1][1]
