"""Clause: other-parameters. The labels come from scikit-learn or the model."""

import math
import re
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from refdbscan import Groups, routes, verify
from refdbscan.strategies import cases
from refdbscan.verification.diagnosis import other_parameters
from tests.ranges.test_recover import LABELS, LINE, labelled, model_allows
from tests.support import EXACT_METRICS, SIGNED_WEIGHTS
from tests.verification.test_diagnosis import GLOBE, GRID, KM, theirs
from tests.verification.test_route import fast_files

PLANE = np.random.default_rng(3).uniform(0, 60, (400, 2))


def conditions(points, labels, **options):
    return {d.name: d.condition for d in verify(points, labels, **options).diagnoses}


def numbers_in(condition):
    return [float(x) for x in re.findall(r"\d[\d.]*(?:e[+-]\d+)?", condition)]


@pytest.mark.parametrize(
    ("labels", "eps", "expected"),
    [
        (LABELS, 10, "eps were from 1 to 2.999, such as 2"),
        (LABELS, 0.5, "eps were from 1 to 2.999, such as 2"),
        ([0] * 7, 2, "eps were 23 or more"),
        ([-1] * 7, 2, "eps were 0.9999 or less"),
    ],
)
def test_the_range_of_eps_is_given(labels, eps, expected):
    assert conditions(LINE, labels, eps=eps, min_pts=2)["other-eps"] == expected


def test_the_range_of_min_pts_is_given():
    assert conditions(LINE, LABELS, eps=1, min_pts=9)["other-min-pts"] == "min_pts were 2 to 3"
    assert "other-min-pts" not in conditions(LINE, [-1] * 7, eps=1, min_pts=1)
    found = conditions(PLANE, theirs(PLANE, 4, 8), eps=4, min_pts=3)
    assert found == {"other-min-pts": "min_pts were 8"}


@pytest.mark.parametrize(
    ("eps", "mistake"),
    [
        (4 / 1.609344, "times 1.609344: eps taken as miles, and distances as km"),
        (4000, "times 0.001: eps taken as metres, and distances as km"),
        (math.degrees(4), "times 0.01745329: eps taken as degrees, and distances as radians"),
        (math.radians(4), "times 57.29578: eps taken as radians, and distances as degrees"),
        (3, "such as 4"),
    ],
)
def test_a_familiar_factor_is_named(eps, mistake):
    found = conditions(PLANE, theirs(PLANE, 4), eps=eps, min_pts=5)
    assert found["other-eps"].endswith(mistake)


@pytest.mark.parametrize(
    ("angle", "mistake"),
    [
        (45 * 1.609344 / KM, "miles"),
        (0.045 / KM, "metres"),
        (45, "radians"),
    ],
)
def test_a_familiar_unit_is_named_on_the_globe(angle, mistake):
    places = GLOBE[:60] / 2
    labels = theirs(np.radians(places), angle, 2, metric="haversine")
    found = conditions(places, labels, eps=45, min_pts=2, metric="haversine-km")
    assert found["other-eps"].endswith(f": eps taken as {mistake}")


def test_another_radius_of_the_earth_is_named():
    """A degree is 111.195 km on the mean sphere, and 111.319 km on that of the equator."""
    places = [(0, 0), (0, 1), (0, 50), (0, 50.9995)]
    found = conditions(places, [-1, -1, 0, 0], eps=111.3, min_pts=2, metric="haversine-km")
    assert found["other-eps"].endswith("an earth radius of 6378.137 km")


@given(labelled(cases(metrics=EXACT_METRICS, max_points=8)), st.sampled_from([0.3, 0.75, 2.5]))
def test_each_eps_that_is_named_is_valid(drawn, factor):
    case, convention, labels, flags = drawn
    told = replace(case, eps=case.eps * factor).arguments
    found = conditions(case.points, labels, **told, convention=convention, core_mask=flags)
    for eps in numbers_in(found.get("other-eps", "").partition(", such as")[0]):
        assert model_allows(case, labels, eps, case.min_pts, convention, flags)


@given(labelled(cases(max_points=6, weights=SIGNED_WEIGHTS)), st.integers(1, 12))
def test_the_range_of_min_pts_is_that_of_the_model_under_any_weights(drawn, told):
    case, convention, labels, flags = drawn
    arguments = case.arguments | {"min_pts": told, "convention": convention, "core_mask": flags}
    verdict = verify(case.points, labels, **arguments)
    found = {diagnosis.name: diagnosis.condition for diagnosis in verdict.diagnoses}
    valid = [m for m in range(1, 21) if model_allows(case, labels, case.eps, m, convention, flags)]
    assert "other-eps" not in found or not case.points
    is_left_out = verdict.status in ("valid", "borderline") or set(labels) == {-1}
    if is_left_out or not valid or {told - 1, told + 1} & {*valid}:
        assert "other-min-pts" not in found
    else:  # the weights add up to 18 at most, so no cluster is left at 20
        assert numbers_in(found["other-min-pts"]) == sorted({valid[0], valid[-1]})


def test_a_range_is_not_offered_where_something_else_says_it_or_nothing_would_help():
    assert [*conditions(GRID, theirs(GRID, 3.999), eps=4, min_pts=5)] == ["open-ball"]
    assert "other-eps" not in conditions([0.2, 0.3], [-1, -1], eps=0.1, min_pts=2)  # borderline
    assert conditions(LINE, Groups([[0, 1, 2, 2], [3, 4, 5]]), eps=5, min_pts=2) == {}
    lopsided = [[0, 1, 30], [20, 0, 30], [30, 30, 0]]  # `verify` refuses an eps from 1 up to 20
    assert "other-eps" not in conditions(
        lopsided, [-1] * 3, eps=25, min_pts=2, metric="precomputed"
    )


@pytest.mark.parametrize("method", ["definition", "expansion"])
def test_the_route_is_followed(method):
    points, found = PLANE[:80] / 2, {}
    for labels in theirs(points, 4), theirs(points, 3, 2):
        options = {"eps": 3, "min_pts": 5, "method": method}
        assert not fast_files(lambda a=labels, b=options: found.update(conditions(points, a, **b)))
    assert {"other-eps", "other-min-pts"} <= found.keys()


def test_labels_that_no_parameter_mends_are_dismissed_without_clustering_all_the_points():
    points = np.random.default_rng(0).uniform(0, 260, (5000, 2))
    right = theirs(points, 4)
    a_few_dropped = np.where(np.arange(5000) % 1000 == 0, -1, right)
    for labels in np.minimum(right, 0), np.roll(right, 1), a_few_dropped:
        verdict = verify(points, labels, eps=4, min_pts=5)
        with mock.patch.object(routes, "canonical", wraps=routes.canonical) as clustered:
            assert not list(other_parameters(verdict.inquiry, verdict.violations, []))
        assert all(len(call.args[1]) < 5000 for call in clustered.call_args_list)
