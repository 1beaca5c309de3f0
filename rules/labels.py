"""Names within one fight, which never repeat even after removals."""

import re

from rules.play import Play
from rules.reading import MAX_TEXT


def _split(name: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    return (match[1], int(match[2])) if match else (name, 0)


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def reserve(play: Play, name: str) -> None:
    base, number = _split(name)
    labels = play.encounter.labels
    if max(number, 1) > labels.get(base.casefold(), 0):
        play.change_fight(labels={**labels, base.casefold(): max(number, 1)})


def issue(play: Play, name: str, count: int, *, hidden: bool = False) -> list[str]:
    """Hidden arrivals get letters, so that no gap in the numbers gives them away."""
    if play.fight is None:
        return [name] if count == 1 else [f"{name[: MAX_TEXT - 7]} {n}" for n in range(1, count + 1)]
    base, wanted = _split(name)
    key = f"{base.casefold()}\n" if hidden else base.casefold()
    used = play.fight.labels.get(key, 0)
    first = max(used + 1, 0 if hidden else wanted)
    play.change_fight(labels={**play.fight.labels, key: first + count - 1})
    if count == 1 and not hidden and (wanted > used or not used):
        return [name]
    return [f"{base[: MAX_TEXT - 7]} {_letters(n) if hidden else n}" for n in range(first, first + count)]
