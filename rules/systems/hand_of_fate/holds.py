"""A weapon held in a Trap: a condition on its owner, tested from round to round."""

from msgspec import Struct
from msgspec.structs import replace

from rules.play import Play
from rules.state import Combatant, Condition, Gear
from rules.systems.hand_of_fate import checks
from rules.trace import Name, Report, Step


class Hold(Struct, frozen=True):
    trapper: str
    victim: str
    holder: Gear  # the weapon or shield that traps
    held: Gear
    condition: Condition


def begin(play: Play, trapper: Combatant, holder: Gear, victim: Combatant, held: Gear) -> None:
    data: dict[str, int | str] = {
        "by": trapper.id,
        "with": holder.id,
        "trapped": held.id,
        "round": play.round,
    }
    play.afflict(victim, Condition(name="trapped", data=data), stacks=True)
    play.put(play[trapper.id].with_sheet(trapping=victim.id))


def _traps_on(who: Combatant) -> list[Condition]:
    return [condition for condition in who.conditions if "trapped" in condition.data]


def _ready(who: Combatant, gear_id: int | str) -> Gear | None:
    return next((gear for gear in who.gear if gear.id == gear_id and gear.in_use), None)


def _hold(play: Play, victim: Combatant, condition: Condition) -> Hold | None:
    """None once the trapper or either weapon is out of the fight."""
    trapper = play.get(str(condition.data["by"]))
    if trapper is None or play.ruleset.status_of(trapper):
        return None
    if play.fight and not play.fight.seat(trapper.id):
        return None
    holder, held = _ready(trapper, condition.data["with"]), _ready(victim, condition.data["trapped"])
    return Hold(trapper.id, victim.id, holder, held, condition) if holder and held else None


def kept_by(play: Play, trapper: Combatant) -> Hold | None:
    victim = play.get(trapper.sheet.trapping) if trapper.sheet.trapping else None
    if victim is None:
        return None
    return next((_hold(play, victim, c) for c in _traps_on(victim) if c.data["by"] == trapper.id), None)


def release(play: Play, victim_id: str, condition: Condition, steps: tuple[Step, ...] = ()) -> None:
    play.put(play[victim_id].without(condition.id))
    trapper = play.get(str(condition.data["by"]))
    if trapper and trapper.sheet.trapping == victim_id:
        play.put(trapper.with_sheet(trapping=""))
    headline = (Name(victim_id), " is out of the trap")
    play.report(Report((*headline, "."), victim_id, headline=headline if steps else (), steps=steps))


def let_go(play: Play, trapper_id: str, gear: Gear | None = None) -> None:
    """End the trap that this weapon keeps, or any that the trapper keeps."""
    hold = kept_by(play, play[trapper_id])
    if hold and (gear is None or gear.id == hold.holder.id):
        release(play, hold.victim, hold.condition)


def review(play: Play, who: Combatant) -> None:
    """End the traps, on this combatant or by it, that nothing keeps any longer."""
    if not (who.conditions or who.sheet.trapping):
        return
    for victim_id in dict.fromkeys((who.id, who.sheet.trapping or who.id)):
        victim = play.get(victim_id)
        for condition in _traps_on(victim) if victim else ():
            if _hold(play, play[victim_id], condition) is None:
                release(play, victim_id, condition)


def test(play: Play, victim: Combatant, *, at_turn: bool) -> None:
    """The trapper must win a Muscle check at each round's end, and at the victim's turn in later rounds."""
    review(play, victim)
    for condition in _traps_on(play[victim.id]):
        if at_turn and condition.data["round"] == play.round:
            continue
        trapper = play[str(condition.data["by"])]
        contest = checks.contest(play, trapper, victim, prefix=f"{trapper.id}/")
        if not contest.won:
            release(play, victim.id, condition, contest.steps())
            continue
        play.put(play[victim.id].with_(replace(condition, data=condition.data | {"round": play.round})))
        headline = (Name(trapper.id), " keeps the trap on ", Name(victim.id))
        play.report(Report((*headline, "."), victim.id, trapper.id, headline, contest.steps()))


def release_all(play: Play, victim: Combatant) -> None:
    for condition in _traps_on(victim):
        release(play, victim.id, condition)
