"""What an attack costs its own weapon: ammunition, wear and fumbles."""

from typing import cast

from msgspec.structs import replace

from rules.dice import D100
from rules.play import Play
from rules.state import Condition, Gear
from rules.systems.hand_of_fate import afflictions, blows, strike, telling
from rules.systems.hand_of_fate.options import Fumble
from rules.systems.hand_of_fate.tables import SPIKE
from rules.systems.hand_of_fate.telling import NOTHING, Sequel
from rules.systems.hand_of_fate.ways import Way
from rules.trace import Mark, Step, Text

_FUMBLE_RESULTS = {
    "": "no harm",
    "stumble": "off balance",
    "drop": "dropped",
    "wear": "damaged",
    "fall": "prone",
}


def loose(play: Play, way: Way) -> None:
    """An arrow leaves its quiver, or a thrown weapon its owner."""
    missile = way.ammunition or way.gear
    if missile.quantity:
        play.put(play.actor.with_(replace(missile, quantity=missile.quantity - 1)))
    elif way.thrown:
        play.put(play.actor.with_(replace(missile, carried="dropped")))


def _as_it_is(play: Play, gear: Gear) -> Gear:
    return cast(Gear, play.actor.item(gear.id))


def _chip(play: Play, way: Way, points: int) -> tuple[str, Text]:
    """Take hit points from the weapon or its spike. Returns the working, and the news if it breaks."""
    gear = _as_it_is(play, way.gear)
    if way.spiked:
        name, had = "spike", SPIKE.hit_points - gear.data.spike_wear
        play.put(
            play.actor.with_(replace(gear, data=replace(gear.data, spike_wear=gear.data.spike_wear + points)))
        )
    else:
        name, had = gear.name, gear.integrity or 0
        blows.wear_down(play, play.actor, gear, points)
    left = max(0, had - points)
    return f"{name} {had} → {left}", () if left else (Mark(f" The {name} breaks.", "harm", play.actor_id),)


def wear(play: Play, way: Way, final: int) -> Sequel:
    points = play.options.weapon_wear
    if way.ranged or not way.gear.integrity or not points:
        return NOTHING
    roll, chance = (
        play.roll("wear", "Weapon wear", D100, play.actor, quiet=True),
        strike.chart_row(final).wear,
    )
    if roll.total > chance:
        return NOTHING
    working, news = _chip(play, way, points)
    # The chance follows the final roll, so it and the die under it would tell of the target's Defense.
    test = Mark(f"{roll.total} against {chance}%: ", of=play.target_id)
    step = Step("Wear", (test, working), f"−{points}", (play.actor_id,), "weapon_wear")
    return Sequel((step,), news)


def fumble(play: Play, way: Way) -> Sequel:
    actor = play.actor
    roll = play.roll("fumble", "Fumble", D100, actor, quiet=True)
    row: Fumble = next(row for row in play.options.fumbles if row.low <= roll.total <= row.high)
    in_hand = bool(way.gear.hand) and not way.thrown
    effect, working = row.effect, ""
    news: Text = ()
    if effect == "stumble":
        afflictions.until_next_turn(play, actor, Condition(name="off balance", defense=-row.amount), "start")
        news = telling.news(actor, "is off balance")
    elif effect == "fall":
        news = afflictions.knock_down(play, actor)
    elif effect == "drop" and in_hand:
        news = afflictions.disarm(play, actor, _as_it_is(play, way.gear))
    elif effect == "wear" and in_hand and way.gear.integrity:
        working, news = _chip(play, way, row.amount)
    else:
        effect = ""
    parts = (roll, f" {working}") if working else (roll,)
    step = Step("Fumble", parts, _FUMBLE_RESULTS[effect], (actor.id,) if working else (), "fumbles")
    return Sequel((step,), (f" {row.text}", *news) if row.text else news)
