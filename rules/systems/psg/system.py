"""PSG's side of the contract."""

from collections.abc import Mapping, Sequence

from rules.body import Body, plain_humanoid
from rules.catalog import CatalogEntry
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import AnyItem, Protection, Stat, System
from rules.systems.psg import display, donning, outfit, strike
from rules.systems.psg.actions import ACTIONS
from rules.systems.psg.data import Armor, Rules, Sheet, Weapon
from rules.systems.psg.outfit import Outfit


class Psg(System):
    id = "psg"
    name = "PSG"
    tagline = "A rolled Armor Class, kinds of damage reduction, and knockback"

    options_type = Rules
    sheet_type = Sheet
    armor_type = Armor
    gear_type = Weapon
    actions = ACTIONS

    def bodies(self) -> Sequence[Body]:
        return (plain_humanoid(),)

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        return tuple(display.catalog())

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        return {**super().blanks(), "Shield": ArmorPiece(name="", data=Armor(slot="shield", ac=1))}

    def initiative(self, play: Play, who: Combatant) -> float:
        worn = Outfit.of(who)
        roll = play.roll("initiative", "Initiative", worn.dexterity(play.options), who)
        total = roll.total + worn.sheet.initiative
        # A percentage off a negative total would be a gain.
        return min(total, total * (100 - worn.initiative_lost) / 100)

    def round_ends(self, play: Play, who: Combatant) -> None:
        if play.options.ac_rolled == "round":
            strike.forget_face(play, who)
        donning.go_on(play, who)

    def fight_ends(self, play: Play, who: Combatant) -> None:
        strike.forget_face(play, who)
        donning.finish(play, who)

    def refit(self, ruleset: Ruleset, who: Combatant, old: AnyItem, new: AnyItem) -> AnyItem:
        if isinstance(new.data, Armor):
            outfit.check(new.data)
        return new

    def carried(self, play: Play, who: Combatant, item: ArmorPiece | Gear) -> None:
        if isinstance(item, ArmorPiece):
            donning.begin(play, who, item)

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        return tuple(display.stats(ruleset.options, who))

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        if isinstance(item, ArmorPiece):
            return display.describe_armor(who, item)
        return display.describe_weapon(who, item)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        """A suit protects the whole body."""
        suit, summary = Outfit.of(who).suit, display.summary(ruleset.options, who)
        return Protection("bare" if not suit else "worn" if suit.mark else "sound", summary)


SYSTEM = Psg()
