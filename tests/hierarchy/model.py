"""The hierarchy from all pairs, in fractions, by code that the package does not share."""

import math
from fractions import Fraction

from tests.model import POWERS, periodic_square


def exact(points, p, q, metric):
    """A fraction that rises with the distance."""
    a, b = list(map(Fraction, points[p])), list(map(Fraction, points[q]))
    if metric == "precomputed":
        return a[q]
    if metric.startswith("periodic"):
        return periodic_square(a, b, metric)
    if metric == "cosine":
        dot = sum(x * y for x, y in zip(a, b, strict=True))
        return -dot * abs(dot) / (sum(x * x for x in a) * sum(y * y for y in b))
    gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
    return max(gaps) if metric == "chebyshev" else sum(gap ** POWERS[metric] for gap in gaps)


def tables(points, min_pts, metric):
    """The distances, the core distances and the mutual reachabilities, each as `exact` has them."""
    rows = range(len(points))
    d = [[exact(points, p, q, metric) for q in rows] for p in rows]
    core = [sorted(row)[min_pts - 1] if min_pts <= len(row) else math.inf for row in d]
    return d, core, [[max(core[p], core[q], d[p][q]) for q in rows] for p in rows]


def tree_levels(reach):
    """The levels of any spanning tree, in order, by Kruskal's method."""
    home, levels = list(range(len(reach))), []
    for level, p, q in sorted((row[b], a, b) for a, row in enumerate(reach) for b in range(a)):
        if home[p] != home[q]:
            levels.append(level)
            home = [home[p] if x == home[q] else x for x in home]
    return levels


def parts_below(points, level, reach):
    """The components of some points, by the links that are strictly below a level."""
    left, parts = set(points), []
    while left:
        part = [left.pop()]
        for p in part:
            near = {q for q in left if reach[p][q] < level}
            part += near
            left -= near
        parts.append(frozenset(part))
    return parts


def hdbscan(reach, least):
    """The clusters, where `reach` has true distances; and whether two stabilities ever tied."""
    levels = sorted({x for row in reach for x in row}, reverse=True)
    ties = []

    def density(level):
        return math.inf if level == 0 else 0 if level == math.inf else 1 / Fraction(level)

    def best(born_with, birth, is_root=False):
        points, stability = born_with, 0
        for level in (x for x in levels if x < birth or is_root):
            large = [part for part in parts_below(points, level, reach) if len(part) >= least]
            staying = large[0] if len(large) == 1 else frozenset()
            if len(points) > len(staying):
                stability += (len(points) - len(staying)) * (density(level) - density(birth))
            if not staying:
                break
            points = staying
        children = [best(part, level) for part in large]
        below = sum(total for total, _ in children)
        ties.append(not is_root and stability == below)
        if stability >= below and not is_root:
            return stability, {born_with}
        return below, set().union(*(clusters for _, clusters in children))

    if len(reach) < least:
        return set(), False
    return best(frozenset(range(len(reach))), math.inf, is_root=True)[1], any(ties)
