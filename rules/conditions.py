"""How conditions tick and expire."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import dice
from rules.play import Play
from rules.state import Combatant, Condition
from rules.trace import Mark, Name, Report, counted


def for_rounds(play: Play, condition: Condition, rounds: int) -> Condition:
    """Whole rounds: it ends at this same point of the order, however late in a round it began."""
    turn = play.fight.turn if play.fight else ""
    return replace(condition, rounds=rounds, until="start" if turn else "", anchor=turn)


def turn_starts(play: Play, active: str) -> None:
    def tick(condition: Condition) -> Condition | None:
        if condition.rounds:
            return condition
        return None if condition.until == "start" else replace(condition, armed=True)

    _tick_anchored(play, active, tick)


def turn_ends(play: Play, active: str) -> None:
    _tick_anchored(play, active, lambda condition: None if condition.armed else condition)


def _tick_anchored(play: Play, active: str, tick: Callable[[Condition], Condition | None]) -> None:
    timed = [seat.combatant for seat in play.encounter.seats if seat.timed]
    for who in play.many(timed) if timed else ():
        for condition in who.conditions:
            if condition.until and condition.anchor == active:
                _settle(play, who.id, condition, tick(condition))


def round_ends(play: Play, who: Combatant, *, in_turns: bool = True) -> None:
    """Deal each round's damage and count down. Without `in_turns`, there is no turn left to wait for."""
    for condition in who.conditions:
        if condition.per_round and condition.rounds != 0 and who.fate != "dead":
            _deal_damage(play, play[who.id], condition)
        rounds = condition.rounds
        waits = condition.until and in_turns and play.encounter.seat(condition.anchor)
        if rounds is None:
            ticked = condition if waits or not condition.until else None
        elif rounds > 1 or (rounds == 1 and waits):
            ticked = replace(condition, rounds=rounds - 1)
        else:
            ticked = None
        _settle(play, who.id, condition, ticked)


def _deal_damage(play: Play, who: Combatant, condition: Condition) -> None:
    amount = dice.parse(condition.per_round)
    damage = play.roll(f"condition/{condition.id}", condition.name, amount, who, quiet=True).total
    if damage <= 0:
        return
    # One growing wound, so that ten rounds of poison do not fill the list.
    earlier = next((w for w in who.wounds if w.source == condition.name and not w.spot and w.cost), None)
    if earlier:
        play.put(who.with_(replace(earlier, size=earlier.size + damage)))
    else:
        wound = play.wound(who, damage, cause=condition.name)
        if condition.secret:
            play.put(play[who.id].with_(replace(wound, shown_source="")))
    line = (Name(who.id), " suffers", Mark(f" {damage}", "harm", who.id), f" from {condition.name}.")
    play.report(Report(line, who.id, private=condition.secret))


def _settle(play: Play, bearer: str, old: Condition, new: Condition | None) -> None:
    if new is None:
        play.put(play[bearer].without(old.id))
        play.report(Report((Name(bearer), f": {old.name} ends."), bearer, private=old.secret))
    elif new is not old:
        play.put(play[bearer].with_(new))


def duration(condition: Condition, anchor_name: str) -> str:
    if condition.rounds is not None:
        return counted(condition.rounds, "round") if condition.rounds else "ends this round"
    if not condition.until:
        return ""
    return f"until the {condition.until} of {anchor_name}'s turn" if anchor_name else "for now"
