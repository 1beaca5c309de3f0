"""The live regions of the GM's screen, the phone and the table display.

A screen keeps what it last drew, and draws again only the parts that a scene says may have changed.
"""

from abc import ABC, abstractmethod

from tracker import access, journal
from tracker.access import Audience
from tracker.live.patches import Picture
from tracker.live.scene import Scene
from tracker.models import Claim
from tracker.projections import log, order, sheet, waiting
from tracker.sharing import Viewer
from tracker.store.loading import Game
from tracker.templating import macros

LOG_LENGTH = 30


class Gone(Exception):
    """The audience may no longer see this screen."""


class Screen(ABC):
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.picture: Picture = {}
        self._viewer: Viewer | None = None
        self._encounter_id = ""
        self._active_id = ""
        self._rows: dict[str, str] = {}  # empty for those whom this viewer cannot see
        self._log: dict[tuple[str, bool], tuple[str, str]] = {}  # id and whether corrected: heading and HTML

    def draw(self, scene: Scene) -> Picture:
        is_gm = self.audience.role == "gm"
        game = scene.game(self.audience.encounter_id) if is_gm else scene.on_the_table
        viewer = self._viewer
        if viewer is None or scene.aside:
            viewer = access.viewer_for(scene.campaign, self.audience)
        if viewer is None or (is_gm and game.encounter_id != self.audience.encounter_id):
            raise Gone
        if scene.news and (viewer != self._viewer or game.encounter_id != self._encounter_id):
            scene = Scene(scene.campaign)
        if viewer != self._viewer:
            self._log = {}
        self._viewer, self._encounter_id = viewer, game.encounter_id
        self.picture = {**self.picture, **self._regions(scene, game, viewer)}
        return self.picture

    @abstractmethod
    def _regions(self, scene: Scene, game: Game, viewer: Viewer) -> Picture: ...

    def _order(self, scene: Scene, game: Game, viewer: Viewer) -> dict[str, str]:
        seats = {seat.combatant: seat for seat in game.fight.seats} if game.fight else {}
        ids = list(seats) if game.fight else scene.party
        active_id = order.active_for(viewer, game.fight)
        touched = scene.touched
        if touched is not None and active_id != self._active_id:
            touched |= {active_id, self._active_id}
        stale = [i for i in ids if touched is None or i in touched or i not in self._rows]
        draw_row = macros("parts/order.html").row
        for who in game.roster.many(stale):
            row = order.row(game, viewer, who, seats.get(who.id))
            self._rows[who.id] = draw_row(row, viewer.is_gm) if row else ""
        self._active_id, self._rows = active_id, {i: self._rows.get(i, "") for i in ids}
        return {f"row-{i}": html for i, html in self._rows.items() if html}

    def _log_items(self, scene: Scene, viewer: Viewer, encounter_id: str | None) -> dict[str, str]:
        parts = macros("parts/log.html")
        new = scene.appended
        if new is None:  # after an undo, all but one are drawn already
            latest = log.latest(scene.campaign, viewer, encounter_id, LOG_LENGTH, only=("id", "corrected"))
            wanted = [(entry.id, entry.corrected) for entry in latest]
            new = log.by_id([key[0] for key in wanted if key not in self._log])
        else:
            wanted = [*((entry.id, False) for entry in new), *self._log]
        items = [log.item(entry, viewer) for entry in new if encounter_id in (None, entry.encounter)]
        known = self._log | {(i.id, i.corrected): (i.heading, parts.log_item(i)) for i in items if i}
        self._log = {key: known[key] for key in [key for key in wanted if key in known][:LOG_LENGTH]}
        drawn: dict[str, str] = {}
        above = ""
        for (item_id, _), (heading, html) in self._log.items():
            if heading != above:
                above = heading
                key = f"log-{heading.replace(' ', '')}"
                key += item_id if key in drawn else ""
                drawn[key] = parts.heading(key, heading)
            drawn[f"log-{item_id}"] = html
        return drawn

    def _last_result(self, scene: Scene, viewer: Viewer, encounter_id: str) -> Picture:
        entries = scene.appended
        if entries is None:
            entries = log.latest(scene.campaign, viewer, encounter_id, 1, explained=True, corrected=False)
        items = [log.item(e, viewer, with_steps=viewer.is_gm) for e in entries if e.encounter == encounter_id]
        item = next((i for i in items if i and any(report.headline for report in i.reports)), None)
        if item is None and scene.appended is not None:
            return {}
        return {"result": macros("parts/log.html").last_result(item, viewer.is_gm)}


