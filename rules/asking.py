"""What the rules ask the table for, and the answers that they get."""

import re
from collections.abc import Mapping
from random import Random

from msgspec import Struct

from rules.dice import Dice
from rules.errors import Refusal


class Ask(Struct, frozen=True, tag="dice"):
    """These dice, please. `by` is the combatant whose dice they are; its player reads `label`."""

    key: str
    label: str
    dice: Dice
    by: str
    quiet: bool = False  # bookkeeping: the app rolls it even for a table that rolls its own dice
    special: bool = False  # drawn in another color


class Choose(Struct, frozen=True, tag="choose"):
    """A decision for the combatant `by`, or for the GM when that is empty."""

    key: str
    label: str
    options: tuple[str, ...]
    by: str


class Roll(Struct, frozen=True, tag="roll", omit_defaults=True):
    label: str
    dice: str
    faces: tuple[int, ...]  # empty when the table gave only a total; negative when subtracted
    natural: int
    bonus: int = 0
    by: str = ""
    special: bool = False
    quiet: bool = False
    typed: bool = False
    author: str = ""

    @property
    def total(self) -> int:
        return self.natural + self.bonus


class Decision(Struct, frozen=True, tag="decision", omit_defaults=True):
    label: str
    choice: str
    options: tuple[str, ...]
    author: str = ""


Settled = Roll | Decision
# A string is what somebody typed: faces, a total, an option, or nothing for "roll for me".
Answers = Mapping[str, Settled | str]


def throw(ask: Ask, rng: Random) -> Roll:
    dice, chance = ask.dice, rng.random
    faces = tuple([int(chance() * sides) + (1 if sides > 0 else -1) for sides in dice.sides])
    return Roll(ask.label, dice.name, faces, sum(faces), dice.bonus, ask.by, ask.special, ask.quiet)


def read_roll(ask: Ask, text: str) -> Roll:
    """Read what the table rolled: one face for each die, or their total."""
    dice = ask.dice
    words = [word for word in re.split(r"[\s,+.]+", text) if word]
    if not words or not all(re.fullmatch(r"-?[0-9]{1,6}", word) for word in words):
        raise Refusal(f"“{text[:20]}” is not a roll of {dice.name}. Type its number.", ask.key)
    if len(words) == len(dice.sides):
        faces = tuple(_face(word, sides, ask.key) for word, sides in zip(words, dice.sides, strict=True))
        natural = sum(faces)
    elif len(words) == 1:
        faces, natural = (), int(words[0])
        low, high = dice.lowest - dice.bonus, dice.highest - dice.bonus
        if not low <= natural <= high:
            raise Refusal(f"{dice.name} totals {low} to {high}, not {natural}.", ask.key)
    else:
        wanted = "one number" if len(dice.sides) == 1 else f"{len(dice.sides)} faces or one total"
        raise Refusal(f"{dice.name} takes {wanted}, not {len(words)} numbers.", ask.key)
    return Roll(ask.label, dice.name, faces, natural, dice.bonus, ask.by, ask.special, typed=True)


def _face(word: str, signed_sides: int, key: str) -> int:
    sides = abs(signed_sides)
    # Percentile dice show 00 for 100, and a d10 shows 0 for 10.
    face = sides if (sides, word) in {(100, "00"), (100, "000"), (10, "0")} else int(word)
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} shows 1 to {sides}, not {word}.", key)
    return face if signed_sides > 0 else -face


def read_decision(ask: Choose, text: str) -> Decision:
    """Read an option by its name, its number in the list, or its first letters."""
    wanted = text.strip().casefold()
    exact = [o for n, o in enumerate(ask.options, 1) if wanted in (o.casefold(), str(n))]
    matches = exact or [o for o in ask.options if wanted and o.casefold().startswith(wanted)]
    if len(matches) != 1:
        raise Refusal(f"Choose one of: {', '.join(ask.options)}.", ask.key)
    return Decision(ask.label, matches[0], ask.options)
