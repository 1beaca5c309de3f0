"""Checks: a roll at or under a score, which armor can lower."""

from msgspec import Struct
from msgspec.structs import replace

from rules import dice
from rules.asking import Roll
from rules.play import Play
from rules.state import ArmorPiece, Combatant
from rules.systems.low_fantasy import armor
from rules.systems.low_fantasy.data import Feat, Rules, Score
from rules.trace import Terms, total

_SCORES = ("strength", "dexterity", "will", "luck")


class Check(Struct, frozen=True):
    name: str
    roll: Roll
    terms: Terms
    passed: bool
    luck: tuple[int, int] | None  # before and after, if it dropped


def score_terms(rules: Rules, who: Combatant, name: Feat | Score, typed: int | None = None) -> Terms:
    score = name if name in _SCORES else "dexterity" if name in rules.dexterity_checks else "strength"
    terms = [(getattr(who.sheet, score), score.capitalize()) if typed is None else (typed, "")]
    suit = armor.counted(who, "suit")
    if suit and name in armor.hindered(suit.data):
        terms.append((-suit.data.penalty, suit.name))
    return terms


def succeeds(rolled: int, terms: Terms) -> bool:
    return rolled <= total(terms)


def chance(rules: Rules, terms: Terms) -> float:
    return sum(p for n, p in dice.chances(dice.parse(rules.check_dice)).items() if succeeds(n, terms))


def make(play: Play, who: Combatant, name: Feat | Score, typed: int | None = None, bonus: int = 0) -> Check:
    """Luck that holds is partly used up."""
    rules: Rules = play.options
    terms = [*score_terms(rules, who, name, typed), (bonus, "modifier")]
    roll = play.roll(name, name.title(), dice.parse(rules.check_dice), who)
    passed, luck = succeeds(roll.total, terms), who.sheet.luck
    left = max(rules.luck_floor, luck - rules.luck_loss)
    if name == "luck" and passed and left < luck:
        play.put(who.with_sheet(luck=left))
        return Check(name, roll, terms, passed, (luck, left))
    return Check(name, roll, terms, passed, None)


def risk_shield(play: Play, who: Combatant, shield: ArmorPiece, *, destroys: bool) -> Check:
    """A failure costs the shield itself, or else its AC until it is repaired."""
    check = make(play, who, "luck")
    if not check.passed:
        spent = replace(shield, data=replace(shield.data, bonus_lost=True))
        play.put(play[who.id].with_(replace(shield, mark="ruined") if destroys else spent))
    return check
