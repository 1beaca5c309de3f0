"""The odds against long seeded runs. Each system's own tests hold them against icepool."""

from collections import Counter
from itertools import permutations
from statistics import mean, stdev

import pytest

from rules import dice, engine
from rules.forecast.average import SAMPLES, losses
from rules.systems import SYSTEM_IDS
from rules.systems.kalys import armor, contest, spells
from tests.forecast.fights import prepared
from tests.rules.hand_of_fate.duel import Duel, weapon
from tests.rules.hand_of_fate.test_maneuvers import trapping
from tests.table import Table

RUNS = 600


def repeated(table, command, runs=RUNS, explain=False):
    for _ in range(runs):
        yield engine.resolve(
            table.ruleset, table.state, command, rng=table.rng, unattended=True, explain=explain
        )


def odds(table, actor, target, **given):
    chosen = table.form("attack", actor, target, **given).chosen
    return engine.action_named(table.ruleset, "attack").odds(table.play(actor, target), chosen)


def as_often_as(chance):
    """A count out of RUNS, within four standard deviations."""
    return pytest.approx(chance * RUNS, abs=4 * (RUNS * chance * (1 - chance)) ** 0.5 + 1)


def strike_result(outcome):
    step = next(step for step in outcome.reports[0].steps if step.label == "Strike")
    return step.result.split()[-1]


@pytest.mark.parametrize(
    ("held", "given"),
    [
        ("Longsword", {}),
        ("Longsword", {"parry": "parry"}),
        ("Longsword", {"maneuver": "called", "spot": "neck"}),
        ("Longsword", {"spot": "head", "pinpoint": True}),
        ("Longsword", {"maneuver": "disarm"}),
        ("Longsword", {"maneuver": "trained-disarm"}),
        ("Longsword", {"maneuver": "sap"}),
        ("Quarterstaff", {"maneuver": "trip"}),
        ("Shield", {"maneuver": "punch"}),
        ("Shield", {"maneuver": "rush"}),
    ],
)
def test_each_outcome_of_a_maneuver_comes_as_often_as_its_odds_say(held, given):
    duel = Duel([weapon(held)], [weapon("Longsword"), "Metal Cap"], {"disarm": 25})
    command = duel.command("attack", "Ann", "Bob", **given)
    results = Counter(map(strike_result, repeated(duel, command, explain=True)))
    stated = {chance.outcome: chance.chance for chance in odds(duel, "Ann", "Bob", **given)}
    assert sum(stated.values()) == pytest.approx(1)
    assert results["hit"] == as_often_as(stated["hit"])
    if "glancing" in stated:
        assert results["glancing"] == as_often_as(stated["glancing"])


@pytest.mark.parametrize("maneuver", ["trap", "break"])
def test_traps_take_effect_as_often_as_their_odds_say(maneuver):
    duel = trapping() if maneuver == "break" else Duel([weapon("Longsword", 70)], [weapon("Club", 40)])
    bob, command = duel["Bob"], duel.command("attack", "Ann", "Bob", maneuver=maneuver)
    affected = sum(outcome.changed.get(bob.id, bob) != bob for outcome in repeated(duel, command))
    assert affected == as_often_as(odds(duel, "Ann", "Bob", maneuver=maneuver)[0].chance)


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_every_choice_in_the_panel_lands_as_often_as_its_odds_say(system_id):
    table = Table.sample(system_id)
    actor, *_, target = table.state.combatants
    drafts = [{"modifier": -3}] + [
        {field.name: choice.value}
        for field in table.form("attack", actor, target).fields
        if field.kind == "choice" and field.main and field.name != "maneuver"
        for choice in field.choices
        if not choice.unavailable
    ]
    for given in drafts:
        outcomes = repeated(table, table.command("attack", actor, target, **given))
        lands = sum(each.chance for each in odds(table, actor, target, **given) if each.tone != "miss")
        assert sum("damage" in outcome.ruled for outcome in outcomes) == as_often_as(lands), given


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_the_average_wound_is_close_to_a_long_run(system_id):
    table = prepared(system_id, 1, 1)
    actor, target = table.state.combatants.values()
    command = table.command("attack", actor.id, target.id)
    long_run = [target.hp - o.changed.get(target.id, target).hp for o in repeated(table, command, 3000)]
    sampled = list(losses(table.ruleset, table.state, command))
    assert mean(sampled) == pytest.approx(mean(long_run), abs=2 * stdev(long_run) / SAMPLES**0.5)
    assert sampled == list(losses(table.ruleset, table.state, command))


def test_the_average_wound_follows_dice_whose_number_changes_from_blow_to_blow():
    table = Table.sample("psg")  # an ogre's knockback rolls a die for each 10 feet
    target, command = table["Pell"], table.command("attack", "Ogre", "Pell", modifier=20)
    long_run = [target.hp - o.changed.get(target.id, target).hp for o in repeated(table, command, 3000)]
    assert mean(losses(table.ruleset, table.state, command)) == pytest.approx(mean(long_run), rel=0.05)


def exact_kalys_wound(table, actor, target):
    weapon = actor.gear[0]
    rolls = contest.between(actor, weapon, 0, target, contest.defenses_of(target)[0])
    leads = dice.chances(dice.parse(f"{rolls.attack}-{rolls.defense}"))
    dealt = Counter()
    for rolled, chance in dice.chances(dice.parse(weapon.data.damage)).items():
        for event in range(1, max(leads) + 1):
            dealt[rolled + event] += chance * leads[event]

    def wound_at(spot):
        guard = armor.guard_at(table.ruleset.options, target, spot, weapon.data.type)
        dr = spells.spell_dr(target) + (guard.dr if guard else 0)
        return sum(chance * (damage - dr) for damage, chance in dealt.items() if damage > dr)

    return mean(map(wound_at, table.ruleset.body_of(target).chart.values()))


def test_the_average_wound_stays_close_when_an_attack_takes_dozens_of_dice():
    table = Table.sample("kalys")
    for actor, target in permutations(table.state.combatants.values(), 2):
        if actor.side != target.side:
            sampled = mean(losses(table.ruleset, table.state, table.command("attack", actor.id, target.id)))
            exact = exact_kalys_wound(table, actor, target)
            assert sampled == pytest.approx(exact, rel=0.06), (actor.name, target.name)


def test_the_small_sample_hits_exactly_as_often_as_a_d20_does():
    table = Table("low-fantasy")
    table.add("Ann")
    table.add("Bob")
    sampled = list(losses(table.ruleset, table.state, table.command("attack", "Ann", "Bob")))
    lands = sum(each.chance for each in odds(table, "Ann", "Bob") if each.tone != "miss")
    assert sum(map(bool, sampled)) == round(lands * SAMPLES)
