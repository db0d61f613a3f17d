import numpy as np
import pytest

from refdbscan import Hierarchy, InputError, dbscan, plot, verify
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


def texts(axes):
    return " ".join(text.get_text() for text in axes.texts).replace("\n", " ")


def test_thirty_clusters_have_thirty_colours_and_nothing_hides_a_point():
    random = np.random.default_rng(0)
    centres = np.array([(x, y) for x in range(6) for y in range(5)])
    points = np.repeat(centres, 60, axis=0) + random.uniform(-0.17, 0.17, (1800, 2))
    axes = plot.clusters(dbscan(points, eps=0.2, min_pts=4))
    axes.figure.draw_without_rendering()
    assert len(np.unique(axes.collections[0].get_facecolors(), axis=0)) == len(axes.texts) == 30
    boxes = [axes.get_legend(), *(text.get_bbox_patch() for text in axes.texts)]
    pixels = axes.transData.transform(points)
    assert sum(box.get_window_extent().count_contains(pixels) for box in boxes) <= 18  # 1%


def test_a_picture_says_what_it_leaves_out():
    wide = dbscan(np.eye(16), eps=1, min_pts=1)
    assert "Only 2 of 16 coordinates are shown" in texts(plot.clusters(wide))
    assert "Left out: c, d," in texts(plot.clusters(wide, names="abcdefghijklmnop"))
    assert "Only the 10 largest" in texts(plot.clusters(dbscan(range(99), eps=0.5, min_pts=1)))
    assert "Only" not in texts(plot.clusters(dbscan(SHARED, eps=2, min_pts=4)))
    crowd = verify(range(200), [-1] * 200, eps=150, min_pts=2)
    assert "first 100 of 151 points. Only the surroundings of point 0" in texts(plot.witness(crowd))
    clipped = plot.k_distance_curve([1, 1.1, 1.2, 1.3, 1e9], k=4)
    assert texts(clipped) == "The top is cut off: it has 1 point, up to 1e+09."
    assert texts(plot.k_distance_curve([1, 1.1, 1.2, 1.3, 2], k=4)) == ""


def test_a_sweep_shows_its_rows_and_shades_its_stable_range():
    table = Hierarchy([0, 1, 2, 3, 20, 21, 22, 23], min_pts=3).sweep()
    counts, shares = plot.sweep(table).figure.axes
    assert counts.lines[0].get_xydata().tolist() == [[row.eps, row.clusters] for row in table.rows]
    drawn = {line.get_label(): list(line.get_ydata()) for line in shares.lines}
    assert drawn["noise"] == [row.noise / 8 for row in table.rows]
    assert drawn["largest cluster"] == [row.largest / 8 for row in table.rows]
    [shade] = shares.patches
    assert (shade.get_x(), shade.get_width()) == pytest.approx((2, 14.8))


def test_a_sweep_with_eps_0_can_be_drawn(tmp_path):
    piles = plot.sweep(Hierarchy([0] * 9 + [5] * 9, min_pts=3).sweep())
    assert "eps 0 is left out" in texts(piles)
    for axes in piles, plot.sweep(Hierarchy([4] * 9, min_pts=3).sweep()):
        plot.save(axes, tmp_path / "sweep.png")
