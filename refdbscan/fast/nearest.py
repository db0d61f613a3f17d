"""Each point's k-th nearest other point.

Where d is the k-th float length from a point, those below the *window* ``d ± margin(d)`` are
surely nearer than the answer, those above it surely farther, and exact keys order the rest.

A search must measure all that can be in the window. It takes in ``WIDER`` times d, which is more
than the window and its own rounding if the blur is below d / 1000. If not, ``radii`` takes over.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from refdbscan.fast.boxes import Tree, Trees
from refdbscan.fast.copies import find_copies
from refdbscan.fast.leaves import FEW_AXES
from refdbscan.fast.radii import search_by_radii
from refdbscan.nearest import Rank, neighbours_at_the_least_distance

MANY_AXES = 6  # from here on, a sieve guesses a k-distance better than a nearby point does
WIDER = 1.002


def kth_neighbours(rank: Rank, trees: Trees | None = None) -> Sequence[int | None]:
    """One for each point, for a ``k`` from 1 to one less than the number of points."""
    distances, k, _ = rank
    copies = find_copies(distances.points, range(distances.size))
    # No point has a use for more than k + 1 copies of a row.
    spare = {p for later in copies.later.values() for p in later[k:]}
    kept = [p for p in range(distances.size) if p not in spare]
    found: list[int | None] = [None] * distances.size
    for first, later in copies.later.items():
        if len(later) >= k:
            for p in first, *later:
                found[p] = later[0] if p == first else first
    open_points = [p for p in kept if found[p] is None]
    for p, q in neighbours_at_the_least_distance(distances, open_points, kept, k):
        found[p] = q
    # Under these norms a box or a sieve holds too much more than the ball.
    is_loose = len(distances.axes) > FEW_AXES and distances.metric.norm not in (None, 2)
    if not is_loose and (tree := (trees or Trees()).of(distances, kept)):
        _search(tree, rank, found)
    search_by_radii(rank, kept, found)
    return found


def _search(tree: Tree, rank: Rank, found: list[int | None]) -> None:
    """Fill in those entries of ``found`` that floats can rank. A point is its own nearest."""
    distances, k, axes = rank.distances, rank.k, len(rank.distances.axes)
    first = tree.points[: k + 1]
    guess = max(distances.lengths_from(first[0], first)) + tree.blur
    guesses = [0.0] * distances.size  # from the k-distance of a point nearby
    roomier = math.pow(1.4, 1 / axes)  # for 1.4 times the volume
    for leaf in tree.leaves:
        for p in [p for p in leaf.points if found[p] is None]:
            if axes >= MANY_AXES and len(leaf.points) > k:
                covered, others = 0.0, leaf.seem_nearest(p, k + 1)
            else:
                covered = guesses[p] or guess
                while len(others := tree.near(p, covered)) <= k:
                    covered *= 1.5
            lengths = distances.lengths_from(p, others)
            ranked = sorted(lengths)
            if WIDER * ranked[k] > covered:
                more = set(tree.near(p, WIDER * ranked[k])).difference(others)
                others += more
                lengths += distances.lengths_from(p, more)
                ranked = sorted(lengths)
            if ranked[k] >= 1000 * tree.blur:
                found[p] = _kth_in_window(tree, rank, p, others, lengths, ranked)
                guess = ranked[k] * roomier
                for q in others:
                    guesses[q] = guess


def _kth_in_window(
    tree: Tree, rank: Rank, p: int, others: list[int], lengths: list[float], ranked: list[float]
) -> int:
    k, kth = rank.k, ranked[rank.k]
    margin = tree.margin(kth)
    low, high = kth - margin, kth + margin
    if ranked[k - 1] < low and bisect_right(ranked, high) == k + 1:  # it is alone there
        return others[lengths.index(kth)]
    window = [q for q, length in zip(others, lengths, strict=True) if low <= length <= high]
    return rank.in_order(p, window)[k - bisect_left(ranked, low)]
