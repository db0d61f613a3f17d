"""``refdbscan hdbscan``."""

import argparse
import math

from refdbscan.cli.arguments import add_file, add_output, add_plot, number
from refdbscan.cli.output import (
    Exit,
    as_json,
    check_outputs,
    check_text_name,
    emit,
    plotter,
    progress,
    say,
)
from refdbscan.cli.problem import Problem
from refdbscan.cli.rows import add_keep, kept_as_dict, kept_columns, on_sizes, rows_as_csv
from refdbscan.hierarchy import HdbscanResult, Hierarchy
from refdbscan.inputs.numbers import as_whole
from refdbscan.prose import count
from refdbscan.result import NOISE
from refdbscan.version import document

SUMMARY = "Find clusters that may differ in density, with no eps, and print the labels as CSV."
_FLAG = "--min-cluster-size"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_file(parser)
    parser.add_argument(_FLAG, required=True, metavar="S", help="the fewest points in a cluster")
    add_output(parser, "the result")
    add_keep(parser)
    add_plot(parser, "the clusters")


def run(options: argparse.Namespace) -> int:
    """Cluster by HDBSCAN, and say why if it finds nothing."""
    least = as_whole(number(options.min_cluster_size, _FLAG), _FLAG, least=2)
    check_outputs([options.output, options.plot], [options.file])
    check_text_name(options.output, is_json=options.json)
    plot = plotter(options.plot)
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, {})
        kept = kept_columns(problem)
        doing(f"clustering {count(len(problem), 'point')} at every eps")
        points = problem.points(problem.numbers)
        tree = Hierarchy(points, min_pts=options.min_pts, metric=problem.metric)
        result = tree.hdbscan(least)
    if plot:
        plot.save(plot.hdbscan(tree, result, names=problem.names), options.plot)
    if options.json:
        text = as_json(_as_dict(problem, result) | kept_as_dict(kept))
    else:
        text = rows_as_csv(problem, kept, {"label": result.labels})
    emit(text, options.output)
    tally = f"{count(len(result.sizes), 'cluster')}; {result.labels.count(NOISE):,} noise"
    for line in problem.summary(kept), tally, *on_sizes(result.sizes):
        say(line)
    if len(problem) and not result.sizes:
        say(
            f"note: the points never fall into two groups of {least:,} or more, and HDBSCAN never"
            f" gives just one cluster. Lower {_FLAG} or --min-pts, or try"
            " `refdbscan cluster --eps auto`."
        )
    return Exit.DONE


def _as_dict(problem: Problem, result: HdbscanResult) -> dict[str, object]:
    asked = problem.as_dict(problem.numbers)["input"]
    return document("hdbscan") | {
        "input": asked | {"min_cluster_size": result.min_cluster_size},
        "labels": result.labels,
        "stabilities": [None if x == math.inf else x for x in result.stabilities],
    }
