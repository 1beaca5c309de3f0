"""Freeform, as the tracker sees it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules import attacks, dice
from rules.body import Body, beasts
from rules.catalog import CatalogEntry
from rules.charts import refuse_repeats
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear, Wound
from rules.system import AnyItem, Gauge, Protection, Stat, System
from rules.systems.freeform import actions, armor, locations, weapons
from rules.systems.freeform.model import Armor, Options, Sheet, Weapon
from rules.tables import load


class Piece(Armor, frozen=True, kw_only=True, forbid_unknown_fields=True):
    covers: tuple[str, ...] = ()


class Arm(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hand: Literal["right", "both", ""] = "right"


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: dict[str, Arm]
    armor: dict[str, Piece]


TABLES = load(__package__, "tables.toml", Tables)
HUMANOID = load(__package__, "humanoid.toml", Body)


class Freeform(System):
    id = "freeform"
    name = "Freeform"
    tagline = "Any other game with hit locations, in your own dice, locations and armor"

    options_type = Options
    sheet_type = Sheet
    armor_type = Armor
    gear_type = Weapon

    actions = (actions.ATTACK, actions.DAMAGE)
    locations_have_hit_points = True
    takes_stat_blocks = True

    def bodies(self) -> Sequence[Body]:
        return (HUMANOID, *beasts(HUMANOID.die))

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        entries = []
        for name, arm in TABLES.weapons.items():
            gear = Gear(name=name, hand=arm.hand, data=Weapon(damage=arm.damage, type=arm.type))
            entries.append(CatalogEntry(name, "Weapons", attacks.damage_of(gear), (gear,)))
        for name, row in TABLES.armor.items():
            piece = ArmorPiece(
                name=name,
                covers=row.covers,
                data=Armor(stops=row.stops, against=row.against, wears=row.wears),
            )
            where = ", ".join(row.covers) or "everywhere"
            entries.append(CatalogEntry(name, "Armor", f"{armor.describe(piece)} · {where}", (piece,)))
        return entries

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        return {**super().blanks(), "Shield": ArmorPiece(name="", covers=("left arm",), data=Armor(stops=3))}

    def check_rules(self, ruleset: Ruleset) -> None:
        refuse_repeats("Damage types", "damage_types", (row.name for row in ruleset.options.damage_types))

    def initiative(self, play: Play, who: Combatant) -> float:
        return play.roll("initiative", "Initiative", dice.parse(who.sheet.initiative), who).total

    def is_down(self, ruleset: Ruleset, who: Combatant) -> bool:
        return who.hp <= 0 or any(place.vital for place in locations.unusable(ruleset.body_of(who), who))

    def unusable(self, ruleset: Ruleset, who: Combatant) -> Sequence[str]:
        return [place.name for place in locations.unusable(ruleset.body_of(who), who)]

    def blood_loss(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> int:
        """A wound that the GM marks as bleeding does so even where wounds do not as a rule."""
        return ruleset.options.blood_loss or 1

    def renew(self, ruleset: Ruleset, item: AnyItem) -> AnyItem:
        item = super().renew(ruleset, item)
        return replace(item, data=replace(item.data, worn_away=0)) if isinstance(item, ArmorPiece) else item

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        sheet = who.sheet
        return [
            Stat("Attack", sheet.attack, main=True),
            Stat("Defense", sheet.defense, main=True),
            Stat("Initiative", sheet.initiative),
            *(
                Stat(
                    part.location.name.capitalize(),
                    f"{max(0, part.left)} / {part.full}",
                    main=part.left < part.full,
                )
                for part in locations.health(ruleset.body_of(who), who)
            ),
        ]

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        if isinstance(item, Gear):
            return f"{attacks.damage_of(item)} · attack {weapons.attack_dice(who, item)}"
        return armor.describe(item)

    def gauge(self, ruleset: Ruleset, item: ArmorPiece | Gear) -> Gauge | None:
        wears = isinstance(item, ArmorPiece) and (
            item.data.worn_away or (item.data.wears and ruleset.options.armor_wear)
        )
        if wears and (best := armor.best_when_new(item.data)):
            return Gauge(0 if item.ruined else max(0, best - item.data.worn_away), best)
        return super().gauge(ruleset, item)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        def total(damage_type: str) -> int:
            pieces = armor.counted_at(ruleset.options, who, spot, damage_type)
            return sum(armor.stops(piece, damage_type) for piece in pieces)

        types = dict.fromkeys(
            row.type.casefold() for piece in who.worn_at(spot) for row in piece.data.against
        )
        summary = " · ".join([f"stops {total('')}", *(f"{total(name)} {name}" for name in types)])
        return replace(super().protection(ruleset, who, spot), summary=summary)


SYSTEM = Freeform()
