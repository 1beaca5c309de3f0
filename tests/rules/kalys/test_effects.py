"""Spell DR, elemental and continuing damage, and what armor costs its wearer."""

import pytest

from rules.errors import Refusal
from rules.systems.kalys import burden
from tests.rules.kalys.helpers import piece, stats, strike, wearing


def test_spell_dr_adds_to_the_armors_and_has_no_ir_or_ba():
    table = wearing("Chain Shirt", sheet={"spell_dr": 10})
    table.do("ward", target="Target", dr=30, rounds=1)
    results = strike(table, 159, "piercing")
    assert (results["After DR"], results["Injuries"], results["Breakaway"]) == ("39", "4", "×2")
    table.end_round()
    assert stats(table)["Spell DR"].value == "10"


def test_elemental_dr_works_on_the_first_tick_only():
    table = wearing(
        piece("Plate Breastplate", crafting_roll=20), sheet={"injury_reduction": 5}, chart="second"
    )
    results = strike(table, 130, "elemental", continues=2, spellpower=100)
    # DR 100, IR 10 and BA 20.
    assert (results["After DR"], results["Injuries"], results["Breakaway"]) == ("30", "3", "×4")
    assert results["Temperature"] == "33 °F"
    worn = table["Target"].armor
    for _ in range(3):
        table.end_round()
    assert [(wound.spot, wound.size) for wound in table["Target"].wounds] == [
        ("chest", n) for n in (30, 130, 130)
    ]
    assert stats(table)["Injuries"].value == str(3 + 26 + 26)
    assert (table["Target"].armor, table["Target"].conditions) == (worn, ())


def test_continuing_damage_runs_its_course_while_time_passes():
    table = wearing(bleeding=0)
    strike(table, 10, "elemental", continues=3)
    table.do("pass_time", target="Target", rounds=10)
    assert table["Target"].hp == 10_000 - 40


def test_damage_can_ignore_dr():
    table = wearing("Chain Shirt", sheet={"spell_dr": 10})
    assert strike(table, 700, "piercing", ignores_dr=True)["After DR"] == "700"
    assert not table["Target"].armor[0].data.wear


def test_typed_damage_reads_a_phrase_and_refuses_a_negative_amount():
    table = wearing()
    table.do("damage", target="Target", amount="212 blunt to the right elbow")
    assert table.lines == ["Target takes blunt damage to the right elbow: 212 damage, 106 injuries."]
    with pytest.raises(Refusal, match="negative"):
        strike(table, -5, "blunt")


@pytest.mark.parametrize(
    ("chart", "entry", "penalties"),
    [
        ("first", "Full Plate", (4, 4, 3)),
        ("first", "Chain Hauberk", (2, 2, 1)),
        ("first", "Chain Shirt", (1, 1, 0)),
        ("first", "Brigandine", (0, 0, 0)),
        ("first", "Gambeson", (0, 0, 0)),
        ("second", "Full Plate", (4, 4, 0)),
        ("second", "Chain Hauberk", (2, 0, 0)),
        ("second", "Chain Shirt", (1, 2, 0)),
    ],
)
def test_penalties_add_up_over_the_pieces(chart, entry, penalties):
    who = wearing(entry, chart=chart)["Target"]
    assert (burden.dice_lost(who), burden.extra_vitality(who), burden.speed_lost(who)) == penalties


@pytest.mark.parametrize(
    ("sheet", "dodge"),
    [
        ({}, "2d20"),
        ({"training": 3}, "5d20"),
        ({"training": 9}, "6d20"),
        ({"training": 3, "dice_penalty": 2}, "4d20"),
        ({"dodge": "3d20+2d6-d4+5"}, "d20-d4+5"),
        ({"dodge": "2d20+5"}, "5"),
    ],
)
def test_armor_takes_the_smallest_defense_dice_and_training_wins_them_back(sheet, dodge):
    assert stats(wearing("Full Plate", sheet=sheet))["Dodge"].value == dodge


def test_armor_that_is_taken_off_costs_nothing():
    table = wearing("Chain Hauberk")
    assert stats(table)["Speed"].value == "9 ft/s"
    table.do("carry", target="Target", item=table["Target"].armor[0].id, carried="stowed")
    assert stats(table)["Speed"].value == "10 ft/s"


def test_spending_vitality_adds_the_surcharge():
    table = wearing("Full Plate", sheet={"vitality": 20})
    table.do("spend_vitality", "Target", points=10)
    assert stats(table)["Vitality"].value == "6 / 20"
    with pytest.raises(Refusal, match="costs 7, and 6 is left"):
        table.do("spend_vitality", "Target", points=3)
    table.do("recover_vitality", target="Target", points=5)
    assert stats(table)["Vitality"].value == "11 / 20"
    table.do("rest", target="Target")
    assert stats(table)["Vitality"].value == "20 / 20"


def test_integrity_failure_is_shown():
    table = wearing("Plate Breastplate", "Chain Shirt", "Brigandine", "Gambeson")
    who = table["Target"]
    for item, number in zip(who.armor, (7, 6, 6, 3), strict=True):
        assert f"Integrity Failure {number}" in table.ruleset.system.describe_item(table.ruleset, who, item)
