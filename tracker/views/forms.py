"""Reading what the pages send."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from rules import kit
from rules.action import Command
from rules.errors import Refusal
from rules.fields import fields_of
from rules.ruleset import Ruleset
from tracker.live.patches import partial


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def partials(**regions: str) -> HttpResponse:
    return HttpResponse("".join(partial(name, "innerMorph", html) for name, html in regions.items()))


def text(data: QueryDict, name: str) -> str:
    return str(data.get(name, "")).replace("\0", "")


def ids(data: QueryDict, name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for value in data.getlist(name) for part in value.split(",") if part))


def number(data: QueryDict, name: str) -> int | None:
    value = text(data, name)
    return int(value) if re.fullmatch("[0-9]{1,15}", value) else None


def keyed(data: QueryDict, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text(data, name) for name in data if name.startswith(prefix)}


def changed(data: QueryDict, prefix: str) -> dict[str, str]:
    """Of a form that holds each value beside what it was, as `was.` and its name."""
    return {
        key: value
        for key, value in keyed(data, prefix).items()
        if value.strip() != data.get(f"was.{prefix}{key}")
    }


def nested(data: QueryDict, prefix: str) -> dict[str, Any]:
    """Values from names such as `in.sheet.skills.0.score` and `in.changes.covers[]`."""
    tree: dict[str, Any] = {}
    for name in data:
        if not name.startswith(prefix):
            continue
        *branches, leaf = name.removeprefix(prefix).split(".", 5)
        node = tree
        for branch in branches:
            node = node.setdefault(branch, {})
            if not isinstance(node, dict):
                raise Refusal("That form does not fit together. Reload the page.")
        node[leaf.removesuffix("[]")] = data.getlist(name) if leaf.endswith("[]") else data[name]
    return {name: _with_tables(value) for name, value in tree.items()}


def _with_tables(node: Any) -> Any:
    """Numbered branches are a table's rows, less those that are ticked for removal or left empty."""
    if not isinstance(node, dict):
        return node
    if not (node and all(key.isdecimal() and isinstance(row, dict) for key, row in node.items())):
        return {name: _with_tables(value) for name, value in node.items()}
    rows = []
    for row in node.values():
        is_new, is_removed = row.pop("_new", False), row.pop("_remove", False)
        if not is_removed and not (is_new and all(value in ("", "0", [""]) for value in row.values())):
            rows.append(row)
    return rows


def command_from(data: QueryDict, ruleset: Ruleset) -> Command:
    action, inputs = text(data, "action"), nested(data, "in.")
    if action == "equip":
        inputs = _equipping(data, ruleset)
    return Command(action, ids(data, "actors"), ids(data, "targets"), inputs)


def split_total(search: str) -> tuple[str, str]:
    """Into "Longsword" and "+72"."""
    match = re.fullmatch(r"(.*?\S)\s*(?:([+−-]\s*[0-9]+)|\s([0-9]+))\s*%?", search.strip()[:200])
    return (match[1], match[2] or match[3]) if match else (search.strip()[:200], "")


def _equipping(data: QueryDict, ruleset: Ruleset) -> dict[str, Any]:
    """The picked entry or else the best match, with those of the options on show that apply to it."""
    query, total = split_total(text(data, "search"))
    if not query and not text(data, "entry"):
        raise Refusal("Type the name of a weapon or of armor.", "search")
    found = [] if text(data, "entry") else kit.find_entries(ruleset, query)
    entry = found[0] if found else kit.entry_named(ruleset, text(data, "entry") or query)
    known = {name for item in entry.items for name in fields_of(type(item.data))}
    options = {
        name: value for name, value in keyed(data, "option.").items() if name in known and value.strip()
    }
    return {"entry": entry.name, "changes": {"total": total} if total else {}, "data": options}
