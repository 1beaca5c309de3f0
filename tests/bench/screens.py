"""What is measured in a browser: keys to screens, page weight, a slow phone, and counts of inputs."""

import time
from random import Random
from statistics import median

import psutil
from playwright.sync_api import expect

from rules.systems import SYSTEM_IDS
from tests.bench.figures import Figure, p95
from tests.bench.seed import seeded
from tests.browser.pages import PHONE, GmPage

WARM_UPS = 3
# Both pages read one clock. The log, the order and the banner all come by the stream.
WATCH = """() => {
  const now = (since = performance.now()) => performance.timeOrigin + since;
  addEventListener("keydown", (event) => { window.pressed = now(event.timeStamp); }, true);
  const observer = new MutationObserver(() => { window.changed ??= now(); });
  for (const region of document.querySelectorAll("#log, #banner, #progress")) {
    observer.observe(region,
      { childList: true, subtree: true, characterData: true, attributeFilter: ["data-turn"] });
  }
  document.addEventListener("sent", () => { window.answered = now(); });
  document.addEventListener("updated", ({ detail }) => { window.bytes = new Blob([detail.html]).size + 20; });
}"""
# Asked only after a pause, so that the asking does not compete with what is being timed.
SEEN = """async () => {
  for (let tries = 0; tries < 200 && !window.changed; tries++) await new Promise((go) => setTimeout(go, 20));
  const seen = [window.pressed, window.changed, window.bytes, window.answered];
  window.changed = undefined;
  return seen;
}"""
# Enter in a form also fires a click, which has no pointer.
COUNT = """for (const name of ["keydown", "click"]) {
  addEventListener(name, (event) => { window.n += event.isTrusted && event.pointerId !== -1 }, true);
}"""
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


class Evening:
    """A GM and one phone at a generated fight."""

    def __init__(self, new_page, server, system_id, size):
        (self.fight,) = seeded(server, [[system_id, size]])["fights"]
        self.gm, self.rng = GmPage(new_page, server), Random()
        self.gm.page.goto(f"{server.url}/c/{self.fight['campaign']}/e/{self.fight['encounter']}/")
        hero = self.gm.ready()[f"#row-{self.fight['party'][0]} .who b"].text_content()
        self.phone = self.gm.phone(hero)
        self.gm[f"#row-{self.fight['party'][1]}"].click(modifiers=["Alt"])
        for page in (self.gm.page, self.phone):
            page.evaluate(WATCH)

    def time(self, kind, count):
        """Milliseconds to the GM's screen and the phone, the phone's bytes, and milliseconds to the desk."""
        gm, results = self.gm, []
        for _ in range(count + WARM_UPS):
            if kind != "next":
                gm[f"#row-{self.rng.choice(self.fight['foes'])}"].dispatch_event("click")
                gm.idle()
            if kind in ("damage", "undo"):
                gm.press("d")
                gm.type("2d6+9\n" if kind == "undo" else "2d6+9")
            gm.page.wait_for_timeout(150)
            for page in (gm.page, self.phone):
                page.evaluate("window.changed = undefined")
            gm.page.keyboard.press({"next": "n", "undo": "z"}.get(kind, "Enter"))
            gm.page.wait_for_timeout(90)
            if gm["#act"].get_attribute("data-waiting") or gm["#act-error"].text_content():
                gm.press("Escape")
                continue
            (pressed, on_gm, _, answered), (_, on_phone, sent, _) = (
                page.evaluate(SEEN) for page in (gm.page, self.phone)
            )
            results.append((on_gm - pressed, on_phone - pressed, sent, answered - pressed))
        return list(zip(*results[WARM_UPS:], strict=True))

    def close(self):
        for page in (self.gm.page, self.phone):
            page.context.close()


