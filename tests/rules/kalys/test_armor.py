"""Unless a test says otherwise, chain has CR 50: piercing DR 80, IR 8 and BA 40."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.systems.kalys import armor
from rules.systems.kalys.model import DAMAGE_TYPES
from tests.rules.kalys.helpers import piece, protection, stats, strike, wearing
from tests.table import Table


def test_a_spot_shows_its_present_dr_ir_and_ba():
    table = wearing("Chain Shirt")
    assert "piercing 80/8/40" in protection(table).summary
    strike(table, 160, "piercing")
    assert "piercing 39/3/19" in protection(table).summary
    assert (protection(table).state, protection(table, "stomach").state) == ("worn", "sound")
    assert "piercing 80/8/40" in protection(table, "stomach").summary
    assert (protection(table, "head").state, protection(table, "head").summary) == ("bare", "No DR · IR 2")


@pytest.mark.parametrize(
    ("damage_type", "twice_ba", "breach"),
    [("slashing", 500, "rent"), ("piercing", 80, "hole"), ("blunt", 246, "dent"), ("ranged", 130, "hole")],
)
def test_twice_breakaway_opens_the_spot(damage_type, twice_ba, breach):
    for amount, expected in ((twice_ba - 1, ""), (twice_ba, breach)):
        table = wearing("Chain Shirt")
        strike(table, amount, damage_type)
        assert protection(table).breach == expected


def test_only_wounds_at_open_or_bare_spots_bleed_and_only_until_treated():
    table = wearing("Chain Shirt", bleeding=3)
    strike(table, 130, "slashing")
    strike(table, 90, "piercing", "stomach")
    strike(table, 5, "blunt", "head")
    assert [(w.size, w.bleeding) for w in table["Target"].wounds] == [(5, False), (10, True), (5, True)]
    table.do("pass_time", target="Target", rounds=10)
    table.do("treat", target="Target")
    table.end_round()
    assert table["Target"].hp == 10_000 - 20 - 2 * 3 * 10


def test_repair_restores_a_destroyed_spot():
    table = wearing("Chain Shirt")
    new = table["Target"].armor[0]
    strike(table, 320, "piercing")
    assert protection(table).state == "ruined"
    # One of its six spots is gone.
    assert table.ruleset.system.gauge(table.ruleset, table["Target"].armor[0]).value == 83
    table.do("repair", target="Target", item=new.id)
    assert table["Target"].armor == (new,)


def test_a_piece_beyond_repair_protects_elsewhere_and_can_only_be_replaced():
    table = wearing("Chain Shirt")
    new = table["Target"].armor[0]
    strike(table, 640, "piercing")
    assert "The Chain Shirt is destroyed there, and beyond repair." in table.lines[0]
    assert strike(table, 130, "slashing", "stomach")["After DR"] == "5"
    with pytest.raises(Refusal, match="beyond repair"):
        table.do("repair", target="Target", item=new.id)
    table.do("replace", target="Target", item=new.id)
    assert table["Target"].armor == (new,)


def test_breakaway_can_be_measured_after_dr():
    assert strike(wearing("Chain Shirt", breakaway="after"), 160, "piercing")["Breakaway"] == "×2"


def test_the_highest_dr_takes_a_blow_alone():
    table = wearing("Chain Shirt", "Gambeson")
    assert strike(table, 320, "piercing")["After DR"] == "240"
    assert not table["Target"].armor[1].data.wear
    # With the chain gone the gambeson's 35 is next, and it is not open.
    assert strike(table, 60, "slashing")["After DR"] == "5"
    assert not table["Target"].wounds[-1].bleeding
    assert (
        strike(wearing("Chain Shirt", "Gambeson", overlap="outermost"), 100, "piercing")["After DR"] == "65"
    )


@pytest.mark.parametrize(("own_ir", "injuries"), [("greater", "2"), ("bare", "5")])
def test_the_sheets_ir_against_the_armors(own_ir, injuries):
    table = wearing("Chain Shirt", sheet={"injury_reduction": 20}, own_ir=own_ir)
    assert strike(table, 120, "piercing")["Injuries"] == injuries


@pytest.mark.parametrize(("injuries", "listed"), [("blow", ""), ("total", "left leg 1")])
def test_injuries_by_blow_or_by_the_body_parts_total(injuries, listed):
    table = wearing(sheet={"injury_reduction": 28}, injuries=injuries)
    for spot in ("left thigh", "right thigh", "left shin"):
        strike(table, 20, "slashing", spot)
    assert stats(table)["Injuries"].note == listed


def test_injuries_follow_an_edit_and_end_when_the_wound_closes():
    table = wearing(sheet={"injury_reduction": 28})
    strike(table, 58, "slashing", "left thigh")
    assert stats(table)["Injuries"].value == "2"
    table.do("edit_wound", target="Target", item=table["Target"].wounds[0].id, changes={"size": 84})
    assert stats(table)["Injuries"].value == "3"
    table.do("heal", target="Target")
    assert stats(table)["Injuries"].value == "0"


def test_typed_dr_replaces_the_charts_and_gives_elemental_dr():
    table = wearing(piece("Chain Shirt", piercing=200, elemental=100))
    assert "piercing 200/20/100" in protection(table).summary
    assert "elemental 100/10/20" in protection(table).summary


def test_scale_stops_nothing_until_its_figures_are_filled_in():
    table = wearing("Scale")
    assert table.ruleset.system.gauge(table.ruleset, table["Target"].armor[0]) is None
    assert strike(table, 100, "blunt")["After DR"] == "100"
    rows = [{"type": "blunt", "base": 60, "crafting": 20, "ir": 10, "ba": 100}]
    for filled in (wearing("Scale", scale=rows), wearing(piece("Scale", ratings=rows))):
        assert protection(filled).summary == "DR/IR/BA: blunt 70/7/70"


def test_dr_with_no_breakaway_percentage_never_wears():
    table = wearing(piece("Scale", blunt=50))
    assert strike(table, 5000, "blunt")["After DR"] == "4950"
    assert not table["Target"].armor[0].data.wear


def test_tables_with_a_repeated_or_unknown_row_are_refused():
    twice = [{"type": "blunt"}, {"type": "blunt"}]
    with pytest.raises(Refusal, match="row 2 repeats “blunt”"):
        Table("kalys", scale=twice)
    with pytest.raises(Refusal, match="row 2 repeats “blunt”"):
        wearing(piece("Scale", ratings=twice))
    with pytest.raises(Refusal, match="no spot called “tail”"):
        wearing(piece("Scale", wear=[{"spot": "tail"}]))


def test_the_gm_can_type_wear():
    table = wearing(piece("Chain Shirt", wear=[{"spot": "Chest", "piercing": 30, "breach": "hole"}]))
    assert protection(table).breach == "hole"
    assert "piercing 50/5/25" in protection(table).summary


@given(
    st.sampled_from(["first", "second"]),
    st.integers(0, 300),
    st.lists(st.tuples(st.integers(0, 2000), st.sampled_from(DAMAGE_TYPES)), max_size=6),
)
def test_wear_never_raises_dr_and_stays_at_its_spot(chart, crafting_roll, blows):
    table = wearing(piece("Plate Breastplate", crafting_roll=crafting_roll), chart=chart)

    def dr(spot):
        return {each: armor.dr_at(table["Target"].armor[0].data, spot, each) for each in DAMAGE_TYPES}

    new = dr("stomach")
    for amount, damage_type in blows:
        before, hit_points = dr("chest"), table["Target"].hp
        strike(table, amount, damage_type)
        assert hit_points - table["Target"].hp == max(0, amount - before[damage_type])
        assert all(0 <= left <= before[each] for each, left in dr("chest").items())
    assert dr("stomach") == new
