"""Reading the rules' state from rows, only as far as a command needs it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import QuerySet

from rules.errors import Refusal
from rules.reshaping import Reshaping
from rules.ruleset import Plain, Ruleset
from rules.state import Combatant, Fight, LazyCombatants, State, Wound, in_order
from rules.system import System
from rules.systems import system_named
from tracker import models
from tracker.models.base import new_id
from tracker.models.campaign import Shelf
from tracker.sharing import Sharing
from tracker.store.queries import Query

_COMBATANTS = Query(models.Combatant, "campaign_id = %s AND id IN ({})")
_PARTS = {
    "armor": Query(models.ArmorPiece, "combatant_id IN ({}) ORDER BY position, id"),
    "gear": Query(models.Gear, "combatant_id IN ({}) ORDER BY position, id"),
    "wounds": Query(models.Wound, "combatant_id IN ({}) AND closed = false ORDER BY position, id"),
}
_HEALED = Query(models.Wound, "id IN ({}) AND closed = true")
_ENCOUNTER = Query(models.Encounter, "campaign_id = %s AND id = %s AND status <> 'deleted'")
_SEATS = Query(models.Seat, "encounter_id = %s")


def ruleset_of(campaign: models.Campaign) -> Ruleset:
    return ruleset_for(campaign.system, campaign.options, campaign.bodies, campaign.gear)


def library_ruleset(owner_id: int, system_id: str) -> Ruleset:
    """What a GM's library creatures are edited under: default options, with the library's gear and bodies."""
    shelf = Shelf.objects.filter(owner=owner_id, system=system_id).values("bodies", "gear").first()
    return ruleset_for(system_id, None, shelf["bodies"], shelf["gear"]) if shelf else ruleset_for(system_id)


def ruleset_for(
    system_id: str, options: Plain | None = None, bodies: Plain | None = None, gear: Plain | None = None
) -> Ruleset:
    return _built(system_id, msgspec.json.encode((options or {}, bodies or {}, gear or {})))


@lru_cache(maxsize=256)
def _built(system_id: str, changes: bytes) -> Ruleset:
    return Ruleset.build(system_named(system_id), *msgspec.json.decode(changes))


def sharing_of(campaign: models.Campaign) -> Sharing:
    return msgspec.convert(campaign.sharing, Sharing)


def combatant_from(system: System, plain: Mapping[str, Any]) -> Combatant:
    """From plain JSON values, checking the system's own parts against its types."""

    def typed(entries: Iterable[Mapping[str, Any]], shape: type) -> list[dict[str, Any]]:
        return [{**entry, "data": msgspec.convert(entry["data"], shape)} for entry in entries]

    own = {
        "sheet": msgspec.convert(plain["sheet"], system.sheet_type),
        "armor": typed(plain["armor"], system.armor_type),
        "gear": typed(plain["gear"], system.gear_type),
        "wounds": typed(plain["wounds"], system.wound_type),
    }
    return msgspec.convert({**plain, **own}, Combatant)


class Roster(LazyCombatants):
    """A campaign's combatants. However many are asked for at once, they cost four queries."""

    def __init__(self, campaign: models.Campaign, loaded: dict[str, Combatant | None] | None = None) -> None:
        self._campaign = campaign
        self._loaded = loaded or {}

    def prefetch(self, ids: Iterable[str]) -> None:
        missing = [wanted for wanted in dict.fromkeys(ids) if wanted not in self._loaded]
        if not missing:
            return
        found: dict[str, Combatant | None] = dict.fromkeys(missing)
        if rows := _COMBATANTS.rows(self._campaign.id, among=[i for i in missing if i.isalnum()]):
            parts: dict[str, dict[str, list[Any]]] = {name: defaultdict(list) for name in _PARTS}
            for name, query in _PARTS.items():
                for part in query.rows(among=[row["id"] for row in rows]):
                    parts[name][part["combatant_id"]].append(part)
            system = system_named(self._campaign.system)
            for row in rows:
                found[row["id"]] = combatant_from(system, row | {n: parts[n][row["id"]] for n in parts})
        self._loaded.update(found)

    def __getitem__(self, combatant_id: str) -> Combatant:
        if combatant_id not in self._loaded:
            self.prefetch([combatant_id])
        who = self._loaded[combatant_id]
        if who is None:
            raise KeyError(combatant_id)
        return who

    def __iter__(self) -> Iterator[str]:
        return iter(self._campaign.combatants.values_list("id", flat=True))

    def __len__(self) -> int:
        return self._campaign.combatants.count()

    def many(self, ids: Iterable[str]) -> list[Combatant]:
        """Those of them that exist."""
        ids = list(ids)
        self.prefetch(ids)
        return [who for wanted in ids if (who := self._loaded[wanted])]

    def party(self) -> list[str]:
        """With newcomers whose rows are not written yet."""
        self.prefetch(party_ids(self._campaign))
        return [who.id for who in self._loaded.values() if who and who.side == "party" and not who.retired]

    def updated(self, changed: Mapping[str, Combatant]) -> "Roster":
        return Roster(self._campaign, {**self._loaded, **changed})

    def following(self, earlier: "Roster", touched: frozenset[str]) -> "Roster":
        """With those of an earlier moment that have not been touched since."""
        kept = {key: who for key, who in earlier._loaded.items() if key not in touched}
        return Roster(self._campaign, kept | self._loaded)


