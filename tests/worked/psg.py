"""Plays PSG's worked cases through the engine."""

from tests.table import Table


def _kit(given):
    """Each of "armor", "helm" and "shield" names a catalog entry by its first word."""
    kit = [{"entry": f"{given[slot]} {slot}"} for slot in ("armor", "helm", "shield") if given.get(slot)]
    if given.get("enchantment"):
        kit[0]["data"] = {
            "quality": "superior",
            "enchantment": given["enchantment"],
            "enchants": given["enchantment_goes_to"],
        }
    return kit


def _lost(who, *, impact):
    return sum(wound.size for wound in who.wounds if (wound.damage_type == "impact") == impact)


def armor(given):
    table = Table("psg")
    table.add("Attacker")
    who = table.add("Wearer", sheet={"dexterity": f"d{given['dexterity_die']}"}, kit=_kit(given))
    table.do("start", dice={f"initiative/{who.id}/initiative": given["initiative_roll"]})
    stats = {stat.label: stat.value for stat in table.ruleset.system.stats(table.ruleset, who)}
    table.do("attack", "Attacker", "Wearer", dice={"ac": given["ac_roll"]})
    ac = int(table.steps["Armor Class"].result)

    rounds = 0
    if given["armor"]:
        for carried in ("stowed", "ready"):
            table.do("carry", target="Wearer", item=who.armor[0].id, carried=carried)
        while table["Wearer"].armor[0].data.donning:
            table.end_round()
            rounds += 1
    initiative = table.state.fight.seat(who.id).initiative
    return {"ac": ac, "pdr": int(stats["PDR"]), "donning_rounds": rounds, "initiative": initiative}


def knockback(given):
    table = Table("psg", knockback=True)
    club = {"entry": "Club", "data": {"damage": given["damage"]}, "changes": {"total": 100}}
    table.add("Giant", sheet={"strength": "d20"}, kit=[club])
    sheet = {"strength": f"d{given['strength_die']}", "flying": given["flying"]}
    table.add("Target", sheet=sheet, kit=_kit(given))
    dice = {"strength": given["strength_roll"], "impact": given["impact_dice"]}
    table.do("attack", "Giant", "Target", dice=dice)
    target, thrown = table["Target"], table.steps.get("Knockback")
    return {
        "effect": "knockback" if thrown else "knockdown" if target.condition("prone") else "none",
        "feet": int(thrown.result.removesuffix(" ft")) if thrown else 0,
        "wound": _lost(target, impact=False),
        "impact_wound": _lost(target, impact=True),
    }


def damage(given):
    table = Table("psg")
    sheet = {name: given[name] for name in ("mdr", "psidr", "udr")}
    sheet["specific"] = [{"type": name, "points": points} for name, points in given["specific"].items()]
    table.add("Target", sheet=sheet, kit=_kit(given))
    table.do("damage", target="Target", amount=given["damage"], type=given["element"], source=given["source"])
    return {"wound": _lost(table["Target"], impact=False)}
