"""Piecemeal, as the tracker sees it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules import dice
from rules.body import Body, beasts
from rules.catalog import CatalogEntry
from rules.errors import Refusal
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import Protection, Stat, System
from rules.systems.piecemeal import attack, catalog, damage, display, location
from rules.systems.piecemeal.model import Armor, Options, Sheet, Weapon


class Piecemeal(System):
    id = "piecemeal"
    name = "Piecemeal"
    tagline = "A d10 for the hit location, and armor built up from materials and items"

    options_type = Options
    sheet_type = Sheet
    armor_type = Armor
    gear_type = Weapon

    actions = (attack.ATTACK, damage.DAMAGE)
    spots_share_rows = True
    material_fields = ("ac", "load", "cost", "weight", "padding", "load_saved")

    def bodies(self) -> Sequence[Body]:
        return (catalog.HUMANOID, *beasts(catalog.HUMANOID.die))

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        return list(catalog.entries(ruleset.options))

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        return {
            **super().blanks(),
            "Shield": ArmorPiece(name="", covers=("left forearm", "left hand"), data=Armor()),
        }

    def materials(self, ruleset: Ruleset) -> Mapping[str, Armor]:
        return catalog.TABLES.materials

    def made_of(self, ruleset: Ruleset, material: str, data: Armor) -> Iterable[CatalogEntry]:
        return catalog.made_of(ruleset.options, material, data)

    def check_rules(self, ruleset: Ruleset) -> None:
        options: Options = ruleset.options
        parts = {*location.row_of(catalog.HUMANOID, catalog.HUMANOID.die)}
        parts.update(spot.name for body in ruleset.own_bodies.values() for spot in body.spots)
        location.check_head_chart(options.head_chart, parts)
        merged = [row.location.casefold() for row in options.shared_areas]
        for number, row in enumerate(options.shared_areas, 1):
            for name in (row.location, row.counts_with):
                if name.casefold() in merged[: number - 1] + merged[number:]:
                    fault = f"row {number} uses “{name}”, which already counts with another location"
                    raise Refusal(f"Shared areas: {fault}.", "shared_areas")

    def initiative(self, play: Play, who: Combatant) -> float:
        roll = play.roll("initiative", "Initiative", dice.parse(play.options.initiative_dice), who)
        bonus: int = who.sheet.initiative
        return roll.total + bonus

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        return list(display.stats(ruleset, who))

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        if isinstance(item, Gear):
            return display.describe_weapon(who, item)
        return display.describe_piece(ruleset.options, ruleset.body_of(who), item)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        return replace(super().protection(ruleset, who, spot), summary=display.describe_spot(who, spot))


SYSTEM = Piecemeal()
