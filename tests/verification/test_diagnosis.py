"""Clause: diagnoses. The labels come from scikit-learn or the model, run on the misread input."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import DBSCAN, OPTICS
from sklearn.preprocessing import StandardScaler

from refdbscan import Convention, Groups, routes, verify
from refdbscan.strategies import cases, conventions
from tests import model
from tests.support import SHARED

RANDOM = np.random.default_rng(5)
GRID = RANDOM.integers(1, 70, (400, 2)).astype(float)
GLOBE = RANDOM.uniform([55, 10], [65, 30], (300, 2))
KM = 6371.0088


def theirs(points, eps, min_pts=5, metric="euclidean"):
    tree = "brute" if metric == "cosine" else "ball_tree"
    return DBSCAN(eps, min_samples=min_pts, metric=metric, algorithm=tree).fit_predict(points)


def names(points, labels, **options):
    verdict = verify(points, labels, **{"eps": 4, "min_pts": 5} | options)
    assert all(
        diagnosis.sentence.endswith(f"({diagnosis.name}).") for diagnosis in verdict.diagnoses
    )
    return [diagnosis.name for diagnosis in verdict.diagnoses]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (theirs(GRID, 4), []),
        (np.roll(theirs(GRID, 4), 1), []),
        (theirs(GRID, 4, 6), ["self-not-counted", "min-pts-plus-one"]),
        (theirs(GRID, 4, 4), ["min-pts-minus-one"]),
        (theirs(GRID, 3.999), ["open-ball"]),
        (theirs(GRID, 4) + 1, ["noise-label"]),
        (theirs(GRID, 3.999, 6) + 1, ["self-not-counted+open-ball+noise-label"]),
        (theirs(GRID, 2), ["squared-eps"]),
        (theirs(GRID, 4, metric="manhattan"), ["metric-manhattan"]),
        (theirs(GRID, 4, metric="chebyshev"), ["metric-chebyshev"]),
    ],
)
def test_exactly_the_right_cause_is_named(labels, expected):
    assert names(GRID, labels) == expected


def test_other_readings_of_the_input():
    assert names(GRID, theirs(GRID, 4), eps=2) == ["eps-squared-only"]
    assert names(GRID, theirs(GRID, 1e-4, metric="cosine"), eps=1e-4) == ["metric-cosine"]
    assert names(GRID, theirs(GRID, 4), metric="manhattan") == ["metric-euclidean"]
    far = GRID + 2**25
    assert names(far, theirs(far.astype("f4").astype("f8"), 4)) == ["float32-input"]
    assert names(GRID, theirs(GRID, 13.000001**0.5), eps=13) == ["squared-eps"]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (theirs(np.radians(GLOBE[:, ::-1]), 70 / KM, metric="haversine"), "lat-lon-swapped"),
        (theirs(GLOBE, np.degrees(70 / KM)), "lat-lon-as-plane"),
    ],
)
def test_on_the_globe(labels, expected):
    assert names(GLOBE, labels, eps=70, metric="haversine-km") == [expected]
    assert names(np.radians(GLOBE), labels, eps=70 / KM, metric="haversine") == [expected]


def test_degrees_as_radians():
    labels = theirs(GLOBE, 1200 / KM, metric="haversine")
    assert names(GLOBE, labels, eps=1200, metric="haversine-km") == ["degrees-as-radians"]


def test_a_large_input_is_diagnosed_too():
    points = np.random.default_rng(1).uniform(0, 260, (5000, 2))
    assert names(points, theirs(points, 4, metric="chebyshev")) == ["metric-chebyshev"]


def test_size_filter():
    options = {"eps": 2, "min_pts": 4}
    assert names(SHARED, [0, 0, 0, 0, -1, -1, -1], **options) == ["size-filter"]
    assert names(SHARED, Groups([[3, 4, 5, 6]]), **options) == ["size-filter"]
    assert "size-filter" not in names(SHARED, [0, 0, 0, -1, -1, -1, -1], **options)
    assert "size-filter" not in names([*SHARED, 8], [0, 0, 0, 0, -1, -1, -1, -1], **options)


def test_a_noise_label_that_was_a_cluster():
    assert names([0, 1, 5, 6], [0, 0, 1, 1], eps=1, min_pts=2, noise_label=0) == ["noise-label"]


CHANGES = {
    "self-not-counted": {"count_self": False},
    "self-counted": {"count_self": True},
    "open-ball": {"closed": False},
    "closed-ball": {"closed": True},
    "no-borders": {"borders": False},
    "with-borders": {"borders": True},
}


@given(cases(), conventions(), conventions(), st.booleans())
def test_any_mix_of_conventions_is_explained_and_each_explanation_is_true(case, meant, told, zero):
    labels = [max(homes, default=-1) for homes in model.solve(case, **vars(meant))[1]]
    verdict = verify(case.points, [x + zero for x in labels], **case.arguments, convention=told)
    offered = [d.name.split("+") for d in verdict.diagnoses]
    offered = [parts for parts in offered if set(parts) <= {*CHANGES, "noise-label"}]
    assert verdict or offered
    for parts in offered:
        convention = vars(told) | {k: v for part in parts for k, v in CHANGES.get(part, {}).items()}
        allowed = model.allowed(model.solve(case, **convention)[1])
        given_labels = [x + zero for x in labels]
        noises = {*given_labels, -9} if "noise-label" in parts else {-1}
        readings = [[-1 if x == noise else x + 5 for x in given_labels] for noise in noises]
        assert allowed & set(map(model.renamed, readings))


def test_no_reading_mends_a_list():
    assert names([0, 1], Groups([[0], [0]]), convention=Convention(borders=False)) == []


def test_an_optics_cut_drops_some_borders():
    labels = OPTICS(min_samples=5, max_eps=4.1, eps=4.1, cluster_method="dbscan").fit_predict(GRID)
    assert names(GRID, labels, eps=4.1) == ["some-borders-dropped"]


def test_noise_as_singletons():
    labels = theirs(GRID, 4)
    singles = np.where(labels < 0, 1000 + np.arange(400), labels)
    assert names(GRID, singles) == ["noise-as-singletons"]
    singles[np.flatnonzero(labels < 0)[:2]] = 999
    assert names(GRID, singles) == []


@pytest.mark.parametrize(
    ("labels", "options", "first_rule"),
    [
        (Groups([[1, 2, 3, 4], [5, 6, 7]], [8]), {}, "point-exists"),
        (Groups([[1, 2, 3], [4, 5, 6, 7]]), {}, "border-is-clustered"),
        ([0, 0, 0, 0, 1, 1, 1, -1], {"core_indices": [3, 5]}, "core-flag-is-right"),
    ],
)
def test_one_based(labels, options, first_rule):
    verdict = verify([*SHARED, 20], labels, eps=2, min_pts=4, **options)
    assert (verdict.status, [d.name for d in verdict.diagnoses]) == ("invalid", ["one-based"])
    assert verdict.violations[0].rule == first_rule


def test_a_row_too_many_is_invalid_even_if_the_rest_is_right():
    """Clause: point-exists."""
    verdict = verify([9, 0, 1], Groups([[1, 2, 3]]), eps=1, min_pts=2)
    assert (verdict.status, verdict.diagnoses) == ("invalid", ())
    [violation] = verdict.violations
    assert violation.sentence == "point 3 is named, but the rows are numbered from 0 to 2."


def test_weights_axes_and_scale():
    assert names(GRID, theirs(GRID, 4), weights=np.arange(400) % 3) == ["weights-ignored"]
    for dimension, kept in (3, 2), (19, 16), (40, 3):
        points = np.column_stack(
            [GRID, np.zeros((400, kept - 2)), RANDOM.random((400, dimension - kept)) * 9]
        )
        [diagnosis] = verify(points, theirs(GRID, 4), eps=4, min_pts=5).diagnoses
        assert (diagnosis.name, diagnosis.condition) == (
            "axes-ignored",
            f"only the first {kept} coordinates were used",
        )
    uneven = GRID * [1, 30] + RANDOM.random((400, 2))
    for scaled in StandardScaler().fit_transform(uneven), uneven / uneven.std(axis=0, ddof=1):
        assert names(uneven, theirs(scaled, 0.2), eps=0.2) == ["standardised"]


def test_labels_that_tell_nothing_get_only_conventions_and_parameters():
    points = [[10, 0], [20, 0], [0, 30], [0, 40]]
    offered = names(points, [-1] * 4, eps=0.1, min_pts=2, metric="cosine")
    assert offered == ["self-not-counted", "min-pts-plus-one"]
    assert names([[0, 0], [1, 1]], [0, 0], eps=1, min_pts=2) == ["noise-label", "other-eps"]


def test_a_near_tie_taken_one_way_only():
    """Point 0 sees point 4, which does not see it and so is not core."""
    options = {"points": [0.2, 0.5, 0, 0.7, 0.4], "eps": 0.2, "min_pts": 3}
    verdict = verify(labels=[0, 1, 0, 1, 0], **options)
    assert (verdict.status, [d.name for d in verdict.diagnoses]) == ("invalid", ["one-way-tie"])
    assert names(labels=[0, 1, 1, 1, 0], **options) == []


def test_a_variant_is_tried_on_the_witness_before_everything(monkeypatch):
    points = np.random.default_rng(1).uniform(0, 260, (5000, 2))
    labels = theirs(points, 4)
    labels[np.flatnonzero(labels == 0)[0]] = -1
    verdict, sizes = verify(points, labels, eps=4, min_pts=5), []
    find = routes.Fast.find_clusters
    monkeypatch.setattr(
        routes.Fast, "find_clusters", lambda _, space, m: sizes.append(len(space)) or find(space, m)
    )
    assert {d.name for d in verdict.diagnoses} <= {"some-borders-dropped"}
    assert sizes.count(5000) <= 5 < 12 <= len(sizes) - sizes.count(5000)


def test_a_diagnosis_does_not_fill_in_sparse_rows():
    size = 60
    rows = sparse.csr_array(([1.0] * size, (range(size), np.arange(size) // 2)), (size, 200_000))
    tracemalloc.start()
    offered = names(rows, [0, 0, *[-1] * (size - 2)], eps=0.5, min_pts=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert offered == []
    assert peak < 8 * size * 200_000 / 10  # a tenth of what the filled rows would take
