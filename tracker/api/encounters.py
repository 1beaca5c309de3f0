"""Encounters, and the combatants in them. Commands change both."""

from django.http import Http404
from msgspec import Struct

from rules.state import ArmorPiece, Combatant, Seat, Wound
from tracker import access
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, page_of
from tracker.models import Campaign
from tracker.projections import order, sheet
from tracker.projections.summary import Tally, tallies
from tracker.services import campaigns
from tracker.store.loading import Game, party_ids, past_wounds

api = Endpoints("Encounters and combatants")
urlpatterns = api.urlpatterns

ENCOUNTER = "campaigns/<id:campaign_id>/encounters/<id:encounter_id>"
COMBATANT = "campaigns/<id:campaign_id>/combatants/<id:combatant_id>"


class EncounterTitle(Struct, frozen=True):
    id: str
    name: str
    status: str
    round: int


class EncounterView(EncounterTitle, frozen=True):
    """`order` and `seats` are both in turn order."""

    revision: int
    turn: order.Turn
    order: list[order.Row]
    seats: tuple[Seat, ...]


class NewEncounter(Sent, frozen=True):
    """The party is seated. With `copy_of`, so are fresh copies of the others in that encounter."""

    name: str
    copy_of: str = ""


class CombatantView(Struct, frozen=True):
    """`state` has the values that commands edit; `sheet` has what the rules make of them."""

    state: Combatant
    sheet: sheet.Sheet


class WoundQuery(Paging, frozen=True):
    healed: bool = False


def combatant_in(game: Game, combatant_id: str) -> Combatant:
    who = game.roster.get(combatant_id)
    if who is None:
        raise Http404
    return who


def _rows(game: Game, ids: list[str]) -> list[order.Row]:
    viewer = access.gm_viewer(game.campaign)
    seats = {seat.combatant: seat for seat in game.fight.seats} if game.fight else {}
    return [row for who in game.roster.many(ids) if (row := order.row(game, viewer, who, seats.get(who.id)))]


def _encounter(game: Game) -> EncounterView:
    fight = game.fight
    assert fight
    rows = _rows(game, [seat.combatant for seat in fight.seats])
    turn = order.turn(game, access.gm_viewer(game.campaign))
    assert turn
    return EncounterView(
        fight.id, fight.name, fight.status, fight.round, game.campaign.revision, turn, rows, fight.seats
    )


@api.get("campaigns/<id:campaign_id>/encounters")
def list_encounters(call: Call, campaign: Campaign, query: Paging) -> Page[EncounterTitle]:
    """List encounters, newest first"""
    found = campaign.encounters.exclude(status="deleted").order_by("-created_revision", "id")
    return page_of(call, query, found).of(lambda e: EncounterTitle(e.id, e.name, e.status, e.round))


@api.post("campaigns/<id:campaign_id>/encounters", status=201)
def create_encounter(call: Call, campaign: Campaign, body: NewEncounter) -> EncounterView:
    """Prepare an encounter"""
    result = campaigns.prepare_encounter(call.asking(campaign), campaign, body.name, body.copy_of)
    assert result.game
    return _encounter(result.game)


@api.get(ENCOUNTER)
def read_encounter(game: Game) -> EncounterView:
    """Read an encounter's turn and order"""
    return _encounter(game)


@api.get(f"{ENCOUNTER}/summary")
def read_summary(call: Call, game: Game, query: Paging) -> Page[Tally]:
    """Read what each combatant dealt, took and has to repair"""
    return page_of(call, query, tallies(game))


@api.get("campaigns/<id:campaign_id>/party")
def list_party(call: Call, game: Game, query: Paging) -> Page[order.Row]:
    """List the party"""
    ids = page_of(call, query, party_ids(game.campaign))
    return Page(_rows(game, ids.results), ids.next)


@api.get(COMBATANT)
def read_combatant(game: Game, combatant_id: str) -> CombatantView:
    """Read a combatant in full"""
    who = combatant_in(game, combatant_id)
    full = sheet.sheet(game, access.gm_viewer(game.campaign), who)
    assert full
    return CombatantView(who, full)


@api.get(f"{COMBATANT}/armor")
def list_armor(call: Call, game: Game, combatant_id: str, query: Paging) -> Page[ArmorPiece]:
    """List a combatant's armor, in the order put on"""
    return page_of(call, query, combatant_in(game, combatant_id).armor)


@api.get(f"{COMBATANT}/wounds")
def list_wounds(call: Call, game: Game, combatant_id: str, query: WoundQuery) -> Page[Wound]:
    """List a combatant's open wounds, or its healed ones, newest first"""
    who = combatant_in(game, combatant_id)
    if query.healed:
        return page_of(call, query, past_wounds(game.campaign, who.id, query.start + query.limit + 1))
    return page_of(call, query, who.wounds[::-1])
