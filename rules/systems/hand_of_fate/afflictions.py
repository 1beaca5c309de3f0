"""Prone, disarmed, unconscious and entangled: how each begins, hinders and ends."""

from typing import Literal

from msgspec.structs import replace

from rules.conditions import for_rounds
from rules.play import Play
from rules.state import Combatant, Condition, Gear
from rules.systems.hand_of_fate import checks
from rules.systems.hand_of_fate.telling import news
from rules.trace import Name, Report, Term, Text

PRONE, DISARMED, ENTANGLED = "prone", "disarmed", "entangled"
_PENALTY_OPTIONS = {PRONE: "prone_penalty", ENTANGLED: "net_penalty"}


def terms(play: Play, who: Combatant, what: Literal["attack", "defense"]) -> list[Term]:
    """What conditions add. An open one with no modifier of its own takes the penalty for its name."""
    found = []
    for condition in who.conditions:
        option = None if condition.secret else _PENALTY_OPTIONS.get(condition.name.casefold())
        amount = getattr(condition, what) or (-getattr(play.options, option) if option else 0)
        found.append((amount, condition.name))
    return found


def penalty_rules(*fighters: Combatant) -> list[str]:
    """The House values that `terms` draws on for these."""
    return [rule for name, rule in _PENALTY_OPTIONS.items() for who in fighters if who.condition(name)]


def until_next_turn(play: Play, who: Combatant, condition: Condition, edge: Literal["start", "end"]) -> None:
    seated = play.fight and play.fight.seat(who.id)
    play.afflict(
        who, replace(condition, until=edge, anchor=who.id) if seated else replace(condition, rounds=1)
    )


def knock_down(play: Play, who: Combatant) -> Text:
    until_next_turn(play, who, Condition(name=PRONE), "end")
    return news(who, "falls prone")


def knock_out(play: Play, who: Combatant, rounds: int) -> Text:
    play.afflict(who, for_rounds(play, Condition(name="unconscious", helpless=True), rounds))
    return news(who, "is knocked out")


def disarm(play: Play, who: Combatant, gear: Gear) -> Text:
    play.put(play[who.id].with_(replace(gear, carried="dropped", data=replace(gear.data, knocked_away=True))))
    until_next_turn(play, who, Condition(name=DISARMED), "end")
    return news(who, "is disarmed")


def regain(play: Play, who: Combatant, gear: Gear) -> None:
    """A weapon that was knocked away is off the ground."""
    who = play[who.id].with_(replace(gear, data=replace(gear.data, knocked_away=False)))
    condition = who.condition(DISARMED)
    play.put(who.without(condition.id) if condition else who)


def pick_up(play: Play, who: Combatant) -> None:
    if not play.options.recover_weapon or who.condition(DISARMED):
        return
    for gear in who.gear:
        if (
            gear.data.knocked_away
            and gear.carried == "dropped"
            and not (who.fate or play.ruleset.is_down(who))
        ):
            regain(play, who, replace(gear, carried="ready"))
            play.report(Report((Name(who.id), " picks a weapon back up."), who.id))


def entangle(play: Play, who: Combatant) -> Text:
    play.afflict(who, Condition(name=ENTANGLED))
    return news(who, "is entangled")


def struggle(play: Play, who: Combatant) -> None:
    """A Muscle check at the start of each turn throws off a net."""
    net = who.condition(ENTANGLED)
    if net is None or play.ruleset.is_down(who):
        return
    check = checks.check(play, "escape", "Muscle check", who, who.sheet.muscle)
    if check.passed:
        play.put(who.without(net.id))
    headline = (Name(who.id), " struggles free" if check.passed else " stays entangled")
    play.report(Report((*headline, "."), who.id, "", headline, (check.step("Muscle"),), private=net.secret))
