"""Monsters in the JSON of the 5e System Reference Document."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.transfer.columns import plain
from tracker.transfer.stat_blocks import Attack, StatBlock, attack_in, listed, modifier

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_COUNTS = [str(count) for count in range(13)]  # a count can also be dice, or words


class _Named(Struct):
    name: str = ""


class _ArmorClass(Struct):
    value: int
    type: str = ""
    armor: list[_Named] = []
    desc: str = ""
    spell: _Named | None = None
    condition: _Named | None = None

    def __str__(self) -> str:
        reasons = [each.name for each in (*self.armor, self.spell, self.condition) if each]
        return f"{self.value} ({', '.join(reasons) or self.desc or self.type})"


class _Damage(Struct):
    damage_dice: str = ""
    damage_type: _Named | None = None
    choice: "_Choice | None" = msgspec.field(default=None, name="from")


class _Choice(Struct):
    options: list[_Damage] = []


class _Part(Struct):
    action_name: str = ""
    count: int | str = 1


class _Feature(Struct):
    name: str = ""
    desc: str = ""
    attack_bonus: int | None = None
    damage: list[_Damage] = []
    actions: list[_Part] = []
    usage: dict[str, Any] = {}

    def __str__(self) -> str:
        usage = f" ({' '.join(map(str, self.usage.values()))})" if self.usage else ""
        return f"{self.name}{usage}. {self.desc}"


class _Proficiency(Struct):
    value: int
    proficiency: _Named


class _Monster(Struct):
    name: str
    hit_points: int
    hit_dice: str = ""
    hit_points_roll: str = ""
    armor_class: int | list[_ArmorClass] = []
    desc: str = ""
    size: str = ""
    type: str = ""
    subtype: str | None = None
    alignment: str = ""
    speed: dict[str, Any] | str = ""
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    proficiencies: list[_Proficiency] = []
    damage_vulnerabilities: list[str] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[_Named] = []
    senses: dict[str, Any] | str = ""
    languages: str = ""
    challenge_rating: float | str = ""
    xp: int | None = None
    special_abilities: list[_Feature] = []
    actions: list[_Feature] = []
    reactions: list[_Feature] = []
    legendary_actions: list[_Feature] = []


def is_monster(raw: object) -> bool:
    return isinstance(raw, dict) and "hit_points" in raw


def read(raw: Any) -> StatBlock:
    given = {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
    monster = msgspec.convert(given, _Monster, strict=False)
    classes = (
        [_ArmorClass(monster.armor_class)] if isinstance(monster.armor_class, int) else monster.armor_class
    )
    parts = [part for action in monster.actions for part in action.actions]
    routine = {part.action_name: int(part.count) for part in parts if str(part.count) in _COUNTS}
    attacks, unmapped = [], [f"AC {other}" for other in classes[1:]]
    for action in monster.actions:
        if attack := attack_in(action.name, action.desc) or _from_numbers(action):
            attacks.append(replace(attack, routine=routine.get(action.name, 0)))
        elif not action.actions or any(part.action_name not in routine for part in action.actions):
            unmapped.append(action.name)
    defenses = {
        "Vulnerabilities": monster.damage_vulnerabilities,
        "Resistances": monster.damage_resistances,
        "Immunities": [*monster.damage_immunities, *(each.name for each in monster.condition_immunities)],
    }
    unmapped += [each.name for each in (*monster.special_abilities, *monster.reactions)]
    unmapped += ["legendary actions"] * bool(monster.legendary_actions)
    unmapped += [label.lower() for label, values in defenses.items() if values]
    return StatBlock(
        name=monster.name,
        hit_points=monster.hit_points,
        hit_dice=monster.hit_points_roll,  # `hit_dice` lacks the bonus, so it would roll too low
        armor_class=classes[0].value if classes else None,
        armor=[piece.name for piece in classes[0].armor] or [*filter(None, [classes[0].desc])]
        if classes
        else (),
        initiative=modifier(monster.dexterity),
        attacks=attacks,
        notes=_notes(monster, classes, defenses),
        unmapped=unmapped,
    )


def _from_numbers(action: _Feature) -> Attack | None:
    """For an attack whose text is worded in some other way. Of a choice of damage, the first."""
    parts = [
        part.choice.options[0] if part.choice and part.choice.options else part for part in action.damage
    ]
    if action.attack_bonus is None or not parts:
        return None
    kind = plain(parts[0].damage_type.name) if parts[0].damage_type else ""
    return Attack(action.name, action.attack_bonus, "+".join(p.damage_dice for p in parts), kind, rest=True)


def _pairs(values: dict[str, Any] | str) -> list[str]:
    return [values] if isinstance(values, str) else [f"{k.replace('_', ' ')} {v}" for k, v in values.items()]


def _notes(monster: _Monster, classes: list[_ArmorClass], defenses: dict[str, list[str]]) -> list[str]:
    rating = monster.challenge_rating
    return [
        listed("Type", [monster.size, monster.type, monster.subtype, monster.alignment]),
        listed("AC", classes),
        listed("Hit dice", [] if monster.hit_points_roll else [monster.hit_dice]),
        listed("Speed", _pairs(monster.speed)),
        listed("Abilities", [f"{score[:3].title()} {getattr(monster, score)}" for score in _SCORES]),
        listed(
            "Proficiencies", [f"{each.proficiency.name} {each.value:+}" for each in monster.proficiencies]
        ),
        *(listed(label, values) for label, values in defenses.items()),
        listed("Senses", _pairs(monster.senses)),
        listed("Languages", [monster.languages]),
        listed(
            "Challenge",
            [rating if isinstance(rating, str) else f"{rating:g}", monster.xp and f"{monster.xp} XP"],
        ),
        *map(str, (*monster.special_abilities, *monster.actions)),
        *(f"Reaction: {each}" for each in monster.reactions),
        *(f"Legendary action: {each}" for each in monster.legendary_actions),
        monster.desc,
    ]
