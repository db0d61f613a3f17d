"""A result that has one row for each point, beside the user's own columns."""

import argparse
from collections.abc import Iterable, Mapping, Sequence

from refdbscan.cli.output import as_csv, text_cell
from refdbscan.cli.problem import Problem
from refdbscan.formats.cells import says_id_or_class
from refdbscan.formats.points import column_names
from refdbscan.formats.table import Column
from refdbscan.prose import listing


def add_keep(parser: argparse.ArgumentParser, file: str = "FILE") -> None:
    """``--keep``."""
    meaning = f"copy these columns of {file}, or all, into the result"
    parser.add_argument("--keep", metavar="A,B", help=meaning)


def kept_columns(problem: Problem) -> list[Column]:
    """The columns that ``--keep`` names."""
    names = column_names(problem.options.keep)
    if names == ["all"]:
        return [column for column in problem.table.columns if column.heading or any(column.cells)]
    return problem.table.select(names or [], "--keep")


def rows_as_csv(problem: Problem, kept: list[Column], ours: Mapping[str, Sequence[object]]) -> str:
    """The row number, the kept columns, the coordinates, and then our own columns."""
    shown: dict[Column, Sequence[object]] = {c: list(map(text_cell, c.cells)) for c in kept}
    pairs = zip(problem.chosen, problem.columns("written"), strict=False)  # any weights are last
    coordinates = {} if problem.is_matrix else dict(pairs)
    shown.update(coordinates)
    headings = [_heading(column, is_coordinate=column in coordinates) for column in shown]
    rows = zip(range(len(problem)), *shown.values(), *ours.values(), strict=True)
    return as_csv(["index", *headings, *ours], rows)


def _heading(column: Column, *, is_coordinate: bool) -> str:
    """If the result is read again, no column may pass for ours, and no coordinate for an id."""
    is_ours = column.name.lower() in ("index", "label", "kind")
    misleads = is_ours or (is_coordinate and says_id_or_class(column.name))
    return f"{column.name}_input" if misleads else column.name


def kept_as_dict(kept: list[Column]) -> dict[str, object]:
    """The kept columns, if there are any, for a JSON document."""
    columns = [{"name": column.name, "cells": column.cells} for column in kept]
    return {"kept": columns} if columns else {}


def on_sizes(sizes: Iterable[int]) -> list[str]:
    """The line of a summary that gives the sizes of the clusters, if there are any."""
    largest_first = sorted(sizes, reverse=True)
    return [f"cluster sizes, largest first: {listing(largest_first)}"] if largest_first else []
