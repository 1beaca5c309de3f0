"""Turns and initiative."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import conditions, turns
from rules.action import Action
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Fight, Nothing, Seat
from rules.trace import Name, Report, figure


def _running(play: Play) -> Fight:
    if play.encounter.status != "running":
        raise Refusal("This fight is not running.")
    return play.encounter


def _seat(play: Play, combatant_id: str) -> Seat:
    seat = play.encounter.seat(combatant_id)
    if seat is None:
        raise Refusal("That combatant is no longer in this encounter.", "targets")
    return seat


class Next(Struct, frozen=True):
    cost: Annotated[int | None, about("Cost of this turn", "In a countdown of points.", low=1)] = None


def next_turn(play: Play, inputs: Next) -> None:
    _running(play)
    turns.end_turn(play, inputs.cost)
    turns.advance(play)


def end_own_turn(play: Play, inputs: Nothing) -> None:
    fight = _running(play)
    if fight.turn == play.actor_id:
        next_turn(play, Next())
    elif fight.shown_turn != play.actor_id:  # a refusal while it still shows would betray a hidden foe
        raise Refusal("Your turn has already passed.")


def hold(play: Play, inputs: Nothing) -> None:
    fight = _running(play)
    if fight.turn != play.target_id:
        raise Refusal("Only the one whose turn it is can hold.")
    play.reseat(replace(_seat(play, fight.turn), holding=True, done_round=fight.round))
    play.report(Report((Name(fight.turn), " holds."), fight.turn))
    turns.advance(play)


def step_in(play: Play, inputs: Nothing) -> None:
    """Act now, just ahead of the one whose turn it is, who then goes on."""
    fight, seat = _running(play), _seat(play, play.target_id)
    if not seat.holding:
        raise Refusal("Only one who is holding can step in.")
    play.reseat(replace(seat, holding=False, done_round=fight.round - 1))
    if fight.seat(fight.turn):
        if not play.ruleset.system.turn_cost(play.ruleset):
            _put_before(play, seat.combatant, fight.turn)
        play.change_fight(interrupted=(*fight.interrupted, fight.turn))
    if seat.done_round == fight.round:
        turns.mark_turn(play, play.target)
    else:  # held over from the last round, so this is its turn in this one
        conditions.turn_starts(play, seat.combatant)
        turns.begin_turn(play, seat.combatant)
    play.report(Report((Name(seat.combatant), " steps in."), seat.combatant))


class Move(Struct, frozen=True):
    before: Annotated[str, about("Before", kind="combatant", blank="last")] = ""


def move(play: Play, inputs: Move) -> None:
    if inputs.before != play.target_id:
        _put_before(play, play.target_id, inputs.before)


def _put_before(play: Play, moved_id: str, before_id: str) -> None:
    """Take the neighbor's initiative, unless the mover's own already fits, and settle the ties."""
    moved = _seat(play, moved_id)
    others = [seat for seat in play.encounter.seats if seat is not moved]
    place = others.index(_seat(play, before_id)) if before_id else len(others)
    neighbors = others[max(0, place - 1) : place + 1]
    if neighbors and all(seat.points != moved.points for seat in neighbors):
        points = neighbors[-1].points
        moved = replace(moved, initiative=None if points is None else points + moved.spent)
    order = [*others[:place], moved, *others[place:]]
    tied = [seat for seat in order if seat.points == moved.points]
    slots = sorted(seat.tiebreak for seat in tied)
    play.reseat(*(replace(seat, tiebreak=slot) for seat, slot in zip(tied, slots, strict=True)))


class Initiative(Struct, frozen=True):
    value: Annotated[float | None, about("Initiative", blank="roll for me", main=True)] = None
    together: Annotated[bool, about("One roll for them all", gm_only=True)] = False


def set_initiative(play: Play, inputs: Initiative) -> None:
    """For the targets, or for everyone when there are none."""
    chosen = play.targets or play.seated()
    seats = [_seat(play, who.id) for who in chosen]
    value = inputs.value
    if value is None and inputs.together and chosen:
        value = turns.roll_initiative(play, chosen[0])
    if value is None:
        turns.roll_for(play, seats)
    else:
        play.reseat(*(replace(seat, initiative=value) for seat in seats))


def own_initiative(play: Play, inputs: Initiative) -> None:
    if _seat(play, play.actor_id).initiative is not None and inputs.value is None:
        raise Refusal("Your initiative is already rolled. Type a number to correct it.", "value")
    play.target_ids = (play.actor_id,)
    set_initiative(play, inputs)
    value = figure(_seat(play, play.actor_id).initiative or 0)
    play.report(Report((Name(play.actor_id), f" takes initiative {value}."), play.actor_id, private=True))


ACTIONS: tuple[Action[Any], ...] = (
    Action("next", "Next turn", Next, next_turn, target="none"),
    Action("end_turn", "End turn", Nothing, end_own_turn, actor="needed", target="none", players="turn"),
    Action("hold", "Hold", Nothing, hold),
    Action("step_in", "Step in", Nothing, step_in),
    Action("move", "Move", Move, move),
    Action("initiative", "Initiative", Initiative, set_initiative, target="all"),
    Action(
        "own_initiative",
        "Initiative",
        Initiative,
        own_initiative,
        actor="needed",
        target="none",
        players="turn",
    ),
)
