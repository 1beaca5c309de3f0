"""Joining, and what a phone may do."""

import pytest

from rules.systems import SYSTEM_IDS
from tests.web.clients import Gm, Visitor, words
from tracker.models import Claim, Waiting


def share(gm, **settings):
    gm.ok(f"/c/{gm.campaign_id}/settings", {f"sharing.{name}": value for name, value in settings.items()})


def scan_and_tap(gm, name):
    phone = Visitor()
    phone.ok(f"/join/{gm.campaign.links.join_code}", character=gm.id_of(name))
    phone.base = f"/play/{gm.campaign_id}/"
    return phone


def test_one_tap_takes_a_free_character_while_the_invitation_is_open(gm):
    assert "Ysolde38 / 38" in words(gm.join("Ysolde").get())


def test_otherwise_the_phone_sees_nothing_until_the_gm_lets_it_in(gm):
    phone = scan_and_tap(gm, "Ysolde")
    assert "Waiting for the GM" in words(phone.get())
    assert "Bandit" not in words(phone.get()) + words(phone.get("stream"))
    assert "asks to play Ysolde" in words(gm.get())
    gm.ok("phones", change="approve", claims=Claim.objects.get().id)
    assert "Bandit 1" in words(phone.get())


def test_a_returning_table_is_let_back_in_at_once(gm):
    old = [gm.join(name) for name in ("Ysolde", "Brannoc")]
    new = [gm.join(name) for name in ("Ysolde", "Brannoc")]
    assert all("Waiting for the GM" in words(phone.get()) for phone in new)
    gm.ok("phones", change="approve", claims=",".join(Claim.objects.values_list("id", flat=True)))
    assert all("Bandit 1" in words(phone.get()) for phone in new)
    assert [phone.get().status_code for phone in old] == [404, 404]


def test_a_phone_can_hold_several_characters(gm):
    phone = gm.join("Ysolde")
    phone.ok(f"/join/{gm.campaign.links.join_code}", character=gm.id_of("Brannoc"))
    assert phone.get().content.count(b'class="character"') == 2


def test_no_two_characters_to_choose_from_share_a_name(gm):
    gm.base = f"/c/{gm.campaign_id}/"
    gm.ok("add", text="Ysolde 22")
    gm.ok("add", text="2 Ysolde 22")
    names = list(gm.campaign.combatants.filter(name__startswith="Ysolde").values_list("name", flat=True))
    assert sorted(names) == ["Ysolde", "Ysolde 2", "Ysolde 3", "Ysolde 4"]
    renaming = gm.form("edit", target="Ysolde 2", changes__name="brannoc")
    assert "already a “brannoc” in the party" in gm.post("command", renaming).json()["message"]


def test_a_foe_cannot_be_claimed(gm):
    gm.ok("invite")
    assert (
        Visitor().post(f"/join/{gm.campaign.links.join_code}", character=gm.id_of("Bandit 1")).status_code
        == 422
    )


def test_replacing_the_code_keeps_the_phones_that_have_joined(gm):
    phone, code = gm.join("Ysolde"), gm.campaign.links.join_code
    gm.ok("invite", change="join")
    assert (Visitor().get(f"/join/{code}").status_code, phone.get().status_code) == (404, 200)


def test_undo_does_not_lose_a_phone(gm):
    phone = gm.join("Ysolde")
    gm.ok("undo")
    assert "No character" in words(phone.get())
    gm.ok(f"/c/{gm.campaign_id}/redo")
    assert "Ysolde38 / 38" in words(phone.get())


def test_an_attack_waits_for_approval_and_is_never_rerolled(gm):
    phone = gm.join("Ysolde")
    phone.ok("command", gm.form("attack", "Ysolde", "Bandit 1"))
    strike = Waiting.objects.get().settled["strike"]
    phone.ok("command", gm.form("end_turn", "Ysolde"))
    phone.ok("command", gm.form("attack", "Ysolde", "Bandit 1"))
    for changed in (
        gm.form("attack", "Ysolde", "Bandit 2"),
        gm.form("attack", "Ysolde", "Bandit 1", weapon="unarmed"),
    ):
        assert "already rolled" in phone.post("command", changed).json()["message"]
    assert phone.post("dismiss", waiting=Waiting.objects.get().id).status_code == 422
    assert "Ysolde attacks Bandit 1" in words(gm.get())
    gm.ok("approve", waiting=Waiting.objects.get().id)
    entry = gm.campaign.journal.latest("number")
    assert (entry.replay["settled"]["strike"], entry.author) == (strike, "Ysolde's player")


