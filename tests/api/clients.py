"""A program that calls the API with a GM's token, through Django's test client."""

import json
import re
from importlib import import_module
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.test import Client

from tests.web.clients import Visitor
from tracker.services import tokens

SIDES = ("party", "foes")


def every_call(ids):
    import_module("tracker.urls")  # it registers the converter for ids
    for pattern in import_module("tracker.api.urls").v1:
        path = re.sub(r"<\w+:(\w+)>", lambda named: ids.get(named[1], "0" * 16), str(pattern.pattern))
        yield from ((method, path) for method in pattern.callback.methods)


class Program:
    """Paths are relative to /api/v1/."""

    def __init__(self, username="GM"):
        self.user = User.objects.get_or_create(username=username)[0]
        self.token = tokens.create(self.user, "Tests")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def send(self, method, path, body=None, key="", content_type="application/json"):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.generic(method, f"/api/v1/{path}", content, content_type, headers=headers)

    def ok(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, body=None, **options):
        return self.ok("POST", path, body, **options)

    def refused(self, method, path, body=None, **options):
        """The status, and the field that the error names."""
        response = self.send(method, path, body, **options)
        assert response.json()["message"]
        return response.status_code, response.json()["field"]


class Sample(Program):
    """In a running sample fight. `at` is the campaign's path."""

    def __init__(self, system="hand-of-fate", username="GM"):
        super().__init__(username)
        campaign = self.post("samples", {"system": system})
        self.campaign_id, self.encounter_id = campaign["id"], campaign["encounter"]
        self.at = f"campaigns/{self.campaign_id}"
        rows = self.get(f"{self.at}/encounters/{self.encounter_id}")["order"]
        self.hero, self.foe = (
            min((r["name"], r["id"]) for r in rows if r["side"] == side)[1] for side in SIDES
        )
        self.attack = {"action": "attack", "actors": [self.hero], "targets": [self.foe]}

    def do(self, action, target=None, **inputs):
        body = {"action": action, "targets": [target] if target else [], "inputs": inputs}
        return self.post(f"{self.at}/commands", body)

    def combatant(self, combatant_id):
        return self.get(f"{self.at}/combatants/{combatant_id}")

    def phone(self):
        """One that has tapped the hero, and is let in if the invitation is open."""
        phone = Visitor()
        phone.ok(urlsplit(self.get(f"{self.at}/links")["join"]).path, character=self.hero)
        phone.base = f"/play/{self.campaign_id}/"
        return phone

    def one_of_everything(self):
        """A real id for each name that a path can hold."""
        self.phone()
        (phone,) = self.get(f"{self.at}/phones")["results"]
        return {
            "system_id": self.get(self.at)["system"],
            "campaign_id": self.campaign_id,
            "encounter_id": self.encounter_id,
            "combatant_id": self.hero,
            "entry_id": self.do("damage", self.hero, amount=9)["entry"]["id"],
            "waiting_id": self.post(f"{self.at}/commands", self.attack | {"own_dice": True})["waiting"]["id"],
            "creature_id": self.post(f"{self.at}/combatants/{self.foe}/save")["id"],
            "phone_id": phone["id"],
            "claim_id": next(iter(phone["asking_for"])),
        }
