"""``refdbscan compare``."""

import argparse
from contextlib import suppress
from typing import Any

from refdbscan.cli.arguments import add_clustering
from refdbscan.cli.labels import (
    DOUBT_OPTIONS,
    LABEL_OPTIONS,
    add_doubt,
    add_label_options,
    doubt_of,
    label_columns,
    one_from_standard_input,
    read_claim,
)
from refdbscan.cli.output import as_json, check_outputs, emit, progress, say
from refdbscan.cli.problem import READINGS, Problem
from refdbscan.cli.verify import EXITS
from refdbscan.comparing import ComparisonResult, compare
from refdbscan.errors import InputError
from refdbscan.prose import count

SUMMARY = "Say why two results for one file of points differ."
_SIDES = ("a", "b")
_PER_SIDE = LABEL_OPTIONS | DOUBT_OPTIONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    add_clustering(parser)
    for side in _SIDES:
        meaning = f"result {side}: a file with one label for each point"
        labels = parser.add_argument(side, metavar=f"[{side.upper()}]", help=meaning)
        labels.required = False  # as in `verify`
    add_label_options(
        parser.add_argument_group(
            "both results",
            "LABELS is A or B. To give one of these options, or one on rounding, for one result"
            " only, put a- or b- before its name, as in --b-noise-label 0.",
        )
    )
    add_doubt(parser)
    for side in _SIDES:
        for name, how in _PER_SIDE.items():
            hidden: dict[str, Any] = {"default": None, "help": argparse.SUPPRESS}
            parser.add_argument(f"--{side}-{name}", **how | hidden)


def run(options: argparse.Namespace) -> int:
    """Print the comparison, and exit with the status of the worse verdict."""
    sides = {side: _options_of(side, options) for side in _SIDES}
    inputs = [options.file, options.a, options.b, *(own.core_indices for own in sides.values())]
    check_outputs(["-"], one_from_standard_input(inputs))
    with progress(f"reading {options.file}") as doing:
        reserved = {
            f"--{side}-{flag[2:]}": name
            for side, own in sides.items()
            for flag, name in label_columns(own).items()
        }
        problem = Problem(options, reserved)
        summary, claims = problem.summary(), []
        for side, own in sides.items():
            claim, origin = read_claim(own, problem)
            summary += origin.replace("; ", f"; {side}: ", 1)
            claims.append(claim | doubt_of(own))
        doing(f"comparing {count(len(problem), 'point')}")
        numbers, result = _compare(problem, *claims)
        if options.json:
            report = as_json(result.as_dict() | problem.as_dict(numbers))
        else:
            report = result.report(f"The numbers were read {READINGS[numbers]}.") + "\n"
    say(summary)
    emit(report)
    return EXITS[result.status]


def _options_of(side: str, options: argparse.Namespace) -> argparse.Namespace:
    """The options that ``verify`` would get for one of the results."""
    own = argparse.Namespace(**vars(options), labels=getattr(options, side))
    for name in (name.replace("-", "_") for name in _PER_SIDE):
        if (value := getattr(options, f"{side}_{name}")) is not None:
            setattr(own, name, value)
    if not own.labels and not getattr(options, f"{side}_label_column"):
        raise InputError(
            f"result {side} is missing: give a file of labels, or --{side}-label-column for a"
            " column of FILE"
        )
    return own


def _compare(
    problem: Problem, a: dict[str, Any], b: dict[str, Any]
) -> tuple[str, ComparisonResult]:
    """Unless one reading of the numbers was asked for, take that under which more is valid."""
    labels = a.pop("labels"), b.pop("labels")

    def under(numbers: str) -> ComparisonResult:
        arguments = problem.arguments(numbers)
        return compare(problem.points(numbers), *labels, **arguments, for_a=a, for_b=b)

    result = under(problem.numbers)
    if not result and problem.options.numbers is None and (numbers := problem.other_reading()):
        with suppress(InputError):
            other = under(numbers)
            if _valid_in(other) > _valid_in(result):
                return numbers, other
    return problem.numbers, result


def _valid_in(result: ComparisonResult) -> int:
    return bool(result.a) + bool(result.b)
