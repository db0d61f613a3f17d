"""What is timed. Each function takes an input, and a folder for any files that it needs."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cluster import DBSCAN, HDBSCAN
from sklearn.neighbors import NearestNeighbors

from tests.benchmarks.measure import measure

LEAST_CLUSTER = 40


class Job(NamedTuple):
    """Functions of the package: ours, scikit-learn's way to do the same, and a plain ``dbscan``."""

    ours: Callable
    theirs: Callable | None = None
    yardstick: Callable | None = None
    is_new: bool = False  # version 0.1.0 cannot do it


def _fit(estimator, points, arguments):
    metric, weights = arguments.get("metric", "euclidean"), arguments.get("weights")
    model = estimator(arguments["eps"], min_samples=arguments["min_pts"], metric=metric)
    return model.fit_predict(points, sample_weight=weights).tolist()


def _labels(points, arguments):
    return lambda package: list(package.dbscan(points, **arguments).labels)


def dbscan(points, arguments, folder):
    return Job(_labels(points, arguments), lambda _: _fit(DBSCAN, points, arguments))


def estimator(points, arguments, folder):
    return Job(
        lambda package: _fit(package.estimator.DBSCAN, points, arguments),
        lambda _: _fit(DBSCAN, points, arguments),
    )


def k_distances(points, arguments, folder):
    k, metric = arguments["min_pts"] - 1, arguments.get("metric", "euclidean")
    return Job(
        lambda package: package.k_distances(points, k, metric=metric),
        lambda _: len(NearestNeighbors(n_neighbors=k, metric=metric).fit(points).kneighbors()),
        _labels(points, arguments),
    )


def suggest_eps(points, arguments, folder):
    """The nearest thing in scikit-learn is HDBSCAN, which needs the same tree."""
    min_pts, metric = arguments["min_pts"], arguments.get("metric", "euclidean")

    def ours(package):  # the two answers cannot be compared, so neither is returned
        package.Hierarchy(points, min_pts=min_pts, metric=metric).suggest()

    def theirs(_):
        HDBSCAN(min_pts, metric=metric, copy=True).fit(points)

    return Job(ours, theirs, _labels(points, arguments), is_new=True)


def sweep(points, arguments, folder):
    """scikit-learn runs DBSCAN at the eps of each row."""
    given = {"min_pts": arguments["min_pts"], "metric": arguments.get("metric", "euclidean")}

    def listed(package):
        return [row.eps for row in package.Hierarchy(points, **given).sweep().rows]

    values = measure(listed).result
    return Job(
        lambda package: [row.noise for row in package.Hierarchy(points, **given).sweep().rows],
        lambda _: [_fit(DBSCAN, points, given | {"eps": eps}).count(-1) for eps in values],
        _labels(points, arguments),
        is_new=True,
    )


def _verdict(points, arguments, labels):
    def first_word(package):
        return str(package.verify(points, labels, **arguments)).partition(":")[0]

    return Job(first_word, None, _labels(points, arguments))


def valid_verdict(points, arguments, folder):
    exact = points.astype(float)
    return _verdict(points, arguments, _fit(DBSCAN, exact, arguments))


def invalid_verdict(points, arguments, folder):
    """All the clusters have one label."""
    return _verdict(points, arguments, np.minimum(_fit(DBSCAN, points, arguments), 0))


def random_verdict(points, arguments, folder):
    """Each point is noise or has one of five labels, at random."""
    return _verdict(points, arguments, np.random.default_rng(0).integers(-1, 5, len(points)))


def diagnosed_verdict(**mistake):
    """The labels are right for other arguments, so a diagnosis holds and is checked in full."""

    def job(points, arguments, folder):
        return _verdict(points, arguments, _fit(DBSCAN, points, arguments | mistake))

    return job


def all_noise_verdict(points, arguments, folder):
    return _verdict(points, arguments, [-1] * len(points))