def latency(new_page, server, count):
    for size, gm_goal in ((8, 20), (40, 20), (200, 30), (400, None)):
        evening = Evening(new_page, server, SYSTEM_IDS[0], size)
        on_gm, on_phone, sent, on_desk = evening.time("attack", count if gm_goal else count // 4 + 2)
        yield Figure(
            f"GM's key to the player's screen, median, at {size}", median(on_phone), "ms", gm_goal and 35
        )
        yield Figure(f"GM's key to the player's screen, p95, at {size}", p95(on_phone), "ms", gm_goal and 55)
        yield Figure(f"GM's key to the GM's screen, median, at {size}", median(on_gm), "ms", gm_goal)
        yield Figure(
            f"Sent to a player for a blow on someone else, most, at {size}", max(sent) / 1000, "kB", 1.5
        )
        yield Figure(f"GM's key until the tab's own panels have followed, at {size}", median(on_desk), "ms")
        evening.close()


def kinds(new_page, server, count):
    for system_id in SYSTEM_IDS:
        evening = Evening(new_page, server, system_id, 40)
        for kind in ("attack", "damage", "undo", "next"):
            on_gm, on_phone, *_ = evening.time(kind, count // 8 + 2)
            yield Figure(
                f"{system_id}, {kind}, at 40: key to the GM's screen, median", median(on_gm), "ms", 20
            )
            yield Figure(
                f"{system_id}, {kind}, at 40: key to the player's screen, median", median(on_phone), "ms", 35
            )
        evening.close()


def cold_load(new_page, warm, *, slow=False, **options):
    """Seconds until the combatant is painted, and the kilobytes that the page fetched."""
    page = new_page(storage_state=warm.context.storage_state(), **options)
    tools, fetched = page.context.new_cdp_session(page), []
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: fetched.append(event["encodedDataLength"]))
    if slow:
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(warm.url)
    page.wait_for_selector("body[data-live] :is(.character, .row)")
    # The combatants are in the page's own HTML, so its first paint shows them.
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    page.context.close()
    return painted / 1000, sum(fetched) / 1000


def loading(new_page, server, count):
    evening = Evening(new_page, server, SYSTEM_IDS[0], 8)
    seconds = [cold_load(new_page, evening.phone, slow=True, **PHONE)[0] for _ in range(min(5, count))]
    yield Figure("Player page, cold, on a slow phone, until combatants show", median(seconds), "s", 0.8)
    yield Figure("Cold page weight, player", cold_load(new_page, evening.phone, **PHONE)[1], "kB", 50)
    yield Figure("Cold page weight, GM", cold_load(new_page, evening.gm.page)[1], "kB", 90)
    evening.close()


def inputs(new_page, server, count):
    """Each task is done, and the page itself counts the keys and clicks that it took."""
    gm = GmPage(new_page, server).campaign("Inputs")
    gm.button("New encounter").click()
    gm.page.wait_for_url("**/e/*/")
    gm.ready().page.evaluate(COUNT)

    def counted(task):
        gm.page.evaluate("window.n = 0")
        task()
        return gm.page.evaluate("window.n")

    yield Figure("Inputs to add six goblins and start", counted(lambda: gm.type("a6 gob\nn")), "", 8)
    expect(gm["[aria-current]"]).to_contain_text("Goblin 1")
    yield Figure("Inputs for a whole attack", counted(lambda: gm.press("ArrowDown", "Enter")), "", 2)
    expect(gm["#log .blow"]).to_have_count(1)
    gm.press("z", "n")
    keys = "64\n58\n1\n1\n"
    spare = counted(lambda: (gm.press("ArrowDown"), gm.type(keys))) - len(keys)
    expect(gm["#result h2"]).to_contain_text("right upper arm")
    yield Figure("Inputs for an attack with real dice, besides a number and Enter a roll", spare, "", 1)
    gm.page.goto(server.url)
    phone = new_page(**PHONE)
    phone.goto(gm.sample().link("join"))
    taps = 0
    while not phone.locator(".character").count() and taps < 5:
        with phone.expect_navigation():
            phone.get_by_role("button").first.tap()
        taps += 1
    yield Figure("Taps for a player to join, after the scan", taps, "", 1)


def recovery(new_page, server, count):
    """A frozen server is a silently dead connection, and a restarted one a broken connection."""
    evening = Evening(new_page, server, SYSTEM_IDS[0], 8)
    process, noticing, thawing, restarting = psutil.Process(server.process.pid), [], [], []

    def seconds_until(is_live):
        began = time.perf_counter()
        evening.phone.wait_for_selector("body[data-live]" if is_live else "#stale", state="visible")
        return time.perf_counter() - began

    for _ in range(min(3, count)):
        process.suspend()
        noticing.append(seconds_until(False))
        time.sleep(3)
        process.resume()
        thawing.append(seconds_until(True))
    for _ in range(min(3, count)):
        server.stop()
        time.sleep(2)
        server.start()
        restarting.append(seconds_until(True))
    yield Figure("A phone notices a silently dead stream, worst", max(noticing), "s", 5)
    yield Figure("A phone is current again once the server answers, worst", max(thawing), "s", 2)
    yield Figure("A phone is current again after a restart, worst", max(restarting), "s", 2)
    evening.close()
