import pytest

from rules.errors import Refusal
from tests.rules.hand_of_fate.duel import Duel, weapon

BOW = weapon("Composite Short Bow")  # 50/100/150/200 yards, × 1.5


def quiver(name, count=20):
    return {"entry": name, "changes": {"quantity": count}}


@pytest.mark.parametrize(("yards", "final"), [(None, 110), (50, 110), (51, 100), (150, 85), (200, 60)])
def test_distance_picks_the_range_band(yards, final):
    duel = Duel([BOW, "Hunting arrows"])
    duel.attack(50, distance=yards)
    assert duel.result("Strike").startswith(f"{final}, ")


def test_a_shot_past_extreme_range_is_refused():
    with pytest.raises(Refusal, match="200 at most"):
        Duel([BOW, "Hunting arrows"]).attack(50, distance=201)


def test_a_shot_is_multiplied_gets_no_muscle_and_penetrates():
    duel = Duel([BOW, "Hunting arrows"], ["Plate Mail"], {"muscle": 100})
    assert "wear" not in duel.attack(36, {"dice": 6}).settled
    assert (duel.result("Damage"), duel.result("Armor")) == ("11", "−3")  # 7 × 1.5; 9 − 6
    assert duel.steps["Armor"].reveals == (duel["Bob"].id, duel["Ann"].id)


def test_a_broadhead_can_slash():
    duel = Duel([BOW, "Broadhead arrows"])
    duel.attack(36, {"dice": [1, 1, 1]}, weapon=f"{duel['Ann'].gear[0].id}:2")
    assert duel["Bob"].wounds[0].damage_type == "slash"


def test_each_shot_spends_an_arrow_until_none_is_left():
    duel = Duel([BOW, quiver("Hunting arrows", 1), quiver("Hunting bolts", 5), quiver("Blunt arrows", 2)])
    bow = duel["Ann"].gear[0].id
    for key, left in ((f"{bow}:2", [1, 5, 1]), (bow, [0, 5, 1]), (f"{bow}:2", [0, 5, 0])):
        duel.attack(10, weapon=key, modifier=-40)
        assert [gear.quantity for gear in duel["Ann"].gear[1:]] == left
    with pytest.raises(Refusal, match="no arrows"):
        duel.attack(50, weapon=bow, overrule=True)
    assert duel.form("attack", "Ann", "Bob").chosen.weapon == "unarmed"


def test_a_thrown_weapon_has_muscle_and_short_bands_and_is_gone():
    duel = Duel([weapon("Hand axe")], ann_sheet={"muscle": 60})
    duel.attack(61, weapon=f"{duel['Ann'].gear[0].id}:thrown", distance=21)
    assert (duel.result("Strike"), duel.wounds()) == ("96, hit", [("torso", 4)])
    assert duel["Ann"].gear[0].carried == "dropped"


def test_a_brace_of_knives_is_counted_down():
    duel = Duel([weapon("Knife", quantity=3)])
    duel.attack(50, weapon=f"{duel['Ann'].gear[0].id}:thrown")
    assert (duel["Ann"].gear[0].quantity, duel["Ann"].gear[0].carried) == (2, "ready")


def test_a_use_that_the_weapon_lacks_is_refused():
    duel = Duel([weapon("Maul")])
    with pytest.raises(Refusal, match="cannot be used that way"):
        duel.attack(50, weapon=f"{duel['Ann'].gear[0].id}:thrown")


def test_distance_is_asked_only_for_missiles():
    duel = Duel([weapon("Longsword"), BOW, "Hunting arrows"])
    for gear, main in zip(duel["Ann"].gear, ([], ["distance"]), strict=False):
        fields = duel.form("attack", "Ann", "Bob", weapon=gear.id).fields
        assert [field.name for field in fields if field.main] == ["weapon", "maneuver", "modifier", *main]
