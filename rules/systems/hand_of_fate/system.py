"""Hand of Fate's side of the contract."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from rules.body import Body, beasts
from rules.catalog import CatalogEntry
from rules.errors import Refusal
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Condition, Gear, Wound
from rules.system import AnyItem, Protection, Stat, System
from rules.systems.hand_of_fate import (
    afflictions,
    attack,
    catalog,
    display,
    holds,
    items,
    options,
    parries,
    skill,
    spells,
    tables,
    typed,
    wounds,
)
from rules.systems.hand_of_fate.sheet import Hurt, Sheet


class HandOfFate(System):
    id = "hand-of-fate"
    name = "Hand of Fate"
    tagline = "An open-ended d100, layered armor that wears out, and wounds that bleed"

    options_type = options.Options
    sheet_type = Sheet
    armor_type = items.Armor
    gear_type = items.Equipment
    wound_type = Hurt

    actions = (attack.ACTION, typed.ACTION, spells.ACTION, parries.ACTION)
    conditions = (Condition(name=afflictions.ENTANGLED),)
    locations_have_hit_points = True

    def bodies(self) -> Sequence[Body]:
        return (tables.HUMANOID, *beasts(tables.HUMANOID.die))

    def catalog(self, ruleset: Ruleset) -> Sequence[CatalogEntry]:
        return catalog.entries()

    def check_rules(self, ruleset: Ruleset) -> None:
        options.check(ruleset.options)

    def blanks(self) -> Mapping[str, ArmorPiece | Gear]:
        return catalog.BLANKS

    # Turns

    def initiative(self, play: Play, who: Combatant) -> float:
        return skill.action_points(who)

    def turn_cost(self, ruleset: Ruleset) -> int | None:
        return ruleset.options.average_cost if ruleset.options.turn_order == "countdown" else None

    def turn_starts(self, play: Play, who: Combatant) -> None:
        afflictions.pick_up(play, who)
        afflictions.struggle(play, play[who.id])
        holds.test(play, play[who.id], at_turn=True)

    def round_ends(self, play: Play, who: Combatant) -> None:
        parries.settle(play, who)
        spells.radiate(play, play[who.id])
        holds.test(play, play[who.id], at_turn=False)

    def fight_ends(self, play: Play, who: Combatant) -> None:
        parries.settle(play, who)
        holds.release_all(play, play[who.id])
        afflictions.pick_up(play, play[who.id])

    # Wounds

    def is_down(self, ruleset: Ruleset, who: Combatant) -> bool:
        return who.hp <= 0 or any(location.vital for location in wounds.unusable(ruleset, who))

    def unusable(self, ruleset: Ruleset, who: Combatant) -> Sequence[str]:
        return [location.name for location in wounds.unusable(ruleset, who)]

    def regrade(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> Wound:
        points = wounds.points_at(ruleset.body_of(who), who, wound.spot)
        wound = replace(wound, grade=wounds.grade(wound.size, points))
        return wound if wound.size and self.bleeds_on(ruleset, who, wound) else replace(wound, bleeding=False)

    def blood_loss(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> int:
        return wounds.blood_loss(ruleset, who, wound)

    def bleeds_on(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> bool:
        return wounds.blood_to_lose(wound) != 0

    def treatments(self, ruleset: Ruleset, wound: Wound) -> Sequence[str]:
        return wounds.EXTRAORDINARY if wound.data.enervation else ("bandage", *wounds.EXTRAORDINARY)

    # Items

    def refit(self, ruleset: Ruleset, who: Combatant, old: AnyItem, new: AnyItem) -> AnyItem:
        if isinstance(old, ArmorPiece) and isinstance(new, ArmorPiece):
            return cast(AnyItem, items.refitted(old, new))
        if new.data.spike and tables.GROUP_OF.get(new.data.discipline) != "Hafted":
            raise Refusal(
                "Added Spike: Only an axe, club, flail, hammer, mace or pick can take one.", "spike"
            )
        return new

    def carried(self, play: Play, who: Combatant, item: ArmorPiece | Gear) -> None:
        if isinstance(item, Gear) and item.data.knocked_away:
            afflictions.regain(play, who, item)
        holds.review(play, play[who.id])

    def renew(self, ruleset: Ruleset, item: AnyItem) -> AnyItem:
        item = super().renew(ruleset, item)
        return replace(item, data=replace(item.data, spike_wear=0)) if isinstance(item, Gear) else item

    # What the screens show

    def stats(self, ruleset: Ruleset, who: Combatant) -> Sequence[Stat]:
        return display.stats(ruleset, who)

    def describe_item(self, ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> str:
        return (
            display.describe_gear(who, item) if isinstance(item, Gear) else display.armor_summary(item.data)
        )

    def describe_wound(self, ruleset: Ruleset, who: Combatant, wound: Wound) -> str:
        return display.describe_wound(ruleset, who, wound)

    def protection(self, ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
        return replace(super().protection(ruleset, who, spot), summary=display.ratings(who, spot))


SYSTEM = HandOfFate()
