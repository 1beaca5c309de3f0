"""What opens over the GM's screen."""

import msgspec
from django.http import HttpRequest, HttpResponse
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from rules import engine, kit
from rules.actions.items import is_damaged
from rules.errors import Refusal
from rules.fields import Choice, Field, fields_of
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.trace import Report
from tracker import access, journal
from tracker.projections import log, sheet
from tracker.services.permissions import GONE
from tracker.store.loading import Game, party_ids
from tracker.templating import macros
from tracker.views import adding, forms
from tracker.views.gm import reads


def filled(value: Struct, spots: tuple[Choice, ...] = (), **choices: tuple[Choice, ...]) -> list[Field]:
    """A value's editable fields, each with the present value as its default."""
    return [
        replace(
            field,
            default=getattr(value, name),
            columns=tuple(replace(c, choices=spots) if c.kind == "spot" else c for c in field.columns),
            choices=spots if field.kind in ("spot", "spots") else choices.get(name, field.choices),
        )
        for name, field in fields_of(type(value)).items()
    ]


def _spots(ruleset: Ruleset, who: Combatant) -> tuple[Choice, ...]:
    return tuple(Choice(spot.name, spot.name.capitalize()) for spot in ruleset.body_of(who).spots)


def _common_fields(ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> list[Field]:
    """Without those that mean nothing where there is no wear, or no hit location."""
    left_out = {"integrity", "max_integrity"} if item.max_integrity is None else set()
    left_out |= set() if ruleset.body_of(who).die else {"covers"}
    return [field for field in filled(item, _spots(ruleset, who)) if field.name not in left_out]


def editor_html(ruleset: Ruleset, who: Combatant, opened: str = "", *, in_library: bool = False) -> Markup:
    system, spots = ruleset.system, _spots(ruleset, who)
    own = filled(who, body=tuple(Choice(name, name.capitalize()) for name in ruleset.bodies))
    left_out = {"side", "fate", "hidden", "present"} if in_library else set()
    options = {
        n: f
        for shape in (system.armor_type, system.gear_type)
        for n, f in fields_of(shape).items()
        if f.on_equip
    }
    item = next((item for item in who.items if item.id == opened), None)
    html: Markup = macros("gm/editor.html").editor(
        who=who,
        own=[field for field in own if field.name not in left_out],
        sheet=filled(who.sheet, spots),
        stats=system.stats(ruleset, who),
        items=[(each, sheet.item_view(ruleset, who, each)) for each in who.items],
        opened=item and (item.id, _common_fields(ruleset, who, item), filled(item.data, spots)),
        options=[replace(field, default="", blank="as listed") for field in options.values()],
        in_library=in_library,
    )
    return html


def catalog_html(ruleset: Ruleset, search: str) -> Markup:
    query, total = forms.split_total(search)
    found = kit.find_entries(ruleset, query)
    html: Markup = macros("gm/editor.html").matches(found[:300], query, total)
    return html


def chosen(request: HttpRequest, game: Game) -> Combatant:
    who = game.roster.get(forms.text(request.GET, "who"))
    if who is None:
        raise Refusal(GONE)
    return who


@reads
def editor(request: HttpRequest, game: Game) -> HttpResponse:
    return forms.partials(
        dialog=editor_html(game.ruleset, chosen(request, game), forms.text(request.GET, "item"))
    )


@reads
def catalog(request: HttpRequest, game: Game) -> HttpResponse:
    return forms.partials(matches=catalog_html(game.ruleset, forms.text(request.GET, "search")))


@reads
def suggest(request: HttpRequest, game: Game) -> HttpResponse:
    asked = adding.wanted(game.campaign, forms.text(request.GET, "text"))
    return forms.partials(suggestions=macros("gm/dialogs.html").suggestions(asked, game.fight is not None))


def _own_actions(game: Game, place: str, who: Combatant, thing: object) -> list[object]:
    actions = engine.actions_of(game.ruleset.system).values()
    return [
        a for a in actions if a.place == place and (a.applies is None or a.applies(game.ruleset, who, thing))
    ]


@reads
def item(request: HttpRequest, game: Game) -> HttpResponse:
    who, ruleset = chosen(request, game), game.ruleset
    thing = who.item(forms.text(request.GET, "item"))
    is_armor = isinstance(thing, ArmorPiece)
    seated = [seat.combatant for seat in game.fight.seats] if game.fight else []
    takers = game.roster.many(i for i in dict.fromkeys([*party_ids(game.campaign), *seated]) if i != who.id)
    html = macros("gm/dialogs.html").item(
        who=who,
        item=sheet.item_view(ruleset, who, thing),
        is_armor=is_armor,
        is_damaged=is_damaged(ruleset, who, thing),
        unrepairable=ruleset.system.unrepairable(ruleset, thing),
        takers=takers,
        actions=_own_actions(game, "armor" if is_armor else "gear", who, thing),
    )
    return forms.partials(dialog=html)


@reads
def wound(request: HttpRequest, game: Game) -> HttpResponse:
    who = chosen(request, game)
    hurt = who.wound(forms.text(request.GET, "item"))
    view = sheet.wound_view(game.ruleset, access.gm_viewer(game.campaign), who, hurt)
    fields = filled(hurt, _spots(game.ruleset, who))
    return forms.partials(
        dialog=macros("gm/dialogs.html").wound(who, view, fields, _own_actions(game, "wound", who, hurt))
    )


@reads
def result(request: HttpRequest, game: Game) -> HttpResponse:
    """A line of the log with its steps, and what the GM can change about it."""
    viewer = access.gm_viewer(game.campaign)
    entry = log.entries(game.campaign, viewer).filter(id=forms.text(request.GET, "entry")).first()
    if entry is None:
        raise Refusal("That has been undone.")
    blows = []
    if entry.explained and entry.replay and not entry.corrected:
        replay = msgspec.convert(entry.replay, journal.Replay)
        reports = msgspec.convert(entry.reports, list[Report])
        for scope, report in {r.scope: r for r in reversed(reports) if r.headline}.items():
            subject = game.roster.get(report.subject)
            blows.append(
                {
                    "scope": scope,
                    "position": reports.index(report),
                    "ruled": {
                        key.removeprefix(scope): v for key, v in replay.ruled.items() if key.startswith(scope)
                    },
                    "settled": {key: roll for key, roll in replay.settled.items() if key.startswith(scope)},
                    "spots": _spots(game.ruleset, subject) if subject else (),
                }
            )
    html = macros("gm/dialogs.html").result(
        entry, log.item(entry, viewer, with_steps=True), {b["position"]: b for b in blows}
    )
    return forms.partials(dialog=html)


def _seated(game: Game) -> list[Combatant]:
    if game.fight is None:
        raise Refusal("This needs an encounter.")
    return game.seated()


@reads
def initiative(request: HttpRequest, game: Game) -> HttpResponse:
    everyone = _seated(game)
    assert game.fight
    rows = [(who, seat) for who, seat in zip(everyone, game.fight.seats, strict=True) if who.present]
    return forms.partials(
        dialog=macros("gm/dialogs.html").initiative(sorted(rows, key=lambda row: row[0].side != "party"))
    )


@reads
def spoils(request: HttpRequest, game: Game) -> HttpResponse:
    others = [who for who in _seated(game) if who.side != "party" and who.fate != "fled" and who.items]
    lots = [(who, [sheet.item_view(game.ruleset, who, each) for each in who.items]) for who in others]
    return forms.partials(
        dialog=macros("gm/dialogs.html").spoils(lots, game.roster.many(party_ids(game.campaign)))
    )


@reads
def attendance(request: HttpRequest, game: Game) -> HttpResponse:
    return forms.partials(
        dialog=macros("gm/dialogs.html").attendance(game.roster.many(party_ids(game.campaign)))
    )
