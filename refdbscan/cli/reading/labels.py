"""The labels in a file. The number of points settles what its first rows are."""

from collections.abc import Hashable, Sequence

from refdbscan.cli.reading.cells import (
    ID_HEADING,
    LABEL_HEADING,
    MISSING,
    NUMBER,
    Content,
    content,
    parse_number,
)
from refdbscan.cli.reading.records import Record, Sheet, commonest_width
from refdbscan.cli.reading.table import Table, counts_rows, tabulate, trimmed
from refdbscan.errors import InputError
from refdbscan.prose import count

_FLAGS = dict.fromkeys(["1", "1.0", "true", "t", "yes", "core"], True) | dict.fromkeys(
    ["0", "0.0", "false", "f", "no", "border", "noise"], False
)


def label_table(sheet: Sheet, size: int) -> Table:
    """The last ``size`` rows, provided that all above them is plainly a header or a title."""
    rows = [record for record in sheet.records if any(record.cells) or len(record.cells) == 1]
    if len(rows) == 1 and len(cells := trimmed(rows[0].cells)) == size > 1:  # all on one line
        return tabulate(sheet, None, [Record(rows[0].line, (cell,)) for cell in cells])
    width = commonest_width([cells for _, cells in rows])
    with_blanks = [Record(line, cells or ("",) * width) for line, cells in sheet.records]
    for records in rows, with_blanks:  # an empty line is noise only if the count needs it to be
        above, body = records[: max(len(records) - size, 0)], records[max(len(records) - size, 0) :]
        if len(body) < size or (body and _is_header(body[0], body[1:], surely=True)):
            continue
        above = [record for record in above if any(record.cells)]
        titles = all(content(record.cells[0]) is Content.WORD for record in above[:-1])
        if not above:
            return tabulate(sheet, None, body)
        if titles and _is_header(above[-1], body, surely=False):
            return tabulate(sheet, above[-1].cells, body)
    labels = len(rows) - (bool(rows) and _is_header(rows[0], rows[1:], surely=True))
    raise InputError(f"{sheet.source} has {count(labels, 'label')} for {count(size, 'point')}")


def _is_header(record: Record, below: Sequence[Record], *, surely: bool) -> bool:
    """Whether a row must be a header, or, when there is a row to spare, may be one."""
    cells, values = record.cells, {cell for row in below for cell in row.cells}
    words = [cell for cell in cells if content(cell) is Content.WORD and cell not in values]
    if any(LABEL_HEADING.fullmatch(word) or word in ("x", "V1") for word in words):
        numbers = any(map(NUMBER.fullmatch, values))
        return not surely or numbers or any(map(LABEL_HEADING.fullmatch, words))
    if tuple(trimmed(cells)) == ("", "0"):
        return True
    if surely:
        numbers = bool(values) and all(content(cell) is not Content.WORD for cell in values)
        return bool(numbers and {word.lower() for word in words} - {"noise", "outlier"})
    return bool(words) or tuple(trimmed(cells)) == ("0",)  # pandas' heading for an unnamed column


def label_column(table: Table) -> int:
    """The one column that is headed as labels, or the one that does not number the rows."""
    filled = [c for c, cells in enumerate(table.columns) if any(cells)] or [len(table.columns) - 1]
    headed = [c for c in filled if LABEL_HEADING.fullmatch(table.name(c))]
    if len(filled) > 1 and (id_column(table) == filled[0] or counts_rows(table.columns[filled[0]])):
        filled.pop(0)
    for candidates in headed, filled:
        if len(candidates) == 1:
            return candidates[0]
    names = ", ".join(map(table.name, headed or filled))
    raise InputError(f"{table.sheet.source} has several columns ({names}): pass --label-column")


def id_column(table: Table) -> int | None:
    """The first column, if its heading says that it identifies the rows."""
    first = table.headings[0] if table.headings else None
    named = first is not None and ID_HEADING.fullmatch(first) and not LABEL_HEADING.fullmatch(first)
    return 0 if named else None


def check_order(points: Table, labels: Table) -> None:
    """Labels go with points by position, so two files must not order the same ids differently."""
    if id_column(points) is not None and id_column(labels) is not None:
        ours, theirs = points.columns[0], labels.columns[0]
        if ours != theirs and sorted(ours) == sorted(theirs):
            raise InputError(
                f"{labels.sheet.source} lists the ids of {points.sheet.source} in another order:"
                " sort both alike"
            )


def parse_label(cell: str, name: str) -> Hashable:
    """``None`` for a missing value, a number for 1 and 1.0 alike, and otherwise the text."""
    if cell.lower() in MISSING:
        return None
    if not NUMBER.fullmatch(cell):
        return cell
    top, bottom = parse_number(cell, name).as_integer_ratio()
    return top if bottom == 1 and top.bit_length() < 1000 else cell


def read_labels(table: Table, column: int) -> list[Hashable]:
    """The labels in one column."""
    cells = table.columns[column]
    rows = {cell: row for row, cell in enumerate(cells)}
    labels = {cell: parse_label(cell, table.place(row, column)) for cell, row in rows.items()}
    return [labels[cell] for cell in cells]


def read_flags(table: Table, column: int) -> list[bool]:
    """A column that says which points are core."""
    for row, cell in enumerate(table.columns[column]):
        if cell.lower() not in _FLAGS:
            raise InputError(f"{table.place(row, column)} is {cell!r}, not true, false or a kind")
    return [_FLAGS[cell.lower()] for cell in table.columns[column]]
