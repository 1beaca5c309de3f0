"""The parts of the GM's screen that belong to one browser tab: the action panel and the chosen combatant."""

from typing import Any

from django.http import QueryDict
from markupsafe import Markup
from msgspec import Struct

from rules import engine, wounds
from rules.action import Action, Command
from rules.actions import downtime, routine
from rules.state import Combatant
from tracker import access
from tracker.models import Waiting
from tracker.projections import order, sheet, waiting
from tracker.projections.forms import action_form
from tracker.store.loading import Game, party_ids
from tracker.templating import macros
from tracker.views import forms

_FOR_THE_WHOLE_PARTY = [action.key for action in downtime.ACTIONS if action.target == "each"]


class Selection(Struct, frozen=True):
    """What the tab has picked. Whatever is empty follows the turn."""

    actors: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    action: str = ""
    waiting: str = ""
    drafts: dict[str, Any] = {}

    @classmethod
    def sent(cls, data: QueryDict) -> "Selection":
        return cls(
            forms.ids(data, "tab.actors"),
            forms.ids(data, "tab.targets"),
            forms.text(data, "tab.action"),
            forms.text(data, "tab.waiting"),
            forms.nested(data, "tab.in."),
        )


def panel_actions(game: Game, actor: Combatant | None) -> list[Action[Any]]:
    is_fighting = game.fight is not None

    def is_offered(action: Action[Any]) -> bool:
        if action.key in _FOR_THE_WHOLE_PARTY:
            return not is_fighting
        if action in routine.ACTIONS and not (actor and routine.blows_of(actor)):
            return False
        return action.place == "panel" and (is_fighting or action.players != "attack")

    offered = list(filter(is_offered, engine.actions_of(game.ruleset.system).values()))
    # The plain attack first (or rest, between fights), then those that have a key.
    first = "attack" if is_fighting else "rest"
    return sorted(offered, key=lambda action: (action.key != first, not action.shortcut))


class Picked(Struct, frozen=True):
    """A selection made good: the gone are dropped, and the empty parts follow the turn."""

    here: list[str]
    actors: list[Combatant]
    targets: list[Combatant]


def _picked(game: Game, chosen: Selection) -> Picked:
    fight = game.fight
    here = [seat.combatant for seat in fight.seats] if fight else party_ids(game.campaign)
    present = set(here)
    target_ids = [i for i in chosen.targets if i in present]
    usual_actor = ([fight.turn] if fight.turn else []) if fight else target_ids[:1]
    actor_ids = [i for i in chosen.actors if i in present] or usual_actor or here[:1]
    game.roster.prefetch([*actor_ids, *target_ids])
    actors, targets = game.roster.many(actor_ids), game.roster.many(target_ids)
    if not targets and fight and actors and actors[0].last_target in present:
        remembered = game.roster[actors[0].last_target]
        targets = [] if game.ruleset.status_of(remembered) else [remembered]
    return Picked(here, actors, targets)


def regions(game: Game, chosen: Selection, pending: Waiting | None = None) -> dict[str, Markup]:
    picked = _picked(game, chosen)
    if pending is None and chosen.waiting.isalnum():
        pending = game.campaign.waiting.filter(id=chosen.waiting).first()
    shown = next(iter(picked.targets or picked.actors), None)
    sheet_panel = _sheet_panel(game, shown, [who.id for who in picked.targets])
    return {"desk": _action_panel(game, chosen, picked, pending), "sheet": sheet_panel}


def _action_panel(game: Game, chosen: Selection, picked: Picked, pending: Waiting | None) -> Markup:
    viewer, system = access.gm_viewer(game.campaign), game.ruleset.system
    offered = panel_actions(game, next(iter(picked.actors), None))
    action = engine.actions_of(system).get(chosen.action)
    if action is None or action.place == "none" or (action.place == "panel" and action not in offered):
        action = offered[0]
    is_downtime = action.key in _FOR_THE_WHOLE_PARTY
    whole_party = is_downtime and not picked.targets
    actor_ids = tuple(who.id for who in picked.actors)
    targets = game.roster.many(picked.here) if whole_party else picked.targets
    if action.players == "attack":
        targets = [who for who in targets if who.id not in actor_ids]
    draft = Command(action.key, actor_ids, tuple(who.id for who in targets), chosen.drafts)
    question = waiting.waiting_view(game, viewer, pending) if pending else None
    is_running = game.fight and game.fight.status == "running"
    panel: Markup = macros("gm/desk.html").desk(
        revision=game.campaign.revision,
        action=action,
        offered=offered,
        actors=picked.actors if action.actor != "none" else [],
        targets=targets if action.target != "none" else [],
        selected=[who.id for who in picked.targets],
        form=action_form(game, viewer, action, draft),
        question=question if question and question.prompts else None,
        bleeding=[who for who in targets if is_downtime and wounds.bleeding_wounds(who)],
        whole_party=whole_party,
        is_empty=not picked.here,
        turn_cost=system.turn_cost(game.ruleset) if is_running else None,
    )
    return panel


def _sheet_panel(game: Game, who: Combatant | None, selected: list[str]) -> Markup:
    if who is None:
        return Markup()
    viewer = access.gm_viewer(game.campaign)
    if who.hidden:
        players_see = "Nothing: hidden"
    else:
        detail = viewer.sharing.party if who.side == "party" else viewer.sharing.foes
        words = ", ".join(
            filter(None, (game.ruleset.status_of(who), order.words_for(game.ruleset, who)))
        ).capitalize()
        seen = {"names": "Only the name", "words": words, "numbers": "These numbers"}[detail]
        players_see = f"“{who.alias}”: {seen}" if who.alias else seen
    seat = game.fight.seat(who.id) if game.fight else None
    panel: Markup = macros("gm/sheet.html").panel(
        sheet.sheet(game, viewer, who), who, players_see, game.fight, seat, selected or [who.id]
    )
    return panel
