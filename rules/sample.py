"""A system's sample fight, as the commands that set it up."""

from rules import kit
from rules.action import Command
from rules.ruleset import Ruleset
from rules.state import Combatant


def party(ruleset: Ruleset) -> dict[str, Combatant]:
    """The library that `commands` draws its party from."""
    return {recipe.name: kit.from_recipe(ruleset, recipe) for recipe in ruleset.system.bestiary.sample.party}


def commands(ruleset: Ruleset) -> list[Command]:
    sample = ruleset.system.bestiary.sample
    return [
        Command("prepare", inputs={"name": sample.encounter}),
        *(Command("add", inputs={"creature": hero.name, "side": "party"}) for hero in sample.party),
        *(
            Command("add", inputs={"creature": foe.creature, "count": foe.count, "alias": foe.alias})
            for foe in sample.foes
        ),
        Command("start"),
    ]
