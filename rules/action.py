"""Commands, and the declarations of the actions that they name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import UNSET, Struct

from rules.fields import Choice

if TYPE_CHECKING:
    from rules.play import Play
    from rules.ruleset import Ruleset
    from rules.state import Combatant

Inputs = TypeVar("Inputs", bound=Struct)


class Command(Struct, frozen=True, omit_defaults=True):
    action: str
    actors: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    inputs: dict[str, Any] = {}
    rulings: dict[str, int | str] = {}  # the GM's last word on what `Play.ruling` asks


class Tweak(Struct, frozen=True):
    """How one declared input looks for this actor and target."""

    choices: tuple[Choice, ...] | None = None
    default: Any = UNSET
    main: bool | None = None
    hidden: bool = False
    label: str = ""
    help: str = ""


class Offer(Struct, frozen=True):
    inputs: Mapping[str, Tweak] = {}
    unavailable: str = ""  # why the action cannot be taken now


class Chance(Struct, frozen=True):
    outcome: str
    chance: float
    tone: Literal["hit", "partial", "miss"]


@dataclass(frozen=True, slots=True)
class Action(Generic[Inputs]):
    key: str
    label: str
    inputs: type[Inputs]  # every field has a default, so that a form can be offered before it is filled in
    run: Callable[["Play", Inputs], None]
    actor: Literal["needed", "optional", "none"] = "none"
    # "each": run once for every target. "all": run once, with `play.targets`.
    target: Literal["each", "all", "none"] = "each"
    # Where its button goes. One on a wound, piece or gear gets that thing's id as the input `item`.
    place: Literal["panel", "wound", "armor", "gear", "none"] = "none"
    applies: Callable[["Ruleset", "Combatant", Any], bool] | None = None  # to this wound, piece or gear
    offer: Callable[["Play", Inputs], Offer] | None = None  # given the inputs chosen so far
    odds: Callable[["Play", Inputs], tuple[Chance, ...]] | None = None
    # Which of the campaign's permissions lets a player use it, as their own character.
    players: Literal["", "attack", "treatment", "turn"] = ""
    verb: str = ""  # for the panel's title: Brannoc "attacks" Bandit 2
    shortcut: str = ""
