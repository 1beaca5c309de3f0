"""Adding, editing and removing combatants."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import dice, kit, labels, reading, turns
from rules.action import Action
from rules.errors import Refusal
from rules.fields import about, fields_of
from rules.play import Play
from rules.reshaping import Reshaping
from rules.state import FATES, SIDES, Combatant, Nothing, Seat, Side
from rules.trace import Mark, Name, Report

MAX_SEATS = 500


class Add(Struct, frozen=True):
    creature: Annotated[str, about("Creature", "A starter's name, or the id of a library entry.")] = ""
    name: Annotated[str, about("Name")] = ""
    hit_points: Annotated[int | None, about("Hit points", low=1)] = None
    count: Annotated[int, about("How many", low=1, high=MAX_SEATS)] = 1
    side: Annotated[Side, about("Side", labels=SIDES)] = "foes"
    roll_hp: Annotated[bool, about("Roll hit points")] = False
    hidden: Annotated[bool, about("Hidden from players")] = False
    alias: Annotated[str, about("Shown to players as")] = ""


def add(play: Play, inputs: Add) -> None:
    ruleset = play.ruleset
    if inputs.creature:
        model = play.state.library.get(inputs.creature) or kit.starters(ruleset).get(inputs.creature)
        if model is None:
            raise Refusal("That creature is not in the library.", "creature")
    elif inputs.name and inputs.hit_points:
        model = Combatant(name=inputs.name, max_hp=inputs.hit_points, sheet=ruleset.system.sheet_type())
    else:
        raise Refusal("Give a name and hit points, such as “Ogre 40”.", "name")
    if play.fight is None and inputs.side != "party":
        raise Refusal("Foes are added to an encounter. Open one first.", "side")
    hidden, alias = inputs.hidden or model.hidden, inputs.alias or model.alias
    names = labels.issue(play, inputs.name or model.name, inputs.count, hidden=hidden or bool(alias))
    if alias and inputs.count == 1 and play.fight and not labels.is_taken(play, inputs.name or model.name):
        names = [inputs.name or model.name]
    elif inputs.count == 1 and play.fight and labels.is_taken(play, names[0]):  # by one under an alias
        names = labels.issue(play, names[0], 1, hidden=hidden)
    aliases = labels.issue(play, alias, inputs.count, hidden=hidden) if alias else [""] * inputs.count
    added = []
    for number, (name, shown) in enumerate(zip(names, aliases, strict=True)):
        max_hp = inputs.hit_points or model.max_hp
        if inputs.roll_hp and model.hp_dice and not inputs.hit_points:
            rolled = play.roll(
                f"hit points/{number}", "Hit points", dice.parse(model.hp_dice), model, quiet=True
            )
            max_hp = max(1, rolled.total)
        copy = kit.fresh_copy(ruleset, model, play.new_id)
        added.append(
            play.put(replace(copy, name=name, max_hp=max_hp, side=inputs.side, hidden=hidden, alias=shown))
        )
    if play.fight:
        seat_all(play, added)
    who = f"{inputs.count} × {inputs.name or model.name}" if inputs.count > 1 else names[0]
    play.report(Report((f"Added {who}.",), private=True))


def seat_all(play: Play, arrivals: list[Combatant]) -> None:
    fight = play.encounter
    if len(fight.seats) + len(arrivals) > MAX_SEATS:
        raise Refusal(f"An encounter can hold at most {MAX_SEATS} combatants.", "count")
    first = max((seat.tiebreak for seat in fight.seats), default=0) + 1
    seats = [
        Seat(id=play.new_id(), combatant=who.id, tiebreak=number, timed=any(c.until for c in who.conditions))
        for number, who in enumerate(arrivals, first)
    ]
    if not fight.round:
        play.reseat(*seats)
        return
    turns.roll_for(play, seats)
    # Those whose place in this round has already gone by act in the next.
    order = [seat.combatant for seat in play.encounter.seats]
    if fight.turn in order and not play.ruleset.system.turn_cost(play.ruleset):
        passed = set(order[: order.index(fight.turn)]) & {who.id for who in arrivals}
        play.reseat(
            *(replace(s, done_round=fight.round) for s in play.encounter.seats if s.combatant in passed)
        )


def join(play: Play, inputs: Nothing) -> None:
    arrivals = [who for who in play.targets if not play.encounter.seat(who.id) and not who.retired]
    seat_all(play, list({who.id: who for who in arrivals}.values()))
    for who in arrivals:
        labels.reserve(play, who.name)
        if who.alias and not who.hidden:
            labels.reserve(play, who.alias)
        play.report(Report((Name(who.id), " joins."), who.id, private=True))


def remove(play: Play, inputs: Nothing) -> None:
    """Out of the encounter; or, between fights, out of the party."""
    for who in play.targets:
        if play.fight is None:
            play.put(replace(who, retired=True))
        elif not play.fight.seat(who.id):
            raise Refusal("That combatant is no longer in this encounter.", "targets")
        play.report(Report((Name(who.id), " is removed."), who.id, private=True))
    if fight := play.fight:
        gone = set(play.target_ids)
        if fight.turn in gone:
            turns.end_turn(play)
        play.change_fight(seats=tuple(seat for seat in play.encounter.seats if seat.combatant not in gone))
        if fight.turn in gone:
            turns.advance(play)


class Edit(Struct, frozen=True):
    changes: Annotated[dict[str, Any], about("Changes", "To name, max_hp, side and the like.")] = {}
    sheet: Annotated[dict[str, Any], about("Sheet", "To the system's own fields.")] = {}


def edit(play: Play, inputs: Edit) -> None:
    old = play.target
    new = replace(reading.edit(old, inputs.changes), sheet=reading.edit(old.sheet, inputs.sheet))
    if new.body not in play.ruleset.bodies:
        raise Refusal(f"Body: Choose one of {', '.join(play.ruleset.bodies)}.", "body")
    if new.body != old.body:
        new = Reshaping(play.ruleset.body_of(old), play.ruleset.body_of(new)).combatant(new)
    if new.name != old.name and labels.is_taken(play, new.name, new.id):
        where = "this encounter" if play.fight else "the party"
        raise Refusal(f"Name: There is already a “{new.name}” in {where}.", "name")
    if new.alias and new.alias != old.alias and labels.is_taken(play, new.alias, new.id, as_shown=True):
        new = replace(new, alias=labels.issue(play, new.alias, 1, hidden=new.hidden)[0])
    if (new.alias or new.name) != (old.alias or old.name) and not new.hidden:
        labels.reserve(play, new.alias or new.name)
    if new == old:
        return
    play.put(new)
    if play.fight and play.fight.turn == new.id and not new.hidden:
        play.change_fight(shown_turn=new.id)
    if new.fate != old.fate:
        news = {"": "is back in the fight", "dead": "is dead"}.get(new.fate, f"has {FATES[new.fate].lower()}")
        play.report(Report((Name(new.id), f" {news}."), new.id))
    elif new.hidden != old.hidden:
        play.report(
            Report((Name(new.id), " is hidden." if new.hidden else " is revealed."), new.id, private=True)
        )
    else:
        edits = [fields_of(Combatant)[n] for n in inputs.changes] + [
            fields_of(type(new.sheet))[n] for n in inputs.sheet
        ]
        what = ", ".join(field.label for field in edits)
        play.report(Report((Name(new.id), Mark(f": edited {what}.", "dim")), new.id, private=True))


ACTIONS: tuple[Action[Any], ...] = (
    Action("add", "Add", Add, add, target="none"),
    Action("join", "Join", Nothing, join, target="all"),
    Action("remove", "Remove", Nothing, remove, target="all"),
    Action("edit", "Edit", Edit, edit),
)
