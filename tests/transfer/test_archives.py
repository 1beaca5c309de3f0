import json

import httpx
import pytest

from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.server import Server
from tests.transfer.importer import FILES, Importer, without_ids
from tests.web.clients import words
from tracker.models import Campaign
from tracker.models.campaign import Shelf
from tracker.services import campaigns
from tracker.store.loading import library_ruleset
from tracker.transfer import imports

# Written by the first release. Never write these again: they stand for the files that people have kept.
CAMPAIGN = (FILES / "campaign-v1.json").read_bytes()
LIBRARY = (FILES / "library-v1.json").read_bytes()


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_a_campaign_comes_back_exactly_with_new_ids_and_plays_on(db, system_id):
    gm = Importer.in_sample(system_id).play(25)
    first, log = gm.export(), gm.get("log.md").content
    other = Importer("Other")
    other.bring(first)
    (before, old_ids), (after, new_ids) = without_ids(first), without_ids(other.export())
    assert after == before
    assert not any(old in other.export().decode() for old in old_ids)
    assert len(new_ids) == len(old_ids)
    other.open(other.campaign_id, other.campaign.encounters.get().id)
    assert other.get("log.md").content == log
    assert other.play(5).campaign.revision > gm.campaign.revision


def test_an_export_holds_no_links_no_diffs_and_nothing_undone(db):
    gm = Importer.in_sample()
    gm.join("Ysolde")
    gm.do("edit", target="Ysolde", changes__notes="A slip of the pen")
    gm.ok("undo")
    exported, links = gm.export().decode(), gm.campaign.links
    secrets = (links.join_code, links.display_code, gm.campaign.phones.get().token_digest)
    assert not any(text in exported for text in (*secrets, '"diff"', '"replay"', "A slip of the pen"))
    gm.bring(exported)
    assert gm.campaign.links.join_code != links.join_code
    assert gm.post("undo").json()["message"] == "There is nothing to undo."


def test_a_campaign_from_version_1_opens(gm):
    gm.bring(CAMPAIGN)
    assert (gm.campaign.name, gm.game.fight.status) == (json.loads(CAMPAIGN)["name"], "running")
    assert "Grandfather’s blade" in gm.game.ruleset.catalog
    assert [(wound.spot, wound.bleeding) for wound in gm["Ysolde"].wounds] == [("left thigh", True)]
    assert gm["Bandit"].condition("prone").anchor in gm.game.roster
    assert "Ysolde" in words(gm.get())
    assert "Round 1 ends." in words(gm.get("log"))


def test_a_library_from_version_1_opens_with_its_gear_and_bodies(gm):
    record = gm.bring(LIBRARY, to="kalys")
    ruleset = library_ruleset(gm.user.pk, "hand-of-fate")
    assert "Grandfather’s blade" in ruleset.catalog
    assert ruleset.body_of(gm.shelved["Cave Crawler"]).name == "crawler"
    imports.take_back(gm.user, record.id)
    assert not gm.shelved
    assert not any(library_ruleset(gm.user.pk, "hand-of-fate").stored().values())


def test_taking_a_library_back_keeps_the_gear_and_bodies_edited_since(gm):
    record = gm.bring(LIBRARY)
    shelf = Shelf.objects.get()
    shelf.gear["Grandfather’s blade"]["items"][0]["data"]["weight"] = 9.5
    shelf.bodies["crawler"]["locations"][0]["share"] = 77
    shelf.save()
    imports.take_back(gm.user, record.id)
    kept = library_ruleset(gm.user.pk, "hand-of-fate").stored()
    assert (list(kept["gear"]), list(kept["bodies"])) == (["Grandfather’s blade"], ["crawler"])


def test_a_library_comes_back_byte_for_byte(gm):
    gm.bring(LIBRARY)
    first, other = gm.get("/library/hand-of-fate/export").content, Importer("Other")
    other.bring(first)
    assert other.get("/library/hand-of-fate/export").content == first
    assert not {who.id for who in gm.shelved.values()} & {who.id for who in other.shelved.values()}


