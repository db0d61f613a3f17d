"""The options that describe someone's result, and the reading of its labels."""

import argparse
from dataclasses import replace
from typing import Any

from refdbscan.cli.arguments import number
from refdbscan.cli.problem import Problem
from refdbscan.errors import InputError
from refdbscan.formats import labels as reading
from refdbscan.formats.ids import MATCHES, match_rows
from refdbscan.formats.source import Layout
from refdbscan.formats.table import Column, Table
from refdbscan.inputs.precision import PRECISIONS
from refdbscan.prose import count

# What argparse needs to know of each option. `compare` offers them again for each result.
LABEL_OPTIONS: dict[str, dict[str, Any]] = {
    "label-column": {"metavar": "NAME", "help": "the labels' column in LABELS, or else in FILE"},
    "labels-header": {
        "action": argparse.BooleanOptionalAction,
        "help": "whether LABELS, and any file of core indices, starts with a header",
    },
    "labels-encoding": {
        "metavar": "NAME",
        "help": "the encoding of LABELS (default: that of FILE)",
    },
    "match": {
        "choices": MATCHES,
        "help": "what the ids in LABELS are: those of FILE, row numbers, or to be ignored so that"
        " labels go by position",
    },
    "noise-label": {
        "metavar": "LABEL",
        "default": "-1",
        "help": "the label of noise (default: -1); NA and empty cells always mean noise",
    },
    "core-mask": {"metavar": "COLUMN", "help": "a column beside the labels that flags core points"},
    "core-indices": {"metavar": "FILE", "help": "a file of the core points' row numbers, from 0"},
    "core-indices-encoding": {
        "metavar": "NAME",
        "help": "the encoding of that file (default: that of LABELS)",
    },
}
DOUBT_OPTIONS: dict[str, dict[str, Any]] = {
    "precision": {
        "choices": tuple(PRECISIONS),
        "help": "the program's arithmetic; labels that its rounding explains are borderline",
    },
    "tolerance": {
        "metavar": "T",
        "default": "0",
        "help": "a pair within T x eps of eps may count as neighbours or not",
    },
}


def add_labels(parser: argparse.ArgumentParser) -> None:
    """One result: where its labels are, and how to read them."""
    labels = parser.add_argument(
        "labels", metavar="[LABELS]", help="a file with one label for each point"
    )
    labels.required = False  # with nargs="?", older Pythons refuse an option between the two files
    add_label_options(parser.add_argument_group("the result to judge"))


def add_label_options(group: "argparse._ArgumentGroup") -> None:
    """How to read a result."""
    for name, how in LABEL_OPTIONS.items():
        group.add_argument(f"--{name}", **how)


def add_doubt(parser: argparse.ArgumentParser) -> None:
    """Which pairs near eps may fall either way."""
    group = parser.add_argument_group("rounding")
    for name, how in DOUBT_OPTIONS.items():
        group.add_argument(f"--{name}", **how)


def doubt_of(options: argparse.Namespace) -> dict[str, Any]:
    """The arguments of ``verify()`` that :func:`add_doubt` asks for."""
    return {"precision": options.precision, "tolerance": number(options.tolerance, "--tolerance")}


def label_inputs(options: argparse.Namespace) -> list[str | None]:
    """The files that will be read, once it is clear that the labels can be found in them."""
    if not options.labels and not options.label_column:
        raise InputError("give a file of labels, or --label-column for a column of FILE")
    return one_from_standard_input([options.file, options.labels, options.core_indices])


def one_from_standard_input(inputs: list[str | None]) -> list[str | None]:
    """The same files, unless two of them are ``-``."""
    if inputs.count("-") > 1:
        raise InputError("only one file can come from standard input")
    return inputs


def label_columns(options: argparse.Namespace) -> dict[str, str | None]:
    """The columns of FILE that hold the result, which a ``Problem`` must reserve."""
    if options.labels:
        return {}
    return {"--label-column": options.label_column, "--core-mask": options.core_mask}


def read_claim(options: argparse.Namespace, problem: Problem) -> tuple[dict[str, Any], str]:
    """The arguments of ``verify()`` that describe the result, and where the labels were found.

    They are ``labels``, ``noise_label`` and, if given, ``core_mask`` or ``core_indices``.
    """
    claim: dict[str, Any] = {
        "labels": [],
        "noise_label": reading.parse_label(options.noise_label, "--noise-label"),
    }
    layout = Layout(
        encoding=options.labels_encoding or options.encoding,
        header=options.labels_header,
        comments=options.comments,
        prefix="--labels-",
    )
    if options.core_indices:
        encoding = options.core_indices_encoding or layout.encoding
        of_indices = replace(layout, encoding=encoding, prefix="--core-indices-")
        claim["core_indices"] = reading.read_indices(options.core_indices, of_indices)
    if options.labels:
        table = reading.open_labels(options.labels, layout, len(problem))
        if not table.columns:  # an empty file, for no points
            return claim, ""
        table, column, origin = _beside_the_points(table, problem, options)
    else:
        table, origin = problem.table, ""
        column = table.find(options.label_column, "--label-column")
    claim["labels"] = reading.read_labels(table, column, claim["noise_label"])
    if options.core_mask:
        claim["core_mask"] = reading.read_flags(table, table.find(options.core_mask, "--core-mask"))
    return claim, origin


def _beside_the_points(
    table: Table, problem: Problem, options: argparse.Namespace
) -> tuple[Table, Column, str]:
    """A table of labels in the order of the points, its column of labels, and words for both."""
    name = options.label_column
    column = table.find(name, "--label-column") if name else reading.label_column(table)
    origin = f"; labels from {column} of {table.source}"
    if found := match_rows(table, column, problem.table, problem.chosen, options.match):
        ids, order = found
        if order != sorted(order):
            table = table.in_order(order)
            column = table.columns[column.position]
            origin += f", matched to the points by {ids}"
    if blank := column.cells.count(""):
        origin += f", where {count(blank, 'empty one')} meant noise"
    return table, column, origin
