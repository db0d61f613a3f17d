"""``refdbscan cluster``."""

import argparse

from refdbscan.cli.arguments import add_clustering, add_output, add_plot, convention_of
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
from refdbscan.cli.problem import READINGS, Problem
from refdbscan.cli.rows import add_keep, kept_as_dict, kept_columns, on_sizes, rows_as_csv
from refdbscan.clustering import dbscan
from refdbscan.errors import InputError
from refdbscan.formats.table import Column
from refdbscan.hierarchy import Hierarchy
from refdbscan.hierarchy.steps import printed
from refdbscan.hierarchy.suggestion import Suggestion
from refdbscan.inputs.numbers import to_floats
from refdbscan.inputs.problem import read_problem
from refdbscan.metrics.watched import WatchedBall
from refdbscan.prose import count, listing
from refdbscan.result import Clustering
from refdbscan.routes import choose_route, solve
from refdbscan.verification import Coverage
from refdbscan.version import document

SUMMARY = "Cluster a file of points, and print each one's label and kind as CSV."
NEARLY_ALL = 0.9  # of the points


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_clustering(parser, takes_auto=True)
    add_output(parser, "the result")
    add_keep(parser)
    add_plot(parser, "the clusters")


def run(options: argparse.Namespace) -> int:
    """Cluster, and remark on a result that depends on rounding or that says little."""
    check_outputs([options.output, options.plot], [options.file])
    check_text_name(options.output, is_json=options.json)
    plot = plotter(options.plot)
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, {})
        kept = kept_columns(problem)
        suggestion = None
        if problem.eps_is_auto:
            doing(f"choosing eps for {count(len(problem), 'point')}")
            suggestion = _suggest(problem)
            problem.set_eps(printed(suggestion.eps))
        doing(f"clustering {count(len(problem), 'point')}")
        result, may_differ = _cluster(problem)
        remarks = _on_rounding(problem, result) if may_differ else []
        remarks += _on_doubt(suggestion) if suggestion else _on_degeneracy(result)
    if plot:
        plot.save(plot.clusters(result, names=problem.names), options.plot)
    if options.json:
        text = _json(problem, result, kept, suggestion)
    else:
        text = rows_as_csv(problem, kept, {"label": result.labels, "kind": result.kinds})
    emit(text, options.output)
    say(problem.summary(kept))
    if suggestion:
        say(f"--eps auto took eps {printed(suggestion.eps)}")
    for line in str(Coverage.of(result)), *on_sizes(result.sizes), *remarks:
        say(line)
    return Exit.DONE


def _suggest(problem: Problem) -> Suggestion:
    options = problem.options
    if options.weights or not options.closed:
        flag = "--weights" if options.weights else "--open-ball"
        raise InputError(
            f"--eps auto does not work with {flag}: give a number. `refdbscan sweep` suggests one"
            f" for the same points without {flag}"
        )
    # The suggestion goes by core points alone, so --no-borders does not bear on it.
    min_pts = convention_of(options).mass_needed(options.min_pts)
    points = problem.points(problem.numbers)
    tree = Hierarchy(points, min_pts=min_pts, metric=problem.metric, method=options.method)
    return tree.suggest()


def _cluster(problem: Problem) -> tuple[Clustering, bool]:
    """The result, and whether the other reading of the numbers may give another."""
    points, arguments = problem.points(problem.numbers), problem.arguments(problem.numbers)
    weights = arguments["weights"] or []
    if problem.numbers != "written" or list(to_floats(weights)) != list(weights):
        return dbscan(points, **arguments), True
    method = arguments.pop("method")
    checked = read_problem(points, **arguments)
    watched = WatchedBall(checked.ball())
    result = solve(checked, choose_route(method, checked), watched)
    return result.for_users(), watched.may_differ


def _on_doubt(suggestion: Suggestion) -> list[str]:
    if suggestion.is_convincing:
        return []
    return [f"note: {suggestion.doubt()}. `refdbscan sweep` shows what each eps gives."]


def _on_degeneracy(result: Clustering) -> list[str]:
    tally, advice = Coverage.of(result), "`refdbscan sweep` compares others, and suggests one."
    if not tally.points:
        return []
    if tally.noise >= NEARLY_ALL * tally.points:
        fault = "nearly every point is noise" if tally.cores else "no point is core"
        return [f"note: {fault}, so eps may be too small; {advice}"]
    if (largest := max(result.sizes)) >= NEARLY_ALL * tally.points:
        return [
            f"note: one cluster holds {largest:,} of the {count(tally.points, 'point')}. If you"
            f" expected several, eps may be too large; {advice}"
        ]
    return []


def _on_rounding(problem: Problem, result: Clustering) -> list[str]:
    numbers = problem.other_reading()
    if numbers is None:
        return []
    try:
        other = dbscan(problem.points(numbers), **problem.arguments(numbers))
    except InputError:  # rounding can leave no result at all, as with a tiny eps
        return []
    if other == result:  # the usual case, and quicker to see than by the search below
        return []
    rows = range(len(problem))
    # One change of kind can renumber every cluster, so it is the better example.
    changed = [p for p in rows if result.kinds[p] != other.kinds[p]]
    changed = changed or [p for p in rows if result.homes(p) != other.homes(p)]
    if not changed:
        return []
    p = changed[0]
    change = "clusters" if result.kinds[p] == other.kinds[p] else "kind"
    return [
        f"note: rounding matters here: it changes the {change} of {count(len(changed), 'point')}."
        f" With the numbers {READINGS[problem.numbers]}, point {p} is {_standing(result, p)};"
        f" {READINGS[numbers]} (--numbers {numbers}) it is {_standing(other, p)}, and the result"
        f" is {Coverage.of(other)}."
    ]


def _standing(result: Clustering, p: int) -> str:
    """``noise``, or such as ``core in cluster 0``."""
    homes = result.homes(p)
    return f"{result.kinds[p]} in cluster {listing(homes, ' or ')}" if homes else "noise"


def _json(
    problem: Problem, result: Clustering, kept: list[Column], suggestion: Suggestion | None
) -> str:
    answer: dict[str, object] = {
        "labels": list(result.labels),
        "kinds": list(result.kinds),
        "clusters": list(map(sorted, result.clusters)),
        "noise": sorted(result.noise),
        "shared_borders": dict(result.shared_borders),
    }
    if suggestion:
        answer["suggestion"] = vars(suggestion)
    answer |= kept_as_dict(kept)
    return as_json(document("clustering") | problem.as_dict(problem.numbers) | answer)
