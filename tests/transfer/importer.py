"""A GM with files, and games that are worth exporting."""

import io
import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import openpyxl

from rules.errors import Refusal
from tests.commands import random_command
from tests.web.clients import Gm
from tracker.models import LibraryEntry
from tracker.services import campaigns, commands, library
from tracker.transfer import files, imports
from tracker.transfer.plan import Destination

FILES = Path(__file__).parent / "files"


class Importer(Gm):
    """`to` is a system's id for its library, or "party" or "encounter" for those of the open campaign."""

    def plan(self, data, to="low-fantasy", encoding=""):
        campaign = self.campaign if to in ("party", "encounter") else None
        destination = Destination.of(self.user, to, campaign, self.encounter_id if to == "encounter" else "")
        plan = files.plan_for(data.encode() if isinstance(data, str) else data, destination, encoding)
        list(plan.check())
        return plan

    def read(self, data, to="low-fantasy"):
        plan = self.plan(data, to)
        assert not plan.preview.problems
        return [arrival.creature for arrival in plan.arrivals]

    def problems(self, data, to="low-fantasy"):
        return [f"{each.place}: {each.message}" for each in self.plan(data, to).preview.problems]

    def bring(self, data, to="low-fantasy"):
        record = imports.apply(self.plan(data, to), "a file")
        if record.made_campaign:
            self.open(record.campaign_id, record.encounter)
        return record

    def export(self):
        return self.get(f"/c/{self.campaign_id}/export").content

    @property
    def shelved(self):
        entries = LibraryEntry.objects.filter(owner=self.user, deleted=False)
        return {entry.name: library.creature_of(entry) for entry in entries}

    def play(self, steps, seed=0):
        """Random commands, with every die rolled for them."""
        rng, request = Random(seed), campaigns.request_from(self.user, self.campaign)
        with patch.object(commands, "rng", Random(seed)):
            for _ in range(steps):
                game = self.game
                command = random_command(game.ruleset, game.state(), rng)
                with suppress(Refusal):
                    commands.run_together(request, self.encounter_id, [command], command.action)
        return self


def without_ids(exported):
    """With each row's id replaced by its rank, wherever it appears."""
    text = exported.decode()
    content = json.loads(text)
    records = [*content["encounters"], *content["combatants"], *content["log"]]
    parts = [
        part
        for record in records
        for name in ("seats", "armor", "gear", "wounds")
        for part in record.get(name, ())
    ]
    ranks = {row_id: f"#{rank}" for rank, row_id in enumerate(sorted(row["id"] for row in records + parts))}
    return json.loads(re.sub("[0-9a-f]{16}", lambda found: ranks.get(found[0], found[0]), text)), set(ranks)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
