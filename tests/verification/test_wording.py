"""What a verdict says, to the letter."""
# ruff: noqa: E501 (each expected sentence stays on one line)

import numpy as np
import pytest
from scipy import sparse

from refdbscan import Convention, Groups, verify
from tests.support import SHARED

STAR = Convention(borders=False)


@pytest.mark.parametrize(
    ("points", "labels", "options", "witness", "lines"),
    [
        ([0, 1, 5], [0, 0, 0], {}, (2,), ["noise-is-not-clustered: point 2 is labelled 0, but neither it nor any neighbour is core:", "1 point lies within 1 of it (2) and min_pts is 2."]),
        ([0, 1, 2], "aaa", {"min_pts": 3, "convention": STAR}, (0, 1), ["noise-is-not-clustered: point 0 is labelled 'a', but it is not core:", "2 points lie within 1 of it (0, 1) and min_pts is 3.", "2 points break this rule."]),
        ([0, 1, 2], [-1, 0, 0], {"min_pts": 3}, (0, 1, 2), ["border-is-clustered: point 0 is labelled noise, but it is exactly 1 from core point 1:", "3 points lie within 1 of point 1 (0, 1, 2) and min_pts is 3."]),
        ([0, 1 / 3], [0, 1], {}, (1, 0), ["cluster-is-not-split: points 1 and 0 are labelled 1 and 0, but they are neighbours and both are core:", "they are 0.333333 apart and eps is 1."]),
        ([0, 0.33333334], [0, 0], {"min_pts": 1, "eps": 1 / 3}, (1, 0), ["clusters-are-not-merged: core points 1 and 0 are both labelled 0, but no chain of core points links them:", "across the gap they are the nearest pair, just over 0.3333333333333333 apart, and eps is 0.3333333333333333."]),
        (sparse.csr_array((2, 2)), [0, 0], {"min_pts": 1, "metric": "precomputed"}, (1, 0), ["clusters-are-not-merged: core points 1 and 0 are both labelled 0, but no chain of core points links them:", "across the gap they are the nearest pair, infinitely far apart, and eps is 1."]),
        ([0], [0], {"weights": [0.5], "convention": Convention(closed=False, count_self=False)}, (0,), ["cluster-has-core: no point labelled 0 (0) is core; take point 0:", "1 point lies strictly within 1 of it (0), weighing 0.5, and min_pts is 2, not counting the point itself."]),
        ([0, 1], Groups([[0, 1]]), {"core_indices": {0}}, (1, 0), ["core-flag-is-right: point 1 is not flagged core, but it is:", "2 points lie within 1 of it (0, 1) and min_pts is 2."]),
        ([0], [-1], {"core_mask": [True]}, (0,), ["core-flag-is-right: point 0 is flagged core, but it is not:", "1 point lies within 1 of it (0) and min_pts is 2."]),
        ([0], Groups([[]]), {}, (), ["cluster-has-core: cluster 0 lists no points."]),
    ],
)  # fmt: skip
def test_violations(points, labels, options, witness, lines):
    labels = list(labels) if isinstance(labels, str) else labels
    [violation] = verify(points, labels, **{"eps": 1, "min_pts": 2} | options).violations
    assert (violation.points, str(violation).split("\n  ")) == (witness, lines)


def test_a_neighbour_labelled_noise_is_called_so():
    violations = verify(SHARED, [1, 0, -1, 1, 1, 1, 1], eps=2, min_pts=4).violations
    assert violations[-1].sentence.endswith("its core neighbours are 2 (noise).")


def test_violations_that_no_doubt_excuses_come_first():
    verdict = verify([0.2, 0.3, 5, 5.01, 9], [-1, -1, 0, 0, 0], eps=0.1, min_pts=2)
    assert [v.rule for v in verdict.violations] == ["noise-is-not-clustered", "core-is-clustered"]


def test_valid_and_borderline():
    verdict = verify([0, 5], [-1, -1], eps=1, min_pts=2, precision="float32")
    assert (verdict.precision, verdict.reference.labels, verdict.label_of_noise()) == (
        "float32",
        (-1, -1),
        -1,
    )
    assert str(verdict).splitlines()[:3] == [
        "valid: no violation in 2 points",
        "  Tested: 0 clusters; 0 core, 0 border (0 shared), 2 noise; 0 pairs were exactly eps apart.",
        "  This check is vacuous: no point is core, so all noise was bound to pass.",
    ]
    assert str(verify([0.2, 0.3], [-1, -1], eps=0.1, min_pts=2)).splitlines()[4:7] == [
        "  Rounding in float64 explains these labels, by these changes:",
        "    pairs taken not to be within eps: (0, 1)",
        "  The doubtful pairs are (0, 1).",
    ]


PLACES = [[70, 10], [70, 10.2], [71, 10], [0, 0], [0, 0]]
KM = {"metric": "haversine-km", "eps": 10}


