"""Spells against armor, and the heat or cold that the armor then radiates."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules import attacks, dice
from rules.action import Action, Offer, Tweak
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import ArmorPiece, Combatant, Condition
from rules.systems.hand_of_fate import armor, blows, checks, telling, typed
from rules.systems.hand_of_fate.telling import NOTHING, Sequel
from rules.telling import location_step
from rules.trace import Mark, Name, Report, Step, counted

_RADIATING = {"heat": "scorching armor", "cold": "freezing armor"}


class Spell(Struct, frozen=True):
    amount: attacks.AmountInput = ""
    element: Annotated[
        Literal["other", "heat", "cold"],
        about("Element", labels={"other": "", "heat": "", "cold": ""}, main=True),
    ] = "other"
    spot: typed.Spot = ""
    dice_rolled: Annotated[
        int | None,
        about("Dice rolled", "Sets what hot or cold armor radiates.", low=1, high=100, blank="as typed"),
    ] = None


def offer(play: Play, spell: Spell) -> Offer:
    return Offer({"dice_rolled": Tweak(main=spell.element != "other")})


def cast(play: Play, spell: Spell) -> None:
    target, caster = play.target, play.get(play.actor_id) if play.actor_id else None
    count = spell.dice_rolled or len(dice.parse(spell.amount).sides)
    if spell.element in _RADIATING and not count:
        raise Refusal(
            "Dice rolled: Heat and cold need the number of dice, or damage such as 4d6.", "dice_rolled"
        )
    roll, damage = typed.roll_amount(play, spell.amount, caster or target, quiet=caster is None)
    place = attacks.named_or_rolled(play, spell.spot)
    cover = armor.cover_at(target, place.spot)
    piece, resistance, split = cover.primary, None, None
    if piece:
        resistance = checks.check(play, "resistance", "Armor's resistance", target, piece.data.save)
        if not resistance.passed:
            lost = armor.can_take(piece, damage)
            split = armor.Split(excess=damage, wound=damage, share=lost, lost=lost)
    kind = spell.element if spell.element in _RADIATING else "spell"
    blow = blows.land(
        play, place, damage, kind, cover, split=split, bleeds=False, cause="" if caster else "A spell"
    )
    sequel = _heat_up(play, blow, count)
    if not play.explaining:
        return
    steps = [typed.amount_step(roll, damage, (caster or target).id), location_step(play, place)]
    steps += [resistance.step("Resistance", "the armor's save")] if resistance else []
    if piece and split:
        working = f"{damage} to the wearer, {telling.loss(piece, split.lost)}"
        steps += [Step("In full", (working,), str(damage), (target.id,)), *telling.wound_steps(play, blow)]
    else:
        steps += telling.harm_steps(play, blow)
    opening = (Name(caster.id), "'s spell hits ") if caster else ("A spell hits ",)
    line = (*opening, *telling.struck(blow), *telling.aftermath(play, blow))
    play.report(Report(line, target.id, play.actor_id, telling.headline(blow), (*steps, *sequel.steps)))


def _heat_up(play: Play, blow: blows.Blow, count: int) -> Sequel:
    piece, lost = blow.cover.primary, blow.split.lost
    if not (piece and lost and blow.damage_type in _RADIATING and blow.damage > blow.cover.rating):
        return NOTHING
    data: dict[str, int | str] = {"radiates": count, "left": lost, "piece": piece.id}
    data |= {"spot": blow.place.spot, "element": blow.damage_type}
    play.afflict(blow.before, Condition(name=_RADIATING[blow.damage_type], data=data), stacks=True)
    working = f"{counted(count, 'die', 'dice')}: {count} at this round's end, then 1 less each round"
    most = min(lost, count * (count + 1) // 2)
    return Sequel((Step("Radiates", (working,), f"up to {most}", (blow.before.id,)),))


def radiate(play: Play, who: Combatant) -> None:
    """At a round's end. Taking the piece off ends it."""
    for condition in who.conditions:
        if "radiates" in condition.data:
            piece = next(
                (p for p in who.armor if p.id == condition.data["piece"] and p.carried == "ready"), None
            )
            _radiate(play, play[who.id], condition, None if who.fate == "dead" else piece)


def _radiate(play: Play, who: Combatant, condition: Condition, piece: ArmorPiece | None) -> None:
    save = None
    if piece and piece.data.magical:
        save = checks.check(play, f"save/{condition.id}", "Armor's save", who, piece.data.save)
    steps = (save.step("Save", "magic armor"),) if save else ()
    if piece is None or (save and save.passed):
        play.put(who.without(condition.id))
        ending = (Name(who.id), f": {condition.name} ends")
        play.report(Report((*ending, "."), who.id, headline=ending if steps else (), steps=steps))
        return
    rate, left = int(condition.data["radiates"]), int(condition.data["left"])
    points = min(rate, left)
    cooler = replace(condition, data=condition.data | {"radiates": rate - 1, "left": left - points})
    _burn(
        play,
        play.put(who.with_(cooler) if rate > 1 and left > points else who.without(condition.id)),
        condition,
        points,
    )
    line = (Name(who.id), " suffers", Mark(f" {points}", "harm", who.id), f" from {condition.name}")
    play.report(Report((*line, "."), who.id, headline=line if steps else (), steps=steps))


def _burn(play: Play, who: Combatant, condition: Condition, points: int) -> None:
    """One wound that grows, beside the spell's own."""
    ruleset, cause, spot = play.ruleset, condition.name.capitalize(), str(condition.data["spot"])
    spot = spot if spot in ruleset.body_of(who).spot_named else ""
    wound = next((w for w in who.wounds if (w.source, w.spot) == (cause, spot) and w.cost), None)
    wound = wound or play.wound(who, 0, cause=cause, spot=spot, damage_type=condition.data["element"])
    play.put(
        play[who.id].with_(ruleset.system.regrade(ruleset, who, replace(wound, size=wound.size + points)))
    )


ACTION = Action("spell", "Spell", Spell, cast, actor="optional", place="panel", offer=offer, verb="casts at")
