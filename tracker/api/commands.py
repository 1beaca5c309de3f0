"""Changing a game: commands, those that wait, undo and corrections."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from rules import engine, reading
from rules.action import Command
from rules.errors import Refusal
from tracker import access
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.journal import ENTRY, FullEntry, full_entry
from tracker.api.paging import Page, Paging, page_of
from tracker.models import Campaign
from tracker.projections.forms import ActionForm, action_form
from tracker.projections.waiting import WaitingView, all_waiting, waiting_view
from tracker.services import commands, history, permissions
from tracker.services.once import Result
from tracker.services.waiting import asks_of
from tracker.store.loading import Game, running_encounter

api = Endpoints("Commands")
urlpatterns = api.urlpatterns

WAITING = "campaigns/<id:campaign_id>/waiting/<id:waiting_id>"

Where = Annotated[
    str | None,
    Meta(description="An encounter's id, or empty for between fights. By default the running one."),
]
Answers = Annotated[
    dict[str, int | str],
    Meta(description='By key: a total, faces ("3 5"), an option, or "" to have the app roll.'),
]


class Order(Sent, frozen=True):
    action: Annotated[str, Meta(examples=["attack", "damage", "next"])]
    actors: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    inputs: dict[str, Any] = {}

    @property
    def command(self) -> Command:
        if self.action == "prepare":
            raise Refusal("Create an encounter instead.", "action")
        return Command(self.action, self.actors, self.targets, self.inputs)


class Draft(Order, frozen=True):
    encounter: Where = None


class NewCommand(Draft, frozen=True):
    """With `own_dice`, the command waits for each of the actors' dice that `dice` does not give."""

    dice: Answers = {}
    own_dice: bool = False


class Batch(Sent, frozen=True):
    commands: Annotated[list[Order], Meta(min_length=1, max_length=engine.MAX_BLOWS)]
    label: Annotated[str, Meta(min_length=1, max_length=reading.MAX_TEXT)] = "Several commands"
    encounter: Where = None


class Reply(Sent, frozen=True):
    """With `roll_rest`, the app rolls every die that is still asked for."""

    answers: Answers = {}
    roll_rest: bool = False


class Seen(Sent, frozen=True):
    """With `revision`, the step is refused if anything has happened since."""

    revision: int | None = None


class Correction(Sent, frozen=True):
    """By the entry's own keys. The ruling `struck` takes the blow back; a blank ruling is lifted."""

    rulings: dict[str, int | str] = {}
    dice: Answers = {}


class Outcome(Struct, frozen=True):
    """Either `entry` was made, or the command is `waiting`, or it changed nothing. `added` are combatants."""

    revision: int
    entry: FullEntry | None
    waiting: WaitingView | None
    added: tuple[str, ...]


def _outcome(result: Result) -> Outcome:
    campaign, pending = result.campaign, None
    if result.waiting and result.game:
        pending = waiting_view(result.game, access.gm_viewer(campaign), result.waiting)
    entry = full_entry(campaign, result.entry) if result.entry else None
    return Outcome(campaign.revision, entry, pending, result.added)


def _where(campaign: Campaign, encounter: str | None) -> str:
    return running_encounter(campaign) if encounter is None else encounter


def _as_typed(answers: Answers) -> dict[str, str]:
    return {key: str(value) for key, value in answers.items()}


@api.post("campaigns/<id:campaign_id>/commands")
def run_command(call: Call, campaign: Campaign, body: NewCommand) -> Outcome:
    """Run a command

    The campaign's rules list each action with its inputs.
    """
    where, dice = _where(campaign, body.encounter), _as_typed(body.dice)
    return _outcome(commands.run(call.asking(campaign), where, body.command, dice, own_dice=body.own_dice))


@api.post("campaigns/<id:campaign_id>/batches")
def run_batch(call: Call, campaign: Campaign, body: Batch) -> Outcome:
    """Run several commands as one step of Undo

    All of them happen or none does. The app rolls every die and takes each decision's first option.
    """
    batch = [order.command for order in body.commands]
    if sum((len(each.actors) or 1) * (len(each.targets) or 1) for each in batch) > engine.MAX_BLOWS:
        raise Refusal(f"One batch can make at most {engine.MAX_BLOWS} blows.", "commands")
    where = _where(campaign, body.encounter)
    return _outcome(commands.run_together(call.asking(campaign), where, batch, body.label))


@api.post("campaigns/<id:campaign_id>/forms", changes=False)
def preview_command(campaign: Campaign, body: Draft) -> ActionForm:
    """See the choices, defaults and odds of a command without running it"""
    game, draft = Game.load(campaign, _where(campaign, body.encounter)), body.command
    permissions.check_present(game, draft)
    action = engine.action_named(game.ruleset, draft.action)
    return action_form(game, access.gm_viewer(campaign), action, draft)


@api.get("campaigns/<id:campaign_id>/waiting")
def list_waiting(call: Call, game: Game, query: Paging) -> Page[WaitingView]:
    """List the commands that wait for dice, a decision or approval"""
    viewer, page = access.gm_viewer(game.campaign), page_of(call, query, all_waiting(game.campaign))
    game.roster.prefetch(
        named
        for each in page.results
        for role in ("actors", "targets")
        for named in each.command.get(role, ())
    )
    return Page([view for each in page.results if (view := waiting_view(game, viewer, each))], page.next)


@api.post(f"{WAITING}/answers")
def answer_waiting(call: Call, campaign: Campaign, waiting_id: str, body: Reply) -> Outcome:
    """Answer a waiting command's prompts"""
    pending = get_object_or_404(campaign.waiting.all(), id=waiting_id)
    asked = [ask.key for ask in asks_of(pending)]
    if not asked or not body.answers.keys() <= set(asked):
        raise Refusal(f"It is waiting for: {', '.join(asked) or 'approval'}.", "answers")
    answers = _as_typed(body.answers)
    return _outcome(commands.answer(call.asking(campaign), waiting_id, answers, roll_rest=body.roll_rest))


@api.post(f"{WAITING}/approve")
def approve_waiting(call: Call, campaign: Campaign, waiting_id: str) -> Outcome:
    """Approve a player's command"""
    get_object_or_404(campaign.waiting.all(), id=waiting_id)
    return _outcome(commands.approve(call.asking(campaign), waiting_id))


@api.delete(WAITING)
def dismiss_waiting(call: Call, campaign: Campaign, waiting_id: str) -> None:
    """Dismiss a waiting command"""
    get_object_or_404(campaign.waiting.all(), id=waiting_id)
    commands.dismiss(call.asking(campaign), waiting_id)


@api.post("campaigns/<id:campaign_id>/undo")
def undo(call: Call, campaign: Campaign, body: Seen) -> Outcome:
    """Undo the last step"""
    return _outcome(history.undo(call.asking(campaign), body.revision))


@api.post("campaigns/<id:campaign_id>/redo")
def redo(call: Call, campaign: Campaign, body: Seen) -> Outcome:
    """Redo the step that was last undone"""
    return _outcome(history.redo(call.asking(campaign), body.revision))


@api.post(f"{ENTRY}/corrections")
def correct(call: Call, campaign: Campaign, entry_id: str, body: Correction) -> Outcome:
    """Correct a past blow while everything since stands"""
    if not body.rulings and not body.dice:
        raise Refusal("Give a ruling or a die to change.", "rulings")
    return _outcome(history.correct(call.asking(campaign), entry_id, body.rulings, _as_typed(body.dice)))
