import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.pages import PHONE, GmPage


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_no_screen_has_a_serious_finding(new_page, server, theme):
    findings = []

    def check(name, page):
        findings.extend(
            (name, found["id"], [node["target"] for node in found["nodes"][:3]])
            for found in Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
            if found["impact"] in ("serious", "critical")
        )

    def check_dialog(name, *keys):
        gm.press(*keys)
        gm.page.wait_for_selector("dialog[open]")
        gm.page.evaluate("document.querySelectorAll('dialog details').forEach(each => each.open = true)")
        check(name, gm.page)
        gm.press("Escape")

    gm = GmPage(new_page, server, color_scheme=theme)
    check("home", gm.page)
    fight = gm.sample().page.url
    gm.damage("Bandit 1", "40 slash torso")
    gm.damage("Ysolde", "20 slash left thigh")
    phone = gm.phone("Ysolde", color_scheme=theme)
    phone.get_by_role("button", name="Bandage").tap()
    gm.button("Approve").wait_for()
    check("fight", gm.page)
    for name, key in {"editor": "e", "adjust": "j", "initiative": "i", "keys": "?"}.items():
        check_dialog(name, key)
    gm.button("Invite players").click()
    check_dialog("invite")
    for view in ("me", "order", "log"):
        phone.locator(f"#view-{view}").check()
        check(f"phone {view}", phone)
    outside = new_page(**PHONE, color_scheme=theme)
    for which in ("join", "display"):
        outside.goto(gm.link(which))
        check(which, outside)
    hero = gm.row("Ysolde").get_attribute("id").removeprefix("row-")
    for path in (
        "log",
        "summary",
        f"sheet?who={hero}",
        "../../",
        "../../settings",
        "../../../../library/psg/",
    ):
        gm.page.goto(fight + path)
        check(path, gm.page)
    assert not findings
