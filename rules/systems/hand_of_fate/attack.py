"""The attack action."""

from typing import Annotated

from msgspec import Struct

from rules.action import Action, Chance, Offer, Tweak
from rules.fields import Choice, about
from rules.play import Play
from rules.systems.hand_of_fate import armor, blows, damage, display, skill, strike, telling, ways
from rules.trace import Name, Report, Step


class Attack(Struct, frozen=True):
    weapon: Annotated[str, about("Weapon", kind="choice", main=True)] = ""
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0


def _terms(play: Play, way: ways.Way, inputs: Attack) -> list[strike.Term]:
    bonus, defense = skill.strike_bonus(play.actor, way.gear), armor.defense_rating(play.target)
    return [(bonus, "strike"), (inputs.modifier, "modifier"), (-defense, "defense")]


def attack(play: Play, inputs: Attack) -> None:
    actor, target = play.actor, play.target
    way = ways.chosen(play.ruleset, actor, inputs.weapon, overrule=False)
    terms, roll = _terms(play, way, inputs), strike.roll_open(play, "strike", "Strike", actor)
    final = roll.total + strike.total(terms)
    outcome = strike.outcome_of(final)
    step = Step("Strike", (*telling.open_roll(roll), telling.summed(terms)), f"{final}, {outcome}")
    if final < strike.GLANCING:
        line = (Name(actor.id), " misses ", Name(target.id), ".")
        play.report(Report(line, target.id, actor.id, (outcome.capitalize(),), (step,)))
        return
    large = target.sheet.size in ("large", "huge")
    rolled, (location,) = damage.roll_dice(
        play, actor, way, blows.location_die(play, target, actor), large=large
    )
    place = blows.place(play, target, "", location)
    worked = damage.add_up(actor, way, rolled, skill.muscle_bonus(actor), final)
    dealt = blows.ruled_damage(play, worked.total)
    cover = armor.cover_at(target, place.spot, way.use.type, way.head.penetration)
    blow = blows.land(play, place, dealt, way.use.type, cover, enervation=way.enervation)
    steps = (step, telling.location_step(place), telling.damage_step(actor, way, worked, dealt))
    hit = (Name(actor.id), " hits ", *telling.struck(blow), *telling.aftermath(play, blow))
    play.report(
        Report(hit, target.id, actor.id, telling.headline(blow), (*steps, *telling.harm_steps(play, blow)))
    )


def offer(play: Play, inputs: Attack) -> Offer:
    choices = tuple(
        Choice(way.key, display.way_label(way)) for way in ways.every_way(play.ruleset, play.actor)
    )
    return Offer({"weapon": Tweak(choices, ways.usual(play.ruleset, play.actor).key)})


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    way = ways.chosen(play.ruleset, play.actor, inputs.weapon, overrule=True)
    bonus = strike.total(_terms(play, way, inputs))
    hit, lands = strike.at_least(strike.HIT - bonus), strike.at_least(strike.GLANCING - bonus)
    return (
        Chance("hit", hit, "hit"),
        Chance("glancing", lands - hit, "partial"),
        Chance("miss or fumble", 1 - lands, "miss"),
    )


ACTION = Action(
    "attack", "Attack", Attack, attack, actor="needed", place="panel", offer=offer, odds=odds,
    players="attack", verb="attacks",
)  # fmt: skip
