"""The GM's screen, with a phone watching."""

import re

import pytest
from playwright.sync_api import expect

from rules.systems import SYSTEM_IDS, system_named
from tests.browser.pages import GmPage


def test_a_phone_shows_each_wound_as_it_lands(gm):
    phone = gm.sample().phone("Ysolde")
    expect(phone.locator("#banner")).to_contain_text("Your turn")
    expect(gm["#phones"]).to_have_text("1 phone")
    gm.damage("Ysolde", "12 slash to the neck")
    expect(phone.locator(".card")).to_contain_text("Neck, 11")
    expect(phone.locator("[data-spot=neck]")).to_have_class(re.compile("grave"))
    gm.press(*"n" * 8)
    expect(phone.locator(".life-now b")).to_have_text("26")
    gm.press("z")
    expect(phone.locator(".life-now b")).to_have_text("27")
    gm.press("Shift+Z")
    expect(gm.hp("Ysolde")).to_have_text("26")


def test_a_whole_attack_is_a_target_and_enter(gm):
    gm.sample().row("Bandit 1").click()
    gm.press("Enter")
    expect(gm["#log .blow"]).to_contain_text("Ysolde")
    expect(gm["#result .steps"]).to_contain_text("Strike")


def test_table_dice_are_one_run_on_the_number_pad(gm):
    gm.sample().press("n", "n", "ArrowDown", "ArrowDown", "ArrowDown")
    expect(gm["#desk h2"]).to_have_text("Brannoc attacks Bandit 2")
    expect(gm[".odds"]).to_contain_text("59% hit")
    gm.type("101\n")
    expect(gm["#act-error"]).to_have_text("A d100 shows 1 to 100, not 101.")
    expect(gm["#die"]).to_have_value("101")
    gm.type("64\n58\n4\n3\n7\n")
    expect(gm["#result h2"]).to_contain_text("right upper arm")
    expect(gm["#result .die"]).to_contain_text(["64", "58", "4", "7", "3"])


def test_a_double_click_attacks_once(gm):
    gm.sample().pick("Bandit 1")
    gm["#submit"].dblclick(delay=60)
    gm.idle()
    gm.press("n")
    expect(gm["[aria-current]"]).to_contain_text("Bandit chief")
    expect(gm["#log .blow"]).to_have_count(1)


def test_five_quick_presses_move_five_turns_on_every_screen(gm):
    phone, tab = gm.sample().phone("Ysolde"), gm.page.context.new_page()
    tab.goto(gm.page.url)
    gm.press(*"nnnnn")
    for page in (gm.page, tab, phone):
        expect(page.locator(".row[aria-current]")).to_contain_text("Bandit 2")
    gm.press(*"zzzzz")
    expect(tab.locator(".row[aria-current]")).to_contain_text("Ysolde")


def test_an_update_never_wipes_a_half_typed_field(gm, new_page, server):
    gm.sample().pick("Bandit 1")
    gm.press("d")
    gm.type("12 sla")
    other = GmPage(new_page, server)
    other.page.goto(gm.page.url)
    other.ready().damage("Bandit 1", "3 slash neck")
    other.press("n")
    expect(gm["#sheet"]).to_contain_text("Neck, 3")
    gm.type("sh left hand\n")
    expect(other.hp("Bandit 1")).to_have_text("7")


def test_what_the_gm_has_begun_outlasts_a_turn_ended_elsewhere(gm):
    phone = gm.sample().phone("Ysolde")
    gm.pick("Bandit 2")
    gm.press("d")
    phone.get_by_role("button", name="End turn").tap()
    expect(gm["[aria-current]"]).not_to_contain_text("Ysolde")
    gm.idle()
    gm.type("12 slash head\n")
    expect(gm["#result h2"]).to_contain_text("Bandit 2")
    expect(gm["#desk header"]).to_contain_text(gm["[aria-current] .who b"].text_content())

    gm.press("z", "z")
    gm.pick("Bandit 1")
    gm["#sheet .life-now input"].fill("1")
    phone.get_by_role("button", name="End turn").press("Enter")  # a second tap so soon is a double one
    expect(gm["[aria-current]"]).not_to_contain_text("Ysolde")
    gm.idle()
    gm.type("2\n")
    expect(gm.hp("Bandit 1")).to_have_text("12")
    expect(gm["#log"]).not_to_contain_text("set to 1 hit")


def test_delete_clears_a_refused_die_and_enter_attacks_after_a_click_on_undo(gm):
    gm.sample().damage("Bandit 1", "3")
    gm.damage("Bandit 2", "3")
    gm.type("101\n")
    gm.press("Delete")
    expect(gm["#die"]).to_have_value("")
    gm.button("Undo").click()
    gm.idle()
    gm.press("Enter")
    expect(gm["#result h2"]).to_contain_text("Ysolde → Bandit 2")
    expect(gm["#log .blow"]).to_have_count(2)


