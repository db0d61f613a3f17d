"""Clause: sweep."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

from refdbscan import Hierarchy, dbscan
from refdbscan.strategies import cases
from tests.hierarchy.test_suggestion import blobs, tree_of
from tests.support import EVERY_METRIC


@given(cases(metrics=EVERY_METRIC, max_points=12, extreme=True), st.sampled_from([float, Decimal]))
def test_each_row_is_what_dbscan_gives(case, parse):
    sweep = tree_of(case).sweep(parse=parse)
    values = [row.eps for row in sweep.rows]
    assert values == sorted(set(values))
    assert sweep.suggestion.eps in values
    for row in sweep.rows:
        result = dbscan(case.points, **case.arguments | {"eps": parse(repr(row.eps))})
        assert (row.clusters, row.noise) == (len(result.clusters), len(result.noise))
        assert row.largest == max(result.sizes, default=0)
        assert row.largest_share == row.largest / len(case.points)


@pytest.mark.parametrize("dimension", [2, 12])
def test_many_points_have_the_counts_of_scikit_learn(dimension):
    points, _ = blobs(6 * np.eye(dimension)[:2], 300)
    for row in Hierarchy(points, min_pts=6).sweep().rows:
        labels = DBSCAN(row.eps, min_samples=6).fit_predict(points)
        sizes = np.bincount(labels + 1)
        assert row[1:4] == (len(sizes) - 1, sizes[0], max(sizes[1:], default=0))


def test_the_table_is_short_however_many_scales_there_are():
    points = [10**power + x for power in range(1, 40) for x in (0, 0, 1, 2, 3, 4, 5, 6, 7)]
    sweep = Hierarchy(points, min_pts=2).sweep()
    assert len(sweep.suggestion.stable) > 30
    assert len(sweep.rows) <= 33
    assert sweep.rows[0].eps == 0


def test_a_far_outlier_does_not_take_up_the_table():
    points, _ = blobs([(0, 0), (9, 0)], 150)
    assert Hierarchy([*points, (1e9, 0)], min_pts=4).sweep().rows[-1].eps < 10


def test_a_matrix_that_is_not_quite_symmetric_goes_by_its_larger_entries():
    """Between its two halves lies 1, which is the eps of a row."""
    line = np.arange(30.0)
    matrix = np.abs(line[:, None] - line) * np.where(line[:, None] < line, 1 - 1e-15, 1 + 1e-15)
    rows = Hierarchy(matrix, min_pts=3, metric="precomputed").sweep().rows
    assert [row.noise for row in rows if row.eps == 1] == [30]
