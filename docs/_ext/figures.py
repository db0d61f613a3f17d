"""Every figure of the manual, drawn at each build. Each asserts what its caption says."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from refdbscan import Hierarchy, dbscan, k_distances, plot, verify

DOCS = Path(__file__).parents[1]
MOONS = np.loadtxt(DOCS / "data" / "moons.csv", delimiter=",", skiprows=1)
DENSITIES = np.loadtxt(DOCS / "data" / "densities.csv", delimiter=",", skiprows=1)  # 3 x 120
FIVE = [[0, 0], [1, 0.4], [2, 0], [4.4, 0.6], [5.2, 0]]
CHAIN = [[0, 0], [1, 0.5], [2, 0.1], [3, 0.6], [4, 0]]
BRIDGE = [[0.2, 0.5], [0.8, -0.8], [2, 0], [3.8, 0], [5.6, 0], [6.8, 0.8], [7.4, -0.5]]


def canvas(height=4.2):
    return Figure(figsize=(6, height), layout="constrained").add_subplot()


def numbered(points, circles, **arguments):
    axes = plot.clusters(dbscan(points, **arguments), circles=circles, axes=canvas(3.6))
    for p, place in enumerate(points):
        axes.annotate(str(p), place, xytext=(5, -14), textcoords="offset points")
    return axes


def by_label(points, labels, title):
    axes = canvas()
    for label in sorted(set(labels)):
        style = {"marker": "x", "color": "grey"} if label < 0 else {"marker": "osP^v"[label % 5]}
        name = "noise" if label < 0 else f"cluster {label}"
        axes.scatter(*points[labels == label].T, s=14, linewidths=0.8, label=name, **style)
    axes.set(title=title, aspect="equal", adjustable="datalim")
    axes.legend(fontsize="small")
    return axes


def dimensions():
    random, axes, ends = np.random.default_rng(0), canvas(), []
    for dimension, style in (2, "-"), (8, "--"), (64, ":"):
        points = random.random((400, dimension))
        ratios = np.array(k_distances(points, 1)) / np.median(k_distances(points, 200))
        axes.plot(ratios, style, label=f"{dimension} dimensions")
        ends.append(np.median(ratios))
    assert ends[0] < 0.1 < 0.7 < ends[2]
    axes.set(xlabel="400 uniform points, in ascending order", ylim=(0, 1))
    axes.set(ylabel="nearest distance / typical distance")
    axes.legend(loc="center left")
    return axes


def drawings():
    yield "neighbourhood", numbered(FIVE, [1], eps=1.5, min_pts=3)
    yield "kinds", numbered(FIVE, [1, 3], eps=1.5, min_pts=3)
    yield "chain", numbered(CHAIN, [1, 2, 3], eps=1.25, min_pts=3)
    assert dbscan(BRIDGE, eps=2, min_pts=4).shared_borders == {3: (0, 1)}
    yield "shared", numbered(BRIDGE, [2, 4], eps=2, min_pts=4)
    yield (
        "witness",
        plot.witness(verify(BRIDGE, [0, 0, 0, 0, -1, -1, -1], eps=2, min_pts=4), axes=canvas()),
    )

    moons, small, large = (dbscan(MOONS, eps=eps, min_pts=5) for eps in (0.17, 0.08, 0.4))
    assert (len(small.clusters) > 5, len(moons.clusters), len(large.clusters)) == (True, 2, 1)
    for name, result in ("moons", moons), ("eps-small", small), ("eps-large", large):
        yield name, plot.clusters(result, axes=canvas())
    yield "knee", plot.k_distance_curve(k_distances(MOONS, 4), k=4, axes=canvas())
    means = KMeans(2, n_init=10, random_state=0).fit_predict(MOONS)
    assert adjusted_rand_score(moons.labels, means) < 0.5
    yield "k-means", by_label(MOONS, means, "k-means, k = 2")

    points = DENSITIES
    tight, loose = (dbscan(points, eps=eps, min_pts=8) for eps in (0.2, 0.9))
    assert len(tight.clusters) == len(loose.clusters) == 2
    assert tight.labels[0] != tight.labels[120]
    assert tight.labels[240:].count(-1) > 110
    assert loose.labels[0] == loose.labels[120]
    yield "density-tight", plot.clusters(tight, axes=canvas(3.8))
    yield "density-loose", plot.clusters(loose, axes=canvas(3.8))
    tree = Hierarchy(points, min_pts=8)
    remedy = tree.hdbscan(min_cluster_size=25)
    assert adjusted_rand_score(np.repeat([0, 1, 2], 120), np.array(remedy.labels)) > 0.9
    yield "hdbscan", plot.hdbscan(tree, remedy, axes=canvas(3.8))
    yield "dimensions", dimensions()


def draw(_app):
    (DOCS / "_figures").mkdir(exist_ok=True)
    for name, axes in drawings():
        plot.save(axes, DOCS / "_figures" / f"{name}.svg")


def setup(app):
    app.connect("builder-inited", draw)
