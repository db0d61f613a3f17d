"""The rows of a SciPy sparse matrix or of an array of floats, read without a loop over entries."""

import sys
from array import array
from typing import Any


def stored_rows(matrix: Any) -> tuple[list[tuple[int, ...]], list[tuple[Any, ...]]]:
    """For each row of a sparse matrix, its stored columns in ascending order, and their values."""
    matrix = _in_order(matrix)
    starts = matrix.indptr.tolist()
    columns, values = tuple(matrix.indices.tolist()), tuple(matrix.data.tolist())
    spans = list(map(slice, starts, starts[1:]))
    return [columns[span] for span in spans], [values[span] for span in spans]


def is_its_own_mirror(matrix: Any) -> bool:
    """Whether a sparse matrix and its transpose store the same bytes in the same places."""
    both = _in_order(matrix), _in_order(matrix.transpose())
    first, second = ([m.indptr.tobytes(), m.indices.tobytes(), m.data.tobytes()] for m in both)
    return first == second


def _in_order(matrix: Any) -> Any:
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()  # which also sorts each row
    return matrix


def plain_float_rows(matrix: Any) -> "list[array[float]] | None":
    """A copy of the rows of a square array, if its bytes show floats that need no further check.

    The top byte of a float holds its sign and the top of its exponent. If it is below 0x7F, the
    float is finite and not negative.
    """
    try:
        view = memoryview(matrix)
    except (TypeError, ValueError):
        return None
    is_square = view.shape == (len(view),) * 2 if view.ndim else False
    if not is_square or view.format not in ("d", "f") or hasattr(matrix, "mask") or not len(view):
        return None
    rows, top = [], view.itemsize - 1 if sys.byteorder == "little" else 0
    data, width = view.tobytes(), len(view) * view.itemsize
    top_bytes = data[top :: view.itemsize]
    if not top_bytes.isascii() or 0x7F in top_bytes:
        return None
    for start in range(0, len(data), width):
        rows.append(array("d" if view.itemsize == 8 else "f", data[start : start + width]))
    return rows
