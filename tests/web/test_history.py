"""Undo, redo and corrections."""

from random import Random

import pytest

from rules.action import Command
from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.commands import random_command
from tests.web.clients import Gm, words
from tracker import models
from tracker.services import campaigns, commands, history

GAME_ROWS = (models.Encounter, models.Seat, models.Combatant, models.ArmorPiece, models.Gear, models.Wound)


def snapshot():
    return [list(model.objects.order_by("id").values()) for model in GAME_ROWS]


def last_entry(gm):
    return gm.campaign.journal.filter(state="done").latest("number")


def end_rounds(gm, count):
    goal = gm.game.fight.round + count
    while gm.game.fight.round < goal:
        gm.do("next")


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_undo_and_redo_restore_every_row_exactly(db, system_id, monkeypatch):
    gm, rng = Gm.in_sample(system_id), Random(system_id)
    monkeypatch.setattr(commands, "rng", rng)
    request, states = campaigns.request_from(gm.user, gm.campaign), [snapshot()]
    while len(states) < 50:
        game = gm.game
        try:
            result = commands.run_together(
                request, gm.encounter_id, [random_command(game.ruleset, game.state(), rng)], ""
            )
        except Refusal:
            assert gm.campaign.revision == game.campaign.revision
            continue
        states += [snapshot()] * bool(result.entry)
    for expected in reversed(states[:-1]):
        history.undo(request)
        assert snapshot() == expected
    for expected in states[1:]:
        history.redo(request)
        assert snapshot() == expected


def test_undoing_next_turn_gives_back_the_blood_and_the_condition(gm):
    gm.do("damage", target="Bandit 1", amount="5 slash neck")
    gm.do("condition", target="Bandit 1", name="dazed", rounds=1)
    end_rounds(gm, 1)
    after = gm["Bandit 1"]
    assert (after.hp, after.conditions) == (16, ())
    gm.ok("undo")
    assert (gm["Bandit 1"].hp, gm["Bandit 1"].conditions[0].name) == (17, "dazed")
    gm.do("next")
    assert gm["Bandit 1"] == after
    assert words(gm.get("log")).count("dazed ends") == 1


def test_several_targets_are_one_step(gm):
    before = snapshot()
    gm.do("damage", target=["Bandit 1", "Bandit 2", "Ysolde"], amount="30")
    assert "Undo damage" in words(gm.get())
    gm.ok("undo")
    assert snapshot() == before


def test_a_new_command_ends_redo_but_deletes_no_entry(gm):
    gm.do("next")
    gm.ok("undo")
    gm.do("hold", target="Ysolde")
    assert "nothing to redo" in gm.post("redo").json()["message"]
    assert (gm.campaign.journal.count(), gm.campaign.revision) == (3, 4)


def test_undo_of_something_unseen_is_refused(gm):
    seen = gm.campaign.revision
    gm.do("next")
    assert gm.post("undo", revision=seen).status_code == 422
    gm.ok("undo", revision=seen + 1)


def test_undo_stops_at_the_floor(gm):
    models.Campaign.objects.update(undo_floor=1)
    assert "nothing to undo" in gm.post("undo").json()["message"]


def test_undoing_an_encounter_away_leads_back_to_its_campaign(gm):
    assert gm.ok("undo")["HX-Redirect"] == f"/c/{gm.campaign_id}/"
    assert snapshot() == [[]] * len(GAME_ROWS)


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_striking_out_the_last_blow_is_as_if_it_never_fell(db, system_id):
    gm = Gm.in_sample(system_id)
    who = next(who for who in gm.game.roster.values() if who.side == "foes" and who.armor)
    gm.do("damage", target=who.name, amount="900")
    hurt = snapshot()
    gm.ok("correct", {"entry": last_entry(gm).id, "ruling.struck": 1})
    assert gm[who.name] == who
    gm.ok("undo")
    assert snapshot() == hurt


def test_adjusting_resolves_the_same_dice_again(gm):
    request = campaigns.request_from(gm.user, gm.campaign)
    dice = {"strike": "64", "location": "58", "fate": "1", "dice": "3", "wear": "100"}
    commands.run(
        request, gm.encounter_id, Command("attack", (gm.id_of("Brannoc"),), (gm.id_of("Bandit 2"),)), dice
    )
    armor = gm["Bandit 1"].armor
    gm.ok("correct", {"entry": last_entry(gm).id, "die.location": "9"})
    assert [(wound.spot, wound.size) for wound in gm["Bandit 2"].wounds] == [("neck", 10)]
    assert [piece.integrity for piece in gm["Bandit 2"].armor] == [piece.integrity for piece in armor]
    gm.ok("correct", {"entry": last_entry(gm).id, "ruling.damage": "3", "ruling.spot": "left hand"})
    assert [(wound.spot, wound.size) for wound in gm["Bandit 2"].wounds] == [("left hand", 3)]
    gm.ok(
        "correct",
        {"entry": last_entry(gm).id, "die.strike": "6", "die.location": "9", "was.die.location": "9"},
    )
    assert "glanc" in words(gm.get("result", entry=last_entry(gm).id))