def _their_hdbscan(points, arguments):
    metric, min_pts = arguments.get("metric", "euclidean"), arguments["min_pts"]
    model = HDBSCAN(LEAST_CLUSTER, min_samples=min_pts, metric=metric, copy=True)
    return lambda _: len(model.fit_predict(points))


def hdbscan(points, arguments, folder):
    def ours(package):
        metric = arguments.get("metric", "euclidean")
        tree = package.Hierarchy(points, min_pts=arguments["min_pts"], metric=metric)
        return len(tree.hdbscan(LEAST_CLUSTER).labels)

    return Job(ours, _their_hdbscan(points, arguments), _labels(points, arguments), is_new=True)


def hdbscan_command(points, arguments, folder):
    job = _command(["hdbscan", f"--min-cluster-size={LEAST_CLUSTER}"], points, arguments, folder)

    def rows(package):
        return job.ours(package).count(b"\n") - 1

    return Job(rows, _their_hdbscan(points, arguments), job.yardstick, is_new=True)


def predict(points, arguments, folder):
    """Cluster every other point, and label the rest. scikit-learn searches its core samples."""
    old, new = points[::2], points[1::2]

    def theirs(_):
        fitted = DBSCAN(arguments["eps"], min_samples=arguments["min_pts"]).fit(old)
        labels = fitted.labels_[fitted.core_sample_indices_]
        search = NearestNeighbors(radius=arguments["eps"]).fit(fitted.components_)
        found = search.radius_neighbors(new, return_distance=False)
        return [int(labels[near].min()) if len(near) else -1 for near in found]

    return Job(
        lambda package: list(package.dbscan(old, **arguments).predict(new)), theirs, is_new=True
    )


def comparison(points, arguments, folder):
    """scikit-learn's labels for the rows in order, and for the rows reversed."""
    a, b = _fit(DBSCAN, points, arguments), _fit(DBSCAN, points[::-1], arguments)[::-1]

    def ours(package):
        return str(package.compare(points, a, b, **arguments))

    return Job(ours, None, _labels(points, arguments), is_new=True)


def recovery(points, arguments, folder):
    """scikit-learn's labels, with neither eps nor min_pts given."""
    labels = _fit(DBSCAN, points, arguments)

    def ours(package):
        return len(package.recover(points, labels))

    return Job(ours, None, _labels(points, arguments), is_new=True)


def _command(words, points, arguments, folder, status=0):
    """The whole command, from start-up to its last line, on a CSV file with no header."""
    path = Path(folder, "points.csv")
    np.savetxt(path, points, "%.6f", ",")
    flags = {"--min-pts": arguments["min_pts"], "--metric": arguments.get("metric", "euclidean")}
    if words[0] not in ("kdist", "sweep", "hdbscan"):
        flags["--eps"] = arguments["eps"]
    line = [sys.executable, "-m", "refdbscan", words[0], path, *words[1:]]
    line += [f"{flag}={value}" for flag, value in flags.items()]

    def run(_):
        done = subprocess.run(line, cwd=folder, capture_output=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout.partition(b":")[0] if words[0] == "verify" else done.stdout

    return Job(run, None, _labels(np.loadtxt(path, delimiter=","), arguments))


def cluster_command(points, arguments, folder):
    return _command(["cluster"], points, arguments, folder)


def kdist_command(points, arguments, folder):
    return _command(["kdist"], points, arguments, folder)


def sweep_command(points, arguments, folder):
    return _command(["sweep"], points, arguments, folder)._replace(is_new=True)


def verify_command(**mistake):
    """The labels are made with some other arguments, if any are given, and are then invalid."""

    def job(points, arguments, folder):
        path = Path(folder, "labels.txt")
        np.savetxt(path, _fit(DBSCAN, points.round(6), arguments | mistake), "%d")
        return _command(["verify", path], points, arguments, folder, status=1 if mistake else 0)

    return job
