"""``refdbscan recover``."""

import argparse
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from refdbscan.cli.arguments import add_convention, add_file, convention_of
from refdbscan.cli.labels import add_labels, label_columns, label_inputs, read_claim
from refdbscan.cli.output import Exit, as_csv, as_json, check_outputs, emit, progress, say
from refdbscan.cli.problem import Problem
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.precision import to_float32
from refdbscan.prose import count
from refdbscan.verification.ranges.floats import Fit, Reading
from refdbscan.verification.ranges.recovery import MOST_MIN_PTS, fits, min_pts_to_try
from refdbscan.version import document

SUMMARY = "Find the eps and min_pts at which some labels are a DBSCAN result."
_LARGEST_FLOAT32 = (2 - 2.0**-23) * 2.0**127
# What the other commands make of an eps that this one has printed.
_EPS_READINGS: dict[str, Reading] = {
    "written": lambda eps: Fraction(repr(eps)),
    "float64": Fraction,
    "float32": lambda eps: Fraction(min(to_float32(eps), _LARGEST_FLOAT32)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_file(parser, min_pts_default=f"try 1 to {MOST_MIN_PTS}")
    add_labels(parser)
    add_convention(parser)


def run(options: argparse.Namespace) -> int:
    """Print one row of CSV for each fit. If there is none, exit as for invalid labels."""
    check_outputs(["-"], label_inputs(options))
    with progress(f"reading {options.file}") as doing:
        problem = Problem(options, label_columns(options))
        claim, origin = read_claim(options, problem)
        numbers = problem.numbers
        found = _recover(problem, claim, numbers, doing)
        # As in ``verify``, labels may be right under either reading, unless one was asked for.
        if not found and options.numbers is None and (other := problem.other_reading()):
            found = _recover(problem, claim, other, doing)
            numbers = other if found else numbers
    if options.json:
        rows = [asdict(fit) | ({"high": None} if fit.high == math.inf else {}) for fit in found]
        asked = problem.as_dict(numbers)["input"] | {"convention": vars(convention_of(options))}
        emit(as_json(document("fits") | {"input": asked, "fits": rows}))
    else:
        table = [(fit.min_pts, fit.eps, fit.low, fit.high) for fit in found]
        emit(as_csv(["min_pts", "eps", "low", "high"], table))
    say(problem.summary() + origin)
    say(_summary(found, options, numbers))
    return Exit.DONE if found else Exit.INVALID


def _recover(
    problem: Problem, claim: dict[str, Any], numbers: str, doing: Callable[[str], None]
) -> tuple[Fit, ...]:
    def tried() -> Iterator[int]:
        for min_pts in min_pts_to_try(problem.options.min_pts):
            doing(f"trying min_pts {min_pts} on {count(len(problem), 'point')}")
            yield min_pts

    convention, reading = convention_of(problem.options), _EPS_READINGS[numbers]
    return fits(problem.points(numbers), tried(), problem.metric, convention, reading, **claim)


def _summary(found: tuple[Fit, ...], options: argparse.Namespace, numbers: str) -> str:
    min_pts = options.min_pts
    if not found:
        tried = f"at min_pts {min_pts}" if min_pts else f"at any min_pts from 1 to {MOST_MIN_PTS}"
        return (
            f"no eps gives these labels {tried}; they may have another metric, noise label or"
            " convention, or be wrong"
        )
    flags = f"--eps {found[0].eps!r} --min-pts {found[0].min_pts}"
    flags += "" if numbers == "written" else f" --numbers {numbers}"
    is_plain = convention_of(options) == Convention() and not options.metric
    rest = "" if is_plain else ", under the same metric and convention"
    if len(found) == 1:
        return f"the labels are valid with {flags}{rest}"
    return f"{len(found)} values of min_pts fit; for one, the labels are valid with {flags}{rest}"
