"""Plays the Kalys cases through the engine."""

from rules.systems.kalys import armor
from rules.systems.kalys.model import DAMAGE_TYPES
from tests.table import Table


def blows(given):
    table = Table("kalys", chart=given["chart"])
    entries = table.ruleset.catalog.values()
    entry = next(e for e in entries if e.group.casefold() == given["material"] and len(e.items) == 1)
    table.add(
        "Target", 100_000, kit=[{"entry": entry.name, "data": {"crafting_roll": given["crafting_roll"]}}]
    )
    spot = table["Target"].armor[0].covers[0]

    def dr():
        return {each: armor.dr_at(table["Target"].armor[0].data, spot, each) for each in DAMAGE_TYPES}

    def strike(blow):
        earlier = len(table["Target"].wounds)
        table.do("damage", target="Target", amount=blow["damage"], type=blow["type"], spot=spot)
        who, steps, system = table["Target"], table.steps, table.ruleset.system
        multiple = steps["Breakaway"].result.removeprefix("×") if "Breakaway" in steps else ""
        return {
            "wound": sum(wound.size for wound in who.wounds[earlier:]),
            "injuries": int(steps["Injuries"].result) if "Injuries" in steps else 0,
            "breakaway": int(multiple) if multiple.isdigit() else 0,
            "dr": dr(),
            "open": bool(system.protection(table.ruleset, who, spot).breach),
            "unrepairable": bool(system.unrepairable(table.ruleset, who.armor[0])),
        }

    return {"dr_when_new": dr(), "after_each": [strike(blow) for blow in given["blows"]]}