def test_a_downed_character_keeps_its_turn_but_cannot_attack(gm):
    phone = gm.join("Ysolde")
    assert "Attack" in words(phone.get())
    gm.do("damage", target="Ysolde", amount=200)
    assert "Attack" not in words(phone.get())
    assert "down" in phone.post("command", gm.form("attack", "Ysolde", "Bandit 1")).json()["message"]
    phone.ok("command", gm.form("end_turn", "Ysolde"))


def test_a_player_types_their_own_dice(gm):
    phone = gm.join("Brannoc")
    share(gm, attack="allow")
    phone.ok("command", gm.form("attack", "Brannoc", "Bandit 1"), own_dice=1)
    for answers in ({"strike": "64"}, {"location": "9", "fate": "1", "dice": "1"}):
        phone.ok(
            "answer",
            {f"answer.{key}": face for key, face in answers.items()},
            waiting=Waiting.objects.get().id,
        )
    assert gm["Bandit 1"].wounds[0].spot == "neck"
    steps = words(phone.get("result", entry=gm.campaign.journal.latest("number").id))
    assert "Strike64" in steps
    assert "defense" not in steps.lower()


@pytest.mark.parametrize(
    ("permission", "bleeding", "waiting"), [("approve", True, 1), ("allow", False, 0), ("off", True, 0)]
)
def test_the_gm_sets_what_a_bandage_does(gm, permission, bleeding, waiting):
    phone = gm.join("Ysolde")
    share(gm, treatment=permission)
    gm.do("damage", target="Ysolde", amount="9 slash neck")
    phone.post("command", gm.form("treat", "Ysolde", "Ysolde", item=gm["Ysolde"].wounds[0].id))
    assert (gm["Ysolde"].wounds[0].bleeding, Waiting.objects.count()) == (bleeding, waiting)


def test_a_player_bandages_a_companion(gm):
    phone = gm.join("Ysolde")
    gm.do("damage", target="Brannoc", amount="12 slash neck")
    assert "Brannoc is bleeding" in words(phone.get())
    phone.ok("command", gm.form("treat", "Ysolde", "Brannoc"))
    gm.ok("approve", waiting=Waiting.objects.get().id)
    assert not gm["Brannoc"].wounds[0].bleeding
    assert "is bleeding" not in words(phone.get())


def test_a_player_ends_only_their_own_turn_and_only_once(gm):
    phone = gm.join("Ysolde")
    assert [phone.post("command", gm.form("end_turn", "Ysolde")).status_code for _ in range(2)] == [204, 422]
    assert gm.game.fight.turn == gm.id_of("Bandit chief")


def test_a_player_enters_their_own_initiative(gm):
    gm.join("Brannoc").ok("command", gm.form("own_initiative", "Brannoc", value="170"))
    assert gm.game.fight.seats[0].combatant == gm.id_of("Brannoc")


@pytest.mark.parametrize(
    ("action", "actor", "target", "inputs"),
    [
        ("attack", "Brannoc", "Bandit 1", {}),
        ("attack", ["Ysolde", "Brannoc"], "Bandit 1", {}),
        ("attack", "Ysolde", ["Bandit 1", "Bandit 2"], {}),
        ("attack", "Ysolde", "Bandit 1", {"modifier": 500}),
        ("treat", "Ysolde", "Bandit 1", {}),
        ("own_initiative", "Ysolde", "Brannoc", {"value": 1}),
        ("damage", "Ysolde", "Bandit 1", {"amount": 99}),
        ("edit", "Ysolde", "Ysolde", {"changes__max_hp": 999}),
        ("next", "Ysolde", (), {}),
    ],
)
def test_everything_else_is_refused(gm, action, actor, target, inputs):
    assert gm.join("Ysolde").post("command", gm.form(action, actor, target, **inputs)).status_code == 422
    assert (gm.campaign.revision, Waiting.objects.count()) == (1, 0)


def test_a_player_cannot_read_or_answer_for_another(gm):
    phone, other = gm.join("Ysolde"), gm.id_of("Brannoc")
    assert {
        phone.get(path, who=other, actors=other, spot="head").status_code
        for path in ("attack", "spot", "past", "initiative")
    } == {404}
    gm.ok("command", gm.form("attack", "Brannoc", "Bandit 1"), die="64")
    assert phone.post("answer", {"answer.location": "1"}, waiting=Waiting.objects.get().id).status_code == 422
    assert "Location" not in words(phone.get())


