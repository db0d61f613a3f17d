"""The labels in a file. The number of points settles what its first rows are."""

from collections.abc import Hashable, Sequence

from refdbscan.errors import InputError
from refdbscan.formats.cells import (
    MISSING,
    counts_up,
    holds_numbers,
    is_number,
    is_word,
    parse_number,
    says_id,
    says_label,
)
from refdbscan.formats.columns import numbers_rows, whole_values
from refdbscan.formats.delimited import Sheet, commonest_width
from refdbscan.formats.extension import read_file
from refdbscan.formats.header import commented_header, tabulate, with_corner
from refdbscan.formats.source import Layout
from refdbscan.formats.table import Column, Record, Table
from refdbscan.inputs.numbers import Number
from refdbscan.prose import count, listing

_CORE = ("1", "1.0", "true", "t", "yes", "core")
_NOT_CORE = ("0", "0.0", "false", "f", "no", "border", "noise")


def open_labels(path: str, layout: Layout, size: int) -> Table:
    """The table in a file of any format, which must have a row for each of ``size`` points."""
    found = read_file(path, layout)
    table = found if isinstance(found, Table) else label_table(found, size)
    if len(table.lines) != size:
        raise InputError(_miscount(table.source, len(table.lines), size))
    return table


def label_table(sheet: Sheet, size: int) -> Table:
    """The last ``size`` rows, provided that all above them is plainly a header or a title."""
    header = sheet.layout.header
    rows = _in_one_column(sheet, size) or with_corner(sheet)
    for records in [rows, *_with_blank_lines(sheet, rows)]:
        spare = len(records) - size
        if spare < 0:
            continue
        above, body = [row for row in records[:spare] if any(row.cells)], records[spare:]
        if header is None and body and _must_be_header(body[0], body[1:]):
            continue
        if not above and not header:
            return tabulate(sheet, commented_header(sheet, body), body)
        if above and all(is_word(title.cells[0]) for title in above[:-1]):
            may_be_header = _must_be_header(above[-1], body) or _new_words(above[-1], body)
            if header or (header is None and may_be_header):
                return tabulate(sheet, above[-1].cells, body)
    if header is None:
        header = bool(rows) and _must_be_header(rows[0], rows[1:])
    body = rows[1:] if header else rows
    if len(body) == size:  # a header, and then a label that is a word among numbers
        return tabulate(sheet, rows[0].cells if header and rows else None, body)
    message = _miscount(sheet.source, len(body), size)
    if len(body) == size + 1 and not header:
        message += "; if its first row is a header, pass --labels-header"
    raise InputError(message)


def _miscount(source: str, labels: int, points: int) -> str:
    return f"{source} has {count(labels, 'label')} for {count(points, 'point')}"


def _in_one_column(sheet: Sheet, size: int) -> list[Record]:
    """Labels that run along the lines, as a printed list does, or that have spaces in them."""
    rows = sheet.rows
    is_one_a_line = len(rows) > 1 and all(len(cells) == 1 and cells[0] for _, cells in rows)
    if is_one_a_line and not rows[0].cells[0].startswith("["):
        return []  # they are in one column as they stand
    cells = _each_cell(rows)
    is_ragged = len({sum(map(bool, row.cells)) for row in rows}) > 1
    is_wrapped = is_ragged and all(is_number(cell) for _, (cell,) in cells)
    is_bracketed = bool(rows) and rows[0].cells[0].startswith("[")
    if len(cells) == size and (len(rows) == 1 or is_wrapped or is_bracketed):
        return cells
    firsts = [row.cells[0] for row in rows]
    if sheet.delimiter == " " and not holds_numbers(firsts) and len(set(firsts)) < len(firsts):
        return [Record(row.line, (" ".join(row.cells),)) for row in rows]
    return []


def _each_cell(rows: Sequence[Record]) -> list[Record]:
    """A row for each cell that holds something, without the brackets of a printed list."""
    cells = [(row.line, cell.strip("[]")) for row in rows for cell in row.cells]
    return [Record(line, (cell,)) for line, cell in cells if cell]


def _with_blank_lines(sheet: Sheet, rows: Sequence[Record]) -> list[list[Record]]:
    """A second reading, in which a blank line is noise; none if something else stands for noise."""
    lasts = {row.cells[-1].lower() for row in rows}
    has_noise = any(cell in MISSING or cell.startswith("-1") for cell in lasts)
    if has_noise or commonest_width(row.cells for row in rows) > 1:
        return []
    return [[Record(line, cells or ("",)) for line, cells in sheet.records]]


