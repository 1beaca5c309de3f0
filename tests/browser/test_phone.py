"""Joining, acting, and staying current."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, GmPage
from tests.server import Server


def test_a_player_attacks_and_the_gm_approves_with_one_key(gm):
    phone = gm.sample().phone("Brannoc", viewport={"width": 320, "height": 568})
    assert not phone.evaluate("isSecureContext")
    phone.get_by_role("button", name="Attack").tap()
    phone.get_by_label("Target").select_option(label="Bandit 2 · unhurt")
    phone.get_by_role("button", name="My own dice").tap()
    for faces in ({"Strike": "64"}, {"Location": "30", "Hand of Fate": "1", "Damage": "1"}):
        for label, face in faces.items():
            phone.locator(".ask").get_by_label(label).fill(face)
        phone.get_by_role("button", name="Send").tap()
    expect(phone.locator(".ask")).to_contain_text("Waiting for the GM")
    expect(gm["#tray"]).to_contain_text("Approve")
    gm.press("n")
    expect(gm["#notice"]).to_contain_text("Brannoc attacks Bandit 2")
    expect(phone.locator("#banner")).to_contain_text("You're next")
    gm.press("y")
    phone.get_by_label("Turn order").last.check()
    expect(phone.locator(".row", has_text="Bandit 2")).to_contain_text("Hurt, bleeding")
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_a_player_is_told_when_their_attack_is_declined(gm):
    phone = gm.sample().phone("Brannoc")
    for verdict, notice in (("Approve", ""), ("Decline", re.compile("Called off: Brannoc attacks"))):
        phone.get_by_role("button", name="Attack").tap()
        phone.get_by_role("button", name="Roll for me").tap()
        expect(phone.locator(".ask")).to_be_visible()
        gm.button(verdict).click()
        expect(phone.locator(".ask")).to_be_hidden()
        expect(phone.locator("#notice")).to_have_text(notice, timeout=1000)


def test_a_tap_on_a_spot_shows_its_layers(gm):
    phone = gm.sample().phone("Ysolde")
    phone.get_by_role("button", name="torso", exact=True).tap()
    expect(phone.locator("dialog")).to_contain_text("Padded, torso")


def test_the_shield_is_the_players_choice_or_else_the_gms(gm):
    gm.sample("Low Fantasy").damage("Hedda", "9")
    expect(gm["#desk"]).to_contain_text("Take the hit")
    gm.press("Escape")
    phone = gm.phone("Hedda")
    expect(gm["#phones"]).to_have_text("1 phone")
    gm.damage("Hedda", "9")
    expect(gm["#tray"]).to_contain_text("Waits for Hedda")
    phone.get_by_role("button", name="Block it").tap()
    expect(gm["#tray"]).to_be_hidden()
    expect(phone.locator(".vitals")).to_contain_text("damaged")


def test_a_taken_character_needs_approval_and_a_removed_phone_is_cut_off(gm):
    first, second = gm.sample().phone("Ysolde"), gm.phone("Ysolde")
    expect(second.locator("#me")).to_contain_text("Waiting for the GM")
    gm.button("Let in").click()
    expect(second.locator(".life-now")).to_contain_text("38")
    expect(first.locator("body")).to_contain_text("no longer works")
    gm.button("Invite players").click()
    gm.button("Remove", exact=True).click()
    expect(second.locator("body")).to_contain_text("no longer works")


def test_a_phone_says_that_it_is_offline_and_then_catches_up(gm):
    phone = gm.sample().phone("Ysolde")
    phone.context.set_offline(True)
    expect(phone.locator("#stale")).to_be_visible()
    gm.damage("Ysolde", "5 slash neck")
    phone.context.set_offline(False)
    expect(phone.locator(".card")).to_contain_text("Neck")
    expect(phone.locator("#stale")).to_be_hidden()


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


def test_everyone_carries_on_after_a_restart_and_undo_does_too(new_page, own_server):
    gm = GmPage(new_page, own_server).sample()
    phone = gm.phone("Ysolde")
    gm.damage("Ysolde", "5 slash neck")
    own_server.stop()
    expect(phone.locator("#stale")).to_be_visible()
    gm.press("n")
    expect(gm["#notice"]).to_contain_text("No answer")
    own_server.start()
    gm.ready().press("z")
    expect(phone.locator(".life-now b")).to_have_text("38")
    expect(phone.locator("#stale")).to_be_hidden()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a way to freeze a process")
def test_a_silently_dead_stream_is_noticed(new_page, own_server):
    gm = GmPage(new_page, own_server).sample()
    phone = gm.phone("Ysolde")
    own_server.process.send_signal(signal.SIGSTOP)
    try:
        for page in (phone, gm.page):
            expect(page.locator("#stale")).to_be_visible()
    finally:
        own_server.process.send_signal(signal.SIGCONT)
    gm.damage("Ysolde", "5 slash neck")
    expect(phone.locator(".card")).to_contain_text("Neck")


def test_the_display_follows_the_fight_without_its_secrets(gm, new_page):
    display = new_page()
    display.goto(gm.sample().link("display"))
    gm.press("n")
    gm.damage("Bandit chief", "20 slash neck")
    expect(display.locator("#banner h1")).to_have_text("Hooded man")
    expect(display.locator("#result")).to_contain_text("neck")
    assert "chief" not in display.content()


def test_a_stranger_on_the_network_gets_nothing(gm, new_page):
    stranger = new_page(**PHONE)
    assert stranger.goto(gm.sample().page.url).status == 403
    assert stranger.goto(gm.server.url).status == 403
