"""Turns what somebody typed or sent into checked values, following the declarations in `fields`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import Struct, structs

from rules import dice
from rules.errors import Refusal
from rules.fields import Field, fields_of

MAX_TEXT = 80
MAX_LONG_TEXT = 10_000
MAX_ROWS = 200

S = TypeVar("S", bound=Struct)

# PostgreSQL cannot store NUL, and a lone surrogate cannot be encoded at all.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read(struct: type[S], raw: Mapping[str, Any]) -> S:
    missing = {name: "" for name, field in fields_of(struct).items() if field.required}
    return struct(**_values(struct, {**missing, **raw}))


def edit(value: S, raw: Mapping[str, Any]) -> S:
    return structs.replace(value, **_values(type(value), raw)) if raw else value


def _values(struct: type[Struct], raw: Mapping[str, Any]) -> dict[str, Any]:
    fields = fields_of(struct)
    for name in raw:
        if name not in fields:
            shown = _UNSTORABLE.sub("", name[:40])
            raise Refusal(f"There is no field “{shown}” here.", shown)
    return {name: read_value(fields[name], value) for name, value in raw.items()}


def read_value(field: Field, value: Any) -> Any:
    try:
        if value is None or (isinstance(value, str) and not value.strip()):
            return _blank(field)
        return (_READERS.get(field.kind) or _text)(field, value)
    except Refusal as refusal:
        raise Refusal(f"{field.label}: {refusal.message}", field.name) from None


def _blank(field: Field) -> Any:
    if field.required:
        raise Refusal("This cannot be empty.")
    if field.optional:
        return None
    if field.kind in ("many", "spots", "table"):
        return ()
    if field.kind in ("text", "long") or any(choice.value == "" for choice in field.choices):
        return ""
    return False if field.kind == "flag" else field.default


def _scalar(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise Refusal("Give one value here.")
    return _UNSTORABLE.sub("", str(value)).strip()


def _text(field: Field, value: Any) -> str:
    if field.kind == "long":
        text, limit = _scalar(value).replace("\r\n", "\n"), MAX_LONG_TEXT
    else:
        text, limit = " ".join(_scalar(value).split()), MAX_TEXT
    if len(text) > limit:
        raise Refusal(f"Use at most {limit:,} characters, not {len(text):,}.")
    return text or _blank(field) or ""


def _number(field: Field, value: Any) -> float:
    text = _scalar(value).replace("−", "-")
    whole = field.kind == "number"
    shape = r"[+-]? ?[0-9]+(\.0*)?" if whole else r"[+-]? ?[0-9]*\.?[0-9]+"
    if len(text) > 40 or not re.fullmatch(shape, text):
        raise Refusal(f"“{text[:20]}” is not a {'whole ' if whole else ''}number.")
    number = float(text.replace(" ", ""))
    if not field.low <= number <= field.high:
        raise Refusal(f"Use a number from {field.low:,g} to {field.high:,g}, not {text[:20]}.")
    return int(number) if whole else number


def _flag(field: Field, value: Any) -> bool:
    text = _scalar(value).casefold()
    if text not in ("1", "true", "yes", "y", "on", "x", "0", "false", "no", "n", "off"):
        raise Refusal(f"Use yes or no, not “{text[:20]}”.")
    return text in ("1", "true", "yes", "y", "on", "x")


def _dice(field: Field, value: Any) -> str:
    return str(dice.parse(_scalar(value)))


def _choice(field: Field, value: Any) -> str:
    text = _text(field, value)
    if not field.choices:
        return text
    for choice in field.choices:
        if text.casefold() in (choice.value.casefold(), choice.label.casefold()):
            return choice.value
    raise Refusal(f"“{text}” is not one of: {', '.join(choice.label for choice in field.choices)}.")


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Refusal("Give a list here.")
    if len(value) > MAX_ROWS:
        raise Refusal(f"Use at most {MAX_ROWS} entries.")
    return list(value)


def _many(field: Field, value: Any) -> tuple[str, ...]:
    entries = _list(value.split(",") if isinstance(value, str) else value)
    return tuple(dict.fromkeys(_choice(field, entry) for entry in entries if _scalar(entry)))


def _table(field: Field, value: Any) -> tuple[Struct, ...]:
    rows = []
    for number, row in enumerate(_list(value), 1):
        try:
            rows.append(
                row if isinstance(row, field.row_type) else read(field.row_type, _changes(field, row))
            )
        except Refusal as refusal:
            raise Refusal(f"row {number}, {refusal.message}") from None
    return tuple(rows)


def _changes(field: Field, value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise Refusal("Give names with their values here.")
    return dict(value)


_READERS: dict[str, Callable[[Field, Any], Any]] = {
    "number": _number,
    "decimal": _number,
    "flag": _flag,
    "dice": _dice,
    "phrase": _dice,
    "choice": _choice,
    "many": _many,
    "spots": _many,
    "table": _table,
    "changes": _changes,
}
