"""The GM's creatures."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Any

from msgspec import UNSET, UnsetType

from rules import kit, reading
from rules.action import Command
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant
from tracker import access
from tracker.api.encounters import COMBATANT, combatant_in
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, Search, address_with, page_of
from tracker.api.systems import library_rules, stock_ruleset
from tracker.models import Campaign, LibraryEntry
from tracker.projections import creatures
from tracker.projections.creatures import Listed
from tracker.services import library
from tracker.store.loading import Game, ruleset_of

api = Endpoints("Library")
urlpatterns = api.urlpatterns


class Changes(Sent, frozen=True):
    """How a copy differs from its original."""

    name: str | UnsetType = UNSET
    max_hp: int | UnsetType = UNSET

    @property
    def given(self) -> dict[str, Any]:
        return {
            name: value for name in Changes.__struct_fields__ if (value := getattr(self, name)) is not UNSET
        }


class NewCreature(Changes, frozen=True):
    """`copy_of` is the key of a starter or of one of your own. Without it, give `name` and `max_hp`."""

    copy_of: str = ""


class CreatureEdit(Sent, frozen=True):
    """One of the actions edit, equip, edit_item, discard, carry, repair and replace."""

    action: str
    inputs: dict[str, Any] = {}


def _search(call: Call, query: Search, owner_id: int, ruleset: Ruleset) -> Page[Listed]:
    found, total = creatures.find(owner_id, ruleset, query.q, query.limit, query.start)
    end = query.start + query.limit
    return Page(found, address_with(call, "start", end) if end < total else None)


def _original(call: Call, ruleset: Ruleset, key: str) -> Combatant:
    if entry := LibraryEntry.objects.filter(owner=call.user, system=ruleset.system.id, id=key).first():
        return library.creature_of(entry)
    if key not in kit.starters(ruleset):
        raise Refusal("That creature is not in the library.", "copy_of")
    return kit.starters(ruleset)[key]


@api.get("library/<slug:system_id>")
def search_library(call: Call, system_id: str, query: Search) -> Page[Listed]:
    """Search your creatures and a system's starters"""
    return _search(call, query, call.user.pk, stock_ruleset(system_id))


@api.post("library/<slug:system_id>", status=201)
def create_creature(call: Call, system_id: str, body: NewCreature) -> Combatant:
    """Add a creature to your library"""
    ruleset = library_rules(call, system_id)
    if body.copy_of:
        model = reading.edit(_original(call, ruleset, body.copy_of), body.given)
    else:
        blank = Combatant(name="", max_hp=0, sheet=ruleset.system.sheet_type())
        model = reading.edit(blank, {"name": "", "max_hp": "", **body.given})
    return library.creature_of(library.save_copy(call.user, ruleset, model))


@api.get("library/<slug:system_id>/deleted")
def list_deleted_creatures(call: Call, system_id: str, query: Paging) -> Page[Listed]:
    """List the creatures that you can restore"""
    found = LibraryEntry.objects.filter(
        owner=call.user, system=stock_ruleset(system_id).system.id, deleted=True
    )
    page = page_of(call, query, found.only("name").order_by("name", "id"))
    return page.of(lambda entry: Listed(entry.id, entry.name, own=True))


@api.get("campaigns/<id:campaign_id>/creatures")
def search_creatures(call: Call, campaign: Campaign, query: Search) -> Page[Listed]:
    """Search the creatures that a campaign can add, which are its owner's"""
    return _search(call, query, campaign.owner_id, ruleset_of(campaign))


@api.post(f"{COMBATANT}/save", status=201)
def save_combatant(game: Game, combatant_id: str, body: Changes) -> Combatant:
    """Save an unhurt copy of a combatant to the library of the campaign's owner"""
    model = reading.edit(library.unnumbered(combatant_in(game, combatant_id)), body.given)
    return library.creature_of(library.save_copy(game.campaign.owner, game.ruleset, model))


@api.get("creatures/<id:creature_id>")
def read_creature(call: Call, creature_id: str) -> Combatant:
    """Read one of your creatures"""
    return library.creature_of(access.library_entry(call.request, creature_id))


@api.post("creatures/<id:creature_id>/commands")
def edit_creature(call: Call, creature_id: str, body: CreatureEdit) -> Combatant:
    """Edit or equip one of your creatures"""
    entry = access.library_entry(call.request, creature_id)
    return library.creature_of(library.edit(entry.id, Command(body.action, inputs=body.inputs)))


@api.delete("creatures/<id:creature_id>")
def delete_creature(call: Call, creature_id: str) -> None:
    """Delete one of your creatures"""
    library.set_deleted(access.library_entry(call.request, creature_id), True)


@api.post("creatures/<id:creature_id>/restore")
def restore_creature(call: Call, creature_id: str) -> None:
    """Bring a deleted creature back"""
    library.set_deleted(access.library_entry(call.request, creature_id), False)
