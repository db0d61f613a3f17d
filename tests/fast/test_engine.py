"""The fast path against the definitions, on inputs that reach each of its branches."""

import math
import random
from dataclasses import replace
from fractions import Fraction
from itertools import product
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

from refdbscan import Case, Convention, dbscan, k_distances, verify
from refdbscan.fast import between, cliques, lattice, packing, sieve, tiles
from refdbscan.fast.flood import Flood
from refdbscan.fast.packing import pack
from refdbscan.fast.sketch import draw
from refdbscan.inputs.problem import read_problem
from refdbscan.metrics import Ball, as_metric
from refdbscan.metrics.relation import Region
from refdbscan.nearest import closest_pair
from refdbscan.routes import Expansion, Fast, Route, choose_route, solve
from refdbscan.strategies import cases, conventions
from tests import model
from tests.support import EVERY_METRIC, METHODS, NORMS, SIGNED_WEIGHTS, THOROUGH, WEIGHTS, run

WITH_AXES = [metric for metric in EVERY_METRIC if metric != "precomputed"]
WITH_AXES += ["periodic-7x5", "minkowski-1.5"]


@pytest.mark.parametrize("weights", [None, WEIGHTS, SIGNED_WEIGHTS])
@given(data=st.data(), convention=conventions(), crowd=st.sampled_from([0, 1, 99]))
def test_with_thresholds_so_low_that_small_inputs_take_every_path(weights, data, convention, crowd):
    case = data.draw(cases(metrics=WITH_AXES, weights=weights, max_points=30, extreme=True))
    with (
        mock.patch.multiple(tiles, TILE=2, PACKING=0, CUTTING=4),
        mock.patch.multiple(cliques, CROWD=crowd),
        mock.patch.multiple(between, FEW=1),
        mock.patch.multiple(lattice, SHARPNESS=data.draw(st.sampled_from([300, 10**6]))),
    ):
        quick = run(case, convention=convention)
    assert quick == run(case, convention=convention, method="definition")


@given(cases(metrics=[*NORMS, "cosine"], extreme=True))
def test_sure_lanes_are_neighbours_and_neighbours_are_possible(case):
    if case.points:
        ball = Ball(as_metric(case.metric).measure(case.points), Fraction(case.eps))
        for lanes in pack(draw(ball.distances, ball.regions()[0]), range(len(case.points)), []):
            for lane, p in enumerate(lanes.points[: lanes.own]):
                sides = [
                    model.side(case.points, p, q, case.eps, case.metric)
                    for q in range(len(case.points))
                ]
                sure, possible = (set(lanes.members(mask)) for mask in lanes.masks(lane))
                assert all(sides[q] < 0 for q in sure)
                assert all(q in possible for q, side in enumerate(sides) if side <= 0)


@given(
    cases(metrics=["euclidean", "cosine"], weights=SIGNED_WEIGHTS, max_points=20, extreme=True),
    conventions(),
    st.sampled_from([0, 99]),
)
def test_with_a_sieve_for_every_input(case, convention, many):
    with (
        mock.patch.object(packing, "suits_a_sieve", return_value=True),
        mock.patch.multiple(sieve, MANY=many),
    ):
        quick = run(case, convention=convention)
    assert quick == run(case, convention=convention, method="definition")


def embeddings(seed, size=250, dimension=128):
    """Topics of several widths, a few far rows, and a few copies."""
    rng = np.random.default_rng(seed)
    topics = rng.normal(size=(12, dimension))[rng.integers(0, 12, size)]
    points = topics + rng.normal(size=(size, dimension)) * rng.uniform(0.2, 0.9, (size, 1))
    points[:4] *= 30
    points[4:8] = points[8]
    return points


@pytest.mark.parametrize(("metric", "eps"), [("euclidean", 6.5), ("cosine", 0.15)])
def test_embeddings_equal_a_search_of_all_pairs_and_few_are_measured(metric, eps, judged):
    points = embeddings(0)
    theirs = DBSCAN(eps, min_samples=6, metric=metric, algorithm="brute").fit_predict(points)
    assert list(dbscan(points, eps=eps, min_pts=6, metric=metric).labels) == theirs.tolist()
    assert len(set(theirs)) > 5
    assert len(judged) < len(points) ** 2 / 20


