"""What the streams carry, and what it costs."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.commands import random_command
from tests.web.clients import Gm
from tracker import news
from tracker.access import Audience
from tracker.live import patches
from tracker.live.hub import GONE, Table
from tracker.live.scene import Scene
from tracker.live.screens import screen_for
from tracker.services import campaigns, commands, history


class Watched:
    """A campaign with a GM's tab, the party's page, a phone and a display, drawn as the hub would."""

    def __init__(self, gm, monkeypatch):
        self.gm, self.table, self.news = gm, Table(gm.campaign_id), []
        self.hero = gm.campaign.combatants.filter(side="party").order_by("name").first().name
        self.phone = gm.join(self.hero)
        campaign, user = gm.campaign, str(gm.user.pk)
        self.audiences = {
            "gm": Audience(campaign.id, "gm", user, gm.encounter_id),
            "party": Audience(campaign.id, "gm", user),
            "player": Audience(campaign.id, "player", campaign.phones.get().id),
            "display": Audience(campaign.id, "display", campaign.links.display_code),
        }
        monkeypatch.setattr(news, "announce", self.news.append)
        self.table.draw(list(self.audiences.values()), [])

    def updates(self):
        sent = dict.fromkeys(self.audiences, b"")
        while self.news:
            drawn = self.table.draw(list(self.audiences.values()), [self.news.pop(0)])
            sent = {name: sent[name] + drawn[audience] for name, audience in self.audiences.items()}
        return sent


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_drawing_only_the_change_gives_the_same_screen_as_drawing_it_all(db, monkeypatch, system_id):
    gm, rng = Gm.in_sample(system_id), Random(system_id)
    monkeypatch.setattr(commands, "rng", rng)
    watched, request = Watched(gm, monkeypatch), campaigns.request_from(gm.user, gm.campaign)
    for _ in range(60):
        game = gm.game
        try:
            if rng.random() < 0.1 and game.campaign.journal.filter(state="done").count() > 1:
                history.undo(request)
            else:
                commands.run(request, gm.encounter_id, random_command(game.ruleset, game.state(), rng))
        except Refusal:
            continue
        watched.updates()
        for audience in watched.audiences.values():
            afresh = screen_for(audience).draw(Scene(gm.campaign))
            kept = watched.table.screens[audience].picture
            assert {name: patches.html_of(kept[name]) for name in afresh} == {
                name: patches.html_of(region) for name, region in afresh.items()
            }


def cost_of(watched, *command, **inputs):
    form = watched.gm.form(*command, **inputs)
    with CaptureQueriesContext(connection) as queries:
        response = watched.gm.ok("command", form | {"tab.targets": form["targets"]})
        sent = watched.updates()
    return len(queries), len(response.content), len(sent["gm"]), len(sent["player"])


def test_a_blow_and_a_turn_cost_no_more_in_a_large_fight_with_a_long_journal(db, monkeypatch):
    costs = []
    for extra, history_length in ((1, 35), (192, 150)):
        gm = Gm.in_sample()
        gm.ok("add", text=f"{extra} goblin")
        gm.do(
            "initiative",
            target=gm.campaign.combatants.filter(name__startswith="Gob").values_list("name", flat=True),
            value=1,
        )
        for _ in range(history_length):
            gm.do("roll", dice="d6", shown=1)
        watched = Watched(gm, monkeypatch)
        monkeypatch.setattr(commands, "rng", Random(3))
        costs.append(
            [cost_of(watched, "attack", "Ysolde", "Bandit 1", modifier=60), cost_of(watched, "next")]
        )
        assert gm["Bandit 1"].wounds
    for small, large in zip(*costs, strict=True):
        assert large[0] == small[0] <= 40
        assert large[1:] == pytest.approx(small[1:], abs=20)
        assert large[3] <= 1500


def test_the_screens_of_a_fight_read_nothing_again_to_show_a_blow(db, monkeypatch):
    gm = Gm.in_sample()
    watched = Watched(gm, monkeypatch)
    del watched.audiences["party"]
    for _ in range(2):  # the first fills in whom the screens had no need of yet
        gm.do("damage", target="Bandit 2", amount="1")
        with CaptureQueriesContext(connection) as queries:
            assert all(watched.updates().values())
    assert len(queries) == 0


def test_an_undo_takes_the_same_queries_however_long_the_journal(db, monkeypatch):
    counts = []
    for history_length in (35, 100):
        gm = Gm.in_sample()
        for _ in range(history_length):
            gm.do("roll", dice="d6", shown=1)
        gm.do("damage", target="Bandit 2", amount="9 slash neck")
        watched = Watched(gm, monkeypatch)
        with CaptureQueriesContext(connection) as queries:
            gm.ok("undo")
            assert all(watched.updates().values())
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 45


def test_a_rounds_end_takes_the_same_queries_however_many_bleed(db, monkeypatch):
    counts = []
    for bleeding in (5, 100):
        gm = Gm.in_sample()
        gm.ok("add", text=f"{bleeding} Ogre 30")
        ogres = [f"Ogre {number}" for number in range(1, bleeding + 1)]
        gm.do("damage", target=ogres, amount="6 slash neck")
        gm.do("edit", target=ogres, changes__fate="surrendered")
        for _ in range(7):
            gm.do("next")
        counts.append(cost_of(Watched(gm, monkeypatch), "next")[0])
        assert (gm.game.fight.round, gm[ogres[-1]].hp) == (2, 23)
    assert counts[0] == counts[1]


def test_a_secret_change_sends_players_nothing_at_all(gm, monkeypatch):
    watched = Watched(gm, monkeypatch)
    gm.ok("add", text="Assassin 30", hidden=1)
    gm.do("damage", target="Assassin A", amount="5")
    gm.do("edit", target="Bandit 1", changes__notes="A spy", sheet__defense=40)
    gm.ok("undo")
    sent = watched.updates()
    assert b"Assassin" in sent["gm"]
    assert sent["player"] == sent["display"] == b""


def test_a_revoked_phone_or_display_is_told_to_go(gm, monkeypatch):
    watched = Watched(gm, monkeypatch)
    gm.ok("phones", change="remove", phone=gm.campaign.phones.get().id)
    assert watched.updates()["player"] == GONE
    gm.ok("invite", change="display")
    assert watched.updates()["display"] == GONE


def test_after_a_gap_everything_is_drawn_again(gm, monkeypatch):
    watched = Watched(gm, monkeypatch)
    gm.do("damage", target=watched.hero, amount="77 slash neck")
    watched.news.clear()
    gm.do("next")
    assert b"Neck, " in watched.updates()["player"]


def test_no_text_can_break_out_of_an_event():
    assert (
        patches.event("update", "a\n\nevent:gone\r\rb")
        == b"event:update\ndata:a\ndata:\ndata:event:goneb\n\n"
    )
