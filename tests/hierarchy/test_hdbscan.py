"""HDBSCAN against a model in fractions, itself in another order, and scikit-learn."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.cluster import HDBSCAN
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from refdbscan import Hierarchy, InputError
from tests.hierarchy import model

PLACES = st.lists(st.tuples(st.integers(0, 25), st.integers(0, 3)), max_size=24)


def clusters_of(labels, rows=None):
    found = {}
    for row, label in zip(rows or range(len(labels)), labels, strict=True):
        found.setdefault(label, set()).add(row)
    return {frozenset(rows) for label, rows in found.items() if label != -1}


@given(PLACES, st.integers(1, 4), st.integers(2, 5), st.sampled_from(["manhattan", "chebyshev"]))
def test_the_clusters_are_those_of_the_model(points, min_pts, least, metric):
    """Clauses: branch, stability, selection, hdbscan."""
    _, _, reach = model.tables(points, min_pts, metric)
    expected, has_a_tie = model.hdbscan(reach, least)
    assume(not has_a_tie)  # which float64 may settle either way
    labels = Hierarchy(points, min_pts=min_pts, metric=metric).hdbscan(least).labels
    assert clusters_of(labels) == expected
    assert [x for x in dict.fromkeys(labels) if x != -1] == list(range(len(expected)))


@pytest.mark.parametrize("metric", ["euclidean", "haversine-km", "minkowski-1.5"])
@given(PLACES, st.integers(1, 4), st.integers(2, 5), st.data())
def test_the_order_of_the_rows_changes_no_cluster(metric, points, min_pts, least, data):
    rows = data.draw(st.permutations(range(len(points))))
    straight, shuffled = (
        Hierarchy(given, min_pts=min_pts, metric=metric).hdbscan(least)
        for given in (points, [points[row] for row in rows])
    )
    assert clusters_of(straight.labels) == clusters_of(shuffled.labels, rows)
    assert sorted(straight.stabilities) == sorted(shuffled.stabilities)


def test_a_branch_as_stable_as_its_children_is_kept():
    """The first four are born at 4 and split at 2, and each pair ends at 1.

    So they have 4 (1/2 - 1/4) = 1, against 2 x 2 (1 - 1/2) = 2. Born at infinity, they have 2.
    """
    for gap, labels in (4, (0, 0, 1, 1, 2, 2)), (math.inf, (0, 0, 0, 0, 1, 1)):
        line = [0, 1, 3, 4]

        def distance(a, b, gap=gap):
            return abs(a - b) if (a < 50) == (b < 50) else gap + 9 * (a != 4)

        tree = Hierarchy([*line, 100, 101], min_pts=1, metric=distance)
        assert tree.hdbscan(2).labels == labels


@pytest.mark.parametrize(("dimension", "min_pts", "least"), [(2, 5, 25), (3, 10, 10), (8, 4, 40)])
def test_scikit_learn_agrees_on_continuous_data(dimension, min_pts, least):
    spreads = [0.3, 0.6, 1, 1.5]
    points, _ = make_blobs([300] * 4, dimension, cluster_std=spreads, random_state=dimension)
    theirs = HDBSCAN(least, min_samples=min_pts, copy=True).fit_predict(points)
    ours = Hierarchy(points, min_pts=min_pts).hdbscan(least).labels
    assert adjusted_rand_score(theirs, np.array(ours)) > 0.98


@pytest.mark.parametrize("bad", [1, 0, 2.5, "3", None])
def test_a_bad_least_size_is_named(bad):
    with pytest.raises(InputError, match="min_cluster_size"):
        Hierarchy([0, 1, 2], min_pts=2).hdbscan(bad)


@pytest.mark.parametrize("scale", [5e-324, 10**400])
def test_distances_beyond_float64_are_refused(scale):
    with pytest.raises(InputError, match="rescale"):
        Hierarchy([x * scale for x in (0, 1, 9, 10)], min_pts=2).hdbscan(2)
