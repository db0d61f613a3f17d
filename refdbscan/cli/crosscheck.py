"""``refdbscan crosscheck``."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count as counting
from pathlib import Path
from typing import Any

from refdbscan.cli.arguments import (
    SEPARATORS,
    add_declarations,
    add_program,
    as_flags,
    declarations_of,
    names,
)
from refdbscan.cli.output import Exit, as_json, check_outputs, emit, progress, say
from refdbscan.conformance import ALL, Report, Stop, crosscheck, replay
from refdbscan.conformance.by_files import FileProgram
from refdbscan.conformance.declaration import Declaration
from refdbscan.conformance.exchange import INDEX, MANIFEST, export, judge_answers
from refdbscan.conformance.hints import changes
from refdbscan.conformance.process import Program
from refdbscan.conformance.runner import Interrupted
from refdbscan.conformance.selection import Selection
from refdbscan.conformance.trial import Implementation
from refdbscan.errors import InputError
from refdbscan.prose import count
from refdbscan.version import document

SUMMARY = "Test a DBSCAN program on many inputs, and show a small one on which it is wrong."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this command."""
    parser.usage = "%(prog)s [options] (-- COMMAND... | --export DIR | --answers DIR)"
    meaning = (
        "the program to test, after --; without --files, it must speak the manual's line protocol"
    )
    parser.add_argument("command", nargs="*", metavar="COMMAND", help=meaning)
    add_declarations(parser, dimensions="any")
    add = parser.add_argument_group("the cases").add_argument
    add(
        "--metrics",
        metavar="A,B",
        type=names,
        help="the metrics that it supports (default: euclidean)",
    )
    add("--weights", action="store_true", default=None, help="it takes a weight for each point")
    add("--tiers", metavar="A,B", type=names, help=f"the kinds of case (default: {','.join(ALL)})")
    add("--skip", metavar="A,B", type=names, help="cases to leave out, such as vector or large")
    add("--seed", metavar="N", type=int, help="another seed gives other cases (default: 0)")
    add(
        "--budget",
        metavar="X",
        type=float,
        help="scales the number of cases and the effort of shrinking (default: 1)",
    )
    add("--max-points", metavar="N", type=int, help="the most points in one case (default: 5000)")
    add("--known", metavar="REPORT", help="a saved report, whose findings do not fail the run")
    add("--regressions", metavar="FILE", help="counterexamples to run first; new ones are added")
    add = parser.add_argument_group("instead of a run").add_mutually_exclusive_group().add_argument
    add("--replay", metavar="REPORT", help="run only the counterexamples of a saved report")
    add("--export", metavar="DIR", help="write the cases, to be answered elsewhere")
    add("--answers", metavar="DIR", help="judge the labels that were added to an exported folder")
    add_program(parser, seconds="default: no limit")


def run(options: argparse.Namespace) -> int:
    """Print the report, and save it if it has counterexamples."""
    declared = declarations_of(options) | _given(options, "metrics", "weights")
    chosen = _given(options, "tiers", "skip", "seed", "budget", "max_points")
    history = _given(options, "known", "regressions")
    _check_the_combination(options, declared | chosen, history)
    manifest = options.answers and str(Path(options.answers, MANIFEST))
    outputs = ["-", options.save, options.junit, options.regressions]
    check_outputs(outputs, [options.replay, options.known, manifest])
    if options.export:
        return _export(Selection(Declaration.checked(**declared), **chosen), options)

    pace = {"repeat": options.repeat, "seconds": options.seconds}
    with progress("starting") as doing:
        if options.answers:
            report = judge_answers(Path(options.answers), doing)
        else:
            with connected(options, options.metrics or (), bool(options.weights)) as program:
                try:
                    if options.replay:
                        report = replay(program, options.replay, **pace, progress=doing)
                    else:
                        settings = declared | chosen | history | pace
                        report = crosscheck(program, **settings, progress=doing)
                except Interrupted as interruption:
                    report = interruption.report
    status = deliver(report, options)
    if report.failures and options.command and (options.save or not options.replay):
        offer_replay(report, options)
    return status


def _given(options: argparse.Namespace, *wanted: str) -> dict[str, Any]:
    return {name: value for name in wanted if (value := getattr(options, name)) is not None}


def _check_the_combination(
    options: argparse.Namespace, choices: dict[str, Any], history: dict[str, Any]
) -> None:
    """An option that would have no effect is refused."""
    if options.replay and (choices or history):
        raise InputError("--replay takes its cases and declarations from the report alone")
    if options.answers and choices:
        raise InputError("--answers takes its cases and declarations from the folder alone")
    if not options.export and not options.answers:
        if not options.command:
            raise InputError("give the COMMAND to test after --, or --export or --answers")
        return
    is_paced = options.repeat != 1 or options.seconds is not None
    if options.command or options.files or history or is_paced:
        raise InputError(
            "--export and --answers run no program, so they take no COMMAND, --files, --known,"
            " --regressions, --repeat or --seconds"
        )
    if options.export and (options.save or options.junit or options.snippets):
        raise InputError("--export makes no report: give --save, --junit or --snippets later")


