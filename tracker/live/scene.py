"""One moment of a campaign, read from the database at most once for all of its audiences."""

from functools import cached_property

from msgspec.structs import replace

from tracker.models import Campaign, JournalEntry, Waiting
from tracker.news import News
from tracker.projections.waiting import PhoneView, all_waiting, phones
from tracker.store import loading
from tracker.store.loading import Game, Roster


class Scene:
    """With `news`, it also knows what changed since the moment before, whose roster is `earlier`."""

    def __init__(self, campaign: Campaign, news: News | None = None, earlier: Roster | None = None) -> None:
        self.campaign = campaign
        self.news = news
        game = news.game if news else None
        roster = game.roster if game else Roster(campaign)
        # A copy, since the request that made the news goes on loading into its own.
        self.roster = roster.updated({})
        if earlier is not None and self.touched is not None:
            self.roster = roster.following(earlier, self.touched)
        self._games = {game.encounter_id: replace(game, roster=self.roster)} if game else {}

    def game(self, encounter_id: str) -> Game:
        """Its fight is None where the encounter has gone."""
        if encounter_id not in self._games:
            self._games[encounter_id] = replace(Game.around(self.campaign, encounter_id), roster=self.roster)
        return self._games[encounter_id]

    @cached_property
    def on_the_table(self) -> Game:
        """What the players see: the running encounter, or the party between fights."""
        running = (game for game in self._games.values() if game.fight and game.fight.status == "running")
        return next(running, None) or self.game(loading.running_encounter(self.campaign))

    @property
    def touched(self) -> frozenset[str] | None:
        """Whose rows may have changed; None for anybody's."""
        if self.news is None:
            return None
        return self.news.touched if self.news.revision else frozenset()

    @property
    def aside(self) -> bool:
        return self.touched is None or bool(self.news and self.news.aside)

    @property
    def appended(self) -> list[JournalEntry] | None:
        """What the journal grew by; None where it changed in any other way."""
        if self.news is None or self.touched is None:
            return None
        return [self.news.entry] if self.news.entry else None if self.news.revision else []

    @cached_property
    def party(self) -> list[str]:
        return loading.party_ids(self.campaign)

    @cached_property
    def waiting(self) -> list[Waiting]:
        return all_waiting(self.campaign)

    @cached_property
    def phones(self) -> list[PhoneView]:
        return phones(self.campaign)
