import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import kit
from rules.errors import Refusal
from rules.systems.piecemeal.catalog import TABLES
from tests.table import Table

PIECES = [f"{material} {item}" for material in TABLES.materials for item in TABLES.items]


def dressed(*entries, sheet=None, **options):
    table = Table("piecemeal", **options)
    table.add("Model", sheet=sheet, kit=entries)
    return table


def stats(table):
    return {stat.label: stat.value for stat in table.ruleset.system.stats(table.ruleset, table["Model"])}


def protection(table, spot):
    return table.ruleset.system.protection(table.ruleset, table["Model"], spot)


@pytest.mark.parametrize(
    ("name", "load", "cost", "bows"),
    [
        ("Unarmored Set", "1", "20", "Usable"),
        ("Padded Set (light)", "2", "25", "Usable"),
        ("Leather Set (medium)", "6", "80", "Usable"),
        ("Mail Set (heavy)", "8", "100", "Usable"),
        ("Padded Mail Set (heavy)", "6", "120", "Usable"),
        ("Scale Set (heavy)", "12", "145", "Usable"),
        ("Breastplate Set (medium)", "7.5", "205", "Barred"),
        ("The Tank (super heavy)", "12", "550", "Barred"),
    ],
)
def test_each_set_is_worked_out_from_its_items(name, load, cost, bows):
    shown = stats(dressed(name))
    assert (shown["Load"], shown["Cost"], shown["Bows"]) == (load, cost, bows)


def test_every_material_comes_as_every_item_and_splint_finds_scale():
    ruleset = Table("piecemeal").ruleset
    assert len(set(PIECES) & set(ruleset.catalog)) == 6 * 20
    assert [entry.name for entry in kit.find_entries(ruleset, "splint vest")] == ["Scale Vest"]


@pytest.mark.parametrize(
    ("item", "bare"),
    [
        ("Cap", {"jaw", "mouth", "cheek", "nose", "eye"}),
        ("Cowl", {"jaw", "mouth", "cheek"}),
        ("Half Helm", {"jaw", "mouth", "cheek"}),
        ("Full Helm", set()),
    ],
)
def test_head_pieces_leave_parts_of_the_face_bare(item, bare):
    table = dressed(f"Plate {item}")
    parts = [spot.name for spot in table.ruleset.bodies["humanoid"].spots if spot.location == "head"]
    assert {part for part in parts if protection(table, part).state == "bare"} == bare


def test_padding_counts_once_on_top_of_the_best_ac():
    table = dressed("Padded Vest", "Padded Gambeson", "Plate Breastplate")
    assert protection(table, "chest").summary == "AC 8 · 10 against bludgeoning"
    assert protection(table, "stomach").summary == "AC 2 · 4 against bludgeoning"


def test_the_head_is_one_location_for_load():
    assert stats(dressed("Mail Cowl", "Plate Cap"))["Load"] == "2"
    assert stats(dressed("Mail Full Helm", "Padded Cap"))["Load"] == "2"


def test_padding_lightens_mail_only_at_its_own_location():
    assert stats(dressed("Mail Vest", "Padded Breastplate"))["Load"] == "3"
    assert stats(dressed("Mail Vest", "Padded Vest"))["Load"] == "2"


def test_load_and_cost_follow_edits():
    table = dressed("Mail Vest")
    vest = table["Model"].armor[0].id
    table.do("edit_item", target="Model", item=vest, changes={"covers": ["chest", "stomach", "left thigh"]})
    assert (stats(table)["Load"], stats(table)["Cost"]) == ("6", "60")
    table.do("edit_item", target="Model", item=vest, changes={"mark": "ruined"})
    assert (stats(table)["Load"], protection(table, "chest").state) == ("0", "ruined")


def test_the_sheet_overrides_ac_and_load():
    shown = stats(dressed("Mail Vest", sheet={"ac": 4, "load": 1.5}))
    assert (shown["AC"], shown["Load"]) == ("4", "1.5")


def test_shared_areas_can_be_changed_but_not_chained():
    assert stats(dressed("Mail Vest", shared_areas=[]))["Load"] == "6"
    chained = [{"location": "feet", "counts_with": "calves"}, {"location": "calves", "counts_with": "thighs"}]
    with pytest.raises(Refusal, match="row 1 uses “calves”"):
        Table("piecemeal", shared_areas=chained)


def test_armor_has_no_gauge():
    table = dressed("The Tank (super heavy)", "Sword")
    assert {table.ruleset.system.gauge(table.ruleset, item) for item in table["Model"].items} == {None}


@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_order_never_matters_and_costs_simply_add(entries):
    shown = stats(dressed(*entries))
    assert shown == stats(dressed(*reversed(entries)))
    assert int(shown["Cost"]) == sum(int(stats(dressed(entry))["Cost"]) for entry in entries)
    assert float(shown["Load"]) <= min(6 * 3, sum(float(stats(dressed(entry))["Load"]) for entry in entries))