def clumps(rng, dimension):
    """Dense, sparse and tied parts together, so that cliques meet loose points."""
    points = []
    for _ in range(rng.randint(2, 6)):
        centre = [rng.uniform(0, 6) for _ in range(dimension)]
        spread = rng.choice([0.03, 0.2, 0.5, 2])
        points += [[rng.gauss(x, spread) for x in centre] for _ in range(rng.choice([20, 150]))]
    digits = rng.choice([1, 1, 17])
    far = [rng.choice([9, 1e4, 1e300])] * dimension
    return [[round(x, digits) + 0.05 for x in row] for row in points] + [far]


@pytest.mark.parametrize("seed", range(600 if THOROUGH else 48))
def test_medium_inputs_at_the_real_thresholds(seed):
    rng, metric = random.Random(seed), [*NORMS, "cosine", "haversine-km"][seed % 6]
    points = clumps(rng, 2 if metric == "haversine-km" else rng.choice([1, 2, 2, 3, 8]))
    eps = rng.choice([0.3, 0.5, 1.0]) * {"cosine": 0.001, "haversine-km": 111}.get(metric, 1)
    case = Case(
        points[: -1 if metric == "haversine-km" else None], eps, rng.choice([3, 10, 40]), metric
    )
    if rng.random() < 0.3:
        case = replace(
            case, weights=rng.choices(rng.choice([WEIGHTS, SIGNED_WEIGHTS]), k=len(case.points))
        )
    convention = Convention(closed=rng.random() < 0.7)
    assert run(case, convention=convention) == run(case, convention=convention, method="expansion")


@pytest.mark.parametrize(("dimension", "eps"), [(2, 0.02), (2, 0.2), (3, 0.2), (8, 1.6)])
def test_large_inputs_equal_a_tree_search(dimension, eps):
    size = 20_000 if dimension < 8 else 3000
    points = np.random.default_rng(dimension).normal(size=(size, dimension))
    theirs = DBSCAN(eps, min_samples=9, algorithm="kd_tree").fit_predict(points)
    assert list(dbscan(points, eps=eps, min_pts=9).labels) == theirs.tolist()


def test_many_long_axes_fit_a_lattice_under_chebyshev():
    points = [[0] * 40, [1] * 40, [90] * 40]
    assert dbscan(points, eps=1, min_pts=2, metric="chebyshev").labels == (0, 0, -1)


@pytest.fixture
def judged(monkeypatch):
    """The number of pairs that reach the predicate: a measure of work that needs no clock."""
    calls, within = [], Ball.within
    monkeypatch.setattr(Ball, "within", lambda *pair: calls.append(1) or within(*pair))
    return calls


