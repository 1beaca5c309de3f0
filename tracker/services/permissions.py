"""Which commands may be given, by whom, about whom."""

from rules import engine
from rules.action import Command
from rules.errors import Refusal
from rules.fields import fields_of
from tracker.services.once import Request
from tracker.store.loading import Game, sharing_of

# The same words whether it is gone, hidden or was never there.
GONE = "That combatant is no longer here."
MAX_NAMED = 1000


def check_present(game: Game, command: Command) -> None:
    """Actors and targets must be in the encounter; or, without one, in the party."""
    named = (*command.actors, *command.targets)
    if len(named) > MAX_NAMED or len(set(command.targets)) < len(command.targets):
        raise Refusal(f"Name each target once, and at most {MAX_NAMED} in all.", "targets")
    if command.action == "prepare":
        return
    found = game.roster.many(named)
    if game.fight and command.action != "join":
        seated = {seat.combatant for seat in game.fight.seats}
        found = [who for who in found if who.id in seated]
    else:
        found = [who for who in found if who.side == "party" and not who.retired]
    if len(found) < len(named):
        raise Refusal(GONE, "targets")


def check_player(game: Game, request: Request, command: Command) -> bool:
    """Refuse whatever is not on the players' allow-list. Returns whether the GM must approve the rest."""
    action = engine.action_named(game.ruleset, command.action)
    permission = getattr(sharing_of(game.campaign), action.players) if action.players else "off"
    if permission == "off":
        raise Refusal("The GM does that at this table.")
    if len(command.actors) != 1 or command.actors[0] not in (request.characters or ()):
        raise Refusal("You can act only as your own character.", "actors")
    fields = fields_of(action.inputs)
    if command.rulings or any(name in fields and fields[name].gm_only for name in command.inputs):
        raise Refusal("Only the GM can set that.")
    if len(command.targets) > (action.target != "none"):
        raise Refusal("Pick one target.", "targets")
    for target_id in command.targets:
        target = game.roster.get(target_id)
        if target is None or (target.hidden and target_id not in (request.characters or ())):
            raise Refusal(GONE, "targets")
        if action.players == "treatment" and target.side != "party":
            raise Refusal("You can treat only the party's members.", "targets")
    if action.players == "attack" and not (game.fight and game.fight.status == "running"):
        raise Refusal("No fight is running.")
    if action.players == "attack" or (action.players == "treatment" and command.targets != command.actors):
        actor = game.roster.get(command.actors[0])
        if actor and (status := game.ruleset.status_of(actor)):
            raise Refusal(f"{actor.name} is marked “{status}”. Only the GM can allow that.")
    return bool(permission == "approve")
