"""A combatant's strike bonus with one weapon."""

from math import ceil

from msgspec import Struct

from rules.state import Combatant, Gear
from rules.systems.hand_of_fate.items import Equipment
from rules.systems.hand_of_fate.sheet import Sheet, Skill
from rules.systems.hand_of_fate.tables import CHARTS, GROUP_OF, row_for

AVERAGE_MUSCLE = 50


class StrikeBonus(Struct, frozen=True):
    base: int
    familiar: bool
    discipline: int
    focus: int
    magic: int
    weight: int

    @property
    def total(self) -> int:
        return self.base + self.discipline + self.focus + self.magic - self.weight


def strike_bonus(who: Combatant, gear: Gear) -> int:
    return worked_out(who, gear).total if gear.total is None else gear.total


def worked_out(who: Combatant, gear: Gear) -> StrikeBonus:
    sheet: Sheet = who.sheet
    weapon: Equipment = gear.data
    skill = skill_in(sheet, weapon.discipline)
    familiar = skill is not None or _familiar_untrained(sheet, weapon.discipline)
    base = sheet.attribute_base if weapon.attribute_base is None else weapon.attribute_base
    score = skill.score if skill else 0
    focus = min(score, _focus(sheet, gear)) if sheet.focus else 0
    penalty = _weight_penalty(sheet, gear)
    return StrikeBonus(base if familiar else base // 2, familiar, score, focus, weapon.magic, penalty)


def skill_in(sheet: Sheet, discipline: str) -> Skill | None:
    for skill in sheet.skills:
        if skill.discipline == discipline:
            return skill
    return None


def _familiar_untrained(sheet: Sheet, discipline: str) -> bool:
    """Everyone can brawl, and proficiency in one Discipline makes its whole Group familiar."""
    if group := GROUP_OF.get(discipline):
        return any(skill.score and GROUP_OF.get(skill.discipline) == group for skill in sheet.skills)
    return discipline == "Hand to Hand"


def _focus(sheet: Sheet, gear: Gear) -> int:
    names = (gear.name.casefold(), gear.data.model.casefold())
    return max((focus.bonus for focus in sheet.focus if focus.weapon.casefold() in names), default=0)


def pounds(weapon: Equipment) -> float:
    return weapon.weight + (weapon.spike_weight if weapon.spike else 0)


def _weight_penalty(sheet: Sheet, gear: Gear) -> int:
    felt = ceil(pounds(gear.data) / (2 if gear.hand == "both" else 1))
    relief = max(0, sheet.muscle - AVERAGE_MUSCLE) // 2
    return max(0, row_for(CHARTS.weights, felt).value - relief)


def muscle_bonus(who: Combatant) -> int:
    """To damage, rounded toward zero."""
    return int((who.sheet.muscle - AVERAGE_MUSCLE) / 5)


def action_points(who: Combatant) -> int:
    sheet: Sheet = who.sheet
    return sheet.action_points or round(80 * row_for(CHARTS.quickness, sheet.quickness).value / 100)
