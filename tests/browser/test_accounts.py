"""Accounts and co-GMs on a hosted Woundbook."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.server import Server

PASSWORD = "a long way to the ford"


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    assert not [each["id"] for each in found if each["impact"] in ("serious", "critical")]


def make_account(page, link, name):
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("The same again").fill("a slip of the hand")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The two passwords differ.")).to_be_visible()
    page.get_by_label("The same again").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Create campaign")).to_be_visible()


def test_an_invited_gm_becomes_a_co_gm_and_is_shut_out_when_removed(new_page, tmp_path):
    public = "http://localhost"
    with Server(tmp_path / "data", env={"WOUNDBOOK_URL": public}) as server:
        ann, bob = new_page(), new_page()
        make_account(ann, server.run("invite", "--admin").stdout.strip().replace(public, server.url), "ann")
        ann.get_by_role("button", name="Hand of Fate sample fight").click()
        ann.wait_for_selector("body[data-live]")
        fight = ann.url
        ann.goto(f"{server.url}/account")
        ann.get_by_role("button", name="Make an invitation").click()
        invitation = ann.get_by_label("Send this link").input_value()
        assert_accessible(ann)
        make_account(bob, invitation.replace("localhost", "127.0.0.1"), "bob")
        ann.goto(fight.partition("/e/")[0] + "/co-gms")
        ann.get_by_label("Account name").fill("bob")
        ann.keyboard.press("Enter")
        remove = ann.get_by_role("button", name="Remove bob")
        expect(remove).to_be_visible()

        bob.goto(f"{server.url}/account")
        bob.get_by_role("button", name="Sign out").click()
        bob.wait_for_url("**/sign-in")
        bob.goto(fight)
        assert_accessible(bob)
        bob.get_by_label("Name").fill("bob")
        bob.get_by_label("Password").fill(PASSWORD)
        bob.keyboard.press("Enter")
        bob.wait_for_selector("body[data-live]")
        remove.click()
        expect(bob.locator("#order")).to_have_count(0)
    assert not server.errors.read_text()
