"""The points near a few others, found without an index of them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from refdbscan.inputs.numbers import Number, to_float, to_floats
from refdbscan.metrics import Distances

MAX_AXES = 8  # more seldom leave out enough to pay for themselves


class Boxes:
    """Finds the points in a box. It sorts an axis once, however many metrics share it.

    It serves one input and its variants, which all have the same number of rows.
    """

    def __init__(self) -> None:
        self._sorted: list[tuple[Sequence[Number], Sequence[float], list[int]]] = []

    def near(self, distances: Distances, points: Sequence[int], radius: Fraction) -> list[int]:
        """Some rows in order, among them all that are within a radius of one of these points."""
        if not distances.axes:
            index = distances.index(radius, range(distances.size))
            return sorted({*points, *(q for p in points for q in index(p))})
        _, reach = distances.span(radius)  # no such row differs by more on any axis
        return self.around(distances, points, reach)

    def around(self, distances: Distances, points: Sequence[int], reach: Fraction) -> list[int]:
        """The rows, in order, in the box of these points when it is widened along each axis."""
        rows: list[int] = []
        for number, axis in enumerate(distances.axes[:MAX_AXES]):
            low, high = _bounds([axis[p] for p in points], reach)
            if number == 0:
                rows = self._slab(axis, low, high)
            else:
                floats = to_floats([axis[q] for q in rows])
                rows = [q for q, x in zip(rows, floats, strict=True) if low <= x <= high]
        return sorted(rows)

    def _slab(self, axis: Sequence[Number], low: float, high: float) -> list[int]:
        if not any(known is axis for known, _, _ in self._sorted):
            floats = to_floats(axis)
            # A later axis is often the first one, rounded or scaled. Then its order is found soon.
            guess = self._sorted[0][2] if self._sorted else range(len(axis))
            self._sorted.append((axis, floats, sorted(guess, key=floats.__getitem__)))
        floats, order = next((f, order) for known, f, order in self._sorted if known is axis)
        start = bisect_left(order, low, key=floats.__getitem__)
        return order[start : bisect_right(order, high, key=floats.__getitem__)]


def _bounds(values: Sequence[Number], reach: Fraction) -> tuple[float, float]:
    """Rounding keeps order, so what is inside a box is inside it as floats too."""
    floats = to_floats(values)
    least, most = min(floats), max(floats)
    ends = {Fraction(x) for x, near in zip(values, floats, strict=True) if near in (least, most)}
    return to_float(min(ends) - reach), to_float(max(ends) + reach)
