"""The screens as a user works them."""

from playwright.sync_api import expect

from tests.server import PLAIN_HOST

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


class GmPage:
    def __init__(self, new_page, server, **options):
        self.new_page, self.server, self.page = new_page, server, new_page(**options)
        self.page.goto(server.link)
        self.page.goto(server.url)

    def sample(self, system="Hand of Fate"):
        self.button(f"{system} sample fight").click()
        return self.ready()

    def campaign(self, name, system="Hand of Fate"):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Rule system").select_option(label=system)
        self.button("Create campaign").click()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body.gm[data-live]")
        return self

    def idle(self):
        """Until every key pressed so far has been answered."""
        self.page.wait_for_selector("body:not([data-busy])", state="attached")

    def button(self, name, exact=False):
        return self.page.get_by_role("button", name=name, exact=exact).first

    def row(self, name):
        return self.page.locator(".row").filter(has=self.page.get_by_text(name, exact=True))

    def hp(self, name):
        return self.row(name).locator(".hp b")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.idle()

    def type(self, text):
        self.page.keyboard.type(text)
        self.idle()

    def pick(self, name, *more):
        self.row(name).click()
        for other in more:
            self.row(other).click(modifiers=["Shift"])
        self.idle()

    def act_as(self, name):
        self.pick(name)
        self.press("t")

    def choose(self, label, option):
        """In the action panel."""
        self["#act"].get_by_label(label).first.select_option(option)
        self.idle()

    def damage(self, name, phrase):
        self.pick(name)
        self.press("d")
        self.type(f"{phrase}\n")

    def menu(self, item):
        self[".top .menu summary"].click()
        self[".top .menu"].get_by_text(item).click()

    def link(self, which):
        """As a phone would have it: over plain HTTP, by a name that is no secure context."""
        self.button("Invite players").click()
        link = self[f"#{which}-link"].get_attribute("href")
        self.press("Escape")
        return link.replace("127.0.0.1", PLAIN_HOST)

    def phone(self, name, **options):
        phone = self.new_page(**PHONE | options)
        phone.goto(self.link("join"))
        phone.get_by_role("button", name=name).tap()
        expect(phone.locator("body[data-live]")).to_be_attached()
        return phone
