"""Clauses: canonical-labels, conventions, weights, points, methods-agree."""

import copy
import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, compress, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from refdbscan import Convention, InputError, Minkowski, dbscan
from refdbscan.strategies import cases, conventions
from tests import model
from tests.support import (
    EVERY_METRIC,
    EXACT_METRICS,
    METHODS,
    NORMS,
    SHARED,
    SIGNED_WEIGHTS,
    THOROUGH,
    WEIGHTS,
    cores,
    run,
    textbook_moons,
)

anything = cases(metrics=EVERY_METRIC, extreme=True)
non_negative = anything | cases(metrics=EVERY_METRIC, weights=WEIGHTS)


@pytest.mark.parametrize("metric", EXACT_METRICS)
@given(data=st.data(), convention=conventions(), weights=st.sampled_from([None, SIGNED_WEIGHTS]))
def test_every_method_equals_the_model(metric, data, convention, weights):
    case = data.draw(cases(metrics=[metric], weights=weights, extreme=True))
    kinds, homes = model.solve(case, **vars(convention))
    for method in METHODS:
        result = run(case, convention=convention, method=method)
        assert model.described(result) == (kinds, homes)
        assert list(result.labels) == [min(choices, default=-1) for choices in homes]
        assert result.shared_borders == {p: tuple(h) for p, h in enumerate(homes) if len(h) > 1}
        assert result.noise == {p for p, choices in enumerate(homes) if not choices}
        for number, cluster in enumerate(result.clusters):
            assert cluster == {p for p, choices in enumerate(homes) if number in choices}


@given(cases(metrics=["haversine", "haversine-km"]))
def test_haversine_methods_agree_at_ties_and_equal_the_model_away_from_them(case):
    assert run(case) == run(case, method="expansion") == run(case, method="definition")
    case = replace(case, eps=case.eps * 1.000123)
    assert model.described(run(case)) == model.solve(case)


@pytest.mark.parametrize(
    "size", [0, 1, 2, 3, 4, pytest.param(5, marks=pytest.mark.once), *[6] * THOROUGH]
)
def test_every_graph_at_every_min_pts(size):
    pairs = list(combinations(range(size), 2))
    for chosen in product((False, True), repeat=len(pairs)):
        links = set(compress(pairs, chosen))
        matrix = [[2 - ((min(p, q), max(p, q)) in links) for q in range(size)] for p in range(size)]
        for min_pts in range(1, size + 2):
            expected = model.on_graph(size, links, min_pts)
            for method in METHODS:
                result = dbscan(matrix, eps=1, min_pts=min_pts, metric="precomputed", method=method)
                assert model.described(result) == expected


def assert_nested(stricter, looser):
    assert cores(stricter) <= cores(looser)
    assert stricter.noise >= looser.noise
    assert all(any(inner <= outer for outer in looser.clusters) for inner in stricter.clusters)


@given(non_negative | cases(weights=SIGNED_WEIGHTS), st.integers(1, 3))
def test_raising_min_pts_shrinks_the_cores_and_grows_the_noise(case, more):
    """Clause: monotonicity."""
    assert_nested(run(case, min_pts=case.min_pts + more), run(case))


@given(non_negative, st.fractions(1, 3))
def test_raising_eps_does_the_opposite(case, factor):
    assert_nested(run(case), run(case, eps=Fraction(case.eps) * factor))


def test_a_negative_weight_voids_monotonicity_in_eps():
    kinds = [dbscan([0, 2], eps=eps, min_pts=2, weights=[2, -1]).kinds[0] for eps in (1, 2)]
    assert kinds == ["core", "noise"]


@given(anything, st.randoms())
def test_permuting_rows_changes_only_numbers_and_homes(case, random):
    order = random.sample(range(len(case.points)), len(case.points))
    before, after = run(case), run(case.take(order))
    assert [before.kinds[p] for p in order] == list(after.kinds)
    assert {frozenset(order[p] for p in c) for c in after.clusters} == set(before.clusters)
    assert {order[p] for p in after.shared_borders} == set(before.shared_borders)


@given(cases(metrics=NORMS, extreme=True), st.fractions(), st.integers(-400, 400), st.randoms())
def test_invariance_under_translation_scaling_and_axis_permutation(case, shift, power, random):
    axes, scale = list(range(case.dimension or 0)), 3 * Fraction(10) ** power
    random.shuffle(axes)
    points = [[(Fraction(row[k]) + shift * k + shift) * scale for k in axes] for row in case.points]
    assert run(replace(case, points=points, eps=Fraction(case.eps) * scale)) == run(case)


@given(cases(metrics=["cosine"], extreme=True))
def test_cosine_ignores_the_length_of_each_row_and_the_order_of_axes(case):
    points = [[Fraction(x) * 7**p for x in reversed(row)] for p, row in enumerate(case.points)]
    assert run(replace(case, points=points)) == run(case)


@given(cases(metrics=EVERY_METRIC, weights=[1, 2, 3]), conventions())
def test_whole_weights_equal_repeated_rows(case, convention):
    rows = [p for p, weight in enumerate(case.weights) for _ in range(weight)]
    weighted = run(case, convention=convention)
    repeated = run(case.take(rows), weights=None, convention=convention)
    assert list(repeated.labels) == [weighted.labels[p] for p in rows]
    assert list(repeated.kinds) == [weighted.kinds[p] for p in rows]


