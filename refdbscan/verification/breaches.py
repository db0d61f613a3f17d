"""Apply every rule, and give each broken one a witness."""

from collections.abc import Sequence
from typing import TypeAlias

from refdbscan.inputs.claim import Claim
from refdbscan.result import Clustering
from refdbscan.verification.comparison import Comparison
from refdbscan.verification.inquiry import Inquiry
from refdbscan.verification.rules import RULES
from refdbscan.verification.violation import Rule, Violation
from refdbscan.verification.witnesses import Evidence

Breaches: TypeAlias = dict[Rule, list[int]]


def breaches(claim: Claim, lower: Clustering, upper: Clustering) -> Breaches:
    """For each broken rule, the points that break it."""
    comparison = Comparison(claim, lower, upper)
    found = {rule: offenders_of(comparison) for rule, (offenders_of, _) in RULES.items()}
    return {rule: offenders for rule, offenders in found.items() if offenders}


def best_example(truth: Clustering, rule: Rule, offenders: Sequence[int]) -> int:
    """The first offender; for a merge, one of the smallest cluster, which is quickest to check."""
    if rule is not Rule.CLUSTERS_ARE_NOT_MERGED:
        return offenders[0]
    return min(offenders, key=lambda p: truth.sizes[truth.labels[p]])


def violations(inquiry: Inquiry, broken: Breaches, certain: Breaches) -> tuple[Violation, ...]:
    """One violation for each broken rule, such as the clause ``point-exists``.

    Its witness is, if possible, one that no rounding excuses.
    """
    claim, evidence = inquiry.claim, Evidence(inquiry)
    found = []
    for rule in sorted(broken, key=lambda rule: rule not in certain):
        offenders = broken[rule]
        beyond_doubt = sorted(set(certain.get(rule, ())).intersection(offenders))
        example = best_example(inquiry.truth, rule, beyond_doubt or offenders)
        _, witness_of = RULES[rule]
        if witness := witness_of(evidence, example):
            found.append(Violation(rule, tuple(witness.points), witness.sentence, tuple(offenders)))
    if claim.names_one_too_many:
        last = len(claim.labels)
        sentence = f"point {last} is named, but the rows are numbered from 0 to {last - 1}."
        found.insert(0, Violation(Rule.POINT_EXISTS, (), sentence, ()))
    if claim.empty:
        sentence = f"cluster {claim.empty[0]} lists no points."
        found.append(Violation(Rule.CLUSTER_HAS_CORE, (), sentence, ()))
    return tuple(found)
