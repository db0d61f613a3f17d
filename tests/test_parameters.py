"""Clause: k-distance."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from refdbscan import InputError, dbscan, k_distances, suggest_eps, suggest_min_pts
from refdbscan.strategies import cases
from tests.support import EVERY_METRIC, THOROUGH, cores, run


@given(cases(metrics=EVERY_METRIC, extreme=True, max_points=12))
def test_a_k_distance_as_eps_takes_in_that_neighbour_and_only_just(case):
    curve = k_distances(case.points, case.min_pts - 1, metric=case.arguments["metric"])
    assert len(curve) == len(case.points)
    for rank, distance in enumerate(curve, 1):
        if distance < math.inf:
            for eps in distance, Decimal(repr(distance)):
                assert len(cores(run(case, eps=eps, method="definition"))) >= rank
        if distance > 1e-323:
            less = math.nextafter(math.nextafter(distance, 0), 0)
            if case.metric.startswith("haversine"):  # rounded up by its bound
                less = max(less - 1e-13 * (6371 if case.metric.endswith("km") else 1), 0)
            assert len(cores(run(case, eps=less, method="definition"))) < rank


@given(st.floats(0, 1e308))
def test_printing_never_rounds_a_distance_down(x):
    [printed, _] = map(repr, k_distances([0, x], 1))
    assert (
        Fraction(x)
        <= Fraction(printed)
        <= Fraction(math.nextafter(x, math.inf)) * (1 + Fraction(1, 2**53)) + Fraction(5e-324)
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "haversine"])
def test_densities_that_differ_a_millionfold(metric):
    random = np.random.default_rng(3)
    parts = [
        random.normal(0, scale, (size, 2))
        for scale, size in [(0.3, 900), (1e-4, 1800), (1e-2, 300)]
    ]
    points = np.concatenate([*parts, np.ones((500, 2))])
    theirs = NearestNeighbors(n_neighbors=4, metric=metric, algorithm="ball_tree").fit(points)
    expected = np.sort(theirs.kneighbors(points)[0][:, -1])
    assert k_distances(points, 3, metric=metric) == pytest.approx(expected, rel=1e-9)


def test_the_ends_of_the_range_of_k():
    assert k_distances([0, 3], 0) == (0, 0)
    assert k_distances([0, 3], 2) == (math.inf, math.inf)
    assert k_distances([], 1) == ()
    matrix = sparse.csr_array([[0, 2, 0], [2, 0, 0], [0, 0, 0]])
    assert k_distances(matrix, 1, metric="precomputed") == (2, 2, math.inf)
    assert k_distances(["a", "abc", "abcd"], 1, metric=lambda a, b: len(b) - len(a)) == (1, 1, 2)


SHAPES = {
    "moons": lambda seed: datasets.make_moons(600, noise=0.05, random_state=seed),
    "rings": lambda seed: datasets.make_circles(600, noise=0.04, factor=0.5, random_state=seed),
    "blobs": lambda seed: datasets.make_blobs(
        600, centers=[[0, 0], [6, 1], [2, 7]], cluster_std=0.6, random_state=seed
    ),
}


@pytest.mark.once
@pytest.mark.filterwarnings("ignore::refdbscan.UnconvincingEpsWarning")
@pytest.mark.parametrize("min_pts", [4, 5, 10])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("rule", ["stable", "knee"])
def test_the_suggestion_recovers_shapes_nine_times_in_ten(rule, shape, min_pts):
    seeds, recovered = range(1000, 1100 if THOROUGH else 1020), 0
    for seed in seeds:
        random, (points, truth) = np.random.default_rng(seed), SHAPES[shape](seed)
        noise = random.uniform(points.min(0), points.max(0), (25, 2))
        points = np.concatenate([points, noise, random.normal(0, 1e6, (3, 2))])
        points *= 10.0 ** random.integers(-200, 200)
        eps = suggest_eps(points, min_pts=min_pts, rule=rule)
        result = dbscan(points, eps=eps, min_pts=min_pts)
        recovered += adjusted_rand_score(truth, result.labels[:600]) > 0.9
    assert recovered >= 0.9 * len(seeds)


def test_degenerate_curves():
    knee = partial(suggest_eps, rule="knee")
    assert knee([0, 5, 9], min_pts=1) == knee([4, 4, 4], min_pts=3) == 0
    assert knee([*range(50), 1e9], min_pts=2) == 1
    assert knee([7] * 6 + [20, 22, 24, 26, 1e9], min_pts=2) == 2
    assert knee([0] * 100 + [5] * 100 + [1000], min_pts=4) == 0
    with pytest.raises(InputError, match="lower min_pts"):
        knee([0, 1], min_pts=3)
    with pytest.raises(InputError, match="rule must be"):
        suggest_min_pts(2, rule="d")


def test_a_wide_error_bound_does_not_stand_in_for_a_distance():
    far = [[Decimal("1700000000.00001"), 0], [Decimal("1700000000.00002"), 0]]
    assert k_distances(far, 1, metric="minkowski-1.5") == pytest.approx([1e-5] * 2, rel=1e-6)
    rows = sparse.csr_array(([2**60 + 1, 2**60 + 1 + 10**9], ([0, 1], [0, 0])), shape=(2, 60000))
    assert k_distances(rows, 1, metric="minkowski-1.5") == pytest.approx([1e9] * 2, rel=1e-6)
    places = [[0, 0], [0, 1e-12]]
    assert k_distances(places, 1, metric="haversine") == pytest.approx([1e-12] * 2, rel=1e-6, abs=0)
