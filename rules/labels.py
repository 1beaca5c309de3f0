"""Names within the party or one fight. In a fight they never repeat, even after removals."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.play import Play
from rules.reading import MAX_TEXT
from rules.state import Combatant
from rules.trace import Report


def _split(name: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    return (match[1], int(match[2])) if match else (name, 0)


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _highest(company: list[Combatant], key: str) -> int:
    labels = (_split(who.name.casefold()) for who in company)
    return max((number or 1 for base, number in labels if base == key), default=0)


def is_taken(play: Play, name: str, by_other_than: str = "", *, as_shown: bool = False) -> bool:
    others = (who for who in play.company() if who.id != by_other_than)
    return name.casefold() in (((as_shown and who.alias) or who.name).casefold() for who in others)


def reserve(play: Play, name: str) -> None:
    if play.fight is None:
        return
    base, number = _split(name)
    labels = play.encounter.labels
    if max(number, 1) > labels.get(base.casefold(), 0):
        play.change_fight(labels={**labels, base.casefold(): max(number, 1)})


def issue(play: Play, name: str, count: int, *, hidden: bool = False) -> list[str]:
    """Hidden arrivals get letters, so that no gap in the numbers gives them away."""
    base, wanted = _split(name)
    hidden = hidden and play.fight is not None
    key = f"{base.casefold()}\n" if hidden else base.casefold()
    used = play.fight.labels.get(key, 0) if play.fight else _highest(play.company(), key)
    first = max(used + 1, 0 if hidden else wanted)
    if play.fight:
        play.change_fight(labels={**play.fight.labels, key: first + count - 1})
    if count == 1 and not hidden and (wanted > used or not used):
        return [name]
    return [f"{base[: MAX_TEXT - 7]} {_letters(n) if hidden else n}" for n in range(first, first + count)]


def close_gaps(play: Play) -> None:
    """Before players first see a fight: whoever was concealed after it got its number gives that up."""
    shown: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    concealed: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for who in play.seated():
        for field in ("name", "alias") if who.side != "party" else ():
            base, number = _split(getattr(who, field))
            if number:
                is_concealed = who.hidden or (field == "name" and who.alias)
                (concealed if is_concealed else shown)[base.casefold()].append((number, who.id, field))

    def relabel(combatant_id: str, field: str, label: Callable[[str], str]) -> None:
        old = getattr(play[combatant_id], field)
        if (new := label(_split(old)[0])) != old:
            play.put(replace(play[combatant_id], **{field: new}))
            play.report(Report((f"{old} is now {new}, so that no gap shows.",), private=True))

    for key in sorted(concealed.keys() & shown.keys()):
        freed = sorted({number for number, *_ in concealed[key]} - {number for number, *_ in shown[key]})
        for _, combatant_id, field in sorted(concealed[key]):
            relabel(combatant_id, field, lambda base: issue(play, base, 1, hidden=True)[0])
        for number, combatant_id, field in sorted(shown[key]):
            relabel(combatant_id, field, partial(_numbered, number - bisect(freed, number)))
        issued = play.encounter.labels
        play.change_fight(labels={**issued, key: issued.get(key, 0) - bisect(freed, issued.get(key, 0))})


def _numbered(number: int, base: str) -> str:
    return f"{base} {number}"