def test_a_hidden_foe_strikes_as_something_unseen_and_cannot_be_targeted(gm):
    phone = gm.join("Ysolde")
    gm.do("edit", target="Crossbowman", changes__hidden=1)
    gm.do("attack", "Crossbowman", "Ysolde", modifier=900)
    assert "Something unseen" in words(phone.get())
    assert "Crossbow" not in words(phone.get())
    hidden, absent = (
        phone.post("command", gm.form("attack", "Ysolde") | {"targets": i})
        for i in (gm.id_of("Crossbowman"), "0" * 16)
    )
    assert hidden.json() == absent.json()


@pytest.mark.parametrize(
    ("detail", "shown"),
    [("names", "Bandit 1Bandit 2"), ("words", "Bandit 1Hurt, bleeding"), ("numbers", "20/22")],
)
def test_the_gm_chooses_how_much_of_foes_is_shown(gm, detail, shown):
    gm.do("damage", target="Bandit 1", amount="2 slash neck")
    share(gm, foes=detail)
    assert shown in words(gm.join("Ysolde").get())


def test_the_phone_works_between_fights_and_keeps_past_wounds(gm):
    phone = gm.join("Ysolde")
    gm.do("damage", target="Ysolde", amount="9 slash neck")
    gm.ok("finish", bleeding="all")
    assert "Between fights" in words(phone.get())
    assert "Neck, " in words(phone.get("spot", who=gm.id_of("Ysolde"), spot="neck"))
    gm.open(gm.campaign_id).do("rest", target="Ysolde", days=30)
    assert "Neck, " not in words(phone.get())
    assert "Neck, " in words(phone.get("past", who=gm.id_of("Ysolde")))


def test_a_prepared_encounter_shows_nothing(gm):
    phone = gm.join("Ysolde")
    before = phone.get("stream").content
    gm.base = gm.ok("prepare", name="The dragon")["HX-Redirect"]
    gm.ok("add", text="Dragon 200")
    gm.do("damage", target="Dragon", amount="5")
    assert phone.get("stream").content == before


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_markup_in_a_name_stays_text_everywhere(db, system_id):
    gm, name = Gm.in_sample(system_id), "<i>\"'</i>{{7*7}}%s{0}🗡"
    hero = gm.campaign.combatants.filter(side="party").first().name
    gm.do("edit", target=hero, changes__name=name, changes__notes=f"{name}\n\nevent:gone\n\n")
    gm.do("edit_item", target=name, item=gm[name].items[0].id, changes__name=name)
    gm.do("condition", target=name, name=name)
    gm.do("damage", target=name, amount="900")
    phone, ids = (
        gm.join(name),
        {"who": gm.id_of(name), "actors": gm.id_of(name), "item": gm[name].items[0].id},
    )
    responses = [
        gm.get(path, **ids)
        for path in ("", "stream", "editor", "item", "log", "summary", "sheet", "initiative")
    ]
    responses += [phone.get(path, **ids) for path in ("", "stream")] + [gm.ok("invite")]
    for response in responses:
        assert b"<i>" not in response.content
        assert b"\nevent:gone" not in response.content or response["Content-Type"] != "text/event-stream"
        assert name in words(response)


def test_players_who_roll_their_own_dice_are_all_asked_for_initiative_at_once(db):
    gm = Gm.in_sample("piecemeal")
    names = list(gm.campaign.combatants.filter(side="party").values_list("name", flat=True))
    phones = [gm.join(name) for name in names]
    gm.do("edit", target=names, changes__rolls="table")
    gm.open(gm.campaign_id, gm.ok("prepare")["HX-Redirect"].split("/")[-2]).do("start")
    for face, (name, phone) in enumerate(reversed(list(zip(names, phones, strict=True))), 1):
        assert "Initiative d20" in words(phone.get())
        (key,) = (ask["key"] for ask in Waiting.objects.get().asks if ask["by"] == gm.id_of(name))
        phone.ok("answer", {f"answer.{key}": face}, waiting=Waiting.objects.get().id)
    assert (gm.game.fight.status, gm.game.fight.round) == ("running", 1)
