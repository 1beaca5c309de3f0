"""What a spreadsheet's cells mean: numbers as locales write them, small tables, and lists of gear."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from rules import kit, reading
from rules.catalog import Kit
from rules.errors import Refusal
from rules.fields import Field, fields_of
from rules.ruleset import Ruleset
from tracker.transfer.columns import plain

MAX_GEAR_TEXT = 2000
MOST_COMMAS = 3  # within one catalog name

_ITEM = re.compile(
    r"(?P<name>.*?)\s*(?P<total>[+−-]\s?[0-9]+%?(?i: to hit)?)?\s*(?:\[(?P<options>.*)\])?", re.S
)
_NOTHING = re.compile(r"[-–—−]+|n/a|none|nil", re.IGNORECASE)
_LIKE_MAGIC = re.compile(r"\+\s?[1-3]")


def is_placeholder(field: Field, text: str) -> bool:
    """ "–", "n/a" or "none", where the field has no such value."""
    if field.name == "name" or field.kind == "long" or not _NOTHING.fullmatch(text):
        return False
    return all(text.casefold() not in (each.value, each.label.casefold()) for each in field.choices)


def usual_roll(field: Field) -> str:
    """The "d20" of a field that is a roll unless a number is given."""
    return (
        field.default if field.kind == "dice" and re.fullmatch("[0-9]*d[0-9]+", field.default or "") else ""
    )


def value_of(field: Field, text: str) -> Any:
    if field.kind in ("number", "decimal"):
        return reading.read_value(field, _number(field, text))
    if field.kind == "table":
        return reading.read_value(field, [_table_row(field, row) for row in _pieces(text, ";\n")])
    return reading.read_value(field, text)


def _number(field: Field, text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:40])  # wide digits, and spaces that do not break
    if re.fullmatch(r"[+−-]?[0-9.,]+[eE][+-]?[0-9]+", text):
        raise Refusal(f"{field.label}: “{text}” may have been rounded. Format the column as plain numbers.")
    if re.fullmatch(r"[+−-]?[1-9][0-9]{0,2}[ '’][0-9]{3}", text):
        return text[:-4] + text[-3:]
    if re.fullmatch(r"[+−-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        if field.kind == "number" and not text.endswith("000"):
            return text[:-4] + text[-3:]
        raise Refusal(
            f"{field.label}: “{text}” can be read in two ways. Write thousands with no separator, "
            "or use fewer decimals."
        )
    return text.replace(",", ".") if re.fullmatch(r"[+−-]?[0-9]+,[0-9]+", text) else text


def _table_row(field: Field, text: str) -> dict[str, str]:
    """From "Bows: 20", in the order of the table's columns."""
    values = text.split(":")
    if len(values) > len(field.columns):
        raise Refusal(f"{field.label}: Write each as “{': '.join(c.label for c in field.columns)}”.")
    return {column.name: value for column, value in zip(field.columns, values, strict=False)}


def _pieces(text: str, separators: str) -> list[str]:
    """Split, though not within square brackets."""
    pieces = re.findall(rf"(?:\[[^\[\]]*\]|[^{separators}])+", text)
    return [tidy for piece in pieces if (tidy := " ".join(piece.split()))]


class GearReader:
    """Reads "Rapier +72 [deadly: impaling]; Chain Mail, torso". Commas also do between items."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._names = {plain(name): name for name in ruleset.catalog}

    def kits(self, text: str) -> list[Kit]:
        if len(text) > MAX_GEAR_TEXT:
            raise Refusal(f"Use at most {MAX_GEAR_TEXT:,} characters, not {len(text):,}.")
        kits = []
        for group in _pieces(text, ";\n"):
            parts = _pieces(group, ",")
            while parts:
                runs = range(min(len(parts), MOST_COMMAS + 1), 1, -1)
                length = next((n for n in runs if self._known(", ".join(parts[:n]))), 1)
                kits.append(self._kit(", ".join(parts[:length])))
                parts = parts[length:]
        return kits

    def _split(self, text: str) -> tuple[str, str, str]:
        """The name, the attack total and the options. A name of the GM's own may end in "+1"."""
        match = _ITEM.fullmatch(text)
        assert match
        name, total, options = match.groups("")
        if total and (whole := self._names.get(plain(name + total))):
            return whole, "", options
        return name if name in self._ruleset.catalog else self._names.get(plain(name), name), total, options

    def _known(self, text: str) -> bool:
        return self._split(text)[0] in self._ruleset.catalog

    def _kit(self, text: str) -> Kit:
        name, total, options = self._split(text)
        entry = kit.entry_named(self._ruleset, name[: reading.MAX_TEXT])
        common = {n: f for item in entry.items for n, f in fields_of(type(item)).items()}
        own = {n: f for item in entry.items for n, f in fields_of(type(item.data)).items()}
        if total and "total" not in common:
            raise Refusal(f"“{text[:80]}”: Armor has no attack total. Set its own fields in [brackets].")
        if _LIKE_MAGIC.fullmatch(total):
            bonus = next((field.label.lower() for field in own.values() if "bonus" in field.label), "")
            other = f", or “{entry.name} [{bonus}: {total}]” for a magic weapon" if bonus else ""
            raise Refusal(
                f"“{text[:80]}” can be read in two ways. "
                f"Write “{entry.name} {total} to hit” for the whole attack total{other}."
            )
        changes: dict[str, Any] = {"total": re.split("%| [tT]", total)[0]} if total else {}
        data: dict[str, Any] = {}
        for option in filter(str.strip, re.split(r",(?=[^,:=]*[:=])", options)):
            label, value = [*re.split("[:=]", option, maxsplit=1), "yes"][:2]
            field = _field_called(label, {**common, **own}, entry.name)
            (data if field.name in own else changes)[field.name] = value_of(field, value.strip())
        return Kit(entry.name, changes, data)


def _field_called(label: str, fields: Mapping[str, Field], item: str) -> Field:
    known = {plain(spelling): f for f in fields.values() for spelling in (f.label, f.name)}
    if field := known.get(plain(label)):
        return field
    nearest = difflib.get_close_matches(plain(label), known, n=1)
    hint = f" The nearest is “{known[nearest[0]].label}”." if nearest else ""
    raise Refusal(f"{item} has no “{label.strip()[:40]}” to set.{hint}")
