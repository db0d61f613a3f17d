"""New points, checked against those that were clustered."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from refdbscan.errors import InputError
from refdbscan.inputs.containers import as_list, is_ordered
from refdbscan.inputs.display import show
from refdbscan.inputs.matrices import stored_rows
from refdbscan.inputs.numbers import Number, as_numbers
from refdbscan.inputs.places import find_places
from refdbscan.inputs.points import Points, PointsLike
from refdbscan.inputs.problem import read_distances
from refdbscan.inputs.sparse import SparsePoints, read_sparse
from refdbscan.metrics import Distances, Rows
from refdbscan.prose import count, listing

_NO_HEADING = re.compile(r"(column[ _])?[0-9]+")  # what frames and files call such a column


def read_new_points(new_points: PointsLike, old: Distances) -> Distances:
    """The new points, with their coordinates in the order of the old ones."""
    if old.metric.rows is Rows.DISTANCES:
        raise InputError(
            "this result came from a matrix or a function, so it has no coordinates to measure new"
            " points against. Pass precomputed=True, with a row for each new point that holds its"
            f" distances to the {count(old.size, 'old point')}"
        )
    try:
        if isinstance(old.points, SparsePoints):  # then even one row is too long to fill in
            new_points = read_sparse(new_points, may_fill=False) or new_points
        new = read_distances(new_points, old.metric)
        if not new.size or not old.size:
            return new
        order = _order_of_columns(new, old)
    except InputError as error:
        hint = ". For one point, pass [point]" if _is_one_point(new_points, old) else ""
        raise InputError(f"new points: {error}{hint}") from None
    if order is None:
        return new
    return old.metric.measure(Points([new.points.columns[axis] for axis in order]))


def _is_one_point(given: Any, old: Distances) -> bool:
    """Whether plain numbers, which stand for points on a line, were meant as one point."""
    is_flat = getattr(given, "ndim", None) == 1
    if isinstance(given, list | tuple):
        is_flat = not any(map(is_ordered, given))
    return is_flat and len(old.points.columns) > 1


def _order_of_columns(new: Distances, old: Distances) -> list[int] | None:
    """Where each old column is among the new ones, if the headings move any."""
    has, had = len(new.points.columns), len(old.points.columns)
    if has != had:
        raise InputError(f"each has {count(has, 'coordinate')}, but the old points have {had}")
    new_names, old_names = new.points.names, old.points.names
    if new_names == old_names:
        return None
    if set(new_names) == set(old_names) and len(set(old_names)) == had:
        return [new_names.index(name) for name in old_names]
    if old.points.is_swapped and not any(find_places(new_names)):
        raise InputError(
            "the old points had the longitude first, and these do not say which column is which."
            " Pass a frame with headings such as lat and lon"
        )
    is_unheaded = any(all(map(_NO_HEADING.fullmatch, names)) for names in (new_names, old_names))
    if is_unheaded or old.metric.rows is Rows.PLACES:  # the latitude has been put first
        return None
    raise InputError(
        f"their columns are {listing(new_names)}, but those of the old points are"
        f" {listing(old_names)}. Rename them, or pass an array to match them by position"
    )


def read_new_distances(matrix: Any, size: int) -> Iterator[tuple[Sequence[int], Sequence[Number]]]:
    """For each new point, some of the ``size`` old points, and its distances to them."""
    for p, (width, columns, values) in enumerate(_rows_of(matrix)):
        row = f"row {p} of the new distances"
        if width != size:
            raise InputError(f"{row} has {count(width, 'value')} for {count(size, 'old point')}")
        distances = _checked(row, columns, values)
        if min(distances, default=0) < 0:
            raise InputError(f"{row} has a negative distance, {show(min(distances))}")
        yield columns, distances


def _rows_of(matrix: Any) -> Iterator[tuple[int, Sequence[int], Sequence[Any]]]:
    """The width of each row, the columns that have an entry, and those entries."""
    if hasattr(matrix, "tocsr"):
        matrix = matrix.reshape(-1, matrix.shape[-1])  # one sparse row may have one dimension
        for columns, values in zip(*stored_rows(matrix), strict=True):
            yield matrix.shape[1], columns, values
        return
    is_array = type(matrix).__name__ == "ndarray" and is_ordered(matrix)
    # As Python's floats, a whole array would take four times the memory. Convert it row by row.
    for p, row in enumerate(matrix if is_array else as_list(matrix, "the new distances")):
        entries = as_list(row, f"row {p} of the new distances")
        yield len(entries), range(len(entries)), entries


def _checked(row: str, columns: Sequence[int], values: Sequence[Any]) -> Sequence[Number]:
    return as_numbers(values, lambda slot: f"column {columns[slot]} of {row}")
