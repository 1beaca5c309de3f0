"""An action's inputs for one actor and target: what to offer, and how to read what comes back."""

import contextlib
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rules import dice, reading
from rules.action import Action, Offer, Tweak
from rules.errors import Refusal
from rules.fields import Choice, Field, fields_of
from rules.play import Play

_FILLER = {"to", "the", "on", "in", "at", "of", "a", "damage", "point", "points", "hp", "his", "her", "its"}


class Form(Struct, frozen=True):
    fields: tuple[Field, ...]  # each default is the value to show
    chosen: Any  # the action's inputs, as far as they could be read
    unavailable: str


_untouched: Callable[[type[Struct]], Struct] = cache(lambda inputs: reading.read(inputs, {}))


def read(play: Play, action: Action[Any], raw: Mapping[str, Any]) -> Any:
    if not raw:
        return _untouched(action.inputs)
    fields = fields_of(action.inputs)
    for name in list(raw):
        field, value = fields.get(name), raw[name]
        if field and field.kind == "phrase" and isinstance(value, str):
            raw = {**raw, **_read_phrase(field, value, play, action)}
    inputs = reading.read(action.inputs, raw)
    for name in raw:
        if fields[name].kind == "spot" and getattr(inputs, name):
            spot = play.ruleset.body_of(play.target).find(getattr(inputs, name), name)
            inputs = replace(inputs, **{name: spot})
    return inputs


def for_follower(play: Play, leader: str, raw: Mapping[str, Any]) -> dict[str, Any]:
    """In a group attack, each uses its own weapon of the kind chosen for the first, or else its usual one."""
    weapon = str(raw.get("weapon") or "")
    chosen = next((gear for gear in play[leader].gear if weapon.startswith(gear.id)), None)
    if chosen is None:
        return dict(raw)
    own = next((gear for gear in play.actor.gear if gear.name == chosen.name and gear.in_use), None)
    return {**raw, "weapon": weapon.replace(chosen.id, own.id) if own else ""}


def form(play: Play, action: Action[Any], raw: Mapping[str, Any]) -> Form:
    """The fields to show. Values that cannot be read, or are no longer on offer, give way to defaults."""
    declared = fields_of(action.inputs)
    values = {}
    for name, value in raw.items():
        with contextlib.suppress(Refusal, KeyError):
            values[name] = reading.read_value(declared[name], value)
    fields, offer = _offered(play, action, values)
    if stale := [f.name for f in fields if f.name in values and not _on_offer(f, values[f.name])]:
        values = {name: value for name, value in values.items() if name not in stale}
        fields, offer = _offered(play, action, values)
    shown = tuple(replace(f, default=values[f.name]) if f.name in values else f for f in fields)
    return Form(shown, action.inputs(**{f.name: f.default for f in shown}), offer.unavailable)


def _on_offer(field: Field, value: Any) -> bool:
    if field.kind not in ("choice", "spot", "combatant") or not value:
        return True
    return any(choice.value == value for choice in field.choices)


def _offered(play: Play, action: Action[Any], values: dict[str, Any]) -> tuple[list[Field], Offer]:
    ready = (play.target_id or action.target != "each") and (play.actor_id or action.actor != "needed")
    offer = action.offer(play, action.inputs(**values)) if action.offer and ready else Offer()
    fields = []
    for field in fields_of(action.inputs).values():
        tweak = offer.inputs.get(field.name) or Tweak()
        if tweak.hidden:
            continue
        fields.append(
            replace(
                field,
                choices=choices_for(play, field) if tweak.choices is None else tweak.choices,
                default=field.default if tweak.default is UNSET else tweak.default,
                main=field.main if tweak.main is None else tweak.main,
                label=tweak.label or field.label,
                help=tweak.help or field.help,
            )
        )
    return fields, offer


def choices_for(play: Play, field: Field) -> tuple[Choice, ...]:
    if field.kind in ("spot", "spots") and play.target_id:
        return tuple(Choice(s.name, s.name.capitalize()) for s in play.ruleset.body_of(play.target).spots)
    if field.kind == "combatant":
        return tuple(Choice(who.id, who.name) for who in play.seated())
    return field.choices


def _read_phrase(amount: Field, text: str, play: Play, action: Action[Any]) -> dict[str, str]:
    """Split "12 slash to the head" into the amount and the other fields' choices."""
    with contextlib.suppress(Refusal):
        return {amount.name: str(dice.parse(text))}
    match = re.match(
        r"\s*((?:[0-9]*d[0-9%]+|[0-9]+)(?:\s*[+-]\s*(?:[0-9]*d[0-9%]+|[0-9]+))*)\b", text[:200], re.I
    )
    if not match or not re.search(r"[^\W\d]", text[match.end() :]):
        return {}
    found = {amount.name: match[1]}
    words = [word for word in re.findall(r"\w+", text[match.end() : 200].casefold()) if word not in _FILLER]
    options = [
        (field.name, choice.value, re.findall(r"\w+", choice.label.casefold()))
        for field in form(play, action, {}).fields
        if field.kind in ("choice", "spot")
        for choice in field.choices
    ]
    while words:
        # The longest run of words that names something wins: "right upper arm" before "right".
        for length in range(min(len(words), 4), 0, -1):
            if named := _named_by(words[:length], [o for o in options if o[0] not in found]):
                break
        else:
            kinds = ", ".join(" ".join(label) for name, _, label in options if name == "type")
            kinds = f" ({kinds})" if kinds else ""
            raise Refusal(
                f"{amount.label}: “{words[0]}” is not a spot or a kind of damage{kinds}.", amount.name
            )
        if len(named) > 1:
            candidates = " or ".join(" ".join(label) for _, _, label in named[:4])
            raise Refusal(f"{amount.label}: “{' '.join(words[:length])}” could be {candidates}.", amount.name)
        found[named[0][0]] = named[0][1]
        words = words[length:]
    return found


def _named_by(
    words: list[str], options: list[tuple[str, str, list[str]]]
) -> list[tuple[str, str, list[str]]]:
    def has(label: list[str], word: str) -> bool:
        return any(part.startswith(word) or (len(part) > 3 and word.startswith(part[:-1])) for part in label)

    exact = [option for option in options if option[2] == words]
    return exact[:1] or [option for option in options if all(has(option[2], word) for word in words)]
