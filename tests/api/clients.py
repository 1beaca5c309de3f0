"""A program that calls the API with a GM's token, through Django's test client."""

import json

from django.contrib.auth.models import User
from django.test import Client

from tracker.services import tokens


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
