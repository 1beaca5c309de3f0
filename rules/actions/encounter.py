"""An encounter's life: prepared, running, paused, ended."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import kit, labels, turns
from rules.action import Action
from rules.actions import roster
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Nothing
from rules.trace import Report


class Named(Struct, frozen=True):
    name: Annotated[str, about("Name", required=True, main=True)] = ""


def prepare(play: Play, inputs: Named) -> None:
    """Name a new encounter. Party members among the targets get a seat; the others are copied as new."""
    play.change_fight(name=inputs.name)
    arrivals = []
    for who in play.targets:
        if who.side != "party":
            copy = kit.fresh_copy(play.ruleset, who, play.new_id)
            for item in copy.items:
                copy = copy.with_(play.ruleset.system.renew(play.ruleset, item))
            who = play.put(copy)
        arrivals.append(who.id)
    play.target_ids, explaining, play.explaining = tuple(arrivals), play.explaining, False
    roster.join(play, Nothing())
    play.explaining = explaining
    play.report(Report((f"Prepared {inputs.name}.",), private=True))


def rename(play: Play, inputs: Named) -> None:
    play.change_fight(name=inputs.name)


def start(play: Play, inputs: Nothing) -> None:
    fight = play.encounter
    if fight.status == "running":
        raise Refusal("This fight is already running.")
    if not fight.seats:
        raise Refusal("Add somebody to the encounter first.")
    play.change_fight(status="running")
    # Conditions may have come from another encounter since these seats were made.
    timed = {who.id for who in play.seated() if any(condition.until for condition in who.conditions)}
    play.mark_seats(*(replace(seat, timed=seat.combatant in timed) for seat in fight.seats))
    play.report(Report(("The fight goes on." if fight.round else "The fight begins.",)))
    if not fight.round:
        labels.close_gaps(play)
        turns.begin_round(play)


def pause(play: Play, inputs: Nothing) -> None:
    if play.encounter.status != "running":
        raise Refusal("This fight is not running.")
    play.change_fight(status="paused")
    play.report(Report(("The fight is paused.",)))


def end(play: Play, inputs: Nothing) -> None:
    """Wounds and wear stay. What waits on a turn goes, since no turn will come, and the party regroups."""
    if play.encounter.status not in ("running", "paused"):
        raise Refusal("This fight is not running.")
    for who in play.seated():
        lasting = tuple(replace(c, until="", anchor="") for c in who.conditions if c.rounds or not c.until)
        is_back = who.side == "party" and who.fate in ("fled", "surrendered")
        if lasting != who.conditions or is_back:
            play.put(replace(who, conditions=lasting, fate="" if is_back else who.fate))
    turns.for_everyone(play, "over", play.ruleset.system.fight_ends)
    play.change_fight(status="ended", turn="", shown_turn="", interrupted=())
    play.report(Report(("The fight is over.",)))


def delete(play: Play, inputs: Nothing) -> None:
    play.change_fight(status="deleted")
    play.report(Report((f"Deleted {play.encounter.name}.",), private=True))


ACTIONS: tuple[Action[Any], ...] = (
    Action("prepare", "Prepare", Named, prepare, target="all"),
    Action("rename", "Rename", Named, rename, target="none"),
    Action("start", "Start", Nothing, start, target="none"),
    Action("pause", "Pause", Nothing, pause, target="none"),
    Action("end", "End fight", Nothing, end, target="none"),
    Action("delete", "Delete encounter", Nothing, delete, target="none"),
)
