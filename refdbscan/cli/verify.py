"""``refdbscan verify``."""

import argparse
import math
from contextlib import suppress
from typing import Any

from refdbscan.cli.arguments import add_clustering, add_plot
from refdbscan.cli.labels import (
    add_doubt,
    add_labels,
    doubt_of,
    label_columns,
    label_inputs,
    read_claim,
)
from refdbscan.cli.output import Exit, as_json, check_outputs, emit, plotter, progress, say
from refdbscan.cli.problem import READINGS, Problem
from refdbscan.errors import InputError
from refdbscan.prose import count
from refdbscan.verification import Status, Verdict, verify

SUMMARY = "Judge whether some labels are a DBSCAN result for a file of points."
EXITS = {
    "valid": Exit.DONE,
    "invalid": Exit.INVALID,
    "borderline": Exit.BORDERLINE,
    "undecided": Exit.UNDECIDED,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_clustering(parser)
    add_labels(parser)
    add_doubt(parser)
    add_plot(parser, "a point that is labelled wrongly, and why")


def run(options: argparse.Namespace) -> int:
    """Print the verdict, and exit with its status."""
    check_outputs(["-", options.plot], label_inputs(options))
    plot = plotter(options.plot)
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, label_columns(options))
        claim, origin = read_claim(options, problem)
        doing(f"checking {count(len(problem), 'point')}")
        numbers, verdict = _judge(problem, claim | doubt_of(options))
        doing("looking for the cause")
        if options.json:
            report = as_json(verdict.as_dict() | problem.as_dict(numbers))
        else:
            report = verdict.report(f"The numbers were read {READINGS[numbers]}.") + "\n"
    if plot:
        plot.save(plot.witness(verdict, names=problem.names), options.plot)
    say(problem.summary() + origin)
    emit(report)
    return EXITS[verdict.status]


def _judge(problem: Problem, claim: dict[str, Any]) -> tuple[str, Verdict]:
    """Unless one reading was asked for, a result that is right under either one is valid."""

    def under(numbers: str) -> Verdict:
        return verify(problem.points(numbers), **problem.arguments(numbers), **claim)

    verdict = under(problem.numbers)
    is_open = not verdict and problem.options.numbers is None and not _rules_out_float64(verdict)
    if is_open and (numbers := problem.other_reading()):
        with suppress(InputError):
            if other := under(numbers):
                return numbers, other
    return problem.numbers, verdict


def _rules_out_float64(verdict: Verdict) -> bool:
    """Invalid labels come from no rounding, that of the input included, unless it underflows."""
    problem = verdict.reference.problem
    may_underflow = problem.eps < 1e-290 or problem.distances.float_shift == math.inf
    return verdict.status is Status.INVALID and not may_underflow
