"""``refdbscan sweep``."""

import argparse
import sys

from refdbscan.cli.arguments import add_file, add_output, add_plot
from refdbscan.cli.output import (
    Exit,
    as_csv,
    as_json,
    check_outputs,
    check_text_name,
    emit,
    plotter,
    progress,
    say,
)
from refdbscan.cli.problem import Problem
from refdbscan.hierarchy import Hierarchy
from refdbscan.hierarchy.steps import printed
from refdbscan.hierarchy.sweep import Sweep
from refdbscan.prose import count, listing
from refdbscan.version import document

SUMMARY = "Print clusters, noise and the largest cluster against eps, and suggest an eps."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_file(parser)
    add_output(parser, "the table")
    add_plot(parser, "the table and its stable ranges")


def run(options: argparse.Namespace) -> int:
    """Print the table, and the suggestion as the summary."""
    check_outputs([options.output, options.plot], [options.file])
    check_text_name(options.output, is_json=options.json)
    plot = plotter(options.plot)
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, {})
        doing(f"clustering {count(len(problem), 'point')} at every eps")
        points = problem.points(problem.numbers)
        tree = Hierarchy(points, min_pts=options.min_pts, metric=problem.metric)
        sweep = tree.sweep(parse=problem.read_eps)
    if plot:
        plot.save(plot.sweep(sweep), options.plot)
    if options.json:
        emit(_json(problem, sweep), options.output)
    elif options.output == "-" and sys.stdout.isatty():
        emit(f"{sweep}\n")
    else:
        emit(_csv(sweep), options.output)
    suggestion = sweep.suggestion
    say(problem.summary())
    say(f"stable ranges of eps: {listing(suggestion.stable) or 'none'}")
    say(f"suggested eps: {printed(suggestion.eps)}")
    if not suggestion.is_convincing:
        say(f"note: {suggestion.doubt()}.")
    return Exit.DONE


def _csv(sweep: Sweep) -> str:
    rows = [
        (printed(eps), clusters, noise, largest, f"{share:.3f}", stable or "")
        for eps, clusters, noise, largest, share, stable in sweep.rows
    ]
    return as_csv(["eps", "clusters", "noise", "largest", "largest_share", "stable"], rows)


def _json(problem: Problem, sweep: Sweep) -> str:
    answer = {"suggestion": vars(sweep.suggestion), "rows": [row._asdict() for row in sweep.rows]}
    return as_json(document("sweep") | problem.as_dict(problem.numbers) | answer)
