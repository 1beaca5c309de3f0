"""Running a game through the API."""

from urllib.parse import urlsplit

import pytest

from rules.systems import SYSTEM_IDS
from tests.api.clients import Sample
from tests.web.clients import Gm, words


@pytest.mark.parametrize("system", SYSTEM_IDS)
def test_each_system_declares_an_attack_that_can_be_made(db, system):
    api = Sample(system)
    attack = next(action for action in api.get(f"systems/{system}")["actions"] if action["key"] == "attack")
    form = api.post(f"{api.at}/forms", api.attack)
    assert {field["name"] for field in form["fields"]} <= {field["name"] for field in attack["inputs"]}
    assert all(each["armor"] or each["gear"] for each in api.get(f"systems/{system}/catalog")["results"])
    inputs = {field["name"]: field["default"] for field in form["fields"]}
    assert api.post(f"{api.at}/batches", {"commands": [api.attack | {"inputs": inputs}]})["entry"]["lines"]


def test_a_blow_shows_everywhere_and_is_undone(api):
    before = api.combatant(api.foe)
    done = api.do("damage", api.foe, amount=40, spot="torso")
    (wound,) = api.get(f"{api.at}/combatants/{api.foe}/wounds")["results"]
    assert api.combatant(api.foe)["sheet"]["hp"] == before["sheet"]["hp"] - wound["size"]
    assert api.get(f"{api.at}/log/{done['entry']['id']}") == done["entry"]
    tallies = api.get(f"{api.at}/encounters/{api.encounter_id}/summary")["results"]
    assert [tally["taken"] for tally in tallies if tally["sheet"]["id"] == api.foe] == [wound["size"]]
    assert done["entry"]["lines"][0] in words(Gm().open(api.campaign_id, api.encounter_id).get())
    assert api.refused("POST", f"{api.at}/undo", {"revision": done["revision"] - 1})[0] == 422
    api.post(f"{api.at}/undo", {"revision": done["revision"]})
    assert api.combatant(api.foe) == before
    api.post(f"{api.at}/redo")
    api.do("heal", api.foe, amount=100)
    assert api.get(f"{api.at}/combatants/{api.foe}/wounds")["results"] == []
    assert api.get(f"{api.at}/combatants/{api.foe}/wounds?healed=true")["results"][0]["id"] == wound["id"]


def test_armor_is_edited_by_command(api):
    piece = api.get(f"{api.at}/combatants/{api.hero}/armor")["results"][0]
    api.do("edit_item", api.hero, item=piece["id"], changes={"name": "Lucky"})
    assert api.get(f"{api.at}/combatants/{api.hero}/armor")["results"][0] == piece | {"name": "Lucky"}


def test_dice_are_asked_for_or_given_in_advance(api):
    waiting = api.post(f"{api.at}/commands", api.attack | {"own_dice": True})["waiting"]
    assert api.get(f"{api.at}/waiting")["results"] == [waiting]
    key, answers = waiting["prompts"][0]["key"], f"{api.at}/waiting/{waiting['id']}/answers"
    assert api.refused("POST", answers, {"answers": {key: 9999}}) == (422, key)
    assert api.refused("POST", answers, {"answers": {"other": 1}}) == (422, "answers")
    miss = api.post(answers, {"answers": {key: 20}, "roll_rest": True})
    assert miss["entry"]["dice"][key]["natural"] == 20
    assert api.refused("POST", answers, {"roll_rest": True}) == (404, "")
    given = api.post(f"{api.at}/commands", api.attack | {"dice": {key: 21}})["entry"]["dice"][key]
    assert (given["natural"], given["typed"]) == (21, True)


def test_a_players_attack_is_approved_or_dismissed(api):
    api.ok("PATCH", f"{api.at}/links", {"open": True})
    phone = api.phone()

    def sent():
        phone.ok("command", action="attack", actors=api.hero, targets=api.foe)
        return f"{api.at}/waiting/{api.get(f'{api.at}/waiting')['results'][0]['id']}"

    api.ok("DELETE", sent())
    assert api.get(f"{api.at}/waiting")["results"] == []
    outcome = api.post(f"{sent()}/approve")
    assert outcome["entry"] or not outcome["waiting"]["needs_approval"]


