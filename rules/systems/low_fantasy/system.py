"""Low Fantasy's side of the contract."""

from collections.abc import Mapping, Sequence

from rules import dice
from rules.body import Body, plain_humanoid
from rules.catalog import CatalogEntry
from rules.errors import Refusal
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Fight, Gear
from rules.system import AnyItem, Protection, Stat, System
from rules.systems.low_fantasy import armor, display, strike
from rules.systems.low_fantasy.actions import ACTIONS
from rules.systems.low_fantasy.data import Armor, Rules, Sheet, Weapon


class LowFantasy(System):
    id = "low-fantasy"
    name = "Low Fantasy"
    tagline = "A d20 against Armor Class, shields that break, and special metals"

    options_type = Rules
    sheet_type = Sheet
    armor_type = Armor
    gear_type = Weapon
    actions = ACTIONS
    takes_stat_blocks = True

    def bodies(self) -> Sequence[Body]:
        return (plain_humanoid(),)

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        return tuple(display.catalog())

    def check_rules(self, ruleset: Ruleset) -> None:
        options: Rules = ruleset.options
        if options.fumble_to >= options.critical_from:
            raise Refusal(
                f"A roll of {options.critical_from} cannot both fumble and be a critical.", "fumble_to"
            )

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        return {**super().blanks(), "Shield": ArmorPiece(name="", data=Armor(slot="shield", ac=1))}

    def initiative(self, play: Play, who: Combatant) -> float:
        sheet: Sheet = who.sheet
        roll = play.roll("initiative", "Initiative", dice.parse(play.options.initiative_dice), who)
        return roll.total + sheet.initiative

    def shrinks_from(self, fight: Fight, actor: Combatant, target: Combatant) -> bool:
        return strike.has_lost_nerve(fight, actor) and armor.repels(armor.metal_of(target), actor)

    def refit(self, ruleset: Ruleset, who: Combatant, old: AnyItem, new: AnyItem) -> AnyItem:
        return armor.refit(old, new) if isinstance(new.data, Armor) else new

    def renew(self, ruleset: Ruleset, item: AnyItem) -> AnyItem:
        return super().renew(ruleset, armor.mended(item) if isinstance(item.data, Armor) else item)

    def unrepairable(self, ruleset: Ruleset, item: ArmorPiece | Gear) -> str:
        destroyed = isinstance(item, ArmorPiece) and item.data.slot == "shield" and item.ruined
        return "A destroyed shield can only be replaced." if destroyed else ""

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        return tuple(display.stats(ruleset.options, who))

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        if isinstance(item, Gear):
            return display.describe_weapon(who, item)
        return display.describe_armor(who, item)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        """A suit protects the whole body."""
        suit = armor.counted(who, "suit")
        summary = f"AC {armor.armor_class(who)}"
        return Protection("bare" if not suit else "worn" if suit.mark else "sound", summary)


SYSTEM = LowFantasy()
