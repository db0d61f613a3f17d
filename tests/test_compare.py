"""Why two results differ. Clauses: out-of-place, matching, difference, cause."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from refdbscan import Convention, Groups, InputError, compare, dbscan, verify
from refdbscan.comparing.standing import Standing
from refdbscan.routes.definition import Route
from refdbscan.strategies import cases
from refdbscan.verification.sandwich import Sandwich
from tests import model
from tests.support import EXACT_METRICS, SHARED

N = -1
THREE = [0, 1, 2, 10, 11, 20, 21, 99]  # at eps 1.5 and min_pts 2: clusters of 3, 2 and 2
RIGHT = [0, 0, 0, 1, 1, 2, 2, N]


def causes(*given, **options):
    return {p: str(why) for p, why in compare(*given, **options).differences.items()}


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (RIGHT, [*"cccaabb", None], {}),
        (RIGHT, [5, 0, 0, 1, 1, 2, 2, N], {0: "b"}),  # a split: the smaller part
        (RIGHT, [0, 0, 0, 1, 5, 2, 2, N], {3: "b", 4: "b"}),  # an even split: both parts
        ([0, 0, 0, 0, 0, 2, 2, N], RIGHT, {3: "a", 4: "a"}),  # a merge: the smaller cluster
        ([0, 0, 0, 1, 1, 1, 1, N], RIGHT, {3: "a", 4: "a", 5: "a", 6: "a"}),
        ([0, 0, 0, 1, 1, 1, 1, 7], [1, 1, 1, 0, 0, 0, 0, 3], {}),  # the same mistakes
        ([0, 0, 0, 1, 1, 2, 2, 1], [N, 0, 0, 1, 1, 2, 2, 2], {0: "b", 7: "both"}),
        (RIGHT, [N, N, 0, 1, 1, 2, 2, N], {0: "b", 1: "b"}),
        (RIGHT, Groups([[0, 1, 2, 3], [3, 4], [5]], noise=[7]), {3: "b", 6: "b"}),
    ],
)
def test_whose_fault(a, b, expected):
    assert causes(THREE, a, b, eps=1.5, min_pts=2) == {
        p: f"fault in {whose}" for p, whose in expected.items()
    }


def test_shared_border_points_outnumber_the_core_points():
    points, weights = [0, 1, 2, 2, 2, 3, 4], [9, 0, 0, 0, 0, 0, 9]
    a, b = [0, 0, 0, 0, 0, 1, 1], [1, 1, 0, 0, 0, 0, 0]
    found = causes(points, a, b, eps=1, min_pts=9, weights=weights)
    assert found == dict.fromkeys([2, 3, 4], "shared-border")


def test_a_shared_border_point_is_not_blamed_for_a_fault_of_its_cluster():
    points = [*SHARED, 50, 50, 50, 50]
    a, b = [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2], [0, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2]
    found = causes(points, a, b, eps=2, min_pts=4)
    assert found == {3: "shared-border"} | dict.fromkeys([4, 5, 6], "fault in b")


def test_conventions_and_what_holds_for_one_result():
    options = {"eps": 2, "min_pts": 4}
    right = dbscan(SHARED, **options)
    starred = dbscan(SHARED, **options, convention=Convention(borders=False))
    result = compare(SHARED, starred, right, **options)
    assert {p: str(why) for p, why in result.differences.items()} == dict.fromkeys(
        [0, 1, 3, 5, 6], "convention in a"
    )
    assert "(no-borders)" in str(result)
    from_one, options = [1, 1, 1, 2, 2, 3, 3, 0], {"eps": 1.5, "min_pts": 2}
    assert causes(THREE, RIGHT, from_one, **options) == {7: "convention in b"}
    result = compare(THREE, RIGHT, from_one, **options, for_b={"noise_label": 0})
    assert (bool(result), result.renumbered, result.matches) == (True, True, {0: 1, 1: 2, 2: 3})
    result = compare(THREE, RIGHT, RIGHT, **options, for_a={"core_indices": [0]})
    assert (result.a.status, result.b.status, result.status) == ("invalid", "valid", "invalid")
    assert (result.differences, result.renumbered) == ({}, False)


def test_rounding_is_told_from_a_fault_in_the_same_result():
    points, right, options = [0, 1 + 1e-7, 9, 9, 20], [N, N, 0, 0, N], {"eps": 1, "min_pts": 2}
    rounded, faulty, single = [1, 1, 0, 0, N], [1, 1, 0, 0, 0], {"precision": "float32"}
    assert causes(points, right, rounded, **options) == dict.fromkeys([0, 1], "fault in b")
    found = causes(points, right, rounded, **options, for_b=single)
    assert found == dict.fromkeys([0, 1], "rounding in b")
    found = causes(points, right, faulty, **options, for_b=single)
    assert found == dict.fromkeys([0, 1], "maybe-rounding in b") | {4: "fault in b"}


@st.composite
def two_labellings(draw):
    """Each is one that the definitions allow, with up to three labels changed."""
    case = draw(cases(metrics=EXACT_METRICS))
    _, homes = model.solve(case)
    pair = [[draw(st.sampled_from(choices or [N])) for choices in homes] for _ in "ab"]
    for labels in pair if homes else ():
        for p in draw(st.lists(st.integers(0, len(homes) - 1), max_size=3)):
            labels[p] = draw(st.integers(N, 2))
    return case, homes, *pair


@given(two_labellings(), st.randoms())
def test_causes_are_true_whatever_the_names_and_the_order(drawn, random):
    case, homes, a, b = drawn
    result = compare(case.points, a, b, **case.arguments)
    assert (not result.differences) == (model.renamed(a) == model.renamed(b))
    assert result.b == verify(case.points, b, **case.arguments)
    status = {"a": result.a.status, "b": result.b.status}
    for p, why in result.differences.items():
        blamed = {status[side] for side in ("ab" if why.whose == "both" else why.whose or "")}
        assert "valid" not in blamed
        assert (why.cause == "shared-border") == (not blamed)
        assert why.cause != "shared-border" or len(homes[p]) > 1
        assert why.cause != "rounding" or blamed == {"borderline"}
        assert why.cause != "fault" or blamed == {"invalid"}

    order = random.sample(range(len(a)), len(a))
    rows = [case.points[p] for p in order]
    if case.metric == "precomputed":
        rows = [[row[q] for q in order] for row in rows]
    a, b = ([N if x[p] == N else 100 - x[p] for p in order] for x in (a, b))
    swapped = compare(rows, b, a, **case.arguments).differences
    other = {"a": "b", "b": "a"}
    assert result.differences == {
        order[p]: replace(why, whose=other.get(why.whose, why.whose)) for p, why in swapped.items()
    }


@given(cases().filter(lambda case: case.points), st.sampled_from([0.8, 0.95, 1.05, 1.2]))
def test_what_a_way_allows_is_never_out_of_place_beyond_doubt(case, factor):
    _, homes = model.solve(replace(case, eps=case.eps * factor))
    labels = [choices[-1] if choices else N for choices in homes]
    inquiry = verify(case.points, labels, **case.arguments, tolerance=0.25).inquiry
    sandwich = Sandwich(inquiry, inquiry.band())
    standing = Standing(inquiry.claim.names, sandwich.lower, sandwich.upper)
    assert not any(map(standing.is_out_of_place, range(len(labels))))


def test_two_valid_results_cost_one_clustering(monkeypatch):
    calls, find = [], Route.find_clusters
    monkeypatch.setattr(Route, "find_clusters", lambda *given: calls.append(1) or find(*given))
    a, b = [0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1, 1]
    found = causes(SHARED, a, b, eps=2, min_pts=4, metric=lambda x, y: abs(x - y))
    assert (found, calls) == ({3: "shared-border"}, [1])


def test_one_screen_and_json():
    random = np.random.default_rng(0)
    a, b = random.integers(-1, 50, 400), random.integers(0, 50, 400) / 4
    result = compare(random.integers(0, 40, (400, 2)), a, b, eps=2, min_pts=4)
    assert len(str(result).splitlines()) <= 24
    document = json.loads(json.dumps(result.as_dict(), allow_nan=False))
    assert [entry["point"] for entry in document["differences"]] == list(result.differences)
    assert len(result.differences) > 300


@pytest.mark.parametrize(
    ("b", "options", "words"),
    [
        ([0], {}, "in b, labels has 1 values for 8 points"),
        (RIGHT, {"for_a": {"precision": "int"}}, "in a, precision"),
        (RIGHT, {"for_b": {"eps": 1}}, "for_b must be a dict of any of noise_label"),
    ],
)
def test_bad_input(b, options, words):
    with pytest.raises(InputError, match=words):
        compare(THREE, RIGHT, b, eps=1.5, min_pts=2, **options)


def test_an_iterator_of_core_flags_serves_both_results():
    found = compare([0, 9], [0, 1], [1, 0], eps=1, min_pts=1, core_mask=iter([True, True]))
    assert found.a
    assert found.b
