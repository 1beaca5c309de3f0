"""What happened and why, as data. It names combatants by id, so each viewer gets only what they may know."""

from collections.abc import Iterable

from msgspec import Struct

from rules.asking import Roll
from rules.state import Combatant, Modified


class Name(Struct, frozen=True, tag="name"):
    id: str


class Mark(Struct, frozen=True, tag="mark", omit_defaults=True):
    """Words with a tone ("harm", "good", "dim"). With `of`, only those who know that combatant see them."""

    text: str
    tone: str = ""
    of: str = ""


Part = str | Name | Mark | Roll
Text = tuple[Part, ...]
Term = tuple[int, str]  # one part of a sum, and the reason for it
Terms = list[Term]

BY_THE_GM = "set by the GM"


class Step(Struct, frozen=True, omit_defaults=True):
    """One row of the working: "Armor | Chain Mail 5 + 2 against slash | −7"."""

    label: str
    parts: Text
    result: str = ""
    # Whose numbers it gives away. None stands for everyone in the report; () for nobody.
    reveals: tuple[str, ...] | None = None
    rule: str = ""  # the option or House value that it used, or `Ruleset.rule_of` for a body
    note: str = ""  # set by `Play.report`: "house rule" or "changed rule"


class Report(Struct, frozen=True, omit_defaults=True):
    """One line of the log. Its plain strings are public: numbers and gear go in a `Mark` with `of`."""

    line: Text
    subject: str = ""  # whom it happened to; players get no report about somebody hidden
    actor: str = ""
    headline: Text = ()  # the title over its steps: "Severe wound, 6 to the right arm"
    steps: tuple[Step, ...] = ()
    private: bool = False  # for the GM alone
    scope: str = ""  # set by `Play.report`: which blow of its command this is


def plus(amount: float, reason: str = "") -> str:
    """One term of a sum, such as " − 18 defense"; nothing for 0."""
    return f" {'+' if amount > 0 else '−'} {abs(amount):g} {reason}".rstrip() if amount else ""


def total(terms: Iterable[Term]) -> int:
    return sum([amount for amount, _ in terms])


def added(terms: Iterable[Term], sign: int = 1) -> str:
    """To follow a roll or a number: " + 72 strike − 18 defense"."""
    return "".join(plus(sign * amount, reason) for amount, reason in terms)


def listed(*facts: object) -> str:
    """Those that are true, as one line: "slash 2d8 · +72"."""
    return " · ".join(str(fact) for fact in facts if fact)


def signed(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount):g}"


def figure(amount: float) -> str:
    return f"{amount:g}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def modifiers(who: Combatant, what: Modified, sign: int = 1) -> str:
    """The terms that conditions add to a sum: " − 2 prone"."""
    return "".join(plus(sign * getattr(condition, what), condition.name) for condition in who.conditions)