def test_a_past_blow_is_corrected_or_struck_out(api):
    (dummy,) = api.do("add", name="Dummy", hit_points=50)["added"]
    entry = api.do("damage", dummy, amount=10, spot="torso")["entry"]
    assert entry["rulings"]["damage"] == 10
    api.do("damage", dummy, amount=1, spot="torso")
    corrected = api.post(f"{api.at}/log/{entry['id']}/corrections", {"rulings": {"damage": 3}})["entry"]
    assert api.combatant(dummy)["sheet"]["hp"] == 46
    api.post(f"{api.at}/log/{corrected['id']}/corrections", {"rulings": {"struck": 1}})
    assert api.combatant(dummy)["sheet"]["hp"] == 49


def test_a_batch_is_one_step_or_none(api):
    before, blow = api.get(api.at), {"action": "damage", "targets": [api.foe], "inputs": {"amount": 30}}
    assert api.refused("POST", f"{api.at}/batches", {"commands": [blow, {"action": "start"}]})[0] == 422
    assert api.get(api.at) == before
    api.post(f"{api.at}/batches", {"commands": [blow, {"action": "end"}], "label": "Rockfall"})
    assert api.get(api.at) == before | {
        "revision": before["revision"] + 1,
        "undo": "Rockfall",
        "encounter": "",
    }


def test_an_encounter_is_copied_and_deleted(api):
    original = api.get(f"{api.at}/encounters/{api.encounter_id}")
    copy = api.post(f"{api.at}/encounters", {"name": "Again", "copy_of": api.encounter_id})
    assert sorted(row["name"] for row in copy["order"]) == sorted(row["name"] for row in original["order"])
    api.post(f"{api.at}/commands", {"action": "delete", "encounter": copy["id"]})
    assert api.refused("GET", f"{api.at}/encounters/{copy['id']}") == (404, "")
    assert [each["id"] for each in api.get(f"{api.at}/encounters")["results"]] == [api.encounter_id]


def test_settings_change_only_what_is_sent(api):
    before = api.get(api.at)
    changed = api.ok("PATCH", api.at, {"options": {"rest_per_day": 9}, "sharing": {"foes": "names"}})
    assert (changed["name"], changed["changed_options"]) == (before["name"], ["rest_per_day"])
    assert changed["sharing"] == before["sharing"] | {"foes": "names"}
    reset = api.ok("PATCH", api.at, {"name": "Salt", "reset": ["rest_per_day"]})
    assert (reset["name"], reset["options"]) == ("Salt", before["options"])


def test_a_campaign_is_deleted_and_restored(api):
    api.ok("DELETE", api.at)
    assert api.refused("GET", api.at) == (404, "")
    assert [each["id"] for each in api.get("campaigns?deleted=true")["results"]] == [api.campaign_id]
    api.post(f"{api.at}/restore")
    assert [each["id"] for each in api.get("campaigns")["results"]] == [api.campaign_id]


def test_a_library_creature_is_made_equipped_and_added(api):
    library = "library/hand-of-fate"
    assert api.refused("POST", library, {"name": "Bog ape"}) == (422, "max_hp")
    ape = api.post(library, {"name": "Bog ape", "max_hp": 33})["id"]
    api.post(f"creatures/{ape}/commands", {"action": "equip", "inputs": {"entry": "Longsword"}})
    elder = api.post(library, {"copy_of": ape, "name": "Elder ape"})["id"]
    (added,) = api.do("add", creature=elder)["added"]
    state = api.combatant(added)["state"]
    assert (state["name"], state["max_hp"], state["gear"][0]["name"]) == ("Elder ape", 33, "Longsword")
    api.ok("DELETE", f"creatures/{ape}")
    assert [listed["key"] for listed in api.get(f"{api.at}/creatures?q=ape")["results"]] == [elder]
    assert [listed["key"] for listed in api.get(f"{library}/deleted")["results"]] == [ape]
    api.post(f"creatures/{ape}/restore")
    assert [listed["key"] for listed in api.get(f"{library}?q=ape")["results"]] == [ape, elder]


def test_phones_are_let_in_and_out(api):
    phone = api.phone()
    (asking,) = api.get(f"{api.at}/phones")["results"]
    api.post(f"{api.at}/claims/{next(iter(asking['asking_for']))}", {"approved": True})
    assert list(api.get(f"{api.at}/phones")["results"][0]["characters"]) == [api.hero]
    api.ok("DELETE", f"{api.at}/phones/{asking['id']}")
    assert phone.get().status_code == 404


def test_a_replaced_link_stops_working(api, client):
    old = api.get(f"{api.at}/links")
    new = api.ok("PATCH", f"{api.at}/links", {"replace": ["display"]})
    assert new["join"] == old["join"]
    assert [client.get(urlsplit(links["display"]).path).status_code for links in (old, new)] == [404, 200]
