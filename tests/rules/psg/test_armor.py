import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from tests.table import Table


def wearing(*kit, options=None, **sheet):
    table = Table("psg", **options or {})
    table.add("Bob", 1000, sheet, kit, side="party")
    return table


def made(entry, **data):
    return {"entry": entry, "data": data}


def stats(table):
    return {stat.label: stat.value for stat in table.ruleset.system.stats(table.ruleset, table["Bob"])}


def put_on_again(table):
    for carried in ("stowed", "ready"):
        table.do("carry", target="Bob", item=table["Bob"].armor[0].id, carried=carried)


def test_a_suit_protects_only_once_its_rounds_have_passed():
    table = wearing("Chain Mail")
    table.do("start")
    assert stats(table)["PDR"] == "2"
    put_on_again(table)
    for left in ("5 rounds", "4 rounds", "3 rounds", "2 rounds", "1 round"):
        assert (stats(table)["Donning"], stats(table)["Armor Class"], stats(table)["PDR"]) == (
            left,
            "d6",
            "0",
        )
        table.end_round()
    assert "Bob has Chain Mail on." in table.lines
    assert (stats(table)["Armor Class"], stats(table)["PDR"]) == ("d6+2", "2")


def test_donning_is_not_counted_outside_a_fight():
    table = wearing("Plate Armor")
    put_on_again(table)
    assert stats(table)["PDR"] == "3"
    table.do("start")
    put_on_again(table)
    table.do("end")
    assert stats(table)["PDR"] == "3"


def test_a_shield_is_ready_at_once():
    table = wearing("Tower Shield")
    table.do("start")
    put_on_again(table)
    assert stats(table)["Armor Class"] == "d6+3"


@pytest.mark.parametrize(("die", "lowered"), [("d20", "d12"), ("d8", "d6"), ("d4", "d4")])
def test_unskilled_wear_can_lower_the_dexterity_die(die, lowered):
    sheet = {"dexterity": die, "armor_use": False, "movement": 40}
    assert stats(wearing("Chain Mail", **sheet))["Armor Class"] == f"{die}+2"
    shown = stats(wearing("Chain Mail", options={"unskilled_die": True}, **sheet))
    assert (shown["Armor Class"], shown["Initiative"], shown["Movement"]) == (
        f"{lowered}+2",
        lowered,
        "30 ft",
    )


@pytest.mark.parametrize(("bonus", "initiative"), [(3, 5.6), (-9, -4)])
def test_only_the_suit_slows_initiative_and_it_never_helps(bonus, initiative):
    table = wearing("Banded Armor", "Heavy Helm", "Tower Shield", initiative=bonus)
    table.do("start", dice={f"initiative/{table['Bob'].id}/initiative": 5})
    assert table.state.fight.seats[0].initiative == initiative


def test_unique_armor_is_enchanted_for_both_ac_and_pdr_but_a_shield_never_for_pdr():
    suit = made("Banded Armor", quality="exceptional", enchantment=4, unique=True)
    shown = stats(wearing(suit, made("Small Shield", enchantment=1, unique=True)))
    assert (shown["Armor Class"], shown["PDR"]) == ("d6+9", "7")


def test_the_sheet_can_override_ac_and_pdr():
    shown = stats(wearing("Banded Armor", ac_total=1, pdr_total=9))
    assert (shown["Armor Class"], shown["PDR"]) == ("d6+1", "9")


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        (made("Chain Mail", enchantment=1), "superior or exceptional"),
        (made("Leather", quality="below average"), "cannot be below average"),
        (made("Kite Shield", pdr=1), "never add to PDR"),
        (made("Heavy Helm", enchantment=2, enchants="pdr"), "never add to PDR"),
        (made("Leather", lead="lined"), "Only a helm"),
    ],
)
def test_impossible_armor_is_refused(item, reason):
    with pytest.raises(Refusal, match=reason):
        wearing(item)


@pytest.mark.parametrize(
    ("quality", "worth"),
    [("below average", 100), ("average", 160), ("standard", 200), ("superior", 350), ("exceptional", 600)],
)
def test_quality_sets_the_price(quality, worth):
    table = wearing(made("Chain Mail", quality=quality, price=200))
    bob = table["Bob"]
    assert table.ruleset.system.describe_item(table.ruleset, bob, bob.armor[0]).endswith(f"worth {worth}")


@pytest.mark.parametrize(("helm", "lead"), [("Light", 1), ("Medium", 2), ("Heavy", 3)])
def test_lead_helps_mental_resistance_against_psionics_only(helm, lead):
    suit = made("Leather", quality="superior", enchantment=2, enchants="resistance", resists=["mental"])
    table = wearing(f"Lead-Lined {helm} Helm", suit, mental_resistance="d8")
    for psionic, total in ((True, 5 + 2 + lead), (False, 5 + 2)):
        table.do("resist", target="Bob", kind="mental", psionic=psionic, dice={"resistance": 5})
        assert table.lines == [f"Bob rolls Mental Resistance: {total}."]


def test_a_resistance_roll_needs_dice():
    with pytest.raises(Refusal, match="no Physical Resistance"):
        wearing().do("resist", target="Bob", kind="physical")


@given(
    st.integers(0, 40),
    st.sampled_from(
        [("physical", 2), ("physical magic", 2), ("physical psionic", 2), ("magic", 4), ("psionic", 7)]
    ),
    st.sampled_from([("fire", 3 + 5), ("acid", 0)]),
)
def test_reductions_from_the_sheet_and_items_add_up(amount, broad, specific):
    charm = made("Talisman", udr=1, mdr=1, specific=[{"type": "fire", "points": 5}])
    table = wearing("Chain Mail", charm, mdr=3, psidr=7, specific=[{"type": "fire", "points": 3}])
    table.do("damage", target="Bob", amount=f"{amount} {specific[0]} {broad[0]}")
    assert table["Bob"].hp == 1000 - max(0, amount - 1 - broad[1] - specific[1])
