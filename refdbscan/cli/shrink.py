"""``refdbscan shrink``."""

import argparse

from refdbscan.cli.arguments import (
    add_declarations,
    add_file,
    add_program,
    as_flags,
    declarations_of,
)
from refdbscan.cli.crosscheck import connected, deliver, offer_command, offer_replay, unused_name
from refdbscan.cli.output import check_outputs, check_text_name, emit, progress, say
from refdbscan.cli.problem import Problem
from refdbscan.conformance import Failure, Report, shrink
from refdbscan.conformance.case_files import as_lines
from refdbscan.errors import InputError
from refdbscan.prose import count

SUMMARY = "Cut data on which a program is wrong down to a few points on which it still is."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    parser.usage = "%(prog)s FILE --eps E --min-pts M [options] -- COMMAND..."
    parser.add_argument(
        "--eps",
        required=True,
        metavar="E",
        help="two points are neighbours if they are at most this far apart",
    )
    add_file(parser)
    parser.add_argument(
        "--weights", metavar="COLUMN", help="a column that says how much each point counts"
    )
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="where the points go (default: a new file here)"
    )
    parser.add_argument(
        "command",
        nargs="+",
        metavar="COMMAND",
        help="the program to test, after --, as for crosscheck",
    )
    add_declarations(parser, dimensions="those of FILE")
    add_program(parser, seconds="default: 60")
    parser.set_defaults(method="auto")


def run(options: argparse.Namespace) -> int:
    """Print the finding, write its points, and say how to reproduce it."""
    if options.output == "-":
        raise InputError("-o must name a file, since the report goes to standard output")
    check_outputs(["-", options.output, options.save, options.junit], [options.file])
    check_text_name(options.output or "", is_json=False)
    problem = Problem(options, {})
    say(problem.summary())
    numbers = "float32" if problem.numbers == "float32" else "float64"
    case = problem.arguments(numbers)
    metrics, weighted = [problem.metric_name], case["weights"] is not None
    with connected(options, metrics, weighted) as program, progress("starting") as doing:
        report = shrink(
            program,
            problem.points(numbers),
            eps=case["eps"],
            min_pts=case["min_pts"],
            metric=problem.metric_name,
            weights=case["weights"],
            seconds=60 if options.seconds is None else options.seconds,
            repeat=options.repeat,
            progress=doing,
            **declarations_of(options),
        )
    if report.failures:
        _write_reproducer(report, options)
    elif report:
        say("The program's answer on this data is allowed, so there is nothing to shrink.")
    return deliver(report, options)


def _write_reproducer(report: Report, options: argparse.Namespace) -> None:
    failure = report.failures[0]
    path = options.output or unused_name("shrunk", report, ".csv")
    emit(_as_csv(failure), path)
    say(f"Wrote {count(len(failure.points), 'point')} to {path}.")
    if failure.case.before or failure.intermittent:  # a file of points cannot hold these
        offer_replay(report, options)
        return
    case = failure.case
    flags = ["--eps", repr(case.eps), "--min-pts", str(case.min_pts), "--metric", case.metric]
    flags += ["--header", "--columns", f"1-{len(case.points[0])}"] if case.points else []
    flags += ["--weights", "weight"] if case.weights else []
    declared = {name: vars(report.declared)[name] for name in declarations_of(options)}
    declared["precision"] = report.declared.precision
    offer_command("To reproduce it", ["shrink", path, *flags, *as_flags(declared)], options)


def _as_csv(failure: Failure) -> str:
    case = failure.case
    headings = [f"x{axis + 1}" for axis in range(len(case.points[0]) if case.points else 0)]
    if not case.weights:
        return ",".join(headings) + "\n" + as_lines(case.points)
    rows = [[*row, weight] for row, weight in zip(case.points, case.weights, strict=True)]
    return ",".join([*headings, "weight"]) + "\n" + as_lines(rows)