@given(cases(metrics=EXACT_METRICS, extreme=True))
def test_min_pts_one_and_two_give_the_connected_components(case):
    parts = [{p} for p in range(len(case.points))]
    for pair in model.edges(case.points, case.eps, case.metric):
        joined = set().union(*(part for part in parts if part & set(pair)))
        parts = [part for part in parts if not part & joined] + [joined]
    assert set(run(case, min_pts=1).clusters) == set(map(frozenset, parts))
    assert set(run(case, min_pts=2).clusters) == {frozenset(p) for p in parts if len(p) > 1}


def test_a_label_group_can_be_smaller_than_min_pts():
    result = dbscan(SHARED, eps=2, min_pts=4)
    assert result.labels == (0, 0, 0, 0, 1, 1, 1)
    assert result.clusters == ({0, 1, 2, 3}, {3, 4, 5, 6})


def test_weights_are_summed_exactly():
    assert sum([0.1] * 10) <= 1 < Fraction(0.1) * 10  # in floats the sum may fall short of 1
    assert dbscan([0] * 10, eps=1, min_pts=1, weights=[0.1] * 10).kinds == ("core",) * 10
    assert dbscan([0] * 3, eps=1, min_pts=1, weights=[1 / 3] * 3).kinds == ("noise",) * 3
    assert dbscan([0] * 3, eps=1, min_pts=1, weights=[1e30, 1, -1e30]).kinds == ("core",) * 3


def test_exercise_one():
    kinds = dbscan([0, 1, 2, 10, 11], eps=1.5, min_pts=3).kinds
    assert kinds == ("border", "core", "border", "noise", "noise")


def test_exercise_three():
    random = np.random.default_rng(0)
    points = np.concatenate([random.normal(0, 0.3, (150, 2)), random.uniform(-5, 5, (30, 2))])
    result = dbscan(points, eps=0.4, min_pts=5)
    assert (len(result.clusters), len(result.noise)) == (1, 28)


@pytest.mark.parametrize(("eps", "sizes", "noise"), [(0.25, [245], 15), (0.2, [126, 116], 18)])
def test_the_moons(eps, sizes, noise):
    labels = dbscan(textbook_moons(), eps=eps, min_pts=5).labels
    assert [labels.count(label) for label in range(-1, max(labels) + 1)] == [noise, *sizes]


def test_iris_as_written_and_as_float64():
    iris = load_iris().data
    written = [[Decimal(str(x)) for x in row] for row in iris]
    assert len(dbscan(written, eps=Decimal("0.3"), min_pts=4).noise) == 76
    assert len(dbscan(iris, eps=0.3, min_pts=4).noise) == 81


@pytest.mark.parametrize("method", METHODS)
def test_edges(method):
    assert dbscan([], eps=1, min_pts=1, method=method).clusters == ()
    assert dbscan([5, 5.0, 6], eps=0, min_pts=2, method=method).labels == (0, 0, -1)
    assert dbscan([5, 7], eps=10**999, min_pts=2.0, method=method).labels == (0, 0)


def test_a_long_chain_needs_no_recursion():
    assert set(dbscan(range(5000), eps=1, min_pts=2, method="expansion").labels) == {0}


def test_a_result_can_be_pickled_and_its_input_is_untouched():
    points, weights = [[0, 1], [0, 1], [9, 9]], [1, 1, 1]
    before = copy.deepcopy((points, weights))
    result = dbscan(points, eps=1, min_pts=2, weights=weights)
    assert pickle.loads(pickle.dumps(result)) == result
    assert (points, weights) == before


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": [[0, 0], [1, float("nan")]]}, "row 1, coordinate 1 must be a finite number"),
        ({"points": [0, float("inf")]}, "row 1, coordinate 0"),
        ({"points": [0, Decimal("NaN")]}, "row 1"),
        ({"points": [0, "1"]}, "row 1"),
        ({"points": [0, None]}, "row 1"),
        ({"points": [0, 1j]}, "row 1"),
        ({"points": [[0, 0], [1]]}, "row 1 has length 1, but row 0 has 2"),
        ({"points": [[], []]}, "row 0 has no coordinates"),
        ({"points": {0: 1}}, "points must be a sequence"),
        ({"points": 3}, "points must be a sequence"),
        ({"points": [0, Decimal("1e999999999")]}, "row 1.* exponent beyond the limit"),
        ({"points": [0, Decimal("1." + "1" * 2000)]}, "row 1.* more digits than the limit"),
        ({"eps": -1}, "eps must not be negative"),
        ({"eps": float("nan")}, "eps must be a finite"),
        ({"eps": Decimal("1e-999999999")}, "eps has an exponent"),
        ({"eps": 0, "convention": Convention(closed=False)}, "^eps must be above 0"),
        ({"min_pts": 0}, "min_pts must be a whole number, at least 1, not 0"),
        ({"min_pts": 2.5}, "min_pts must be a whole number"),
        ({"min_pts": True}, "min_pts must be a whole number"),
        ({"weights": [1]}, "weights has 1 values for 2 points"),
        ({"weights": [1, float("nan")]}, "the weight of row 1"),
        ({"metric": "l7"}, "metric must be"),
        ({"metric": "cosine"}, "row 0 is a zero vector"),
        ({"method": "quick"}, "method must be"),
        ({"convention": "open"}, "convention must be"),
    ],
)
def test_bad_input_names_the_cause(changes, message):
    with pytest.raises(InputError, match=message):
        dbscan(**{"points": [0, 1], "eps": 1, "min_pts": 2} | changes)


def test_bad_options_name_the_cause():
    with pytest.raises(InputError, match="p must be from 1"):
        Minkowski(0.5)
    with pytest.raises(InputError, match="closed must be True or False"):
        Convention(closed="no")
