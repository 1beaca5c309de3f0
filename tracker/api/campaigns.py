"""Campaigns and their settings."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from rules.systems import SYSTEM_IDS
from tracker import access, journal
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, page_of
from tracker.models import Campaign
from tracker.services import campaigns
from tracker.sharing import Sharing
from tracker.store.loading import ruleset_of, running_encounter, sharing_of

api = Endpoints("Campaigns")
urlpatterns = api.urlpatterns


class Caller(Struct, frozen=True):
    user: str
    docs: str
    schema: str


class CampaignTitle(Struct, frozen=True):
    id: str
    name: str
    system: str
    revision: int


class CampaignView(CampaignTitle, frozen=True):
    """`encounter` is the running one. `undo` and `redo` name the next step each way. All may be empty."""

    encounter: str
    undo: str
    redo: str
    options: dict[str, Any]
    changed_options: list[str]
    sharing: Sharing


class CampaignQuery(Paging, frozen=True):
    deleted: bool = False


class NewSample(Sent, frozen=True):
    system: Annotated[str, Meta(examples=list(SYSTEM_IDS))]


class NewCampaign(NewSample, frozen=True):
    name: str


class Settings(Sent, frozen=True):
    """Only what is sent changes. `reset` names options to put back to their defaults."""

    name: str | UnsetType = UNSET
    options: dict[str, Any] = {}
    sharing: dict[str, Any] = {}
    reset: tuple[str, ...] = ()


def _title(campaign: Campaign) -> CampaignTitle:
    return CampaignTitle(campaign.id, campaign.name, campaign.system, campaign.revision)


def view_of(campaign: Campaign) -> CampaignView:
    ruleset, (undo, redo) = ruleset_of(campaign), journal.next_steps(campaign)
    return CampaignView(
        **asdict(_title(campaign)),
        encounter=running_encounter(campaign),
        undo=undo,
        redo=redo,
        options=asdict(ruleset.options),
        changed_options=sorted(ruleset.changed),
        sharing=sharing_of(campaign),
    )


@api.get("")
def check_token(call: Call) -> Caller:
    """Check a token"""
    return Caller(call.user.username, call.address("api_docs"), call.address("api_schema"))


@api.get("campaigns")
def list_campaigns(call: Call, query: CampaignQuery) -> Page[CampaignTitle]:
    """List the campaigns that you run"""
    found = access.campaigns_run_by(call.user.pk).filter(deleted=query.deleted)
    return page_of(call, query, found.only("name", "system", "revision").order_by("name", "id")).of(_title)


@api.post("campaigns", status=201)
def create_campaign(call: Call, body: NewCampaign) -> CampaignView:
    """Create a campaign"""
    return view_of(campaigns.create(call.user, body.system, body.name))


@api.post("samples", status=201)
def create_sample(call: Call, body: NewSample) -> CampaignView:
    """Create a campaign with a system's sample fight running"""
    return view_of(campaigns.create_sample(call.user, body.system).campaign)


@api.get("campaigns/<id:campaign_id>")
def read_campaign(campaign: Campaign) -> CampaignView:
    """Read a campaign and its settings"""
    return view_of(campaign)


@api.patch("campaigns/<id:campaign_id>")
def change_campaign(call: Call, campaign: Campaign, body: Settings) -> CampaignView:
    """Change a campaign's name, rule options or what players get"""
    title = {} if body.name is UNSET else {"name": body.name}
    result = campaigns.configure(call.asking(campaign), title, body.options, body.sharing, body.reset)
    return view_of(result.campaign)


@api.delete("campaigns/<id:campaign_id>")
def delete_campaign(call: Call, campaign_id: str) -> None:
    """Delete a campaign that you own"""
    campaigns.set_deleted(access.own_campaign(call.request, campaign_id), True)


@api.post("campaigns/<id:campaign_id>/restore")
def restore_campaign(call: Call, campaign_id: str) -> None:
    """Bring a deleted campaign back"""
    campaigns.set_deleted(access.own_campaign(call.request, campaign_id), False)
