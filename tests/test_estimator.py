import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn import cluster
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from refdbscan.estimator import DBSCAN
from tests.support import textbook_moons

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
    assert len(results) - len(failures) >= 25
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