def _export(selection: Selection, options: argparse.Namespace) -> int:
    folder, separator = Path(options.export), SEPARATORS[options.separator or "comma"]
    with progress("starting") as doing:
        number = export(selection, folder, separator, doing)
    if options.json:
        emit(as_json(document("export") | {"folder": options.export, "cases": number}))
    say(f"Wrote {count(number, 'case')}. For each line of {folder / INDEX}, write its labels.")
    say(f"Then: {_as_typed(['refdbscan', 'crosscheck', '--answers', options.export])}")
    return Exit.DONE


@contextmanager
def connected(
    options: argparse.Namespace, metrics: Sequence[str], weighted: bool
) -> Iterator[Implementation]:
    """The command as a Python function, which is to be asked about these metrics."""
    if options.timeout <= 0:
        raise InputError(f"--timeout must be above 0, not {options.timeout:g}")
    if options.separator and not options.files:
        raise InputError("--separator is for the files of --files and --export")
    with _ending_cleanly():
        if options.files:
            separator = SEPARATORS[options.separator or "comma"]
            by_files = FileProgram(options.command, options.timeout, separator)
            if len(metrics) > 1:
                by_files.require("metric")
            if weighted:
                by_files.require("weights")
            yield by_files
        elif any("{points}" in word for word in options.command):
            raise InputError("the command has {points} in it: pass --files")
        else:
            with Program(options.command, options.timeout) as program:
                yield program


def deliver(report: Report, options: argparse.Namespace) -> int:
    """Write the report wherever it is wanted, and give the exit status."""
    if report.suggested:
        report = replace(report, hint=_in_flags(report.declared, report.suggested))
    if options.save:
        report.save(options.save)
    if options.junit:
        report.save_junit(options.junit)
    if options.json:
        emit(as_json(report.as_dict()))
    elif options.snippets and report.failures:
        emit("\n---\n\n".join(failure.snippet for failure in report.failures))
    else:
        emit(f"{report}\n")
    if report.stopped is Stop.INTERRUPTED:
        say("refdbscan: interrupted")
        return Exit.INTERRUPTED
    return Exit.DONE if report else Exit.INVALID


def _in_flags(declared: Declaration, suggested: Declaration) -> str:
    """The hint in the words of the command line, which may be to drop a flag."""
    added = as_flags(changes(declared, suggested))
    before, after = (as_flags({"convention": d.convention}) for d in (declared, suggested))
    steps = {
        "with": [flag for flag in added if flag not in before],
        "without": [flag for flag in before if flag not in after],
    }
    parts = [f"{word} {' '.join(flags)}" for word, flags in steps.items() if flags]
    return f"It passes {' and '.join(parts)}."


def offer_replay(report: Report, options: argparse.Namespace) -> None:
    """Save the report, unless ``--save`` does, and say how to run it again."""
    path = options.save or unused_name("report", report, ".json")
    try:
        if not options.save:
            report.save(path)
    except InputError as error:
        say(f"note: {error}; --save names another place")
        return
    again = ["crosscheck", "--replay", path]
    offer_command("Saved. To run the counterexamples again", again, options)


def unused_name(kind: str, report: Report, suffix: str) -> str:
    """A name in the current folder that no file has."""
    stem = f"refdbscan-{kind}-{zlib.crc32(str(report).encode()):08x}"
    candidates = (f"{stem}{f'-{k}' if k > 1 else ''}{suffix}" for k in counting(1))
    return next(name for name in candidates if not os.path.lexists(name))


def offer_command(purpose: str, arguments: list[str], options: argparse.Namespace) -> None:
    """Show a command line of ours that runs the same program in the same way."""
    way = ["--files"] if options.files else []
    way += ["--separator", options.separator] if options.separator else []
    say(f"{purpose}: {_as_typed(['refdbscan', *arguments, *way, '--', *options.command])}")


def _as_typed(command: list[str]) -> str:
    """A command line, quoted for this platform: Windows does not know single quotes."""
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quote(command)


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Take a request to terminate as Ctrl-C, so that the program under test is stopped too."""
    ends = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    ends = [end for end in ends if signal.getsignal(end) != signal.SIG_IGN]  # as under nohup
    before = {end: signal.signal(end, signal.default_int_handler) for end in ends}
    try:
        yield
    finally:
        for end, handler in before.items():
            signal.signal(end, handler)
