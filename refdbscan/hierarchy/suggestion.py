"""Which eps to take: the one whose clusters are most like those that last longest."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from refdbscan.hierarchy.hdbscan import HdbscanResult, hdbscan
from refdbscan.hierarchy.stable import LargeComponents
from refdbscan.hierarchy.steps import EpsRange, Steps, printed

# The numbers here were fitted to generated shapes and to the "seen" half of the labelled ones that
# tests/benchmarks/suggestion.py scores.
NEARLY_BEST = 0.98  # of the best agreement
CLOSE = 0.6  # likewise
MUCH_WIDER = 1.3  # times
FAIR_AGREEMENT = 2 / 3
MOST = 0.6  # of the points
NEARLY_ALL = 0.8  # of the points in large components
FAR_APART = 4  # times: the width of a stable range that no chance gap has


@dataclass(frozen=True)
class Suggestion:
    """An eps to take, and how far to trust it.

    Attributes:
        eps: A number of at most three digits.
        is_convincing: Whether a stable range bears it out. If not, it is only a guess.
        stable: The stable ranges, lowest first, each with a ``low`` and a ``high`` end.
    """

    eps: float
    is_convincing: bool
    stable: tuple[EpsRange, ...]

    def doubt(self) -> str:
        """What to tell the user if it is not convincing."""
        why = "there may be no separate clusters, or clusters that touch or differ in density"
        if self.stable:
            why = "the clusters that last longest are not those of any one stable range"
        return f"no eps is convincing, so {printed(self.eps)} is only a guess: {why}"


def suggest(steps: Steps, min_pts: int, at_the_knee: Callable[[], float]) -> Suggestion:
    """Find the stable ranges and the eps to take (clause ``suggestion``)."""
    guides = _guides(steps, min_pts)
    if not guides:
        return Suggestion(at_the_knee(), is_convincing=False, stable=())
    curves = [_agreements(steps, guide.labels) for guide in guides]
    agreement = {step: fmean(curve[step] for curve in curves) for step in steps.ranges}
    large = LargeComponents(steps, min(guide.min_cluster_size for guide in guides))
    stable = large.stable_ranges()
    best = _best_range(steps, agreement)
    if inside := _second_opinion(best.middle(), agreement, stable, at_the_knee):
        best = _best_range(steps, inside)

    held = large.held_at(best.middle())
    has_only_peaks = held.in_all < MOST * steps.size  # which one cluster has by chance
    has_one_giant = held.in_largest > NEARLY_ALL * held.in_all
    beyond = [found for found in stable if found.low > best.high and found.width() >= FAR_APART]
    if beyond and (has_only_peaks or has_one_giant):  # the guides overlooked a small, far cluster
        return Suggestion(beyond[0].middle(), is_convincing=True, stable=stable)

    overlaps = [EpsRange(max(low, best.low), min(high, best.high)) for low, high in stable]
    overlaps = [overlap for overlap in overlaps if overlap.low <= overlap.high]
    if overlaps:
        widest = max(overlaps, key=EpsRange.width)
        return Suggestion(widest.middle(), is_convincing=True, stable=stable)

    if has_only_peaks:
        guess = at_the_knee()
    elif has_one_giant:  # small clusters have merged, as topics do
        guess = large.most_outside_the_largest().middle()
    elif not stable and max(agreement.values()) < FAIR_AGREEMENT:  # evenly spread points
        guess = at_the_knee()
    else:
        guess = best.middle()
    return Suggestion(guess, is_convincing=False, stable=stable)


def _guides(steps: Steps, min_pts: int) -> list[HdbscanResult]:
    """Up to three results of HDBSCAN, for different least sizes of a cluster (clause ``guides``).

    A small size breaks clusters at chance gaps, and a large one overlooks small clusters. Those
    that overlook most of them have little stability, and are left out.
    """
    # Where each point is there ten times, chance makes clumps that are ten times as large.
    different = steps.size - steps.of_links.count(0)
    clump = min_pts * max(1, steps.size // max(different, 50))
    base = max(2, clump, math.isqrt(steps.size) // 2, steps.size // 100)
    sizes = [4 * base, 2 * base, base]
    while sizes[-1] // 2 >= 2 * clump:
        sizes.append(sizes[-1] // 2)
    results = [hdbscan(steps.dendrogram, least, steps.density) for least in sizes]
    totals = [math.fsum(result.stabilities) for result in results]
    scored = zip(results, totals, strict=True)
    return [result for result, total in scored if total > 0 and total >= max(totals) / 4][:3]


def _agreements(steps: Steps, labels: Sequence[int]) -> dict[float, float]:
    """At each step, the adjusted Rand index of some labels and the components.

    The points that are still alone count as one group, as the noise among the labels does.
    """
    alone, alone_size = Counter(labels), steps.size
    in_labels = sum(map(_pairs, alone.values()))
    # The pairs that share a group, and those that share a label as well. At first all are alone.
    in_groups, in_both = _pairs(alone_size), in_labels
    sizes, tallies, found = steps.dendrogram.sizes, dict[int, Counter[int]](), {}
    for step, whole, parts in steps.merges():
        tally = tallies[whole] = Counter()
        for part in parts:
            if part < steps.size:  # a single point, which leaves those that are alone
                label = labels[part]
                alone[label] -= 1
                alone_size -= 1
                in_both += tally[label] - alone[label]
                in_groups -= alone_size
                tally[label] += 1
            else:
                in_groups -= _pairs(sizes[part])
                for label, number in tallies.pop(part).items():
                    in_both += tally[label] * number
                    tally[label] += number
        in_groups += _pairs(sizes[whole])
        found[step] = _adjusted_rand(in_both, in_groups, in_labels, _pairs(steps.size))
    return found


def _pairs(size: int) -> int:
    return size * (size - 1) // 2


def _adjusted_rand(in_both: int, in_one: int, in_other: int, in_all: int) -> float:
    """From counts of pairs. A guide has two clusters or more, so the divisor is not 0."""
    by_chance = in_one * in_other / in_all
    return (in_both - by_chance) / ((in_one + in_other) / 2 - by_chance)


def _second_opinion(
    eps: float,
    agreement: dict[float, float],
    stable: Sequence[EpsRange],
    at_the_knee: Callable[[], float],
) -> dict[float, float] | None:
    """The agreements in the stable range of the knee, if that is a better place than ``eps``.

    At a small min_pts the guides may split a thin cluster at a chance gap, which soon closes.
    """
    width_here = max((found.width() for found in stable if found.holds(eps)), default=1.0)
    for found in stable:
        if found.low > eps and found.width() >= MUCH_WIDER * width_here:
            inside = {step: score for step, score in agreement.items() if found.holds(step)}
            is_close = max(inside.values()) >= CLOSE * max(agreement.values())
            if is_close and found.holds(at_the_knee()):
                return inside
    return None


def _best_range(steps: Steps, agreement: dict[float, float]) -> EpsRange:
    """The run of steps around the best that are nearly as good.

    The best itself is often the last step before two clusters merge, which leaves no room.
    """
    ranges, scores = [steps.ranges[step] for step in agreement], list(agreement.values())
    first = last = scores.index(max(scores))
    enough = NEARLY_BEST * max(scores)
    while first > 0 and scores[first - 1] >= enough:
        first -= 1
    while last + 1 < len(scores) and scores[last + 1] >= enough:
        last += 1
    return EpsRange(ranges[first].low, ranges[last].high)
