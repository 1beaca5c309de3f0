"""A roster to fill in, with a system's sample party as its examples."""

from typing import Any

from django.http import HttpResponse

from rules.catalog import Kit, Recipe
from rules.fields import LARGEST, Field
from rules.ruleset import Ruleset
from tracker.transfer.columns import Column, columns_of
from tracker.transfer.downloads import attachment, csv_file, workbook

Rows = list[list[str | int]]


def download(ruleset: Ruleset, extension: str) -> HttpResponse:
    """The workbook also lists the gear and explains the columns."""
    columns = columns_of(ruleset.system)
    roster: Rows = [[column.field.label for column in columns]]
    roster += [[_cell(column, hero) for column in columns] for hero in ruleset.system.bestiary.sample.party]
    if extension == "csv":
        return attachment(csv_file(roster), f"{ruleset.system.name} roster", extension)
    gear: Rows = [["Item", "Group", "Summary"]]
    gear += [[entry.name, entry.group, entry.summary] for entry in ruleset.catalog.values()]
    guide: Rows = [["Column", "Takes"]]
    guide += [[column.field.label, what_it_takes(ruleset, column)] for column in columns]
    content = workbook({"Roster": roster, "Gear": gear, "Columns": guide})
    return attachment(content, f"{ruleset.system.name} roster", extension)


def what_it_takes(ruleset: Ruleset, column: Column) -> str:
    field = column.field
    choices = ruleset.bodies if field.name == "body" else [choice.label for choice in field.choices]
    takes = f"One of: {', '.join(choices)}." if choices else _kind(field) if column.part != "gear" else ""
    return " ".join(filter(None, ["Required." * field.required, takes, field.help]))


def _kind(field: Field) -> str:
    if field.kind in ("number", "decimal"):
        return f"A number from {field.low:g} to {field.high:g}." if field.high < LARGEST else "A number."
    if field.kind == "table":
        return f"“{': '.join(each.label for each in field.columns)}”, with semicolons between entries."
    return {"flag": "Yes or no.", "dice": "Dice such as 2d6+1, or a number."}.get(field.kind, "Text.")


def _cell(column: Column, hero: Recipe) -> str | int:
    if column.part == "gear":
        return "; ".join(kit if isinstance(kit, str) else _with_options(kit) for kit in hero.kit)
    own: dict[str, Any] = {"name": hero.name, "max_hp": hero.hit_points, "notes": hero.notes}
    value = (hero.sheet if column.part == "sheet" else own).get(column.field.name, "")
    return value if type(value) is int else _written(value)


def _written(value: Any) -> str:
    """A table's row gives its values in the order of its columns."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ": ".join(map(_written, value.values()))
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else ", ").join(map(_written, value))
    return str(value)


def _with_options(kit: Kit) -> str:
    options = {**kit.changes, **kit.data}
    listed = ", ".join(f"{name.replace('_', ' ')}: {_written(value)}" for name, value in options.items())
    return f"{kit.item} [{listed}]"
