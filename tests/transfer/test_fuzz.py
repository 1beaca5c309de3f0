"""Whatever comes in is refused with a reason, or is taken and breaks nothing afterward."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.transfer.importer import FILES, Importer, workbook
from tracker.store.loading import party_ids

DEPTH = int(os.environ.get("WOUNDBOOK_TEST_FUZZ", "1"))  # how many times the usual number of files
ODD_VALUES = [
    None, True, 0, -1, 7, 2**31, 10**30, 0.5, 1e300, "", " ", "x", "head", "2d6", "0" * 16, "\0",
    "y" * 20_000, [], [[]], ["x"], [{}], {}, {"x": 1},
]  # fmt: skip
ODD_BYTES = [b"", b'"', b",", b";", b"\n", b"\r", b"\0", b"\xff", b"[", b"]", b":", b"+", b"9" * 5000, b"\\"]


@settings(max_examples=300)
@given(st.text("0123456789dD%+-− ", max_size=14) | st.text(max_size=70))
def test_any_text_is_refused_or_is_dice_that_print_as_they_parse(text):
    try:
        parsed = dice.parse(text)
    except Refusal:
        return
    assert re.fullmatch(r"\s*[0-9dD%+− -]+\s*", text)
    assert len(parsed.sides) <= dice.MAX_DICE
    assert parsed.lowest <= parsed.highest
    assert dice.parse(str(parsed)) == parsed


def places(node, kind=()):
    """Each value's container and key, with a path that is the same for all the values of one field."""
    for key in node if isinstance(node, dict) else range(len(node)):
        path = (*kind, "*" if isinstance(key, int) or len(key) == 16 else key)
        yield path, node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key], path)


def with_an_odd_value(data, rng):
    content, by_path = json.loads(data), {}
    for path, node, key in places(content):
        by_path.setdefault(path, []).append((node, key))
    node, key = rng.choice(rng.choice(list(by_path.values())))
    alike = [value for value in ODD_VALUES if type(value) is type(node[key])]
    if rng.random() < 0.15:
        del node[key]
    else:
        node[key] = rng.choice(alike if alike and rng.random() < 0.7 else ODD_VALUES)
    return json.dumps(content).encode()


def with_odd_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data = data[:at] + rng.choice(ODD_BYTES) + data[at + rng.choice([0, 1, 1, 9]) :]
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


def survivors(gm, mutants, to):
    """Imports each, and yields the record of those that are taken. Each is rolled back afterward."""
    for mutant in mutants:
        with transaction.atomic():
            record = None
            with suppress(Refusal):
                record = gm.bring(mutant, to)
            if record:
                yield record
            transaction.set_rollback(True)


def open_library(gm, record):
    pages = [f"/library/{record.system}/{page}" for page in ("", "export")]
    return [gm.get(page).status_code for page in (*pages, *(f"/creature/{i}/" for i in record.creatures))]


def open_campaign(gm):
    fights = gm.campaign.encounters.exclude(status="deleted").values_list("id", flat=True)
    gm.open(gm.campaign_id, next(iter(fights), ""))
    pages = ["", "log", "summary", f"/c/{gm.campaign_id}/export"]
    pages += [f"editor?who={who}" for who in party_ids(gm.campaign)[:1]]
    return [gm.client.get(page if page.startswith("/") else gm.base + page).status_code for page in pages]


SAMPLES = [
    ("roster.csv", with_odd_bytes),
    ("srd.json", with_odd_bytes),
    ("srd.json", with_an_odd_value),
    ("improved-initiative.json", with_an_odd_value),
    ("library-v1.json", with_an_odd_value),
]


@pytest.mark.parametrize(("name", "mutate"), SAMPLES)
def test_a_mangled_list_of_creatures_breaks_no_page(gm, name, mutate):
    tries = 20 * DEPTH
    rng, data = Random(name), (FILES / name).read_bytes()
    mutants = (mutate(data, rng) for _ in range(tries))
    statuses = [open_library(gm, record) for record in survivors(gm, mutants, "low-fantasy")]
    assert 0 < len(statuses) < tries
    assert {status for each in statuses for status in each} == {200}


def test_a_mangled_workbook_is_refused_or_read_right(gm):
    tries = 30 * DEPTH
    rng, data = Random(0), workbook(Foes=[["Name", "HP"], ["Old Tom", 14]])
    read = [
        list(gm.shelved) for _ in survivors(gm, (with_odd_bytes(data, rng) for _ in range(tries)), "kalys")
    ]
    assert len(read) < tries
    assert all(names == ["Old Tom"] for names in read)


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_a_mangled_campaign_breaks_no_page(db, system_id):
    tries = 8 * DEPTH
    gm, rng = Importer.in_sample(system_id).play(10), Random(system_id)
    data = gm.export()
    for _ in survivors(gm, (with_an_odd_value(data, rng) for _ in range(tries)), system_id):
        assert max(open_campaign(gm)) < 400
        if gm.encounter_id:
            gm.play(3)
