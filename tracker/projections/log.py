"""The log, and the steps behind each of its lines."""

from collections.abc import Sequence

import msgspec
from django.db.models import QuerySet
from msgspec import Struct

from rules.asking import Roll
from rules.trace import Mark, Name, Report, Step, Text, plus
from tracker import chronicle
from tracker.chronicle import Billing
from tracker.models import Campaign, JournalEntry
from tracker.sharing import Viewer
from tracker.store import queries

_READ = [f.attname for f in JournalEntry._meta.concrete_fields if f.name not in ("diff", "replay")]


class Span(Struct, frozen=True, omit_defaults=True):
    text: str
    style: str = ""  # a tone, or "die" and "special die"


class StepView(Struct, frozen=True):
    label: str
    spans: tuple[Span, ...]
    result: str
    note: str


class ReportView(Struct, frozen=True):
    about: tuple[Span, ...]  # "Brannoc → Bandit 2"
    line: tuple[Span, ...]
    headline: tuple[Span, ...]
    steps: tuple[StepView, ...]


class LogItem(Struct, frozen=True):
    id: str
    heading: str
    corrected: bool
    is_correction: bool
    reports: tuple[ReportView, ...]


def _shown(campaign: Campaign, viewer: Viewer, encounter_id: str | None) -> dict[str, object]:
    return {
        "campaign_id": campaign.id,
        "state": JournalEntry.State.DONE,
        **({} if encounter_id is None else {"encounter": encounter_id}),
        **({"logged": True} if viewer.is_gm else {"public": True, "corrected": False}),
    }


def entries(campaign: Campaign, viewer: Viewer, encounter_id: str | None = None) -> QuerySet[JournalEntry]:
    """Newest first; of the whole campaign unless an encounter is given ("" is the time between them)."""
    shown = JournalEntry.objects.filter(**_shown(campaign, viewer, encounter_id))
    return shown.order_by("-number").only(*_READ)


def latest(
    campaign: Campaign,
    viewer: Viewer,
    encounter_id: str | None,
    count: int,
    only: Sequence[str] = _READ,
    **also: bool,
) -> list[JournalEntry]:
    """The first of `entries`, without the cost of building a queryset."""
    where = _shown(campaign, viewer, encounter_id) | also
    return queries.matching(JournalEntry, where, f"ORDER BY number DESC LIMIT {count:d}", only)


def by_id(ids: list[str]) -> list[JournalEntry]:
    return queries.matching(JournalEntry, {"id": ids}, only=_READ)


def item(entry: JournalEntry, viewer: Viewer, *, with_steps: bool = False) -> LogItem | None:
    reader = _Reader(viewer, msgspec.convert(entry.cast, dict[str, Billing]))
    reports = [
        ReportView(
            reader.spans(_about(report)) if with_steps else (),
            reader.spans(report.line),
            reader.spans(report.headline),
            tuple(filter(None, (reader.step(report, step) for step in report.steps))) if with_steps else (),
        )
        for report in msgspec.convert(entry.reports, list[Report])
        if viewer.is_gm or (entry.public and chronicle.is_public(report, reader.cast))
    ]
    if not reports:
        return None
    heading = (
        f"Round {entry.round}"
        if entry.round
        else "Before the fight"
        if entry.encounter and viewer.is_gm
        else "Between fights"
    )
    return LogItem(entry.id, heading, entry.corrected, bool(entry.corrects), tuple(reports))


def _about(report: Report) -> Text:
    named = [Name(each) for each in dict.fromkeys((report.actor, report.subject)) if each]
    return (named[0], " → ", named[1]) if len(named) == 2 else tuple(named)


def dice_spans(roll: Roll) -> list[Span]:
    style = "special die" if roll.special else "die"
    faces = roll.faces or ((roll.natural,) if roll.dice else ())
    return [Span(str(face).replace("-", "−"), style) for face in faces]


class _Reader:
    def __init__(self, viewer: Viewer, cast: dict[str, Billing]) -> None:
        self.viewer, self.cast = viewer, cast

    def knows(self, combatant_id: str) -> bool:
        billing = self.cast.get(combatant_id)
        if billing is None:
            return self.viewer.is_gm or not combatant_id
        return self.viewer.detail(combatant_id, in_party=billing.in_party, hidden=billing.hidden) == "numbers"

    def _may_check(self, combatant_id: str) -> bool:
        has_secret = combatant_id in self.cast and self.cast[combatant_id].has_secret
        return self.viewer.is_gm or (self.knows(combatant_id) and not has_secret)

    def spans(self, text: Text) -> tuple[Span, ...]:
        spans: list[Span] = []
        for part in text:
            match part:
                case str():
                    spans.append(Span(part))
                case Name():
                    spans.append(Span(self._name(part.id, is_first=not spans)))
                case Mark() if self.knows(part.of):
                    spans.append(Span(part.text, part.tone))
                case Roll():
                    spans += [*dice_spans(part), Span(plus(part.bonus) if part.dice else str(part.bonus))]
        return tuple(span for span in spans if span.text)

    def _name(self, combatant_id: str, *, is_first: bool) -> str:
        billing = self.cast[combatant_id]
        if self.viewer.is_gm or combatant_id in self.viewer.characters:
            return billing.name
        return billing.shown_name if is_first or not billing.hidden else billing.shown_name.lower()

    def step(self, report: Report, step: Step) -> StepView | None:
        revealed = (report.subject, report.actor) if step.reveals is None else step.reveals
        rollers = [part.by for part in step.parts if isinstance(part, Roll)]
        if all(map(self._may_check, (*revealed, *rollers))):
            return StepView(step.label, self.spans(step.parts), step.result, step.note)
        # The working is secret, but a player has seen their own dice.
        own = [part for part in step.parts if isinstance(part, Roll) and part.by and self.knows(part.by)]
        faces = tuple(span for roll in own for span in dice_spans(roll))
        return StepView(step.label, faces, "", "") if faces else None
