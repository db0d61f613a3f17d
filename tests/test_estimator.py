import re
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial import distance
from sklearn import cluster
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from refdbscan.estimator import DBSCAN
from tests.support import ROOT, textbook_moons

SWAP = """
import sys, pytest, sklearn.cluster, refdbscan.estimator as ours
sklearn.cluster.DBSCAN, sklearn.cluster.dbscan = ours.DBSCAN, ours.dbscan
sys.exit(pytest.main(sys.argv[1:]))
"""


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator():
    results = check_estimator(DBSCAN(), on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
    assert sum(r["status"] == "passed" for r in results) > 40


@pytest.mark.once
def test_the_tests_of_scikit_learn(tmp_path):
    options = ["-q", "-p", "no:cacheprovider", "--junitxml", "results.xml", "--pyargs"]
    subprocess.run(
        [sys.executable, "-c", SWAP, *options, "sklearn.cluster.tests.test_dbscan"], cwd=tmp_path
    )
    results = list(ElementTree.parse(tmp_path / "results.xml").iter("testcase"))
    failures = [(case.get("name"), fault.get("message")) for case in results for fault in case]
    assert len(results) >= 30 > 4 * len(failures)
    assert failures  # else the import was not swapped
    for name, message in failures:
        assert "not symmetric about eps" in message or (
            name == "test_dbscan_metric_params" and "Regex" in message
        )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"metric": "l1", "p": 7},
        {"metric": "minkowski", "p": 3},
        {
            "metric": "minkowski",
            "metric_params": {"p": 1, "w": np.array([1, 2])},
            "algorithm": "brute",
        },
        {"metric": "cosine", "eps": 0.0005},
        {"metric": "canberra"},
        {"metric": lambda a, b, scale: scale * abs(a - b).max(), "metric_params": {"scale": 2}},
    ],
)
def test_it_replaces_the_original_in_a_pipeline(options):
    frame, weights = pd.DataFrame(textbook_moons(), columns=["x", "y"]), np.arange(260) % 3
    ours, theirs = (
        make_pipeline(StandardScaler(), kind(**{"eps": 0.2} | options)).fit(
            frame, dbscan__sample_weight=weights
        )[-1]
        for kind in (DBSCAN, cluster.DBSCAN)
    )
    assert ours.get_params().keys() == theirs.get_params().keys()
    assert ours.labels_.max() > 0
    for name in "labels_", "core_sample_indices_", "components_", "n_features_in_":
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))


def test_large_integers_stay_exact():
    frame = pd.DataFrame({"time": [2**62, 2**62 + 1, 2**62 + 3], "x": 0.5})
    for points in frame, frame[["time"]].to_numpy(), frame[["time"]].to_numpy().tolist():
        assert DBSCAN(1, min_samples=2).fit_predict(points).tolist() == [0, 0, -1]


def labels_or_error(kind, points, weights=None, **options):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return (
                kind(**{"eps": 1, "min_samples": 2} | options)
                .fit_predict(points, sample_weight=weights)
                .tolist()
            )
    except ValueError:
        return "error"


PIXELS = np.random.default_rng(0).integers(0, 60, (150, 3)).astype("u1")
MOONS = textbook_moons()


@pytest.mark.parametrize(
    ("points", "options"),
    [
        (PIXELS, {"metric": distance.euclidean, "eps": 8.5}),
        (PIXELS, {"metric": lambda a, b: abs(a - b).sum(), "eps": 12.5}),
        (sparse.csr_matrix(MOONS[::5]), {"metric": lambda a, b: abs(a - b).sum(), "eps": 0.3}),
        (sparse.csr_matrix(MOONS), {"eps": 0.1}),
        (MOONS, {"metric": "mahalanobis", "metric_params": {"V": np.cov(MOONS.T)}, "eps": 0.15}),
        (MOONS, {"metric": "seuclidean", "metric_params": {"V": MOONS.var(0)}, "eps": 0.15}),
        (MOONS, {"metric": "sqeuclidean", "eps": 0.01}),
        (MOONS, {"metric": "nan_euclidean", "eps": 0.1}),
        (PIXELS * (PIXELS[:, :1] > 5), {"metric": "braycurtis", "eps": 0.0731}),
        (PIXELS, {"metric": "correlation", "eps": 0.0001}),
        (PIXELS // 10, {"metric": "hamming", "eps": 0.1}),
        (PIXELS > 30, {"metric": "jaccard", "eps": 0.1}),
        (pd.DataFrame(MOONS / 2, columns=["lon", "lat"]), {"eps": 0.05}),
        (pd.DataFrame(MOONS / 2, columns=["lon", "lat"]), {"eps": 0.05, "metric": "haversine"}),
        (pd.DataFrame(MOONS).astype(str).astype(object), {"eps": 0.1}),
    ],
)
def test_where_no_difference_is_listed_the_labels_are_the_same(points, options):
    theirs = labels_or_error(cluster.DBSCAN, points, **options)
    assert max(theirs) > 0
    assert labels_or_error(DBSCAN, points, **options) == theirs


NOISE, TOGETHER = [-1, -1], [0, 0]
DIFFERENCES = {  # the input, scikit-learn's answer, and ours
    "A distance near `eps`": ([[1700000000], [1700000010]], {"eps": 1.5}, TOGETHER, NOISE),
    "A sum of weights": ([[0], [0]], {"weights": [0.3, 0.7], "min_samples": 1}, TOGETHER, NOISE),
    "Integers beyond $2^{53}$": (
        [[2**62, 0.0], [2**62 + 5, 0.0]],
        {"algorithm": "kd_tree"},
        TOGETHER,
        NOISE,
    ),
    "A matrix that is asymmetric about `eps`": (
        [[0, 1], [2, 0]],
        {"metric": "precomputed"},
        TOGETHER,
        "error",
    ),
    "A function that is asymmetric": (
        [[5], [0]],
        {"metric": lambda a, b: max(a[0] - b[0], 0), "algorithm": "ball_tree"},
        TOGETHER,
        NOISE,
    ),
    "A point that is not within `eps` of itself": (
        [[9, 1], [1, 9]],
        {"metric": "precomputed"},
        NOISE,
        TOGETHER,
    ),
    "`eps=0`": ([[0], [0]], {"eps": 0}, "error", TOGETHER),
    "Minkowski `p` below 1 or above 1000": (
        [[0], [1]],
        {"metric": "minkowski", "p": 0.5},
        TOGETHER,
        "error",
    ),
    "A zero vector under cosine": ([[0, 0], [1, 1]], {"metric": "cosine"}, TOGETHER, "error"),
    "A latitude beyond $\\pi/2$": ([[2, 0], [2, 0]], {"metric": "haversine"}, TOGETHER, "error"),
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_each_listed_difference(name):
    points, options, theirs, ours = DIFFERENCES[name]
    assert labels_or_error(cluster.DBSCAN, points, **options) == theirs
    assert labels_or_error(DBSCAN, points, **options) == ours


def test_p_given_twice_and_that_the_page_lists_nothing_else():
    for kind, words in (cluster.DBSCAN, "found in metric_params"), (DBSCAN, "metric_params too"):
        with pytest.warns(SyntaxWarning, match=words):
            kind(metric="minkowski", p=2, metric_params={"p": 1}).fit([[0], [1]])
    page = (ROOT / "docs/how-to/replace-scikit-learn.md").read_text("utf-8")
    assert re.findall(r"\n\| (.+?) \|", page) == [
        "Case",
        *DIFFERENCES,
        "Minkowski `p` given both as an argument and in `metric_params`",
    ]
