"""What every import has in common: it is checked, shown, and then applied whole or not at all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from django.contrib.auth.models import User
from msgspec import Struct

from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.systems import SYSTEM_IDS
from tracker.models import Campaign, Import
from tracker.store.loading import Game, library_ruleset

MAX_SHOWN = 100
MAX_REMARKS = 1000  # enough for one about every monster of a large bestiary


class Destination(Struct, frozen=True):
    """Where creatures go: a game's encounter or party, or else the owner's library."""

    owner: User
    ruleset: Ruleset | None = None
    game: Game | None = None

    @classmethod
    def of(cls, owner: User, system_id: str, campaign: Campaign | None, encounter_id: str) -> "Destination":
        if campaign:
            game = Game.load(campaign, encounter_id)
            return cls(owner, game.ruleset, game)
        if encounter_id:
            raise Refusal("Name the campaign that the encounter belongs to.", "campaign")
        if system_id and system_id not in SYSTEM_IDS:
            raise Refusal(f"Choose a rule system: {', '.join(SYSTEM_IDS)}.", "system")
        return cls(owner, library_ruleset(owner.pk, system_id) if system_id else None)

    @property
    def rules(self) -> Ruleset:
        if self.ruleset is None:
            raise Refusal("Choose the library, party or encounter that these creatures go to.", "system")
        return self.ruleset

    @property
    def name(self) -> str:
        if self.game is None:
            return f"your {self.rules.system.name} library"
        return self.game.fight.name if self.game.fight else f"the party of {self.game.campaign.name}"


class Progress(Struct, frozen=True):
    done: int
    total: int


class Remark(Struct, frozen=True):
    place: str  # "Row 7, column D (Gear)"
    message: str


class Line(Struct, frozen=True):
    name: str
    detail: str


class Preview(Struct):
    kind: str
    summary: str = ""
    # Each list stops at its limit, and its count goes on.
    lines: list[Line] = []
    line_count: int = 0
    problems: list[Remark] = []  # any one of these stops the import
    problem_count: int = 0
    remarks: list[Remark] = []  # what will be left out, or kept only as notes
    remark_count: int = 0

    def show(self, name: str, detail: str) -> None:
        self.line_count += 1
        if self.line_count <= MAX_SHOWN:
            self.lines.append(Line(name, detail))

    def object(self, place: str, message: str) -> None:
        self.problem_count += 1
        if self.problem_count <= MAX_SHOWN:
            self.problems.append(Remark(place, message))

    def remark(self, place: str, message: str) -> None:
        self.remark_count += 1
        if self.remark_count <= MAX_REMARKS:
            self.remarks.append(Remark(place, message))


class Plan(ABC):
    def __init__(self, kind: str, destination: Destination) -> None:
        self.preview, self.destination = Preview(kind), destination

    @abstractmethod
    def check(self) -> Iterator[Progress]:
        """Read everything and fill in the preview. Nothing is stored."""

    @abstractmethod
    def apply(self, record: Import) -> None:
        """Store what was checked, and note in `record` what there is to take back."""
