"""Putting a suit on in a fight takes rounds, and it does nothing until it is on."""

from msgspec.structs import replace

from rules.play import Play
from rules.state import ArmorPiece, Combatant
from rules.systems.psg.data import Armor
from rules.systems.psg.tables import TABLES
from rules.trace import Name, Report, Step, counted


def rounds_for(suit: Armor) -> int:
    return suit.ac + suit.pdr + TABLES.categories[suit.category].donning


def _set(play: Play, who: Combatant, piece: ArmorPiece, rounds: int) -> None:
    if rounds != piece.data.donning:
        play.put(play[who.id].with_(replace(piece, data=replace(piece.data, donning=rounds))))


def begin(play: Play, who: Combatant, piece: ArmorPiece) -> None:
    """After a piece is put on or taken off. Between fights nobody is counting."""
    data: Armor = piece.data
    fighting = play.fight and play.fight.status in ("running", "paused") and play.fight.seat(who.id)
    rounds = rounds_for(data) if fighting and data.slot == "suit" and piece.carried == "ready" else 0
    _set(play, who, piece, rounds)
    if rounds:
        time = counted(rounds, "round")
        working = f"{data.ac} AC + {data.pdr} PDR + {rounds - data.ac - data.pdr} for {data.category} armor"
        line = (Name(who.id), f" needs {time} to get into {piece.name}.")
        steps = (Step("Donning", (working,), time),)
        play.report(Report(line, who.id, "", (f"On in {time}",), steps, private=who.side != "party"))


def go_on(play: Play, who: Combatant) -> None:
    """One round's work."""
    for piece in who.armor:
        if piece.data.donning and piece.in_use and not play.ruleset.is_down(who):
            _set(play, who, piece, piece.data.donning - 1)
            if piece.data.donning == 1:
                line = (Name(who.id), f" has {piece.name} on.")
                play.report(Report(line, who.id, private=who.side != "party"))


def finish(play: Play, who: Combatant) -> None:
    for piece in who.armor:
        _set(play, who, piece, 0)
