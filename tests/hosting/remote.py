"""A GM who uses a real server over HTTP, and a look into its database from outside."""

import json
import re
import sqlite3
import time
from contextlib import closing, contextmanager

import httpx
import psycopg

TARGETS = 3
GAME_TABLES = {
    "encounter": "encounter", "seat": "seat", "combatant": "combatant", "armor": "armorpiece", "gear": "gear",
    "wounds": "wound",
}  # fmt: skip


def rows(server, sql):
    url = server.env["DATABASE_URL"]
    with closing(psycopg.connect(url) if url else sqlite3.connect(server.database_file)) as database:
        cursor = database.execute(sql)
        return [dict(zip([column[0] for column in cursor.description], row, strict=True)) for row in cursor]


def change(server, sql):
    url = server.env["DATABASE_URL"]
    with closing(psycopg.connect(url) if url else sqlite3.connect(server.database_file)) as database:
        database.execute(sql)
        database.commit()


def eventually(attempt, seconds=30):
    """The first true result."""
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Remote:
    def __init__(self, server, url=None, verify=False):
        self.server = server
        self.http = httpx.Client(base_url=url or server.url, timeout=30, trust_env=False, verify=verify)

    def open(self, address):
        response = self.http.get(address, follow_redirects=True)
        self.csrf = re.search(r'name="csrf" content="(\w+)"', response.text)[1]
        return response

    def post(self, address, **data):
        origin = str(self.http.base_url).rstrip("/")
        headers = {"HX-Request": "true", "X-CSRFToken": self.csrf, "Origin": origin}
        return self.http.post(address, data=data, headers=headers)

    def start_fight(self):
        """The sample fight, with some ogres who can take any number of blows."""
        self.base = self.post("/campaigns/sample", system="hand-of-fate").headers["HX-Redirect"]
        self.campaign_id = self.base.split("/")[2]
        self.post(self.base + "add", text=f"{TARGETS} Ogre 99999").raise_for_status()
        self.ogres = [row["id"] for row in self.own_rows("combatant") if row["name"].startswith("Ogre")]
        return self

    def own_rows(self, table):
        return rows(self.server, f"SELECT * FROM tracker_{table} WHERE campaign_id = '{self.campaign_id}'")

    def strike(self, size):
        """One command that wounds every ogre. Its size is also its request id, so it can be traced."""
        blow = {"action": "damage", "targets": ",".join(self.ogres), "in.amount": f"{size} slash neck"}
        return self.post(self.base + "command", request_id=size, **blow)

    def blows(self):
        """The sizes of the blows that have fallen, each checked to have fallen whole and once."""
        sizes = {ogre: [] for ogre in self.ogres}
        for wound in rows(self.server, f"SELECT * FROM tracker_wound WHERE combatant_id IN {(*sizes,)}"):
            sizes[wound["combatant_id"]].append(wound["size"])
        first, *others = map(sorted, sizes.values())
        assert all(other == first for other in others)
        assert len(set(first)) == len(first) == len(self.own_rows("receipt"))
        assert len(self.own_rows("journalentry")) == len(first) + 2  # after the sample and the ogres
        return set(first)

    def invitation(self):
        """The addresses for players and for the display."""
        dialog = self.post(self.base + "invite").text
        return [re.search(rf"/{kind}/[\w-]+/?", dialog)[0] for kind in ("join", "display")]

    @contextmanager
    def stream(self, address=None):
        with self.http.stream("GET", address or self.base + "stream") as response:
            response.raise_for_status()
            stream = Stream(response.iter_text())
            stream.until("event:update")
            yield stream

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()


class Stream:
    def __init__(self, chunks):
        self.chunks, self.unread = chunks, ""

    def until(self, wanted):
        def has_come():
            while wanted not in self.unread and (chunk := next(self.chunks)):
                self.unread += chunk
                if "event:ping" in chunk:
                    break
            return wanted in self.unread

        eventually(has_come)
        self.unread = self.unread.partition(wanted)[2]


@contextmanager
def gm_in_fight(server):
    with Remote(server) as gm:
        gm.open(server.link)
        yield gm.start_fight()


def assert_rows_match_journal(server):
    """Builds every game row from the journal alone. A half-applied command would make the two differ."""
    expected = {table: {} for table in GAME_TABLES}
    for entry in rows(server, "SELECT diff FROM tracker_journalentry WHERE state = 'done' ORDER BY number"):
        for table, row_id, _, after, _ in json.loads(entry["diff"]):
            before = expected[table].pop(row_id, {})
            if after is not None:
                expected[table][row_id] = before | after
    for table, name in GAME_TABLES.items():
        stored = {row["id"]: row for row in rows(server, f"SELECT * FROM tracker_{name}")}
        assert stored.keys() == expected[table].keys()
        for row_id, row in expected[table].items():
            for column, value in row.items():
                found = stored[row_id][column]
                assert (json.loads(found) if isinstance(value, list | dict) else found) == value
