"""What every rule system must keep to, over seeded random play."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules import engine, kit, turns
from rules.asking import Ask, Choose, Roll
from rules.engine import Question
from rules.errors import Refusal
from rules.fields import fields_of
from rules.ruleset import Ruleset
from rules.systems import SYSTEM_IDS, system_named
from rules.trace import Mark, Report
from tests.commands import random_command
from tests.table import Table

pytestmark = pytest.mark.parametrize("system_id", SYSTEM_IDS)


def random_table(system_id, seed):
    """The sample fight; on odd seeds with the options shuffled."""
    rng, options = Random(seed), {}
    for field in fields_of(type(Table(system_id).ruleset.options)).values() if seed % 2 else ():
        if field.kind == "flag":
            options[field.name] = rng.random() < 0.5
        elif field.kind == "choice":
            options[field.name] = rng.choice(field.choices).value
    return Table.sample(system_id, seed, **options)


def random_play(table, count):
    for _ in range(count):
        before, command = table.state, random_command(table.ruleset, table.state, table.rng)
        try:
            yield before, command, table.run(command)
        except Refusal:
            assert table.state is before


def assert_valid(ruleset, who):
    system, spots = ruleset.system, ruleset.body_of(who).spot_named
    stored = [(who.sheet, system.sheet_type), *((w.data, system.wound_type) for w in who.wounds)]
    stored += [(p.data, system.armor_type) for p in who.armor] + [
        (g.data, system.gear_type) for g in who.gear
    ]
    for value, shape in stored:
        assert msgspec.json.decode(msgspec.json.encode(value), type=shape) == value
    ids = [entry.id for entry in (*who.items, *who.wounds, *who.conditions)]
    assert all(ids)
    assert len(ids) == len(set(ids))
    assert who.hp <= who.max_hp
    for wound in who.wounds:
        assert min(wound.size, wound.bled, wound.healed) >= 0
        assert wound.spot in spots or not wound.spot or not wound.cost
        assert not wound.bleeding or system.blood_loss(ruleset, who, wound) >= 0
        assert isinstance(system.describe_wound(ruleset, who, wound), str)
    for item in who.items:
        assert item.integrity is None or 0 <= item.integrity <= item.max_integrity
        gauge = system.gauge(ruleset, item)
        assert gauge is None or (0 <= gauge.value <= gauge.full and gauge.full)
        assert isinstance(system.describe_item(ruleset, who, item), str)
    assert all((gear.quantity or 0) >= 0 for gear in who.gear)
    assert any(stat.main for stat in system.stats(ruleset, who))
    assert all(system.protection(ruleset, who, spot) for spot in spots)


@pytest.mark.parametrize("seed", range(6))
def test_any_command_gives_a_valid_state(system_id, seed):
    table = random_table(system_id, seed)
    done = list(random_play(table, 300))
    assert len(done) > 100
    for _, _, outcome in done:
        for who in outcome.changed.values():
            assert_valid(table.ruleset, who)
        assert msgspec.json.decode(msgspec.json.encode(outcome.reports), type=list[Report]) == outcome.reports
        assert not outcome.fight.turn or outcome.fight.seat(outcome.fight.turn)


@pytest.mark.parametrize("seed", range(4))
def test_typed_and_automatic_dice_agree(system_id, seed):
    table = random_table(system_id, seed)
    for before, command, automatic in random_play(table, 150):
        answers = {}
        while isinstance(typed := engine.resolve(table.ruleset, before, command, answers), Question):
            answers = dict(typed.settled)
            for ask in typed.asks:
                settled = automatic.settled[ask.key]
                assert isinstance(ask, Ask if isinstance(settled, Roll) else Choose)
                answers[ask.key] = (
                    " ".join(str(abs(f)) for f in settled.faces) if isinstance(ask, Ask) else settled.choice
                )
        assert (typed.changed, typed.fight) == (automatic.changed, automatic.fight)


def test_skipping_the_trace_changes_nothing_else(system_id):
    table = random_table(system_id, 1)
    for before, command, explained in random_play(table, 200):
        bare = engine.resolve(table.ruleset, before, command, explained.settled, explain=False)
        assert (bare.changed, bare.fight, bare.reports) == (explained.changed, explained.fight, [])


def test_the_sample_fight_plays_to_an_end(system_id):
    table = Table.sample(system_id)
    for _ in range(2000):
        standing = [w for w in table.state.combatants.values() if not table.ruleset.is_down(w)]
        if len({who.side for who in standing}) < 2:
            return
        actor = table[table.active]
        assert turns.takes_turns(table.ruleset, actor)
        if actor in standing:
            table.do("attack", actor.id, next(who.id for who in standing if who.side != actor.side))
        table.do("next")
    pytest.fail("Nobody won.")


def test_every_starter_can_attack_and_be_attacked(system_id):
    table = Table(system_id)
    table.add("Dummy")
    assert len(kit.starters(table.ruleset)) >= 9
    for name in kit.starters(table.ruleset):
        table.do("add", creature=name, roll_hp=True)
        assert table.do("attack", name, "Dummy").reports[0].steps
        assert table.do("attack", "Dummy", name).reports[0].headline


def test_every_catalog_entry_can_be_equipped(system_id):
    table = Table(system_id)
    table.add("Model")
    bare = table.state
    entries = table.ruleset.system.catalog(table.ruleset)
    assert len({entry.name.casefold() for entry in entries}) == len(entries)
    for entry in entries:
        table.state = bare
        table.do("equip", target="Model", entry=entry.name)
        assert len(table["Model"].items) == len(entry.items)
        assert_valid(table.ruleset, table["Model"])


def test_odds_match_a_long_run(system_id):
    table = Table.sample(system_id)
    actor = next(who for who in table.state.combatants.values() if who.side == "party")
    target = next(who for who in table.state.combatants.values() if who.side == "foes")
    attack = engine.action_named(table.ruleset, "attack")
    odds = attack.odds(table.play(actor.id, target.id), table.form("attack", actor.id, target.id).chosen)
    assert sum(chance.chance for chance in odds) == pytest.approx(1, abs=1e-9)
    command, runs = table.command("attack", actor.id, target.id), 3000
    outcomes = [
        engine.resolve(table.ruleset, table.state, command, rng=table.rng, unattended=True, explain=False)
        for _ in range(runs)
    ]
    landed = sum("damage" in outcome.ruled for outcome in outcomes) / runs
    assert landed == pytest.approx(sum(chance.chance for chance in odds if chance.tone != "miss"), abs=0.03)


def test_the_gm_can_overrule_damage(system_id):
    table = Table(system_id)
    table.add("Dummy")
    table.do("damage", target="Dummy", amount="5", rulings={"damage": 50})
    assert table["Dummy"].wounds[0].size == 50


def seen_by(report, known):
    """The steps that somebody who knows only one combatant's numbers gets in full."""
    seen = {}
    for step in report.steps:
        whose = {report.subject, report.actor} if step.reveals is None else {*step.reveals}
        if whose | {part.by for part in step.parts if isinstance(part, Roll)} <= {known}:
            parts = [part for part in step.parts if not isinstance(part, Mark) or part.of in ("", known)]
            seen[step.label] = parts, step.result
    return seen


