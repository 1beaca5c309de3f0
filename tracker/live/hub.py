"""Hands each campaign's changes to the streams that watch it, in order, drawing once for each audience."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from django.db import OperationalError, close_old_connections

from tracker import news
from tracker.access import Audience
from tracker.databases import DRAWING_THREADS
from tracker.live import patches
from tracker.live.feed import Feed
from tracker.live.relay import with_hints
from tracker.live.scene import Scene
from tracker.live.screens import Gone, Screen, screen_for
from tracker.models import Campaign
from tracker.news import News
from tracker.services import phones
from tracker.store.loading import Roster

T = TypeVar("T")

BACKLOG = 16
HEAD_START_SECONDS = 0.02
GONE = patches.event("gone")

logger = logging.getLogger(__name__)


class Listener:
    """One open stream. `None` in its queue ends it."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.is_current = False

    def send(self, update: bytes, whole: Callable[[], bytes]) -> None:
        if self.queue.qsize() >= BACKLOG:
            # A stalled phone gets the present state instead of all that it missed.
            self.is_current = False
            while not self.queue.empty():
                self.queue.get_nowait()
        if not self.is_current:
            update, self.is_current = whole(), True
        if update:
            self.queue.put_nowait(update)

    def end(self, last_words: bytes = b"") -> None:
        self.queue.put_nowait(last_words)
        self.queue.put_nowait(None)


def new_screen(audience: Audience) -> Screen:
    return Feed(audience) if audience.token else screen_for(audience)


def update_event(screen: Screen, since: patches.Picture, revision: int) -> bytes:
    """Only the GM learns the revision: to a player, a jump in it would betray changes made in secret."""
    if isinstance(screen, Feed):
        return screen.event(is_first=not since)
    html = patches.patch(since, screen.picture)
    if screen.audience.role == "gm":
        return f"id:{revision}\n".encode() + patches.event("update", html)
    return patches.event("update", html) if html else b""


