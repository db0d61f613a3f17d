"""The figures on comparing results and labelling new points. Each asserts what its caption says."""

import numpy as np
from _drawing import label, legend_below, panels, save_all
from figures import BRIDGE, MOONS, fit_to_phone

from refdbscan import compare, dbscan, plot


def two_results():
    points = np.array([*BRIDGE, [9.6, 0.6]])
    a, b = np.array([0, 0, 0, 0, 1, 1, 1, -1]), np.array([2, 2, 2, 1, 1, 1, 1, 1])
    result = compare(points, a, b, eps=2, min_pts=4)
    causes = {p: str(why) for p, why in result.differences.items()}
    assert causes == {3: "shared-border", 7: "fault in b"}
    left = {"marker": "o", "color": "tab:blue", "label": "0 in a, 2 in b"}
    right = {"marker": "s", "color": "tab:green", "label": "1 in both"}
    noise = {"marker": "x", "color": "grey", "label": "noise"}
    styles = {0: left, 2: left, 1: right, -1: noise}
    both = panels(4.4, rows=2)
    for axes, side, labels in zip(both, "ab", (a, b), strict=True):
        for number in dict.fromkeys(labels):
            axes.scatter(*points[labels == number].T, **styles[number])
        for p, cause in causes.items():
            axes.scatter(*points[p], s=240, facecolors="none", edgecolors="black")
            label(axes, f"row {p}\n{cause}", points[p], (0, -38))
        axes.set(title=f"result {side}", xlim=(-0.5, 10.8), ylim=(-1.8, 1.3), aspect="equal")
        axes.set(xticks=[], yticks=[])
    legend_below(*both)
    return axes


def new_points():
    result = dbscan(MOONS, eps=0.17, min_pts=5)
    low, high = MOONS.min(0) - 0.25, MOONS.max(0) + 0.25
    x, y = np.meshgrid(*np.linspace(low, high, 200).T)
    labels = np.reshape(result.predict(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    assert set(labels.flat) == {-1, 0, 1}
    axes = plot.clusters(result, axes=panels(4))
    fit_to_phone(axes, "where a new point gets each cluster's label")
    for cluster, colour in enumerate(["tab:blue", "tab:green"]):
        axes.contourf(x, y, labels == cluster, [0.5, 1], colors=[colour], alpha=0.2, zorder=0)
    return axes


def drawings():
    yield "two-results", two_results()
    yield "new-points", new_points()


def setup(app):
    app.connect("builder-inited", lambda _app: save_all(drawings()))
