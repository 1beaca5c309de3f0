"""Commands from the GM's screen: dice, repeats, bad input, and the life of an encounter."""

import pytest

from tests.web.clients import Gm, words
from tracker.models import Waiting


def answer(gm, die, **more):
    pending = Waiting.objects.get()
    return gm.post("answer", waiting=pending.id, key=pending.asks[0]["key"], die=die, **more)


def test_table_dice_are_asked_for_one_after_another(gm):
    assert "Location d100" in words(gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="64"))
    assert "Hand of Fate d8" in words(answer(gm, "58"))
    assert not gm["Bandit 2"].wounds
    for die in ("4", "3", "7"):
        answer(gm, die)
    assert gm["Bandit 2"].wounds[0].spot == "right upper arm"
    assert not Waiting.objects.exists()
    dice = gm.campaign.journal.latest("number").replay["settled"]
    assert [(dice[key].get("typed", False), dice[key]["author"]) for key in ("strike", "wear")] == [
        (True, "GM"),
        (False, "GM"),
    ]


def test_a_combatant_remembers_that_the_table_rolls_and_a_blank_rolls_one_die(gm):
    gm.do("edit", target="Brannoc", changes__rolls="table")
    gm.do("attack", "Brannoc", "Bandit 2", modifier=500)
    assert "Location d100" in words(answer(gm, "50"))
    assert "Hand of Fate d8" in words(answer(gm, ""))
    gm.ok("answer", waiting=Waiting.objects.get().id, roll_rest=1)
    assert gm["Bandit 2"].wounds


def test_sending_a_waiting_command_again_keeps_its_dice(gm):
    for die in ("64", "99"):
        gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die=die)
    assert Waiting.objects.get().settled["strike"]["natural"] == 64


def test_only_the_asked_dice_can_be_answered(gm):
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="64")
    assert gm.post("answer", waiting=Waiting.objects.get().id, key="strike", die="99").status_code == 422


def test_a_phrase_in_the_die_box_is_damage(gm):
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="12 slash to the neck")
    assert [(wound.spot, wound.size) for wound in gm["Bandit 2"].wounds] == [("neck", 12)]


@pytest.mark.parametrize(
    ("action", "more", "cause"),
    [
        ("attack", {"die": "101"}, "1 to 100, not 101"),
        ("attack", {"in.modifier": "big"}, "not a whole number"),
        ("attack", {"in.weapon": "0" * 16}, ""),
        ("attack", {"targets": ""}, "Pick a target"),
        ("attack", {"targets": "nobody\0"}, "no longer here"),
        ("attack", {"in.modifier.deep": "1"}, "one value"),
        ("damage", {"in.amount": "abc"}, "not a number"),
        ("edit", {"in.changes.max_hp": "0"}, "from 1 to"),
        ("edit", {"in.changes.retired": "1"}, "no field"),
        ("equip", {"search": "Longswrod"}, "nearest is “Longsword”"),
        ("fly", {}, "no such action"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(gm, action, more, cause):
    revision = gm.campaign.revision
    response = gm.post("command", gm.form(action, "Brannoc", "Bandit 2") | more)
    assert response.status_code == 422
    assert cause in response.json()["message"]
    assert (gm.campaign.revision, Waiting.objects.count()) == (revision, 0)


def test_a_target_removed_a_moment_ago_is_refused_even_midway(gm):
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="64")
    gm.do("remove", target="Bandit 2")
    assert not Waiting.objects.exists()
    assert (
        gm.post("command", gm.form("damage", target=["Bandit 1", "Bandit 2"], amount=50)).status_code == 422
    )
    assert not gm["Bandit 1"].wounds


def test_a_repeated_request_is_applied_once(gm):
    for _ in range(2):
        gm.ok("command", gm.form("damage", target="Bandit 1", amount="5 neck"), request_id="same")
    assert len(gm["Bandit 1"].wounds) == 1


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("6 gob", [f"Goblin {n}" for n in range(1, 7)]),
        ("2x goblins", ["Goblin 1", "Goblin 2"]),
        ("BANDIT", ["Bandit 4"]),
        ("Old Tom 12", ["Old Tom"]),
        ("2 Xorn 30 hp", ["Xorn 1", "Xorn 2"]),
    ],
)
def test_the_add_box_reads_counts_names_and_hit_points(gm, typed, names):
    before = set(gm.campaign.combatants.values_list("name", flat=True))
    gm.ok("add", text=typed)
    assert sorted(set(gm.campaign.combatants.values_list("name", flat=True)) - before) == names


@pytest.mark.parametrize(
    ("typed", "cause"), [("zzz", "No creature matches"), ("", "Type a name"), ("501 gob", "500")]
)
def test_the_add_box_says_what_it_cannot_add(gm, typed, cause):
    assert cause in gm.post("add", text=typed).json()["message"]


def test_a_total_from_the_paper_sheet_is_typed_as_it_stands(gm):
    gm.ok("command", gm.form("equip", target="Bandit 1"), search="longsword +72")
    assert (gm["Bandit 1"].gear[-1].name, gm["Bandit 1"].gear[-1].total) == ("Longsword", 72)


