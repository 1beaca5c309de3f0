"""Reading the add box: "6 gob", or "Ogre 40" for a name and hit points."""

import re
from typing import Any

from django.http import QueryDict
from msgspec import Struct

from rules.errors import Refusal
from tracker.models import Campaign
from tracker.projections import creatures
from tracker.store.loading import ruleset_of
from tracker.views import forms

BLANK_HIT_POINTS = 20


class Wanted(Struct, frozen=True):
    count: str
    name: str
    hit_points: str
    matches: list[creatures.Listed]


def wanted(campaign: Campaign, typed: str) -> Wanted:
    match = re.fullmatch(
        r"(?:([0-9]+)(?: ?[x×] | ?))?(.*?)(?:,? ([0-9]+) ?(?:hp)?)?", " ".join(typed[:200].split()), re.I
    )
    assert match
    count, name, hit_points = match.groups("")
    ruleset = ruleset_of(campaign)
    matches, _ = creatures.find(campaign.owner_id, ruleset, name, 6)
    if not matches and count:
        matches, _ = creatures.find(campaign.owner_id, ruleset, re.sub("(ves|ies|es|s|en)$", "", name), 6)
    if hit_points:  # "Al 12" is somebody new, not a Halberdier
        matches = [
            listed
            for listed in matches
            if name.casefold() in (listed.name.casefold(), f"{listed.name}s".casefold())
        ]
    return Wanted(count or "1", name, hit_points, matches)


def inputs_from(data: QueryDict, campaign: Campaign, *, in_fight: bool) -> dict[str, Any]:
    asked = wanted(campaign, forms.text(data, "text"))
    creature = forms.text(data, "creature")
    # Between fights a typed name is a player's character, even one called like a creature.
    is_blank = bool(data.get("blank")) or not (in_fight or creature)
    if not creature and not is_blank and asked.name and asked.matches:
        creature = asked.matches[0].key
    if not creature and not (asked.name and (asked.hit_points or is_blank)):
        unknown = f"No creature matches “{asked.name[:40]}”. " if asked.name else ""
        raise Refusal(
            f"{unknown}Type a name and hit points, such as “{asked.name[:40] or 'Ogre'} 40”.", "text"
        )
    return {
        "creature": creature,
        "name": "" if creature else asked.name,
        "count": asked.count,
        "hit_points": asked.hit_points or ("" if creature else BLANK_HIT_POINTS),
        "side": (forms.text(data, "side") or "foes") if in_fight else "party",
        "roll_hp": bool(data.get("roll_hp")),
        "hidden": bool(data.get("hidden")),
    }
