"""K-th neighbours: the fast path against its plain twin, and both against integers."""

import math
from contextlib import contextmanager
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from refdbscan import fast, k_distances, nearest
from refdbscan.fast import boxes, leaves
from refdbscan.metrics import as_metric
from refdbscan.metrics.minkowski import NormDistances
from refdbscan.metrics.rulers import Ruler
from refdbscan.strategies import cases
from tests.fast.test_engine import embeddings
from tests.support import NORMS

EXACT = [*NORMS, "cosine", "periodic-7x5"]


def keys(distances, neighbours):
    assert all(p != q for p, q in enumerate(neighbours))
    return [distances.key(p, q) for p, q in enumerate(neighbours)]


@contextmanager
def small_leaves(sifts):
    """Let a few points fill a tree, with boxes or with sieves."""
    with (
        mock.patch.object(boxes, "least_size", return_value=3),
        mock.patch.multiple(leaves, FEW_AXES=0 if sifts else 99, CROWD=0, BATCH=2),
        mock.patch("refdbscan.fast.nearest.MANY_AXES", 0 if sifts else 99),
    ):
        yield


@pytest.mark.parametrize("sifts", [False, True])
@given(cases(metrics=EXACT, max_points=30, extreme=True), st.integers(1, 5))
def test_kth_neighbours_are_as_far_as_those_of_the_plain_twin(sifts, case, k):
    distances = as_metric(case.metric).measure(case.points)
    if k < len(case.points):
        with small_leaves(sifts):
            quick = fast.kth_neighbours(nearest.Rank(distances, k))
        assert keys(distances, quick) == keys(
            distances, nearest.kth_neighbours(nearest.Rank(distances, k))
        )


@given(cases(metrics=EXACT, max_points=8, extreme=True))
def test_a_quick_ruler_rounds_as_the_plain_one(case):
    distances = as_metric(case.metric).measure(case.points)
    quick, plain = distances.ruler, Ruler(distances)
    for p in range(1, len(case.points)):
        assert quick.rounded_up(quick.key(0, p)) == plain.rounded_up(plain.key(0, p))


@pytest.mark.parametrize("dimension", [2, 3, 5, 8, 128])
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_uneven_points_equal_a_search_of_all_pairs(dimension, metric):
    points = embeddings(dimension, 1700 if dimension < 100 else 250, dimension)
    expected = np.sort(np.sort(cdist(points, points, metric))[:, 6])
    assert k_distances(points, 6, metric=metric) == pytest.approx(expected, rel=1e-12, abs=1e-14)


@pytest.mark.parametrize("dimension", [2, 6])
def test_tenths_whose_distances_nearly_tie_are_rounded_up_exactly(dimension):
    points = np.random.default_rng(0).integers(0, 36 // dimension, (150, dimension)) / 10
    whole = np.array([[int(Fraction(x) * 2**60) for x in row] for row in points], object)
    squares = np.sort(((whole[:, None] - whole) ** 2).sum(axis=2))[:, 4]
    for found, square in zip(k_distances(points, 4), sorted(squares), strict=True):
        below = math.nextafter(found, 0)
        assert (min(Fraction(found), Fraction(repr(found))) * 2**60) ** 2 >= square
        assert (min(Fraction(below), Fraction(repr(below))) * 2**60) ** 2 < square or found == 0


def test_one_hot_rows_under_chebyshev_need_no_search():
    values = np.random.default_rng(0).integers(0, 10, (400, 3))
    points = np.eye(10)[values].reshape(400, 30)
    copies = (values[:, None] == values).all(axis=2).sum(axis=1) - 1
    with mock.patch.object(NormDistances, "estimate", side_effect=AssertionError):
        found = k_distances(points, 2, metric="chebyshev")
    assert list(found) == sorted(np.where(copies >= 2, 0, 1))
