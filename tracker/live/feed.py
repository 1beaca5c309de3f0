"""The stream for a program: what changed, as JSON, where a screen would get HTML."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.live import patches
from tracker.live.patches import Picture
from tracker.live.scene import Scene
from tracker.live.screens import Screen
from tracker.projections import log, order
from tracker.sharing import Viewer
from tracker.store.loading import Game


class Change(Struct, frozen=True):
    revision: int
    combatants: list[str] | None  # who changed; None where anything may have
    logged: list[log.LogItem]
    encounter: str  # the running one
    turn: order.Turn | None
    waiting: list[str]


class Feed(Screen):
    def _regions(self, scene: Scene, game: Game, viewer: Viewer) -> Picture:
        table, new = scene.on_the_table, [scene.news.entry] if scene.news and scene.news.entry else []
        change = Change(
            revision=scene.campaign.revision,
            combatants=None if scene.touched is None else sorted(scene.touched),
            logged=[item for entry in new if (item := log.item(entry, viewer, with_steps=True))],
            encounter=table.encounter_id,
            turn=order.turn(table, viewer),
            waiting=[pending.id for pending in scene.waiting],
        )
        first = replace(change, combatants=None, logged=[])
        return {"next": msgspec.json.encode(change).decode(), "first": msgspec.json.encode(first).decode()}

    def event(self, *, is_first: bool) -> bytes:
        """A listener that is new, or has fallen behind, is told to read everything."""
        return patches.event("change", str(self.picture["first" if is_first else "next"]))
