"""Being thrown by a blow: who can do it, how far, and what the landing costs."""

from typing import Literal

from msgspec import Struct

from rules import dice
from rules.asking import Ask, Roll
from rules.play import Play
from rules.state import Combatant, Condition
from rules.systems.psg.data import DICE, Weapon
from rules.systems.psg.outfit import Outfit
from rules.systems.psg.tables import TABLES
from rules.trace import Terms, total

Effect = Literal["none", "knockdown", "knockback"]

FIGURES = TABLES.knockback


class Push(Struct, frozen=True):
    """A blow that can knock back, with the GM's calls on it."""

    obstruction: int | None = None
    contest: dice.Dice | None = None  # the attacker's Strength, if the target may contest it
    edge: int = 0


class Contest(Struct, frozen=True):
    attacker: Roll
    defender: Roll
    edge: int

    @property
    def won(self) -> bool:
        return self.defender.total + self.edge > self.attacker.total


class Impact(Struct, frozen=True):
    roll: Roll
    resistance: Roll
    softened_by: Terms
    wound: int


class Knock(Struct, frozen=True):
    strength: Roll
    effect: Effect
    margin: int
    contest: Contest | None = None
    force: int = 0  # the feet that it would fly with nothing in the way
    feet: int = 0
    impact: Impact | None = None


def is_mighty(who: Combatant) -> bool:
    return DICE.index(who.sheet.strength) >= DICE.index(FIGURES.strength) or who.sheet.size > FIGURES.size


def can_cause(actor: Combatant, weapon: Weapon, target: Combatant) -> bool:
    if weapon.forceful or weapon.missile or weapon.source != "physical":
        return weapon.forceful
    lifts = actor.sheet.lifts is None or (target.sheet.weight or 0) <= actor.sheet.lifts
    return lifts and is_mighty(actor)


def resolve(play: Play, damage: int, push: Push) -> Knock:
    """`damage` is the blow's, before any reduction."""
    who = play.target
    strength = play.roll("strength", "Strength", dice.parse(who.sheet.strength), who)
    margin = damage - strength.total
    if margin < 0:
        return Knock(strength, "none", margin)
    contest = _contest(play, push.contest, push.edge) if push.contest else None
    left = 100 - play.options.contest_share if contest and contest.won else 100
    if not left:
        return Knock(strength, "none", margin, contest)
    force = unresisted_feet(who, margin) * left // 100
    if not force or play.options.knockback_prone:
        _floor(play, who)
    if not force:
        return Knock(strength, "knockdown", margin, contest)
    feet = force if push.obstruction is None else min(force, push.obstruction)
    return Knock(strength, "knockback", margin, contest, force, feet, _land(play, who, force))


def unresisted_feet(who: Combatant, margin: int) -> int:
    return margin * FIGURES.feet_per_point + (FIGURES.flying_feet if who.sheet.flying and margin else 0)


def _contest(play: Play, attacker: dice.Dice, edge: int) -> Contest:
    theirs, own = play.roll_together(
        Ask("contest attacker", "Strength contest", attacker, play.actor_id),
        Ask("contest defender", "Strength contest", dice.parse(play.target.sheet.strength), play.target_id),
    )
    return Contest(theirs, own, edge)


def _floor(play: Play, who: Combatant) -> None:
    if not who.condition("prone"):
        play.afflict(who, Condition(name="prone"))


def _land(play: Play, who: Combatant, force: int) -> Impact | None:
    count = min(force // FIGURES.feet_per_die, dice.MAX_DICE)
    if not count:
        return None
    outfit = Outfit.of(who)
    roll, resistance = play.roll_together(
        Ask("impact", "Impact", dice.d(FIGURES.die, count), who.id),
        Ask("resistance", "Physical Resistance", outfit.resistance_dice("physical"), who.id),
    )
    softened_by = [*outfit.reduction("physical", ""), *outfit.resistance("physical")]
    wound = max(0, roll.total - max(0, resistance.total) - total(softened_by))
    if wound:
        play.wound(who, wound, cause="Knockback", damage_type="impact")
    return Impact(roll, resistance, softened_by, wound)
