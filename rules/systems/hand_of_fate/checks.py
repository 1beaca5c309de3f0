"""Checks, resistance rolls and saves: a roll at or under a score."""

from msgspec import Struct
from msgspec.structs import replace

from rules import dice
from rules.asking import Ask, Roll
from rules.play import Play
from rules.state import Combatant
from rules.trace import Name, Step, figure


class Check(Struct, frozen=True):
    who: str
    roll: Roll
    score: int

    @property
    def passed(self) -> bool:
        return self.roll.total <= self.score

    def step(self, label: str, working: str = "", also_reveals: tuple[str, ...] = ()) -> Step:
        parts = (
            Name(self.who),
            " ",
            self.roll,
            f" against {figure(self.score)}",
            f" ({working})" if working else "",
        )
        result = "succeeds" if self.passed else "fails"
        return Step(label, parts, result, (self.who, *also_reveals), "check_dice")


class Contest(Struct, frozen=True):
    """An opposed Muscle check, which the better of the successful rolls wins."""

    attacker: Check
    defender: Check
    bonus: int
    by_margin: bool

    @property
    def won(self) -> bool:
        return self._beats(self.attacker, self.defender)

    @property
    def lost(self) -> bool:
        return self._beats(self.defender, self.attacker)

    @property
    def both_failed(self) -> bool:
        return not (self.attacker.passed or self.defender.passed)

    def steps(self) -> tuple[Step, ...]:
        rush = f"Muscle + {self.bonus}" if self.bonus else ""
        opposed = self.defender.step("Opposed")
        if self.attacker.passed and self.defender.passed:
            opposed = replace(opposed, rule="opposed_checks")
        return (self.attacker.step("Muscle", rush), opposed)

    def _beats(self, one: Check, other: Check) -> bool:
        mine, theirs = (c.score - c.roll.total if self.by_margin else c.roll.total for c in (one, other))
        return one.passed and (not other.passed or mine > theirs)


def check(play: Play, key: str, label: str, who: Combatant, score: int) -> Check:
    return Check(who.id, play.roll(key, label, dice.parse(play.options.check_dice), who), score)


def chance_to_pass(play: Play, score: int) -> float:
    chances = dice.chances(dice.parse(play.options.check_dice))
    return min(1.0, sum(chance for total, chance in chances.items() if total <= score))


def contest(
    play: Play, attacker: Combatant, defender: Combatant, bonus: int = 0, prefix: str = ""
) -> Contest:
    die = dice.parse(play.options.check_dice)
    first, second = play.roll_together(
        Ask(f"{prefix}muscle", "Muscle check", die, attacker.id),
        Ask(f"{prefix}opposed", "Opposing Muscle check", die, defender.id),
    )
    return Contest(
        Check(attacker.id, first, attacker.sheet.muscle + bonus),
        Check(defender.id, second, defender.sheet.muscle),
        bonus,
        play.options.opposed_checks == "margin",
    )
