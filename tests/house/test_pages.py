import pytest

from rules.fields import fields_of
from rules.systems import SYSTEM_IDS, system_named
from tests.house.plans import SPIDER, as_form, plan
from tests.web.clients import Gm, words
from tracker.models import LibraryEntry
from tracker.services import campaigns, shelves
from tracker.store.loading import library_ruleset

LIBRARY = "/library/hand-of-fate/house/"


def at(gm, page):
    return f"/c/{gm.campaign_id}/{page}"


def save_spider(gm, base=None, body=SPIDER):
    return gm.post((base or at(gm, "house/")) + "body", as_form(body), do="save", name="spider")


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_the_page_has_every_option_with_its_default(db, system_id):
    gm, system = Gm.in_sample(system_id), system_named(system_id)
    forms = gm.get(at(gm, "settings")).content.decode().split('<form id="option-')[1:]
    assert [form.partition('"')[0] for form in forms] == list(fields_of(system.options_type))
    assert all("Default" in form.partition("</form>")[0] for form in forms)
    assert ("Save serpentine" in forms[-1]) == system.has_hit_locations
    assert gm.get(f"/library/{system_id}/house/").status_code == 200
    for model in ("blank:Weapon", "blank:Armor", *["material:"] * bool(system.material_fields)):
        made = gm.ok(at(gm, "house/gear"), do="new", name=f"My {model}", model=model)
        assert f"My {model}" in words(gm.get(made["HX-Redirect"].partition("?")[0], name=f"My {model}"))


def test_an_option_is_changed_and_reset(gm):
    assert "Default: 30 changed" in words(gm.ok(at(gm, "settings"), {"options.fast_cost": "25"}))
    assert gm.campaign.options == {"fast_cost": 25}
    gm.ok(at(gm, "settings"), reset="fast_cost")
    assert gm.campaign.options == {}


def test_the_psg_sample_shows_knockback(db):
    assert Gm.in_sample("psg").game.ruleset.options.knockback


def test_a_chart_with_a_gap_changes_nothing(gm):
    response = save_spider(gm, body=plan(("legs", 1, 2), ("head", 4, 6)))
    assert (response.status_code, gm.campaign.bodies) == (422, {})
    assert "row 2 leaves a gap at 3" in words(response)


def test_one_undo_takes_back_a_deleted_body_and_what_it_did_to_a_combatant(gm):
    save_spider(gm)
    gm.do("edit", target="Bandit 1", changes__body="spider")
    gm.do("damage", target="Bandit 1", amount="3 abdomen")
    before, bodies = gm["Bandit 1"], gm.campaign.bodies
    assert "abdomen" in words(gm.get("sheet", who=before.id))
    gm.ok(at(gm, "house/body"), do="drop", name="spider")
    assert (gm["Bandit 1"].body, gm["Bandit 1"].hp, gm.campaign.bodies) == ("humanoid", before.hp, {})
    gm.ok("undo")
    assert (gm["Bandit 1"], gm.campaign.bodies) == (before, bodies)


def test_own_gear_is_made_edited_renamed_and_equipped(gm):
    gear = at(gm, "house/gear")
    gm.ok(gear, do="new", name="Kris", model="catalog:Dagger")
    gm.ok(gear, {"data.magic": "5"}, do="item", name="Kris", item=0)
    gm.ok(gear, do="entry", name="Kris", rename="Wavy kris")
    gm.ok("command", gm.form("equip", target="Brannoc"), search="wavy")
    assert (gm["Brannoc"].gear[-1].name, gm["Brannoc"].gear[-1].data.magic) == ("Wavy kris", 5)
    gm.ok(gear, do="drop", name="Wavy kris")
    assert gm.campaign.gear == {}


def library_spider(gm):
    save_spider(gm, LIBRARY)
    gm.ok("/library/hand-of-fate/copy")
    entry = LibraryEntry.objects.get()
    command = f"/creature/{entry.id}/command"
    gm.ok(command, {"action": "edit", "in.changes.body": "spider", "in.changes.name": "Shelly"})
    gm.ok(command, action="equip", search="natural armor")
    return entry.id


def test_a_library_creature_brings_its_body_to_a_campaign_in_one_step(gm):
    gm.do("add", creature=library_spider(gm))
    gm.do("damage", target="Shelly", amount="5 thorax")
    assert (gm["Shelly"].wounds[0].size, list(gm.campaign.bodies)) == (2, ["spider"])
    gm.ok("undo")
    gm.ok("undo")
    assert gm.campaign.bodies == {}


def test_a_library_creature_is_fitted_to_a_campaigns_body_of_the_same_name(gm):
    save_spider(gm, body=plan(("front", 1, 2), ("back", 3, 6)))
    gm.do("add", creature=library_spider(gm))
    assert gm["Shelly"].armor[0].covers == ("front", "back")


def test_a_combatant_saved_to_the_library_takes_its_body_along(gm):
    save_spider(gm)
    gm.do("edit", target="Bandit 1", changes__body="spider")
    gm.ok("save-creature", who=gm.id_of("Bandit 1"))
    assert "spider" in library_ruleset(gm.user.pk, "hand-of-fate").bodies


def test_a_library_body_in_use_can_be_changed_but_not_deleted(gm):
    library_spider(gm)
    save_spider(gm, LIBRARY, plan(("all", 1, 6)))
    assert LibraryEntry.objects.get().creature["armor"][0]["covers"] == ["all"]
    assert "“Shelly” has this body" in gm.post(LIBRARY + "body", do="drop", name="spider").json()["message"]


def test_gear_goes_to_other_campaigns_through_the_library(gm):
    older = Gm.in_sample()
    gm.ok(at(gm, "house/gear"), do="new", name="Kris", model="catalog:Dagger")
    gm.ok(at(gm, "house/share"), what="gear", name="Kris", to="library")
    assert "Add Kris" in words(older.get(at(older, "settings")))
    older.ok(at(older, "house/share"), what="gear", name="Kris")
    assert older.campaign.gear == campaigns.create(gm.user, "hand-of-fate", "New").gear == gm.campaign.gear


def test_stocking_a_library_leaves_what_it_has_and_can_be_taken_back(gm):
    save_spider(gm, LIBRARY)
    owner = gm.user.pk, "hand-of-fate"
    before = library_ruleset(*owner).stored()
    added = shelves.stock(*owner, {"spider": plan(("all", 1, 6)), "crab": SPIDER}, {})
    assert [list(part) for part in added] == [["crab"], []]
    shelves.unstock(*owner, *added)
    assert library_ruleset(*owner).stored() == before


def test_another_gm_reaches_none_of_it(gm):
    save_spider(gm, LIBRARY)
    other = Gm("Other")
    assert {other.get(at(gm, page)).status_code for page in ("settings", "house/", "house/item")} == {404}
    assert {other.post(at(gm, f"house/{page}")).status_code for page in ("body", "gear", "share")} == {404}
    assert "Save spider" not in words(other.get(LIBRARY))