@pytest.mark.parametrize(
    ("points", "labels", "options", "ending"),
    [
        ([0], [0], {}, "min_pts were 1 (min-pts-minus-one)."),
        ([0, 1, 2, 3], [-1, 0, 0, -1], {"min_pts": 2, "convention": STAR}, "min_pts were 3 (min-pts-plus-one)."),
        ([0, 0, 1], [-1] * 3, {"eps": 0}, "a point did not count itself (self-not-counted)."),
        ([0, 1], [-1, -1], {}, "a distance of exactly eps were too far (open-ball)."),
        ([0, 0.5, 1.5, 9], [1, 1, 0, 0], {}, "a distance of exactly eps were too far and 0 meant noise (open-ball+noise-label)."),
        ([0, 1], [0, 0], {"noise_label": 0}, "0 were the name of a cluster (noise-label)."),
        ([0, 1, 9], [0, 0, None], {"noise_label": 0}, "0 were the name of a cluster (noise-label)."),
        ([0, 3], [-1, -1], {"eps": 4}, "squared distances were compared with eps (squared-eps)."),
        ([0, 8], [0, 0], {"eps": 3}, "distances were compared with eps squared (eps-squared-only)."),
        ([[0, 0], [1, 1]], [0, -1], {"weights": [3, -1], "min_pts": 3, "eps": 1.5}, "the metric were manhattan (metric-manhattan)."),
        ([[1, 0], [0, 1]], [0, 0], {"metric": "cosine", "eps": 0.99}, None),
        ([[1, 0], [0, 1], [9, 9], [9, 9]], [-1, -1, 0, 0], {"metric": "cosine"}, "the metric were euclidean (metric-euclidean)."),
        ([2**24, 2**24 + 1, 0], [0, 0, -1], {"eps": 0.5}, "the input were rounded to float32 (float32-input)."),
        (PLACES, [-1, -1, -1, 0, 0], KM, "latitude and longitude were swapped (lat-lon-swapped)."),
        (PLACES, [-1, -1, -1, 0, 0], KM, "degrees were read as radians (degrees-as-radians)."),
        (PLACES, [-1, -1, -1, 0, 0], KM, "latitude and longitude were coordinates on a plane (lat-lon-as-plane)."),
    ],
)  # fmt: skip
def test_diagnoses(points, labels, options, ending):
    verdict = verify(points, labels, **{"eps": 1, "min_pts": 2} | options)
    offered = [str(d).removeprefix("These labels would be right if ") for d in verdict.diagnoses]
    assert ending in offered if ending else not any("metric" in text for text in offered)


def names(points, labels, **options):
    """On so few points another eps often fits too. That is tested elsewhere."""
    return [d.name for d in verify(points, labels, **options).diagnoses if d.name != "other-eps"]


def test_readings_that_do_not_apply_are_not_offered():
    assert names([0, 3, 50, 51], [-1, -1, 0, 0], eps=4, min_pts=2, metric="manhattan") == []
    assert names([1, 9], [0, 0], eps=1, min_pts=2) == ["noise-label"]  # no cosine in 1-D
    assert names([[0, 0], [9, 9]], [0, -1], eps=1, min_pts=2) == []  # nor with a zero vector
    assert names([0, 1], Groups([[]], [0, 1]), eps=1, min_pts=2) == []
    assert names([0, 0, 0, 0], [0] * 4, eps=1, min_pts=2, core_indices=[]) == []


def test_only_the_smallest_combinations_are_offered():
    assert names([0, 1], [-1, -1], eps=1, min_pts=2)[:3] == [
        "open-ball",
        "self-not-counted",
        "min-pts-plus-one",
    ]
    assert names([0, 1, 2], [-1, 0, -1], eps=1, min_pts=3) == ["no-borders"]


def test_a_reading_keeps_the_weights_and_the_convention():
    line = np.column_stack([np.arange(4002.0)] * 2)
    weights = [3, -9] * 2000 + [1, 20]
    labels = [-1] * 3999 + [0] * 3
    assert "metric-chebyshev" in names(line, labels, eps=1, min_pts=1, weights=weights)
    expected = [-1, *[0] * 8, -1]
    assert names(line[:10], expected, eps=1, min_pts=3, convention=STAR) == [
        "metric-chebyshev",
        "axes-ignored",
    ]


def test_size_filter_shares_out_borders_and_checks_the_rest():
    row, options = [0, 1, 2, 4, 6, 7, 8, 10, 12, 13, 14], {"eps": 2, "min_pts": 4}
    assert "size-filter" in names(row, [0] * 4 + [-1] * 3 + [1] * 4, **options)
    assert "size-filter" not in names(row, [0] * 4 + [-1] * 7, **options)  # 7 cannot be 3 and 3
    assert "size-filter" not in names(SHARED, [0] * 4 + [-1] * 3, **options, core_indices=[2])
    assert "size-filter" not in names([*SHARED, 30], [0] * 4 + [-1] * 3 + [0], **options)
    ring = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]]
    options = {"eps": 1, "min_pts": 3, "weights": [0.5, 1.25] * 4}  # 4 cores share 4 borders
    options["weights"] += [1] * 3  # and one cluster is kept
    assert names([*ring, *[[9, 9]] * 3], [-1] * 8 + [0] * 3, **options).count("size-filter") == 1
    assert "size-filter" not in names(
        [0, 9, 10, 11], [0, -1, -1, -1], eps=1, min_pts=3, weights=[3, 1, 1, 1]
    )


def test_size_filter_keeps_no_small_group_and_places_shared_borders_last():
    options = {"eps": 2, "min_pts": 4}
    row = [0, 1, 2, 4, 6, 7, 8, 10, 12, 13, 14]
    assert "size-filter" not in names(row, [0] * 3 + [1] * 5 + [-1] * 3, **options)
    # The point at 4 must go with the core at 6, which has one other border and not two.
    assert "size-filter" in names(
        [4, 0, 1, 2, 6, 8, *[50] * 4],
        [-1] * 6 + [0] * 4,
        **options,
        weights=[1] * 5 + [2] + [1] * 4,
    )
    assert "size-filter" not in names(SHARED, [-1, 0, 0, 0, 1, 1, 1], **options)


def test_float32_input_under_cosine():
    assert "float32-input" in names(
        [[1, 1], [1, 1 + 1e-9], [1, 0]], [0, 0, -1], eps=0, min_pts=2, metric="cosine"
    )


def test_a_large_chebyshev_split():
    verdict = verify(range(40), [0] * 15 + [1] * 25, eps=30, min_pts=2, metric="chebyshev")
    assert verdict.violations[0].rule == "cluster-is-not-split"