def test_bad_damage_gets_its_message_in_place_and_keeps_the_text(gm):
    gm.sample().damage("Bandit 1", "lots")
    expect(gm["#act-error"]).to_contain_text("not a number")
    expect(gm["[name='in.amount']"]).to_have_value("lots")


def test_a_paper_character_is_copied_in_and_six_goblins_take_eight_inputs(gm):
    gm.campaign("Test").type("Wren 41\n")
    editor = gm[".editor"]
    editor.get_by_label("Defense").first.fill("23")
    editor.get_by_label("Search").click()
    gm.type("Longsword +72\ndagger +50\nchain mail\npadded\nmetal cap\n")
    expect(editor.locator(".kit > li").first).to_contain_text("+72")
    expect(editor.locator(".kit")).to_contain_text("Padded, left leg")
    gm.button("Done").click()
    expect(gm["#sheet"]).to_contain_text("Defense23")
    gm.button("New encounter").click()
    gm.page.wait_for_url("**/e/*/")
    gm.ready().press("a", "6", " ", "g", "o", "b", "Enter", "n")
    expect(gm[".row"]).to_have_count(7)
    expect(gm[".round"]).to_have_text("Round 1")


def test_the_order_is_set_by_typing_dragging_and_keys(gm):
    names = gm.sample()[".row .who b"]
    gm.press("i")
    gm.type("1\n2\n300" + "\n" * 6)
    expect(names.first).to_have_text("Brother Odo")
    gm.row("Bandit 3").drag_to(gm.row("Brother Odo"), target_position={"x": 50, "y": 3})
    expect(names.first).to_have_text("Bandit 3")
    gm.pick("Bandit 3")
    gm.press("Alt+ArrowDown")
    expect(names.nth(1)).to_have_text("Bandit 3")


def test_a_group_attacks_and_several_get_a_condition(gm):
    gm.sample().pick("Bandit 1", "Bandit 2", "Bandit 3")
    gm.press("c")
    gm.type("blessed\n")
    expect(gm[".row .tag:text('blessed')"]).to_have_count(3)
    gm.press("t")
    gm.pick("Brother Odo")
    gm.press("Enter")
    for number in (1, 2, 3):
        expect(gm["#log"]).to_contain_text(re.compile(f"Bandit {number} (?!is)"))


def test_the_last_result_is_adjusted(gm):
    gm.sample().damage("Bandit 1", "9 slash neck")
    gm.press("j")
    gm["dialog"].get_by_label("Damage before armor").fill("4")
    gm.button("Resolve again").click()
    expect(gm.hp("Bandit 1")).to_have_text("18")


def test_an_item_changes_hands_in_two_clicks(gm):
    gm.sample().pick("Bandit 1")
    gm["#sheet"].get_by_role("button", name="Short sword").click()
    gm["dialog"].get_by_role("button", name="Brannoc").click()
    gm.pick("Brannoc")
    expect(gm["#sheet"]).to_contain_text("Short sword")


@pytest.mark.parametrize("system", [system_named(each).name for each in SYSTEM_IDS])
def test_the_sample_fight_plays_to_its_end(gm, system):
    gm.sample(system)
    hero = gm[".row.party .who b"].first.inner_text()
    phone = gm.phone(hero)
    standing = "side => [...document.querySelectorAll(`.row.${side}:not(.out)`)].map(row => row.id)"
    gm["#order"].focus()
    for _ in range(400):
        party, foes = (gm.page.evaluate(standing, side) for side in ("party", "foes"))
        if not (party and foes):
            break
        active, turn = gm[".row[aria-current]"].get_attribute("id"), gm[".round"].get_attribute("data-turn")
        if active in party + foes:
            gm[f"#{(foes if active in party else party)[0]}"].dispatch_event("click")
            gm.press("Enter")
            while gm["#act"].get_attribute("data-waiting"):
                gm.type("1\n")
        gm.press("n")
        expect(gm[".round"]).not_to_have_attribute("data-turn", turn)
    assert not (party and foes)
    expect(phone.locator(".life-now b")).to_have_text(gm.hp(hero).inner_text())
    gm.menu("End the fight")
    gm.page.wait_for_selector("dialog[open], .report")
    if gm["dialog[open]"].count():
        gm.button("Bandage all and end").click()
    expect(gm[".report"]).to_contain_text(hero)
    expect(phone.locator("#banner")).to_have_text("Between fights")


def test_keys_still_work_after_a_refused_die(gm):
    gm.sample().damage("Bandit 1", "5 slash neck")
    gm.type("101\n")
    gm.press("z")
    expect(gm.hp("Bandit 1")).to_have_text("22")
    gm.type("3 slash neck\n")
    expect(gm.hp("Bandit 1")).to_have_text("19")


def test_a_library_creature_keeps_an_edit_made_just_before_leaving(gm):
    gm.page.goto(f"{gm.server.url}/library/psg/")
    with gm.page.expect_navigation():
        gm.button("New creature").click()
    gm.page.get_by_label("Name").first.fill("Bog wight")
    gm.page.get_by_role("link", name="Done").click()
    expect(gm["#creatures"]).to_contain_text("Bog wight")
