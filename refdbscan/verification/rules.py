"""The rules that a labelling must keep (theorem ``rules-are-sound-and-complete``)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from typing import TypeAlias

from refdbscan.classification import Kind
from refdbscan.clustering import Clustering
from refdbscan.verification.claim import Claim


class Rule(StrEnum):
    """Each value is the name of a clause of the specification."""

    POINT_IS_LISTED = "point-is-listed"
    POINT_IS_NOT_REPEATED = "point-is-not-repeated"
    POINT_IS_IN_ONE_PLACE = "point-is-in-one-place"
    CORE_IS_CLUSTERED = "core-is-clustered"
    CLUSTER_IS_NOT_SPLIT = "cluster-is-not-split"
    CLUSTERS_ARE_NOT_MERGED = "clusters-are-not-merged"
    CLUSTER_HAS_CORE = "cluster-has-core"
    BORDER_IS_CLUSTERED = "border-is-clustered"
    BORDER_IS_REACHED = "border-is-reached"
    NOISE_IS_NOT_CLUSTERED = "noise-is-not-clustered"
    CORE_FLAG_IS_RIGHT = "core-flag-is-right"


Breaches: TypeAlias = dict[Rule, list[int]]


def holds(claim: Claim, least: Clustering, most: Clustering) -> bool:
    """Whether no rule is broken (clause ``valid``). Points that look alike are tried once."""
    size = len(claim.labels)
    facts: list[Iterable[Hashable]] = [claim.names, least.labels, least.kinds]
    if most is not least:
        facts += [most.labels, most.kinds]
    if most.shared_borders:
        facts.append(map(most.shared_borders.get, range(size)))
    facts += [fact for fact in (claim.cores, claim.places) if fact]
    one_of_each = dict(zip(zip(*facts, strict=True), range(size), strict=True))
    return not claim.empty and not breaches(claim, least, most, list(one_of_each.values()))


def breaches(claim: Claim, least: Clustering, most: Clustering, points: Sequence[int]) -> Breaches:
    """The points that break each rule.

    What ``least`` joins must be joined, and nothing may be that ``most`` keeps apart. For the
    exact check both are the true result; :mod:`.doubt` passes the two sides of its sandwich.
    """
    names, found = claim.names, defaultdict(list)
    sure = [p for p in points if least.kinds[p] is Kind.CORE and names[p] is not None]
    possible = [p for p in points if most.kinds[p] is Kind.CORE and names[p] is not None]
    name_of = commonest((least.labels[p], names[p]) for p in sure)
    cluster_of = commonest((names[p], most.labels[p]) for p in possible)
    held = {(names[p], most.labels[p]) for p in possible}

    def broken_by(p: int) -> Iterable[Rule]:
        name, must, may = names[p], least.kinds[p], most.kinds[p]
        if claim.places and len(lists := claim.places[p]) != 1:
            if not lists:
                yield Rule.POINT_IS_LISTED
            elif len(set(lists)) == 1:
                yield Rule.POINT_IS_NOT_REPEATED
            else:
                yield Rule.POINT_IS_IN_ONE_PLACE
        elif name is None:
            if must is Kind.CORE:
                yield Rule.CORE_IS_CLUSTERED
            elif must is Kind.BORDER and all(home in name_of for home in least.homes(p)):
                yield Rule.BORDER_IS_CLUSTERED  # else a whole cluster is noise: reported above
        elif name not in cluster_of:
            yield Rule.CLUSTER_HAS_CORE
        elif may is Kind.CORE:
            if must is Kind.CORE and name != name_of[least.labels[p]]:
                yield Rule.CLUSTER_IS_NOT_SPLIT
            if most.labels[p] != cluster_of[name]:
                yield Rule.CLUSTERS_ARE_NOT_MERGED
        elif may is Kind.NOISE:
            yield Rule.NOISE_IS_NOT_CLUSTERED
        elif not any((name, home) in held for home in most.homes(p)):
            yield Rule.BORDER_IS_REACHED
        if claim.cores and (may is not Kind.CORE if claim.cores[p] else must is Kind.CORE):
            yield Rule.CORE_FLAG_IS_RIGHT

    for p in points:
        for rule in broken_by(p):
            found[rule].append(p)
    return {rule: found[rule] for rule in Rule if rule in found}


def commonest(pairs: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, Hashable]:
    """For each first item, the second that most often goes with it; the rest are at fault."""
    return {key: value for (key, value), _ in reversed(Counter(pairs).most_common())}
