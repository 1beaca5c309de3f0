import pytest
from msgspec.structs import replace

from rules import kit, own_bodies, workshop
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.systems import system_named
from tests.house.plans import LOCATED, SPIDER, plan
from tests.rules.test_contract import assert_valid, random_play
from tests.table import Table


def revise(table, edit, *arguments):
    revision = edit(table.ruleset, *arguments)
    everyone = table.state.combatants.values()
    moved = {w.id: revision.moves[w.body].combatant(w) if w.body in revision.moves else w for w in everyone}
    table.ruleset, table.state = revision.ruleset, replace(table.state, combatants=moved)


@pytest.mark.parametrize("system_id", LOCATED)
def test_each_shipped_body_has_a_figure_a_sound_chart_and_a_starter(system_id):
    ruleset = Table(system_id).ruleset
    assert list(ruleset.bodies) == ["humanoid", "four-legged", "winged", "serpentine"]
    assert {who.body for who in kit.starters(ruleset).values()} == set(ruleset.bodies)
    for name, body in ruleset.bodies.items():
        assert own_bodies.read(ruleset.system, name, own_bodies.written(body)) is body
        assert all(
            shape in body.drawing.shapes for spot in body.spots for shape in spot.shapes or [spot.name]
        )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (plan(("a", 1, 2), ("b", 5, 6)), "row 2 leaves a gap at 3–4"),
        (plan(("a", 2, 6)), "row 1 leaves a gap at 1"),
        (plan(("a", 4, 5), ("b", 1, 3)), "row 1 leaves a gap at 6"),
        (plan(("a", 1, 4), ("b", 4, 6)), "row 2 overlaps row 1 at 4"),
        (plan(("a", 1, 6), ("b", 1, 6)), "row 2 overlaps row 1 at 1–6"),
        (plan(("a", 1, 7)), "row 1 goes to 7, past the end of a d6"),
        (plan(("a", 1, 3), ("b", 6, 4)), "row 2 ends before it starts"),
        (plan(("a", 1, 3), ("A", 4, 6)), "row 2 repeats"),
        (plan(("a", 1, 3), ("", 4, 6)), "row 2, Spot: This cannot be empty"),
        (plan(), "at least one row"),
    ],
)
def test_a_faulty_chart_is_refused_with_its_row(body, message):
    with pytest.raises(Refusal, match=message):
        Table("kalys", bodies={"odd": body})


def test_piecemeal_spots_may_share_whole_rows_only():
    table = Table("piecemeal", bodies={"odd": plan(("a", 1, 2), ("b", 3, 6), ("c", 3, 6))})
    table.add("Odd", body="odd")
    table.do("damage", target="Odd", amount="1", dice={"location": 4, "part": 2})
    assert table["Odd"].wounds[0].spot == "c"
    with pytest.raises(Refusal, match="row 3 overlaps row 2 at 4–6"):
        Table("piecemeal", bodies={"odd": plan(("a", 1, 2), ("b", 3, 6), ("c", 4, 6))})


def test_a_system_without_hit_locations_has_no_bodies_to_change():
    with pytest.raises(Refusal, match="no hit locations"):
        Table("psg", bodies={"spider": SPIDER})


@pytest.mark.parametrize("system_id", LOCATED)
def test_the_steps_say_when_a_changed_chart_was_used(system_id):
    table, label = Table(system_id), "Hit Chart" if system_id == "kalys" else "Location"
    table.add("Al")
    table.do("damage", target="Al", amount="1")
    assert table.steps[label].note == ("" if system_id == "piecemeal" else "house rule")
    revise(table, workshop.put_body, "humanoid", plan(("head", 1, 6)))
    table.do("damage", target="Al", amount="1")
    assert (table.steps[label].result, table.steps[label].note) == ("head", "changed rule")


