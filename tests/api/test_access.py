"""Every call in the URL table, so that a new one cannot be forgotten."""

import re

from django.test import Client

from tests.api.clients import Program, every_call
from tests.web.clients import Gm, Visitor, words
from tracker.models import ApiToken, Campaign


def test_only_a_live_token_gets_in(api):
    calls = list(every_call(api.one_of_everything()))
    revoked, disabled = Program(), Program("Left")
    ApiToken.objects.filter(user=api.user).latest("created_at").delete()
    disabled.user.is_active = False
    disabled.user.save()
    for client in (Client(), Gm().client, api.phone().client, revoked.client, disabled.client):
        for method, path in calls:
            response = client.generic(method, f"/api/v1/{path}")
            assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer"), path


def test_another_gm_finds_nothing(api):
    ids, other = api.one_of_everything(), Program("Other")
    private = [
        call for call in every_call(ids) if ids["campaign_id"] in call[1] or ids["creature_id"] in call[1]
    ]
    assert len(private) > 30
    for method, path in private:
        body = {"action": "edit"} if path.startswith("creatures/") else None
        assert other.refused(method, path, body) == (404, ""), path
    assert other.get("campaigns")["results"] == []
    assert not any(listed["own"] for listed in other.get("library/hand-of-fate")["results"])


def test_ids_from_another_campaign_reach_nothing(api):
    ids, other = api.one_of_everything(), Program("Other")
    own = other.post("samples", {"system": "hand-of-fate"})["id"]
    bodies = {"claims": {"approved": True}, "corrections": {"rulings": {"struck": 1}}}
    before = api.get(api.at)
    for method, path in every_call(ids | {"campaign_id": own}):
        if own in path and len(re.findall("[0-9a-f]{16}", path)) > 1:
            body = next((body for word, body in bodies.items() if word in path), None)
            assert other.refused(method, path, body)[0] in (400, 404, 422), path
    assert other.refused("POST", f"campaigns/{own}/commands", api.attack) == (422, "targets")
    assert api.get(api.at) == before


def test_a_co_gm_runs_the_game_but_cannot_delete_it(api):
    second = Program("Second")
    Campaign.objects.get(id=api.campaign_id).co_gms.add(second.user)
    assert second.post(f"{api.at}/commands", {"action": "next"})["entry"]["author"] == "Second"
    assert second.refused("DELETE", api.at) == (404, "")


def test_a_token_is_shown_once_and_works_until_revoked(db):
    gm = Gm()
    token = re.search(r"wb_[\w-]+", words(gm.ok("/api/tokens", name="<b>Bot</b>")))[0]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert "never used" in words(gm.get("/api/tokens"))
    assert program.get("/api/v1/").json()["user"] == "GM"
    page = gm.get("/api/tokens")
    assert "<b>Bot</b>Created" in words(page)
    assert "last used" in words(page)
    assert token not in page.content.decode() + str(list(ApiToken.objects.values()))
    revoke = f"/api/tokens/{ApiToken.objects.get().id}/revoke"
    Gm("Other").post(revoke)
    assert program.get("/api/v1/").status_code == 200
    gm.ok(revoke)
    assert program.get("/api/v1/").status_code == 401


def test_only_a_signed_in_gm_makes_tokens(db):
    program = Program()
    assert program.client.post("/api/tokens", {"name": "More"}).status_code == 403
    assert Visitor().post("/api/tokens", name="More").status_code == 403
    assert Gm().post("/api/tokens", name=" ").json()["field"] == "name"
    assert ApiToken.objects.count() == 1
