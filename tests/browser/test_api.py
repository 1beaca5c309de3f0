from playwright.sync_api import expect


def test_a_new_token_works_in_the_reference(new_page, server):
    page = new_page()
    page.goto(server.link)
    page.goto(f"{server.url}/api/tokens")
    page.get_by_label("What it is for").fill("Chat bot")
    page.get_by_role("button", name="Create token").click()
    token = page.get_by_label("Token", exact=True).input_value()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("Check a token").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"user": "GM"')
