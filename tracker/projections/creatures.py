"""The creatures that a GM can add: their own, then the starters."""

from msgspec import Struct

from rules import catalog, kit
from rules.ruleset import Ruleset
from tracker.models import LibraryEntry


class Listed(Struct, frozen=True):
    key: str  # for the add command
    name: str
    own: bool
    max_hp: int = 0
    gear: str = ""


def find(owner_id: int, ruleset: Ruleset, query: str, limit: int, start: int = 0) -> tuple[list[Listed], int]:
    """One page of the matches, and how many there are. Only that page's creatures are read in full."""
    entries = LibraryEntry.objects.filter(owner=owner_id, system=ruleset.system.id, deleted=False)
    starters = kit.starters(ruleset)
    known = [Listed(key, name, own=True) for key, name in entries.order_by("name").values_list("id", "name")]
    known += [Listed(name, name, own=False) for name in sorted(starters)]
    found = catalog.search(known, query, lambda listed: listed.name, lambda _: "")
    page = found[start : start + limit]
    stored = dict(
        entries.filter(id__in=[listed.key for listed in page if listed.own]).values_list("id", "creature")
    )
    filled = []
    for listed in page:
        if listed.own:
            max_hp, gear = stored[listed.key]["max_hp"], [item["name"] for item in stored[listed.key]["gear"]]
        else:
            max_hp, gear = starters[listed.key].max_hp, [item.name for item in starters[listed.key].gear]
        filled.append(Listed(listed.key, listed.name, listed.own, max_hp, ", ".join(gear[:3])))
    return filled, len(found)
