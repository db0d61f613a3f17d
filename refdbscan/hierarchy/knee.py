"""The knee of the k-distance curve."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from refdbscan.errors import InputError


def knee(curve: Sequence[float], *, k: int) -> int:
    """The place where an ascending k-distance curve turns steep for good.

    It is the point that a line of a certain slope touches from below. The slope is a multiple
    of the rise from the 10th percentile to the median, so neither scale nor outliers move it.
    The multiple is larger for a small k, where being core says less about being connected;
    it was fitted to noisy moons, rings and blobs.

    >>> knee([1.0, 1.1, 1.2, 1.3, 1.4, 9.0, 1e9], k=4)
    4
    """
    first, end = bisect_right(curve, 0), bisect_left(curve, math.inf)
    if not curve:
        raise InputError("there are no points, so there is no eps to suggest")
    if end == 0:
        raise InputError("no point has min_pts - 1 others at a finite distance: lower min_pts")
    if first > 0.9 * end:  # nearly every point has k copies, and the rest are outliers
        return first - 1
    median, low = curve[(first + end - 1) // 2], curve[first + (end - first) // 10]
    rise = max(1 - low / median, 0.05)  # in medians; whole-number data may have none
    slope = (15 + 1000 / max(k, 3) ** 2) * rise / (end - first)
    return max(reversed(range(first, end)), key=lambda i: slope * i - curve[i] / median)
