"""What a campaign lets its players see and do."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict

from rules.fields import about

Detail = Literal["names", "words", "numbers"]
Permission = Literal["approve", "allow", "off"]

_DETAIL = {"names": "Names only", "words": "Words (“Hurt, bleeding”)", "numbers": "Numbers and steps"}
_PERMISSION = {"approve": "Waits for my approval", "allow": "Applies at once", "off": "Off"}


class Sharing(Struct, frozen=True):
    foes: Annotated[Detail, about("Players see of foes", labels=_DETAIL, main=True)] = "words"
    party: Annotated[Detail, about("Players see of each other", labels=_DETAIL, main=True)] = "numbers"
    attack: Annotated[Permission, about("A player's attack", labels=_PERMISSION, main=True)] = "approve"
    treatment: Annotated[Permission, about("A player's bandage", labels=_PERMISSION, main=True)] = "approve"
    turn: Annotated[Permission, about("Own initiative and End turn", labels=_PERMISSION, main=True)] = "allow"

    def changes(self) -> dict[str, str]:
        """As a campaign stores it: only what differs from the defaults."""
        return {name: value for name, value in asdict(self).items() if value != getattr(Sharing(), name)}


class Viewer(Struct, frozen=True):
    role: Literal["gm", "player", "display"]
    sharing: Sharing
    characters: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def detail(self, combatant_id: str, *, in_party: bool, hidden: bool) -> Detail:
        """How much of one combatant this viewer gets."""
        if self.is_gm or combatant_id in self.characters:
            return "numbers"
        if hidden:
            return "names"
        return self.sharing.party if in_party else self.sharing.foes
