"""Damage that the GM types, and effects that go on dealing it."""

from typing import Annotated

from msgspec import Struct

from rules import attacks, dice
from rules.fields import about
from rules.play import Play
from rules.state import Combatant, Condition
from rules.systems.kalys import blow, explain
from rules.systems.kalys.model import TYPE_LABELS, DamageType
from rules.trace import Step, counted

SPELLPOWER_PER_DEGREE = 3


class Damage(Struct, frozen=True):
    amount: Annotated[str, about("Damage", "Before DR.", kind="phrase", required=True, main=True)] = ""
    type: Annotated[DamageType, about("Type", labels=TYPE_LABELS, main=True)] = "slashing"
    spot: Annotated[str, about("Where", kind="spot", blank="roll for it", main=True)] = ""
    continues: Annotated[
        int | None,
        about("Continues for", "Round ends at which it is dealt again, past all DR.", low=1, high=20),
    ] = None
    spellpower: Annotated[int | None, about("Spellpower", "Gives the change in temperature.", low=0)] = None
    ignores_dr: Annotated[bool, about("Ignores DR", "For poison and the like.")] = False


def damage(play: Play, inputs: Damage) -> None:
    who = play.target
    roll = attacks.roll_typed(play, inputs.amount, who)
    where = attacks.named_or_rolled(play, inputs.spot, blow.HIT_CHART)
    landed = blow.land(
        play,
        roll.total,
        inputs.type,
        where,
        cause=attacks.typed_cause(inputs.type),
        resisted=not inputs.ignores_dr,
    )
    extras = []
    if inputs.spellpower is not None:
        working = f"{inputs.spellpower} Spellpower ÷ {SPELLPOWER_PER_DEGREE}"
        extras.append(Step("Temperature", (working,), f"{inputs.spellpower // SPELLPOWER_PER_DEGREE} °F"))
    if inputs.continues:
        effect: dict[str, int | str] = {"amount": inputs.amount, "type": inputs.type, "spot": where.spot}
        name = f"taking {inputs.type} damage"
        play.afflict(who, Condition(name=name, rounds=inputs.continues, data=effect), stacks=True)
        working = f"{inputs.amount} at each round's end, past all DR"
        extras.append(Step("Continues", (working,), counted(inputs.continues, "round")))
    if play.explaining:
        play.report(explain.typed(play, landed, roll, extras))


def continue_effects(play: Play, who: Combatant) -> None:
    """DR has had its one use, so later ticks meet only the sheet's IR."""
    for condition in who.conditions:
        if "amount" in condition.data and who.fate != "dead":
            _tick(play, play[who.id], condition)


def _tick(play: Play, who: Combatant, condition: Condition) -> None:
    effect = {name: str(value) for name, value in condition.data.items()}
    amount = dice.parse(effect["amount"])
    size = play.roll(f"effect/{condition.id}", "Damage", amount, who, quiet=True).total
    if size <= 0:
        return
    # The GM may have changed the body since the effect began.
    spot = effect["spot"] if effect["spot"] in play.ruleset.body_of(who).spot_named else ""
    injury = blow.injury_at(play, who, spot, None)
    cause = f"continuing {effect['type']}"
    wound = play.wound(who, size, cause=cause, spot=spot, damage_type=effect["type"], data=injury)
    if play.explaining:
        play.report(explain.tick(who, wound))


DAMAGE = attacks.damage_action(Damage, damage)
