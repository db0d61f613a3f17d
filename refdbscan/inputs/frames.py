"""A frame says more than its numbers: its columns have headings, and its rows may have ids."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from refdbscan.errors import InputError
from refdbscan.inputs.containers import frame_columns
from refdbscan.inputs.places import has_a_place, latitude_first
from refdbscan.inputs.points import Points, read_points


def by_headings(frame: Any, *, places: bool, metric_was_named: bool, coordinates: bool) -> Any:
    """Treat headings for a latitude and a longitude as in a file, and leave out a stored index.

    If the columns are ``coordinates``, the points keep their headings.
    """
    frame = _without_index(frame)
    names, columns = _named_columns(frame)
    if has_a_place(names) and not metric_was_named:
        raise InputError(
            'the frame has a latitude and a longitude. Pass metric="haversine-km" for kilometres'
            ' on the earth, or metric="euclidean" for degrees on a plane'
        )
    order = latitude_first(names, narrow=True) if places else None
    if order is not None and len(frame):
        chosen = [read_points(columns[position]).columns[0] for position in order]
        headings = tuple(names[position] for position in order)
        return Points(chosen, names=headings, is_swapped=order[0] > order[1])
    if coordinates and names and not isinstance(frame, Points):
        return replace(read_points(frame), names=tuple(names))
    return frame


def _named_columns(frame: Any) -> tuple[list[str], Sequence[Any]]:
    if isinstance(frame, Points):  # from a file
        return list(getattr(frame, "names", ())), frame.columns
    if (columns := frame_columns(frame)) is not None:
        return list(map(str, getattr(frame, "column_names", frame.columns))), columns
    fields = list(getattr(getattr(frame, "dtype", None), "names", None) or ())  # of a NumPy array
    return fields, [frame[field] for field in fields]


def _without_index(frame: Any) -> Any:
    """An Arrow table that came from pandas holds its index as a column, which is no coordinate."""
    metadata = getattr(getattr(frame, "schema", None), "pandas_metadata", None)
    if not isinstance(metadata, dict):
        return frame
    return frame.select(
        [name for name in frame.column_names if name not in metadata["index_columns"]]
    )


def by_ids(values: Any, points: Any, name: str) -> Any:
    """The values of a pandas object in the order of the points, or an error if that is unclear.

    pandas numbers the rows 0, 1, 2... when it has no ids, so such an index may or may not be ids.
    """
    if not hasattr(values, "iloc"):
        return values
    ids, counting = values.index.tolist(), list(range(len(values)))
    point_ids = points.index.tolist() if hasattr(points, "iloc") else counting
    if ids == point_ids or len(ids) != len(point_ids):  # the second is reported later
        return values
    same_ids = set(ids) == set(point_ids) and len(set(ids)) == len(ids)
    one_only_counts = counting in (ids, point_ids)
    if same_ids and not one_only_counts:
        position = {id_: at for at, id_ in enumerate(ids)}
        return values.iloc[[position[id_] for id_ in point_ids]]
    if one_only_counts and not same_ids:  # only one of the two has ids
        return values
    by_index = f"{name}.loc[points.index]" if hasattr(points, "iloc") else f"{name}.sort_index()"
    raise InputError(
        f"the index of {name} differs from the rows of the points. Pass {name}.to_numpy() to match"
        f" them by position, or {by_index} to match them by index"
    )
