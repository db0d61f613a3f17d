"""The command line: each command is a module with ``add_arguments`` and ``run``."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from refdbscan.cli import (
    cluster,
    compare,
    crosscheck,
    explain,
    hdbscan,
    kdist,
    predict,
    recover,
    shrink,
    sweep,
    verify,
)
from refdbscan.cli.output import Exit, say
from refdbscan.errors import InputError
from refdbscan.files import is_closed_pipe
from refdbscan.version import SIGNATURE

COMMANDS = (
    *(cluster, explain, predict),  # at one eps
    *(sweep, kdist, hdbscan),  # at every eps
    *(verify, compare, recover),  # on someone's labels
    *(crosscheck, shrink),  # on someone's program
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    """The parser of every command."""
    parser = _Parser(
        prog="refdbscan",
        description="The DBSCAN that other DBSCANs are checked against.",
        epilog="Exit status: 0 done or valid; 1 invalid or failed; 2 bad usage or input;"
        " 3 borderline; 4 an internal error; 5 undecided.",
    )
    parser.add_argument("--version", action="version", version=SIGNATURE)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY)
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print the whole result as JSON")
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. No failure ends in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = build_parser().parse_args(arguments)
        status: int = options.run(options)
        if sys.stdout is not None:
            sys.stdout.flush()
    except InputError as error:
        return _fail(Exit.BAD_INPUT, str(error))
    except KeyboardInterrupt:
        return _fail(Exit.INTERRUPTED, "interrupted")
    except OSError as error:  # files that we name are dealt with where they are opened
        _discard_output()
        if is_closed_pipe(error):
            return Exit.CLOSED_PIPE
        return _fail(Exit.BAD_INPUT, f"cannot write the output: {error.strerror}")
    except Exception as error:  # a crash must not exit with 1, which would mean "invalid"
        return _fail(Exit.INTERNAL_ERROR, f"internal error, please report it: {error!r}")
    return status


def _discard_output() -> None:
    """Python flushes standard output as it exits, and that must not fail a second time."""
    if sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(status: Exit, message: str) -> int:
    say(f"refdbscan: {message}")
    return status
