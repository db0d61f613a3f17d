"""Distances that the user supplies: a matrix, or a function."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from heapq import nsmallest
from itertools import chain, count
from numbers import Real
from typing import Any, TypeAlias

from refdbscan.errors import InputError
from refdbscan.inputs.containers import as_list, frame_columns, is_ordered
from refdbscan.inputs.display import show
from refdbscan.inputs.matrices import is_its_own_mirror, plain_float_rows, stored_rows
from refdbscan.inputs.numbers import Number, as_length, as_numbers, to_float, to_floats
from refdbscan.inputs.points import PointsLike
from refdbscan.inputs.precision import Precision
from refdbscan.metrics.bulk import Lists
from refdbscan.metrics.distances import Distances, Index, Key
from refdbscan.metrics.floats import Arithmetic, Formula
from refdbscan.metrics.metric import Metric, Rows

_Sorted: TypeAlias = tuple[list[Sequence[int]], dict[int, set[int]]]  # sure pairs; doubtful ones


@dataclass(frozen=True)
class Precomputed(Metric):
    """The points are a square matrix of distances, dense or SciPy sparse."""

    rows = Rows.DISTANCES

    @property
    def name(self) -> str:
        return "precomputed"

    @property
    def is_exact_on_whole_numbers(self) -> bool:
        return True

    def measure(self, points: PointsLike) -> Distances:
        return Matrix(points)


@dataclass(frozen=True)
class Function(Metric):
    """A function of two objects, which always gets the earlier one first."""

    function: Callable[[Any, Any], object]
    rows = Rows.OBJECTS

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "a function")

    def measure(self, points: PointsLike) -> Distances:
        return Calls(self, points)


class Given(Distances):
    """Distances that are their own keys."""

    def is_immune_tie(self, p: int, q: int, eps: Fraction, precision: Precision) -> bool:
        return True  # a given distance that equals eps rounds as eps does

    def formulas(self) -> dict[str, Formula]:
        return {"the given distance compared with eps": self._by_rounding}

    def _by_rounding(self, p: int, q: int, eps: Fraction, how: Arithmetic) -> float:
        return how.store(self.key(p, q)) - how.finish(eps)


class Matrix(Given):
    """The entries of a matrix. The diagonal is ignored, and a pair goes by its larger entry."""

    metric = Precomputed()

    def __init__(self, matrix: Any) -> None:
        self._columns: Sequence[Sequence[int]]  # for each row, those that have an entry, in order
        self._values: Sequence[Sequence[Number]]
        self._is_symmetric = False  # unless that is known
        if hasattr(matrix, "tocsr"):
            if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
                shape = matrix.shape
                raise InputError(f"a precomputed matrix must be square, but points is {shape}")
            self._columns, self._values = stored_rows(matrix)
            self._is_symmetric = is_its_own_mirror(matrix)
            are_plain = _are_plain_floats(list(chain.from_iterable(self._values)))
            if not are_plain:
                self._values = list(map(self._checked, count(), map(list, self._values)))
        elif floats := plain_float_rows(matrix):
            self._columns, self._values = [list(range(len(floats)))] * len(floats), floats
            are_plain = True
        else:
            rows = _square(matrix)
            self._columns, are_plain = [list(range(len(rows)))] * len(rows), False
            self._values = list(map(self._checked, count(), rows))
        self.size = len(self._values)
        self._floats: Sequence[Sequence[Any]]
        self._floats = self._values if are_plain else list(map(to_floats, self._values))
        self._latest: dict[tuple[Fraction, Fraction], _Sorted] = {}

    def _checked(self, p: int, row: list[Any]) -> Sequence[Number]:
        columns = self._columns[p]
        if (slot := self._slot(p, p)) is not None:
            row[slot] = 0.0
        values = as_numbers(row, lambda slot: f"row {p}, column {columns[slot]} of the matrix")
        if min(values, default=0) < 0:
            raise InputError(f"row {p} of the matrix has a negative distance, {show(min(values))}")
        return values

    def _slot(self, p: int, q: int) -> int | None:
        """Where column ``q`` stands among the values of row ``p``."""
        columns = self._columns[p]
        slot = q if len(columns) == len(self._columns) else bisect_left(columns, q)
        return slot if slot < len(columns) and columns[slot] == q else None

    def _entry(self, p: int, q: int) -> Number:
        if p == q:
            return 0.0
        slot = self._slot(p, q)
        return math.inf if slot is None else self._values[p][slot]

    def estimate(self, p: int, q: int) -> float:
        return to_float(max(self._entry(p, q), self._entry(q, p)))

    def key(self, p: int, q: int) -> Key:
        entry = max(self._entry(p, q), self._entry(q, p))
        return entry if isinstance(entry, float) else Fraction(entry)

    def index(self, distance: Fraction, among: Sequence[int]) -> Index:
        limit = to_float(distance)  # rounding keeps order: x <= distance gives float(x) <= limit
        wanted = set(among)

        def near(p: int) -> list[int]:
            entries = zip(self._columns[p], self._floats[p], strict=True)
            return [q for q, entry in entries if entry <= limit and q in wanted]

        return near

    def shortlists(self, k: int) -> Index:
        def shortlist(p: int) -> list[int]:
            """A pair is no nearer than its entry in this row, so k pairs bound the answer."""
            entries = list(zip(self._floats[p], self._columns[p], strict=True))
            bound = sorted(self.estimate(p, q) for _, q in nsmallest(k + 1, entries) if q != p)
            return [q for entry, q in entries if len(bound) < k or entry <= bound[k - 1]]

        return shortlist

    def floors(self, p: int) -> Iterable[tuple[int, float]]:
        return zip(self._columns[p], self._floats[p], strict=True)

    def lists(self, inner: Fraction, outer: Fraction) -> Lists:
        if (inner, outer) not in self._latest:  # the check of symmetry has most often made them
            self._latest = {(inner, outer): self._sorted_out(to_float(inner), to_float(outer))}
        sure, doubtful = self._latest[inner, outer]
        return lambda p: (sure[p], doubtful.get(p, ()))

    def _sorted_out(self, inner: float, outer: float) -> _Sorted:
        """A pair is sure if both its entries are below ``inner``. Rounding keeps order."""
        below: list[Sequence[int]] = []
        doubtful: dict[int, set[int]] = defaultdict(set)
        for p, (columns, floats) in enumerate(zip(self._columns, self._floats, strict=True)):
            near = []
            for q, entry in zip(columns, floats, strict=True):
                if entry > outer or q == p:
                    continue
                if entry < inner:
                    near.append(q)
                else:
                    doubtful[p].add(q)
            below.append(tuple(near))
        if not self._is_symmetric:
            _doubt_the_one_sided(below, doubtful)
        return below, doubtful

    def check_symmetry(self, eps: Fraction, *, closed: bool) -> None:
        def inside(entry: Number) -> bool:
            return entry != math.inf and (
                Fraction(entry) <= eps if closed else Fraction(entry) < eps
            )

        lists = self.lists(eps, eps)
        for p in range(self.size):
            _, doubtful = lists(p)
            for q in sorted(doubtful):
                there, back = self._entry(p, q), self._entry(q, p)
                if there < back and inside(there) and not inside(back):
                    other = "missing" if back == math.inf else show(back)
                    raise InputError(
                        f"the matrix is not symmetric about eps {show(eps)}: row {p}, column {q} is"
                        f" {show(there)}, but row {q}, column {p} is {other}. Make it symmetric,"
                        " as by taking the larger of the two"
                    )


def _doubt_the_one_sided(below: list[Sequence[int]], doubtful: dict[int, set[int]]) -> None:
    """Move each pair that only one of its two rows lists."""
    mirrored: list[list[int]] = [[] for _ in below]
    for p, near in enumerate(below):
        for q in near:
            mirrored[q].append(p)
    for p, (there, back) in enumerate(zip(below, mirrored, strict=True)):
        if there != tuple(back):
            doubtful[p].update(set(there).difference(back))
            below[p] = sorted(set(there).intersection(back))


def _square(matrix: Any) -> list[list[Any]]:
    rows = as_list(matrix, "points")
    for p, row in enumerate(rows):
        rows[p] = as_list(row, f"row {p} of the matrix")
        if len(rows[p]) != len(rows):
            raise InputError(
                f"a precomputed matrix must be square, but row {p} of {len(rows)} has "
                f"{len(rows[p])} values"
            )
    return rows


def _are_plain_floats(values: list[Any]) -> bool:
    return set(map(type, values)) == {float} and min(values) >= 0 and math.isfinite(sum(values))


class Calls(Given):
    """The values that a function returns."""

    def __init__(self, metric: Function, objects: Any) -> None:
        as_they_are = is_ordered(objects) and frame_columns(objects) is None
        self._objects = list(objects) if as_they_are else as_list(objects, "points")
        self.metric, self._function, self.size = metric, metric.function, len(self._objects)

    def estimate(self, p: int, q: int) -> float:
        return to_float(self.key(p, q))

    def key(self, p: int, q: int) -> Key:
        if p == q:
            return 0.0
        p, q = (p, q) if p < q else (q, p)
        value = self._function(self._objects[p], self._objects[q])
        if isinstance(value, float) and value >= 0:
            return float(value)
        if type(value) is int and 0 <= value < 2**53:
            return float(value)
        if isinstance(value, Real | Decimal) and value == math.inf:
            return math.inf
        return as_length(value, f"the metric's value for rows {p} and {q}")
