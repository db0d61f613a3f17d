"""The options that several commands share."""

import argparse
import re
from collections.abc import Mapping
from typing import Any

from refdbscan.errors import InputError
from refdbscan.formats.cells import parse_number
from refdbscan.formats.labels import parse_label
from refdbscan.formats.source import Layout
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.numbers import Number, as_whole, to_float
from refdbscan.metrics import FAMILIES, NAMED
from refdbscan.routes import METHODS

_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}
SEPARATORS = {"comma": ",", "space": " ", "tab": "\t"}
CONVENTION_FLAGS = {
    "count_self": ("--no-count-self", "a point does not count towards its own min_pts"),
    "closed": ("--open-ball", "a point at exactly eps is not a neighbour"),
    "borders": ("--no-borders", "border points are noise (DBSCAN*)"),
}
_DECLARED = (
    "noise_label",
    "precision",
    "dimensions",
    "tolerance",
    "least_min_pts",
    "largest_coordinate",
)


def number(text: str, option: str) -> Number:
    """A number on the command line, as it is written."""
    if "," in text:
        raise InputError(f"{option} is {text!r}: write it with a decimal point, and no comma")
    return parse_number(text.strip(), option)


def add_file(parser: argparse.ArgumentParser, *, min_pts_default: str = "") -> None:
    """The file of points, and how to read it. ``--min-pts`` is needed unless it has a default."""
    parser.add_argument(
        "file",
        metavar="FILE",
        help="the points, one to a row: CSV or other delimited text, .arff, .pcd, .npy or .parquet,"
        " or a .gz of one; - is standard input",
    )
    parser.add_argument(
        "--min-pts",
        required=not min_pts_default,
        metavar="M",
        type=_min_pts,
        help="a point is core if it has at least so many neighbours, counting itself"
        + (f" (default: {min_pts_default})" if min_pts_default else ""),
    )
    parser.add_argument(
        "--metric",
        metavar="NAME",
        help=f"one of {', '.join([*NAMED, *FAMILIES])}, as in minkowski-3 (default: euclidean)",
    )
    add = parser.add_argument_group("reading FILE").add_argument
    add("--columns", metavar="A,B", help="the coordinates: names, or positions from 1, or 2-5")
    add(
        "--numbers",
        choices=("written", "float64", "float32"),
        help="take numbers as written (the default), or round them as another program would",
    )
    switch = argparse.BooleanOptionalAction
    add("--header", action=switch, help="whether the first row names the columns")
    add("--comments", action=switch, help="whether lines that start with #, %% or // are skipped")
    add(
        "--delimiter",
        metavar="CHAR",
        help="what separates the columns: one character, or the word tab or space",
    )
    add("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark: . or ,")
    add("--skip-lines", metavar="N", type=int, default=0, help="ignore the first N lines")
    add("--skip-footer", metavar="N", type=int, help="ignore the last N rows, such as a total")
    add(
        "--encoding",
        metavar="NAME",
        default="utf-8",
        help="the encoding of the text (default: utf-8)",
    )


def add_clustering(parser: argparse.ArgumentParser, *, takes_auto: bool = False) -> None:
    """Everything that ``dbscan()`` takes."""
    meaning = "two points are neighbours if they are at most this far apart"
    if takes_auto:
        meaning += "; auto takes the one that sweep suggests"
    parser.add_argument("--eps", required=True, metavar="E", help=meaning)
    parser.set_defaults(takes_auto=takes_auto)
    add_file(parser)
    parser.add_argument(
        "--weights", metavar="COLUMN", help="a column that says how much each point counts"
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="auto",
        help="the code to use; all give the same result (default: auto)",
    )
    add_convention(parser)


def add_convention(parser: argparse.ArgumentParser) -> None:
    """The fields of ``Convention``."""
    group = parser.add_argument_group("conventions")
    for field, (flag, meaning) in CONVENTION_FLAGS.items():
        group.add_argument(flag, dest=field, action="store_false", help=meaning)


