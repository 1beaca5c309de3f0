from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [found["id"] for found in violations if found["impact"] in ("serious", "critical")]


def test_pasted_rows_are_put_right_previewed_imported_and_taken_back(gm):
    gm.sample("Low Fantasy").menu("Import a roster")
    rows = gm.page.get_by_label("Or paste rows")
    rows.fill("Name\tHP\tGear\nZoë\t14\tLongswrod")
    gm.button("Preview").click()
    expect(gm["#outcome"]).to_contain_text("The nearest is “Longsword”")
    rows.fill(rows.input_value().replace("swrod", "sword"))
    gm.button("Preview").click()
    expect(gm["#outcome"]).to_contain_text("1 creature for Moonrise at the old mill")
    assert not serious_findings(gm.page)
    gm.button("Import", exact=True).click()
    gm["#outcome"].get_by_role("link", name="Open").click()
    expect(gm.ready().row("Zoë")).to_be_visible()
    gm.menu("Import a roster")
    gm.button("Take back").click()
    expect(gm["#recent"]).to_contain_text("taken back")


def test_an_exported_campaign_is_imported_and_a_wrong_file_is_named(gm):
    gm.sample("Kalys")
    with gm.page.expect_download() as download:
        gm.menu("Export the campaign")
    gm.page.goto(f"{gm.server.url}/import")
    file = gm["input[type=file]"]
    file.set_input_files({"name": "map.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"})
    expect(gm["#import .error"]).to_contain_text("This is a PDF")
    file.set_input_files(download.value.path())
    gm.button("Import", exact=True).click()
    gm["#outcome"].get_by_role("link", name="Open").click()
    expect(gm.ready().row("Dame Orsolya")).to_be_visible()
