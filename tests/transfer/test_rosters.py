import csv
import io
import re
import zipfile

import pytest
from msgspec.structs import replace

from rules import kit, sample
from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.transfer.importer import FILES, Importer, workbook
from tracker.store.loading import ruleset_for
from tracker.transfer import grids

CLEAN = (FILES / "roster.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def saved(rows=ROWS, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def test_each_row_becomes_a_creature_with_its_gear(gm):
    zoe, bjorn, nunez = gm.read(CLEAN)
    assert (zoe.name, zoe.max_hp, zoe.notes) == ("Zoë the Gray", 14, "Owes 5 gp, won’t pay")
    assert [item.name for item in zoe.items] == ["Longsword", "Chain Mail", "Shield"]
    assert (zoe.gear[0].total, zoe.armor[0].data.metal, zoe.sheet.attack_bonus) == (5, "silvered", 3)
    assert ([item.name for item in bjorn.items], bjorn.sheet.intelligent) == (["Dagger", "Leather"], False)
    assert (nunez.name, nunez.items) == ("Señor Núñez", ())


AS_SAVED = {
    "semicolons": saved(delimiter=";"),
    "Excel's hint": b"sep=;\r\n" + saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "byte-order mark": saved(encoding="utf-8-sig"),
    "Windows": saved(encoding="cp1252"),
    "Unicode text": saved(encoding="utf-16", delimiter="\t"),
    "old Mac line ends": saved(lineterminator="\r"),
    "no last line end": saved().rstrip(),
    "other case": saved([[heading.upper() for heading in ROWS[0]], *ROWS[1:]]).replace(b"Dagger", b"DAGGER"),
    "other headings": saved([["Creature", "HP", "Equipment", "attack_bonus", *ROWS[0][4:]], *ROWS[1:]]),
    "stray spaces": saved([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "empty rows": saved([[], ROWS[0], [""] * 6, ROWS[1], [], *ROWS[2:], [""] * 6]),
    "empty columns": saved([["", *row, "", ""] for row in ROWS]),
    "a title": saved([["Name"], ["Our roster; spring, year 2"], [], *ROWS]),
    "the header again": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "a row of totals": saved([*ROWS, ["Total", 1223, "", 2, "", ""]]),
    "a Markdown table": "\n".join(
        f"| {' | '.join(row)} |" for row in (ROWS[0], ["---"] * 6, *ROWS[1:])
    ).encode(),
    "thousands": saved(delimiter=";").replace(b"1200", b"1.200"),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_files_as_people_save_them_read_the_same_as_a_clean_one(gm, how):
    assert gm.read(AS_SAVED[how]) == gm.read(CLEAN)


@pytest.mark.parametrize("name", ["Zoë", "Þórr", "Ægir", "Łucja", "Добрыня", "龍", "Ünal ☠", "O’Neil"])
def test_a_short_file_in_utf_8_keeps_its_letters(gm, name):
    assert gm.read(f"Name,HP\n{name},5\n")[0].name == name


@pytest.mark.parametrize(("name", "encoding"), [("Добрыня", "cp1251"), ("Zoë", "mac-roman"), ("龍", "cp932")])
def test_another_encoding_is_flagged_and_can_be_chosen(gm, name, encoding):
    data = f"Name,HP\n{name},5\n".encode(encoding)
    assert "choose another encoding" in gm.plan(data).preview.remarks[0].message
    assert gm.plan(data, encoding=encoding).preview.lines[0].name == name


def test_letters_that_the_encoding_lacks_are_never_replaced(gm):
    data = "Name,HP\nInès,5\n".encode("mac-roman")
    with pytest.raises(Refusal, match="choose another encoding"):
        gm.plan(data)
    assert gm.plan(data, encoding="mac-roman").preview.lines[0].name == "Inès"


def test_a_workbook_is_read_from_the_first_sheet_with_a_roster(gm):
    typed = [[float(cell) if cell.isdigit() else cell or None for cell in row] for row in ROWS]
    plan = gm.plan(workbook(Notes=[["Read me"]], Foes=[["Spring"], [], *typed], Old=ROWS))
    assert [arrival.creature for arrival in plan.arrivals] == gm.read(CLEAN)
    assert [remark.place for remark in plan.preview.remarks] == ["Sheet “Old”"]


def test_a_workbook_with_too_many_columns_is_refused_rather_than_cut(gm):
    with pytest.raises(Refusal, match="at most 100 columns"):
        gm.plan(workbook(Foes=[["Name", "HP", *range(99)], ["Old Tom", 14]]))


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_a_template_reads_back_as_the_sample_party(gm, system_id, extension):
    template = gm.get(f"/import/template.{extension}", system=system_id).content
    party = sample.party(ruleset_for(system_id)).values()
    assert gm.read(template, system_id) == [replace(hero, hp_dice="") for hero in party]


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_every_catalog_name_can_be_written_in_a_cell(gm, system_id):
    catalog = ruleset_for(system_id).catalog
    rows = [["Name", "HP", "Gear"], *(["A", 1, name.upper()] for name in catalog)]
    read = [[item.name for item in who.items] for who in gm.read(saved(rows), system_id)]
    assert read == [[item.name for item in entry.items] for entry in catalog.values()]


def test_commas_part_items_unless_they_are_within_a_name(gm):
    [who] = gm.read('Name,HP,Weapon 1,Armor\nA,9,Rapier,"Chain Mail, left arm, Mail Coif"', "hand-of-fate")
    ruleset = ruleset_for("hand-of-fate")
    entries = [kit.entry_named(ruleset, name) for name in ("Rapier", "Chain Mail, left arm", "Mail Coif")]
    assert [item.name for item in who.items] == [item.name for entry in entries for item in entry.items]


def test_a_decimal_comma_is_read(gm):
    assert gm.read("Name;HP;Load\nA;9;2,5", "piecemeal")[0].sheet.load == 2.5


def test_each_problem_names_its_row_its_column_and_the_cure(gm):
    rows = [
        "Spring",
        "",
        "Name,HP,Gear",
        "A,5,Longswrod",
        "B,lots,",
        ",5,Club [damge: d8]",
        "C,1.000,",
        "D,5,,x",
    ]
    assert gm.problems("\n".join(rows)) == [
        "Row 4, column C (Gear): There is no “Longswrod” in the catalog. The nearest is “Longsword”.",
        "Row 5, column B (HP): “lots” is not a whole number.",
        "Row 6, column A (Name): This cannot be empty.",
        "Row 6, column C (Gear): Club has no “damge” to set. The nearest is “Damage”.",
        "Row 7, column B (HP): “1.000” can be read in two ways. Write thousands with no separator, "
        "or use fewer decimals.",
        "Row 8: It has more cells than there are headings. Put quotes around text with commas.",
    ]


def test_columns_that_are_left_out_are_listed(gm):
    remarks = gm.plan("Name,HP,Strenght,,Count\nA,5,12,x,3\n").preview.remarks
    assert [remark.place for remark in remarks] == ["Column C (Strenght)", "Column E (Count)", "Column D"]
    assert "The nearest is “Strength”" in remarks[0].message


def packed(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


def repeating_one_text():
    """As Excel saves it: the text once, and a reference to it in each cell."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/></Types>'
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Foes=[["Name", "HP"], *[[0] * 10] * 100]))) as plain,
        zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in plain.namelist():
            archive.writestr(
                name, plain.read(name).decode().replace('t="n"', 't="s"').replace("</Types>", listed)
            )
        archive.writestr("xl/strings.xml", f'<sst xmlns="{main}"><si><t>{"x" * 30_000}</t></si></sst>')
    return saved.getvalue()


UNREADABLE = {
    "is empty": lambda: b"\xef\xbb\xbf\r\n",
    "is a PDF": lambda: b"%PDF-1.7 ...",
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not a text file": lambda: bytes(range(256)) * 3 + b"\x01",
    "No row of column headings": lambda: b"Tom,12\nAnn,14\n",
    "no “Hit points” column": lambda: b"Name,Gear\nTom,Club\n",
    "Two columns hold “Hit points”": lambda: b"Name,HP,Hit points\nTom,1,2\n",
    "no rows under them": lambda: b"Name,HP\n",
    "Row 2 opens a quotation mark": lambda: saved().partition(b"won")[0],
    "stops in the middle of row 4": lambda: saved().partition(b",0,yes")[0],
    "damaged or cut short": lambda: workbook(Foes=ROWS)[:-200],
    "not an Excel workbook": lambda: packed("content.xml", "<office/>"),
    "unpacks to over": lambda: packed("xl/workbook.xml", bytes((grids.MAX_UNPACKED_MB << 20) + 1)),
    "20,000,000 characters": repeating_one_text,
    "not saved as UTF-8": lambda: '{"name": "Zoë", "hit_points": 5}'.encode("cp1252"),
    "can hold 10,000 creatures": lambda: b"Name,HP\n" + b"A,1\n" * 10_001,
    "200,000 items": lambda: b"Name,HP,Gear\n" + (b"A,1," + b"Club;" * 100 + b"\n") * 2001,
    "counting empty ones": lambda: b"Name,HP\n" + b"\n" * 40_000 + b"A,1\n",
    "limit for its kind is 20 MB": lambda: b"Name,HP\n" + b"x" * (20 << 20),
    "holds no campaign, library or creatures": lambda: b'{"spells": []}',
    "nested too deeply": lambda: b"[" * 100_000,
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(gm, cause):
    with pytest.raises(Refusal, match=cause):
        gm.plan(UNREADABLE[cause]())


@pytest.mark.parametrize(
    "text",
    [
        "Character Name,HP,Gear,Str\nAnn,5,—,n/a\nBob,6,None,-\n",
        "Name,HP\nAnn,5\nNAME,hp\nBob,6\n",
        "Name,HP\nAnn,5\nBob,6\nTotal HP,11\n",
        "Name,HP\nAnn,5\nBob,6\n,11\n",
    ],
)
def test_a_list_as_people_keep_it_reads_like_a_clean_one(gm, text):
    assert gm.read(text) == gm.read("Name,HP\nAnn,5\nBob,6\n")


@pytest.mark.parametrize(("numbers", "counts"), [("123", [1, 1, 1]), ("132", [1, 3, 2])])
def test_a_column_that_numbers_the_rows_is_no_count(db, numbers, counts):
    gm = Importer.in_sample("low-fantasy")
    plan = gm.plan("Number,Name,HP\n" + "".join(f"{n},Foe {n},5\n" for n in numbers), to="encounter")
    assert [arrival.count for arrival in plan.arrivals] == counts


def test_a_bonus_goes_on_the_usual_roll_and_ac_is_defense_in_freeform(gm):
    plan = gm.plan("Name,HP,AC,Init,Attack\nAnn,25,17,-1,+4\nBob,5,12,d6,4\n", to="freeform")
    ann, bob = (arrival.creature.sheet for arrival in plan.arrivals)
    assert (ann.attack, ann.initiative, ann.defense, bob.attack) == ("d20+4", "d20-1", "17", "4")
    assert [r.message for r in plan.preview.remarks] == [
        "A plain number is a fixed result. For a roll, write “d20+4”."
    ]


def test_a_small_plus_is_asked_about_and_both_answers_work(gm):
    (problem,) = gm.problems("Name,HP,Gear\nAnn,5,Longsword +1\n")
    total, magic = re.findall("“(.*?)”", problem)[1:]
    (ann,) = gm.read(f"Name,HP,Gear\nAnn,5,{total}; {magic}\n")
    assert [(gear.total, gear.data.bonus) for gear in ann.gear] == [(1, 0), (None, 1)]


def test_a_stray_quotation_mark_cannot_swallow_rows(gm):
    with pytest.raises(Refusal, match="Row 2 opens a quotation mark"):
        gm.read('Name\tHP\tNotes\nB\t4\t"Never again\nC\t3\tz\nD\t3\the is 6"\n')
    assert len(gm.read('Name,HP,Notes\nB,4,"Tall\nsly, mean, old"\n')) == 1
