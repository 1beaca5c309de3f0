"""An archive may have been written by anyone. What passes here cannot break a page later."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import engine, inputs, kit, reading, turns
from rules.errors import Refusal
from rules.fields import LARGEST, Field, fields_of
from rules.play import MAX_CONDITIONS, MAX_WOUNDS, Play
from rules.ruleset import Ruleset
from rules.state import Combatant, Condition, State
from rules.system import System
from rules.systems import SYSTEM_IDS, system_named
from tracker.projections import order, sheet
from tracker.sharing import Sharing, Viewer
from tracker.store.loading import Game, combatant_from

# Play can take a number past what may be typed, as when a wound bleeds on. This still fits every column.
LARGEST_STORED = 10**9
GM = Viewer("gm", Sharing())

_NEVER_NEGATIVE = frozenset({"position", "rounds", "round"})


def known_system(system_id: str) -> System:
    if system_id not in SYSTEM_IDS:
        raise Refusal(
            f"This file is for “{system_id[:40]}”, a rule system that this Woundbook lacks.", "file"
        )
    return system_named(system_id)


@contextmanager
def as_refusals() -> Iterator[None]:
    """For decoding a record and trying it out. Whatever goes wrong here would have gone wrong on a page."""
    try:
        yield
    except Refusal:
        raise
    except msgspec.DecodeError as error:
        raise Refusal(f"{str(error)[:300]}.") from None
    except Exception as error:
        raise Refusal(
            f"Its values do not fit together ({type(error).__name__}: {str(error)[:80]})."
        ) from None


class _Parts(Struct):
    """What `combatant_from` takes for granted."""

    sheet: dict[str, Any]
    armor: list["_Part"]
    gear: list["_Part"]
    wounds: list["_Part"]


class _Part(Struct):
    data: msgspec.Raw


def combatant(system: System, record: msgspec.Raw) -> Combatant:
    msgspec.json.decode(record, type=_Parts)
    who = combatant_from(system, msgspec.json.decode(record))
    counts = {
        "items": (len(who.items), kit.MAX_ITEMS),
        "conditions": (len(who.conditions), MAX_CONDITIONS),
        "open wounds": (sum(bool(wound.cost or wound.bleeding) for wound in who.wounds), MAX_WOUNDS),
    }
    for what, (count, most) in counts.items():
        if count > most:
            raise Refusal(f"A combatant can have at most {most} {what}.")
    ids = [each.id for each in (*who.items, *who.conditions)]
    if len(set(ids)) < len(ids) or not all(each.isalnum() and len(each) <= 16 for each in ids):
        raise Refusal("Each item and condition needs an id of its own.")
    check_values(replace(who, armor=(), gear=()))
    for item in who.items:
        _check_item(replace(item, id=""))
    return who


def check_values(value: Any, name: str = "") -> None:
    """Each declared field must be as a form could have left it, and the others of a sane size."""
    if isinstance(value, Struct):
        declared = fields_of(type(value))
        for member in value.__struct_fields__:
            inner = getattr(value, member)
            if member in declared:
                _check_declared(declared[member], inner)
            check_values(inner, member)
        if isinstance(value, Condition) and value.per_round:
            reading.read_value(Field(label=value.name[:40], kind="dice"), value.per_round)
    elif isinstance(value, tuple | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            check_values(inner, name)
    elif isinstance(value, str):
        if len(value) > reading.MAX_LONG_TEXT:
            raise Refusal(f"{name}: This text is too long.")
    elif (
        value is not None
        and not (0 if name in _NEVER_NEGATIVE else -LARGEST_STORED) <= value <= LARGEST_STORED
    ):
        raise Refusal(f"{name}: This number is out of range.")


_check_item = lru_cache(maxsize=4096)(check_values)  # creatures mostly carry the same few things


def _check_declared(field: Field, value: Any) -> None:
    if value == field.default and not field.required:
        return
    if field.kind in ("number", "decimal"):
        if value is not None and (value < field.low or (value > field.high and field.high != LARGEST)):
            raise Refusal(f"{field.label}: Use a number from {field.low:,g} to {field.high:,g}.")
    elif reading.read_value(field, value) and isinstance(value, str) and not value.strip():
        raise Refusal(f"{field.label}: This cannot be empty.")  # a form would have put in the default


def rehearse_screens(game: Game, who: Combatant) -> None:
    sheet.sheet(game, GM, who)
    order.row(game, GM, who, None)


def rehearse_conditions(ruleset: Ruleset, state: State, who: Combatant) -> None:
    """No type describes what a system keeps in a condition, so let the system read it: for one round."""
    kept = [value for condition in who.conditions for value in condition.data.values()]
    everyone: Mapping[str, Combatant] = state.combatants
    system = ruleset.system
    for party in dict.fromkeys([who.id, *(value for value in kept if value in everyone)]) if kept else ():
        for hook in (system.turn_starts, system.round_starts, turns.pass_round, system.fight_ends):
            play = Play(ruleset, state, rng=Random(0))
            play.unattended = True
            with suppress(Refusal):
                hook(play, everyone[str(party)])
        for action in engine.actions_of(system).values():
            play = Play(ruleset, state)
            play.actor_id, play.target_id, play.target_ids = str(party), who.id, (who.id,)
            with suppress(Refusal):
                inputs.form(play, action, {})
