"""Carrying wounds and armor over from one body to another, so that no change of body breaks anybody."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.body import Body
from rules.fields import fields_of
from rules.state import ArmorPiece, Combatant, Wound

S = TypeVar("S", bound=Struct)


class Reshaping:
    def __init__(self, old: Body, new: Body) -> None:
        self._old, self._new = old, new
        self.body = new.name
        self._added = [spot for spot in new.spots if spot.name not in old.spot_named]
        # Between versions of one body, a spot was renamed if a new one has its place on the chart.
        self._renamed: dict[str, str] = {}
        heirs = list(self._added) if old.name == new.name else []
        for spot in old.spots:
            heir = next((each for each in heirs if (each.low, each.high) == (spot.low, spot.high)), None)
            if heir and spot.name not in new.spot_named:
                self._renamed[spot.name] = heir.name
                heirs.remove(heir)

    @property
    def matters(self) -> bool:
        return self._old.spot_named.keys() != self._new.spot_named.keys()

    def combatant(self, who: Combatant) -> Combatant:
        who = replace(who, body=self.body)
        if not self.matters:
            return who
        return replace(
            who, armor=tuple(map(self.piece, who.armor)), wounds=tuple(map(self._wound, who.wounds))
        )

    def piece(self, piece: ArmorPiece) -> ArmorPiece:
        """What covered the whole body, or the whole of a location, still does.

        A spot that the body lacks stays listed, and does nothing until somebody else wears the piece.
        """
        if not self.matters:
            return piece
        bare = {spot.location for spot in self._old.spots if spot.name not in piece.covers}
        if not bare:
            return replace(self._respotted(piece), covers=tuple(self._new.spot_named))
        whole = {spot.location for spot in self._old.spots} - bare
        piece = self._respotted(piece)
        grown = [
            spot.name for spot in self._added if spot.location in whole and spot.name not in piece.covers
        ]
        return replace(piece, covers=(*piece.covers, *grown))

    def _wound(self, wound: Wound) -> Wound:
        """Where its spot has gone, it moves within its location, or else to the body as a whole."""
        spot = self._renamed.get(wound.spot, wound.spot)
        if spot and spot not in self._new.spot_named:
            was = self._old.spot_named.get(spot)
            spot = next((each.name for each in self._new.spots if was and each.location == was.location), "")
        return replace(wound, spot=spot)

    def _respotted(self, value: S) -> S:
        """With the new names in every field that is declared to hold spots."""
        changes: dict[str, Any] = (
            {"data": self._respotted(value.data)} if isinstance(value, ArmorPiece) else {}
        )
        for name, field in fields_of(type(value)).items():
            held = getattr(value, name)
            if field.kind == "spot":
                changes[name] = self._renamed.get(held, held)
            elif field.kind == "spots":
                changes[name] = tuple(dict.fromkeys(self._renamed.get(spot, spot) for spot in held))
            elif field.kind == "table":
                changes[name] = tuple(map(self._respotted, held))
        return replace(value, **changes)
