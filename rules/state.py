"""The game as immutable values. `sheet` and `data` hold each system's own Structs."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.fields import about

Carried = Literal["ready", "stowed", "dropped"]
Side = Literal["party", "allies", "foes", "others"]
Fate = Literal["", "dead", "fled", "surrendered"]
Modified = Literal["attack", "defense", "damage"]

SIDES = {"party": "Party (a player's)", "allies": "Ally", "foes": "Foe", "others": "Third side"}
FATES = {"": "In the fight", "dead": "Dead", "fled": "Fled", "surrendered": "Surrendered"}


class Nothing(Struct, frozen=True):
    """For a system with nothing of its own to keep, or an action with no inputs."""


class Wound(Struct, frozen=True, kw_only=True):
    id: str
    size: Annotated[int, about("Size", low=0, main=True, required=True)]
    spot: Annotated[str, about("Where", kind="spot", blank="whole body", main=True)] = ""
    damage_type: str = ""
    grade: str = ""
    bleeding: Annotated[bool, about("Bleeding", main=True)] = False
    rounds: int = 0  # round ends that it has bled through
    bled: Annotated[int, about("Blood lost", low=0)] = 0
    healed: Annotated[int, about("Healed", low=0)] = 0
    treatment: str = ""
    source: str = ""
    shown_source: str = ""  # as the players knew it when the blow fell
    dealt_by: str = ""
    encounter: str = ""
    position: int = 0
    data: Any = Nothing()

    @property
    def cost(self) -> int:
        """Hit points still missing because of this wound."""
        return max(0, self.size + self.bled - self.healed)

    @property
    def open_size(self) -> int:
        """Healing closes the wound first, and then makes up for the blood."""
        return max(0, self.size - self.healed)


class Item(Struct, frozen=True, kw_only=True):
    id: str = ""
    name: Annotated[str, about("Name", main=True, required=True)]
    integrity: Annotated[int | None, about("Hit points", low=0, main=True)] = None  # None: it does not wear
    max_integrity: Annotated[int | None, about("Hit points when new", low=1)] = None
    mark: Annotated[
        Literal["", "damaged", "ruined"], about("State", labels={"": "Sound", "damaged": "", "ruined": ""})
    ] = ""
    carried: Carried = "ready"
    position: int = 0  # the order put on
    data: Any = Nothing()

    @property
    def ruined(self) -> bool:
        return self.integrity == 0 or self.mark == "ruined"

    @property
    def in_use(self) -> bool:
        return self.carried == "ready" and self.integrity != 0 and self.mark != "ruined"


class ArmorPiece(Item, frozen=True, kw_only=True):
    covers: Annotated[tuple[str, ...], about("Covers", kind="spots")] = ()


class Gear(Item, frozen=True, kw_only=True):
    """A weapon, ammunition, or anything else that is carried rather than worn."""

    total: Annotated[
        int | None, about("Attack total", "From the paper sheet; replaces the worked-out bonus.", main=True)
    ] = None
    hand: Annotated[
        Literal["right", "left", "both", ""],
        about("Held in", labels={"right": "Right hand", "left": "Left hand", "both": "Both", "": "No hand"}),
    ] = "right"
    quantity: Annotated[int | None, about("Count", low=0)] = None
    routine: Annotated[
        int, about("Attacks in a routine", "2 for the claws of claw, claw, bite.", low=0, high=12)
    ] = 0


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Lasts `rounds` round ends and then until `until` of `anchor`'s turn; with neither, until removed."""

    id: str = ""
    name: str
    rounds: int | None = None
    until: Literal["", "start", "end"] = ""
    anchor: str = ""
    armed: bool = False  # the anchor's turn has begun since this was applied
    per_round: str = ""  # dice of damage at each round's end, past any armor
    attack: int = 0
    defense: int = 0
    damage: int = 0
    helpless: bool = False  # counts as down
    secret: bool = False  # only the GM sees it
    data: dict[str, int | str] = {}  # a system's own bookkeeping


T = TypeVar("T", Wound, ArmorPiece, Gear, Condition)


def _swapped(entries: tuple[T, ...], new: T) -> tuple[T, ...]:
    return tuple([new if old.id == new.id else old for old in entries])


