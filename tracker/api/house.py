"""Own gear and bodies, in a campaign and in a library."""

from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from rules import own_bodies, workshop
from rules.body import Location, SpotRow
from rules.own_gear import Kind
from rules.ruleset import Ruleset
from rules.workshop import Revision, Source
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, page_of
from tracker.api.systems import library_rules, stock_ruleset
from tracker.models import Campaign
from tracker.services import house, shelves
from tracker.store.loading import ruleset_of

api = Endpoints("Gear and bodies")
urlpatterns = api.urlpatterns

CAMPAIGN, LIBRARY = "campaigns/<id:campaign_id>", "library/<slug:system_id>"


class BodyPlan(Sent, frozen=True):
    """A spot from 0 to 0 is never rolled. `share` is a percentage of total hit points."""

    die: int
    spots: tuple[SpotRow, ...]
    locations: tuple[Location, ...] = ()


class BodyView(BodyPlan, frozen=True, kw_only=True):
    name: str
    shipped: bool
    changed: bool


class GearCopy(Sent, frozen=True):
    """`model` is a catalog entry, a material (none for a blank one), or the blank Weapon, Armor or Shield."""

    name: str
    source: Source = "catalog"
    model: str = ""


class GearPlan(Sent, frozen=True):
    """Items are as in the catalog, with defaults for what is left out. `body` has the spots covered."""

    kind: Kind
    items: tuple[dict[str, Any], ...]
    body: str = "humanoid"


class GearView(Struct, frozen=True):
    """`entries` are the names that it has in the catalog."""

    name: str
    kind: Kind
    items: tuple[dict[str, Any], ...]
    body: str
    entries: list[str]


def _body(ruleset: Ruleset, name: str) -> BodyView:
    plan, shipped = own_bodies.plan_of(ruleset.bodies[name]), name in ruleset.system.shipped_bodies
    changed = shipped and name in ruleset.own_bodies
    return BodyView(plan.die, plan.spots, plan.locations, name=name, shipped=shipped, changed=changed)


def _gear(ruleset: Ruleset, name: str) -> GearView:
    own, entries = ruleset.own_gear[name], [entry.name for entry in ruleset.entries_from(name)]
    return GearView(name, own.kind, msgspec.to_builtins(own.items), own.body, entries)


def _put_body(name: str, sent: BodyPlan, ruleset: Ruleset) -> Revision:
    return workshop.put_body(ruleset, name, msgspec.to_builtins(sent))


def _copy_gear(sent: GearCopy, ruleset: Ruleset) -> Revision:
    return workshop.new_gear(ruleset, sent.name, sent.source, sent.model)


def _put_gear(name: str, sent: GearPlan, ruleset: Ruleset) -> Revision:
    return workshop.write_gear(ruleset, name, msgspec.to_builtins(sent))


def _in_library(call: Call, system_id: str, edit: house.Edit) -> Revision:
    return shelves.revise(call.user.pk, stock_ruleset(system_id).system.id, edit)


@api.get(f"{CAMPAIGN}/bodies")
def list_bodies(call: Call, campaign: Campaign, query: Paging) -> Page[BodyView]:
    """List a campaign's bodies with their hit charts"""
    ruleset = ruleset_of(campaign)
    return page_of(call, query, list(ruleset.bodies)).of(partial(_body, ruleset))


@api.put(f"{CAMPAIGN}/bodies/<path:name>")
def put_body(call: Call, campaign: Campaign, name: str, body: BodyPlan) -> BodyView:
    """Add a body, or change one. Wounds and armor follow the change"""
    made = house.revise(call.asking(campaign), "Edit body", partial(_put_body, name, body))
    return _body(made.ruleset, made.name)


@api.delete(f"{CAMPAIGN}/bodies/<path:name>")
def delete_body(call: Call, campaign: Campaign, name: str) -> None:
    """Reset a shipped body, or delete your own and make those who have it humanoid"""
    house.revise(call.asking(campaign), "Remove body", partial(workshop.drop_body, name=name))


@api.get(f"{CAMPAIGN}/gear")
def list_gear(call: Call, campaign: Campaign, query: Paging) -> Page[GearView]:
    """List a campaign's own gear"""
    ruleset = ruleset_of(campaign)
    return page_of(call, query, list(ruleset.own_gear)).of(partial(_gear, ruleset))


@api.post(f"{CAMPAIGN}/gear", status=201)
def create_gear(call: Call, campaign: Campaign, body: GearCopy) -> GearView:
    """Make own gear from a copy or a blank"""
    made = house.revise(call.asking(campaign), "New gear", partial(_copy_gear, body))
    return _gear(made.ruleset, made.name)


@api.put(f"{CAMPAIGN}/gear/<path:name>")
def put_gear(call: Call, campaign: Campaign, name: str, body: GearPlan) -> GearView:
    """Add own gear, or replace it"""
    made = house.revise(call.asking(campaign), "Edit gear", partial(_put_gear, name, body))
    return _gear(made.ruleset, made.name)


@api.delete(f"{CAMPAIGN}/gear/<path:name>")
def delete_gear(call: Call, campaign: Campaign, name: str) -> None:
    """Delete own gear. Combatants keep their copies"""
    house.revise(call.asking(campaign), "Delete gear", partial(workshop.drop_gear, name=name))


@api.get(f"{LIBRARY}/bodies")
def list_library_bodies(call: Call, system_id: str, query: Paging) -> Page[BodyView]:
    """List your library's bodies"""
    ruleset = library_rules(call, system_id)
    return page_of(call, query, list(ruleset.bodies)).of(partial(_body, ruleset))


@api.put(f"{LIBRARY}/bodies/<path:name>")
def put_library_body(call: Call, system_id: str, name: str, body: BodyPlan) -> BodyView:
    """Add a body to your library, or change one"""
    made = _in_library(call, system_id, partial(_put_body, name, body))
    return _body(made.ruleset, made.name)


@api.delete(f"{LIBRARY}/bodies/<path:name>")
def delete_library_body(call: Call, system_id: str, name: str) -> None:
    """Reset a shipped body in your library, or delete one that no creature has"""
    _in_library(call, system_id, partial(workshop.drop_body, name=name))


@api.get(f"{LIBRARY}/gear")
def list_library_gear(call: Call, system_id: str, query: Paging) -> Page[GearView]:
    """List your library's own gear"""
    ruleset = library_rules(call, system_id)
    return page_of(call, query, list(ruleset.own_gear)).of(partial(_gear, ruleset))


@api.post(f"{LIBRARY}/gear", status=201)
def create_library_gear(call: Call, system_id: str, body: GearCopy) -> GearView:
    """Make gear in your library from a copy or a blank"""
    made = _in_library(call, system_id, partial(_copy_gear, body))
    return _gear(made.ruleset, made.name)


@api.put(f"{LIBRARY}/gear/<path:name>")
def put_library_gear(call: Call, system_id: str, name: str, body: GearPlan) -> GearView:
    """Add gear to your library, or replace it"""
    made = _in_library(call, system_id, partial(_put_gear, name, body))
    return _gear(made.ruleset, made.name)


@api.delete(f"{LIBRARY}/gear/<path:name>")
def delete_library_gear(call: Call, system_id: str, name: str) -> None:
    """Delete gear from your library"""
    _in_library(call, system_id, partial(workshop.drop_gear, name=name))
