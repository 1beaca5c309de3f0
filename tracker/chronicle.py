"""A journal entry's lines in the log: whom they name, and whether players get them."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from rules.asking import Roll
from rules.state import Condition
from rules.trace import Mark, Name, Report
from tracker.models import JournalEntry
from tracker.store.loading import Game


class Billing(Struct, frozen=True, array_like=True):
    """How one combatant was known when an entry was made. Later reveals do not rewrite the log."""

    name: str
    shown_name: str
    in_party: bool
    hidden: bool
    has_secret: bool = False  # its sums may hold a secret condition, so only the GM gets their working


def tell(entry: JournalEntry, before: Game, after: Game, reports: Sequence[Report]) -> None:
    """Give an entry its lines in the log."""
    mentioned = after.roster.many(_mentioned(reports))
    explained = before.roster.many(who.id for who in mentioned) if any(r.steps for r in reports) else []
    modified = {who.id for who in explained if any(map(_modifies_in_secret, who.conditions))}
    cast = {
        who.id: Billing(who.name, who.shown_name, who.side == "party", who.hidden, who.id in modified)
        for who in mentioned
    }
    # What the GM does in an encounter that is not on the table is preparation.
    if not any(game.fight is None or game.fight.status == "running" for game in (before, after)):
        reports = [
            r if r.subject in cast and cast[r.subject].in_party else msgspec.structs.replace(r, private=True)
            for r in reports
        ]
    entry.encounter = after.encounter_id
    entry.round = (before.fight.round or after.fight.round) if before.fight and after.fight else 0
    entry.reports, entry.cast = msgspec.to_builtins(reports), msgspec.to_builtins(cast)
    entry.logged = bool(reports)
    entry.public = any(is_public(report, cast) for report in reports)
    entry.explained = any(report.headline for report in reports)


def _modifies_in_secret(condition: Condition) -> bool:
    return condition.secret and any((condition.attack, condition.defense, condition.damage))


def is_public(report: Report, cast: dict[str, Billing]) -> bool:
    return not report.private and not (report.subject in cast and cast[report.subject].hidden)


def _mentioned(reports: Sequence[Report]) -> set[str]:
    ids: set[str] = set()
    for report in reports:
        ids.update((report.subject, report.actor), *(step.reveals or () for step in report.steps))
        for part in (*report.line, *report.headline, *(p for step in report.steps for p in step.parts)):
            match part:
                case Name(id=named) | Mark(of=named) | Roll(by=named):
                    ids.add(named)
    return ids - {""}
