"""Spreadsheets as rows of text, however they were saved."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from rules.errors import Refusal

MAX_LINES = 30_000  # empty ones included
MAX_COLUMNS = 100
MAX_SHEETS = 20
MAX_UNPACKED_MB = 30
MAX_CHARACTERS = 20_000_000
HEADER_WITHIN = 50

_END = "\ufffe"  # no text holds this character

Cells = list[str]
# How much a row looks like the header; 0 if it cannot be.
Likeness = Callable[[Cells], int]


class Grid(Struct, frozen=True):
    header: Cells
    rows: list[tuple[int, Cells]]  # each with the number that a spreadsheet shows beside it
    other_sheets: tuple[str, ...] = ()  # that have a header too


def _tidy(values: Iterable[Any]) -> Cells:
    return ["" if value is None else str(value).strip() for value in values]


def _says_something(row: Cells) -> bool:
    """Rules and fences, as around a table that was pasted from Markdown, are as good as empty."""
    return bool("".join(row).strip("-=:`"))


def _header_in(rows: Iterable[Cells], likeness: Likeness) -> tuple[int, int]:
    """The likeness and the index of the best row, and of equals the first."""
    scores = [likeness(row) for row in islice(rows, HEADER_WITHIN)]
    return (max(scores), scores.index(max(scores))) if scores else (0, 0)


def _grid(lines: list[Cells], likeness: Likeness) -> Grid:
    score, at = _header_in(lines, likeness)
    if not score:
        raise Refusal(
            "No row of column headings was found. A roster needs one with “Name” and “Hit points”, "
            "as in the template.",
            "file",
        )
    if len(lines) > MAX_LINES:
        raise Refusal(f"This has over {MAX_LINES:,} rows, counting empty ones. Split it.", "file")
    header = lines[at]
    repeated = "".join(header).casefold()
    rows = [
        (number, row)
        for number, row in enumerate(lines[at + 1 :], at + 2)
        if _says_something(row) and "".join(row).casefold() != repeated
    ]
    return Grid(header, rows)


def from_text(text: str, likeness: Likeness) -> Grid:
    def split(delimiter: str) -> Iterable[Cells]:
        lines = io.StringIO(f"{text}\n{_END}", newline=None)
        return map(_tidy, csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    try:
        delimiter = max(",;\t|", key=lambda each: _header_in(split(each), likeness)[0])
        *lines, last = islice(split(delimiter), MAX_LINES + 2)
    except csv.Error:
        raise Refusal("A cell runs on for pages. Look for a quotation mark that is not closed.") from None
    if last != [_END] and len(lines) <= MAX_LINES:
        raise Refusal(
            f"Row {len(lines) + 1} opens a quotation mark that is never closed. Was the file cut short?",
            "file",
        )
    grid = _grid(lines, likeness)
    # Programs write every cell of every row, so a lone short one at the very end has lost something.
    short = [number for number, row in grid.rows if len(row) < len(grid.header)]
    if short == [len(lines)] and not text.endswith(("\n", "\r")) and len(grid.rows) > 1:
        raise Refusal(
            f"The file stops in the middle of row {len(lines)}. Was it cut short? If not, end it with Enter.",
            "file",
        )
    for number, row in grid.rows:
        within = (line.split(delimiter) for cell in row for line in cell.split("\n")[1:])
        if any(len(cells) == len(grid.header) and any(map(str.isdigit, cells)) for cells in within):
            raise Refusal(f"Row {number} opens a quotation mark that takes in the rows below it.", "file")
    return grid


def from_workbook(data: bytes, likeness: Likeness) -> Grid:
    """The first visible sheet that has a header."""
    try:
        sheets = _sheets(data, likeness)
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal("This workbook is damaged or cut short. Save it again as .xlsx or CSV.") from None
    grid = _grid(next(iter(sheets.values()), []), likeness)
    return Grid(grid.header, grid.rows, tuple(sheets)[1:])


def _sheets(data: bytes, likeness: Likeness) -> dict[str, list[Cells]]:
    import openpyxl  # slow to load, and seldom needed

    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if "xl/workbook.xml" not in packed.namelist():
            raise Refusal("This is a zip file, but not an Excel workbook. Save it as .xlsx or CSV.", "file")
        if sum(member.file_size for member in packed.infolist()) > MAX_UNPACKED_MB << 20:
            raise Refusal(f"This workbook unpacks to over {MAX_UNPACKED_MB} MB. Save the roster as CSV.")
    found: dict[str, list[Cells]] = {}
    characters = 0

    def rows_of(sheet: Any) -> Iterator[Cells]:
        """A workbook stores a repeated text once, so its size is no guard."""
        nonlocal characters
        sheet.reset_dimensions()  # some programs state them wrongly
        for values in sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True):
            if any(value is not None for value in values[MAX_COLUMNS:]):
                raise Refusal(f"A roster can have at most {MAX_COLUMNS} columns.", "file")
            characters += sum(len(value) for value in values if isinstance(value, str))
            if characters > MAX_CHARACTERS:
                raise Refusal(f"This workbook holds over {MAX_CHARACTERS:,} characters. Split it.", "file")
            yield _tidy(values)

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in [each for each in book.worksheets if each.sheet_state == "visible"][:MAX_SHEETS]:
            rows = rows_of(sheet)
            top = list(islice(rows, HEADER_WITHIN))
            if _header_in(top, likeness)[0]:
                found[sheet.title] = top if found else [*top, *islice(rows, MAX_LINES)]
    return found
