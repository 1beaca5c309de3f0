"""Making, setting up and putting away campaigns."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from rules import reading, sample
from rules.action import Command
from rules.errors import Refusal
from rules.fields import about
from rules.ruleset import Ruleset
from rules.systems import SYSTEM_IDS, system_named
from tracker import news
from tracker.models import Campaign, JournalEntry, TableLinks
from tracker.services import commands
from tracker.services.once import Request, Result, once
from tracker.store.diffs import RowChange
from tracker.store.loading import Game, library_ruleset, party_ids, ruleset_of, sharing_of


class Title(msgspec.Struct, frozen=True):
    name: Annotated[str, about("Name", required=True, main=True)] = ""


def request_from(user: User, campaign: Campaign, request_id: str = "") -> Request:
    return Request(campaign.id, user.username, f"user {user.pk}", request_id)


@transaction.atomic
def create(owner: User, system_id: str, name: str) -> Campaign:
    """It starts with copies of the library's gear and bodies."""
    title = reading.read(Title, {"name": name})
    own = library_ruleset(owner.pk, _known(system_id)).stored()
    campaign = Campaign.objects.create(owner=owner, system=system_id, name=title.name, **own)
    TableLinks.objects.create(campaign=campaign)
    return campaign


def _known(system_id: str) -> str:
    if system_id not in SYSTEM_IDS:
        raise Refusal(f"Choose a rule system: {', '.join(SYSTEM_IDS)}.", "system")
    return system_id


@transaction.atomic
def create_sample(owner: User, system_id: str) -> Game:
    shown = system_named(_known(system_id)).bestiary.sample
    campaign = create(owner, system_id, shown.campaign)
    campaign.options = shown.options
    campaign.save(update_fields=["options"])
    ruleset = ruleset_of(campaign)
    request = request_from(owner, campaign)
    result = commands.run_together(
        request, None, sample.commands(ruleset), "Sample fight", sample.party(ruleset)
    )
    assert result.game
    return result.game


def prepare_encounter(request: Request, campaign: Campaign, name: str, copy_of: str = "") -> Result:
    """With the party seated, and with fresh copies of the others in `copy_of`."""
    model = Game.load(campaign, copy_of)
    seated = model.seated()
    cast = (*party_ids(campaign), *(who.id for who in seated if who.side != "party"))
    return commands.run_together(request, None, [Command("prepare", (), cast, {"name": name})], "Prepare")


def configure(
    request: Request,
    title: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    sharing: Mapping[str, Any] | None = None,
    reset: tuple[str, ...] = (),
) -> Result:
    """Change the name, the rule options or what players get. `reset` names options to put back."""

    def work(result: Result) -> None:
        campaign = result.campaign
        old = ruleset_of(campaign)
        wanted = {
            name: value
            for name, value in {**campaign.options, **(options or {})}.items()
            if name not in reset
        }
        new = Ruleset.build(old.system, wanted, campaign.bodies, campaign.gear)
        after = {
            "name": reading.edit(Title(campaign.name), title or {}).name,
            "options": new.stored()["options"],
            "sharing": reading.edit(sharing_of(campaign), sharing or {}).changes(),
        }
        before = {name: getattr(campaign, name) for name in after}
        if before != after:
            entry = JournalEntry(author=request.author, label="Settings")
            result.record(entry, [RowChange("campaign", campaign.id, before, after)])

    return once(request, work)


@transaction.atomic
def set_deleted(campaign: Campaign, deleted: bool) -> None:
    Campaign.objects.filter(id=campaign.id).update(deleted=deleted)
    news.announce(news.News(campaign.id, aside=True))


def note_opened(campaign: Campaign, encounter_id: str) -> None:
    """So that the app reopens where the GM left off."""
    Campaign.objects.filter(id=campaign.id).update(opened_at=timezone.now(), opened_encounter=encounter_id)
