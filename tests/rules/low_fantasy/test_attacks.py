from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d20

from rules import engine
from rules.errors import Refusal
from rules.fields import fields_of
from tests.table import Table

WEREWOLF = {"kind": "lycanthrope", "will": 12, "attack_bonus": 20}


def suit(metal, entry="Chain Mail"):
    return {"entry": entry, "data": {"metal": metal}}


def duel(sheet=None, armor=(), weapon="Longsword", side="foes", **options):
    table = Table("low-fantasy", **options)
    table.add("Ann", sheet=sheet, kit=[weapon], side=side)
    table.add("Bob", 40, kit=armor, side="party" if side == "foes" else "foes")
    return table


def odds(table, **inputs):
    chosen = table.form("attack", "Ann", "Bob", **inputs).chosen
    found = engine.action_named(table.ruleset, "attack").odds(table.play("Ann", "Bob"), chosen)
    return {chance.outcome: chance.chance for chance in found}


@pytest.mark.parametrize(("side", "damage"), [("party", 8 + 3), ("foes", 8)])
def test_a_critical_adds_half_the_level_for_player_characters_only(side, damage):
    table = duel({"level": 5}, side=side)
    table.do("attack", "Ann", "Bob", dice={"attack": 20})
    assert table["Bob"].hp == 40 - damage
    assert table.steps["Damage"].note == "house rule"


def test_a_natural_20_hits_adamantine_for_rolled_damage_whatever_the_ac():
    table = duel({"attack_bonus": -10}, [suit("adamantine")])
    table.do("attack", "Ann", "Bob", dice={"attack": 20, "damage": 3})
    assert table["Bob"].hp == 37


def test_a_weapon_needs_only_a_name_a_total_and_dice():
    glaive = {"entry": "Weapon", "changes": {"name": "Glaive", "total": 7}, "data": {"damage": "2d4+1"}}
    table = duel({"attack_bonus": -5}, weapon=glaive)
    table.do("attack", "Ann", "Bob", dice={"attack": 3, "damage": [2, 3]})
    assert table.lines == ["Ann hits Bob: 6."]


def test_conditions_change_attack_defense_and_damage():
    table = duel()
    table.do("condition", target="Ann", name="blessed", attack=2, damage=3)
    table.do("condition", target="Bob", name="prone", defense=-2)
    table.do("attack", "Ann", "Bob", dice={"attack": 6, "damage": 1})
    assert table["Bob"].hp == 36
    assert table.words(table.steps["Armor Class"].parts) == "10 − 2 prone"


def test_a_stowed_weapon_is_refused_and_no_longer_the_default():
    table = duel()
    sword = table["Ann"].gear[0].id
    table.do("attack", "Ann", "Bob", weapon=sword)
    table.do("carry", target="Ann", item=sword, carried="stowed")
    with pytest.raises(Refusal, match="not ready"):
        table.do("attack", "Ann", "Bob", weapon=sword)
    assert table.form("attack", "Ann", "Bob").chosen.weapon == "unarmed"


@pytest.mark.parametrize(("suffix", "result"), [("", "23, fumble"), (":thrown", "23, hit")])
def test_silver_widens_fumbles_in_melee_only(suffix, result):
    table = duel(WEREWOLF, [suit("silvered")], "Spear")
    table.do("attack", "Ann", "Bob", weapon=table["Ann"].gear[0].id + suffix, dice={"attack": 3})
    assert table.steps["Attack"].result == result


def test_the_will_check_needs_another_target():
    table = duel(WEREWOLF, [suit("silvered")])
    table.add("Packmate")
    table.add("Also silvered", kit=[suit("silvered")], side="party")
    assert "will" not in table.do("attack", "Ann", "Bob").settled
    table.add("Cat", side="allies")
    assert "will" in table.do("attack", "Ann", "Bob").settled
    assert "will" not in table.do("attack", "Ann", "Bob", will="no").settled


def test_a_failed_will_check_stands_for_the_round():
    table = duel(WEREWOLF, [suit("silvered")], {"entry": "Claw", "changes": {"routine": 2}})
    table.add("Cat", side="party")
    table.do("start")
    table.do("routine", "Ann", "Bob", dice={"blow 1/will": 13, "blow 2/will": 1})
    assert table.lines == ["Ann shrinks from Bob and must choose another target."]
    assert odds(table) == {"repelled": 1}
    table.end_round()
    table.do("attack", "Ann", "Bob", dice={"will": 12, "attack": 10, "damage": 4})
    assert table["Bob"].hp == 36


@given(st.integers(-15, 25), st.sampled_from(["", "silvered", "adamantine"]))
def test_odds_agree_with_icepool(bonus, metal):
    table = duel(WEREWOLF | {"attack_bonus": bonus}, [suit(metal)])

    def result(will, roll):
        if metal == "silvered" and will > 12:
            return "repelled"
        if roll <= (3 if metal == "silvered" else 1):
            return "fumble"
        if roll == 20:
            return "hit" if metal == "adamantine" else "critical"
        return "hit" if roll + bonus >= 15 else "miss"

    exact = d20.map(lambda will: d20.map(lambda roll: result(will, roll)))
    assert odds(table, will="yes") == pytest.approx({name: exact.probability(name) for name in exact})


def test_the_public_line_keeps_the_targets_numbers_and_gear():
    table = duel(armor=["Leather"], side="party")
    table.do("attack", "Ann", "Bob", dice={"attack": 19}, rulings={"damage": 25})
    report = table.outcome.reports[0]
    assert [part for part in report.line if isinstance(part, str)] == [" hits ", "."]
    assert table.lines == ["Ann hits Bob: 25, now wounded."]
    assert table.steps["Armor Class"].reveals == (table["Bob"].id,)
    assert "set by the GM" in table.words(table.steps["Adjusted"].parts)


def test_a_critical_range_that_overlaps_fumbles_is_refused():
    with pytest.raises(Refusal, match="both fumble"):
        Table("low-fantasy", fumble_to=10, critical_from=10)


def test_saving_the_default_options_changes_no_rule():
    defaults = {name: field.default for name, field in fields_of(type(duel().ruleset.options)).items()}
    assert not Table("low-fantasy", **defaults).ruleset.changed


def test_real_dice_are_asked_for_in_the_order_of_play():
    table = duel(armor=["Shield"])
    table.do("edit", target="Ann", changes={"rolls": "table"})
    command, answers = table.command("attack", "Ann", "Bob"), {}
    for key, owner, answer in [("attack", "Ann", "15"), ("damage", "Ann", "7"), ("shield", "Bob", "block")]:
        (ask,) = engine.resolve(table.ruleset, table.state, command, answers, Random(0)).asks
        assert (ask.key, ask.by) == (key, table[owner].id)
        answers[key] = answer
    assert ask.label == "Block 7 damage with the shield?"