def _new_words(record: Record, below: Sequence[Record]) -> list[str]:
    values = {cell for row in below for cell in row.cells}
    return [cell for cell in record.cells if is_word(cell) and cell not in values]


def _must_be_header(record: Record, below: Sequence[Record]) -> bool:
    """Whether a row is pandas' header, has a heading for labels, or has a word above numbers."""
    words = {word.lower() for word in _new_words(record, below)} - {"noise", "outlier"}
    if record.cells == ("", "0") or any(map(says_label, words)):
        return True
    return bool(words and below) and not any(is_word(cell) for row in below for cell in row.cells)


def label_column(table: Table) -> Column:
    """The one column that is headed as labels, or else the only one that is no id."""
    if is_our_output(table):
        return table.columns[-2]
    first, *others = [c for c in table.columns if c.heading or any(c.cells)] or table.columns[-1:]
    present = [first, *others]
    if numbers_rows(whole_values(first), len(table.lines)) and not says_label(first.heading):
        # It is an index. With only a comma after it, the labels may all be empty.
        present = others or list(table.columns)
    headed = [column for column in present if says_label(column.heading)]
    candidates = headed or [column for column in present if not says_id(column.heading)]
    if len(candidates) == 1:
        return candidates[0]
    choices = [f"--label-column {table.spell([column])}" for column in candidates or present]
    raise InputError(
        f"it is not clear which column of {table.source} holds the labels:"
        f" pass {listing(choices, ' or ')}"
    )


def is_our_output(table: Table) -> bool:
    """Whether ``refdbscan cluster`` wrote this table."""
    headings = [column.heading for column in table.columns]
    return headings[:1] + headings[-2:] == ["index", "label", "kind"]


def parse_label(cell: str, name: str) -> Hashable:
    """``None`` for a missing value, a number for 1 and 1.0 alike, and otherwise the text."""
    if cell.lower() in MISSING:
        return None
    if not is_number(cell):
        return cell
    top, bottom = parse_number(cell, name).as_integer_ratio()
    return top if bottom == 1 and top.bit_length() < 1000 else cell


def read_labels(table: Table, column: Column, noise_label: Hashable) -> list[Hashable]:
    """The labels in one column. Each different cell is parsed once."""
    row_of = {cell: row for row, cell in enumerate(column.cells)}
    labels = {cell: parse_label(cell, table.place(row, column)) for cell, row in row_of.items()}
    among_numbers = any(map(is_number, labels))
    for cell, label in labels.items():
        is_plain = label in (None, noise_label) or is_number(cell) or is_word(cell)
        if among_numbers and not is_plain:  # "(1)" is a spreadsheet's -1, and no cluster's name
            raise InputError(
                f"{table.place(row_of[cell], column)} is {cell!r}, which is neither a plain number"
                " nor a name: correct it, or if it means noise give it as --noise-label"
            )
    return [labels[cell] for cell in column.cells]


def read_flags(table: Table, column: Column) -> list[bool]:
    """A column that says which points are core."""
    for row, cell in enumerate(column.cells):
        if cell.lower() not in _CORE + _NOT_CORE:
            raise InputError(f"{table.place(row, column)} is {cell!r}, not true, false or a kind")
    return [cell.lower() in _CORE for cell in column.cells]


def read_indices(path: str, layout: Layout) -> list[Number]:
    """Row numbers, in one column or along the lines, below any heading."""
    found = read_file(path, layout)
    if isinstance(found, Table):
        if len(found.columns) != 1:
            raise InputError(f"{found.source} must have one column of row numbers")
        [column] = found.columns
        return [
            parse_number(cell, found.place(row, column)) for row, cell in enumerate(column.cells)
        ]
    rows, header = found.rows, layout.header
    if header is None and rows:
        header = rows[0].cells[0] == "" or is_word(rows[0].cells[0])
    rows = rows[1:] if header else rows
    if len(rows) > 1 and all(len(row.cells) == 2 for row in rows):
        if not counts_up([row.cells[0] for row in rows]):
            raise InputError(f"{found.source} must have one column of row numbers, not two")
        rows = [Record(row.line, row.cells[1:]) for row in rows]  # the first is an index
    return [
        parse_number(cell, f"{found.source}, line {line}") for line, (cell,) in _each_cell(rows)
    ]
