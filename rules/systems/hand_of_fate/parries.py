"""The defender's maneuvers: parry, off-hand parry and riposte."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules.action import Action, Offer, Tweak
from rules.attacks import UNARMED
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Combatant, Gear
from rules.systems.hand_of_fate import afflictions, armor, skill, ways
from rules.systems.hand_of_fate.orders import Attack
from rules.systems.hand_of_fate.sheet import GUARDS, Guard, ParryPoints
from rules.systems.hand_of_fate.ways import Way
from rules.trace import Mark, Name, Report, Term

KINDS = ("parry", "off-hand", "riposte")
_EMPTY_HANDED = 25


class Parry(Struct, frozen=True):
    kind: str
    way: Way
    points: int  # of the weapon's strike bonus
    limit: int  # what was left to assign
    penalty: int
    barred: str

    @property
    def bonus(self) -> int:
        return 0 if self.barred else max(0, self.points - self.penalty)


def defense_terms(play: Play, parry: Parry | None) -> list[Term]:
    """The target's side of the attack roll."""
    target = play.target
    terms = [(-armor.defense_rating(target), "defense")]
    if parry:
        terms.append((-parry.bonus, "parry"))
    if target.conditions:
        terms += [(-amount, f"target {name}") for amount, name in afflictions.terms(play, target, "defense")]
    return terms


def _parrying_ways(play: Play, who: Combatant) -> tuple[Way, Way]:
    """The primary weapon and the off hand's. Either may be a bare hand."""
    ruleset, last = play.ruleset, who.last_weapon.partition(":")[0]
    held = [
        found[0]
        for gear in who.gear
        if gear.in_use and (found := ways.ways_with(who, gear))
        if not found[0].ranged and not ways.obstacle(ruleset, who, found[0])
    ]
    bare = ways.unarmed(ruleset, who)
    weapons = [way for way in held if way.gear.data.kind == "melee"]
    primary = min(weapons, key=lambda way: (way.gear.hand == "left", way.gear.id != last), default=bare)
    empty = replace(bare, gear=replace(bare.gear, hand="right" if primary.gear.hand == "left" else "left"))
    others = [way for way in held if way.gear.hand == empty.gear.hand or way.gear.data.kind == "shield"]
    return primary, min(others, key=lambda way: way.gear.data.kind != "shield", default=empty)


def prepare(play: Play, kind: str, incoming: Way, wanted: int | None = None) -> Parry:
    """The target's parry of one kind, cut to what its weapon has left this round."""
    who = play.target
    primary, off_hand = _parrying_ways(play, who)
    way = off_hand if kind == "off-hand" else primary
    bonus = max(0, skill.strike_bonus(who, way.gear))
    most = bonus * 3 // 4
    limit = max(0, most - who.sheet.parried.get(way.gear.id, 0))
    training = skill.skill_in(who.sheet, way.gear.data.discipline)
    rating = training.riposte if training else 0
    if kind == "riposte":
        points = max(bonus // 2, min(rating, most))
    else:
        wanted = who.sheet.parry_points if wanted is None else wanted
        points = limit if wanted is None else min(wanted, limit)
    bare = way.key == UNARMED
    penalty = _EMPTY_HANDED if bare and incoming.gear.data.discipline != "Hand to Hand" else 0
    if play.ruleset.is_down(who):
        barred = "It is down."
    elif incoming.ranged:
        barred = "Missiles cannot be parried."
    elif kind == "riposte" and not rating:
        barred = "It has no Riposte training with this weapon."
    elif kind == "off-hand" and bare and primary.gear.hand == "both":
        barred = "Both its hands are on one weapon."
    elif points > limit or points <= penalty:
        barred = "Too few points are left to do any good."
    else:
        barred = ways.hindrance(play.ruleset, who, way.gear)
    return Parry(kind, way, points, limit, penalty, barred)


def expected(play: Play, orders: Attack, incoming: Way) -> Parry | None:
    """The GM's choice for this attack, or else the standing one. None where the defender must be asked."""
    standing, points = play.target.sheet.guard, orders.parry_points
    kind = orders.parry or ("parry" if points and standing in ("none", "ask") else standing)
    if kind not in KINDS:
        return None
    parry = prepare(play, kind, incoming, points)
    if not (orders.parry or points):
        return parry
    assigned = parry.points if points is None or kind == "riposte" else points
    if orders.overrule:
        return replace(parry, points=assigned, barred="")
    if parry.barred:
        raise Refusal(f"{GUARDS[kind]}: {parry.barred}", "parry")
    if assigned > parry.limit:
        raise Refusal(f"Parry points: It has {parry.limit} to assign, not {assigned}.", "parry_points")
    return parry


def declare(play: Play, orders: Attack, incoming: Way) -> Parry | None:
    """Settle the target's parry before the roll, and set its points aside."""
    parry, who = expected(play, orders, incoming), play.target
    if parry is None and who.sheet.guard == "ask" and not orders.parry:
        possible = {GUARDS[kind]: p for kind in KINDS if not (p := prepare(play, kind, incoming)).barred}
        if possible:
            parry = possible.get(play.choose("parry", "Parry this attack?", (GUARDS["none"], *possible), who))
    if parry and not parry.barred:
        gear_id, parried = parry.way.gear.id, who.sheet.parried
        play.put(who.with_sheet(parried=parried | {gear_id: parried.get(gear_id, 0) + parry.points}))
    return parry


def settle(play: Play, who: Combatant, gear: Gear | None = None) -> None:
    """Forget the points that this weapon's attack has just gone without, or else all of them."""
    if who.sheet.parried:
        owed = {key: points for key, points in who.sheet.parried.items() if gear and key != gear.id}
        play.put(play[who.id].with_sheet(parried=owed))


class Stance(Struct, frozen=True):
    guard: Annotated[Guard, about("When attacked", labels=GUARDS, main=True)] = "none"
    parry_points: ParryPoints = None


def _offer_stance(play: Play, inputs: Stance) -> Offer:
    sheet = play.actor.sheet
    points = Tweak(default=sheet.parry_points, main=True)
    return Offer({"guard": Tweak(default=sheet.guard), "parry_points": points})


def _take_stance(play: Play, inputs: Stance) -> None:
    who = play.put(play.actor.with_sheet(guard=inputs.guard, parry_points=inputs.parry_points))
    line = (Name(who.id), " changes guard", Mark(f": {GUARDS[inputs.guard].lower()}", "dim", who.id), ".")
    play.report(Report(line, who.id, private=who.side != "party"))


ACTION = Action(
    "guard", "Guard", Stance, _take_stance, actor="needed", target="none", place="panel", offer=_offer_stance,
    players="attack", verb="chooses a guard",
)  # fmt: skip
