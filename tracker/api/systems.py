"""What a rule system declares, as it comes or as one campaign has changed it."""

from msgspec import Struct

from rules import engine, kit
from rules.body import Body
from rules.fields import Field, fields_of
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Condition, Gear, Wound
from rules.systems import SYSTEM_IDS, system_named
from tracker.access import known_system
from tracker.api.endpoints import Call, Endpoints
from tracker.api.paging import Page, Paging, Search, page_of
from tracker.models import Campaign
from tracker.sharing import Sharing
from tracker.store.loading import library_ruleset, ruleset_for, ruleset_of

api = Endpoints("Rules")
urlpatterns = api.urlpatterns


class SystemTitle(Struct, frozen=True):
    id: str
    name: str
    tagline: str


class ActionView(Struct, frozen=True):
    """`actor` is needed, optional or none. `target` is each, all (at once) or none."""

    key: str
    label: str
    actor: str
    target: str
    inputs: list[Field]


class Rules(SystemTitle, frozen=True):
    """`fields` has what can be edited, for each kind of thing."""

    actions: list[ActionView]
    fields: dict[str, list[Field]]
    bodies: list[Body]
    conditions: tuple[Condition, ...]


class CatalogView(Struct, frozen=True):
    name: str
    group: str
    summary: str
    armor: list[ArmorPiece]
    gear: list[Gear]


def stock_ruleset(system_id: str) -> Ruleset:
    return ruleset_for(known_system(system_id))


def library_rules(call: Call, system_id: str) -> Ruleset:
    return library_ruleset(call.user.pk, stock_ruleset(system_id).system.id)


def _rules(ruleset: Ruleset) -> Rules:
    system = ruleset.system
    editable: dict[str, type[Struct]] = {
        "options": system.options_type,
        "sharing": Sharing,
        "combatant": Combatant,
        "sheet": system.sheet_type,
        "armor": ArmorPiece,
        "armor_data": system.armor_type,
        "gear": Gear,
        "gear_data": system.gear_type,
        "wound": Wound,
    }
    return Rules(
        system.id,
        system.name,
        system.tagline,
        actions=[
            ActionView(each.key, each.label, each.actor, each.target, list(fields_of(each.inputs).values()))
            for each in engine.actions_of(system).values()
            if each.key != "prepare"  # creating an encounter sends it
        ],
        fields={name: list(fields_of(shape).values()) for name, shape in editable.items()},
        bodies=list(ruleset.bodies.values()),
        conditions=system.conditions,
    )


def _catalog(call: Call, query: Search, ruleset: Ruleset) -> Page[CatalogView]:
    return page_of(call, query, kit.find_entries(ruleset, query.q)).of(
        lambda entry: CatalogView(
            entry.name,
            entry.group,
            entry.summary,
            [item for item in entry.items if isinstance(item, ArmorPiece)],
            [item for item in entry.items if isinstance(item, Gear)],
        )
    )


@api.get("systems")
def list_systems(call: Call, query: Paging) -> Page[SystemTitle]:
    """List the rule systems"""
    systems = [system_named(system_id) for system_id in SYSTEM_IDS]
    return page_of(call, query, [SystemTitle(each.id, each.name, each.tagline) for each in systems])


@api.get("systems/<slug:system_id>")
def read_system(system_id: str) -> Rules:
    """Read a system's actions, inputs, fields and bodies"""
    return _rules(stock_ruleset(system_id))


@api.get("systems/<slug:system_id>/catalog")
def search_system_catalog(call: Call, system_id: str, query: Search) -> Page[CatalogView]:
    """Search a system's weapons and armor"""
    return _catalog(call, query, stock_ruleset(system_id))


@api.get("campaigns/<id:campaign_id>/rules")
def read_rules(campaign: Campaign) -> Rules:
    """Read a campaign's system, with its own bodies"""
    return _rules(ruleset_of(campaign))


@api.get("campaigns/<id:campaign_id>/catalog")
def search_catalog(call: Call, campaign: Campaign, query: Search) -> Page[CatalogView]:
    """Search a campaign's weapons and armor, its own included"""
    return _catalog(call, query, ruleset_of(campaign))
