"""Labels for new points. Clause: new-point."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.exceptions import NotFittedError

from refdbscan import Convention, Hierarchy, InputError, dbscan, load_points
from refdbscan.estimator import DBSCAN
from refdbscan.prediction.cells import Cells
from refdbscan.strategies import cases
from tests import model
from tests.support import EXACT_METRICS, SHARED, textbook_moons

RESULT = dbscan(SHARED, eps=2, min_pts=4)  # the core points are at 2 and at 6
PLANE = dbscan([[0, 0], [0, 1], [5, 0], [5, 1]], eps=1, min_pts=2)


def by_the_model(points, size, eps, min_pts, metric, closed=True):
    """The first ``size`` points are clustered, and the others are new."""
    links = model.edges(points, eps, metric, closed)
    kinds, homes = model.on_graph(size, {(p, q) for p, q in links if q < size}, min_pts)
    cores = [p for p in range(size) if kinds[p] == "core"]
    return [
        min((homes[p][0] for p in cores if (p, q) in links), default=-1)
        for q in range(size, len(points))
    ]


@given(cases(metrics=[*EXACT_METRICS, "periodic-7xnone"], extreme=True), st.booleans(), st.data())
def test_against_the_model(case, closed, data):
    size = data.draw(st.integers(len(case.points) // 2, len(case.points)))
    is_matrix = case.metric == "precomputed"
    rows = [row[:size] for row in case.points] if is_matrix else case.points
    result = dbscan(rows[:size], **case.arguments | {"convention": Convention(closed=closed)})
    expected = by_the_model(case.points, size, case.eps, case.min_pts, case.metric, closed)
    assert result.predict(rows, precomputed=is_matrix) == [*result.labels, *expected]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Cells, "suit", lambda *_: False)
        assert result.predict(rows[size:], precomputed=is_matrix) == expected


@given(cases(metrics=["haversine", "haversine-km", "minkowski-1.5"], weights=[1, 0, 2, -1]))
def test_a_copy_of_an_old_point_gets_its_label(case):
    result = dbscan(case.points, **case.arguments)
    assert result.predict(case.points) == result.labels


def test_ties_are_exact_and_new_points_change_nothing():
    tiny = Fraction(1, 10**30)
    assert RESULT.predict([4, 4 + tiny, 8, 8 + tiny, -tiny]) == (0, 1, 1, -1, -1)
    assert RESULT.predict([9] * 10 + [1e308, -(10**400)]) == (-1,) * 12
    assert dbscan([1], eps=Decimal("0.3"), min_pts=1).predict([Decimal("0.7"), 0.7]) == (0, -1)
    assert dbscan([1, 2], eps=0, min_pts=1).predict([2, 1.5]) == (1, -1)
    assert Hierarchy(SHARED, min_pts=4).at(2).predict([5]) == (1,)
    assert (RESULT.predict([]), dbscan([], eps=1, min_pts=1).predict([[1, 2]])) == ((), (-1,))


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "chebyshev"])
def test_sparse_rows_and_many_dimensions(metric):
    random = np.random.default_rng(0)
    rows = np.zeros((90, 3000))
    for row, topic in zip(rows, random.integers(0, 4, 90), strict=True):
        row[topic * 700 : topic * 700 + 4] = random.random(4)
    eps = {"euclidean": 0.5, "cosine": 0.04, "chebyshev": 0.4}[metric]
    old, new = rows[:50], rows[50:]
    narrow = dbscan(old[:, rows.any(0)], eps=eps, min_pts=3, metric=metric)
    labels, cores = np.array(narrow.labels), list(narrow.core_indices)
    near = cdist(new, old[cores], metric) <= eps
    expected = [min(labels[cores][row], default=-1) for row in near]
    assert len(set(expected)) > 3
    assert narrow.predict(new[:, rows.any(0)]) == expected
    assert narrow.predict(new[:5, rows.any(0)]) == expected[:5]
    result = dbscan(sparse.csr_array(old), eps=eps, min_pts=3, metric=metric)
    assert result.predict(sparse.csr_array(new)) == expected
    assert result.predict(new[:3]) == result.predict(sparse.csr_array(new[:3])) == expected[:3]
    dense = dbscan(old[:20], eps=eps, min_pts=1, metric=metric)
    assert dense.predict(sparse.csr_array(np.tile(old[:20], (2, 1)))) == [*dense.labels] * 2


def test_distances_in_place_of_points():
    result = dbscan(SHARED, eps=2, min_pts=4, metric=lambda a, b: abs(a - b))
    rows = [[abs(new - old) for old in SHARED] for new in (3, 4, 5, 9)]
    for given_rows in rows, np.array(rows, "f4"), pd.DataFrame(rows):
        assert result.predict(given_rows, precomputed=True) == (0, 0, 1, -1)
    stored_zero = sparse.csr_array(([0.0], ([0], [4])), shape=(2, 7))
    assert result.predict(stored_zero, precomputed=True) == (1, -1)
    assert pickle.loads(pickle.dumps(result)).predict(rows, precomputed=True) == (0, 0, 1, -1)
    with pytest.raises(InputError, match=r"matrix or a function.*precomputed=True.*7 old points"):
        result.predict([3])


def test_the_index_is_kept_but_not_pickled():
    result = dbscan(SHARED, eps=2, min_pts=4)
    before = pickle.dumps(result)
    result.predict([3])
    index = result._cells
    assert result.predict([5]) == (1,)
    assert result._cells is index
    assert pickle.dumps(result) == before


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_the_columns_of_frames_are_matched_by_heading(frame):
    result = dbscan(frame({"x": [0, 9], "y": [9, 0]}), eps=1, min_pts=1)
    result = pickle.loads(pickle.dumps(result))
    assert result.predict(frame({"y": [0], "x": [9]})) == (1,)
    assert result.predict(pd.DataFrame([[0, 9]])) == result.predict([[0, 9]]) == (0,)
    with pytest.raises(InputError, match="columns are x, z, but those of the old points are x, y"):
        result.predict(frame({"x": [0], "z": [9]}))


def test_headings(tmp_path):
    def loaded(text):
        (tmp_path / "p.csv").write_text(text)
        return load_points(tmp_path / "p.csv")

    result = dbscan(loaded("x,y\n0,9\n9,0\n"), eps=1, min_pts=1)
    assert result.predict(loaded("y,x\n0,9\n")) == (1,)
    assert result.predict(loaded("0,9\n")) == result.predict([[0, 9]]) == (0,)
    with pytest.raises(InputError, match="columns are u, v, but those of the old points are x, y"):
        result.predict(loaded("u,v\n0,9\n"))
    places = pd.DataFrame({"lon": [10, 50], "lat": [50, 10]})
    result = dbscan(places, eps=1, min_pts=1, metric="haversine-km")
    assert result.predict(pd.DataFrame({"Latitude": [10], "Longitude": [50]})) == (1,)
    assert result.predict(places.assign(name="a")) == (0, 1)
    result = dbscan(places[["lat", "lon"]], eps=1, min_pts=1, metric="haversine-km")
    assert result.predict([[50, 10], [10, 50]]) == (0, 1)


@pytest.mark.parametrize(
    ("new", "precomputed", "words"),
    [
        ([[1, 2, 3]], False, "each has 3 coordinates, but the old points have 2$"),
        ([1, 2], False, r"For one point, pass \[point\]"),
        (np.array([1, 2]), False, r"For one point, pass \[point\]"),
        ([[1, 2], [1, np.nan]], False, "new points: row 1, coordinate 1 must be a finite"),
        (5, False, "must be a sequence"),
        ([[1, 2, 3]], True, "row 0 of the new distances has 3 values for 4 old points"),
        (sparse.eye(3), True, "has 3 values for 4 old points"),
        ([[1, 2, 3, -1]], True, "negative distance"),
        ([[1, 2, np.nan, 1]], True, "column 2 of row 0"),
        ([1, 2, 3, 4], True, "row 0 of the new distances must be a sequence"),
    ],
)
def test_bad_input(new, precomputed, words):
    with pytest.raises(InputError, match=words):
        PLANE.predict(new, precomputed=precomputed)


def test_without_border_points_it_is_refused():
    with pytest.raises(InputError, match="as a border point"):
        dbscan(SHARED, eps=2, min_pts=4, convention=Convention(borders=False)).predict([2])


def widest(a, b):
    return abs(a - b).max()


@pytest.mark.parametrize("metric", ["euclidean", "canberra", "precomputed", widest])
def test_the_estimator(metric):
    old, new = textbook_moons()[::3], textbook_moons()[1::3]
    measure = "euclidean" if metric == "precomputed" else metric
    between = cdist(new, old, measure)
    if metric == "precomputed":
        old, new = cdist(old, old), between
    with pytest.raises(NotFittedError):
        DBSCAN(metric=metric).predict(new)
    fitted = pickle.loads(pickle.dumps(DBSCAN(0.2, min_samples=3, metric=metric).fit(old)))
    cores = fitted.core_sample_indices_
    expected = [min(fitted.labels_[cores][row], default=-1) for row in between[:, cores] <= 0.2]
    assert len(set(expected)) > 2
    assert fitted.predict(new).tolist() == expected
    assert set(DBSCAN(0.2, min_samples=999, metric=metric).fit(old).predict(new)) == {-1}


def test_the_estimator_keeps_large_integers_exact():
    fitted = DBSCAN(1, min_samples=1).fit([[2**62, 0.5]])
    assert fitted.predict([[2**62 + 1, 0.5], [2**62 + 2, 0.5]]).tolist() == [0, -1]


def test_an_array_after_a_frame_with_the_longitude_first_could_be_in_either_order():
    frame = pd.DataFrame([[9, 20], [9, 21], [10, 20]], columns=["lon", "lat"])
    result = dbscan(frame, eps=200, min_pts=2, metric="haversine-km")
    assert result.predict(frame) == result.predict(frame[["lat", "lon"]]) == (0, 0, 0)
    with pytest.raises(InputError, match="longitude first"):
        result.predict(frame.to_numpy())