def stronger(who):
    """With every number and dice expression on its sheet a little higher."""
    changes = {}
    for name, field in fields_of(type(who.sheet)).items():
        value = getattr(who.sheet, name)
        if value and field.kind == "dice":
            changes[name] = f"{value}+1"
        elif value is not None and field.kind == "number":
            changes[name] = value + max(1, value // 2)
    return who.with_sheet(**changes)


@pytest.mark.parametrize("secret", ["target", "attacker"])
def test_a_players_steps_do_not_depend_on_the_foes_numbers(system_id, secret):
    table = Table.sample(system_id)
    hero, foe = (
        next(w for w in table.state.combatants.values() if w.side == side) for side in ("party", "foes")
    )
    # The damage that a player takes is theirs to know, so it is held fixed.
    order, rulings = ((hero, foe), {}) if secret == "target" else ((foe, hero), {"damage": 12})
    command = table.command("attack", *(who.id for who in order), rulings)
    other = replace(table.state, combatants=table.state.combatants | {foe.id: stronger(foe)})
    compared = 0
    for seed in range(80):
        one = engine.resolve(table.ruleset, table.state, command, rng=Random(seed), unattended=True)
        two = engine.resolve(table.ruleset, other, command, one.settled, Random(seed), unattended=True)
        if one.ruled.keys() == two.ruled.keys() != set() and one.settled.keys() == two.settled.keys():
            first, second = (seen_by(outcome.reports[0], hero.id) for outcome in (one, two))
            assert all(first[label] == second[label] for label in first.keys() & second.keys())
            compared += 1
    assert compared > 3


def test_an_option_set_to_its_default_is_no_change(system_id):
    system = system_named(system_id)
    assert Ruleset.build(system, msgspec.to_builtins(system.options_type())).changed == set()
