"""Plays Low Fantasy's worked cases through the engine."""

from rules.systems.low_fantasy.data import FEATS
from rules.systems.low_fantasy.harm import BLOCK, TAKE
from tests.table import Table

SHIELD_MARKS = {"whole": "", "damaged": "damaged"}


def attack(given):
    table = Table("low-fantasy")
    reach = "melee" if given["melee"] else "ranged"
    table.add(
        "Attacker",
        sheet={
            "attack_bonus": given["attack_bonus"],
            "kind": given["attacker_kind"],
            "intelligent": given["intelligent"],
        },
        kit=[{"entry": "Weapon", "data": {"damage": given["weapon_dice"], "reach": reach}}],
    )
    kit = []
    if armor := given["armor"]:
        entry = (
            f"{armor} armor" if armor in ("light", "medium", "heavy") else armor.replace("armour", "armor")
        )
        kit.append({"entry": entry, "data": {"metal": given["metal"]}})
    if given["shield"]:
        kit.append({"entry": "Shield", "changes": {"mark": SHIELD_MARKS[given["shield"]]}})
    table.add("Target", sheet={"dex_modifier": given["dex_modifier"]}, kit=kit, side="party")

    dice = {"attack": given["d20"], "shield": BLOCK if given.get("negate_with_shield") else TAKE}
    if "damage_roll" in given:
        dice["damage"] = given["damage_roll"]
    table.do("attack", "Attacker", "Target", dice=dice)
    steps, target = table.steps, table["Target"]
    marks = [piece.mark for piece in target.armor if piece.data.slot == "shield"]
    return {
        "ac": int(steps["Armor Class"].result),
        "outcome": steps["Attack"].result.split(", ")[1],
        "wound": sum(wound.size for wound in target.wounds),
        "shield": (marks[0] or "whole") if marks else None,
        "penalized_checks": sorted(feat for feat in FEATS if _is_penalized(table, feat)),
    }


def _is_penalized(table, feat):
    """A roll of exactly the score fails only under a penalty."""
    table.do("check", target="Target", check=feat, score=10, dice={feat: 10})
    return table.steps[feat.title()].result == "failure"
