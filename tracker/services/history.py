"""Undo, redo, and correcting a blow that has already fallen."""

from collections.abc import Callable, Mapping

import msgspec
from django.db import transaction
from msgspec.structs import replace

from rules import corrections, engine
from rules.asking import Answers, Settled
from rules.engine import Outcome
from rules.errors import Refusal
from rules.trace import Report
from tracker import chronicle, journal
from tracker.models import Campaign, JournalEntry
from tracker.services.commands import rng
from tracker.services.once import Request, Result, once
from tracker.store import diffs
from tracker.store.loading import Game, with_healed_wounds

MAX_REWIND = 2000


def undo(request: Request, seen_revision: int | None = None) -> Result:
    """With `seen_revision`, refuse to undo something that the GM has not seen yet."""
    return _step(request, seen_revision, journal.undo)


def redo(request: Request, seen_revision: int | None = None) -> Result:
    return _step(request, seen_revision, journal.redo)


def _step(
    request: Request, seen: int | None, step: Callable[[Campaign], tuple[JournalEntry, diffs.Diff]]
) -> Result:
    def work(result: Result) -> None:
        if seen is not None and seen != result.campaign.revision:
            raise Refusal("Something else has just happened. Look at the log, then try again.")
        entry, diff = step(result.campaign)
        result.note(entry, diff)
        result.game = Game.around(result.campaign, entry.encounter)

    return once(request, work)


def correct(
    request: Request, entry_id: str, rulings: Mapping[str, int | str], dice: Mapping[str, str]
) -> Result:
    """Resolve an entry again as things stood then, and carry the difference into the present.

    `rulings` and `dice` go by the entry's own keys. The ruling "struck" takes a blow back altogether, and a
    blank one is lifted.
    """

    def work(result: Result) -> None:
        campaign = result.campaign
        entry, first = _correctable(campaign, entry_id)
        old = msgspec.convert(entry.replay, journal.Replay)
        if not dice.keys() <= old.settled.keys():
            raise Refusal("That blow has no such die.", "dice")
        standing = {**old.command.rulings, **corrections.read_rulings(old.ruled, rulings)}
        command = replace(old.command, rulings={key: value for key, value in standing.items() if value != ""})
        with transaction.atomic():
            journal.rewind(campaign, first)
            then = Game.load(Campaign.objects.get(id=campaign.id), first.encounter)
            was = _replay(then, old, old.settled)
            becomes = _replay(then, replace(old, command=command), {**old.settled, **dice})
            then.roster.prefetch([*was.changed, *becomes.changed])
            transaction.set_rollback(True)
        now = with_healed_wounds(
            Game.load(campaign, first.encounter), [*was.changed.values(), *becomes.changed.values()]
        )
        for who in now.roster.many([*was.changed, *becomes.changed]):
            if now.ruleset.body_of(who).spots != then.ruleset.body_of(then.roster[who.id]).spots:
                raise Refusal(
                    f"{who.name}'s body has changed since then. Edit the wound and the armor instead."
                )
        rounds = now.fight.round - then.fight.round if now.fight and then.fight else 0
        changed, fight = corrections.carry_over(now.ruleset, then.state(), was, becomes, now.state(), rounds)
        settled: dict[str, Settled] = {
            key: roll if roll.author else replace(roll, author=request.author)
            for key, roll in (old.settled | becomes.settled).items()
        }
        correction = JournalEntry(author=request.author, label="Correction", corrects=first.id)
        correction.replay = msgspec.to_builtins(journal.Replay(command, old.seed, settled, becomes.ruled))
        result.game = now.after(changed, fight)
        struck = [
            replace(r, line=("Struck out: ", *r.line), headline=(), steps=(), private=True)
            for r in was.reports[:1]
        ]
        reports = becomes.reports or struck or [Report(("A blow is struck out.",), private=True)]
        chronicle.tell(correction, now, result.game, reports)
        # Whoever was hidden or under an alias then stays so in the corrected line.
        correction.cast |= entry.cast
        correction.public = correction.public and entry.public
        superseded = diffs.RowChange("entry", entry.id, {"corrected": False}, {"corrected": True})
        result.record(correction, [*diffs.between(now, changed, fight), superseded])

    return once(request, work)


def _correctable(campaign: Campaign, entry_id: str) -> tuple[JournalEntry, JournalEntry]:
    standing = journal.undoable(campaign)
    entry = standing.filter(id=entry_id, corrected=False, explained=True).first()
    first = standing.filter(id=entry.corrects).first() if entry and entry.corrects else entry
    if entry is None or first is None or not entry.replay:
        raise Refusal("That result has been undone or corrected since, or cannot be changed.")
    if standing.filter(number__gt=first.number).count() > MAX_REWIND:
        raise Refusal(f"That was over {MAX_REWIND:,} steps ago. Edit the wound and the armor instead.")
    return entry, first


def _replay(then: Game, replay: journal.Replay, answers: Answers) -> Outcome:
    outcome = engine.resolve(
        then.ruleset, then.state(replay.seed), replay.command, answers, rng, unattended=True
    )
    assert isinstance(outcome, Outcome)
    return outcome
