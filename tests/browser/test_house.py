import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def open_settings(gm, system):
    gm.sample(system)
    gm.page.goto(gm.page.url.partition("/e/")[0] + "/settings")


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []


def test_a_new_body_is_typed_row_by_row_and_a_gap_loses_nothing(gm):
    open_settings(gm, "Freeform")
    gm.page.get_by_label("A new body").fill("Crab")
    gm.button("Make body").click()
    crab = gm["details.body"].filter(has_text="Save crab")
    crab.get_by_label("To, row 1", exact=True).fill("10")
    for number, row in enumerate([("claws", "11", "15"), ("legs", "17", "20")], 2):
        for column, value in zip(("Spot", "From", "To"), row, strict=True):
            crab.get_by_label(f"{column}, row {number}", exact=True).fill(value)
    gm.button("Save crab").click()
    expect(crab.get_by_role("alert")).to_have_text("Hit chart: row 3 leaves a gap at 16.")
    crab.get_by_label("From, row 3").fill("16")
    gm.button("Save crab").click()
    expect(crab.locator("svg text")).to_have_text(["body", "claws", "legs"])
    assert_accessible(gm.page)


def test_a_material_is_made_from_a_copy(gm):
    open_settings(gm, "Kalys")
    gm.page.get_by_label("New gear").fill("Lamellar")
    gm.page.get_by_label("Start from").select_option("material:Chain")
    with gm.page.expect_navigation():
        gm.button("Make gear").click()
    gm.page.get_by_label("Base DR").first.fill("90")
    gm.press("Tab")
    gm.page.reload()
    expect(gm.page.get_by_label("Base DR").first).to_have_value("90")
    expect(gm["#entries"]).to_contain_text("Lamellar Shirt")
    assert_accessible(gm.page)


def test_done_saves_a_chart_and_asks_before_dropping_a_faulty_one(gm):
    open_settings(gm, "Hand of Fate")
    address, asked = gm.page.url, []
    gm.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    humanoid = gm["details.body"].first
    humanoid.get_by_label("To, row 1", exact=True).fill("6")
    with gm.page.expect_event("dialog"):
        gm.page.get_by_role("link", name="Done").click()
    expect(humanoid.get_by_role("alert")).to_contain_text("gap at 7")
    humanoid.get_by_label("From, row 2", exact=True).fill("7")
    with gm.page.expect_navigation():
        gm.page.get_by_role("link", name="Done").click()
    gm.page.goto(address)
    expect(humanoid.get_by_label("To, row 1", exact=True)).to_have_value("6")
    assert asked == ["beforeunload"]


def test_typing_goes_on_after_own_gear_is_renamed(gm):
    open_settings(gm, "Freeform")
    gm.page.get_by_label("New gear").fill("Pike")
    with gm.page.expect_navigation():
        gm.button("Make gear").click()
    gm.page.get_by_label("Name in the catalog").fill("Long pike")
    gm.press("Tab")
    gm.type("4d6+2")
    gm.press("Tab")
    gm.page.reload()
    expect(gm["#entries"]).to_contain_text(re.compile(r"Long pike.*4d6\+2"))


@pytest.mark.parametrize("system", ["Hand of Fate", "Kalys"])
def test_the_settings_fit_a_phone(gm, system):
    open_settings(gm, system)
    gm.page.set_viewport_size({"width": 360, "height": 800})
    assert gm.page.evaluate("document.documentElement.scrollWidth") == 360