N = 4000
LINE = [k / N / 4 for k in range(N // 2)]
HARD = {
    "one ball": ([[x, -x] for x in LINE * 2], 1, [N]),
    "clumps just over eps apart": ([[x, y] for y in (0, 1 + 1e-9) for x in LINE], 1, [N // 2] * 2),
    "slanting clumps": (
        [[3 * x + 4 * k, 4 * x - 3 * k] for k in (0, 1 + 1e-9) for x in LINE],
        5,
        [N // 2] * 2,
    ),
    "duplicates": (
        [[0, 0], [0, 1], [0, math.nextafter(2, 3)], [5, 5]] * (N // 4),
        1,
        [N // 2, N // 4, N // 4],
    ),
    "ties": ([[3 * x, 3 * y] for x, y in product(range(80), range(50))], 3, [N]),
    "large integers": ([2**70 * (k % 2) + k for k in range(N)], 2, [N // 2] * 2),
    "loose core at a near tie from a crowd": (
        [[x / 1e5, 0] for x in LINE * 2] + [[0, -1 - k / 4 - 1e-9] for k in range(3)],
        1,
        [N, 3],
    ),
    "outlier": ([[k, 0.0] for k in range(N)] + [[1e300, 1e300]], 1, [N]),
    "constant columns": ([[7, 7, 7, 7, k] for k in range(N)], 1, [N]),
}


@pytest.mark.parametrize("name", HARD)
def test_where_simple_grids_turn_quadratic(name, judged):
    points, eps, sizes = HARD[name]
    assert list(map(len, dbscan(points, eps=eps, min_pts=3).clusters)) == sizes
    assert len(judged) < 10 * N


@pytest.mark.parametrize(("closed", "kind"), [(True, "border"), (False, "noise")])
def test_a_border_point_at_a_tie_from_a_clique(closed, kind):
    points = [-1.0, *(k / 100 for k in range(30))]
    assert dbscan(points, eps=1, min_pts=5, convention=Convention(closed=closed)).kinds[0] == kind


def test_an_outlier_at_any_distance_leaves_the_lattice_fine(judged):
    points = np.random.default_rng(0).normal(size=(500, 8))
    for far in 1e5, 1e7, 1e9, 1e11:
        points[0] = far
        assert 0 in dbscan(points, eps=1, min_pts=5).noise
    assert len(judged) < 500


def test_chebyshev_clumps_in_which_every_pair_is_a_near_tie(judged):
    points = [[x, y] for x in (0.1, 0.4) for y in LINE]
    assert len(dbscan(points, eps=0.3, min_pts=5, metric="chebyshev").clusters) == 2
    assert len(judged) < N


def test_doubt_is_not_quadratic_in_copies_or_in_huge_fill_values(judged):
    points, labels = [0, 1] * 500 + [100.1, 101.1 + 1e-14], [0] * 1000 + [1, 1]
    assert verify(points, labels, eps=1, min_pts=2).status == "borderline"
    points, labels = [[-3.4e38, k] for k in range(1000)] + [[0, 0]], [0] * 1001
    assert verify(points, labels, eps=1.5, min_pts=3, precision="float32").status == "invalid"
    assert len(judged) < 5000


@given(
    cases(metrics=[*NORMS, "cosine", "precomputed"], max_points=24, extreme=True),
    st.sampled_from(METHODS),
)
def test_closest_pair(case, method):
    route = choose_route(method, read_problem(case.points, **case.arguments))
    distances, half = as_metric(case.metric).measure(case.points), len(case.points) // 2
    left, right = list(range(half)), list(range(half, len(case.points)))
    if left:
        with mock.patch.multiple(between, FEW=1):
            p, q = closest_pair(distances, left, right, route.pairs_across)
        assert p < half <= q
        assert distances.key(p, q) == min(distances.key(a, b) for a, b in product(left, right))


def test_the_shared_random_generator_is_left_alone():
    before = random.getstate()
    dbscan([k / 100 for k in range(1000)], eps=1, min_pts=2)
    k_distances([k / 100 for k in range(1000)], 3)
    assert random.getstate() == before


@given(
    cases(metrics=WITH_AXES, max_points=20, extreme=True), st.fractions(-1, 1, max_denominator=4)
)
def test_the_pairs_between_two_radii_are_those_of_the_plain_twin(case, share):
    distances, eps = as_metric(case.metric).measure(case.points), Fraction(case.eps)
    region = Region(range(len(case.points)), eps * share, eps)
    inner, outer = Ball(distances, max(eps * share, 0), closed=False), Ball(distances, eps)
    found = []
    for route in (Route(), Expansion(), Fast()) if case.points else ():
        pairs = [
            sorted(pair)
            for sides in route.pairs_between_radii(distances, region)
            for pair in product(*sides)
        ]
        found.append(
            sorted(pair for pair in pairs if outer.within(*pair) and not inner.within(*pair))
        )
        assert found[-1] == found[0]


@given(
    cases(weights=WEIGHTS, max_points=30), st.dictionaries(st.integers(0, 29), st.integers(0, 7))
)
def test_given_masses_are_honoured_as_by_the_plain_twin(case, masses):
    problem = read_problem(case.points, **case.arguments)
    masses = {p: mass for p, mass in masses.items() if p < len(problem)}
    with mock.patch.multiple(cliques, CROWD=0):
        quick = solve(problem, choose_route("auto", problem), masses=masses)
    assert quick == solve(problem, Route(), masses=masses)


def test_one_negative_weight_leaves_a_crowd_settled_without_a_search():
    points, weights = [[x, x] for x in LINE], [1] * (len(LINE) - 1) + [-3]
    with mock.patch.object(Flood, "run", side_effect=AssertionError):
        assert dbscan(points, eps=1, min_pts=5, weights=weights).labels == (0,) * len(LINE)


@pytest.mark.parametrize("step", [1, 0.1])
def test_parallel_rows_at_eps_0_are_grouped_without_measuring(step, judged):
    rows = [[sign * k * step, 3 * k * step] for k in range(1, 30) for sign in (1, -1)]
    options = {"eps": 0, "min_pts": 4, "metric": "cosine", "weights": [1, 0.5] * 29}
    quick = dbscan(rows, **options)
    assert not judged
    assert quick == dbscan(rows, **options, method="definition")
    assert len(quick.clusters) >= 2
