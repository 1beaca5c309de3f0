"""The form for one action, as one viewer may fill it in."""

import contextlib
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import engine, inputs
from rules.action import Action, Chance, Command
from rules.asking import Ask
from rules.engine import Question
from rules.errors import Refusal
from rules.fields import Field
from rules.play import Play
from tracker.sharing import Viewer
from tracker.store.loading import Game


class ActionForm(Struct, frozen=True):
    fields: tuple[Field, ...]
    unavailable: str
    odds: tuple[Chance, ...]
    first_die: str  # what the actor would roll first, if anything


def action_form(game: Game, viewer: Viewer, action: Action[Any], draft: Command) -> ActionForm:
    play = Play(game.ruleset, game.state())
    play.target_ids = draft.targets
    play.actor_id, play.target_id = next(iter(draft.actors), ""), next(iter(draft.targets), "")
    if not viewer.is_gm:
        play.put(play.actor.without_secrets())
    has_target = bool(play.target_id) or action.target == "none"
    if not has_target:
        play.target_id = play.actor_id  # a stand-in, so that the weapon can be chosen first
    form = inputs.form(play, action, draft.inputs)
    fields = tuple(_as_typed(f, draft.inputs) for f in form.fields if viewer.is_gm or not f.gm_only)
    odds: tuple[Chance, ...] = ()
    first_die = ""
    # Both depend on the target's numbers, so only the GM gets them.
    if viewer.is_gm and play.actor_id and has_target and not form.unavailable:
        with contextlib.suppress(Refusal):
            odds = action.odds(play, form.chosen) if action.odds and len(draft.targets) == 1 else ()
            chosen = {field.name: field.default for field in form.fields}
            first_die = _first_die(game, Command(action.key, draft.actors[:1], draft.targets[:1], chosen))
    return ActionForm(fields, form.unavailable, odds, first_die)


def _as_typed(field: Field, typed: Mapping[str, Any]) -> Field:
    """Text goes back exactly as it came, even half finished."""
    is_typed = field.kind in ("number", "decimal", "text", "long", "dice", "phrase") and field.name in typed
    return replace(field, default=typed[field.name]) if is_typed else field


def _first_die(game: Game, command: Command) -> str:
    trial = engine.resolve(
        game.ruleset, game.state(), command, rng=Random(0), table_rolls=command.actors, explain=False
    )
    ask = trial.asks[0] if isinstance(trial, Question) else None
    return ask.dice.name if isinstance(ask, Ask) else ""