class Combatant(Struct, frozen=True, kw_only=True):
    id: str = ""
    name: Annotated[str, about("Name", main=True, required=True)]
    max_hp: Annotated[int, about("Hit points", low=1, main=True, required=True)]
    side: Annotated[Side, about("Side", labels=SIDES, main=True)] = "foes"
    rolls: Annotated[
        Literal["app", "table"], about("Dice", labels={"app": "App rolls", "table": "Table rolls"}, main=True)
    ] = "app"
    fate: Annotated[Fate, about("Status", labels=FATES)] = ""
    alias: Annotated[str, about("Shown to players as", blank="its name")] = ""
    hidden: Annotated[bool, about("Hidden from players")] = False
    present: Annotated[bool, about("Here tonight")] = True
    hp_dice: Annotated[str, about("Hit dice", "For copies with rolled hit points.", kind="dice")] = ""
    body: Annotated[str, about("Body", kind="choice")] = "humanoid"
    notes: Annotated[str, about("Private notes", kind="long")] = ""
    retired: bool = False
    last_target: str = ""
    last_weapon: str = ""
    sheet: Any = Nothing()
    conditions: tuple[Condition, ...] = ()
    armor: tuple[ArmorPiece, ...] = ()
    gear: tuple[Gear, ...] = ()
    wounds: tuple[Wound, ...] = ()

    @property
    def hp(self) -> int:
        left = self.max_hp
        for wound in self.wounds:
            left -= wound.cost
        return left

    @property
    def shown_name(self) -> str:
        """What players call it."""
        return "Something unseen" if self.hidden else self.alias or self.name

    @property
    def items(self) -> tuple[ArmorPiece | Gear, ...]:
        return (*self.gear, *self.armor)

    def worn_at(self, spot: str) -> list[ArmorPiece]:
        """The pieces that protect a spot now, in the order put on."""
        return [piece for piece in self.armor if spot in piece.covers and piece.in_use]

    def modifier(self, what: Modified) -> int:
        return sum([getattr(condition, what) for condition in self.conditions]) if self.conditions else 0

    def without_secrets(self) -> Self:
        """As its own player knows it."""
        return replace(self, conditions=tuple(c for c in self.conditions if not c.secret))

    def condition(self, name: str) -> Condition | None:
        return next((c for c in self.conditions if c.name.casefold() == name.casefold()), None)

    def item(self, item_id: str) -> ArmorPiece | Gear:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refusal("That item is no longer there.", "item")

    def wound(self, wound_id: str) -> Wound:
        for wound in self.wounds:
            if wound.id == wound_id:
                return wound
        raise Refusal("That wound is no longer there.", "item")

    def with_(self, changed: Wound | ArmorPiece | Gear | Condition) -> Self:
        """With `changed` in place of the entry that has its id."""
        if isinstance(changed, ArmorPiece):
            return replace(self, armor=_swapped(self.armor, changed))
        if isinstance(changed, Gear):
            return replace(self, gear=_swapped(self.gear, changed))
        if isinstance(changed, Wound):
            return replace(self, wounds=_swapped(self.wounds, changed))
        return replace(self, conditions=_swapped(self.conditions, changed))

    def without(self, entry_id: str) -> Self:
        return replace(
            self,
            armor=tuple(piece for piece in self.armor if piece.id != entry_id),
            gear=tuple(gear for gear in self.gear if gear.id != entry_id),
            wounds=tuple(wound for wound in self.wounds if wound.id != entry_id),
            conditions=tuple(condition for condition in self.conditions if condition.id != entry_id),
        )

    def with_sheet(self, **changes: Any) -> Self:
        return replace(self, sheet=replace(self.sheet, **changes))


class Seat(Struct, frozen=True, kw_only=True):
    """A combatant's place in one encounter's order."""

    id: str
    combatant: str
    initiative: float | None = None
    tiebreak: int = 0
    spent: int = 0  # points paid this round, where the order is a countdown
    done_round: int = 0  # the last round in which its turn was over
    holding: bool = False
    timed: bool = False  # it has a condition that waits on somebody's turn, so each turn must load it

    @property
    def points(self) -> float | None:
        return None if self.initiative is None else self.initiative - self.spent


def in_order(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(sorted(seats, key=lambda s: (s.initiative is None, -(s.points or 0), s.tiebreak, s.id)))


class Fight(Struct, frozen=True, kw_only=True):
    id: str
    name: Annotated[str, about("Name", main=True, required=True)]
    status: Literal["prepared", "running", "paused", "ended", "deleted"] = "prepared"
    round: int = 0
    turn: str = ""
    shown_turn: str = ""  # stays put while a hidden combatant acts
    interrupted: tuple[str, ...] = ()  # whose turns go on after those who stepped in
    paid: bool = False  # whether this turn has cost any points yet
    labels: dict[str, int] = {}  # the highest number given to each name, so that none comes back
    seats: tuple[Seat, ...] = ()

    def seat(self, combatant_id: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.combatant == combatant_id), None)


class LazyCombatants(Mapping[str, Combatant]):
    """Combatants that are fetched on first use, and cheaper by the batch."""

    @abstractmethod
    def prefetch(self, ids: Iterable[str]) -> None: ...


class State(Struct, frozen=True):
    combatants: Mapping[str, Combatant]
    fight: Fight | None = None
    library: Mapping[str, Combatant] = {}  # the GM's own creatures, by id
    seed: str = ""  # new ids derive from it, so resolving again gives the same ones
    party: Callable[[], Iterable[str]] = tuple  # its ids, which are seldom needed
