"""Live updates between processes."""

from contextlib import ExitStack
from random import Random

import psutil
import pytest
from django.db import transaction

from rules.errors import Refusal
from tests.commands import random_command
from tests.hosting.remote import gm_in_fight
from tests.server import Server
from tests.web.clients import Gm
from tests.web.test_live import Watched
from tracker import news
from tracker.live import patches, relay
from tracker.live.scene import Scene
from tracker.live.screens import screen_for
from tracker.services import campaigns, commands, history

on_postgresql = pytest.mark.on("PostgreSQL")


@on_postgresql
def test_every_worker_shows_each_blow_and_none_outlives_its_supervisor(tmp_path):
    with (
        Server(tmp_path / "data", "--workers", "2") as server,
        gm_in_fight(server) as gm,
        ExitStack() as held,
    ):
        supervisor = psutil.Process(server.process.pid)
        workers = [child for child in supervisor.children() if "spawn_main" in " ".join(child.cmdline())]
        streams = []
        for paused in workers:  # so that the other one takes the connection
            gm.http.get("/health", headers={"Connection": "close"})
            paused.suspend()
            try:
                streams.append(held.enter_context(gm.stream()))
            finally:
                paused.resume()
        assert len(streams) == 2
        for size in (7001, 7002):
            gm.strike(size).raise_for_status()
            for stream in streams:
                stream.until(str(size))
        supervisor.kill()
        server.process.communicate(timeout=20)  # its output ends only when every worker has gone


@on_postgresql
def test_only_a_commit_notifies_and_it_carries_no_game_data(transactional_db):
    gm = Gm.in_sample()
    with relay.connect() as line:
        line.execute(f"LISTEN {news.CHANNEL}")
        with transaction.atomic():
            gm.do("next")
            gm.do("next")
            transaction.set_rollback(True)
        gm.do("next")
        (notice,) = line.notifies(timeout=10, stop_after=1)
        assert notice.payload == f"{gm.campaign_id} {gm.campaign.revision} 0"
        assert news.from_elsewhere(notice.pid, notice.payload) is None
        assert news.from_elsewhere(0, notice.payload) == news.News(gm.campaign_id, gm.campaign.revision)


def test_bare_news_from_another_worker_draws_the_same_screens(db, monkeypatch):
    gm, rng = Gm.in_sample(), Random(5)
    monkeypatch.setattr(commands, "rng", rng)
    watched, request = Watched(gm, monkeypatch), campaigns.request_from(gm.user, gm.campaign)
    for step in range(1, 30):
        game = gm.game
        try:
            commands.run(request, gm.encounter_id, random_command(game.ruleset, game.state(), rng))
        except Refusal:
            continue
        if step % 7 == 0 and gm.campaign.revision > 2:
            history.undo(request)
        watched.news[:] = [news.News(each.campaign_id, each.revision, each.aside) for each in watched.news]
        watched.updates()
        for audience in watched.audiences.values():
            kept = watched.table.screens[audience].picture
            for name, region in screen_for(audience).draw(Scene(gm.campaign)).items():
                assert patches.html_of(kept[name]) == patches.html_of(region)


def test_bare_news_of_a_blow_redraws_only_those_whom_it_touched(db):
    gm = Gm.in_sample()
    gm.do("damage", target="Bandit 1", amount="5")
    hinted = relay.with_hints(gm.campaign, news.News(gm.campaign_id, gm.campaign.revision))
    assert hinted.touched == {gm.id_of("Bandit 1")}


def test_json_keeps_its_order(db):
    campaign = Gm.in_sample().campaign
    campaign.bodies = {"wyvern": 1, "ox": 2, "ant": 3}
    campaign.save()
    campaign.refresh_from_db()
    assert list(campaign.bodies) == ["wyvern", "ox", "ant"]
