"""Accounts, invitations and co-GMs on a hosted Woundbook."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.web.clients import Gm, Visitor, words
from tracker import access
from tracker.access import Audience
from tracker.models import AccountLink, Attempt
from tracker.services import accounts, sign_in, throttle

PASSWORD = "a long way to the ford"


@pytest.fixture(autouse=True)
def hosted(db, settings):
    settings.PUBLIC_URL = "http://testserver"


def welcomed(code, name="ann", password=PASSWORD, again=None):
    visitor = Visitor()
    return visitor, visitor.post(f"/welcome/{code}", name=name, password=password, again=again or password)


@pytest.fixture
def ann():
    return welcomed(accounts.invite(None, as_admin=True))[0]


def signs_in(name="ann", password=PASSWORD, address="127.0.0.1"):
    data = {"name": name, "password": password}
    return Visitor().client.post("/sign-in", data, REMOTE_ADDR=address).status_code


def invitation_from(admin):
    return re.search(r"/welcome/([\w-]+)", admin.ok("/account/invitations").text)[1]


def test_a_stranger_gets_the_sign_in_form(client):
    assert client.get("/").url == "/sign-in"
    asked = client.get(Gm.in_sample().base)
    assert (asked.status_code, "Sign in" in words(asked)) == (403, True)


def test_sign_up_is_closed_until_opened_and_then_rationed(settings):
    def sign_up(name):
        return Visitor().post("/sign-up", name=name, password=PASSWORD, again=PASSWORD).status_code

    assert sign_up("bob") == 403
    settings.OPEN_SIGN_UP = True
    assert [sign_up(f"bob{n}") for n in range(6)] == [200] * 5 + [429]
    assert not User.objects.filter(is_staff=True).exists()


def test_an_invitation_makes_one_account_which_cannot_invite(ann):
    code = invitation_from(ann)
    assert Visitor().get(f"/welcome/{code}").status_code == 200
    bob, _ = welcomed(code, "bob")
    assert bob.get("/account").status_code == 200
    assert bob.post("/account/invitations").status_code == 404
    assert welcomed(code, "cy")[1].status_code == 404
    assert code not in str(AccountLink.objects.values())


def test_a_withdrawn_or_old_invitation_makes_none(ann):
    withdrawn = invitation_from(ann)
    ann.ok("/account/invitations", withdraw=AccountLink.objects.get().id)
    old = invitation_from(ann)
    AccountLink.objects.update(expires_at=timezone.now())
    assert [welcomed(code, "bob")[1].status_code for code in (withdrawn, old)] == [404, 404]


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"name": "ANN"}, "name"), ({"name": "<b>"}, "name"), ({"name": ""}, "name"),
        ({"name": "b" * 41}, "name"), ({"password": "short"}, "password"),
        ({"password": "password123"}, "password"), ({"password": "xy" * 101}, "password"),
        ({"again": "another"}, "again"),
    ],
)  # fmt: skip
def test_a_refused_name_or_password_names_its_field_and_spares_the_link(ann, given, field):
    code = invitation_from(ann)
    assert welcomed(code, **{"name": "bob"} | given)[1].json()["field"] == field
    assert welcomed(code, "bob")[1].status_code == 200


def test_signing_in_takes_the_right_password_and_an_active_account(ann):
    assert [signs_in(" Ann "), signs_in(password="wrong"), signs_in("nobody")] == [200, 422, 422]
    assert signs_in(sign_in.laptop_user().username, "") == 422
    User.objects.update(is_active=False)
    assert signs_in() == 422


def test_guessing_is_throttled_for_a_while_without_locking_the_gm_out_elsewhere(ann):
    assert [signs_in(name, "wrong") for name in ("ann", "ANN") * 3] == [422] * 5 + [429]
    assert signs_in() == 429
    assert signs_in(address="127.0.0.2") == 200
    Attempt.objects.update(made_at=timezone.now() - throttle.WINDOW - timedelta(seconds=1))
    assert signs_in() == 200


def test_many_names_from_one_address_and_many_addresses_at_one_name_are_throttled(ann, monkeypatch):
    monkeypatch.setattr(throttle, "MAX_FOR_ADDRESS", 3)
    monkeypatch.setattr(throttle, "MAX_FOR_NAME", 3)
    assert [signs_in(f"name{n}") for n in range(4)] == [422] * 3 + [429]
    assert [signs_in("ann", "wrong", f"127.0.1.{n}") for n in range(4)] == [422] * 3 + [429]


def streaming(visitor, campaign):
    audience = Audience(campaign.id, "gm", str(campaign.owner_id), session=visitor.client.session.session_key)
    return lambda: access.viewer_for(campaign, audience) is not None


def test_a_new_password_signs_out_other_devices_and_ends_their_streams(ann):
    tablet, new = Gm.in_sample(username="ann"), {"password": "over the hills", "again": "over the hills"}
    is_streaming, device_link = streaming(tablet, tablet.campaign), sign_in.new_token(tablet.user)
    assert ann.post("/account/password", new, present="wrong").json()["field"] == "present"
    assert is_streaming()
    ann.ok("/account/password", new, present=PASSWORD)
    assert not is_streaming()
    assert (ann.get("/account").status_code, tablet.get().status_code) == (200, 403)
    assert sign_in.redeem(device_link) is None
    assert (signs_in(), signs_in(password="over the hills")) == (422, 200)


def test_signing_out_ends_that_browsers_streams():
    gm = Gm.in_sample()
    is_streaming = streaming(gm, gm.campaign)
    gm.ok("/sign-out")
    assert (gm.get().status_code, is_streaming()) == (403, False)


def test_a_reset_link_sets_the_password_of_its_own_account_once(ann):
    replaced, code = (accounts.reset_password(accounts.named("ann")) for _ in range(2))
    assert welcomed(replaced)[1].status_code == 404
    assert [welcomed(code, "bob", "over the hills")[1].status_code for _ in range(2)] == [200, 404]
    assert (signs_in(password="over the hills"), ann.get("/account").status_code) == (200, 403)


def test_a_link_for_another_device_works_once():
    link = re.search(r"/sign-in/[\w-]+", Gm().ok("/device-link").text)[0]
    assert [Visitor().get(link).status_code for _ in range(2)] == [302, 403]


def test_a_co_gm_runs_the_fight_under_their_own_name_until_removed():
    owner = Gm.in_sample()
    bob, page = Gm("bob").open(owner.campaign_id, owner.encounter_id), f"/c/{owner.campaign_id}/co-gms"
    assert "no account" in owner.post(page, name="nobody").json()["message"]
    owner.ok(page, name="Bob")
    assert owner.campaign.name in words(bob.client.get("/"))
    bob.do("next")
    assert owner.campaign.journal.latest("number").author == "bob"
    assert bob.post(page, name=Gm("cy").user.username).status_code == 404
    owner.ok(page, remove="bob")
    assert bob.get().status_code == 404
    assert access.viewer_for(owner.campaign, Audience(owner.campaign_id, "gm", str(bob.user.pk))) is None


def test_a_co_gm_can_leave_but_not_remove_another():
    owner, bob, cy = Gm.in_sample(), Gm("bob"), Gm("cy")
    owner.campaign.co_gms.add(bob.user, cy.user)
    page = f"/c/{owner.campaign_id}/co-gms"
    assert bob.post(page, remove="cy").status_code == 404
    bob.ok(page, remove="bob")
    assert list(owner.campaign.co_gms.all()) == [cy.user]