def test_typed_initiative_goes_in_as_one_step(gm):
    typed = {f"value.{gm.id_of(name)}": value for name, value in {"Bandit 3": "999", "Ysolde": "1"}.items()}
    before = gm.game.fight
    gm.ok("initiatives", typed)
    assert [gm.game.fight.seats[place].combatant for place in (0, -1)] == [
        gm.id_of("Bandit 3"),
        gm.id_of("Ysolde"),
    ]
    gm.ok("undo")
    assert gm.game.fight == before


def prepare(gm, name, **more):
    address = gm.ok("prepare", name=name, **more)["HX-Redirect"]
    return Gm().open(gm.campaign_id, address.split("/")[-2])


def test_wounds_and_wear_carry_into_the_next_fight(gm):
    gm.do("damage", target="Brannoc", amount="25 slash torso")
    assert "Still bleeding" in words(gm.ok("finish"))
    assert gm.game.fight.status == "running"
    gm.ok("finish", bleeding="all")
    hurt = gm["Brannoc"]
    second = prepare(gm, "Second")
    second.do("start")
    assert second["Brannoc"] == hurt
    assert [wound.treatment for wound in hurt.wounds] == ["bandage"]
    assert len(second.game.fight.seats) == 3


def test_starting_one_fight_pauses_another_which_resumes_where_it_was(gm):
    gm.do("next")
    left = gm.game.fight
    prepare(gm, "Second").do("start")
    assert gm.game.fight.status == "paused"
    gm.do("start")
    assert gm.game.fight == left
    assert gm.campaign.encounters.filter(status="running").count() == 1


def test_a_duplicate_has_the_same_party_and_fresh_foes(gm):
    gm.do("damage", target="Bandit 1", amount="15 slash torso")
    old = gm["Bandit 1"]
    copy = prepare(gm, "Again", copy_of=gm.encounter_id)
    assert len(copy.game.fight.seats) == len(gm.game.fight.seats)
    assert copy.game.fight.seat(gm.id_of("Ysolde"))
    assert copy["Bandit 1"].id != old.id
    assert not copy["Bandit 1"].wounds
    assert all(piece.integrity == piece.max_integrity for piece in copy["Bandit 1"].armor)


def test_the_party_loots_after_the_fight(gm):
    gm.ok("finish")
    bandit = gm["Bandit 1"]
    assert bandit.gear[0].name in words(gm.get("spoils"))
    gm.ok("loot", {f"take.{bandit.id}.{bandit.gear[0].id}": gm.id_of("Ysolde")})
    assert (gm["Ysolde"].gear[-1].name, gm["Bandit 1"].gear) == (bandit.gear[0].name, bandit.gear[1:])


def test_everything_of_one_foe_is_taken_at_once(gm):
    count = len(gm["Bandit 1"].items) + len(gm["Brannoc"].items)
    gm.ok("loot", {f"all.{gm.id_of('Bandit 1')}": gm.id_of("Brannoc")})
    assert (len(gm["Brannoc"].items), gm["Bandit 1"].items) == (count, ())


def test_the_summary_tells_who_dealt_what(gm):
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="64")
    for die in ("9", "1", "1"):
        answer(gm, die)
    size = gm["Bandit 2"].wounds[0].size
    assert f"Brannocparty 46/46 {size}1 wound, worst {size}" in words(gm.get("summary"))


def test_signing_in_reopens_where_the_gm_left_off(gm, client, settings):
    settings.SIGN_IN_TOKEN = "token"
    second = prepare(gm, "Second")
    second.get()
    assert client.get("/sign-in/token").url == second.base


def test_a_deleted_campaign_can_be_restored(gm):
    gm.ok(f"/c/{gm.campaign_id}/delete")
    assert gm.get().status_code == 404
    gm.ok(f"/c/{gm.campaign_id}/restore")
    assert "Bandit chief" in words(gm.get())


def test_the_weapon_can_be_chosen_before_the_target(gm):
    assert "Rapier · pierce" in words(gm.get())


@pytest.mark.parametrize(
    ("typed", "name"), [("mace", "Footman's mace"), ("longbow", "Long Bow"), ("long sword", "Longsword")]
)
def test_the_catalog_finds_what_was_meant(gm, typed, name):
    gm.ok("command", gm.form("equip", target="Bandit 1"), search=typed)
    assert name in gm["Bandit 1"].gear[-1].name


def test_a_condition_from_another_encounter_still_ends_with_its_turn(gm):
    second = prepare(gm, "Second")
    gm.do("condition", target="Brannoc", name="dazed", lasts="start")
    second.do("start")
    second.do("next")
    assert not second["Brannoc"].conditions


def test_one_who_has_left_the_party_takes_no_more_turns(gm):
    Gm().open(gm.campaign_id).do("remove", target="Brannoc")
    gm.do("next")
    gm.do("next")
    assert gm.game.fight.turn == gm.id_of("Crossbowman")
