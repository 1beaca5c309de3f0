"""The GM's log as Markdown or CSV, oldest first."""

import re
from collections.abc import Iterable, Iterator

from django.http import HttpResponse

from tracker import access
from tracker.models import JournalEntry
from tracker.projections import log
from tracker.projections.log import LogItem, Span, StepView
from tracker.store.loading import Game
from tracker.transfer.downloads import attachment, csv_file

Told = tuple[JournalEntry, str, LogItem]  # with its encounter's name

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_LIST_START = re.compile(r"[0-9]*(?=[-+.)=])")


def download(game: Game, extension: str) -> HttpResponse:
    title = f"{game.campaign.name}: {game.fight.name}" if game.fight else game.campaign.name
    content = csv_file(_rows(game)) if extension == "csv" else "\n".join(_markdown(game, title)).encode()
    return attachment(content, f"{title} log", extension)


def _told(game: Game) -> Iterator[Told]:
    viewer = access.gm_viewer(game.campaign)
    names = dict(game.campaign.encounters.values_list("id", "name"))
    for entry in log.entries(game.campaign, viewer, game.encounter_id or None).reverse().iterator():
        if item := log.item(entry, viewer, with_steps=True):
            yield entry, names.get(entry.encounter, ""), item


def _words(spans: Iterable[Span]) -> str:
    return "".join(f"[{span.text}]" if span.style.endswith("die") else span.text for span in spans)


def _working(step: StepView) -> str:
    note = f" ({step.note})" if step.note else ""
    return f"{step.label}: {_words(step.spans)}{note}{f' → {step.result}' if step.result else ''}"


def _rows(game: Game) -> Iterator[list[str | int]]:
    yield ["Step", "Time (UTC)", "Encounter", "Round", "By", "Action", "What happened", "Working", "Note"]
    for entry, encounter, item in _told(game):
        when = f"{entry.created_at:%Y-%m-%d %H:%M:%S}"
        note = "corrected later" if item.corrected else "correction" if item.is_correction else ""
        for report in item.reports:
            told = [_words(report.line), " | ".join(map(_working, report.steps)), note]
            yield [entry.number, when, encounter, entry.round or "", entry.author, entry.label, *told]


def _literal(text: str) -> str:
    """So that a name is never read as markup, a link or the start of a list."""
    text = _MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))
    start = _LIST_START.match(text)
    return f"{start[0]}\\{text[start.end() :]}" if start else text


def _markdown(game: Game, title: str) -> Iterator[str]:
    yield f"# {_literal(title)}"
    last = ""
    for _, encounter, item in _told(game):
        heading = f"{encounter}: {item.heading}" if encounter and not game.fight else item.heading
        if heading != last:
            yield f"\n## {_literal(heading)}\n"
            last = heading
        for report in item.reports:
            line = _literal(_words(report.line))
            yield f"- ~~{line}~~" if item.corrected else f"- {line}{' (corrected)' * item.is_correction}"
            yield from (f"  - {_literal(_working(step))}" for step in report.steps if not item.corrected)
    yield "" if last else "\nNothing has happened yet.\n"