def test_striking_out_an_old_blow_puts_its_wear_and_blood_right_and_leaves_later_ones(gm):
    gm.do("damage", target="Bandit chief", amount="12 slash torso")
    first = last_entry(gm)
    wear = sum(p.max_integrity - p.integrity for p in gm["Bandit chief"].armor)
    end_rounds(gm, 2)
    gm.do("damage", target="Bandit chief", amount="14 slash torso")
    later = gm["Bandit chief"]
    assert wear
    assert later.wounds[0].bled
    gm.ok("correct", {"entry": first.id, "ruling.struck": 1})
    now = gm["Bandit chief"]
    assert now.wounds == later.wounds[1:]
    assert sum(p.integrity for p in now.armor) == sum(p.integrity for p in later.armor) + wear
    assert gm.post("correct", {"entry": first.id, "ruling.damage": 5}).status_code == 422


@pytest.mark.parametrize(("bandaged_after", "bled"), [(None, 3), (1, 1)])
def test_a_corrected_wound_has_bled_as_it_would_have(gm, bandaged_after, bled):
    gm.do("damage", target="Bandit 1", amount="2 slash neck")
    blow = last_entry(gm)
    for rounds in range(3):
        if rounds == bandaged_after:
            gm.do("treat", target="Bandit 1")
        end_rounds(gm, 1)
    gm.ok("correct", {"entry": blow.id, "ruling.damage": "6"})
    (wound,) = gm["Bandit 1"].wounds
    assert (wound.size, wound.grade, wound.bled, wound.bleeding) == (6, "severe", bled, not bandaged_after)


def test_one_blow_of_several_can_be_struck_out(gm):
    gm.do("damage", target=["Bandit 1", "Bandit 2"], amount="5 neck")
    gm.ok("correct", {"entry": last_entry(gm).id, f"ruling.>{gm.id_of('Bandit 1')}/struck": 1})
    assert [len(gm[name].wounds) for name in ("Bandit 1", "Bandit 2")] == [0, 1]


def test_wear_at_one_spot_is_put_right_beside_later_wear_at_another(db):
    gm = Gm.in_sample("kalys")
    who = next(w for w in gm.game.roster.values() if any(len(piece.covers) > 1 for piece in w.armor))
    first_spot, second_spot = next(piece.covers for piece in who.armor if len(piece.covers) > 1)[:2]
    gm.do("damage", target=who.name, amount="900", type="piercing", spot=second_spot)
    only_second = gm[who.name]
    gm.ok("undo")
    gm.do("damage", target=who.name, amount="900", type="piercing", spot=first_spot)
    blow = last_entry(gm)
    gm.do("damage", target=who.name, amount="900", type="piercing", spot=second_spot)
    gm.ok("correct", {"entry": blow.id, "ruling.struck": 1})
    ruleset = gm.game.ruleset
    for spot in (first_spot, second_spot):
        assert ruleset.system.protection(ruleset, gm[who.name], spot) == ruleset.system.protection(
            ruleset, only_second, spot
        )


def test_corrections_reach_wounds_that_have_healed(gm):
    gm.do("damage", target="Bandit 1", amount="5 direct neck")
    blow = last_entry(gm)
    gm.do("heal", target="Bandit 1", amount="5")
    gm.ok("correct", {"entry": last_entry(gm).id, "ruling.struck": 1})
    assert gm["Bandit 1"].hp == 17
    gm.ok("undo")
    for damage, hit_points in ((12, 15), (0, 22), (5, 17)):
        gm.ok("correct", {"entry": blow.id, "ruling.damage": damage})
        blow = last_entry(gm)
        assert gm["Bandit 1"].hp == hit_points


@pytest.mark.parametrize("stopped", ["by the GM", "by death"])
def test_a_correction_does_not_restart_bleeding_that_was_stopped(gm, stopped):
    gm.do("damage", target="Bandit 1", amount="5 slash neck")
    blow = last_entry(gm)
    if stopped == "by death":
        gm.do("edit", target="Bandit 1", changes__fate="dead")
    else:
        gm.do("edit_wound", target="Bandit 1", item=gm["Bandit 1"].wounds[0].id, changes__bleeding=0)
    end_rounds(gm, 2)
    gm.ok("correct", {"entry": blow.id, "ruling.damage": 6})
    assert gm["Bandit 1"].hp == 16


def test_a_blow_on_a_body_that_has_changed_is_not_corrected(gm):
    gm.do("damage", target="Bandit 1", amount="5 slash left hand")
    blow = last_entry(gm)
    gm.do("edit", target="Bandit 1", changes__body="serpentine")
    assert "body has changed" in gm.post("correct", {"entry": blow.id, "ruling.damage": 6}).json()["message"]
