"""``refdbscan predict``."""

import argparse
from collections.abc import Sequence

from refdbscan.classification import Kind
from refdbscan.cli.arguments import add_clustering, add_output
from refdbscan.cli.labels import one_from_standard_input
from refdbscan.cli.output import Exit, as_json, check_outputs, check_text_name, emit, progress, say
from refdbscan.cli.problem import Problem
from refdbscan.cli.rows import add_keep, kept_as_dict, kept_columns, rows_as_csv
from refdbscan.clustering import dbscan
from refdbscan.errors import InputError
from refdbscan.formats.table import POSITION, Column
from refdbscan.inputs.points import Points
from refdbscan.prose import count
from refdbscan.result import NOISE
from refdbscan.verification import Coverage
from refdbscan.version import document

SUMMARY = "Cluster a file of points, and print the labels that new points would get, as CSV."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_clustering(parser)
    parser.add_argument(
        "new",
        metavar="NEW",
        help="the new points, read as FILE is but for --skip-lines and --skip-footer; under"
        " --metric precomputed, their distances to the points of FILE",
    )
    add_output(parser, "the result")
    meaning = "the coordinates in NEW (default: as in FILE)"
    parser.add_argument("--new-columns", metavar="A,B", help=meaning)
    parser.add_argument(
        "--new-skip-lines", metavar="N", type=int, default=0, help="ignore the first N lines of NEW"
    )
    parser.add_argument(
        "--new-skip-footer", metavar="N", type=int, help="ignore the last N rows of NEW"
    )
    add_keep(parser, "NEW")


def run(options: argparse.Namespace) -> int:
    """Label the new points, and say how many joined a cluster."""
    check_outputs([options.output], one_from_standard_input([options.file, options.new]))
    check_text_name(options.output, is_json=options.json)
    with progress(f"reading {options.file}") as doing:
        old = Problem(options, {})
        doing(f"reading {options.new}")
        new = _read_new(old)
        kept = kept_columns(new)
        doing(f"clustering {count(len(old), 'point')}")
        result = dbscan(old.points(old.numbers), **old.arguments(old.numbers))
        doing(f"labelling {count(len(new), 'new point')}")
        points = Points(new.columns(new.numbers))  # without headings: the columns are matched
        labels = result.predict(points.rows if old.is_matrix else points, precomputed=old.is_matrix)
    if options.json:
        emit(_json(old, new, labels, kept), options.output)
    else:
        kinds = [Kind.NOISE if label == NOISE else Kind.BORDER for label in labels]
        emit(rows_as_csv(new, kept, {"label": labels, "kind": kinds}), options.output)
    noise = labels.count(NOISE)
    say(f"{old.summary()}: {Coverage.of(result)}")
    say(f"new: {new.summary(kept)}: {len(new) - noise:,} in a cluster, {noise:,} noise")
    return Exit.DONE


def _read_new(old: Problem) -> Problem:
    """NEW's columns are those with the headings of FILE's, or without headings the same places."""
    options = argparse.Namespace(**vars(old.options))
    options.file, options.weights = options.new, None
    options.skip_lines, options.skip_footer = options.new_skip_lines, options.new_skip_footer
    if old.is_matrix:  # this matrix is not square, and has no diagonal to ignore
        options.metric = "euclidean"
    by_place = not options.new_columns and not all(column.heading for column in old.chosen)
    places = [f"{POSITION}{column.position + 1}" for column in old.chosen]
    options.columns = options.new_columns or (places if by_place else old.names)
    try:
        new = Problem(options, {})
    except InputError as error:
        message = str(error).replace("--columns", "--new-columns").replace("--skip-", "--new-skip-")
        if not options.new_columns and message.startswith("--new-columns: "):
            cause = message.removeprefix("--new-columns: ")
            message = f"{cause}. Name the coordinates of the new points with --new-columns"
        raise InputError(message) from None
    if by_place and len(new.table.columns) != len(old.table.columns):
        raise InputError(
            f"{new.table.source} has {count(len(new.table.columns), 'column')} and"
            f" {old.table.source} has {len(old.table.columns)}: name the coordinates of the new"
            " points with --new-columns"
        )
    new.is_matrix = old.is_matrix
    return new


def _json(old: Problem, new: Problem, labels: Sequence[int], kept: list[Column]) -> str:
    answer: dict[str, object] = {
        "new": {"file": new.options.file, "columns": new.names},
        "labels": list(labels),
    }
    answer |= kept_as_dict(kept)
    return as_json(document("prediction") | old.as_dict(old.numbers) | answer)
