"""The attack dice against an Armor Class that is itself rolled."""

from functools import partial

from msgspec import Struct

from rules import attacks, dice
from rules.asking import Ask, Roll
from rules.play import Play
from rules.state import Combatant, Gear
from rules.systems.psg.data import AcRoll, Rules, Weapon
from rules.systems.psg.outfit import Outfit
from rules.trace import Terms, total

LEAD_BLOCKS = "A solid lead helm keeps psionics from reaching outward."


class Aim(Struct, frozen=True):
    """All that decides an attack, apart from its dice."""

    gear: Gear
    attack: dice.Dice
    terms: Terms
    clumsiness: Terms
    bonus: int
    dexterity: dice.Dice
    ac_bonus: int
    standing: int | None  # the face of an AC die that still holds
    ties_hit: bool

    def hits(self, rolled: int, ac_face: int) -> bool:
        margin = rolled + self.bonus - (ac_face + self.ac_bonus)
        return margin > 0 or (margin == 0 and self.ties_hit)


class Strike(Struct, frozen=True):
    roll: Roll
    ac_roll: Roll | None  # None: it was rolled earlier
    ac_face: int
    hit: bool


def weapons(rules: Rules, who: Combatant) -> dict[str, Gear]:
    return attacks.at_hand(who, Weapon(rules.unarmed_damage, "crush"))


def barred(outfit: Outfit, gear: Gear) -> str:
    return (
        LEAD_BLOCKS if outfit.blocks_psionics and gear.data.source in ("psionic", "physical psionic") else ""
    )


def bonus_terms(who: Combatant, gear: Gear) -> Terms:
    if gear.total is not None:
        return [(gear.total, gear.name)]
    return [(dice.parse(who.sheet.attack).bonus, "attack bonus"), (gear.data.bonus, gear.name)]


def ac_bonus(who: Combatant, outfit: Outfit) -> int:
    return total(outfit.deflection()) + who.modifier("defense")


def standing_face(play: Play, who: Combatant) -> int | None:
    rolled: AcRoll | None = who.sheet.ac_roll
    if rolled is None or play.fight is None or rolled.fight != play.fight.id:
        return None
    return rolled.face if play.options.ac_rolled == "encounter" or rolled.round == play.round else None


def keep_face(play: Play, who: Combatant, face: int) -> None:
    """Outside a fight's rounds, each attack meets a fresh roll."""
    fight = play.fight
    if fight and fight.round and fight.status != "ended":
        play.put(who.with_sheet(ac_roll=AcRoll(face, fight.id, fight.round)))


def forget_face(play: Play, who: Combatant) -> None:
    if who.sheet.ac_roll:
        play.put(who.with_sheet(ac_roll=None))


def take_aim(play: Play, weapon: str, modifier: int) -> Aim:
    rules, actor, target = play.options, play.actor, play.target
    own, theirs = Outfit.of(actor), Outfit.of(target)
    gear, clumsiness = (
        attacks.chosen(weapons(rules, actor), actor, weapon, partial(barred, own)),
        own.clumsiness,
    )
    terms = [*bonus_terms(actor, gear), *clumsiness, (modifier, "modifier")]
    return Aim(
        gear=gear,
        attack=dice.parse(dice.parse(actor.sheet.attack).name or "0"),
        terms=terms,
        clumsiness=clumsiness,
        bonus=total(terms) + actor.modifier("attack"),
        dexterity=theirs.dexterity(rules),
        ac_bonus=ac_bonus(target, theirs),
        standing=standing_face(play, target),
        ties_hit=rules.ties_hit,
    )


def hit_chance(aim: Aim) -> float:
    faces = dice.chances(aim.dexterity) if aim.standing is None else {aim.standing: 1.0}
    return sum(
        p * q
        for rolled, p in dice.chances(aim.attack).items()
        for face, q in faces.items()
        if aim.hits(rolled, face)
    )


def throw(play: Play, aim: Aim) -> Strike:
    if aim.standing is not None:
        roll = play.roll("attack", "Attack", aim.attack, play.actor)
        return Strike(roll, None, aim.standing, aim.hits(roll.total, aim.standing))
    roll, ac_roll = play.roll_together(
        Ask("attack", "Attack", aim.attack, play.actor_id), Ask("ac", "AC", aim.dexterity, play.target_id)
    )
    keep_face(play, play.target, ac_roll.total)
    return Strike(roll, ac_roll, ac_roll.total, aim.hits(roll.total, ac_roll.total))
