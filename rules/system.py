"""The contract between a rule system and everything else. A system declares; the tracker loops."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from rules import reading
from rules.action import Action
from rules.body import Body
from rules.catalog import Bestiary, CatalogEntry
from rules.fields import about
from rules.state import ArmorPiece, Combatant, Condition, Fight, Gear, Nothing, Wound
from rules.tables import load

if TYPE_CHECKING:
    from rules.play import Play
    from rules.ruleset import Ruleset

AnyItem = TypeVar("AnyItem", bound=ArmorPiece | Gear)


class Options(Struct, frozen=True, kw_only=True):
    """What a campaign may change. Each system adds its own options and House values."""

    reroll_initiative: Annotated[bool, about("Roll initiative again each round")] = False
    rest_per_day: Annotated[int, about("Hit points healed by a day's rest", low=0, house=True)] = 2


class Stat(Struct, frozen=True):
    label: str
    value: str
    note: str = ""
    main: bool = False  # shown beside the figure; the others are one click away


class Gauge(Struct, frozen=True):
    value: int
    full: int


class Protection(Struct, frozen=True):
    """The armor at one spot."""

    state: Literal["bare", "sound", "worn", "ruined"] = "bare"
    summary: str = ""  # "7 slash · 2 crush · 5 pierce"
    breach: Literal["", "hole", "rent", "dent"] = ""


class System(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    tagline: ClassVar[str]

    # Frozen Structs in which every field has a default.
    options_type: ClassVar[type[Options]] = Options
    sheet_type: ClassVar[type[Struct]] = Nothing
    armor_type: ClassVar[type[Struct]] = Nothing
    gear_type: ClassVar[type[Struct]] = Nothing
    wound_type: ClassVar[type[Struct]] = Nothing

    # Must include "attack", whose input `weapon` takes a gear id, and "damage", with `amount` and `spot`.
    actions: ClassVar[tuple[Action[Any], ...]]
    conditions: ClassVar[tuple[Condition, ...]] = ()  # offered in the condition list

    spots_share_rows: ClassVar[bool] = False  # a second roll tells apart spots with the same faces
    locations_have_hit_points: ClassVar[bool] = False
    takes_stat_blocks: ClassVar[bool] = False  # d20 stat blocks from other tools make sense in it

    @abstractmethod
    def bodies(self) -> Sequence[Body]:
        """The first is called "humanoid"."""

    @abstractmethod
    def catalog(self, ruleset: "Ruleset") -> Sequence[CatalogEntry]: ...

    @cached_property
    def bestiary(self) -> Bestiary:
        return load(type(self).__module__.removesuffix(".system"), "creatures.toml", Bestiary)

    @cached_property
    def shipped_bodies(self) -> dict[str, Body]:
        return {body.name: body for body in self.bodies()}

    @property
    def has_hit_locations(self) -> bool:
        return bool(self.shipped_bodies["humanoid"].die)

    @cached_property
    def default_options(self) -> Options:
        """As they would read back from a form, so that a default of "1d2" equals a typed "d2"."""
        defaults = self.options_type()
        return reading.edit(defaults, to_builtins(defaults))

    def check_rules(self, ruleset: "Ruleset") -> None:  # noqa: B027
        """Refuse options that contradict each other, such as a chart with a gap."""

    # The GM's own gear

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        """What gear made from scratch starts as. Armor that names no spots covers its whole wearer."""
        return {
            "Weapon": Gear(name="", data=self.gear_type()),
            "Armor": ArmorPiece(name="", data=self.armor_type()),
        }

    # Where armor is a material made up as an item: the fields of `armor_type` that belong to the material.
    material_fields: ClassVar[tuple[str, ...]] = ()

    def materials(self, ruleset: "Ruleset") -> Mapping[str, Struct]:
        """The data of each shipped material, for the GM to copy."""
        return {}

    def made_of(self, ruleset: "Ruleset", material: str, data: Any) -> Iterable[CatalogEntry]:
        """The range of armor in one of the GM's materials."""
        return ()

    # Turns

    @abstractmethod
    def initiative(self, play: "Play", who: Combatant) -> float:
        """Higher goes first."""

    def turn_cost(self, ruleset: "Ruleset") -> int | None:
        """Where the order is a countdown of points: the cost of a turn in which nothing was paid for."""
        return None

    def round_starts(self, play: "Play", who: Combatant) -> None:  # noqa: B027
        """For each combatant in the fight."""

    def turn_starts(self, play: "Play", who: Combatant) -> None:  # noqa: B027
        """For the one whose turn it is."""

    def round_ends(self, play: "Play", who: Combatant) -> None:  # noqa: B027
        """For each combatant in the fight, after its wounds have bled. Also while time passes."""

    def fight_ends(self, play: "Play", who: Combatant) -> None:  # noqa: B027
        """Forget what lasts only for one fight."""

    def shrinks_from(self, fight: Fight, actor: Combatant, target: Combatant) -> bool:
        """Whether the actor must choose another target for now. Forecasts then choose one."""
        return False

    # Wounds

    def is_down(self, ruleset: "Ruleset", who: Combatant) -> bool:
        return who.hp <= 0

    def unusable(self, ruleset: "Ruleset", who: Combatant) -> Sequence[str]:
        """The names of the locations that no longer work."""
        return ()

    def regrade(self, ruleset: "Ruleset", who: Combatant, wound: Wound) -> Wound:
        """Work out again what follows from a wound's size and spot, after the GM edits it."""
        return wound

    def blood_loss(self, ruleset: "Ruleset", who: Combatant, wound: Wound) -> int:
        """What a bleeding wound costs at the coming round's end."""
        return 1

    def bleeds_on(self, ruleset: "Ruleset", who: Combatant, wound: Wound) -> bool:
        """Whether a wound that has just bled has more to lose."""
        return True

    def treatments(self, ruleset: "Ruleset", wound: Wound) -> Sequence[str]:
        """What would stop this wound bleeding, the most ordinary first."""
        return ("bandage",)

    # Items

    def refit(self, ruleset: "Ruleset", who: Combatant, old: AnyItem, new: AnyItem) -> AnyItem:
        """Check an item that is being equipped or edited, and work out what follows from the edit."""
        return new

    def carried(self, play: "Play", who: Combatant, item: ArmorPiece | Gear) -> None:  # noqa: B027
        """After an item is drawn, put on, stowed or dropped."""

    def renew(self, ruleset: "Ruleset", item: AnyItem) -> AnyItem:
        """The same item, new."""
        return replace(item, integrity=item.max_integrity, mark="")

    def unrepairable(self, ruleset: "Ruleset", item: ArmorPiece | Gear) -> str:
        """Why it can only be replaced, if so."""
        return ""

    # What the screens show. Players see these only for combatants whose numbers they may know.

    @abstractmethod
    def stats(self, ruleset: "Ruleset", who: Combatant) -> Sequence[Stat]: ...

    @abstractmethod
    def describe_item(self, ruleset: "Ruleset", who: Combatant, item: ArmorPiece | Gear) -> str:
        """One short line: "slash 2d8 · +72"."""

    def describe_wound(self, ruleset: "Ruleset", who: Combatant, wound: Wound) -> str:
        """One short line: "Bleeds 1 a round, 6 more"."""
        return f"Bleeds {self.blood_loss(ruleset, who, wound)} a round" if wound.bleeding else ""

    def gauge(self, ruleset: "Ruleset", item: ArmorPiece | Gear) -> Gauge | None:
        """How much of an item is left; None where it does not wear."""
        if item.integrity is None or not item.max_integrity:
            return None
        return Gauge(0 if item.ruined else item.integrity, item.max_integrity)

    def protection(self, ruleset: "Ruleset", who: Combatant, spot: str) -> Protection:
        """By default the state of the worst piece still in use; a system adds its summary."""
        pieces = who.worn_at(spot)
        if not pieces:
            ruined = any(spot in piece.covers and piece.carried == "ready" for piece in who.armor)
            return Protection("ruined" if ruined else "bare")
        gauges = [self.gauge(ruleset, piece) for piece in pieces]
        half_gone = any(gauge and gauge.value * 2 <= gauge.full for gauge in gauges)
        return Protection("worn" if half_gone or any(piece.mark for piece in pieces) else "sound")
