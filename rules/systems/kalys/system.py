"""Kalys, as the tracker sees it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules import dice
from rules.body import Body, beasts
from rules.catalog import CatalogEntry
from rules.charts import refuse_repeats
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear, Wound
from rules.system import AnyItem, Gauge, Protection, Stat, System
from rules.systems.kalys import armor, attack, catalog, damage, display, spells, vitality
from rules.systems.kalys.model import Armor, Injury, Options, Sheet, Weapon
from rules.tables import load
from rules.trace import listed

HUMANOID = load(__package__, "humanoid.toml", Body)


class Kalys(System):
    id = "kalys"
    name = "Kalys"
    tagline = "Opposed rolls, and armor that is holed, rent and dented spot by spot"

    options_type = Options
    sheet_type = Sheet
    armor_type = Armor
    gear_type = Weapon
    wound_type = Injury

    actions = (attack.ATTACK, damage.DAMAGE, spells.WARD, vitality.SPEND, vitality.RECOVER, vitality.REST)
    material_fields = ("ratings", "crafting_roll", "integrity_failure")

    def bodies(self) -> Sequence[Body]:
        return (HUMANOID, *beasts(HUMANOID.die))

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        return list(catalog.entries(ruleset.options))

    def check_rules(self, ruleset: Ruleset) -> None:
        refuse_repeats("Scale's chart", "scale", (rating.type for rating in ruleset.options.scale))

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        shield = ArmorPiece(name="", covers=("left elbow", "left forearm", "left hand"), data=Armor())
        return {**super().blanks(), "Shield": shield}

    def materials(self, ruleset: Ruleset) -> Mapping[str, Armor]:
        return {
            name: catalog.data_of(each, ruleset.options)
            for name, each in catalog.materials(ruleset.options).items()
        }

    def made_of(self, ruleset: Ruleset, material: str, data: Armor) -> Iterable[CatalogEntry]:
        return catalog.made_of(material, data)

    def initiative(self, play: Play, who: Combatant) -> float:
        return play.roll("initiative", "Initiative", dice.parse(who.sheet.initiative), who).total

    def round_ends(self, play: Play, who: Combatant) -> None:
        damage.continue_effects(play, who)

    def regrade(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> Wound:
        if wound.data.ir or not wound.spot:
            return wound
        return replace(wound, data=Injury(ir=who.sheet.injury_reduction))

    def blood_loss(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> int:
        options: Options = ruleset.options
        return options.bleeding

    def bleeds_on(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> bool:
        return self.blood_loss(ruleset, who, wound) > 0

    def refit(self, ruleset: Ruleset, who: Combatant, old: AnyItem, new: AnyItem) -> AnyItem:
        if not isinstance(new, ArmorPiece):
            return new
        data: Armor = new.data
        refuse_repeats("Chart", "ratings", (rating.type for rating in data.ratings))
        if data.wear == old.data.wear:
            return new
        body = ruleset.body_of(who)
        wear = tuple(
            row if row in old.data.wear else replace(row, spot=body.find(row.spot, "wear"))
            for row in data.wear
        )
        refuse_repeats("Wear", "wear", (row.spot for row in wear))
        return replace(new, data=replace(data, wear=wear))

    def renew(self, ruleset: Ruleset, item: AnyItem) -> AnyItem:
        if isinstance(item.data, Armor):
            item = replace(item, data=replace(item.data, wear=(), unrepairable=False))
        return super().renew(ruleset, item)

    def unrepairable(self, ruleset: Ruleset, item: ArmorPiece | Gear) -> str:
        if isinstance(item, ArmorPiece) and item.data.unrepairable:
            return "This piece is beyond repair. Replace it, or have a professional remake it."
        return ""

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        return list(display.stats(ruleset, who))

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        return display.describe_weapon(who, item) if isinstance(item, Gear) else display.describe_piece(item)

    def describe_wound(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> str:
        injuries = display.injuries(display.open_injuries(wound)).capitalize()
        return listed(injuries, super().describe_wound(ruleset, who, wound))

    def gauge(self, ruleset: Ruleset, item: ArmorPiece | Gear) -> Gauge | None:
        left = armor.percent_left(item.data, item.covers) if isinstance(item, ArmorPiece) else None
        return super().gauge(ruleset, item) if left is None else Gauge(0 if item.ruined else left, 100)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        return display.protection(ruleset, who, spot)


SYSTEM = Kalys()