class Table:
    """The screens of one campaign. Only its pump touches them."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.listeners: set[Listener] = set()
        self.screens: dict[Audience, Screen] = {}
        self.inbox: list[News] = []
        self.revision = -1
        self._roster: Roster | None = None
        self.pump: asyncio.Task[None] | None = None

    def draw(self, audiences: list[Audience], arrived: list[News]) -> dict[Audience, bytes]:
        """In a worker thread. Unless the news follows on exactly, everything is drawn afresh."""
        latest = arrived[0] if len(arrived) == 1 and arrived[0].revision in (0, self.revision + 1) else None
        campaign = latest.game.campaign if latest and latest.game and latest.revision else None
        campaign = campaign or Campaign.objects.get(id=self.campaign_id)
        expected = latest.revision or self.revision if latest else self.revision
        if campaign.revision != expected:
            latest = None
        elif latest and latest.revision and latest.touched is None and latest.entry is None:
            latest = with_hints(campaign, latest)
        unchanged = not arrived and campaign.revision == self.revision
        whole = Scene(campaign)
        changed = Scene(campaign, latest, self._roster) if latest else whole
        self.revision, self._roster = campaign.revision, changed.roster
        known, self.screens = self.screens, {}
        updates = {}
        for audience in audiences:
            screen = known.get(audience) or new_screen(audience)
            before = screen.picture
            try:
                if not (before and unchanged):
                    screen.draw(changed if before else whole)
                    updates[audience] = update_event(screen, before, self.revision)
                self.screens[audience] = screen
            except Gone:
                updates[audience] = GONE
        return updates


class Hub:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._workers = ThreadPoolExecutor(DRAWING_THREADS, "draw")
        self._chores: set[asyncio.Task[None]] = set()
        self._presence = asyncio.Lock()
        self.is_closing = False
        news.committed.connect(self._on_committed)

    def _on_committed(self, news: News, **_: Any) -> None:
        """In the thread that committed, which then stands aside: under one GIL, the screens go first."""
        if self._loop and news.campaign_id in self._tables:
            drawn = asyncio.run_coroutine_threadsafe(self._receive_and_draw(news), self._loop)
            if news.revision:
                wait([drawn], timeout=HEAD_START_SECONDS)

    async def _receive_and_draw(self, arrived: News) -> None:
        self.receive(arrived)
        if (table := self._tables.get(arrived.campaign_id)) and table.pump:
            await asyncio.wait([table.pump])

    def receive(self, arrived: News) -> None:
        if table := self._tables.get(arrived.campaign_id):
            table.inbox.append(arrived)
            self._wake(table)

    def catch_up(self) -> None:
        """After a time in which news may have been missed."""
        for campaign_id in self._tables:
            self.receive(News(campaign_id, aside=True))

    def subscribe(self, audience: Audience) -> Listener:
        """Its first event is the whole present state, drawn after this moment, so it can miss nothing."""
        self._loop = asyncio.get_running_loop()
        table = self._tables.setdefault(audience.campaign_id, Table(audience.campaign_id))
        listener = Listener(audience)
        table.listeners.add(listener)
        self._wake(table)
        self._note_presence(audience)
        return listener

    def unsubscribe(self, listener: Listener) -> None:
        table = self._tables[listener.audience.campaign_id]
        table.listeners.discard(listener)
        if not table.listeners:
            del self._tables[table.campaign_id]
        self._note_presence(listener.audience)

    def listeners(self, audience: Audience) -> int:
        table = self._tables.get(audience.campaign_id)
        return sum(listener.audience == audience for listener in table.listeners) if table else 0

    def close(self) -> None:
        self.is_closing = True
        for table in self._tables.values():
            for listener in table.listeners:
                listener.end()

    def _wake(self, table: Table) -> None:
        if table.pump is None or table.pump.done():
            table.pump = asyncio.create_task(self._pump(table))

    async def _pump(self, table: Table) -> None:
        while table.inbox or any(not listener.is_current for listener in table.listeners):
            # One at a time while it keeps up, since each is cheap; all at once when it falls behind.
            count = 1 if len(table.inbox) <= BACKLOG else len(table.inbox)
            arrived, table.inbox = table.inbox[:count], table.inbox[count:]
            if len(arrived) == 1 and 0 < arrived[0].revision <= table.revision:
                arrived = [News(table.campaign_id, aside=True)]  # already drawn, but for what lay aside
            listeners = list(table.listeners)
            audiences = list(dict.fromkeys(listener.audience for listener in listeners))
            try:
                updates = await self._in_thread(table.draw, audiences, arrived)
            except Exception:
                logger.exception("Could not draw the live screens; their streams will reconnect.")
                table.screens = {}
                updates = dict.fromkeys(audiences, b"")
            for listener in listeners:
                self._deliver(table, listener, updates.get(listener.audience, b""))

    def _deliver(self, table: Table, listener: Listener, update: bytes) -> None:
        if screen := table.screens.get(listener.audience):
            listener.send(update, lambda: update_event(screen, {}, table.revision))
        else:
            listener.is_current = True
            listener.end(update)

    async def _in_thread(self, work: Callable[..., T], *args: Any) -> T:
        def with_connection() -> T:
            try:
                return work(*args)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._workers, with_connection)

    def _note_presence(self, audience: Audience) -> None:
        async def note() -> None:
            # In turn, or a quick reconnect could be written before the drop that it follows.
            async with self._presence:
                connected = self.listeners(audience) > 0
                with suppress(OperationalError):  # it lapses or is renewed by itself
                    await self._in_thread(phones.note_presence, audience.campaign_id, audience.key, connected)

        if audience.role == "player" and not self.is_closing:
            chore = asyncio.create_task(note())
            self._chores.add(chore)
            chore.add_done_callback(self._chores.discard)

    async def renew_presence(self) -> None:
        while True:
            await asyncio.sleep(phones.PRESENCE.total_seconds() / 3)
            watching = (listener.audience for table in self._tables.values() for listener in table.listeners)
            if connected := {audience.key for audience in watching if audience.role == "player"}:
                try:
                    await self._in_thread(phones.renew_presence, connected)
                except Exception:
                    logger.exception("Could not note which phones are connected.")


hub = Hub()
