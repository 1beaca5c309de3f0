"""Improved Initiative's export, and its bare stat blocks."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rules import dice
from rules.errors import Refusal
from tracker.transfer.stat_blocks import StatBlock, attack_in, listed, modifier

_KEY = re.compile(r"(?:ImprovedInitiative\.)?+([A-Za-z]{1,40})\.(.+)")
_CREATURES = ("Creatures", "PersistentCharacters", "PlayerCharacters")
_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")


class _Noted(Struct, rename="pascal"):
    value: int | float | str | None = None
    notes: str | None = ""


class _Bonus(Struct, rename="pascal"):
    name: str = ""
    modifier: int | str | None = 0


class _Feature(Struct, rename="pascal"):
    name: str = ""
    content: str = ""
    usage: str | None = ""

    def __str__(self) -> str:
        return f"{self.name}{f' ({self.usage})' if self.usage else ''}. {self.content}"


class _Block(Struct, rename="pascal"):
    name: str = ""
    hp: _Noted = msgspec.field(default_factory=_Noted, name="HP")
    ac: _Noted = msgspec.field(default_factory=_Noted, name="AC")
    type: str = ""
    source: str = ""
    player: str = ""
    initiative_modifier: int = 0
    abilities: dict[str, int] = {}
    speed: list[str] = []
    saves: list[_Bonus] = []
    skills: list[_Bonus] = []
    senses: list[str] = []
    languages: list[str] = []
    challenge: str | float = ""
    damage_vulnerabilities: list[str] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[str] = []
    traits: list[_Feature] = []
    actions: list[_Feature] = []
    bonus_actions: list[_Feature] = []
    reactions: list[_Feature] = []
    legendary_actions: list[_Feature] = []
    mythic_actions: list[_Feature] = []
    description: str = ""


class _Character(Struct, rename="pascal"):
    stat_block: dict[str, Any]
    name: str = ""
    current_hp: int | None = msgspec.field(default=None, name="CurrentHP")
    notes: str | None = ""


def is_stat_block(raw: object) -> bool:
    return isinstance(raw, dict) and ("HP" in raw or "StatBlock" in raw)


def creatures_in(export: Mapping[str, Any]) -> tuple[dict[str, Any], Counter[str]]:
    """By key, and how many things of each other kind there are. A key with no id is only an index."""
    creatures: dict[str, Any] = {}
    others: Counter[str] = Counter()
    for key, value in export.items():
        if match := _KEY.fullmatch(key):
            place = f"{match[1]}.{match[2]}"
            if match[1] not in _CREATURES:
                others[match[1]] += 1
            elif place not in creatures or not key.startswith("ImprovedInitiative."):  # the newer form wins
                creatures[place] = value
    return creatures, others


def read(raw: Any) -> StatBlock:
    try:
        raw = msgspec.json.decode(raw) if isinstance(raw, str) else raw
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("This stat block is damaged: its text is not JSON.") from None
    is_character = isinstance(raw, dict) and "StatBlock" in raw
    character = msgspec.convert(raw if is_character else {"StatBlock": raw}, _Character, strict=False)
    given = {key: value for key, value in character.stat_block.items() if value not in (None, "")}
    block = msgspec.convert(given, _Block, strict=False)
    attacks = [attack_in(action.name, action.content) for action in block.actions]
    sections = {
        "Bonus action": block.bonus_actions,
        "Reaction": block.reactions,
        "Legendary action": block.legendary_actions,
        "Mythic action": block.mythic_actions,
    }
    defenses = {
        "Vulnerabilities": block.damage_vulnerabilities,
        "Resistances": block.damage_resistances,
        "Immunities": [*block.damage_immunities, *block.condition_immunities],
    }
    is_hurt = character.current_hp not in (None, block.hp.value)
    worn = [part.strip() for part in re.split(r"[(),;]|\band\b", (block.ac.notes or "")[:200])]
    return StatBlock(
        name=character.name or block.name,
        hit_points=block.hp.value,
        hit_dice=_hit_dice(block.hp.notes or ""),
        armor_class=block.ac.value,
        armor=[name for name in worn if name and not name.casefold().startswith("natural")],
        initiative=modifier(block.abilities.get("Dex", 10)) + block.initiative_modifier,
        attacks=[attack for attack in attacks if attack],
        is_player=bool(block.player),
        notes=[
            character.notes or "",
            listed("Current hit points", [character.current_hp] * is_hurt),
            *_notes(block, defenses),
            *(f"{label}: {feature}" for label, features in sections.items() for feature in features),
            block.description,
        ],
        unmapped=[
            *["current hit points"] * is_hurt,
            *(action.name for action, attack in zip(block.actions, attacks, strict=True) if not attack),
            *(trait.name for trait in block.traits),
            *(f"{label.lower()}s" for label, features in sections.items() if features),
            *(label.lower() for label, values in defenses.items() if values),
        ],
    )


def _hit_dice(note: str) -> str:
    """The note is free text, which is most often "(2d8+2)"."""
    try:
        rolled = dice.parse(note.strip("() "))
    except Refusal:
        return ""
    return str(rolled) if rolled.sides else ""


def _notes(block: _Block, defenses: Mapping[str, list[str]]) -> list[str]:
    return [
        listed("Type", [block.type]),
        listed("AC", [f"{block.ac.value or ''} {block.ac.notes or ''}".strip()]),
        listed("Hit points", [] if _hit_dice(block.hp.notes or "") else [block.hp.notes]),
        listed("Speed", block.speed),
        listed(
            "Abilities",
            [f"{score} {block.abilities[score]}" for score in _SCORES if score in block.abilities],
        ),
        listed("Saves", [f"{each.name} {each.modifier}" for each in block.saves]),
        listed("Skills", [f"{each.name} {each.modifier}" for each in block.skills]),
        *(listed(label, values) for label, values in defenses.items()),
        listed("Senses", block.senses),
        listed("Languages", block.languages),
        listed("Level" if block.player else "Challenge", [block.challenge]),
        listed("Source", [block.source]),
        *map(str, (*block.traits, *block.actions)),
    ]
