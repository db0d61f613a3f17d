import numpy as np
import pytest

from refdbscan import InputError, dbscan, plot, verify
from tests.support import SHARED


def test_kinds_differ_by_shape_and_a_circle_has_radius_eps():
    axes = plot.clusters(dbscan([*SHARED, 20], eps=2, min_pts=4), circles=[2])
    drawn = {dots.get_label(): dots.get_offsets()[:, 0].tolist() for dots in axes.collections}
    assert drawn == {"core": [2, 6], "border": [0, 1, 7, 8], "shared border": [4], "noise": [20]}
    assert len({dots.get_paths()[0].vertices.tobytes() for dots in axes.collections}) == 4
    x, y = axes.lines[0].get_data()
    assert np.hypot(np.array(x) - 2, y) == pytest.approx(2)


def test_a_map_has_longitude_across():
    axes = plot.clusters(
        dbscan([[45, 120]], eps=1, min_pts=1, metric="haversine-km"), names=["lat", "lon"]
    )
    assert (axes.collections[0].get_offsets().tolist(), axes.get_xlabel()) == ([[120, 45]], "lon")


def test_the_witness_is_marked_and_numbered():
    axes = plot.witness(verify(SHARED, [0, 0, 0, 0, -1, -1, -1], eps=2, min_pts=4))
    assert axes.collections[-1].get_offsets().tolist() == [[6, 0]]
    assert {"3", "4", "5", "6"} <= {text.get_text() for text in axes.texts}
    assert plot.witness(verify([0], [0], eps=1, min_pts=1)).get_title().startswith("valid")


def test_the_knee_is_marked_and_an_outlier_does_not_flatten_the_curve():
    axes = plot.k_distance_curve([1, 1.1, 1.2, 1.3, 1e9], k=4)
    assert axes.lines[1].get_xydata().tolist() == [[3, 1.3]]
    assert axes.get_ylim()[1] < 10


@pytest.mark.parametrize(("points", "metric"), [([[0]], "precomputed"), ([10**400], "euclidean")])
def test_what_cannot_be_drawn(points, metric):
    with pytest.raises(InputError, match="a picture"):
        plot.clusters(dbscan(points, eps=1, min_pts=1, metric=metric))
