import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import workshop
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.systems import SYSTEM_IDS, system_named
from tests.rules.test_contract import assert_valid
from tests.table import Table


def make(table, name, source, model="", changes=None, **data):
    table.ruleset = workshop.new_gear(table.ruleset, name, source, model).ruleset
    table.ruleset = workshop.edit_item(table.ruleset, name, 0, changes or {}, data).ruleset


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_every_blank_and_a_copy_from_every_group_can_be_stored_and_used(system_id):
    table = Table(system_id)
    system = table.ruleset.system
    assert list(system.blanks()) == ["Weapon", "Armor", "Shield"]
    models = [("blank", name) for name in system.blanks()]
    models += {entry.group: ("catalog", entry.name) for entry in table.ruleset.catalog.values()}.values()
    table.add("Dummy")
    stock = table.ruleset
    for number, model in enumerate(models, 1):
        made = workshop.new_gear(stock, "Mine", *model).ruleset
        table.ruleset = Ruleset.build(system, **made.stored())
        assert table.ruleset.own_gear == made.own_gear
        who = table.add(f"Al {number}", kit=["Mine"])
        table.do("attack", who.id, "Dummy")
        table.do("damage", target=who.id, amount="9")
        assert_valid(table.ruleset, table[who.id])


def test_kalys_scale_as_a_material_of_ones_own():
    table = Table("kalys")
    make(table, "Scale", "material", ratings=[{"type": "slashing", "base": 80, "crafting": 50, "ir": 25}])
    table.add("Al", kit=[{"entry": "Scale Suit", "data": {"crafting_roll": 40}}])
    table.do("damage", target="Al", amount="150 slashing left shin")
    (wound,) = table["Al"].wounds
    assert (wound.size, wound.data.ir) == (150 - (80 + 20), 25)


def test_a_piecemeal_material_comes_as_every_item():
    table = Table("piecemeal", armor_class="damage")
    make(table, "Bronze", "material", "Plate", ac=7)
    table.add("Al", kit=["Bronze Greaves"])
    table.do("damage", target="Al", amount="10 slashing left calf")
    assert table["Al"].wounds[0].size == 3
    assert len(list(table.ruleset.entries_from("Bronze"))) == 20


def test_a_copied_suit_keeps_its_pieces_and_takes_the_new_name():
    table = Table("hand-of-fate")
    make(table, "Elven mail", "catalog", "Chain Mail", {"max_integrity": 30}, rating=9)
    torso, right, _ = table.add("Al", kit=[{"entry": "Elven mail", "data": {"quality": "high"}}]).armor
    assert (torso.name, torso.data.rating, torso.integrity) == ("Elven mail, torso", 9, 45)
    assert (right.name, right.data.rating) == ("Elven mail, right arm", 5)


def test_natural_armor_covers_whatever_body_wears_it():
    table = Table("hand-of-fate")
    make(table, "Bark", "blank", "Armor", rating=4)
    assert table.add("Al", body="winged", kit=["Bark"]).armor[0].covers == tuple(
        table.ruleset.bodies["winged"].spot_named
    )


def test_worn_gear_outlives_its_entry():
    table = Table("low-fantasy")
    make(table, "Flamberge", "catalog", "Greatsword", damage="3")
    table.add("Al", kit=["Flamberge"])
    table.add("Bo", 10)
    table.ruleset = workshop.drop_gear(table.ruleset, "Flamberge").ruleset
    table.do("attack", "Al", "Bo", dice={"attack": 19})
    assert table["Bo"].hp == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("longsword", "catalog", "Dagger"), "already has “longsword”"),
        (("Plate", "material", "Chain"), "already has “Plate Helm”"),
        ((" ", "blank", "Weapon"), "cannot be empty"),
        (("Mine", "blank", "Wand"), "Weapon, Armor, Shield"),
        (("Mine", "catalog", "Longswrod"), "nearest is “Longsword”"),
    ],
)
def test_bad_new_gear_is_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        workshop.new_gear(Table("kalys").ruleset, *arguments)


def test_the_systems_own_checks_apply_to_stored_gear():
    shield = {"name": "Wall", "data": {"slot": "shield", "pdr": 2}}
    with pytest.raises(Refusal, match="never add to PDR"):
        Table("psg", gear={"Wall": {"kind": "armor", "items": [shield]}})


KEYS = st.sampled_from(
    ["name", "data", "covers", "max_integrity", "rating", "model", "uses", "low", "high", "x"]
)
LEAVES = st.sampled_from(
    [None, True, -1, 1, 6, 10**30, 1.5, "", "head", "d6", "\0", "\ud800", [], ["head"], {}]
)
ROWS = st.lists(
    st.dictionaries(KEYS, LEAVES | st.dictionaries(KEYS, LEAVES, max_size=2), max_size=3) | LEAVES, max_size=2
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["weapon", "armor", "material"]), ROWS)
def test_anything_stored_is_refused_or_reads_back_the_same(kind, rows):
    system = system_named("hand-of-fate")
    named = [{"name": "a", **row} if isinstance(row, dict) else row for row in rows]
    for changes in (
        {"gear": {"a": {"kind": kind, "items": named}}},
        {"bodies": {"a": {"die": 1, "spots": named}}},
    ):
        try:
            stored = Ruleset.build(system, **changes).stored()
        except Refusal:
            continue
        assert Ruleset.build(system, **stored).stored() == stored
