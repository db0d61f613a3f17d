"""The suggested eps, and the stable ranges."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from refdbscan import Hierarchy, InputError, UnconvincingEpsWarning, dbscan, suggest_eps
from refdbscan.hierarchy.stable import LargeComponents
from refdbscan.hierarchy.suggestion import _agreements
from refdbscan.strategies import cases
from tests.support import EVERY_METRIC, EXACT_METRICS

PAIR = [0, 1, 2, 3, 20, 21, 22, 23]


def tree_of(case, points=None):
    tree = Hierarchy(points or case.points, min_pts=case.min_pts, metric=case.metric)
    assume(min(tree.core_distances, default=math.inf) < math.inf)
    return tree


def components(case, eps):
    """The sets of two or more core points that are in one cluster."""
    result = dbscan(case.points, **case.arguments | {"eps": eps})
    found = [cluster & set(result.core_indices) for cluster in result.clusters]
    return [component for component in found if len(component) > 1]


def blobs(centres, each, seed=0):
    classes = np.repeat(range(len(centres)), each)
    random = np.random.default_rng(seed)
    return random.normal(np.array(centres)[classes]), classes


@given(cases(metrics=EVERY_METRIC, max_points=20, extreme=True), st.data())
def test_it_is_short_and_ignores_the_order_of_the_rows(case, data):
    """Clauses: step, suggestion."""
    order = data.draw(st.permutations(range(len(case.points))))
    shuffled = [case.points[p] for p in order]
    if case.metric == "precomputed":
        shuffled = [[row[q] for q in order] for row in shuffled]
    found = tree_of(case).suggest()
    assert found == tree_of(case, shuffled).suggest()
    assert type(found.eps) is float
    assert found.eps == float(f"{found.eps:.3g}")
    assert len(dbscan(case.points, **case.arguments | {"eps": found.eps}).clusters) >= 1


@given(cases(metrics=EXACT_METRICS, max_points=12), st.data())
def test_the_agreement_is_scikit_learns_adjusted_rand_index(case, data):
    """Clauses: step, suggestion."""
    size = len(case.points)
    labels = data.draw(st.lists(st.integers(-1, 2), min_size=size, max_size=size))
    assume(1 < len(set(labels)) < size)
    for step, agreement in _agreements(tree_of(case)._steps, labels).items():
        eps = min(Fraction(step), Fraction(repr(step)))  # a step reaches its levels as both
        group = {p: min(members) for members in components(case, eps) for p in members}
        expected = adjusted_rand_score(labels, [group.get(p, -1) for p in range(size)])
        assert agreement == pytest.approx(expected, abs=1e-12)


@given(cases(metrics=EXACT_METRICS, max_points=20), st.integers(2, 4))
def test_the_large_clusters_are_the_same_at_both_ends_of_a_stable_range(case, least):
    """Clause: stable-range."""
    for ends in LargeComponents(tree_of(case)._steps, least).stable_ranges():
        for read in float, lambda eps: Fraction(repr(eps)):
            low, high = ([c for c in components(case, read(e)) if len(c) >= least] for e in ends)
            assert len(low) == len(high) >= 2
            assert all(any(early <= late for early in low) for late in high)
            assert sum(map(len, low)) >= 0.75 * sum(map(len, high))


def test_groups_within_groups_have_a_range_for_each_scale():
    """Points are 1 apart, groups 17, and pairs of groups 177. Clause: stable-range."""
    found = Hierarchy([*PAIR, *(x + 200 for x in PAIR)], min_pts=2).suggest()
    assert found.stable == ((1, 16.8), (17, 175))
    assert found.eps == 4.1  # the square root of 16.8


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_the_unit_does_not_matter(scale):
    eps = suggest_eps([x * scale for x in PAIR], min_pts=3)
    assert eps / scale == pytest.approx(math.sqrt(2 * 17), rel=0.02)


def test_many_small_clusters_are_not_overlooked():
    """Each has 16 points, and the first sizes that are tried are 80, 40 and 20. Clause: guides."""
    places = np.random.default_rng(0).permutation(400)[:100]
    points, classes = blobs([(p // 20 * 12, p % 20 * 12) for p in places], 16)
    result = dbscan(points, eps=suggest_eps(points, min_pts=4), min_pts=4)
    assert adjusted_rand_score(classes, result.labels) > 0.99


@pytest.mark.parametrize("spoil", [np.round, lambda points: np.repeat(points[::10], 10, axis=0)])
def test_copies_are_not_taken_for_clusters(spoil):
    """Clause: guides."""
    points, classes = blobs([(0, 0), (10, 0), (0, 10)], 500)
    result = dbscan(spoil(points), eps=suggest_eps(spoil(points), min_pts=4), min_pts=4)
    assert adjusted_rand_score(classes, result.labels) > 0.95


def test_piles_of_copies_are_clusters_if_there_is_nothing_else():
    assert suggest_eps([0] * 100 + [5] * 100 + [1000], min_pts=4) == 2.5  # half the gap


def test_one_cluster_gets_a_warning_and_stays_whole():
    """Clause: suggestion."""
    points, _ = blobs([(0, 0)], 1000)
    with pytest.warns(UnconvincingEpsWarning, match="only a guess") as caught:
        eps = suggest_eps(points, min_pts=6)
    assert caught[0].filename == __file__
    assert max(dbscan(points, eps=eps, min_pts=6).sizes) > 900


@pytest.mark.parametrize("dimension", [2, 3, 8])
def test_evenly_spread_points_are_not_convincing(dimension):
    points = np.random.default_rng(0).random((500, dimension))
    assert not Hierarchy(points, min_pts=6).suggest().is_convincing


def test_close_topics_do_not_become_one_cluster():
    """Clause: suggestion."""
    centres = np.random.default_rng(0).normal(0, 2.2, (40, 8))
    points, _ = blobs(centres, 20)
    tree = Hierarchy(points, min_pts=5)
    assert max(tree.at(tree.suggest().eps).sizes) < len(points) / 2


def test_a_chance_gap_does_not_split_a_moon():
    """Clause: suggestion."""
    points, classes = make_moons(600, noise=0.05, random_state=3)
    result = dbscan(points, eps=suggest_eps(points, min_pts=4), min_pts=4)
    assert adjusted_rand_score(classes, result.labels) > 0.98


def test_a_function_and_a_graph_that_falls_apart():
    words = ["a" * length for length in PAIR]
    assert suggest_eps(words, min_pts=3, metric=lambda a, b: abs(len(a) - len(b))) == 5.8
    graph = sparse.csr_matrix(([1.0, 1.0, 2.0, 2.0], ([0, 1, 2, 3], [1, 0, 3, 2])), (5, 5))
    found = Hierarchy(graph, min_pts=2, metric="precomputed").suggest()
    assert (found.eps, found.stable) == (2.8, ((2, 4),))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("points", "min_pts", "eps"), [([7], 1, 0), ([0, 1], 2, 1), ([4] * 9, 3, 0)]
)
def test_tiny_inputs_get_the_knee(points, min_pts, eps):
    with pytest.warns(UnconvincingEpsWarning):
        assert suggest_eps(points, min_pts=min_pts) == eps


@pytest.mark.parametrize(("points", "cause"), [([], "no points"), ([0, 1], "lower min_pts")])
def test_bad_input(points, cause):
    with pytest.raises(InputError, match=cause):
        suggest_eps(points, min_pts=3)
    with pytest.raises(InputError, match='rule must be "stable" or "knee"'):
        suggest_eps(points, min_pts=3, rule="elbow")


@pytest.mark.parametrize(("size", "seed"), [(1000, 0), (2000, 5)])
def test_a_small_blob_far_from_a_large_one_is_found(size, seed):
    points, blobs = make_blobs([size, 30], centers=[[0, 0], [40, 0]], random_state=seed)
    labels = dbscan(points, eps=suggest_eps(points, min_pts=5), min_pts=5).labels
    assert len(set(zip(blobs, labels, strict=True))) == len(set(labels)) == 2


def test_zero_is_not_suggested_where_more_would_do():
    assert 0 < suggest_eps([0, 0, 0, 5, 5, 5], min_pts=2) < 5
    even = np.random.default_rng(0).random((500, 2))
    assert 0.02 < Hierarchy(even, min_pts=1).suggest().eps < 0.2  # the spacing is 0.045
