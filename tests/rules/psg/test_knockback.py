import pytest

from rules.errors import Refusal
from tests.table import Table

GIANT = {"strength": "d20"}


def blow(attacker=GIANT, target=None, weapon="Club", armor=(), dice=None, options=None, hp=200, **inputs):
    """20 damage against a Strength roll of 7: 39 feet, and 3d6 that come up 12."""
    table = Table("psg", **{"knockback": True} | (options or {}))
    table.add("Giant", sheet=attacker, kit=[{"entry": weapon, "data": {"damage": "20"}}])
    table.add("Bob", hp, {"strength": "d10"} | (target or {}), armor)
    table.do("attack", "Giant", "Bob", {"strength": 7, "impact": 12} | (dice or {}), modifier=50, **inputs)
    return table


@pytest.mark.parametrize(
    ("sheet", "weapon", "thrown"),
    [
        ({"strength": "d12"}, "Club", True),
        ({"strength": "d10", "size": 10}, "Club", False),
        ({"size": 10.5}, "Club", True),
        (GIANT | {"lifts": 199}, "Club", False),
        (GIANT | {"lifts": 200}, "Club", True),
        (GIANT, "Crossbow", False),
        (GIANT, "Acid Arrow", False),
        ({}, "Fireball", True),
        ({}, "Telekinesis", True),
    ],
)
def test_who_can_knock_back(sheet, weapon, thrown):
    assert ("Knockback" in blow(sheet, {"weight": 200}, weapon).steps) == thrown


def test_the_gm_has_the_last_word_on_who_can():
    assert "Knockback" in blow({}, knockback="yes").steps
    assert "Strength" not in blow(knockback="no").steps


def test_knockback_is_off_by_default():
    table = blow(options={"knockback": False})
    assert table.lines == ["Giant hits Bob: 20."]
    assert [field.name for field in table.form("attack", "Giant", "Bob").fields] == [
        "weapon",
        "modifier",
        "source",
    ]
    with pytest.raises(Refusal, match="Knockback is off"):
        table.do("damage", target="Bob", amount=5, knockback=True)


def test_an_obstruction_shortens_the_flight_but_not_the_damage():
    table = blow(obstruction=5)
    assert table.lines == ["Giant hits Bob: 20. Bob is knocked back 5 ft into an obstruction: 12 more."]
    assert table["Bob"].condition("prone")


def test_impact_is_softened_by_pdr_udr_and_physical_resistance():
    suit = {
        "entry": "Chain Mail",
        "data": {"quality": "superior", "enchantment": 1, "enchants": "resistance"},
    }
    table = blow(target={"physical_resistance": "d6", "udr": 1}, armor=[suit], dice={"resistance": 4})
    assert [wound.size for wound in table["Bob"].wounds] == [20 - 2 - 1, 12 - 2 - 1 - 4 - 1]


@pytest.mark.parametrize(("defender", "edge", "thrown"), [(9, 0, False), (8, 0, True), (8, 1, False)])
def test_the_sturdy_resist_by_winning_a_strength_contest(defender, edge, thrown):
    table = blow(
        target={"sturdy": True}, dice={"contest attacker": 8, "contest defender": defender}, edge=edge
    )
    assert ("Knockback" in table.steps, bool(table["Bob"].condition("prone"))) == (thrown, thrown)


def test_a_won_contest_can_only_reduce_knockback():
    dice = {"contest attacker": 1, "contest defender": 9, "impact": 4}
    table = blow(dice=dice, options={"contest_share": 50}, contest="yes")
    assert table.lines == ["Giant hits Bob: 20. Bob is knocked back 19 ft: 4 more."]


def test_only_those_still_up_are_knocked_back():
    assert blow(hp=20).lines == ["Giant hits Bob: 20. Bob is down."]


def test_a_typed_blast_knocks_back_each_target_by_its_own_roll():
    table = Table("psg", knockback=True)
    dice = {}
    for name, roll in (("Orc", 8), ("Ogre", 15)):
        orc = table.add(name, sheet={"strength": "d20"})
        dice |= {f">{orc.id}/strength": roll, f">{orc.id}/impact": 5}
    table.do("damage", target=["Orc", "Ogre"], amount="15 fire magic", knockback=True, dice=dice)
    assert table.lines == [
        "Orc is hit: 15. Orc is knocked back 21 ft: 5 more.",
        "Ogre is hit: 15. Ogre is knocked to the ground.",
    ]


def test_an_enormous_blow_rolls_at_most_a_hundred_impact_dice():
    table = Table("psg", knockback=True)
    table.add("Bob")
    assert table.do("damage", target="Bob", amount=5000, knockback=True).settled["impact"].dice == "100d6"
