"""Points of which only the coordinates that are not zero are kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

from refdbscan.inputs.matrices import stored_rows
from refdbscan.inputs.numbers import Number, as_numbers
from refdbscan.inputs.points import Points

Entries: TypeAlias = dict[int, Number]  # of one row, by axis

# A matrix is filled in with zeros, which is quicker, if that takes few numbers in all,
FEW_CELLS = 100_000
FEW_AXES = 64  # or few a row,
FEW_ZEROS = 8  # or few for each stored entry.


@dataclass(frozen=True)
class _Filled(Sequence[Any]):
    """The rows, or else the columns, with their zeros. Each is made when it is asked for."""

    entries: Sequence[Entries]
    axes: int
    by_row: bool

    def __len__(self) -> int:
        return len(self.entries) if self.by_row else self.axes

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        at = range(len(self))[at]  # this raises the IndexError that ends a loop
        if not self.by_row:
            return [row.get(at, 0) for row in self.entries]
        filled: list[Number] = [0] * self.axes
        for axis, value in self.entries[at].items():
            filled[axis] = value
        return tuple(filled)


@dataclass(frozen=True)
class SparsePoints(Points):
    """Taking all the ``columns`` or ``rows`` of these would fill the memory: use ``entries``."""

    entries: Sequence[Entries]

    @classmethod
    def of(cls, entries: Sequence[Entries], axes: int) -> Self:
        """The points with these entries, in a space of so many axes."""
        return cls(_Filled(entries, axes, by_row=False), entries)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def rows(self) -> Any:
        return _Filled(self.entries, len(self.columns), by_row=True)

    def dense(self, *rows: int) -> Points:
        """Some rows, without the axes on which they are all zero. Those add nothing to a sum."""
        axes = sorted({axis for p in rows for axis in self.entries[p]}) or [0]
        return Points([[self.entries[p].get(axis, 0) for p in rows] for axis in axes])


def read_sparse(points: Any, *, may_fill: bool = True) -> SparsePoints | None:
    """Check a SciPy sparse matrix, unless it is better filled in, or is something else."""
    if isinstance(points, SparsePoints):
        return points
    if not hasattr(points, "tocsr") or len(points.shape) != 2:
        return None
    size, axes = points.shape
    is_small = axes <= FEW_AXES or size * axes <= max(FEW_CELLS, FEW_ZEROS * points.nnz)
    if is_small and may_fill:
        return None
    entries = list(map(_checked, range(size), *stored_rows(points)))
    return SparsePoints.of(entries, axes)


def _checked(p: int, axes: Sequence[int], values: Sequence[Any]) -> Entries:
    numbers = as_numbers(values, lambda at: f"row {p}, coordinate {axes[at]}")
    return {axis: x for axis, x in zip(axes, numbers, strict=True) if x}
