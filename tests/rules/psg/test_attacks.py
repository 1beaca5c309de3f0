import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import engine
from rules.errors import Refusal
from rules.fields import fields_of
from tests.table import Table


def duel(sheet=None, kit=("Longsword",), **options):
    table = Table("psg", **options)
    table.add("Ann", sheet=sheet, kit=kit, side="party")
    table.add("Bob", 100, {"dexterity": "d8"}, ["Chain Mail"])
    table.do("start")
    return table


def ac_met(table, face):
    table.do("attack", "Ann", "Bob", dice={"ac": face})
    return int(table.steps["Armor Class"].result)


def hit_chance(table, **inputs):
    chosen = table.form("attack", "Ann", "Bob", **inputs).chosen
    return engine.action_named(table.ruleset, "attack").odds(table.play("Ann", "Bob"), chosen)[0].chance


@pytest.mark.parametrize(("rolled", "next_round"), [("round", 9), ("encounter", 5)])
def test_ac_stands_for_a_round_or_an_encounter(rolled, next_round):
    table = duel(ac_rolled=rolled)
    assert [ac_met(table, 3), ac_met(table, 8)] == [5, 5]
    table.end_round()
    assert ac_met(table, 7) == next_round
    table.do("end")
    assert table["Bob"].sheet.ac_roll is None
    assert [ac_met(table, 1), ac_met(table, 2)] == [3, 4]


def test_the_gm_can_replace_a_standing_ac_roll():
    table = duel()
    ac_met(table, 3)
    table.do("roll_ac", target="Bob", dice={"ac": 6})
    assert ac_met(table, 1) == 8


def test_a_standing_roll_follows_later_changes_of_armor_and_conditions():
    table = duel()
    ac_met(table, 3)
    table.do("equip", target="Bob", entry="Kite Shield")
    table.do("condition", target="Bob", name="prone", defense=-1)
    assert ac_met(table, 8) == 3 + 2 + 2 - 1


@pytest.mark.parametrize(("ties_hit", "result"), [(True, "7, hit"), (False, "7, miss")])
def test_a_tie_follows_the_house_rule(ties_hit, result):
    table = duel(ties_hit=ties_hit)
    table.do("attack", "Ann", "Bob", dice={"attack": 7, "ac": 5})
    assert table.steps["Attack"].result == result


@given(st.integers(1, 3), st.sampled_from([4, 8, 20]), st.integers(-12, 12))
def test_odds_agree_with_icepool(count, sides, modifier):
    table = duel({"attack": f"{count}d{sides}+1"})
    attack = count @ icepool.d(sides) + 1 + modifier
    assert hit_chance(table, modifier=modifier) == pytest.approx((attack >= icepool.d8 + 2).probability(True))
    ac_met(table, 6)
    assert hit_chance(table, modifier=modifier) == pytest.approx((attack >= 8).probability(True))


def test_a_weapon_needs_only_a_name_a_total_and_dice():
    glaive = {"entry": "Weapon", "changes": {"name": "Glaive", "total": 7}, "data": {"damage": "2d4+1"}}
    table = duel({"attack": "d10+3"}, [glaive])
    table.do("attack", "Ann", "Bob", dice={"attack": 1, "ac": 6, "damage": [2, 3]})
    assert (table.steps["Attack"].result, table.lines) == ("8, hit", ["Ann hits Bob: 4."])


@pytest.mark.parametrize(
    ("suit", "attack", "damage"), [("Leather", "9, hit", "6"), ("Chain Mail", "7, hit", "4")]
)
def test_unskilled_wear_costs_two_to_hit_and_damage_above_light_armor(suit, attack, damage):
    table = duel({"armor_use": False}, ["Longsword", suit])
    table.do("attack", "Ann", "Bob", dice={"attack": 9, "ac": 1, "damage": 6})
    assert (table.steps["Attack"].result, table.steps["Damage"].result) == (attack, damage)


@pytest.mark.parametrize(("source", "lost"), [("", 5), ("magic", 7)])
def test_the_gm_says_whether_armor_stops_a_spell(source, lost):
    table = duel(kit=["Acid Arrow"])
    table.do("attack", "Ann", "Bob", source=source, modifier=50, dice={"damage": 7})
    assert table["Bob"].hp == 100 - lost


def test_a_solid_lead_helm_blocks_outward_psionics():
    table = duel(kit=["Mind Lash", "Dagger", "Solid Lead Helm"])
    lash, dagger = table["Ann"].gear
    assert table.form("attack", "Ann", "Bob").chosen.weapon == dagger.id
    with pytest.raises(Refusal, match="solid lead"):
        table.do("attack", "Ann", "Bob", weapon=lash.id)


def test_overruled_damage_is_still_reduced_and_stays_secret():
    table = duel()
    table.do("attack", "Ann", "Bob", modifier=50, rulings={"damage": 30})
    assert table["Bob"].hp == 72
    assert [part for part in table.outcome.reports[0].line if isinstance(part, str)] == [" hits ", "."]
    assert table.steps["Reduction"].reveals == table.steps["Armor Class"].reveals == (table["Bob"].id,)


def test_saving_the_default_options_changes_no_rule():
    options = fields_of(type(duel().ruleset.options))
    assert not Table("psg", **{name: field.default for name, field in options.items()}).ruleset.changed