class GmScreen(Screen):
    def __init__(self, audience: Audience) -> None:
        super().__init__(audience)
        self._steps = ("", "")

    def _regions(self, scene: Scene, game: Game, viewer: Viewer) -> Picture:
        parts = macros("gm/live.html")
        if scene.appended is None:
            self._steps = journal.next_steps(scene.campaign)
        elif scene.appended:
            self._steps = scene.appended[0].label, ""
        regions: Picture = {
            "title": parts.title(game),
            "history": parts.history(*self._steps),
            "progress": parts.progress(game.fight),
            "order": self._order(scene, game, viewer),
            "log": self._log_items(scene, viewer, game.encounter_id),
            **self._last_result(scene, viewer, game.encounter_id),
        }
        if scene.aside:
            pending = [waiting.waiting_view(game, viewer, each) for each in scene.waiting]
            regions["tray"] = parts.tray(pending, scene.phones)
            regions |= {"phones": parts.phones(scene.phones), "phone-list": parts.phone_list(scene.phones)}
        if game.fight is None:
            encounters = scene.campaign.encounters.exclude(status="deleted").order_by("-created_revision")
            regions["encounters"] = parts.encounters(
                scene.campaign, encounters.values("id", "name", "status", "round")
            )
        elif scene.touched is None:
            unseated = game.roster.many(i for i in scene.party if i not in self._rows)
            regions["bench"] = parts.bench(unseated)
        return regions


class PlayerScreen(Screen):
    def _regions(self, scene: Scene, game: Game, viewer: Viewer) -> Picture:
        parts = macros("player/live.html")
        if not viewer.characters:
            asking = Claim.objects.filter(phone=self.audience.key, approved=False).exists()
            return {
                "banner": parts.banner(None, ()),
                "asks": "",
                "me": {"outside": parts.outside(asking)},
                "order": {},
                "log": {},
            }
        turn = order.turn(game, viewer)
        regions: Picture = {
            "order": self._order(scene, game, viewer),
            "log": self._log_items(scene, viewer, None),
        }
        regions["banner"] = parts.banner(turn, viewer.characters)
        takes_initiative = turn and (turn.round == 1 or game.ruleset.options.reroll_initiative)
        drawn = self.picture.get("me")
        me = {}
        company = game.seated() if game.fight else game.roster.many(scene.party)
        bleeding = order.seen_bleeding(viewer, company) if viewer.sharing.treatment != "off" else {}
        for character_id in sorted(viewer.characters, key=lambda own: not turn or own != turn.active_id):
            key, who = f"me-{character_id}", game.roster[character_id]
            is_fresh = scene.touched is not None and character_id not in scene.touched
            if is_fresh and isinstance(drawn, dict):
                me[key] = drawn[key]
            else:
                me[key] = parts.character(sheet.sheet(game, viewer, who), viewer.sharing)
            seat = game.fight.seat(character_id) if game.fight else None
            is_out = bool(game.ruleset.status_of(who))
            can_aid = not is_out and (seat or not game.fight)
            me[f"aid-{character_id}"] = parts.aid(character_id, bleeding if can_aid else {})
            me[f"acts-{character_id}"] = parts.acts(who, is_out, seat, turn, viewer, takes_initiative)
        regions["me"] = me
        if scene.aside:
            pending = [waiting.waiting_view(game, viewer, each) for each in scene.waiting]
            regions["asks"] = parts.asks([view for view in pending if view])
        return regions


class DisplayScreen(Screen):
    def _regions(self, scene: Scene, game: Game, viewer: Viewer) -> Picture:
        return {
            "banner": macros("display/live.html").banner(order.turn(game, viewer)),
            "order": self._order(scene, game, viewer),
            **self._last_result(scene, viewer, game.encounter_id),
        }


def screen_for(audience: Audience) -> Screen:
    kinds: dict[str, type[Screen]] = {"gm": GmScreen, "player": PlayerScreen, "display": DisplayScreen}
    return kinds[audience.role](audience)
