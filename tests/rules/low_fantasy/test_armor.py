import pytest

from rules.errors import Refusal
from rules.systems.low_fantasy.harm import BLOCK, TAKE
from tests.table import Table


def wearing(*kit, **sheet):
    table = Table("low-fantasy")
    table.add("Bob", 40, sheet, kit, side="party")
    return table


def armor_class(table):
    return int(table.ruleset.system.stats(table.ruleset, table["Bob"])[0].value)


def piece(table):
    return table["Bob"].armor[0]


def with_damaged_shield(**sheet):
    table = wearing("Shield", **sheet)
    table.do("damage", target="Bob", amount="9 lightning", dice={"shield": BLOCK})
    return table


@pytest.mark.parametrize(
    ("names", "ac", "cost"),
    [
        ("Heavy Robes, Hide, Leather, Studded Leather", 11, 5),
        ("Chain Shirt, Scale Shirt, Breastplate, Bone, Reinforced Hide, Monstrous Chitin", 13, 40),
        ("Plate Mail, Splint Armor, Chain Mail, Ring Mail", 15, 100),
        ("Shield", 11, 20),
    ],
)
def test_each_armor_has_its_ac_and_cost(names, ac, cost):
    for table in map(wearing, names.split(", ")):
        assert (armor_class(table), piece(table).data.cost) == (ac, cost)


def test_only_the_best_suit_and_one_shield_count():
    assert armor_class(wearing("Plate Mail", "Leather", "Shield", "Shield", dex_modifier=-1)) == 15


def test_the_sheet_can_override_ac():
    assert armor_class(wearing("Plate Mail", armor_class=12)) == 12


def test_a_shield_blocks_once_until_repaired_and_keeps_its_bonus():
    table = with_damaged_shield()
    assert (table["Bob"].hp, piece(table).mark, armor_class(table)) == (40, "damaged", 11)
    table.do("damage", target="Bob", amount="9", dice={"shield": BLOCK})
    assert table["Bob"].hp == 31
    table.do("repair", target="Bob")
    table.do("damage", target="Bob", amount="9", dice={"shield": BLOCK})
    assert table["Bob"].hp == 31


@pytest.mark.parametrize(
    ("use", "amount", "answer", "lost"),
    [("ask", 9, TAKE, 9), ("never", 9, BLOCK, 9), ("above", 6, BLOCK, 6), ("above", 7, TAKE, 0)],
)
def test_the_standing_choice_decides(use, amount, answer, lost):
    table = wearing("Shield", shield_use=use, shield_above=6)
    table.do("damage", target="Bob", amount=amount, dice={"shield": answer})
    assert table["Bob"].hp == 40 - lost


@pytest.mark.parametrize("inputs", [{"directional": False}, {"type": "fall"}])
def test_a_shield_cannot_block_what_has_no_direction(inputs):
    table = wearing("Shield")
    table.do("damage", target="Bob", amount=9, dice={"shield": BLOCK}, **inputs)
    assert (table["Bob"].hp, piece(table).mark) == (31, "")


def test_the_helpless_cannot_block():
    table = wearing("Shield")
    table.do("condition", target="Bob", name="unconscious")
    table.do("damage", target="Bob", amount=9, dice={"shield": BLOCK})
    assert table["Bob"].hp == 31


@pytest.mark.parametrize(("luck", "left"), [(12, 11), (5, 5), (3, 3)])
def test_luck_that_holds_drops_by_one_but_not_below_five(luck, left):
    table = with_damaged_shield(luck=luck)
    table.do("shield_luck", target="Bob", item=piece(table).id, dice={"luck": luck})
    assert (table["Bob"].sheet.luck, piece(table).mark) == (left, "damaged")


def test_failed_luck_can_destroy_the_shield():
    table = with_damaged_shield()
    table.do("shield_luck", target="Bob", item=piece(table).id, dice={"luck": 11})
    assert (table["Bob"].sheet.luck, armor_class(table)) == (10, 10)
    with pytest.raises(Refusal, match="only be replaced"):
        table.do("repair", target="Bob", item=piece(table).id)


def test_failed_luck_can_cost_the_bonus_until_repair():
    table = with_damaged_shield()
    table.do("shield_luck", target="Bob", item=piece(table).id, stake="bonus", dice={"luck": 11})
    assert armor_class(table) == 10
    table.do("repair", target="Bob", item=piece(table).id)
    assert armor_class(table) == 11


def test_a_whole_shield_needs_no_luck():
    table = wearing("Shield")
    with pytest.raises(Refusal, match="damaged shield"):
        table.do("shield_luck", target="Bob", item=piece(table).id)


@pytest.mark.parametrize(
    ("check", "highest"), [("swim", 12), ("climb", 14), ("move silently", 7), ("will", 10)]
)
def test_medium_armor_lowers_only_the_named_checks(check, highest):
    table = wearing("Breastplate", strength=14, dexterity=9)
    for roll, verb in ((highest, "passes"), (highest + 1, "fails")):
        table.do("check", target="Bob", check=check, dice={check: roll})
        assert table.lines == [f"Bob {verb} the {check.title()} check."]


def test_only_magic_damages_adamantine():
    table = wearing({"entry": "Plate Mail", "data": {"metal": "adamantine"}})
    ruin = {"target": "Bob", "item": piece(table).id, "changes": {"mark": "ruined"}}
    with pytest.raises(Refusal, match="Only magic"):
        table.do("edit_item", **ruin)
    table.do("edit_item", **ruin, data={"magic_harm": True})
    assert armor_class(table) == 10
    table.do("repair", target="Bob")
    with pytest.raises(Refusal, match="Only magic"):
        table.do("edit_item", **ruin)


def test_a_shield_takes_no_special_metal():
    with pytest.raises(Refusal, match="Only a suit"):
        wearing({"entry": "Shield", "data": {"metal": "mithral"}})
