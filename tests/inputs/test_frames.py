"""Headings, ids and times in frames."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from refdbscan import InputError, Neighbourhoods, dbscan, k_distances, suggest_eps, verify

FRAMES = [pd.DataFrame, pl.DataFrame, pa.table]
# At latitude 70, a fifth of a degree is 7.6 km to the east and 22 km to the north.
LAT, LON = [70, 70, 70.2], [10, 10.2, 10]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "columns",
    [
        {"lat": LAT, "lon": LON},
        {"lon": LON, "lat": LAT},
        {"x": LON, "Latitude": LAT},
        {"a": LAT, "b": LON},
        {"name": list("abc"), "pickupLongitude": LON, "pickup_latitude": LAT},
    ],
    ids=",".join,
)
def test_headings_settle_latitude_and_longitude(frame, columns):
    columns = {name: np.array(values).tolist() for name, values in columns.items()}
    assert dbscan(frame(columns), eps=10, min_pts=2, metric="haversine-km").labels == (0, 0, -1)


@pytest.mark.parametrize("frame", FRAMES)
def test_places_with_no_metric_are_asked_about(frame):
    places = frame({"lat": [0, 1], "lng": [0, 0]})
    for call in (
        lambda **metric: dbscan(places, eps=1, min_pts=2, **metric).labels == (0, 0),
        lambda **metric: verify(places, [0, 0], eps=1, min_pts=2, **metric),
        lambda **metric: Neighbourhoods(places, eps=1, **metric).around(0) == [0, 1],
        lambda **metric: k_distances(places, 1, **metric) == (1, 1),
        lambda **metric: suggest_eps(places, min_pts=2, rule="knee", **metric) == 1,
    ):
        with pytest.raises(InputError, match='Pass metric="haversine-km"'):
            call()
        assert call(metric="euclidean")


def status(point_ids, label_ids, labels):
    points = [0, 1, 9] if point_ids is None else pd.DataFrame({"x": [0, 1, 9]}, point_ids)
    return verify(points, pd.Series(labels, label_ids), eps=1, min_pts=2).status


@pytest.mark.parametrize(
    ("point_ids", "label_ids", "by_position"),
    [
        ([2, 0, 1], [2, 0, 1], True),
        ([7, 7, 8], [7, 7, 8], True),
        ([7, 8, 9], None, True),
        (None, [7, 9, 8], True),
        (list("abc"), list("cba"), False),
        ([1, 2, 0], [0, 2, 1], False),
    ],
)
def test_labels_meet_their_points(point_ids, label_ids, by_position):
    statuses = [status(point_ids, label_ids, labels) for labels in ([0, 0, -1], [-1, 0, 0])]
    assert statuses == (["valid", "invalid"] if by_position else ["invalid", "valid"])


@pytest.mark.parametrize(
    ("point_ids", "label_ids"),
    [
        (None, [1, 2, 0]),
        (range(3), [1, 2, 0]),
        ([1, 2, 0], None),
        (list("abc"), list("abd")),
        ([7, 7, 8], [7, 8, 7]),
    ],
)
def test_an_index_that_could_mean_two_things_is_asked_about(point_ids, label_ids):
    with pytest.raises(InputError, match=r"Pass labels\.to_numpy\(\) to match them by position"):
        status(point_ids, label_ids, [0, 0, -1])


def test_weights_and_core_flags_meet_their_points_too():
    points = pd.Series([0, 9], list("ab"))
    weights, flags = pd.Series([1, 2], list("ba")), pd.Series([False, True], list("ba"))
    assert dbscan(points, eps=1, min_pts=2, weights=weights).labels == (0, -1)
    assert verify(points, [0, -1], eps=1, min_pts=2, weights=weights, core_mask=flags)


TIMES = np.array([0, 5], "datetime64[ns]")


@pytest.mark.parametrize(
    "points",
    [
        *(TIMES.astype(f"datetime64[{unit}]") for unit in ("ns", "us", "s", "D")),
        TIMES - TIMES[0],
        list(TIMES),
        TIMES.view([("at", "M8[ns]")]),
        *(frame({"x": [1, 2], "at": TIMES}) for frame in FRAMES),
        pl.Series(TIMES - TIMES[0]),
    ],
    ids=lambda points: type(points).__name__,
)
def test_times_of_any_unit_are_refused_alike(points):
    with pytest.raises(InputError, match="times are not numbers"):
        dbscan(points, eps=5, min_pts=2)


def test_a_field_may_be_called_time_and_a_function_may_take_times():
    assert dbscan(np.array([(0,), (1,)], [("time", "f8")]), eps=1, min_pts=2).labels == (0, 0)
    seconds = dbscan(TIMES, eps=1, min_pts=2, metric=lambda a, b: (b - a) / np.timedelta64(1, "s"))
    assert seconds.labels == (0, 0)


def test_arrow_tables_are_read():
    table = pa.table({"time": [2**62, 2**62 + 1, 2**62 + 3], "x": [0.5] * 3})
    for points in table, table.to_batches()[0], table["time"]:
        assert dbscan(points, eps=1, min_pts=2).labels == (0, 0, -1)
