"""The diagrams of a few points that introduce each definition. Each asserts its caption."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
from _drawing import bare, drop_tags, label, legend_below, panels, save_all
from figures import BRIDGE
from matplotlib.patches import Circle

from refdbscan import Hierarchy, Neighbourhoods, dbscan, is_directly_density_reachable, plot
from refdbscan.grid import Grid

SEVEN = [[0, 0], [1, 0.5], [1.2, -0.5], [2.2, 0.1], [3.4, 0.3], [5.4, 0.5], [6.2, -0.2]]
CHAIN = [[0, 0], [1, 0.5], [2, 0.1], [3, 0.6], [4, 0]]
THREE_GROUPS = [0, 1, 2, 4, 5, 6, 12, 15, 18]


def arrow(axes, start, end, gap=8, bend=0.0):
    style = {"arrowstyle": "-|>", "color": "black", "shrinkA": gap, "shrinkB": gap}
    axes.annotate("", end, start, arrowprops=style | {"connectionstyle": f"arc3,rad={bend}"})


def circle(axes, centre, radius):
    axes.add_patch(Circle(centre, radius, facecolor="#0000000d", edgecolor="0.3", ls="--"))


def number_rows(axes, points):
    for p, place in enumerate(points):
        label(axes, str(p), place, (0, -20))


def by_kind(axes, result, title):
    """The package's own picture of a result, without its scales and its tags."""
    plot.clusters(result, axes=axes)
    drop_tags(axes)
    bare(axes)
    axes.set_title(title)
    return axes


def neighbourhood():
    inside = Neighbourhoods(SEVEN, eps=1.5).around(1)
    assert inside == [0, 1, 2, 3]
    axes, points = panels(3), np.array(SEVEN)
    circle(axes, points[1], 1.5)
    axes.scatter(*points[inside].T, s=60, color="black", label="in the neighbourhood")
    outside = np.delete(points, inside, axis=0)
    axes.scatter(*outside.T, s=60, facecolor="white", edgecolor="black", label="not in it")
    arrow(axes, points[1], points[1] + (0, 1.5), gap=0)
    label(axes, "eps", points[1] + (0, 0.7), (16, 0))
    number_rows(axes, SEVEN)
    bare(axes)
    axes.set_title("eps 1.5")
    legend_below(axes)
    return axes


def kinds():
    result, space = dbscan(SEVEN, eps=1.5, min_pts=4), Neighbourhoods(SEVEN, eps=1.5)
    assert [result.kinds[p] for p in (3, 4, 5)] == ["core", "border", "noise"]
    assert [space.around(p) for p in (3, 4, 5)] == [[1, 2, 3, 4], [3, 4], [5, 6]]
    axes = by_kind(panels(2.9), result, "eps 1.5, min_pts 4")
    for p in 3, 5:
        circle(axes, SEVEN[p], 1.5)
    axes.autoscale_view()
    number_rows(axes, SEVEN)
    legend_below(axes)
    return axes


def rising_min_pts():
    space, strips = Neighbourhoods(SEVEN, eps=1.5), panels(5.2, rows=3)
    for axes, min_pts, cores in zip(strips, (2, 4, 5), (7, 3, 0), strict=True):
        result = dbscan(SEVEN, eps=1.5, min_pts=min_pts)
        assert result.kinds.count("core") == cores
        by_kind(axes, result, f"min_pts {min_pts}: {cores} core points")
        for p, place in enumerate(SEVEN):
            label(axes, f"({space.mass(p)})", place, (18, -4))
        axes.set_aspect("equal", adjustable="box")
        axes.set(xlim=(-0.4, 7), ylim=(-0.9, 0.9), xticks=[], yticks=[])
        axes.set_axis_on()  # a frame keeps the three pictures apart
    legend_below(*strips)
    return axes


def is_step(source, target):
    space = Neighbourhoods(CHAIN, eps=1.25)
    return is_directly_density_reachable(space, source=source, target=target, min_pts=3)


def chain_with(steps, bend):
    result = dbscan(CHAIN, eps=1.25, min_pts=3)
    assert result.kinds == ("border", "core", "core", "core", "border")
    axes = by_kind(panels(2.4), result, "eps 1.25, min_pts 3")
    for source, target in steps:
        arrow(axes, CHAIN[source], CHAIN[target], bend=bend)
    number_rows(axes, CHAIN)
    label(axes, "left end", CHAIN[0], (0, -36))
    label(axes, "right end", CHAIN[4], (0, -36))
    axes.set_aspect("equal", adjustable="box")
    axes.set(xlim=(-0.5, 4.5), ylim=(-0.6, 0.8))
    legend_below(axes)
    return axes


