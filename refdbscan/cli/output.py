"""Results go to standard output; summaries and progress go to standard error."""

import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from types import ModuleType
from typing import Any

from refdbscan.errors import InputError
from refdbscan.files import check_writable, identity, write_whole
from refdbscan.formats.cells import is_number
from refdbscan.prose import printable

_CLEAR_LINE = "\r\x1b[K"
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]")
_START_OF_A_FORMULA = re.compile(r'(^|;)([ "]*[=+@-])')
_OTHER_FORMATS = re.compile(r"\.(arff|feather|npy|npz|parquet|pcd|pdf|png|svg|xlsx?|gz|bz2|xz|zip)")


class Exit(IntEnum):
    """Exit statuses. The last two are what a shell reports for those signals."""

    DONE = 0
    INVALID = 1
    BAD_INPUT = 2
    BORDERLINE = 3
    INTERNAL_ERROR = 4
    UNDECIDED = 5
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def say(line: str) -> None:
    """Tell the user something."""
    _to_standard_error(printable(line) + "\n")


def _to_standard_error(text: str) -> None:
    """A standard error that is closed or full does not change the result."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)


def emit(text: str, path: str = "-") -> None:
    """Deliver the result, to a file or else to standard output."""
    if path == "-":
        for start in range(0, len(text), 4096):  # one huge write can hide that a pipe has closed
            sys.stdout.write(text[start : start + 4096])
        sys.stdout.flush()  # so that a summary on standard error comes after it, in a pipe too
    else:
        write_whole(path, text.encode("utf-8", "backslashreplace"))


def as_json(document: dict[str, Any]) -> str:
    """One JSON document on one line."""
    return json.dumps(document, allow_nan=False, default=list) + "\n"


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table. Any text of the user's in ``rows`` must have been through :func:`text_cell`."""
    lines = [",".join(map(text_cell, headings))]
    lines += [",".join(map(str, row)) for row in rows]
    return "\n".join(lines) + "\n"


def text_cell(text: str) -> str:
    """The user's text as a cell of CSV that no spreadsheet will run as a formula.

    Some spreadsheets split cells at semicolons, so a formula could start after one too.

    >>> print(text_cell("=1+1"), text_cell("a;=3+3"), text_cell("-1.5"))
    '=1+1 "a;'=3+3" -1.5
    """
    text = _CONTROL_CHARACTER.sub(lambda found: printable(found[0]), text)
    if not is_number(text):
        text = _START_OF_A_FORMULA.sub(r"\1'\2", text)
    if any(mark in text for mark in ',;"'):
        return '"' + text.replace('"', '""') + '"'
    return text


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse, before any work is done, to write over an input or another output.

    ``-`` is standard output or standard input, and ``None`` is a file that was not asked for.
    """
    taken = {identity(sys.stdin if path == "-" else path) for path in inputs}
    for path in outputs:
        if path is None:
            continue
        if path != "-":
            check_writable(path)
        elif sys.stdout is None:
            raise InputError("cannot write the output: standard output is closed")
        file = identity(sys.stdout if path == "-" else path)
        if file is not None and file in taken:
            name = "to standard output" if path == "-" else path
            raise InputError(f"cannot write {name}: this command already uses that file")
        taken.add(file)


def check_text_name(path: str, *, is_json: bool) -> None:
    """Refuse to write CSV or JSON under a name that promises another format."""
    suffix = Path(path).suffix.lower()
    if suffix == ".json" and not is_json:
        raise InputError(f"cannot write {path}: the result is CSV; pass --json, or end it in .csv")
    if _OTHER_FORMATS.fullmatch(suffix):
        written = "json" if is_json else "csv"
        raise InputError(
            f"cannot write {path}: the result is {written.upper()}, not {suffix};"
            f" end the name in .{written}"
        )


def plotter(path: str | None) -> ModuleType | None:
    """``refdbscan.plot``, if a picture is wanted and can be made."""
    if path is None:
        return None
    try:
        from refdbscan import plot
    except ImportError as error:
        raise InputError(str(error)) from None
    plot.file_format(path)
    return plot


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """On a terminal, show what a long run is doing. Yields a function that changes the words."""
    done, started = threading.Event(), time.monotonic()

    def change(words: str) -> None:
        nonlocal doing
        doing = words

    def tick() -> None:
        shown = False
        while not done.wait(0.5):
            line = f"{printable(doing)} ({time.monotonic() - started:.0f} s)"
            _to_standard_error(_CLEAR_LINE + line[:79])
            shown = True
        if shown:
            _to_standard_error(_CLEAR_LINE)

    thread = threading.Thread(target=tick, daemon=True)
    if sys.stderr is not None and sys.stderr.isatty():
        thread.start()
    try:
        yield change
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
