from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_the_average_wound_follows_the_form_and_holds_up_no_attack(gm):
    gm.sample().pick("Bandit 2")
    expect(gm["#average"]).to_contain_text("average wound", use_inner_text=True)
    gm["#act"].get_by_label("Modifier").fill("-900")
    expect(gm["#average"]).to_contain_text("average wound 0.0", use_inner_text=True)

    with gm.page.expect_request("**/average?*"):
        held = []
        gm.page.route("**/average?*", lambda route: held.append(route))
        gm["#act"].get_by_label("Modifier").fill("900")
    expect(gm["#average span"]).to_be_hidden()
    gm.press("Enter")
    expect(gm["#result"]).to_contain_text("wound")
    held[0].abort()


def test_a_forecast_can_be_canceled_and_compared(gm):
    gm.sample().menu("Forecast")
    gm.page.get_by_text("More").click()
    gm.page.get_by_label("Fights", exact=True).fill("10000")
    gm.button("Forecast").click()
    expect(gm["#count"]).to_contain_text("of 10,000 fights")
    expect(gm[".chance"]).to_contain_text("to win")
    gm.button("Cancel").click()
    expect(gm["#count"]).to_contain_text("Canceled")

    bandits = gm.page.get_by_label("Bandit", exact=True)
    bandits.fill("900")
    bandits.press("Enter")
    expect(gm["#forecast .error"]).to_contain_text("from 0 to 500")
    gm.page.get_by_label("Fights", exact=True).fill("20")
    bandits.fill("15")
    bandits.press("Enter")
    expect(gm["#count"]).to_have_text("40 of 40 fights")
    expect(gm[".verdict"].last).to_contain_text("worse for the party")
    assert not Axe().run(gm.page).response["violations"]