def every_step():
    steps = [(p, q) for p in range(5) for q in range(5) if p != q and is_step(p, q)]
    assert steps == [(1, 0), (1, 2), (2, 1), (2, 3), (3, 2), (3, 4)]
    return chain_with(steps, bend=0.2)


def steps_to_both_ends():
    steps = [*pairwise([2, 1, 0]), *pairwise([2, 3, 4])]
    assert all(is_step(*step) for step in steps)
    return chain_with(steps, bend=0)


def shared():
    result = dbscan(BRIDGE, eps=2, min_pts=4)
    assert list(result.core_indices) == [2, 4]
    assert list(result.clusters) == [{0, 1, 2, 3}, {3, 4, 5, 6}]
    axes = by_kind(panels(3.7), result, "eps 2, min_pts 4")
    for cluster, p in enumerate(result.core_indices):
        circle(axes, BRIDGE[p], 2)
        label(axes, f"cluster {cluster}", BRIDGE[p], (0, 52))
    axes.autoscale_view()
    number_rows(axes, BRIDGE)
    legend_below(axes)
    return axes


def hierarchy():
    """A bar for each cluster: as wide as its points, and as tall as the range of eps it lasts."""
    tree, axes = Hierarchy(THREE_GROUPS, min_pts=2), panels(3.8)
    seen_at = {}
    for eps in range(7):  # the points are whole numbers, so nothing changes between these
        for cluster in tree.at(eps).clusters:
            seen_at.setdefault(tuple(THREE_GROUPS[p] for p in sorted(cluster)), []).append(eps)
    lives = {places: (seen[0], seen[-1] + 1) for places, seen in seen_at.items()}
    left, middle, right = (0, 1, 2), (4, 5, 6), (12, 15, 18)
    assert [lives[group] for group in (left, middle, right)] == [(1, 2), (1, 2), (3, 6)]
    assert lives[left + middle] == (2, 6)
    labels = tree.hdbscan(min_cluster_size=3).labels
    assert labels == (0, 0, 0, 1, 1, 1, 2, 2, 2)
    for places, (low, high) in lives.items():
        is_kept = places in (left, middle, right)
        look = {"color": "#9ecae1", "hatch": "//"} if is_kept else {"color": "0.88"}
        name = "kept by HDBSCAN" if is_kept else "other clusters"
        centre, width = (places[0] + places[-1]) / 2, places[-1] - places[0] + 0.8
        axes.bar(centre, high - low, width, low, edgecolor="0.3", label=name, **look)
    axes.scatter(THREE_GROUPS, [0] * len(THREE_GROUPS), color="black")
    axes.set(title="min_pts 2", xlabel="where the points are", ylabel="eps", ylim=(-0.4, 6.8))
    axes.set(xticks=THREE_GROUPS, yticks=range(7))
    legend_below(axes)
    return axes


def grid():
    points = np.random.default_rng(3).uniform((0, 0), (7, 5), (45, 2))
    points[0] = 3.4, 2.6
    near = list(Grid(points.T.tolist(), width=Fraction(1), among=range(len(points))).near(0))
    neighbours = Neighbourhoods(points, eps=1, indexed=False).around(0)
    assert set(neighbours) < set(near)
    axes = panels(4.2)
    axes.fill_between([2, 5], 1, 4, color="#dbeaf5")
    axes.vlines(range(8), 0, 5, color="0.7", linewidth=0.8)
    axes.hlines(range(6), 0, 7, color="0.7", linewidth=0.8)
    circle(axes, points[0], 1)
    assert all(2 <= x < 5 and 1 <= y < 4 for x, y in points[near])
    axes.scatter(*points[near].T, color="black", label="measured", zorder=3)
    others = np.delete(points, near, axis=0)
    axes.scatter(*others.T, facecolor="white", edgecolor="0.3", label="ruled out", zorder=3)
    label(axes, "p", points[0], (10, -4))
    bare(axes)
    legend_below(axes)
    return axes


def drawings():
    yield "neighbourhood", neighbourhood()
    yield "kinds", kinds()
    yield "rising-min-pts", rising_min_pts()
    yield "chain", every_step()
    yield "connected", steps_to_both_ends()
    yield "shared", shared()
    yield "hierarchy", hierarchy()
    yield "grid", grid()


def setup(app):
    app.connect("builder-inited", lambda _app: save_all(drawings()))
