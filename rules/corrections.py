"""Putting a past blow right while everything since then stands.

Given how things stood before it, what it came to, and what it should have come to, this carries the
difference into the present: a three-way merge, with bleeding worked out again.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from rules import reading, wounds
from rules.engine import Outcome
from rules.errors import Refusal
from rules.fields import Field
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight, Item, State, Wound, in_order

_DAMAGE = Field(name="damage", label="Damage", kind="number", low=0, optional=True)
_SPOT = Field(name="spot", label="Location")


def read_rulings(ruled: Mapping[str, int | str], raw: Mapping[str, Any]) -> dict[str, int | str]:
    """Check rulings against what the blow asked for. A blank one comes back as "", to be lifted."""
    rulings: dict[str, int | str] = {}
    for key, value in raw.items():
        if key.rpartition("/")[2] == "struck":
            rulings[key] = 1 if value else ""
        elif key in ruled:
            read = reading.read_value(_DAMAGE if isinstance(ruled[key], int) else _SPOT, value)
            rulings[key] = "" if read is None else read
        else:
            raise Refusal("That blow has no such thing to change.", "rulings")
    return rulings


def carry_over(
    ruleset: Ruleset, then: State, was: Outcome, becomes: Outcome, now: State, rounds: int
) -> tuple[dict[str, Combatant], Fight | None]:
    """`rounds` is how many have ended since the blow."""
    changed = {}
    for combatant_id in was.changed | becomes.changed:
        before, present = then.combatants[combatant_id], now.combatants[combatant_id]
        old, new = was.changed.get(combatant_id, before), becomes.changed.get(combatant_id, before)
        merged = _merged(old, new, present)
        faulty = {wound.id: wound for wound in old.wounds}
        earlier = {wound.id for wound in before.wounds}
        tended = {wound.id: wound for wound in present.wounds}
        for wound in new.wounds:
            if wound.id not in earlier and wound != faulty.get(wound.id):
                elapsed = rounds if present.present and present.fate != "dead" else 0
                since = _bled_since(
                    ruleset, merged, wound, faulty.get(wound.id), tended.get(wound.id), elapsed
                )
                merged = merged.with_(since)
        in_place = sorted(merged.wounds, key=lambda wound: (wound.position, wound.id))
        changed[combatant_id] = structs.replace(merged, wounds=tuple(in_place))
    # Points paid in a countdown matter only within their round.
    fight = now.fight if rounds else _merged(was.fight, becomes.fight, now.fight)
    return changed, fight and structs.replace(fight, seats=in_order(fight.seats))


def _bled_since(
    ruleset: Ruleset, who: Combatant, wound: Wound, faulty: Wound | None, tended: Wound | None, rounds: int
) -> Wound:
    """The corrected wound as it would be by now. `tended` is what became of the `faulty` one."""

    def after(fresh: Wound, count: int) -> Wound:
        for _ in range(count):
            fresh = wounds.after_a_round(ruleset, who, fresh) if fresh.bleeding else fresh
        return fresh

    if faulty is None or tended is None:
        return after(wound, rounds)
    if not faulty.bleeding and (tended.bleeding or tended.bled):  # the GM set it bleeding
        wound = structs.replace(wound, bleeding=tended.bleeding, bled=tended.bled, rounds=tended.rounds)
    elif tended.bleeding:
        wound = after(wound, tended.rounds)
    elif after(faulty, tended.rounds).bleeding:  # somebody stopped it
        wound = structs.replace(after(wound, tended.rounds), bleeding=False)
    else:
        wound = after(wound, max(rounds, tended.rounds))
    healed = min(tended.healed, wound.size + wound.bled)
    return structs.replace(
        wound, healed=healed, treatment=tended.treatment, bleeding=wound.bleeding and healed < wound.size
    )


def _merged(old: Any, new: Any, now: Any) -> Any:
    """`now`, changed as `old` was changed into `new`."""
    if old == new:
        return now
    if now == old:
        return new
    if isinstance(now, Struct) and type(old) is type(new) is type(now):
        sides = [structs.asdict(side) for side in (old, new, now)]
        merged = type(now)(**{name: _merged(*(side[name] for side in sides)) for name in sides[2]})
        if isinstance(merged, Item) and merged.integrity and merged.max_integrity:
            return structs.replace(merged, integrity=min(merged.integrity, merged.max_integrity))
        return merged
    if all(isinstance(side, dict) for side in (old, new, now)):
        return _merged_entries(old, new, now)
    if all(isinstance(side, tuple) and all(map(_key, side)) for side in (old, new, now)):
        return tuple(_merged_entries(*({_key(e): e for e in side} for side in (old, new, now))).values())
    if all(type(side) is int and side >= 0 for side in (old, new, now)):
        return max(0, now + new - old)
    return now


def _key(entry: Any) -> str:
    return str(getattr(entry, "id", "") or getattr(entry, "spot", ""))


def _merged_entries(old: dict[str, Any], new: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    merged = {}
    for key, entry in now.items():
        blank = _untouched(entry)
        if key in new or key not in old or blank is not None:
            merged[key] = _merged(old.get(key, blank), new.get(key, blank), entry)
    return merged | {key: entry for key, entry in new.items() if key not in old and key not in now}


def _untouched(entry: Any) -> Any:
    """What a missing tally of wear stands for. A thing with an id has no such state: it is there or not."""
    if type(entry) is int:
        return 0
    return type(entry)(spot=entry.spot) if hasattr(entry, "spot") and not hasattr(entry, "id") else None