@pytest.mark.on("PostgreSQL")
def test_a_campaign_moves_from_sqlite_to_postgresql_and_back(gm, tmp_path):
    with Server(tmp_path / "data", env={"DATABASE_URL": ""}) as laptop:
        headers = {"Authorization": f"Bearer {laptop.run('token').stdout.split()[-1]}"}
        with httpx.Client(base_url=f"{laptop.url}/api/v1/", headers=headers, timeout=30) as api:

            def through_sqlite(data):
                made = api.post("imports", content=data).json()
                return api.get(f"campaigns/{made['campaign']}/export").content

            from_sqlite = through_sqlite(CAMPAIGN)
            gm.bring(from_sqlite)
            assert without_ids(gm.export())[0] == without_ids(from_sqlite)[0]
            played = gm.play(30).export()
            assert without_ids(through_sqlite(played))[0] == without_ids(played)[0]


def tampered(change):
    content = json.loads(CAMPAIGN)
    change(content)
    return json.dumps(content)


def first(content, table="combatants"):
    return content[table][0]


TAMPERED = {
    "cut short": lambda: CAMPAIGN[:-500],
    "newer Woundbook": lambda: tampered(lambda c: c.update(version=2)),
    "rule system that this Woundbook lacks": lambda: tampered(lambda c: c.update(system="chess")),
    "missing required field `log`": lambda: tampered(lambda c: c.pop("log")),
    "the same id": lambda: tampered(lambda c: c["combatants"].append(first(c))),
    "NUL": lambda: tampered(lambda c: first(c).update(notes="\0")),
    "Hit points: Use a number": lambda: tampered(lambda c: first(c).update(max_hp=0)),
    "Hit dice: .* is not a number or dice": lambda: tampered(lambda c: first(c).update(hp_dice="many")),
    "out of range": lambda: tampered(lambda c: first(c, "encounters").update(round=2**40)),
    "the turn to somebody who is not in it": lambda: tampered(
        lambda c: first(c, "encounters").update(turn="0" * 16)
    ),
    "do not fit together": lambda: tampered(lambda c: [entry.update(cast={}) for entry in c["log"]]),
}


@pytest.mark.parametrize("cause", TAMPERED)
def test_a_damaged_campaign_is_refused_with_its_cause(gm, cause):
    with pytest.raises(Refusal, match=cause):
        gm.bring(TAMPERED[cause]())
    assert not Campaign.objects.exists()


def test_a_file_cannot_reach_into_another_campaign(gm):
    victim = campaigns.create_sample(Importer("Other").user, "hand-of-fate").fight.seats[0].combatant
    with pytest.raises(Refusal, match="who is not in the file"):
        gm.bring(tampered(lambda c: first(c, "encounters")["seats"][0].update(combatant=victim)))
    disguised = f"\\u{ord(victim[0]):04x}{victim[1:]}"
    with pytest.raises(Refusal, match="escapes"):
        gm.bring(CAMPAIGN.decode().replace(first(json.loads(CAMPAIGN))["id"], disguised))


def test_what_a_system_keeps_in_a_condition_gets_the_new_ids_and_is_tried_out(gm):
    content = json.loads(CAMPAIGN)
    hero, foe = (next(w for w in content["combatants"] if w["name"] == name) for name in ("Ysolde", "Bandit"))
    hold = {"by": hero["id"], "with": hero["gear"][0]["id"], "trapped": foe["gear"][0]["id"], "round": 2}
    foe["conditions"] = [{"id": "1", "name": "trapped", "data": hold}]
    gm.bring(json.dumps(content))
    assert gm["Bandit"].condition("trapped").data["with"] == gm["Ysolde"].gear[0].id
    del hold["by"]
    assert gm.problems(json.dumps(content)) == ["Bandit: Its values do not fit together (KeyError: 'by')."]


def test_a_library_keeps_its_own_body_of_the_same_name(gm):
    own = json.loads(LIBRARY.replace(b"shell", b"belly"))
    gm.bring(json.dumps(own | {"creatures": []}))
    assert (
        gm.plan(LIBRARY).preview.remarks[0].message == "Left out: your library has its own body by this name."
    )
    imports.take_back(gm.user, gm.bring(LIBRARY).id)
    assert "belly" in library_ruleset(gm.user.pk, "hand-of-fate").bodies["crawler"].spot_named
