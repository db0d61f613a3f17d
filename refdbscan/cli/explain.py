"""``refdbscan explain``."""

import argparse

from refdbscan.cli.arguments import add_clustering, number
from refdbscan.cli.output import Exit, as_json, check_outputs, emit, progress, say
from refdbscan.cli.problem import Problem
from refdbscan.clustering import dbscan
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import as_point
from refdbscan.prose import count
from refdbscan.version import document

SUMMARY = "Say why one point is core, border or noise."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_clustering(parser)
    parser.add_argument("point", metavar="POINT", help="the point's row number, counted from 0")


def run(options: argparse.Namespace) -> int:
    """Print the point's neighbours, and the chains of core points that reach it."""
    check_outputs(["-"], [options.file])
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, {})
        point = as_point(number(options.point, "POINT"), "POINT", len(problem))
        doing(f"clustering {count(len(problem), 'point')}")
        result = dbscan(problem.points(problem.numbers), **problem.arguments(problem.numbers))
        why = result.explain(point)
    table = problem.table
    say(f"{problem.summary()}; point {point} is on {table.unit} {table.lines[point]}")
    answer = vars(why) | {"mass": show(why.mass), "label": result.labels[point]}
    whole = document("explanation") | problem.as_dict(problem.numbers) | answer
    emit(as_json(whole) if options.json else f"{why}\n")
    return Exit.DONE
