"""The figures on comparing results and labelling new points. Each asserts what its caption says."""

import numpy as np
from figures import BRIDGE, DOCS, MOONS, canvas
from matplotlib.figure import Figure

from refdbscan import compare, dbscan, plot


def two_results():
    points = np.array([*BRIDGE, [9.6, 0.6]])
    a, b = np.array([0, 0, 0, 0, 1, 1, 1, -1]), np.array([2, 2, 2, 1, 1, 1, 1, 1])
    result = compare(points, a, b, eps=2, min_pts=4)
    causes = {p: str(why) for p, why in result.differences.items()}
    assert causes == {3: "shared-border", 7: "fault in b"}
    styles = {0: ("o", "C0"), 2: ("o", "C0"), 1: ("s", "C1"), -1: ("x", "grey")}
    panels = Figure(figsize=(6, 3.8), layout="constrained").subplots(2, sharex=True)
    for axes, side, labels in zip(panels, "ab", (a, b), strict=True):
        for label in dict.fromkeys(labels):
            marker, colour = styles[label]
            axes.scatter(*points[labels == label].T, marker=marker, color=colour, label=str(label))
        for p, cause in causes.items():
            axes.scatter(*points[p], s=240, facecolors="none", edgecolors="black")
            words = f"point {p}\n{cause}"
            axes.annotate(words, points[p], (0, -32), textcoords="offset points", ha="center")
        axes.set(title=f"result {side}", xlim=(-0.5, 10.8), ylim=(-1.5, 1.3), aspect="equal")
        axes.legend(title="label", loc="center left", bbox_to_anchor=(1, 0.5))
    return axes


def new_points():
    result = dbscan(MOONS, eps=0.17, min_pts=5)
    low, high = MOONS.min(0) - 0.25, MOONS.max(0) + 0.25
    x, y = np.meshgrid(*np.linspace(low, high, 200).T)
    labels = np.reshape(result.predict(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    assert set(labels.flat) == {-1, 0, 1}
    axes = plot.clusters(result, axes=canvas())
    for label, colour in enumerate(["tab:blue", "tab:green"]):
        axes.contourf(x, y, labels == label, [0.5, 1], colors=[colour], alpha=0.2, zorder=0)
    return axes


def draw(_app):
    (DOCS / "_figures").mkdir(exist_ok=True)
    plot.save(two_results(), DOCS / "_figures" / "two-results.svg")
    plot.save(new_points(), DOCS / "_figures" / "new-points.svg")


def setup(app):
    app.connect("builder-inited", draw)