def test_a_changed_share_grades_wounds_and_keeps_the_figure():
    table = Table("hand-of-fate")
    table.add("Al", 100)
    changed = own_bodies.written(table.ruleset.bodies["humanoid"])
    changed["locations"][0]["share"] = 5
    revise(table, workshop.put_body, "humanoid", changed)
    table.do("damage", target="Al", amount="6 head")
    assert (table["Al"].wounds[0].grade, table.steps["Bleeding"].note) == ("critical", "changed rule")
    assert table.ruleset.bodies["humanoid"].figure == "humanoid"


def test_an_own_body_is_drawn_as_a_labeled_diagram():
    drawing = Table("kalys", bodies={"Spider": SPIDER}).ruleset.bodies["spider"].drawing
    assert [shape.label for shape in drawing.shapes.values()] == ["legs", "abdomen", "thorax", "eyes"]


@pytest.fixture
def spider():
    table = Table("kalys", bodies={"spider": SPIDER})
    plate = {"entry": "Plate Helm", "changes": {"covers": ["abdomen", "thorax"]}}
    table.add("Shelly", body="spider", kit=["Natural Armor", plate])
    for spot in ("legs", "abdomen", "thorax", "eyes"):
        table.do("damage", target="Shelly", amount="900", spot=spot)
    return table


def test_wounds_armor_and_wear_follow_a_change_of_spots(spider):
    rows = [("limbs", 1, 3), ("sac", 4, 4, "body"), ("waist", 5, 5, "body"), ("thorax", 6, 6, "body")]
    revise(spider, workshop.put_body, "arachnid", plan(*rows), "spider")
    who = spider["Shelly"]
    hide, plate = who.armor
    assert (who.body, [wound.spot for wound in who.wounds]) == ("arachnid", ["limbs", "sac", "thorax", ""])
    assert hide.covers == ("limbs", "sac", "waist", "thorax")
    assert {"sac", "waist", "thorax"} == set(plate.covers) & set(hide.covers)
    assert hide.data.wear[0].spot == "limbs"


def test_deleting_a_body_leaves_humanoids_with_the_same_hit_points(spider):
    before = spider["Shelly"]
    revise(spider, workshop.drop_body, "spider")
    assert (spider["Shelly"].body, spider["Shelly"].hp) == ("humanoid", before.hp)
    assert_valid(spider.ruleset, spider["Shelly"])


def test_shipped_armor_fits_a_humanoid_whose_spots_have_changed():
    changed = own_bodies.written(system_named("freeform").shipped_bodies["humanoid"])
    changed["spots"][0]["name"] = "skull"
    changed["spots"].append({"name": "eye", "location": "head"})
    table = Table("freeform", bodies={"humanoid": changed})
    assert table.add("Al", kit=["Helmet"]).armor[0].covers == ("skull", "eye")


def test_boots_made_tall_cover_a_renamed_shin():
    changed = own_bodies.written(system_named("hand-of-fate").shipped_bodies["humanoid"])
    next(spot for spot in changed["spots"] if spot["name"] == "left shin")["name"] = "left calf"
    table = Table("hand-of-fate", bodies={"humanoid": changed})
    (boot,) = table.add("Al", kit=[{"entry": "Studded Boot, left", "data": {"tall": True}}]).armor
    assert boot.covers == ("left foot", "left calf")
    table.do("edit_item", target="Al", item=boot.id, data={"tall": False})
    assert table["Al"].armor[0].covers == ("left foot",)


@pytest.mark.parametrize("system_id", LOCATED)
def test_play_goes_on_through_any_change_of_body(system_id):
    table = Table.sample(system_id, 3)
    edits = [
        (workshop.put_body, "humanoid", SPIDER),
        (workshop.put_body, "winged", plan(("all", 1, 1), die=1)),
        (workshop.put_body, "humanoid", plan(("left", 1, 3), ("right", 4, 6))),
        (workshop.drop_body, "humanoid"),
    ]
    table.do("add", creature="Wyvern")
    for edit in edits:
        revise(table, *edit)
        assert len(list(random_play(table, 80))) > 20
        for who in table.state.combatants.values():
            assert_valid(table.ruleset, who)
        assert Ruleset.build(table.ruleset.system, **table.ruleset.stored()).bodies == table.ruleset.bodies
