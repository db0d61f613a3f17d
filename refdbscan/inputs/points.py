"""Points in whatever container holds them, checked once and never modified."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from refdbscan.errors import InputError
from refdbscan.inputs.containers import Values, as_list, frame_columns, is_ordered
from refdbscan.inputs.numbers import Number, as_numbers


@dataclass(frozen=True)
class Points:
    """Finite coordinates, one column an axis. A point's identity is its row number."""

    columns: Sequence[Sequence[Number]]
    names: tuple[str, ...] = field(default=(), kw_only=True, compare=False)  # any headings
    is_swapped: bool = field(default=False, kw_only=True, compare=False)  # to put latitude first

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def rows(self) -> list[tuple[Number, ...]]:
        """The same numbers, one tuple a point."""
        return list(zip(*self.columns, strict=True))


PointsLike: TypeAlias = Values | Points


def read_points(points: PointsLike) -> Points:
    """Check an iterable of rows, or of plain numbers for one dimension (clause ``points``)."""
    if isinstance(points, Points):
        return points
    columns = _columns_of(points)
    return Points([_checked(column, axis) for axis, column in enumerate(columns)])


def is_sparse(points: object) -> bool:
    """Whether this is a SciPy sparse matrix, or the points that were read from one."""
    return hasattr(points, "tocsr") or hasattr(points, "entries")


def _columns_of(points: Any) -> Sequence[Sequence[Any]]:
    if hasattr(points, "toarray"):  # SciPy sparse: a missing coordinate is zero
        points = points.toarray()
    if columns := frame_columns(points):
        return [as_list(column, "points") for column in columns]
    if getattr(points, "ndim", None) == 2 and hasattr(points, "T") and points.shape[1]:
        return as_list(points.T, "points")
    rows = as_list(points, "points")
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [as_list(row, "points") if is_ordered(row) else [row] for row in rows]
    for number, row in enumerate(rows):
        if not row:
            raise InputError(f"row {number} has no coordinates")
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has length {len(row)}, but row 0 has {len(rows[0])}")
    dimension = len(rows[0]) if rows else 0
    return [[row[axis] for row in rows] for axis in range(dimension)]


def _checked(column: Sequence[Any], axis: int) -> Sequence[Number]:
    return as_numbers(column, lambda row: f"row {row}, coordinate {axis}")
