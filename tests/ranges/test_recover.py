"""Recovered ranges, against the model over all pairs."""

import math
import random
import sys
from decimal import Decimal
from fractions import Fraction
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from refdbscan import Convention, Groups, InputError, dbscan, verify
from refdbscan.strategies import cases, conventions
from refdbscan.verification.ranges import ends
from refdbscan.verification.ranges.floats import Fit
from refdbscan.verification.ranges.recovery import recover
from tests import model
from tests.support import EXACT_METRICS, run

LINE, LABELS = [0, 1, 2, 5, 6, 7, 30], [0, 0, 0, 1, 1, 1, -1]


def below(x):
    return math.nextafter(x, -math.inf)


def above(x):
    return math.nextafter(x, math.inf)


def model_allows(case, labels, eps, min_pts, convention, flags=None):
    links = model.edges(case.points, eps, case.metric, convention.closed)
    kinds, homes = model.on_graph(
        len(labels), links, min_pts, case.weights, convention.count_self, convention.borders
    )
    flags_are_right = flags is None or flags == [kind == "core" for kind in kinds]
    return flags_are_right and model.renamed(labels) in model.allowed(homes)


@st.composite
def labelled(draw, of_cases):
    """A case and a convention, with labels that are right for them or have one changed."""
    case, convention = draw(of_cases), draw(conventions())
    result = run(case, convention=convention)
    labels = [draw(st.sampled_from(result.homes(p) or [-1])) for p in range(len(case.points))]
    if labels and draw(st.booleans()):
        labels[draw(st.integers(0, len(labels) - 1))] = draw(st.integers(-1, 2))
    flags = [kind == "core" for kind in result.kinds] if draw(st.integers(0, 3)) == 0 else None
    return case, convention, labels, flags


def check_the_ends(fit, is_valid, convention):
    assert fit.low <= fit.eps <= fit.high
    top = min(fit.high, sys.float_info.max)
    assert [is_valid(eps) for eps in (fit.low, fit.eps, top)] == [True] * 3
    assert fit.low == (0 if convention.closed else 5e-324) or not is_valid(below(fit.low))
    assert fit.high == math.inf or not is_valid(above(fit.high))


@given(labelled(cases(metrics=[*EXACT_METRICS, "periodic-7x5"], max_points=10, extreme=True)))
def test_labels_are_valid_at_both_ends_and_not_just_outside(drawn):
    """Clauses: fit, one-interval."""
    case, convention, labels, flags = drawn
    options = {"metric": case.metric, "convention": convention, "core_mask": flags}

    def is_valid(eps):
        return model_allows(case, labels, eps, case.min_pts, convention, flags)

    found = recover(case.points, labels, min_pts=case.min_pts, **options)
    for fit in found:
        check_the_ends(fit, is_valid, convention)
    if isinstance(case.eps, float):
        assert is_valid(case.eps) == any(fit.low <= case.eps <= fit.high for fit in found)


@given(labelled(cases(metrics=["haversine-km", "minkowski-1.5"], max_points=7)))
def test_the_ends_agree_with_verify_where_a_tie_has_50_digits(drawn):
    """Clause: fit."""
    case, convention, labels, _ = drawn
    options = {"min_pts": case.min_pts, "metric": case.metric, "convention": convention}

    def is_valid(eps):
        return bool(verify(case.points, labels, eps=eps, **options))

    found = recover(case.points, labels, **options)
    for fit in found:
        check_the_ends(fit, is_valid, convention)
    assert is_valid(case.eps) == any(fit.low <= case.eps <= fit.high for fit in found)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=8), st.data(), conventions())
def test_no_fit_is_missed(line, data, convention):
    """On whole numbers, halves meet every clustering. Clauses: recover, a-few-points-bound."""
    case = mock.Mock(points=[[x] for x in line], metric="euclidean", weights=None)
    made = dbscan(line, eps=data.draw(st.integers(1, 3)), min_pts=data.draw(st.integers(1, 4)))
    labels = list(made.labels)
    labels[0] = data.draw(st.sampled_from([labels[0], -1, 0, 1]))
    tried = [(m, half / 2) for m in range(1, 7) for half in range(not convention.closed, 21)]
    with mock.patch("refdbscan.verification.ranges.recovery.MOST_MIN_PTS", 6):
        found = recover(line, labels, convention=convention)
    assert [
        (m, eps) for m, eps in tried for f in found if f.min_pts == m and f.low <= eps <= f.high
    ] == [(m, eps) for m, eps in tried if model_allows(case, labels, eps, m, convention)]


