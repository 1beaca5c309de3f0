"""The one entry point: automatic dice, real dice, tests and simulations all come through `resolve`."""

from functools import cache
from hashlib import blake2b
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import inputs
from rules.action import Action, Command
from rules.actions import COMMON
from rules.asking import Answers, Ask, Choose, Settled
from rules.errors import Refusal
from rules.play import Play, Unanswered
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight, State
from rules.system import System
from rules.trace import Report

MAX_BLOWS = 500


class Outcome(Struct, frozen=True):
    changed: dict[str, Combatant]
    fight: Fight | None
    reports: list[Report]
    settled: dict[str, Settled]
    ruled: dict[str, int | str]  # each value that the GM could overrule, as it stood

    def applied_to(self, state: State) -> State:
        """For states held in memory."""
        seed = blake2b(state.seed.encode(), digest_size=8).hexdigest()
        return replace(state, combatants={**state.combatants, **self.changed}, fight=self.fight, seed=seed)


class Question(Struct, frozen=True):
    """Resolve again with `settled` and answers to these."""

    asks: tuple[Ask | Choose, ...]
    settled: dict[str, Settled]


@cache
def actions_of(system: System) -> dict[str, Action[Any]]:
    """A system's own actions come first, and replace common ones with the same key."""
    own = {action.key: action for action in system.actions}
    return own | {action.key: action for action in COMMON if action.key not in own}


def action_named(ruleset: Ruleset, key: str) -> Action[Any]:
    action = actions_of(ruleset.system).get(key)
    if action is None:
        raise Refusal(f"{ruleset.system.name} has no such action.", "action")
    return action


def resolve(
    ruleset: Ruleset,
    state: State,
    command: Command,
    answers: Answers | None = None,
    rng: Random | None = None,
    *,
    table_rolls: tuple[str, ...] = (),
    unattended: bool = False,
    explain: bool = True,
) -> Outcome | Question:
    """Carry out a command, ask for what it still needs, or raise a `Refusal`. Nothing is changed in place.

    Without `rng` every die is asked for. `table_rolls` names combatants whose dice are asked for this once.
    `unattended` asks nothing: it rolls every die and takes each decision's first option.
    """
    action = action_named(ruleset, command.action)
    play = Play(ruleset, state, answers, rng, command.rulings)
    play.explaining, play.unattended, play.table_rolls = explain, unattended, table_rolls
    play.target_ids = command.targets
    try:
        _run(play, action, command)
    except Unanswered as unanswered:
        return Question(unanswered.asks, play.settled)
    return Outcome(play.changed, play.fight, play.reports, play.settled, play.ruled)


def _run(play: Play, action: Action[Any], command: Command) -> None:
    actors = command.actors if action.actor != "none" else ()
    if action.actor == "needed" and not actors:
        raise Refusal("Choose who acts.", "actors")
    if action.target == "each" and not command.targets:
        raise Refusal("Pick a target first.", "targets")
    targets = command.targets if action.target == "each" else ("",)
    several = len(actors) > 1 or len(targets) > 1
    if several:
        if max(1, len(actors)) * len(targets) > MAX_BLOWS:
            raise Refusal(f"One command can make at most {MAX_BLOWS} blows.", "targets")
        play.many((*actors, *command.targets))
    for actor in actors or ("",):
        for target in targets:
            if several and actor == target and action.actor == "needed":
                continue
            play.actor_id, play.target_id = actor, target
            play.scope = f"{actor}>{target}/" if several else ""
            if play.struck_out:
                continue
            given = command.inputs
            if actor and actor != actors[0]:
                given = inputs.for_follower(play, actors[0], given)
            action.run(play, inputs.read(play, action, given))
            if action.players == "attack" and target:
                _remember(play, given.get("weapon") or "")


def _remember(play: Play, weapon: str) -> None:
    actor = play.actor
    weapon = str(weapon or actor.last_weapon)
    if actor.last_target != play.target_id or actor.last_weapon != weapon:
        play.put(replace(actor, last_target=play.target_id, last_weapon=weapon))
