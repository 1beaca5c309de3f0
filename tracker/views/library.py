"""The GM's library of creatures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect
from msgspec.structs import replace

from rules import kit
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant
from rules.systems import SYSTEM_IDS, system_named
from tracker import access
from tracker.models import Campaign, LibraryEntry
from tracker.projections import creatures
from tracker.services import library
from tracker.services.permissions import GONE
from tracker.store.loading import Game, library_ruleset, ruleset_for
from tracker.templating import macros
from tracker.views import adding, dialogs, forms
from tracker.views.gm import writes

PAGE = 60


def _rules_for(entry: LibraryEntry) -> Ruleset:
    return library_ruleset(entry.owner_id, entry.system)


@require_GET
def page(request: HttpRequest, system_id: str) -> HttpResponse:
    owner, ruleset = access.signed_in(request), ruleset_for(access.known_system(system_id))
    query, start = forms.text(request.GET, "q")[:100], forms.number(request.GET, "start") or 0
    found, total = creatures.find(owner.pk, ruleset, query, PAGE, start)
    listing = macros("library/list.html").listing(found, total, start, PAGE, query)
    if forms.is_htmx(request):
        return forms.partials(creatures=listing)
    context = {
        "system": ruleset.system,
        "systems": [system_named(each) for each in SYSTEM_IDS],
        "query": query,
        "listing": listing,
        "deleted": LibraryEntry.objects.filter(owner=owner, system=system_id, deleted=True).values(
            "id", "name"
        )[:PAGE],
    }
    return render(request, "library/page.html", context)


@require_POST
def copy(request: HttpRequest, system_id: str) -> HttpResponse:
    """A new entry from a starter, from one of the GM's own, or from nothing."""
    owner, ruleset = access.signed_in(request), ruleset_for(access.known_system(system_id))
    key = forms.text(request.POST, "creature")
    if not key:
        model = Combatant(
            name="New creature", max_hp=adding.BLANK_HIT_POINTS, sheet=ruleset.system.sheet_type()
        )
    elif key in kit.starters(ruleset):
        model = kit.starters(ruleset)[key]
    else:
        original = access.library_entry(request, key)
        ruleset, model = _rules_for(original), library.creature_of(original)
        model = replace(model, name=f"{model.name[:70]} (copy)")
    return HttpResponseClientRedirect(reverse("creature", args=[library.save_copy(owner, ruleset, model).id]))


@writes
def save_combatant(request: HttpRequest, campaign: Campaign, _: str) -> HttpResponse:
    game = Game.load(campaign)
    who = game.roster.get(forms.text(request.POST, "who"))
    if who is None:
        raise Refusal(GONE)
    entry = library.save_copy(campaign.owner, game.ruleset, library.unnumbered(who))
    return forms.partials(notice=macros("parts/widgets.html").notice(f"Saved “{entry.name}” to the library."))


def _editor(request: HttpRequest, entry: LibraryEntry) -> str:
    creature, opened = library.creature_of(entry), forms.text(request.GET, "item")
    return dialogs.editor_html(_rules_for(entry), creature, opened, in_library=True)


@require_GET
def entry_page(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = access.library_entry(request, entry_id)
    return render(request, "library/creature.html", {"entry": entry, "editor": _editor(request, entry)})


@require_GET
def editor(request: HttpRequest, entry_id: str) -> HttpResponse:
    return forms.partials(creature=_editor(request, access.library_entry(request, entry_id)))


@require_GET
def catalog(request: HttpRequest, entry_id: str) -> HttpResponse:
    ruleset = _rules_for(access.library_entry(request, entry_id))
    return forms.partials(matches=dialogs.catalog_html(ruleset, forms.text(request.GET, "search")))


@require_POST
def command(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = access.library_entry(request, entry_id)
    library.edit(entry.id, forms.command_from(request.POST, _rules_for(entry)))
    return HttpResponse(status=204)


@require_POST
def set_deleted(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = access.library_entry(request, entry_id)
    library.set_deleted(entry, not request.POST.get("restore"))
    return HttpResponseClientRedirect(reverse("library", args=[entry.system]))
