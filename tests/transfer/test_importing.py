"""The preview, all or nothing, and taking back: through the page's requests and through the API."""

import json
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from rules.errors import Refusal
from tests.api.clients import Program
from tests.transfer.importer import FILES, Importer
from tests.web.clients import Visitor, words
from tracker.models import Campaign, Import, LibraryEntry
from tracker.transfer import arrivals, files, imports

ROSTER = b"Name,HP,Count,Side,Gear\nMarsh Rat,3,4,,Bite\nOld Tom,14,,Ally,Club\n"


@pytest.fixture
def table(db):
    return Importer.in_sample("low-fantasy")


def send(gm, data, query="system=low-fantasy", **fields):
    """The lines that the page gets."""
    response = gm.ok(f"/import/send?{query}", fields, file=SimpleUploadedFile("foes.csv", data))
    return [json.loads(line) for line in response.streaming_content]


def test_a_preview_shows_progress_and_the_creatures_and_stores_nothing(gm):
    *progress, last = send(gm, ROSTER + b"<b>Bold</b>,1,,,\n")
    assert progress[0]["doing"] == "Checking 1 of 3"
    assert "3 creatures for your Low Fantasy library" in last["outcome"]
    assert "&lt;b&gt;Bold" in last["outcome"]
    assert not LibraryEntry.objects.exists()
    assert not Import.objects.exists()


def test_confirming_twice_imports_once(gm):
    for _ in range(2):
        assert "Imported" in send(gm, ROSTER, confirm=1, request_id="one")[-1]["outcome"]
    assert LibraryEntry.objects.count() == 2


def test_one_bad_row_stops_them_all(gm):
    assert "Row 4, column B" in send(gm, ROSTER + b"Ghost,none,,,\n", confirm=1)[-1]["outcome"]
    assert "PDF" in send(gm, b"%PDF-1.7", confirm=1)[-1]["message"]
    assert not LibraryEntry.objects.exists()


def test_a_failure_while_saving_leaves_nothing_behind(gm):
    with patch.object(arrivals.queries, "insert", side_effect=Refusal("Full.")), pytest.raises(Refusal):
        gm.bring((FILES / "library-v1.json").read_bytes())
    assert json.loads(gm.get("/library/hand-of-fate/export").content)["gear"] == {}
    assert not Import.objects.exists()


def test_a_full_disk_while_saving_is_told_to_the_page(gm):
    with patch.object(arrivals.queries, "insert", side_effect=OperationalError("disk is full")):
        assert "disk is full" in send(gm, ROSTER, confirm=1)[-1]["message"]
    assert not Import.objects.exists()


def test_five_thousand_rows_take_a_few_queries(gm, django_assert_max_num_queries):
    rows = "".join(f"Guard {n},{n % 40 + 1},Spear; Shield\n" for n in range(5000))
    with django_assert_max_num_queries(15):
        record = gm.bring(f"Name,HP,Gear\n{rows}")
    assert LibraryEntry.objects.count() == 5000
    imports.take_back(gm.user, record.id)
    assert not LibraryEntry.objects.exists()


def test_taking_back_spares_the_rest_of_the_library_and_keeps_later_edits_restorable(gm):
    gm.bring("Name,HP\nOld Tom,9\n")
    assert "You will have both" in gm.plan("Name,HP\nOld Tom,9\n").preview.remarks[0].message
    record = gm.bring(ROSTER)
    gm.ok(f"/creature/{gm.shelved['Marsh Rat'].id}/command", {"action": "edit", "in.changes.max_hp": 5})
    assert "taken back" in words(gm.ok(f"/import/{record.id}/take-back"))
    assert {name: who.max_hp for name, who in gm.shelved.items()} == {"Old Tom": 9}
    assert [entry.name for entry in LibraryEntry.objects.filter(deleted=True)] == ["Marsh Rat"]


def test_a_roster_joins_an_encounter_as_one_step(table):
    before = table.game.fight
    table.bring(ROSTER, "encounter")
    assert len(table.game.fight.seats) == len(before.seats) + 5
    assert (table["Marsh Rat 4"].side, table["Old Tom"].side) == ("foes", "allies")
    table.ok("undo")
    assert table.game.fight == before


def test_a_roster_joins_the_party_and_can_be_taken_back_until_something_else_happens(table):
    assert "Only the party" in table.problems(ROSTER, "party")[0]
    record = table.bring("Name,HP\nOld Tom,14\n", "party")
    assert table["Old Tom"].side == "party"
    table.do("next")
    assert "Undo that first" in table.post(f"/import/{record.id}/take-back").json()["message"]
    table.ok("undo")
    table.ok(f"/import/{record.id}/take-back")
    assert not table.campaign.combatants.filter(name="Old Tom").exists()


def test_taking_back_what_undo_has_removed_undoes_nothing_more(table):
    before = table.game.fight
    record = table.bring(ROSTER, "encounter")
    table.ok("undo")
    table.ok(f"/import/{record.id}/take-back")
    assert table.game.fight == before


def test_the_preview_says_when_an_encounter_has_no_room(table):
    assert "room for 490 more" in table.problems("Name,HP,Count\nRat,1,495\n", "encounter")[0]


def test_only_its_gm_reaches_a_campaign_or_an_import(table):
    record, stranger = table.bring(ROSTER), Importer("Stranger")
    here = f"campaign={table.campaign_id}"
    reads = [f"/import?{here}", f"/import/template.csv?{here}", f"/c/{table.campaign_id}/export"]
    for visitor, status in ((stranger, 404), (Visitor(), 403)):
        for address in (*reads, f"{table.base}log.md", f"{table.base}log.csv"):
            assert visitor.client.get(address).status_code == status
        for address in (f"/import/send?{here}", f"/import/{record.id}/take-back"):
            assert visitor.post(address).status_code == status
    assert Program("Stranger").refused("POST", f"imports?{here}", ROSTER)[0] == 404
    assert Program("Stranger").refused("POST", f"imports/{record.id}/take-back")[0] == 404


def test_a_former_co_gm_cannot_take_an_import_back(table):
    second = Program("Second")
    table.campaign.co_gms.add(second.user)
    made = second.post(f"imports?campaign={table.campaign_id}", b"Name,HP\nOld Tom,14\n")
    table.campaign.co_gms.clear()
    assert second.refused("POST", f"imports/{made['id']}/take-back")[0] == 422
    assert table["Old Tom"].side == "party"


def test_an_oversized_file_is_refused_with_the_limit(gm):
    oversized = bytes(files.MAX_BYTES + 1)
    response = gm.post("/import/send", file=SimpleUploadedFile("huge.json", oversized))
    assert "100 MB" in response.json()["message"]
    assert Program().refused("POST", "imports", oversized)[0] == 413


def test_the_api_previews_imports_lists_and_takes_back(table):
    api, there = Program(), f"campaign={table.campaign_id}&encounter={table.encounter_id}"
    assert api.post(f"imports/preview?{there}", ROSTER)["lines"][0]["name"] == "4 × Marsh Rat"
    assert api.refused("POST", "imports", ROSTER) == (422, "system")
    assert api.refused("POST", f"imports?{there}", ROSTER + b"Ghost,none,,,\n") == (422, "file")
    exported = api.send("GET", f"campaigns/{table.campaign_id}/export").content
    made = api.post("imports", exported + b" " * 3_000_000, key="once")  # past Django's usual limit
    assert api.get("imports")["results"] == [made]
    assert api.post(f"imports/{made['id']}/take-back")["taken_back"]
    assert Campaign.objects.get(id=made["campaign"]).deleted
