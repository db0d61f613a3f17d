"""A short table of what DBSCAN gives as eps grows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from refdbscan.hierarchy.steps import EpsRange, Steps, printed
from refdbscan.hierarchy.suggestion import Suggestion
from refdbscan.result import NOISE, Clustering

_INTERVALS = 24  # between the lowest and the highest of the evenly spread rows
_MOST_RANGES_WITH_A_ROW = 6


class SweepRow(NamedTuple):
    """What :func:`dbscan` gives at one eps.

    Attributes:
        eps: A number of at most three digits.
        clusters: How many clusters there are.
        noise: How many points are noise.
        largest: How many points have the label of the largest cluster.
        largest_share: That, as a share of all the points.
        stable: The stable range that this eps is in, or None.
    """

    eps: float
    clusters: int
    noise: int
    largest: int
    largest_share: float
    stable: EpsRange | None


@dataclass(frozen=True, repr=False)
class Sweep:
    """Clusters, noise and the largest cluster against eps. It prints as a table.

    Attributes:
        rows: At most 33 rows, in ascending order of eps.
        suggestion: The eps to take, which has a row, and the stable ranges.
        size: How many points there are.
    """

    rows: tuple[SweepRow, ...]
    suggestion: Suggestion
    size: int

    def __repr__(self) -> str:
        lines = [f"{'eps':>9} {'clusters':>9} {'noise':>9} {'largest':>8}  stable"]
        for row in self.rows:
            counts = f"{row.clusters:9,} {row.noise:9,} {row.largest_share:8.1%}"
            stable = str(row.stable or "")
            mark = "<- suggested" if row.eps == self.suggestion.eps else ""
            lines.append(f"{printed(row.eps):>9} {counts}  {stable:16} {mark}".rstrip())
        return "\n".join(lines)


def values_to_list(steps: Steps, suggestion: Suggestion) -> list[float]:
    """The eps of each row (clause ``sweep``)."""
    widest = sorted(suggestion.stable, key=EpsRange.width)[-_MOST_RANGES_WITH_A_ROW:]
    values = {suggestion.eps}
    values |= {found.middle() for found in widest if not found.holds(suggestion.eps)}
    if 0 in steps.ranges:
        values.add(0.0)
    if positive := [step for step in steps.of_links if 0 < step < math.inf]:
        # A few very near pairs, or far outliers, would otherwise take up most of the rows.
        few = len(positive) // 100
        marked = [positive[few], positive[-1 - few], suggestion.eps]
        marked += [found.high for found in widest]
        values.update(_spread(min(filter(None, marked)), max(marked)))
    return sorted(values)


def _spread(low: float, high: float) -> Sequence[float]:
    """Short numbers in about equal ratios, from just below ``low`` to just above ``high``."""
    first, last = math.log(low) - 0.1, min(math.log(high) + 0.1, math.log(1e308))
    logarithms = [first + (last - first) * i / _INTERVALS for i in range(_INTERVALS + 1)]
    return [float(f"{math.exp(logarithm):.2g}") for logarithm in logarithms]


def row_of(eps: float, result: Clustering, suggestion: Suggestion) -> SweepRow:
    """Sum up the result at one eps."""
    largest = max(result.sizes, default=0)
    return SweepRow(
        eps=eps,
        clusters=len(result.sizes),
        noise=result.labels.count(NOISE),
        largest=largest,
        largest_share=largest / len(result.labels),
        stable=next((found for found in suggestion.stable if found.holds(eps)), None),
    )
