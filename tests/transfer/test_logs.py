import csv
import io

import pytest

from tests.transfer.importer import Importer
from tracker.transfer.downloads import csv_file


@pytest.fixture
def table(db):
    return Importer.in_sample("low-fantasy")


def rows(response, **dialect):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), **dialect))


def test_the_log_runs_oldest_first_with_its_working(table):
    table.do("damage", target="Torvi", amount="7")
    table.do("next")
    table.ok("undo")
    header, *lines = rows(table.get("log.csv"))
    last = dict(zip(header, lines[-1], strict=True))
    assert (last["Encounter"], last["Round"], last["By"]) == ("Moonrise at the old mill", "1", "GM")
    assert "Torvi" in last["What happened"]
    assert "7" in last["Working"]
    markdown = table.get(f"/c/{table.campaign_id}/log.md")
    assert markdown["Content-Disposition"] == 'attachment; filename="the-barrow-downs-log.md"'
    assert "## Moonrise at the old mill: Round 1\n" in markdown.content.decode()
    assert f"\n- {last['What happened']}\n  - " in markdown.content.decode()


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "x;=1+1", 'x;"=1+1'])
def test_no_cell_can_become_a_formula_in_any_locale(table, name):
    table.do("rename", name=name)
    table.do("edit", target="Torvi", changes__name=name)
    table.do("damage", target=name, amount="1")
    for delimiter in ",;":
        cells = [cell for row in rows(table.get("log.csv"), delimiter=delimiter) for cell in row]
        assert any(name[-3:] in cell for cell in cells)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_a_long_run_of_separators_is_defused_once():
    gap = "\t" * 300_000
    assert csv_file([[f"{gap}=1{gap}"]]).decode("utf-8-sig") == f"{gap}'=1{gap}\r\n"


def test_names_stay_text_in_markdown(table):
    table.do("edit", target="Hedda", changes__name="1. <b>[x](y)*")
    assert r"- 1\. \<b\>\[x\](y)\*: edited" in table.get("log.md").content.decode()
