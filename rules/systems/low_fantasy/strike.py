"""An attack up to its damage: the Will to make it, the d20, and the weapon's dice."""

from collections import defaultdict
from math import ceil
from typing import Literal

from msgspec import Struct

from rules import attacks, dice
from rules.asking import Roll
from rules.play import Play
from rules.state import Combatant, Fight
from rules.systems.low_fantasy import armor, checks, weapons
from rules.systems.low_fantasy.data import Metal, Rules
from rules.systems.low_fantasy.tables import TABLES
from rules.trace import Terms, total

Result = Literal["critical", "hit", "miss", "fumble"]
WillCall = Literal["", "yes", "no"]

_FRIENDS = ("party", "allies")


class Aim(Struct, frozen=True):
    """All that decides an attack, apart from its die."""

    use: weapons.Use
    terms: Terms
    bonus: int
    ac: int
    metal: Metal
    repelled: bool
    fumble_to: int
    critical_from: int

    def result(self, natural: int) -> Result:
        if natural <= self.fumble_to:
            return "fumble"
        if natural >= self.critical_from:
            return "hit" if self.metal == "adamantine" else "critical"
        return "hit" if natural + self.bonus >= self.ac else "miss"


class Nerve(Struct, frozen=True):
    held: bool
    check: checks.Check | None  # None: it was made earlier in this round


class Damage(Struct, frozen=True):
    roll: Roll | None  # None: a critical, which takes the dice at their highest
    level_bonus: int
    total: int


def take_aim(rules: Rules, actor: Combatant, target: Combatant, weapon: str, modifier: int) -> Aim:
    use, metal = attacks.chosen(weapons.uses(rules, actor), actor, weapon), armor.metal_of(target)
    terms = [*weapons.bonus_terms(actor, use.gear), (modifier, "modifier")]
    repelled = armor.repels(metal, actor)
    fumble_to = max(rules.fumble_to, TABLES.repelled_fumble_to if repelled and use.melee else 0)
    bonus = total(terms) + actor.modifier("attack")
    return Aim(use, terms, bonus, armor.armor_class(target), metal, repelled, fumble_to, rules.critical_from)


def needs_will(play: Play, aim: Aim, call: WillCall) -> bool:
    """Unless the GM says, another target is any enemy still standing whose armor does not repel as well."""
    if not aim.repelled or call:
        return aim.repelled and call == "yes"
    actor = play.actor
    friends = _FRIENDS if actor.side in _FRIENDS else (actor.side,)
    return any(
        who.side not in friends
        and not (who.hidden or play.ruleset.status_of(who))
        and not armor.repels(armor.metal_of(who), actor)
        for who in play.seated()
    )


def _this_round(fight: Fight | None) -> str:
    return f"{fight.id}/{fight.round}" if fight and fight.round and fight.status != "ended" else ""


def _has_checked(fight: Fight | None, who: Combatant) -> bool:
    return who.sheet.will_checked == _this_round(fight) != ""


def has_lost_nerve(fight: Fight, who: Combatant) -> bool:
    return not who.sheet.will_held and _has_checked(fight, who)


def find_nerve(play: Play) -> Nerve:
    if _has_checked(play.fight, play.actor):
        return Nerve(play.actor.sheet.will_held, None)
    check = checks.make(play, play.actor, "will")
    play.put(play.actor.with_sheet(will_checked=_this_round(play.fight), will_held=check.passed))
    return Nerve(check.passed, check)


def chances(play: Play, aim: Aim, call: WillCall) -> dict[str, float]:
    """Of each result, and of "repelled"."""
    dares = 1.0
    if needs_will(play, aim, call):
        will = checks.chance(play.options, checks.score_terms(play.options, play.actor, "will"))
        dares = float(play.actor.sheet.will_held) if _has_checked(play.fight, play.actor) else will
    found = defaultdict(float, repelled=round(1 - dares, 12))
    for natural, chance in dice.chances(dice.D20).items():
        found[aim.result(natural)] += dares * chance
    return found


def roll_damage(play: Play, actor: Combatant, aim: Aim, result: Result) -> Damage:
    weapon, bonus = dice.parse(aim.use.gear.data.damage), actor.modifier("damage")
    if result == "critical":
        share = play.options.critical_level_share if actor.side == "party" else 0
        level_bonus = ceil(actor.sheet.level * share / 100)
        return Damage(None, level_bonus, max(0, weapon.highest + level_bonus + bonus))
    roll = play.roll("damage", "Damage", weapon, actor)
    return Damage(roll, 0, max(0, roll.total + bonus))
