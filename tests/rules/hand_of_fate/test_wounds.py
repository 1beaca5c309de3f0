from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.body import Body, Location, Spot
from rules.errors import Refusal
from tests.rules.hand_of_fate.duel import Duel, weapon


def hurt(amount, kit=(), **inputs):
    duel = Duel(bob=kit)
    duel.do("damage", target="Bob", amount=amount, **inputs)
    return duel


@given(st.integers(1, 30))
def test_bleeding_short_of_critical_runs_its_course(size):
    duel = hurt(size, spot="head")
    duel.do("pass_time", target="Bob", rounds=40)
    (wound,) = duel["Bob"].wounds
    assert (wound.bled, wound.bleeding) == (size if size > 15 else 5, False)


def test_a_bandage_stops_a_critical_wound():
    duel = hurt("16 to the left hand")
    assert duel.losses(1) == [3]
    duel.do("treat", target="Bob")
    assert duel.losses(1) == [0]


@pytest.mark.parametrize("means", ["tourniquet", "enchanted herbs", "magic", "psychic powers"])
def test_enervation_needs_extraordinary_means(means):
    duel = Duel([weapon("Longsword", data={"enervation": True})])
    duel.attack(36)
    wound = duel["Bob"].wounds[0].id
    with pytest.raises(Refusal, match="tourniquet"):
        duel.do("treat", target="Bob", item=wound)
    assert sum(duel.losses(14)) == 7
    duel.do("treat", target="Bob", item=wound, means=means)
    assert duel.losses(2) == [0, 0]


def test_an_unusable_arm_works_again_when_healed():
    duel = hurt("20 to the right elbow", [weapon("Longsword")])
    duel.do("damage", target="Bob", amount="10 to the right shoulder")
    sword = duel["Bob"].gear[0].id
    assert duel.choices("weapon", by="Bob")[sword] == "The right arm is unusable."
    assert duel.form("attack", "Bob", "Ann").chosen.weapon == "unarmed"
    duel.do("heal", target="Bob", amount=1, wound=duel["Bob"].wounds[1].id)
    assert duel.form("attack", "Bob", "Ann").chosen.weapon == sword


@pytest.mark.parametrize(
    ("phrase", "down"), [("29 neck", False), ("30 neck", True), ("40 left thigh", False)]
)
def test_an_unusable_head_or_torso_puts_one_down(phrase, down):
    duel = hurt(phrase)
    assert duel.ruleset.is_down(duel["Bob"]) == down


def test_an_edited_wound_is_graded_again():
    duel = hurt("16 to the head")
    duel.do("edit_wound", target="Bob", item=duel["Bob"].wounds[0].id, changes={"spot": "left foot"})
    assert duel["Bob"].wounds[0].grade == "critical"


def test_direct_damage_passes_armor_and_does_not_bleed():
    duel = hurt("9 direct", ["Full Plate"])
    assert (duel.wounds(), duel.losses(2)) == ([("", 9)], [0, 0])


def test_negative_damage_is_refused():
    with pytest.raises(Refusal, match="negative"):
        hurt(-3)


@pytest.mark.parametrize(("maneuver", "label"), [("sap", "Knockout"), ("trip", "Trip"), ("disarm", "Grip")])
def test_a_body_without_head_legs_or_hands_shrugs_off_maneuvers(maneuver, label):
    duel = Duel([weapon("Quarterstaff")])
    ooze = Body("ooze", (Spot("mass", "mass", 1, 20),), (Location("mass", 100),), die=20)
    duel.ruleset = replace(duel.ruleset, bodies={**duel.ruleset.bodies, "ooze": ooze})
    duel.do("edit", target="Bob", changes={"body": "ooze"})
    duel.attack(60, maneuver=maneuver)
    assert (duel["Bob"].wounds[0].spot, duel.result(label)) == ("mass", "no effect")
