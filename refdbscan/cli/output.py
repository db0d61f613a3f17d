"""Results go to standard output; summaries and progress go to standard error."""

import csv
import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from types import ModuleType
from typing import Any

from refdbscan.errors import InputError
from refdbscan.files import write_whole
from refdbscan.prose import printable


class Exit(IntEnum):
    """Exit statuses. The last two are what a shell reports for those signals."""

    DONE = 0
    INVALID = 1
    BAD_INPUT = 2
    BORDERLINE = 3
    INTERNAL_ERROR = 4
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def say(line: str) -> None:
    """Tell the user something. A closed standard error does not change the result."""
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def emit(text: str, path: str | None = None) -> None:
    """Deliver the result, to a file or else to standard output."""
    if path is None or path == "-":
        for start in range(0, len(text), 4096):  # one huge write can hide that a pipe has closed
            sys.stdout.write(text[start : start + 4096])
    else:
        write_whole(path, text.encode("utf-8", "backslashreplace"))


def as_json(document: dict[str, Any]) -> str:
    """One JSON document on one line."""
    return json.dumps(document, allow_nan=False) + "\n"


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose headings, which may be the user's, cannot become spreadsheet formulas."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["'" * name.startswith(tuple("=+-@")) + printable(name) for name in headings])
    writer.writerows(rows)
    return text.getvalue()


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse, before any work is done, to write over an input or into a missing folder."""
    taken = {os.path.realpath(path) for path in inputs if path and path != "-"}
    for path in outputs:
        if path and path != "-":
            if (real := os.path.realpath(path)) in taken:
                raise InputError(f"cannot write {path}: this command already uses that file")
            if not os.path.isdir(os.path.dirname(os.path.abspath(path))):
                raise InputError(f"cannot write {path}: there is no such folder")
            taken.add(real)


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
    words, done, started = [doing], threading.Event(), time.monotonic()

    def tick() -> None:
        shown = False
        while not done.wait(0.5):
            shown = True
            line = f"{printable(words[0])} ({time.monotonic() - started:.0f} s)"
            print(f"\r\x1b[K{line[:79]}", end="", file=sys.stderr, flush=True)
        print("\r\x1b[K" * shown, end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=tick, daemon=True)
    if sys.stderr.isatty():
        thread.start()
    try:
        yield lambda text: words.__setitem__(0, text)
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
