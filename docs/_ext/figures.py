"""The figures of whole data sets, drawn at each build. Each asserts what its caption says."""

import textwrap
from statistics import mode

import numpy as np
from _drawing import DOCS, bare, drop_tags, label, legend_below, panels, save_all
from sklearn.cluster import KMeans

from refdbscan import Hierarchy, dbscan, k_distances, plot, verify
from refdbscan.hierarchy.knee import knee
from refdbscan.prose import count

MOONS = np.loadtxt(DOCS / "data" / "moons.csv", delimiter=",", skiprows=1)
DENSITIES = np.loadtxt(DOCS / "data" / "densities.csv", delimiter=",", skiprows=1)  # 3 x 120
BRIDGE = [[0.2, 0.5], [0.8, -0.8], [2, 0], [3.8, 0], [5.6, 0], [6.8, 0.8], [7.4, -0.5]]


def fit_to_phone(axes, title):
    """Give one of the package's own pictures a shorter title, and all of the width."""
    drop_tags(axes)
    axes.set_title(title)
    legend_below(axes)
    return axes


def name_clusters(axes, points, labels):
    """Write each cluster's label above its highest point, for those who cannot tell the colours."""
    for cluster in range(max(labels) + 1):
        members = points[np.array(labels) == cluster]
        label(axes, f"C{cluster}", members[members[:, 1].argmax()], (0, 7))
    return axes


def picture(result):
    axes = plot.clusters(result, axes=panels(4))
    bare(axes)
    found = f"{count(len(result.clusters), 'cluster')}, {len(result.noise)} noise"
    return fit_to_phone(axes, f"eps {result.eps}, min_pts {result.min_pts}: {found}")


def witness():
    verdict = verify(BRIDGE, [0, 0, 0, 0, -1, -1, -1], eps=2, min_pts=4)
    evidence = verdict.violations[0].points
    assert (evidence[0], set(evidence)) == (4, {3, 4, 5, 6})
    axes = plot.witness(verdict, axes=panels(4.2))
    fit_to_phone(axes, textwrap.fill(axes.get_title(), 48))
    for p in evidence:
        label(axes, str(p), BRIDGE[p], (0, -23))
    return axes


def knee_of_moons():
    curve, axes = k_distances(MOONS, 4), panels(3.6)
    at = knee(curve, k=4)
    assert len(dbscan(MOONS, eps=curve[at], min_pts=5).core_indices) == at + 1 == 290
    plot.k_distance_curve(curve, k=4, axes=axes)
    axes.set(xlabel="the 300 points, smallest 4-distance first")
    legend_below(axes)
    return axes


def stable_range():
    sweep, axes = Hierarchy(MOONS, min_pts=5).sweep(), panels(3.6)
    [(low, high)], suggested = sweep.suggestion.stable, sweep.suggestion.eps
    assert (low, suggested, high) == (0.135, 0.31, 0.359)
    assert {row.clusters for row in sweep.rows if row.stable} == {2}
    rows = [row for row in sweep.rows if row.eps <= 0.6]
    assert rows[-1].clusters == 1
    axes.plot([row.eps for row in rows], [row.clusters for row in rows], ".-", color="black")
    axes.axvspan(low, high, color="#d5ecd4", label="stable range")
    axes.axvline(suggested, color="black", linestyle=":", label="suggested eps")
    axes.set(title="min_pts 5", xlabel="eps", ylabel="number of clusters", yticks=[2, 10, 20, 30])
    legend_below(axes)
    return axes


def k_means(arcs):
    model, axes = KMeans(2, n_init=10, random_state=0).fit(MOONS), panels(4)
    for group, (marker, colour) in enumerate([("o", "tab:purple"), ("s", "tab:orange")]):
        members = model.labels_ == group
        assert all(sum(np.array(arcs.labels)[members] == arc) > 20 for arc in (0, 1))
        axes.scatter(*MOONS[members].T, s=16, marker=marker, color=colour, label=f"group {group}")
    centres = model.cluster_centers_
    axes.scatter(*centres.T, s=220, marker="*", color="black", label="centre")
    dx, dy = centres[1] - centres[0]
    axes.axline(centres.mean(axis=0), slope=-dx / dy, color="black", linestyle="--")
    bare(axes)
    axes.set_title("k-means, asked for 2 groups")
    legend_below(axes)
    return axes


def moons():
    arcs = dbscan(MOONS, eps=0.17, min_pts=5)
    assert (len(arcs.clusters), len(arcs.noise)) == (2, 8)
    yield "moons", picture(arcs)
    small = dbscan(MOONS, eps=0.08, min_pts=5)
    assert (len(small.clusters), len(small.noise)) == (23, 73)
    yield "eps-small", picture(small)
    large = dbscan(MOONS, eps=0.4, min_pts=5)
    assert len(large.clusters) == 1
    yield "eps-large", picture(large)
    yield "knee", knee_of_moons()
    yield "stable-range", stable_range()
    yield "k-means", k_means(arcs)


def usual_labels(result):
    """For each of the three groups of DENSITIES, the label that over 85% of its points have."""
    usual = []
    for group in np.reshape(result.labels, (3, 120)):
        usual.append(mode(group))
        assert np.mean(group == usual[-1]) > 0.85
    return usual


def densities():
    tight, loose = (dbscan(DENSITIES, eps=eps, min_pts=8) for eps in (0.2, 0.9))
    assert usual_labels(tight) == [0, 1, -1]
    yield "density-tight", name_clusters(picture(tight), DENSITIES, tight.labels)
    assert usual_labels(loose) == [0, 0, 1]
    yield "density-loose", name_clusters(picture(loose), DENSITIES, loose.labels)
    tree = Hierarchy(DENSITIES, min_pts=8)
    remedy = tree.hdbscan(min_cluster_size=25)
    assert usual_labels(remedy) == [0, 1, 2]
    axes = plot.hdbscan(tree, remedy, axes=panels(4.2))
    bare(axes)
    fit_to_phone(axes, axes.get_title())
    yield "hdbscan", name_clusters(axes, DENSITIES, remedy.labels)


def dimensions():
    random, axes = np.random.default_rng(0), panels(3)
    shares = []
    for dimension in 2, 8, 64:
        points = random.random((400, dimension))
        shares.append(np.median(k_distances(points, 1)) / np.median(k_distances(points, 200)))
    assert [f"{share:.0%}" for share in shares] == ["4%", "38%", "79%"]
    bars = axes.barh(["D = 2", "D = 8", "D = 64"], shares)
    axes.bar_label(bars, fmt="{:.0%}", padding=4)
    axes.set(xlim=(0, 1), xlabel="nearest distance, as a share of a typical one")
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.invert_yaxis()
    return axes


def drawings():
    yield "witness", witness()
    yield from moons()
    yield from densities()
    yield "dimensions", dimensions()


def setup(app):
    app.connect("builder-inited", lambda _app: save_all(drawings()))