def add_declarations(parser: argparse.ArgumentParser, dimensions: str) -> None:
    """What a program under test says about itself. ``dimensions`` is the default, in words."""
    add = parser.add_argument_group("what the program supports").add_argument
    add("--noise-label", metavar="LABEL", type=_label, help="its label for noise (default: -1)")
    add("--precision", choices=("float64", "float32"), help="its arithmetic (default: float64)")
    spans = f"how many coordinates it takes, as in 2,3 or 2-20 (default: {dimensions})"
    add("--dimensions", metavar="D,D-D", type=_dimensions, help=spans)
    add(
        "--tolerance",
        metavar="T",
        type=_real,
        help="a pair within T x eps of eps may count as neighbours or not",
    )
    add("--least-min-pts", metavar="M", type=_min_pts, help="the smallest min_pts that it takes")
    add(
        "--largest-coordinate",
        metavar="X",
        type=_real,
        help="the largest absolute value that it takes",
    )
    add_convention(parser)


def add_program(parser: argparse.ArgumentParser, seconds: str) -> None:
    """How to run a program under test, and where its report goes."""
    add = parser.add_argument_group("running the program").add_argument
    add(
        "--files",
        action="store_true",
        help="run COMMAND once for each case, with its {points}, {eps}, {min_pts} and {labels}"
        " filled in: it reads the file of points, and writes the file of labels",
    )
    add(
        "--separator",
        choices=SEPARATORS,
        help="what separates the numbers in the files of points (default: comma)",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        type=_real,
        default=30,
        help="the time limit for one case (default: 30)",
    )
    add(
        "--seconds",
        metavar="S",
        type=_real,
        help=f"stop after so many seconds, and report ({seconds})",
    )
    add("--repeat", metavar="N", type=int, default=1, help="run each case N times, to catch a race")
    add = parser.add_argument_group("the report").add_argument
    add("--save", metavar="OUT", help="where to keep it as JSON, to be replayed")
    add("--junit", metavar="OUT", help="write it as JUnit XML too")
    add("--snippets", action="store_true", help="print each finding as Markdown for a bug tracker")


def declarations_of(options: argparse.Namespace) -> dict[str, Any]:
    """The declarations that were given, as keyword arguments."""
    given = {name: value for name in _DECLARED if (value := getattr(options, name)) is not None}
    convention = convention_of(options)
    return given if convention == Convention() else given | {"convention": convention}


def as_flags(declarations: Mapping[str, object]) -> list[str]:
    """The reverse.

    >>> as_flags({"convention": Convention(closed=False), "dimensions": (2, 3), "tolerance": 1e-9})
    ['--open-ball', '--dimensions=2,3', '--tolerance=1e-09']
    """
    flags = []
    for name, value in declarations.items():
        if isinstance(value, Convention):
            flags += [CONVENTION_FLAGS[field][0] for field, on in vars(value).items() if not on]
        else:
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            flags.append(f"--{name.replace('_', '-')}={text.removesuffix('.0')}")
    return flags


def add_output(parser: argparse.ArgumentParser, what: str) -> None:
    """``-o``."""
    meaning = f"write {what} to this file, as CSV or JSON"
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help=meaning)


def add_plot(parser: argparse.ArgumentParser, what: str) -> None:
    """``--plot``."""
    parser.add_argument("--plot", metavar="OUT", help=f"draw {what} (.png, .svg or .pdf)")


def convention_of(options: argparse.Namespace) -> Convention:
    """The convention that the flags describe."""
    return Convention(count_self=options.count_self, closed=options.closed, borders=options.borders)


def layout_of(options: argparse.Namespace) -> Layout:
    """What the flags say about the file."""
    return Layout(
        encoding=options.encoding,
        delimiter=_DELIMITERS.get(options.delimiter, options.delimiter),
        decimal=options.decimal,
        header=options.header,
        comments=options.comments,
        skip_lines=options.skip_lines,
        skip_footer=options.skip_footer,
    )


def names(text: str) -> list[str]:
    """A list with commas."""
    return [name.strip() for name in text.split(",")]


def _label(text: str) -> object:
    return parse_label(text, "--noise-label")


def _dimensions(text: str) -> list[int]:
    dimensions: list[int] = []
    for part in names(text):
        span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not span:
            raise argparse.ArgumentTypeError(
                f"give numbers or ranges, such as 2,3 or 2-20, not {text!r}"
            )
        first, last = int(span[1]), int(span[2] or span[1])
        dimensions += range(first, last + 1)
    return dimensions


def _real(text: str) -> float:
    try:
        return to_float(number(text, "it"))
    except InputError as error:
        raise argparse.ArgumentTypeError(error) from None


def _min_pts(text: str) -> int:
    try:
        return as_whole(number(text, "it"), "it", least=1)
    except InputError as error:
        raise argparse.ArgumentTypeError(error) from None
