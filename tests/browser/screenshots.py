"""Makes the manual's pictures from the running product."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import LAPTOP
from tests.browser.pages import GmPage
from tests.server import Server, launch_chromium

IMAGES = Path("docs/images")


def play(gm):
    phone = gm.sample().phone("Ysolde", device_scale_factor=1.5)
    gm.damage("Ysolde", "14 pierce torso")
    gm.act_as("Bandit chief")
    gm.damage("Ysolde", "23 slash left thigh")
    gm.damage("Bandit 2", "9 slash torso")
    gm.damage("Bandit 3", "30 crush head")
    gm.pick("Bandit 1")
    gm.press("c")
    gm.type("prone\n")
    gm.press(*"n" * 7)
    expect(phone.locator("#banner")).to_contain_text("Round 2")
    phone.screenshot(path=IMAGES / "phone.png")
    gm.press("n", "n")
    gm.pick("Bandit 2")
    gm.type("64\n58\n4\n3\n1\n")
    expect(gm["#average"]).to_contain_text("average")
    gm.page.screenshot(path=IMAGES / "gm.png")
    gm.menu("End the fight")
    gm.button("End as they are").click()
    gm.page.get_by_role("link", name="To the party").click()
    gm.ready().page.screenshot(path=IMAGES / "party.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as driver,
    ):
        chromium = launch_chromium(driver)
        play(
            GmPage(lambda **own: chromium.new_context(**LAPTOP | own, color_scheme="dark").new_page(), server)
        )
