"""Running commands. One that needs dice, a decision or approval waits on the server until it has them."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

import msgspec
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from rules import engine
from rules.action import Command
from rules.asking import Ask, Choose, Settled
from rules.engine import Outcome, Question
from rules.errors import Refusal
from rules.state import Combatant, Fight
from tracker import chronicle, journal
from tracker.models import JournalEntry, Waiting
from tracker.models.base import new_id
from tracker.services import house, permissions, waiting
from tracker.services.once import Request, Result, once
from tracker.store import diffs
from tracker.store.loading import Game

rng = SystemRandom()


def run(
    request: Request,
    encounter_id: str,
    command: Command,
    dice: Mapping[str, str] | None = None,
    first_die: str = "",
    *,
    own_dice: bool = False,
) -> Result:
    """`dice` are the GM's answers by key. With `first_die` or `own_dice`, the table rolls for the actors."""

    def work(result: Result) -> None:
        game = Game.load(result.campaign, encounter_id)
        from_player = request.characters is not None
        if command.action == "prepare" or (from_player and dice):
            raise Refusal("That cannot be sent this way.")
        pending = Waiting(
            campaign=result.campaign,
            encounter=encounter_id,
            author=request.author,
            from_player=from_player,
            needs_approval=from_player and permissions.check_player(game, request, command),
            command=msgspec.to_builtins(command),
            table_rolls=list(command.actors) if own_dice or first_die.strip() else [],
            settled={},
        )
        earlier, result.aside = waiting.sent_before(game, pending)
        _resolve(result, request, game, earlier or pending, dice or {}, "" if earlier else first_die)

    return once(request, work)


def answer(
    request: Request, waiting_id: str, answers: Mapping[str, str], *, roll_rest: bool = False
) -> Result:
    """A blank answer rolls that die. With `roll_rest`, the app rolls all that the asker may still roll."""

    def work(result: Result) -> None:
        pending = waiting.find(result.campaign, waiting_id)
        asked = {ask.key for ask in waiting.asks_of(pending) if may_answer(request.characters, ask)}
        if not asked or not answers.keys() <= asked:
            raise Refusal("That has been answered already.")
        game = Game.load(result.campaign, pending.encounter)
        _resolve(result, request, game, pending, answers, roll_rest=roll_rest)

    return once(request, work)


def approve(request: Request, waiting_id: str) -> Result:
    def work(result: Result) -> None:
        pending = waiting.find(result.campaign, waiting_id)
        pending.needs_approval = False
        _resolve(result, request, Game.load(result.campaign, pending.encounter), pending, {})

    return once(request, work)


def dismiss(request: Request, waiting_id: str) -> Result:
    """A player can take back only a command of their own for which no die has fallen."""

    def work(result: Result) -> None:
        found = result.campaign.waiting.filter(id=waiting_id)
        if request.characters is not None:
            found = found.filter(from_player=True)
            own = (each for each in found if request.characters.issuperset(waiting.command_of(each).actors))
            if all(each.settled for each in own):
                raise Refusal("Only the GM can take that back.")
        result.aside = bool(found.delete()[0])

    return once(request, work)


def may_answer(characters: frozenset[str] | None, ask: Ask | Choose) -> bool:
    return characters is None or ask.by in characters


def _resolve(
    result: Result,
    request: Request,
    game: Game,
    pending: Waiting,
    given: Mapping[str, str],
    first_die: str = "",
    *,
    roll_rest: bool = False,
) -> None:
    command = waiting.command_of(pending)
    permissions.check_present(game, command)
    # The same new ids on every pass, since a newcomer's dice are asked for by its id.
    seed = salted_hmac("seed", pending.id).hexdigest()[:16]
    state, table_rolls = game.state(seed), tuple(pending.table_rolls)
    known = msgspec.convert(pending.settled, dict[str, Settled])
    answers: dict[str, Settled | str] = {**known, **given}
    while True:
        outcome = engine.resolve(game.ruleset, state, command, answers, rng, table_rolls=table_rolls)
        if isinstance(outcome, Outcome):
            break
        mine = [ask for ask in outcome.asks if isinstance(ask, Ask) and may_answer(request.characters, ask)]
        if not mine or not (first_die.strip() or roll_rest):
            break
        answers |= outcome.settled
        answers |= {mine[0].key: first_die} if first_die.strip() else {ask.key: "" for ask in mine}
        first_die = ""
    settled = {k: v if v.author else replace(v, author=request.author) for k, v in outcome.settled.items()}
    is_stored = not pending._state.adding
    if isinstance(outcome, Question) or pending.needs_approval:
        pending.settled = msgspec.to_builtins(settled)
        pending.asks = msgspec.to_builtins(outcome.asks if isinstance(outcome, Question) else [])
        waiting.keep(pending)
        result.waiting, result.game, result.aside = pending, game, True
        return
    if is_stored:
        pending.delete()
        result.aside = True
    entry = JournalEntry(author=pending.author, label=engine.action_named(game.ruleset, command.action).label)
    entry.replay = msgspec.to_builtins(journal.Replay(command, state.seed, settled, outcome.ruled))
    result.game = game.after(outcome.changed, outcome.fight)
    chronicle.tell(entry, game, result.game, outcome.reports)
    _record(result, entry, game, diffs.between(game, outcome.changed, outcome.fight))


def run_together(
    request: Request,
    encounter_id: str | None,
    commands: Sequence[Command],
    label: str,
    library: Mapping[str, Combatant] | None = None,
) -> Result:
    """Several of the GM's commands as one step, asking nothing. With None they prepare a new encounter."""

    def work(result: Result) -> None:
        first = Game.load(result.campaign, encounter_id or "")
        if encounter_id is None:
            first = replace(first, fight=Fight(id=new_id(), name=""))
        game, changed, reports = first, {}, []
        for command in commands:
            permissions.check_present(game, command)
            state = game.state() if library is None else replace(game.state(), library=library)
            outcome = engine.resolve(game.ruleset, state, command, rng=rng, unattended=True)
            assert isinstance(outcome, Outcome)
            game = game.after(outcome.changed, outcome.fight)
            changed.update(outcome.changed)
            reports.extend(outcome.reports)
        entry = JournalEntry(author=request.author, label=label)
        result.game = game
        # How a new encounter was put together is not worth a line each.
        chronicle.tell(entry, first, game, reports[-1:] if encounter_id is None else reports)
        _record(result, entry, first, diffs.between(first, changed, game.fight, is_new=encounter_id is None))

    return once(request, work)


def _record(result: Result, entry: JournalEntry, before: Game, diff: diffs.Diff) -> None:
    if any(c.table == "encounter" and (c.after or {}).get("status") == "running" for c in diff):
        # A campaign runs one encounter at a time.
        for other in result.campaign.encounters.filter(status="running").exclude(id=before.encounter_id):
            diff.append(diffs.RowChange("encounter", other.id, {"status": "running"}, {"status": "paused"}))
    diff += house.bodies_brought(result, diff)
    if diff or entry.logged:
        result.record(entry, diff)
