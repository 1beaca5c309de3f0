"""Waiting commands last as long as their moment, and no longer."""

from tests.web.clients import Gm, words
from tracker.models import Waiting


def test_a_player_takes_back_their_own_command_before_any_die_has_fallen(gm):
    phone, other = gm.join("Ysolde"), gm.join("Brannoc")
    phone.ok("command", gm.form("attack", "Ysolde", "Bandit 1"), own_dice=1)
    assert other.post("dismiss", waiting=Waiting.objects.get().id).status_code == 422
    phone.ok("dismiss", waiting=Waiting.objects.get().id)
    assert not Waiting.objects.exists()


def test_an_end_turn_left_from_an_earlier_turn_is_dropped(gm):
    gm.ok(f"/c/{gm.campaign_id}/settings", {"sharing.turn": "approve"})
    gm.join("Ysolde").ok("command", gm.form("end_turn", "Ysolde"))
    assert Waiting.objects.exists()
    gm.do("next")
    assert not Waiting.objects.exists()


def test_nothing_waits_on_after_its_fight(gm):
    gm.join("Ysolde").ok("command", gm.form("attack", "Ysolde", "Bandit 1"))
    gm.ok("finish")
    assert not Waiting.objects.exists()


def test_a_phone_cannot_crowd_out_the_gms_dice(gm):
    phone = gm.join("Ysolde")
    sent = [phone.post("command", gm.form("treat", "Ysolde", "Ysolde", item=" " * n)) for n in range(12)]
    assert [response.status_code for response in sent] == [204] * 10 + [422] * 2
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 2"), die="64")


def test_a_newcomer_whose_dice_the_table_rolls_is_asked_once(db):
    gm = Gm.in_sample("piecemeal")
    gm.do("edit", target="Goblin", changes__rolls="table")
    gm.ok("save-creature", who=gm.id_of("Goblin"))
    gm.ok("add", text="goblin")
    pending = Waiting.objects.get()
    gm.ok("answer", waiting=pending.id, key=pending.asks[0]["key"], die="20")
    assert gm.game.fight.seat(gm.id_of("Goblin 2")).initiative >= 20


def test_loot_does_not_give_away_a_true_name(gm):
    gm.ok(f"/c/{gm.campaign_id}/settings", {"sharing.foes": "numbers"})
    gm.do("give", target="Bandit chief", item=gm["Bandit chief"].gear[0].id, to=gm.id_of("Ysolde"))
    page = words(gm.join("Ysolde").get())
    assert "from Hooded man" in page
    assert "chief" not in page
