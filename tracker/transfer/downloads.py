"""Files to save: the log, roster templates and archives."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

MEDIA_TYPES = {
    "json": "application/json",
    "md": "text/markdown",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

# Also after a semicolon or a line break, where a spreadsheet in another locale would start a new cell.
# The gap holds no separator, so a long run of them is scanned only once.
_FORMULA = re.compile(r'(?:^|[;\t\r\n])(?:[^\S\t\r\n]|")*+(?=[=+\-@＝＋－＠])')  # noqa: RUF001


def attachment(content: bytes, title: str, extension: str) -> HttpResponse:
    charset = "; charset=utf-8" if MEDIA_TYPES[extension].startswith("text/") else ""
    name = f"{slugify(title, allow_unicode=True) or 'woundbook'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, MEDIA_TYPES[extension] + charset, headers=headers)


def _defused(text: str) -> str:
    return _FORMULA.sub(lambda lead: f"{lead[0]}'", text)


def csv_file(rows: Iterable[Sequence[str | int]]) -> bytes:
    """No text in it can become a formula. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    defused = ([_defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(defused)
    return text.getvalue().encode("utf-8-sig")


def workbook(sheets: Mapping[str, Sequence[Sequence[str | int]]]) -> bytes:
    import openpyxl  # slow to load, and seldom needed
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book: Any = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([ILLEGAL_CHARACTERS_RE.sub("", c) if isinstance(c, str) else c for c in row])
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            widest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(60, widest + 2)
            for cell in column:
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
        sheet.freeze_panes = "A2"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
