"""Make a failing case small enough to read, while it goes on failing."""

from collections.abc import Callable, Sequence

from refdbscan.conformance import cuts, simplifications
from refdbscan.conformance.candidate import Best

Move = Callable[[Best], None]

# A trial costs as much as its case is large, so the moves that can take most points go first.
_COARSE: Sequence[Move] = (
    cuts.around_the_witness,
    cuts.by_kind,
    cuts.by_region,
    simplifications.plainer,
    cuts.by_cluster,
    cuts.by_large_runs,
    cuts.in_the_call_before,
    simplifications.fewer_axes,
)


def cut_coarsely(best: Best) -> None:
    """Take out large parts, until none can go."""
    cuts.without_the_call_before(best)  # only once: a second try could meet the first in a cache
    while _any_helps(best, _COARSE):
        pass


def cut(best: Best) -> None:
    """Take out points, until not one can go."""
    while _any_helps(best, _COARSE) or _any_helps(best, [cuts.by_small_runs]):
        pass


def minimise(best: Best) -> None:
    """Apply every kind of change, until none helps (clause ``shrinking``)."""
    quick = [simplifications.rounder, *_COARSE, cuts.by_small_runs]
    while _any_helps(best, quick) or _any_helps(best, [simplifications.one_number]):
        pass


def _any_helps(best: Best, moves: Sequence[Move]) -> bool:
    before = best.trial
    for move in moves:
        move(best)
    return best.trial is not before
