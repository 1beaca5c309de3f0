"""Seeded random commands, built from each action's own declarations."""

from rules import engine, inputs, kit
from rules.action import Command
from rules.fields import fields_of
from rules.play import Play
from rules.state import Combatant

# The rest would end most random fights within a few commands.
RARE = {"remove": 0.3, "end": 0.1, "pause": 0.1, "delete": 0, "prepare": 0, "rest": 0.3, "discard": 0.3}
OFTEN = {"attack": 10, "next": 8, "damage": 4, "equip": 2}


def random_command(ruleset, state, rng):
    actions = engine.actions_of(ruleset.system)
    action = rng.choices(list(actions.values()), [(RARE | OFTEN).get(key, 1) for key in actions])[0]
    seated = [seat.combatant for seat in state.fight.seats]
    if len(seated) < 3 or (action.key == "add" and len(seated) < 12):
        return Command("add", inputs={"creature": rng.choice(list(kit.starters(ruleset))), "roll_hp": True})
    actor, *targets = rng.sample(seated, rng.choice([2, 2, 2, 3]))
    if action.key == "hold" and state.fight.turn:
        targets = [state.fight.turn]
    play = Play(ruleset, state)
    play.actor_id, play.target_id, play.target_ids = actor, targets[0], tuple(targets)
    given = {}
    # One at a time, as in a form: each choice may change what the next field offers.
    for name in fields_of(action.inputs):
        field = next((f for f in inputs.form(play, action, given).fields if f.name == name), None)
        if field and (
            field.required or field.main or field.kind in ("item", "changes") or rng.random() < 0.2
        ):
            given[name] = _input(action, field, play, given, rng)
    return Command(action.key, (actor,) if action.actor != "none" else (), tuple(targets), given)


def _input(action, field, play, given, rng):
    who = play.target if action.target != "none" else play.actor
    if field.kind == "item":
        things = {"wound": who.wounds, "armor": who.armor, "gear": who.gear}.get(action.place) or {
            "treat": who.wounds, "edit_wound": who.wounds, "lift": who.conditions,
        }.get(action.key, who.items)  # fmt: skip
        return rng.choice(things).id if things else ""
    if field.name == "entry":
        return rng.choice(list(play.ruleset.catalog))
    if field.kind != "changes":
        return _value(field, play, rng)
    item = next((i for i in (*who.items, *who.wounds) if i.id == given.get("item")), None)
    edited = {"sheet": who.sheet, "data": item and item.data, "changes": item or who}[field.name]
    if edited is None or action.key == "equip":
        return {}
    editable = [f for f in fields_of(type(edited)).values() if f.kind != "table"]
    if isinstance(edited, Combatant):
        editable = [f for f in editable if f.name not in ("body", "present") or rng.random() < 0.2]
    return {f.name: _value(f, play, rng) for f in rng.sample(editable, min(1, len(editable)))}


def _value(field, play, rng):
    choices = [choice.value for choice in field.choices or inputs.choices_for(play, field)]
    if field.kind in ("many", "spots"):
        return rng.sample(choices, min(len(choices), 2))
    if choices:
        return rng.choice(choices)
    if field.kind in ("number", "decimal"):
        return int(min(field.high, max(field.low, rng.choice([0, 1, 2, 3, 7, 20, 60, -5]))))
    if field.kind in ("dice", "phrase"):
        return rng.choice(["3", "12", "2d6", "1d8+2", "40"])
    return rng.random() < 0.4 if field.kind == "flag" else rng.choice(["Gray", "Old Tom", ""])
