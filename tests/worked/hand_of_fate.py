"""Plays Hand of Fate's worked cases through the engine."""

import re

from rules.state import ArmorPiece
from tests.table import Table

SYSTEM = "hand-of-fate"


def _gear_entry(table, name, group):
    """The catalog completes the tables' short names: "Heavy" is the Heavy lance or the Heavy crossbow."""
    names = [entry.name for entry in table.ruleset.catalog.values() if entry.group.startswith(group)]
    return name if name in names else next(known for known in names if known.startswith(f"{name} "))


def _armor_entry(table, name, part):
    if f"{name}, {part}" in table.ruleset.catalog:
        return f"{name}, {part}"
    return next(
        entry.name
        for entry in table.ruleset.catalog.values()
        if entry.name.startswith(name) and len(entry.items) == 1 and isinstance(entry.items[0], ArmorPiece)
        if part in entry.items[0].covers
    )


def _add_target(table, given):
    kit = [
        {
            "entry": _armor_entry(table, piece["name"], piece["part"]),
            "data": {"quality": piece.get("quality", "standard"), "tall": piece.get("tall", False)},
        }
        for piece in given.get("armor", ())
    ]
    sheet = {"defense": given.get("defense", 0), "size": "large" if given.get("large_target") else "medium"}
    table.add("Target", given.get("hit_points", 10_000), sheet, kit)


def _add_attacker(table, given, kit):
    discipline = table.ruleset.catalog[kit[0]["entry"]].items[0].data.discipline
    skills = [{"discipline": discipline, "score": given["discipline_score"]}] if given["familiar"] else []
    sheet = {"muscle": given["muscle"], "attribute_base": given["attribute_base"], "skills": skills}
    return table.add("Attacker", sheet=sheet, kit=kit)


def _chain(key, faces):
    return {key if number == 1 else f"{key}/{number}": face for number, face in enumerate(faces, 1)}


def _harm(table, wounds_before=0):
    who = table["Target"]
    return {
        "wound": sum(wound.size for wound in who.wounds[wounds_before:]),
        "armor_hit_points": [piece.integrity for piece in who.armor],
    }


def _number(text):
    return int(text.replace("−", "-"))


def _attack(table, given, **inputs):
    dice = _chain("strike", given["d100"])
    if "location_roll" in given:
        dice["location"] = given["location_roll"]
    if damage := given.get("damage_dice"):
        dice["dice"] = damage["plain"]
        for key, faces in zip(("fate", "extra fate"), damage["fate"], strict=False):
            dice |= _chain(key, faces)
    ruled = table.do("attack", "Attacker", "Target", dice, **inputs).ruled
    final, outcome = re.match(r"(\S+), (\w+)", table.steps["Strike"].result).groups()
    return {
        "strike_bonus": _number(table.steps["Bonus"].result),
        "final_roll": _number(final),
        "outcome": outcome,
        "spot": ruled.get("spot"),
        "damage": ruled.get("damage", 0),
        **_harm(table),
    }


def melee(given):
    table = Table(SYSTEM)
    _add_target(table, given)
    weapon = {
        "entry": _gear_entry(table, given["weapon"], given["discipline"]),
        "changes": {"hand": "both" if given["two_handed"] else "right"},
        "data": {"edge": "sharpness" if given["sharpness"] else ""},
    }
    gear = _add_attacker(table, given, [weapon]).gear[0]
    return _attack(table, given, weapon=gear.id + {"primary": "", "secondary": ":2"}[given["use"]])


def shot(given):
    table, group = Table(SYSTEM), given["launcher_table"]
    _add_target(table, given)
    kit = [
        {"entry": _gear_entry(table, given["launcher"], group)},
        {"entry": _gear_entry(table, given["ammunition"], f"Ammunition for {group}")},
    ]
    bow = _add_attacker(table, given, kit).gear[0]
    return _attack(table, given, weapon=bow.id, distance=getattr(bow.data, given["range"]))


def blows(given):
    table, after_each = Table(SYSTEM), []
    _add_target(table, given)
    for blow in given["blows"]:
        earlier = len(table["Target"].wounds)
        table.do("damage", target="Target", amount=blow["damage"], type=blow["type"], spot=given["spot"])
        after_each.append(_harm(table, earlier))
    return {"after_each": after_each}


def _losses(table):
    """Round after round, for as long as the case reads on."""
    while True:
        before = table["Target"].hp
        table.end_round()
        yield before - table["Target"].hp


def bleeding(given):
    table = Table(SYSTEM)
    _add_target(table, given)
    blow = {name: given[name] for name in ("type", "spot", "enervation")}
    table.do("damage", target="Target", amount=given["damage"], **blow)
    return {"grade": table["Target"].wounds[0].grade or "ordinary", "loss_per_round": _losses(table)}


def spell(given):
    table = Table(SYSTEM)
    _add_target(table, given)
    inputs = {
        "amount": given["damage"],
        "spot": given["spot"],
        "element": "heat" if given["heat"] else "other",
    }
    table.do(
        "spell",
        target="Target",
        dice={"resistance": 1 if given["armor_resists"] else 100},
        dice_rolled=given["dice"],
        **inputs,
    )
    harm, radiated = _harm(table), []
    while table["Target"].conditions:
        radiated.append(next(_losses(table)))
    return harm | {"radiated_per_round": radiated}
