"""Treating, healing and correcting wounds."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import dice, reading, wounds
from rules.action import Action, Offer, Tweak
from rules.errors import Refusal
from rules.fields import Choice, about
from rules.play import Play
from rules.state import Combatant, Wound
from rules.trace import Mark, Name, Report, Step, Text


def _whose(who: Combatant, wound: Wound) -> Text:
    return (Name(who.id), f"'s {wound.spot or 'wound'}")


class Treat(Struct, frozen=True):
    item: Annotated[str, about("Wound", kind="item", blank="every wound")] = ""
    means: Annotated[str, about("With", kind="choice", blank="bandage", gm_only=True)] = ""


def treat(play: Play, inputs: Treat) -> None:
    """Stop one wound bleeding, or every wound that these means can stop."""
    who, means = play.target, inputs.means.casefold() or "bandage"
    for wound in [who.wound(inputs.item)] if inputs.item else who.wounds:
        if not wound.bleeding:
            continue
        enough = play.ruleset.system.treatments(play.ruleset, wound)
        if means in enough:
            who = play.put(who.with_(replace(wound, bleeding=False, treatment=means)))
            play.report(
                Report((*_whose(who, wound), " stops bleeding", Mark(f" ({means})", "dim"), "."), who.id)
            )
        elif inputs.item:
            raise Refusal(f"This wound needs one of: {', '.join(enough)}.", "means")
        else:
            play.report(Report((*_whose(who, wound), f" bleeds on: a {means} is not enough."), who.id))


class Heal(Struct, frozen=True):
    amount: Annotated[str, about("Hit points", kind="dice", blank="all", main=True)] = ""
    wound: Annotated[str, about("Wound", kind="choice", blank="worst first", main=True)] = ""


def offer_heal(play: Play, inputs: Heal) -> Offer:
    choices = tuple(
        Choice(w.id, f"{(w.spot or 'wound').capitalize()}, {w.cost}") for w in play.target.wounds if w.cost
    )
    return Offer({"wound": Tweak(choices, hidden=len(play.target_ids) > 1)})


def worst_first(who: Combatant) -> list[Wound]:
    return sorted(who.wounds, key=lambda wound: (not wound.bleeding, -wound.cost))


def heal(play: Play, inputs: Heal) -> None:
    who = play.target
    chosen = [who.wound(inputs.wound)] if inputs.wound else worst_first(who)
    steps: tuple[Step, ...] = ()
    points = sum(wound.cost for wound in chosen)
    if not any(wound.cost for each in play.targets for wound in each.wounds) and not play.changed:
        raise Refusal("There is nothing to heal.", "amount")
    if not points:
        return
    if inputs.amount:
        roll = play.roll("healing", "Healing", dice.parse(inputs.amount), who, quiet=True)
        if roll.total < 0 and not roll.faces:
            raise Refusal("Hit points: Healing cannot be negative.", "amount")
        points = max(0, roll.total)
        steps = (Step("Healing", (roll,), str(points)),) if roll.dice else ()
    gained = play.put(wounds.heal(who, points, chosen)).hp - who.hp
    line = (Name(who.id), " is healed", Mark(f" for {gained}", "good", who.id), ".")
    play.report(Report(line, who.id, headline=line[:-1], steps=steps))


class SetHitPoints(Struct, frozen=True):
    value: Annotated[int, about("Hit points", required=True)] = 0


def set_hit_points(play: Play, inputs: SetHitPoints) -> None:
    who = play.target
    if inputs.value > who.max_hp:
        raise Refusal(f"Hit points: The maximum is {who.max_hp}. Raise that first.", "value")
    if inputs.value == who.hp:
        return
    if inputs.value < who.hp:
        play.wound(who, who.hp - inputs.value, cause="Set by the GM")
    else:
        play.put(wounds.heal(who, inputs.value - who.hp, worst_first(who)))
    play.report(Report((Name(who.id), f" is set to {inputs.value} hit points."), who.id, private=True))


class EditWound(Struct, frozen=True):
    item: Annotated[str, about("Wound", kind="item", required=True)] = ""
    changes: Annotated[dict[str, Any], about("Changes", "To size, spot, bleeding, bled or healed.")] = {}


def edit_wound(play: Play, inputs: EditWound) -> None:
    who, ruleset = play.target, play.ruleset
    old = who.wound(inputs.item)
    new = reading.edit(old, inputs.changes)
    if "spot" in inputs.changes:
        spot = inputs.changes["spot"] and new.spot
        new = replace(new, spot=ruleset.body_of(who).find(spot) if spot else "")
    if (new.size, new.spot) != (old.size, old.spot):
        new = ruleset.system.regrade(ruleset, who, new)
    if new != old:
        play.put(who.with_(replace(new, treatment="") if new.bleeding else new))
        play.report(Report((*_whose(who, new), Mark(": edited.", "dim")), who.id, private=True))


ACTIONS: tuple[Action[Any], ...] = (
    Action("heal", "Heal", Heal, heal, place="panel", offer=offer_heal, shortcut="h"),
    Action("treat", "Bandage", Treat, treat, players="treatment"),
    Action("set_hp", "Set hit points", SetHitPoints, set_hit_points),
    Action("edit_wound", "Edit wound", EditWound, edit_wound),
)
