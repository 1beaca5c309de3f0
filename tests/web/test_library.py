from tests.web.clients import Gm, words
from tracker.models import LibraryEntry

LIBRARY = "/library/hand-of-fate/"


def test_a_starter_is_copied_edited_and_added_in_any_campaign(gm):
    page = gm.ok(f"{LIBRARY}copy", creature="Goblin")["HX-Redirect"]
    gm.ok(f"{page}command", {"action": "edit", "in.changes.name": "Redcap", "in.sheet.defense": "33"})
    gm.ok(f"{page}command", action="equip", search="Sickle +61")
    assert "Sickle" in words(gm.get(page))
    elsewhere = Gm.in_sample()
    elsewhere.ok("add", text="2 redc")
    assert (elsewhere["Redcap 2"].sheet.defense, elsewhere["Redcap 2"].gear[-1].total) == (33, 61)


def test_a_combatant_is_saved_back_unhurt_and_unnumbered(gm):
    gm.do("edit", target="Bandit 2", changes__max_hp=77)
    gm.do("damage", target="Bandit 2", amount="15 slash torso")
    gm.ok("save-creature", who=gm.id_of("Bandit 2"))
    gm.ok("add", text="bandit")
    assert gm["Bandit 4"].hp == 77
    assert all(piece.integrity == piece.max_integrity for piece in gm["Bandit 4"].armor)


def test_search_finds_own_creatures_and_starters(gm):
    gm.ok(f"{LIBRARY}copy")
    assert "New creature" in words(gm.get(LIBRARY, q="new cr"))
    assert "Goblin" in words(gm.get(LIBRARY, q="GOB"))
    assert "Bandit" not in words(gm.get(LIBRARY, q="gob"))


def test_a_deleted_creature_can_be_restored(gm):
    page = gm.ok(f"{LIBRARY}copy")["HX-Redirect"]
    gm.ok(f"{page}delete")
    assert gm.post("command", gm.form("add", creature=LibraryEntry.objects.get().id)).status_code == 422
    gm.ok(f"{page}delete", restore=1)
    gm.do("add", creature=LibraryEntry.objects.get().id)
    assert gm["New creature"]


def test_another_gm_cannot_add_my_creature(gm):
    gm.ok(f"{LIBRARY}copy")
    other = Gm.in_sample(username="Other")
    assert other.post("command", other.form("add", creature=LibraryEntry.objects.get().id)).status_code == 422
