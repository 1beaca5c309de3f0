"""Missiles, spells and maneuvers, through the action panel."""

from playwright.sync_api import expect


def roll_the_rest(gm):
    gm.button("Roll the rest").click()
    gm.idle()


def test_a_bow_takes_its_range_band_and_spends_a_bolt(gm):
    gm.sample().act_as("Crossbowman")
    gm.pick("Brannoc")
    gm["#act"].locator("[name='in.distance']").fill("100")
    gm["#die"].click()
    gm.type("90\n")
    roll_the_rest(gm)
    expect(gm["#result"]).to_contain_text("medium range")
    gm.pick("Crossbowman")
    expect(gm["#sheet"]).to_contain_text("×19")


def test_a_fire_spell_radiates_from_the_armor_in_later_rounds(gm):
    gm.sample().pick("Bandit chief")
    gm["#desk .menu summary"].click()
    gm.button("Spell").click()
    gm.idle()
    gm.type("20+4d1")
    gm["#act [name='in.element']"].select_option("heat")
    gm["#sheet [data-spot=torso]"].click()
    gm.idle()
    gm["#submit"].click()
    gm.idle()
    while gm["#act"].get_attribute("data-waiting"):
        gm.type("1\n")
    expect(gm["#result h2"]).to_contain_text("torso")
    gm.press(*"n" * 8)
    expect(gm["#log"]).to_contain_text("scorching armor")


def test_a_called_shot_is_aimed_on_the_figure(gm):
    gm.sample().act_as("Brannoc")
    gm.pick("Bandit 1")
    gm["#sheet [data-spot='left hand']"].click()
    gm.idle()
    gm.type("90\n1\n1\n")
    expect(gm["#result h2"]).to_contain_text("left hand")
    expect(gm["#result"]).to_contain_text("− 20")


def test_a_disarm_leaves_its_mark_until_it_expires(gm):
    gm.sample().act_as("Brannoc")
    gm.pick("Bandit 1")
    gm.choose("Maneuver", "disarm")
    gm["#die"].click()
    gm.type("90\n7\n7\n")
    expect(gm.row("Bandit 1")).to_contain_text("disarmed")
    gm.press(*"n" * 5)
    expect(gm.row("Bandit 1")).not_to_contain_text("disarmed")


def test_a_maneuver_that_is_ruled_out_says_why_and_can_be_overruled(gm):
    gm.sample().act_as("Brannoc")
    gm.pick("Bandit 1")
    gm.choose("Maneuver", "trip")
    expect(gm["#act .warning"]).to_be_visible()
    gm["#submit"].click()
    expect(gm["#act-error"]).not_to_be_empty()
    gm["#act"].get_by_text("More").click()
    gm["#act"].get_by_label("Overrule").check()
    gm["#die"].click()
    gm.type("90\n")
    roll_the_rest(gm)
    expect(gm["#result h2"]).to_be_visible()
    expect(gm["#result"]).to_contain_text("Muscle")
