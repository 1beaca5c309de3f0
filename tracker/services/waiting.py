"""The life of a waiting command's row: kept, found again, and dropped when its moment has passed."""

import msgspec

from rules import engine
from rules.action import Command
from rules.asking import Ask, Choose
from rules.errors import Refusal
from tracker.models import Campaign, Waiting
from tracker.store import queries
from tracker.store.diffs import Diff
from tracker.store.loading import Game

MAX_WAITING = 50  # for the GM, and again for the players, so that they cannot crowd the GM out
MAX_FOR_A_CHARACTER = 10

_ANY = queries.Query(Waiting, "campaign_id = %s LIMIT 1")
_ENDING_A_TURN = ("start", "next", "end_turn", "hold", "step_in")


def command_of(pending: Waiting) -> Command:
    return msgspec.convert(pending.command, Command)


def asks_of(pending: Waiting) -> list[Ask | Choose]:
    return msgspec.convert(pending.asks, list[Ask | Choose])


def _all(campaign: Campaign) -> list[Waiting]:
    """There are usually none, which is cheaper to find out."""
    return list(campaign.waiting.all()) if _ANY.rows(campaign.id) else []


def find(campaign: Campaign, waiting_id: str) -> Waiting:
    pending = campaign.waiting.filter(id=waiting_id).first() if waiting_id.isalnum() else None
    if pending is None:
        raise Refusal("That has been answered already.")
    return pending


def sent_before(game: Game, pending: Waiting) -> tuple[Waiting | None, bool]:
    """The same command with dice already thrown, and whether one with none was dropped in its favor.

    A player cannot get new dice by changing an attack.
    """
    sent = command_of(pending)

    def is_attack(command: Command) -> bool:
        action = engine.action_named(game.ruleset, command.action)
        return pending.from_player and action.players == "attack" and action.target != "none"

    for earlier in _all(game.campaign):
        old = command_of(earlier)
        if (earlier.encounter, earlier.from_player, old.actors) != (
            pending.encounter,
            pending.from_player,
            sent.actors,
        ):
            continue
        if old == sent and earlier.settled:
            return earlier, False
        if old == sent or (is_attack(old) and is_attack(sent)):
            if earlier.settled:
                raise Refusal("Your attack is already rolled. The GM can decline it, if you want another.")
            earlier.delete()
            return None, True
    return None, False


def keep(pending: Waiting) -> None:
    others = [
        each for each in _all(pending.campaign) if each.from_player == pending.from_player and each != pending
    ]
    actors = command_of(pending).actors
    own = sum(command_of(each).actors == actors for each in others) if pending.from_player else 0
    if len(others) >= MAX_WAITING or own >= MAX_FOR_A_CHARACTER:
        raise Refusal(f"{own or len(others)} commands are waiting already. The GM must answer some first.")
    pending.save()


def drop_overtaken(campaign: Campaign, diff: Diff) -> bool:
    """Those whose turn has passed, whose fight has ended, or who name somebody removed. Were there any?"""
    fights = {
        change.id: change.after or {"status": "deleted"} for change in diff if change.table == "encounter"
    }
    unseated = {
        (c.before["encounter_id"], c.combatant)
        for c in diff
        if c.table == "seat" and c.before and not c.after
    }

    def is_overtaken(pending: Waiting) -> bool:
        command, changed = command_of(pending), fights.get(pending.encounter, {})
        return (
            changed.get("status") in ("ended", "deleted")
            or (command.action in _ENDING_A_TURN and ("turn" in changed or "round" in changed))
            or any((pending.encounter, named) in unseated for named in (*command.actors, *command.targets))
        )

    stale = [each.id for each in _all(campaign) if is_overtaken(each)] if fights or unseated else []
    return bool(stale and campaign.waiting.filter(id__in=stale).delete()[0])
