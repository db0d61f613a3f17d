"""``refdbscan kdist``."""

import argparse
import math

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
from refdbscan.hierarchy.knee import knee
from refdbscan.parameters import k_distances_by_row
from refdbscan.prose import count
from refdbscan.version import document

SUMMARY = "Print the eps at which each point turns core (the k-distance curve), and its knee."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_file(parser)
    add_output(parser, "the curve")
    parser.add_argument(
        "--by-row", action="store_true", help="give each row's own distance, in the order of FILE"
    )
    add_plot(parser, "the curve and its knee")


def run(options: argparse.Namespace) -> int:
    """Print the curve as CSV, and its knee as the summary."""
    check_outputs([options.output, options.plot], [options.file])
    check_text_name(options.output, is_json=options.json)
    plot, k = plotter(options.plot), options.min_pts - 1
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, {})
        doing(f"finding the neighbours of {count(len(problem), 'point')}")
        by_row = k_distances_by_row(problem.points(problem.numbers), k, problem.metric)
    curve = sorted(by_row)
    eps = curve[knee(curve, k=k)]
    if plot:
        plot.save(plot.k_distance_curve(curve, k=k), options.plot)
    if options.json:
        answer = {"k": k, "suggested_eps": eps, "k_distances": _or_null(curve)}
        if options.by_row:
            answer["k_distances_by_row"] = _or_null(by_row)
        text = as_json(document("k-distances") | problem.as_dict(problem.numbers) | answer)
    elif options.by_row:
        text = as_csv(["index", "k_distance"], enumerate(by_row))
    else:
        text = as_csv(["rank", "k_distance"], list(enumerate(curve)))
    emit(text, options.output)
    cores = sum(distance <= eps for distance in curve)
    say(problem.summary())
    say(f"suggested eps: {eps!r} ({count(cores, 'point')} would be core at min_pts {k + 1})")
    say("That is the knee, which is often too large. `refdbscan sweep` makes a better suggestion.")
    return Exit.DONE


def _or_null(distances: list[float]) -> list[float | None]:
    """JSON has no infinity."""
    return [distance if distance < math.inf else None for distance in distances]
