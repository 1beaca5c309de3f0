"""Waiting commands and joining phones: what is asked, and of whom."""

import msgspec
from django.utils import timezone
from msgspec import Struct

from rules import engine
from rules.action import Command
from rules.asking import Ask, Choose, Roll, Settled
from tracker.models import Campaign, Claim, Waiting
from tracker.projections import log, order
from tracker.sharing import Viewer
from tracker.store.loading import Game


class Prompt(Struct, frozen=True):
    key: str
    label: str
    dice: str
    options: tuple[str, ...]
    by_id: str
    by: str


class Rolled(Struct, frozen=True):
    label: str
    spans: tuple[log.Span, ...]


class WaitingView(Struct, frozen=True):
    id: str
    title: str
    from_player: bool
    prompts: tuple[Prompt, ...]  # those that this viewer may answer
    rolled: tuple[Rolled, ...]
    needs_approval: bool
    can_withdraw: bool
    will_be_logged: bool  # a player's own deed, which leaves a line in their log if it is done


class PhoneView(Struct, frozen=True):
    id: str
    connected: bool
    characters: dict[str, str]  # names by id
    asking_for: dict[str, str]  # names by the id of the claim


def waiting_view(game: Game, viewer: Viewer, pending: Waiting) -> WaitingView | None:
    command = msgspec.convert(pending.command, Command)
    asks = msgspec.convert(pending.asks, list[Ask | Choose])
    mine = [ask for ask in asks if viewer.is_gm or ask.by in viewer.characters]
    sent_by_me = pending.from_player and any(actor in viewer.characters for actor in command.actors)
    if not (viewer.is_gm or sent_by_me or (mine and _is_on_the_table(game, pending))):
        return None

    def names(ids: tuple[str, ...]) -> str:
        seen = [order.name_for(viewer, who) for who in game.roster.many(ids) if order.can_see(viewer, who)]
        return ", ".join(seen[:3]) + (f" and {len(seen) - 3} more" if len(seen) > 3 else "")

    action = engine.action_named(game.ruleset, command.action)
    actors, targets = names(command.actors), names(command.targets)
    if action.verb:
        title = f"{actors or 'Something unseen'} {action.verb} {targets}".strip()
    else:
        title = f"{action.label}: {targets or actors}" if targets or actors else action.label
    if viewer.is_gm and pending.from_player:
        title += _inputs_of(game, command)
    rolls = [
        roll
        for roll in msgspec.convert(pending.settled, dict[str, Settled]).values()
        if isinstance(roll, Roll)
    ]
    return WaitingView(
        id=pending.id,
        title=title,
        from_player=pending.from_player,
        can_withdraw=viewer.is_gm or (sent_by_me and not pending.settled),
        will_be_logged=sent_by_me and action.players != "turn",
        prompts=tuple(prompt(ask, names((ask.by,))) for ask in mine),
        rolled=tuple(
            Rolled(roll.label, tuple(log.dice_spans(roll)))
            for roll in rolls
            if not roll.quiet and (viewer.is_gm or roll.by in viewer.characters)
        )[-8:],
        needs_approval=pending.needs_approval and not (asks if viewer.is_gm else mine),
    )


def _is_on_the_table(game: Game, pending: Waiting) -> bool:
    return pending.encounter in ("", game.encounter_id) or pending.command["action"] == "start"


def _inputs_of(game: Game, command: Command) -> str:
    """What a player chose, for the GM who is to approve it."""
    actor = game.roster.get(command.actors[0])
    chosen = []
    for value in (str(value) for value in command.inputs.values() if value not in ("", "0", None, False)):
        named = [item.name for item in actor.items if value.startswith(item.id)] if actor else []
        named += [wound.spot or "wound" for wound in actor.wounds if wound.id == value] if actor else []
        chosen.append(named[0] if named else value.replace("_", " ")[:40])
    return f" ({', '.join(chosen)})" if chosen else ""


def prompt(ask: Ask | Choose, name: str) -> Prompt:
    if isinstance(ask, Ask):
        return Prompt(ask.key, ask.label, ask.dice.name, (), ask.by, name)
    return Prompt(ask.key, ask.label, "", ask.options, ask.by, name)


def all_waiting(campaign: Campaign) -> list[Waiting]:
    return list(campaign.waiting.order_by("created_at"))


def phones(campaign: Campaign) -> list[PhoneView]:
    """For the GM."""
    claims = list(
        Claim.objects.filter(phone__campaign=campaign).select_related("phone").order_by("phone", "id")
    )
    names = dict(campaign.combatants.filter(id__in=[c.character for c in claims]).values_list("id", "name"))
    views: dict[str, PhoneView] = {}
    for claim in claims:
        connected = claim.phone.connected_until > timezone.now()
        view = views.setdefault(claim.phone_id, PhoneView(claim.phone_id, connected, {}, {}))
        name = names.get(claim.character, "A removed character")
        if claim.approved:
            view.characters[claim.character] = name
        else:
            view.asking_for[claim.id] = name
    return sorted(views.values(), key=lambda view: [*view.characters.values(), *view.asking_for.values()])
