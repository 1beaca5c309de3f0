"""One attack, before its roll."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from rules import engine, inputs
from rules.action import Chance, Command
from rules.errors import Refusal
from rules.forecast.average import SAMPLES, losses
from rules.play import Play
from tracker import rush
from tracker.store.loading import Game


class AttackOdds(Struct, frozen=True):
    """The exact chance of each outcome, and the hit points that one attack takes, misses included."""

    outcomes: tuple[Chance, ...]
    average_wound: float


def odds(game: Game, attack: Command) -> AttackOdds:
    average = average_wound(game, attack)
    action, play = engine.action_named(game.ruleset, attack.action), Play(game.ruleset, game.state())
    play.actor_id, play.target_id, play.target_ids = attack.actors[0], attack.targets[0], attack.targets
    assert action.odds
    return AttackOdds(action.odds(play, inputs.read(play, action, attack.inputs)), average)


def average_wound(game: Game, attack: Command) -> float:
    if not engine.action_named(game.ruleset, attack.action).odds:
        raise Refusal("This action has no odds.", "action")
    if len(attack.actors) != 1 or len(attack.targets) != 1 or attack.actors == attack.targets:
        raise Refusal("Odds need one attacker, and one other as the target.", "targets")
    known = _averages(game.ruleset, game.campaign.id, game.encounter_id, game.campaign.revision)
    if (key := msgspec.json.encode(attack)) not in known:
        total = 0
        for loss in losses(game.ruleset, game.state(), attack):
            total += loss
            rush.give_way()
        known[key] = round(total / SAMPLES, 1)
    return known[key]


@lru_cache(maxsize=256)
def _averages(*moment: object) -> dict[bytes, float]:
    """By attack. They hold until the game next changes."""
    return {}