@pytest.mark.parametrize(
    ("points", "labels", "min_pts", "expected"),
    [
        (LINE, LABELS, 2, (1, below(3), 2)),
        (LINE, [0] * 7, 2, (23, math.inf, 30)),
        (LINE, [0] * 6 + [-1], 2, (3, below(23), 10)),
        (LINE, [-1] * 7, 2, (0, below(1), 0.5)),
        (LINE, [-1] * 7, 8, (0, math.inf, 1)),
        (LINE, [0] * 7, 8, None),
        (LINE, [-1] * 7, 1, None),
        ([], [], 3, (0, math.inf, 1)),
        ([4, 4, 9], [0, 0, -1], 2, (0, below(5), 2)),
        ([4, 4, 9], [-1, -1, -1], 2, None),
        ([0, 0, 5e-324], [0, 0, -1], 2, (0, 0, 0)),
        ([0, 1, 2 + Fraction(1, 2**60)], [0, 0, -1], 2, (1, 1, 1)),
        # Valid from 0.1 up to 0.1 + 1e-30, where there is no float.
        ([0, Fraction(1, 10), Fraction(2, 10) + Fraction(1, 10**30)], [0, 0, -1], 2, None),
        ([0, Decimal("0.3")], [0, 0], 2, (above(0.3), math.inf, 0.5)),
        ([0, 10**400], [0, 0], 2, None),
        ([0, 10**400], [-1, -1], 2, (0, math.inf, 1)),
    ],
)
def test_the_odd_ranges(points, labels, min_pts, expected):
    """Clause: fit."""
    fits = (Fit(min_pts, *expected),) if expected else ()
    assert recover(points, labels, min_pts=min_pts) == fits


def test_min_pts_is_tried_up_to_50_unless_it_is_given():
    """Clause: recover."""
    assert [fit.min_pts for fit in recover([0] * 60, [0] * 60)] == list(range(1, 51))
    assert [fit.min_pts for fit in recover([0] * 60, [0] * 60, min_pts=60)] == [60]


def test_labels_are_read_as_verify_reads_them():
    fits = (Fit(2, 1, below(3), 2),)
    assert recover(LINE, [*"aaabbb", None], min_pts=2) == fits
    assert recover(LINE, [1, 1, 1, 2, 2, 2, 0], min_pts=2, noise_label=0) == fits
    assert recover(LINE, dbscan(LINE, eps=1, min_pts=2), min_pts=2) == fits
    assert recover(LINE, Groups([[0, 1, 2], [3, 4, 5]]), min_pts=2) == fits
    assert recover(LINE, Groups([[0, 1, 2, 2], [3, 4, 5]]), min_pts=2) == ()
    assert recover(LINE, LABELS, core_indices=[1, 4]) == (Fit(3, 1, below(2), 1),)


def test_functions_and_sparse_input():
    fits = (Fit(2, 1, below(3), 2),)
    assert recover(LINE, LABELS, min_pts=2, metric=lambda a, b: abs(a - b)) == fits
    assert recover(sparse.csr_matrix([[x, 0] for x in LINE]), LABELS, min_pts=2) == fits
    graph = sparse.csr_matrix([[0, 2, 0], [2, 0, 0], [0, 0, 0]])  # the last point is never reached
    assert recover(graph, [0, 0, -1], metric="precomputed") == (Fit(2, 2, math.inf, 3),)
    assert recover(graph, [0, 0, 0], metric="precomputed") == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"labels": [0]}, "labels has 1 values for 7 points"),
        ({"min_pts": 0}, "min_pts must be a whole number, at least 1"),
        ({"convention": "open"}, "convention must be a Convention"),
        ({"points": [[0, 1], [9, 0]], "labels": [-1, -1], "metric": "precomputed"}, "symmetric"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        recover(**{"points": LINE, "labels": LABELS} | arguments)


@pytest.mark.parametrize("min_pts", [1, 6])
def test_fifty_values_of_min_pts_take_far_fewer_clusterings(min_pts):
    """Clause: a-few-points-bound."""
    draw = random.Random(min_pts).gauss
    points = [(draw(0, 1), draw(0, 1)) for _ in range(1500)]
    labels = dbscan(points, eps=0.13, min_pts=min_pts).labels
    with mock.patch.object(ends, "solve", wraps=ends.solve) as solve:
        [fit] = recover(points, labels)
    assert solve.call_count < 20
    assert fit.min_pts == min_pts
    assert fit.low <= 0.13 <= fit.high

    def is_valid(eps):
        return model.renamed(dbscan(points, eps=eps, min_pts=min_pts).labels) == model.renamed(
            labels
        )

    check_the_ends(fit, is_valid, Convention())
