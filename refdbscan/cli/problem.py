"""A file and the options, turned into the arguments of ``dbscan()``."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from refdbscan.cli.arguments import convention_of, layout_of, number
from refdbscan.errors import InputError
from refdbscan.formats.columns import choose_columns
from refdbscan.formats.points import LoadedPoints, column_names, open_table, read_numbers
from refdbscan.formats.table import Column
from refdbscan.inputs.numbers import Number, as_length, to_float
from refdbscan.inputs.precision import to_float32
from refdbscan.metrics import Rows, as_metric
from refdbscan.prose import count, listing

READINGS = {"written": "as written", "float64": "as float64", "float32": "as float32"}
_ROUND = {"float64": to_float, "float32": to_float32}


def _as_read(eps: Number, numbers: str) -> Number:
    return _ROUND[numbers](eps) if numbers in _ROUND else eps


class Problem:
    """The points of a file. ``reserved`` names, by option, columns that serve another purpose."""

    def __init__(self, options: argparse.Namespace, reserved: dict[str, str | None]) -> None:
        self.options = options
        self.metric_name: str = options.metric or "euclidean"
        self.metric = as_metric(self.metric_name)
        self.numbers: str = options.numbers or "written"
        eps = getattr(options, "eps", "0")
        self.eps_is_auto: bool = eps == "auto" and getattr(options, "takes_auto", False)
        self.set_eps("0" if self.eps_is_auto else eps)

        rows = self.metric.rows if options.metric else None
        self.is_matrix = rows is Rows.DISTANCES
        self.table = table = open_table(options.file, layout_of(options), rows)
        reserved = reserved | {"--weights": getattr(options, "weights", None)}
        self.reserved = {flag: table.find(name, flag) for flag, name in reserved.items() if name}
        asked = column_names(options.columns)
        self.chosen = choose_columns(table, asked, rows, self.reserved.values())
        self.names = [column.name for column in self.chosen]
        self._weights = [self.reserved["--weights"]] if "--weights" in self.reserved else []
        written = read_numbers(table, self.chosen, rows, options.decimal, self._weights)
        self._readings = {"written": written}

    def __len__(self) -> int:
        return len(self.table.lines)

    def set_eps(self, text: str) -> None:
        """Take this as the value of ``--eps``."""
        self._eps = number(text, "--eps")
        as_length(self._eps, "--eps")

    def read_eps(self, text: str) -> Number:
        """The eps at which ``cluster`` would work, if it were given this one."""
        return _as_read(number(text, "--eps"), self.numbers)

    def summary(self, kept: Sequence[Column] = ()) -> str:
        """Which columns were used, which were only kept for the output, and which left out."""
        used = {*self.chosen, *self.reserved.values()}
        only_kept = [column.name for column in kept if column not in used]
        used.update(kept)
        others = [c.name for c in self.table.columns if c not in used and any(c.cells)]
        parts = [f"{count(len(self), 'point')} from {listing(self.names)}"]
        parts += [f"{flag[2:]}: {column.name}" for flag, column in self.reserved.items()]
        if only_kept:
            parts.append(f"kept: {listing(only_kept)}")
        if others:
            parts.append(f"left out: {listing(others)}")
        if self.table.empty_rows:
            parts.append(f"skipped: {count(self.table.empty_rows, 'row')} of empty cells")
        return "; ".join(parts)

    def columns(self, numbers: str) -> list[Sequence[Number]]:
        """The coordinates and then any weights, under one reading."""
        if numbers not in self._readings:
            pairs = zip(self.chosen + self._weights, self._readings["written"], strict=True)
            self._readings[numbers] = [self._rounded(*pair, numbers) for pair in pairs]
        return self._readings[numbers]

    def _rounded(self, column: Column, values: Sequence[Number], numbers: str) -> Sequence[Number]:
        rounded = list(map(_ROUND[numbers], values))
        sizes = list(map(abs, rounded))
        if math.inf in sizes:
            where = self.table.place(sizes.index(math.inf), column)
            raise InputError(f"{where} is too large for {numbers}")
        return rounded

    def points(self, numbers: str) -> LoadedPoints:
        """The ``points`` argument under one reading."""
        points = LoadedPoints.of(self.chosen, self.columns(numbers)[: len(self.chosen)])
        return replace(points, dtype=numbers) if numbers in _ROUND else points

    def arguments(self, numbers: str) -> dict[str, Any]:
        """The keyword arguments under one reading."""
        return {
            "eps": _as_read(self._eps, numbers),
            "min_pts": self.options.min_pts,
            "metric": self.metric,
            "weights": self.columns(numbers)[-1] if self._weights else None,
            "convention": convention_of(self.options),
            "method": self.options.method,
        }

    def other_reading(self) -> str | None:
        """The reading to compare with, unless it is bound to give the same result or none."""
        if self.numbers != "written":
            return "written"
        try:
            same_points = self.columns("float64") == self.columns("written")
        except InputError:
            return None
        return None if same_points and to_float(self._eps) == self._eps else "float64"

    def as_dict(self, numbers: str) -> dict[str, Any]:
        """What was asked, for a JSON document."""
        asked = {"file": self.options.file, "columns": self.names, "numbers": numbers}
        asked |= {"metric": self.metric_name, "min_pts": self.options.min_pts}
        if hasattr(self.options, "eps"):
            asked |= {"eps": str(self._eps), "weights": self.options.weights}
            asked |= {"convention": vars(convention_of(self.options))}
        return {"input": asked}
