"""Stat blocks from d20 tools, and what becomes of them in a system that takes them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import kit, reading
from rules.catalog import Kit
from rules.errors import Refusal
from rules.fields import fields_of
from rules.state import ArmorPiece, Combatant
from rules.systems import SYSTEM_IDS, system_named
from tracker.transfer import vetting
from tracker.transfer.arrivals import Arrival, CreaturePlan
from tracker.transfer.columns import plain
from tracker.transfer.plan import Destination

MAX_PROSE = 2000
BLANK_WEAPON = "Weapon"

_DAMAGE_TYPES = {"bludgeoning": ("crush", "blunt"), "piercing": ("pierce",), "slashing": ("slash",)}
_TO_HIT = re.compile(r"([+-] ?[0-9]{1,3}) to hit|attack roll:? ([+-] ?[0-9]{1,3})")
_DICE = r"[0-9]{0,3}d[0-9]{1,4}(?: ?[+-] ?(?:[0-9]{0,3}d)?[0-9]{1,4}){0,4}"
_DAMAGE = re.compile(rf"(plus )?(?:[0-9]+ )?\(?({_DICE}|(?<![0-9])[0-9]{{1,4}})\)? (?:([a-z]+) )?damage")


class Attack(Struct, frozen=True):
    name: str
    to_hit: int
    damage: str
    damage_type: str
    reach: str = "melee"
    routine: int = 0
    rest: bool = False  # its text does more than this


class StatBlock(Struct, frozen=True, kw_only=True):
    name: str
    hit_points: object
    hit_dice: str = ""
    armor_class: object = None
    armor: Sequence[str] = ()
    initiative: int = 0
    attacks: Sequence[Attack] = ()
    is_player: bool = False
    notes: Sequence[str] = ()
    unmapped: Sequence[str] = ()  # what is in the notes only, though it bears on a fight


def modifier(score: float) -> int:
    return int(score - 10) // 2


def attack_in(name: str, prose: str) -> Attack | None:
    """From "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage."."""
    text = " ".join(re.sub(r"[*_]", "", re.sub("[−–]", "-", prose[:MAX_PROSE])).casefold().split())
    to_hit = _TO_HIT.search(text)
    damage = _DAMAGE.search(text, to_hit.end()) if to_hit else None
    # Damage in a later sentence is about something else, such as cutting through a net.
    if not to_hit or not damage or ". " in text[: damage.start()].partition("hit: ")[2]:
        return None
    dice, end = damage[2], damage.end()
    while (more := _DAMAGE.match(text, end + 1)) and more[1]:
        dice, end = f"{dice}+{more[2]}", more.end()
    lead = text[: to_hit.start()] + to_hit[0]
    reach = "melee" if "ranged" not in lead else "thrown" if "melee" in lead else "ranged"
    bonus = int((to_hit[1] or to_hit[2]).replace(" ", ""))
    return Attack(name, bonus, dice, damage[3] or "", reach, rest=len(text) > end + 1)


def listed(label: str, values: Iterable[object]) -> str:
    """One line of the notes, or nothing."""
    text = ", ".join(str(value) for value in values if value not in ("", None))
    return f"{label}: {text}" if text else ""


def _armor_key(name: str) -> str:
    """The same for "plate", "Plate Armor" and "Plate Mail"."""
    return plain(re.sub(r"\b(armou?r|mail)\b", "", name.casefold()))


class StatBlockPlan(CreaturePlan[tuple[str, Any]]):
    """Each source is its place in the file and its JSON, which `reader` makes a stat block of."""

    def __init__(
        self,
        kind: str,
        destination: Destination,
        sources: Mapping[str, Any],
        reader: Callable[[Any], StatBlock],
    ) -> None:
        super().__init__(kind, destination, list(sources.items()))
        if not self.ruleset.system.takes_stat_blocks:
            takers = " or ".join(s.name for s in map(system_named, SYSTEM_IDS) if s.takes_stat_blocks)
            raise Refusal(f"{kind}s go into {takers}, not {self.ruleset.system.name}.", "system")
        self._reader = reader
        # Where armor stops damage, wearing it as well as having its AC would count it twice.
        gives_ac = "armor_class" in fields_of(self.ruleset.system.sheet_type)
        self._armor = {
            _armor_key(name): name
            for name, entry in self.ruleset.catalog.items()
            if gives_ac and isinstance(entry.items[0], ArmorPiece)
        }

    def read(self, source: tuple[str, Any]) -> Arrival | None:
        key, raw = source
        place = key[:80]
        try:
            with vetting.as_refusals():
                block = self._reader(raw)
                place = f"{place} ({block.name[:40]})" if block.name else place
                unmapped = list(block.unmapped)
                who = self._creature(block, unmapped)
        except Refusal as refusal:
            self.preview.object(place, refusal.message)
            return None
        if unmapped:
            self.preview.remark(who.name, f"Only in its notes: {'; '.join(unmapped)[:MAX_PROSE]}.")
        return Arrival(who)

    def _creature(self, block: StatBlock, unmapped: list[str]) -> Combatant:
        game, sheet_type = self.destination.game, self.ruleset.system.sheet_type
        in_party = game and (block.is_player or not game.fight)
        own = {"name": block.name, "max_hp": block.hit_points, "side": "party" if in_party else "foes"}
        notes = "\n".join(filter(None, block.notes))
        if len(notes) > reading.MAX_LONG_TEXT:
            self.preview.remark(
                block.name[:80], f"Its notes are cut at {reading.MAX_LONG_TEXT:,} characters."
            )
        who = reading.read(
            Combatant, own | {"notes": notes[: reading.MAX_LONG_TEXT], "hp_dice": block.hit_dice}
        )
        declared = fields_of(sheet_type)
        is_rolled = declared["initiative"].kind == "dice"
        sheet = {
            "armor_class" if "armor_class" in declared else "defense": block.armor_class,
            "initiative": f"d20{block.initiative:+}" if is_rolled else block.initiative,
        }
        who = replace(who, sheet=reading.read(sheet_type, sheet))
        ids = map(str, count(1))
        for attack in block.attacks:
            try:
                who = kit.equip(self.ruleset, who, self._weapon(attack), lambda: next(ids))
                is_whole = not attack.rest and (who.gear[-1].data.type or not attack.damage_type)
                unmapped += [] if is_whole else [f"the rest of {attack.name}"]
            except Refusal:
                unmapped.append(attack.name)
        for worn in block.armor:
            if name := self._armor_like(worn):
                who = kit.equip(self.ruleset, who, Kit(name), lambda: next(ids))
            else:
                unmapped.append(f"{worn} (counted in its AC)")
        return who

    def _armor_like(self, worn: str) -> str:
        """By its name, or else the only one whose name starts so."""
        key = _armor_key(worn)
        alike = [name for known, name in self._armor.items() if len(key) > 3 and known.startswith(key)]
        return self._armor.get(key) or (alike[0] if len(alike) == 1 else "")

    def _weapon(self, attack: Attack) -> Kit:
        declared = fields_of(self.ruleset.system.gear_type)
        changes: dict[str, Any] = {"name": attack.name[: reading.MAX_TEXT], "routine": attack.routine}
        data = {"damage": attack.damage}
        if "attack" in declared:
            data["attack"] = f"d20{attack.to_hit:+}"
        else:
            changes["total"] = attack.to_hit
        kinds = (attack.damage_type, *_DAMAGE_TYPES.get(attack.damage_type, ()))
        for name, wanted in (("type", kinds), ("reach", (attack.reach,))):
            if field := declared.get(name):
                offered = [choice.value for choice in field.choices] or wanted
                data[name] = next((value for value in wanted if value in offered), "")
        return Kit(BLANK_WEAPON, changes, data)
