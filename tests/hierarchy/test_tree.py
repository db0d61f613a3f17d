"""The tree against a model over all pairs, and its cuts against dbscan()."""

import math
import pickle
from fractions import Fraction
from itertools import permutations
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from refdbscan import Hierarchy, InputError, dbscan, k_distances
from refdbscan.strategies import cases
from tests.fast.test_nearest import small_leaves
from tests.hierarchy import model
from tests.support import EVERY_METRIC, EXACT_METRICS, SHARED

ROUTES = [("definition", False), ("auto", False), ("auto", True)]  # a method; whether it sifts


def exact(case, level):
    return math.inf if level.q is None else model.exact(case.points, level.p, level.q, case.metric)


@pytest.mark.parametrize(("method", "sifts"), ROUTES)
@given(cases(metrics=[*EXACT_METRICS, "periodic-7x5"], max_points=20, extreme=True))
def test_the_levels_are_those_of_the_model(method, sifts, case):
    """Clauses: core-distance, mutual-reachability, spanning-tree."""
    _, core, reach = model.tables(case.points, case.min_pts, case.metric)
    with small_leaves(sifts):
        tree = Hierarchy(case.points, min_pts=case.min_pts, metric=case.metric, method=method)._tree
        links = tree.links
    assert [exact(case, level) for level in tree.cores] == core
    assert [exact(case, link.level) for link in links] == model.tree_levels(reach)
    assert [reach[p][q] for _, p, q in links] == model.tree_levels(reach)


@pytest.mark.parametrize("method", ["definition", "auto"])
@given(cases(metrics=[*EVERY_METRIC, "minkowski-1.5", "periodic-7x5"], extreme=True), st.data())
def test_each_cut_equals_dbscan(method, case, data):
    """At the case's own eps, which ties, and on either side of a level. Clause: cut."""
    tree = Hierarchy(case.points, min_pts=case.min_pts, metric=case.metric, method=method)
    levels = [link.level.rounded_up() for link in tree._tree.links]
    level = data.draw(st.sampled_from([0, *(x for x in levels if x < math.inf)]))
    for eps in case.eps, level, level * (1 - 1e-15):
        assert tree.at(eps) == dbscan(case.points, **case.arguments | {"eps": eps})


@pytest.mark.parametrize("method", ["definition", "auto"])
def test_a_core_distance_on_the_globe_is_exact_where_estimates_are_not(method):
    """Along a meridian, the last place is the farthest from the first, by less than a float."""
    hair = Fraction(1, 10**30)
    for places in permutations([(11 - hair, 0), (9, 0), (11 + hair, 0)]):
        tree = Hierarchy([(10, 0), *places], min_pts=4, metric="haversine-km", method=method)
        assert places[tree._tree.cores[0].q - 1] == (11 + hair, 0)


def test_a_search_from_the_least_float_comes_to_an_end():
    rows = [[x * 5e-324, 0, 0] for x in (0, 1, 4, 5, 9, 10)]
    assert Hierarchy(rows, min_pts=1).at(1e-323).labels == (0, 0, 1, 1, 2, 2)


def test_a_far_outlier_needs_no_search_of_all_pairs():
    points = [[0, 0], [1, 0], [2, 0], [20, 0], [25, 0], [30, 0], [-1e299, 0]]
    with mock.patch("refdbscan.hierarchy.spanning.spanning_tree", side_effect=AssertionError):
        assert Hierarchy(points, min_pts=2).hdbscan(3).labels == (0, 0, 0, 1, 1, 1, -1)


def test_of_many_rivals_the_lowest_is_kept():
    """Each row is 1 along an axis of its own, and the later ones are a hair nearer to the rest."""
    rows = [[(1 - Fraction(p, 10**30)) * (p == axis) for axis in range(24)] for p in range(24)]
    links = Hierarchy(rows, min_pts=1)._tree.links
    assert all(23 in (p, q) for _, p, q in links)


def shapes(dimension):
    """Clusters of unlike density, some far apart, with noise and copies."""
    random = np.random.default_rng(dimension)
    centres = random.normal(0, 12, (6, dimension))
    parts = [random.normal(centre, 2.0**-k, (190, dimension)) for k, centre in enumerate(centres)]
    points = np.vstack([*parts, random.uniform(-30, 30, (60, dimension))])
    return np.vstack([points, points[:9], points[:3], points[:3]])


@pytest.mark.parametrize(
    ("dimension", "metric", "min_pts"),
    [(1, "euclidean", 3), (2, "cityblock", 5), (3, "euclidean", 2), (7, "euclidean", 9)],
)
def test_many_points_have_the_levels_of_scipys_tree(dimension, metric, min_pts):
    points = shapes(dimension)
    d = cdist(points, points, metric)
    core = np.sort(d)[:, min_pts - 1]
    reach = np.maximum(d, np.maximum.outer(core, core))
    expected = np.sort(minimum_spanning_tree(reach + 1).data) - 1  # SciPy takes 0 for no link
    tree = Hierarchy(points, min_pts=min_pts, metric=metric.replace("cityblock", "manhattan"))._tree
    assert [float(link.level) for link in tree.links] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
def test_wide_sparse_rows_have_the_levels_of_the_same_rows_filled_in(metric):
    random = np.random.default_rng(0)
    rows = np.zeros((40, 3000))
    for row in rows:
        row[random.integers(0, 25, 3)] = random.integers(1, 4, 3)
    tree = Hierarchy(sparse.csr_matrix(rows), min_pts=3, metric=metric)._tree
    assert not tree.distances.axes
    _, _, reach = model.tables(rows[:, :25], 3, metric)
    assert [reach[p][q] for _, p, q in tree.links] == model.tree_levels(reach)


def test_a_sparse_graph_that_falls_apart_is_never_one_cluster():
    graph = sparse.csr_matrix(([1.0, 1.0, 2.0, 2.0], ([0, 1, 2, 3], [1, 0, 3, 2])), (5, 5))
    tree = Hierarchy(graph, min_pts=2, metric="precomputed")
    assert tree.core_distances == (1, 1, 2, 2, math.inf)
    assert tree.at(1e300).labels == tree.hdbscan(2).labels == (0, 0, 1, 1, -1)


def test_a_cut_under_a_function_can_be_pickled_and_explained():
    words = ["a", "bb", "ccc", "ggggggg"]
    result = Hierarchy(words, min_pts=2, metric=lambda a, b: abs(len(a) - len(b))).at(1)
    assert pickle.loads(pickle.dumps(result)).labels == (0, 0, 0, -1)
    assert "noise" in str(result.explain(3))


def test_a_cut_refuses_a_matrix_that_is_not_symmetric_about_eps():
    with pytest.raises(InputError, match="not symmetric about eps"):
        Hierarchy([[0, 1], [3, 0]], min_pts=2, metric="precomputed").at(2)


def test_core_distances_are_the_k_distances_in_the_order_of_the_rows():
    points = [Fraction(x, 3) for x in reversed(SHARED)]
    found = Hierarchy(points, min_pts=4).core_distances
    assert found == pytest.approx([4 / 3, 1, 2 / 3, 1, 2 / 3, 1, 4 / 3])
    assert tuple(sorted(found)) == k_distances(points, 3)


@pytest.mark.parametrize("points", [[], [[1, 2]]])
def test_too_few_points(points):
    tree = Hierarchy(points, min_pts=2)
    assert tree.at(9).labels == tree.hdbscan(2).labels == [-1] * len(points)