class Library(Mapping[str, Combatant]):
    """The creatures of a campaign's owner, by id. Each is fitted to the campaign's version of its body."""

    def __init__(self, campaign: models.Campaign) -> None:
        self._campaign = campaign

    def _entries(self) -> QuerySet[models.LibraryEntry]:
        campaign = self._campaign
        return models.LibraryEntry.objects.filter(
            owner=campaign.owner_id, system=campaign.system, deleted=False
        )

    def __getitem__(self, entry_id: str) -> Combatant:
        entry = self._entries().filter(id=entry_id).first()
        if entry is None:
            raise KeyError(entry_id)
        library, ruleset = library_ruleset(entry.owner_id, entry.system), ruleset_of(self._campaign)
        creature = combatant_from(ruleset.system, entry.creature)
        body = library.body_of(creature)
        return Reshaping(body, ruleset.bodies.get(body.name, body)).combatant(creature)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries().values_list("id", flat=True))

    def __len__(self) -> int:
        return self._entries().count()


def find_fight(campaign: models.Campaign, encounter_id: str) -> Fight | None:
    rows = _ENCOUNTER.rows(campaign.id, encounter_id) if encounter_id.isalnum() else []
    if not rows:
        return None
    seats = [seat | {"combatant": seat["combatant_id"]} for seat in _SEATS.rows(encounter_id)]
    fight = msgspec.convert(rows[0] | {"seats": seats}, Fight)
    return msgspec.structs.replace(fight, seats=in_order(fight.seats))


def running_encounter(campaign: models.Campaign) -> str:
    return campaign.encounters.filter(status="running").values_list("id", flat=True).first() or ""


def party_rows(campaign: models.Campaign) -> QuerySet[models.Combatant]:
    return campaign.combatants.filter(side="party", retired=False).order_by("created_revision", "name")


def party_ids(campaign: models.Campaign) -> list[str]:
    return list(party_rows(campaign).values_list("id", flat=True))


def past_wounds(campaign: models.Campaign, combatant_id: str, limit: int) -> list[Wound]:
    wounds = models.Wound.objects.filter(combatant=combatant_id, combatant__campaign=campaign, closed=True)
    return msgspec.convert(list(wounds.order_by("-created_revision").values()[:limit]), list[Wound])


class Game(msgspec.Struct, frozen=True):
    """One campaign as seen from one of its encounters, or from none."""

    campaign: models.Campaign
    ruleset: Ruleset
    roster: Roster
    fight: Fight | None

    @classmethod
    def load(cls, campaign: models.Campaign, encounter_id: str = "") -> "Game":
        game = cls.around(campaign, encounter_id)
        if encounter_id and game.fight is None:
            raise Refusal("That encounter is no longer there.", "encounter")
        return game

    @classmethod
    def around(cls, campaign: models.Campaign, encounter_id: str) -> "Game":
        """Its fight is None where the encounter has gone."""
        return cls(campaign, ruleset_of(campaign), Roster(campaign), find_fight(campaign, encounter_id))

    @property
    def encounter_id(self) -> str:
        return self.fight.id if self.fight else ""

    def seated(self) -> list[Combatant]:
        """Everyone in the fight, in order. This loads them all."""
        return self.roster.many(seat.combatant for seat in self.fight.seats) if self.fight else []

    def state(self, seed: str = "") -> State:
        return State(self.roster, self.fight, Library(self.campaign), seed or new_id(), self.roster.party)

    def after(self, changed: Mapping[str, Combatant], fight: Fight | None) -> "Game":
        return Game(self.campaign, self.ruleset, self.roster.updated(changed), fight)


def with_healed_wounds(game: Game, earlier: Sequence[Combatant]) -> Game:
    """With those wounds of these earlier selves put back that have healed since, and so left the state."""
    shape, changed = game.ruleset.system.wound_type, {}
    healed = _HEALED.rows(among=list({wound.id for who in earlier for wound in who.wounds}))
    for who in game.roster.many({who.id for who in earlier}):
        rows = (row for row in healed if row["combatant_id"] == who.id)
        own = [msgspec.convert(row | {"data": msgspec.convert(row["data"], shape)}, Wound) for row in rows]
        changed[who.id] = msgspec.structs.replace(who, wounds=(*who.wounds, *own))
    return game.after(changed, game.fight)
