"""Plays the Piecemeal cases through the engine."""

from tests.table import Table

OTHER_NAMES = {"Splint": "Scale", "Chestplate": "Breastplate", "Pauldron": "Shoulder", "Sabatons": "Shoes"}


def _dressed(armor):
    table = Table("piecemeal")
    catalog = {name.removesuffix("s"): name for name in table.ruleset.catalog}
    names = [(piece["material"].split("/")[0], piece["item"]) for piece in armor]
    wanted = [" ".join(OTHER_NAMES.get(word, word) for word in name) for name in names]
    table.add("Target", kit=[catalog[name.removesuffix("s")] for name in wanted])
    return table


def outfit(given):
    table = _dressed(given["armor"])
    stats = {stat.label: stat.value for stat in table.ruleset.system.stats(table.ruleset, table["Target"])}
    return {
        "load": float(stats["Load"]),
        "cost": int(stats["Cost"]),
        "can_use_bows": stats["Bows"] == "Usable",
    }


def location(given):
    table = _dressed(given["armor"])
    table.add("Attacker", kit=["Mace" if given["bludgeoning"] else "Sword"])
    second = given.get("second_roll") or ""
    dice = {"location": given["location_roll"], "side": second, "head": second}
    table.do("attack", "Attacker", "Target", dice, aim=given["aim"])
    return {
        "spot": table.steps["Location"].result,
        "ac": int(table.steps["Armor"].result.removeprefix("AC ")),
    }
