"""Whose turn it is. A seat remembers whether it has acted, so reordering never skips or repeats a turn."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import conditions, wounds
from rules.asking import Ask, Choose
from rules.play import Play, Unanswered
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight, Seat
from rules.trace import Mark, Name, Report


def takes_turns(ruleset: Ruleset, who: Combatant) -> bool:
    """The downed are skipped, but a player always gets a say."""
    return who.present and not (who.fate or who.retired) and (who.side == "party" or not ruleset.is_down(who))


def is_waiting(fight: Fight, seat: Seat) -> bool:
    """In a countdown, for as long as it has points left."""
    return seat.done_round < fight.round and not (seat.spent and (seat.points or 0) <= 0)


def roll_initiative(play: Play, who: Combatant) -> float:
    outer, play.scope = play.scope, f"{play.scope}initiative/{who.id}/"
    try:
        return round(play.ruleset.system.initiative(play, who), 6)
    finally:
        play.scope = outer


def roll_for(play: Play, seats: list[Seat]) -> None:
    """Everyone whose dice the table rolls is asked at once, so that no phone waits on another."""
    rolled: list[Seat] = []
    asks: list[Ask | Choose] = []
    for seat, who in zip(seats, play.many(seat.combatant for seat in seats), strict=True):
        try:
            rolled.append(replace(seat, initiative=roll_initiative(play, who) if who.present else None))
        except Unanswered as unanswered:
            asks += unanswered.asks
    if asks:
        raise Unanswered(asks)
    play.reseat(*rolled)


def begin_round(play: Play) -> None:
    play.change_fight(round=play.round + 1, turn="")
    seats = play.encounter.seats
    if any(seat.spent for seat in seats):
        play.reseat(*(replace(seat, spent=0) for seat in seats))
    reroll = play.options.reroll_initiative and play.round > 1
    if unrolled := [seat for seat in play.encounter.seats if reroll or seat.initiative is None]:
        roll_for(play, unrolled)
    for_everyone(play, "start", play.ruleset.system.round_starts)
    if not _give_turn(play):
        play.change_fight(shown_turn="")


def end_turn(play: Play, cost: int | None = None) -> None:
    """`cost` is what the GM typed for this turn, where the order is a countdown."""
    fight = play.encounter
    seat = fight.seat(fight.turn)
    if seat is None:
        return
    conditions.turn_ends(play, fight.turn)
    usual_cost = play.ruleset.system.turn_cost(play.ruleset)
    if usual_cost is None:
        play.mark_seats(replace(seat, done_round=fight.round))
    elif cost is not None or not fight.paid:
        play.reseat(replace(seat, spent=seat.spent + (usual_cost if cost is None else cost)))


def advance(play: Play) -> None:
    """Move on from a turn that is over, ending the round if it was the last."""
    while play.encounter.interrupted:
        *others, resumed = play.encounter.interrupted
        play.change_fight(interrupted=tuple(others))
        if play.encounter.seat(resumed) and takes_turns(play.ruleset, play[resumed]):
            mark_turn(play, play[resumed])
            return
    if not _give_turn(play):
        play.report(Report((f"Round {play.round} ends.",)))
        for_everyone(play, "end", pass_round)
        begin_round(play)


def mark_turn(play: Play, who: Combatant) -> None:
    shown = play.encounter.shown_turn if who.hidden else who.id
    play.change_fight(turn=who.id, shown_turn=shown, paid=False)


def begin_turn(play: Play, combatant_id: str) -> None:
    mark_turn(play, play[combatant_id])
    _scoped(play, "turn", combatant_id, play.ruleset.system.turn_starts)


def _give_turn(play: Play) -> bool:
    fight = play.encounter
    skipped: list[Seat] = []
    found = False
    for seat in fight.seats:
        if not is_waiting(fight, seat):
            continue
        if len(skipped) == 1:  # where one has fallen many may have, and one batch is cheaper than one each
            play.prefetch(other.combatant for other in fight.seats)
        conditions.turn_starts(play, seat.combatant)
        if found := takes_turns(play.ruleset, play[seat.combatant]):
            if seat.holding:
                play.reseat(replace(seat, holding=False))
            begin_turn(play, seat.combatant)
            break
        conditions.turn_ends(play, seat.combatant)
        skipped.append(replace(seat, done_round=fight.round, holding=False))
    if skipped:
        play.mark_seats(*skipped)
    if not found:
        play.change_fight(turn="")
    return found


def pass_round(play: Play, who: Combatant, *, in_turns: bool = True) -> None:
    """One round's end for one combatant."""
    ruleset = play.ruleset
    was_down = not play.explaining or ruleset.is_down(who)
    lost = wounds.bleed(play, who)
    if lost and play.explaining:
        play.report(Report((Name(who.id), " bleeds", Mark(f" {lost}", "harm", who.id), "."), who.id))
    ruleset.system.round_ends(play, play[who.id])
    if play[who.id].conditions:
        conditions.round_ends(play, play[who.id], in_turns=in_turns)
    if not was_down and ruleset.is_down(play[who.id]):
        play.report(Report((Name(who.id), " is down."), who.id))


def for_everyone(play: Play, moment: str, hook: Callable[[Play, Combatant], None]) -> None:
    for who in play.seated():
        if who.present and not who.retired:
            _scoped(play, moment, who.id, hook)


def _scoped(play: Play, moment: str, combatant_id: str, hook: Callable[[Play, Combatant], None]) -> None:
    outer = play.scope, play.actor_id
    play.scope, play.actor_id = f"{moment}/{combatant_id}/", ""
    hook(play, play[combatant_id])
    play.scope, play.actor_id = outer
