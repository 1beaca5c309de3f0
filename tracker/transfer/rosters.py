"""A roster: one creature a row."""

import difflib
import re
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules import kit
from rules.errors import Refusal
from rules.state import Combatant
from tracker.transfer import cells, columns
from tracker.transfer.arrivals import Arrival, CreaturePlan
from tracker.transfer.columns import Column
from tracker.transfer.grids import MAX_COLUMNS, Cells, Grid
from tracker.transfer.plan import MAX_SHOWN, Destination

_TOTALS = re.compile(r"(grand |sub)?totals?\b.*|sum:?", re.IGNORECASE)


class RosterPlan(CreaturePlan[tuple[int, Cells]]):
    def __init__(self, kind: str, destination: Destination, grid: Grid) -> None:
        super().__init__(kind, destination, grid.rows)
        self._header = grid.header[:MAX_COLUMNS]
        self._columns = self._read_header()
        if not grid.rows:
            raise Refusal("There are column headings, but no rows under them.", "file")
        *others, (number, last) = grid.rows
        if others and self._is_totals(last):
            self.sources = others
            self.preview.remark(f"Row {number}", "Left out: it looks like a row of totals.")
        self._drop_numbering()
        for title in grid.other_sheets:
            self.preview.remark(f"Sheet “{title}”", "Left out: only the first roster of a workbook is read.")
        # Long lists repeat themselves.
        self._kits = cache(cells.GearReader(self.ruleset).kits)
        self._outfits: dict[object, Combatant] = {}
        self._remarked: set[int] = set()

    def _read_header(self) -> dict[int, Column]:
        system = self.ruleset.system
        found: dict[int, Column] = {}
        for index, heading in enumerate(self._header):
            column = columns.column_headed(system, heading)
            if column and column.part != "gear" and column in found.values():
                raise Refusal(f"Two columns hold “{column.field.label}”. Remove or rename one.", "file")
            if column and (self.destination.game or column.field.name not in ("count", "side")):
                found[index] = column
            elif heading:
                why = "a library keeps one of each, on no side." if column else self._unknown(heading)
                self.preview.remark(f"Column {self._title(index)}", f"Left out: {why}")
        for column in columns.columns_of(system):
            if column.field.required and column not in found.values():
                raise Refusal(
                    f"There is no “{column.field.label}” column. Every creature needs that.", "file"
                )
        return found

    def _is_totals(self, row: Cells) -> bool:
        """So labeled, or nothing but numbers and with no name."""
        filled = {index: cell for index, cell in enumerate(row) if cell}
        is_named = any(self._columns[i].field.name == "name" for i in filled.keys() & self._columns.keys())
        is_sum = not is_named and all(re.fullmatch("[0-9 .,]+", cell) for cell in filled.values())
        return is_sum or bool(_TOTALS.fullmatch(filled[min(filled)]))

    def _drop_numbering(self) -> None:
        """A column headed "Number" may count creatures, or only the rows."""
        numbering = [[str(number)] for number in range(1, len(self.sources) + 1)]
        for index in [i for i in self._columns if columns.plain(self._header[i]) == "number"]:
            if numbering[1:] and [row[index : index + 1] for _, row in self.sources] == numbering:
                del self._columns[index]
                why = "it numbers the rows. To add that many of each, head it “Count”."
                self.preview.remark(f"Column {self._title(index)}", f"Left out: {why}")

    def _unknown(self, heading: str) -> str:
        headings = columns.headings_of(self.ruleset.system)
        nearest = difflib.get_close_matches(columns.plain(heading), headings, n=1, cutoff=0.7)
        hint = f" The nearest is “{headings[nearest[0]].field.label}”." if nearest else ""
        return f"{self.ruleset.system.name} has no such field.{hint}"

    def _title(self, index: int) -> str:
        heading = self._header[index][:40]
        return f"{columns.letter(index)} ({heading})" if heading else columns.letter(index)

    def read(self, source: tuple[int, Cells]) -> Arrival | None:
        number, row = source
        if self.preview.problem_count > MAX_SHOWN:
            return None  # looking for nearest names is slow, and no more would be shown
        problems_before = self.preview.problem_count
        self._check_strays(number, row)
        game = self.destination.game
        in_party = game is not None and game.fight is None
        values: dict[str, dict[str, Any]] = {
            "own": {"side": "party"} if in_party else {},
            "sheet": {},
            "count": {},
        }
        gear: dict[int, str] = {}
        for index, column in self._columns.items():
            text = row[index] if index < len(row) else ""
            if not column.field.required and cells.is_placeholder(column.field, text):
                continue
            if text and column.part == "sheet" and (roll := cells.usual_roll(column.field)):
                text = self._as_roll(index, roll, text)
            if text and column.part == "gear":
                gear[index] = text
            elif text or column.field.required:
                try:
                    values[column.part][column.field.name] = self._value(column, text, in_party=in_party)
                except Refusal as refusal:
                    self._object(number, index, refusal)
        sheet = self.ruleset.system.sheet_type(**values["sheet"])
        who = replace(Combatant(name="", max_hp=1, sheet=sheet), **values["own"])
        who = self._equipped(number, who, gear)
        return Arrival(who, **values["count"]) if self.preview.problem_count == problems_before else None

    def _as_roll(self, index: int, roll: str, text: str) -> str:
        """ "+4" is a bonus to the usual roll. A plain 4 is a fixed result, which is seldom meant."""
        if text.isdigit():
            self._remark_on(
                index, f"A plain number is a fixed result. For a roll, write “{roll}+{text[:9]}”."
            )
        return roll + text if re.fullmatch(r"[+−-]\s?[0-9]+", text) else text

    def _remark_on(self, index: int, message: str) -> None:
        """Once for a whole column."""
        if index not in self._remarked:
            self._remarked.add(index)
            self.preview.remark(f"Column {self._title(index)}", message)

    def _value(self, column: Column, text: str, *, in_party: bool) -> Any:
        value = cells.value_of(column.field, text)
        if column.part == "own" and column.field.name == "side" and in_party and value != "party":
            raise Refusal("Only the party can be added here. Import the others into an encounter.")
        if column.part == "own" and column.field.name == "body":
            bodies = {columns.plain(name): name for name in self.ruleset.bodies}
            if columns.plain(value) not in bodies:
                raise Refusal(f"“{value}” is not one of: {', '.join(bodies.values())}.")
            return bodies[columns.plain(value)]
        return value

    def _equipped(self, number: int, who: Combatant, gear: dict[int, str]) -> Combatant:
        key = (who.body, *gear.values())
        if known := self._outfits.get(key):
            return replace(who, armor=known.armor, gear=known.gear)
        ids, is_sound = map(str, range(1, 10**6)), True
        for index, text in gear.items():
            try:
                for wanted in self._kits(text):
                    who = kit.equip(self.ruleset, who, wanted, lambda: next(ids))
            except Refusal as refusal:
                self._object(number, index, refusal)
                is_sound = False
        if is_sound:
            self._outfits[key] = who
        return who

    def _check_strays(self, number: int, row: Cells) -> None:
        if any(row[len(self._header) :]):
            self.preview.object(
                f"Row {number}",
                "It has more cells than there are headings. Put quotes around text with commas.",
            )
        for index, (heading, text) in enumerate(zip(self._header, row, strict=False)):
            if text and not heading:
                self._remark_on(index, "Left out: it has no heading.")

    def _object(self, number: int, index: int, refusal: Refusal) -> None:
        message = refusal.message.removeprefix(f"{self._columns[index].field.label}: ")
        self.preview.object(f"Row {number}, column {self._title(index)}", message)
