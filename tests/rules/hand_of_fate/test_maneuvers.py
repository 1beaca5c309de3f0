"""Every weapon here is +60 against Defense 0, so a roll of 36 is a full hit before any penalty."""

import pytest

from rules.errors import Refusal
from tests.rules.hand_of_fate.duel import Duel, weapon

SWORD = [weapon("Longsword")]


class TestCalledShot:
    @pytest.mark.parametrize(
        ("spot", "pinpoint", "strike"),
        [
            ("head", False, 46),
            ("left thigh", False, 46),
            ("neck", False, 56),
            ("right elbow", False, 56),
            ("head", True, 76),
        ],
    )
    def test_lands_on_its_spot_at_exactly_96(self, spot, pinpoint, strike):
        duel = Duel(SWORD)
        assert "location" not in duel.attack(strike, spot=spot, pinpoint=pinpoint).settled
        assert (duel.result("Strike"), duel.wounds()) == ("96, hit", [(spot, 2)])

    def test_rolls_its_location_when_it_glances(self):
        duel = Duel(SWORD)
        duel.attack(45, {"location": 99}, maneuver="called", spot="head")
        assert duel.wounds() == [("left foot", 1)]

    @pytest.mark.parametrize(("glove", "size"), [("Demi-gauntlet", 6), ("Plate Gauntlet", 0)])
    def test_finds_the_fingers_bare_under_a_demi_gauntlet(self, glove, size):
        duel = Duel(SWORD, [f"{glove}, right"])
        duel.attack(76, {"dice": 5}, spot="right hand", pinpoint=True)
        assert 100 - duel["Bob"].hp == size

    def test_needs_a_spot(self):
        with pytest.raises(Refusal, match="Pick a spot"):
            Duel(SWORD).attack(50, maneuver="called")


class TestBasicDisarm:
    @pytest.mark.parametrize(("grip", "carried"), [(54, "ready"), (55, "dropped")])
    def test_is_resisted_by_willpower_and_endurance_less_the_wound(self, grip, carried):
        duel = Duel(SWORD, SWORD, bob_sheet={"willpower": 70, "endurance": 51})
        duel.attack(56, {"dice": 5, "grip": grip}, maneuver="disarm")  # (70 + 51) / 2 − 6 = 54
        assert (duel.wounds(), duel["Bob"].gear[0].carried) == ([("right hand", 6)], carried)

    def test_allows_no_resistance_once_the_hand_is_unusable(self):
        duel = Duel(SWORD, [weapon("Club", hand="left")])
        assert "grip" not in duel.attack(56, {"fate": 7, "dice": 8}, maneuver="disarm").settled
        assert (duel.wounds(), duel.conditions()) == ([("left hand", 15)], ["disarmed"])

    def test_only_grazes_at_95(self):
        duel = Duel(SWORD, SWORD)
        duel.attack(55, {"grip": 100}, maneuver="disarm")
        assert (duel.wounds(), duel.conditions()) == ([("torso", 1)], [])

    @pytest.mark.parametrize(("recover", "carried"), [(True, "ready"), (False, "dropped")])
    def test_costs_the_weapon_for_one_turn(self, recover, carried):
        duel = Duel(SWORD, SWORD, recover_weapon=recover)
        duel.attack(56, {"grip": 100}, maneuver="disarm")
        duel.do("next")
        assert (duel.conditions(), list(duel.choices("weapon", by="Bob"))) == (["disarmed"], ["unarmed"])
        duel.do("next")
        duel.do("next")
        assert (duel.active, duel.conditions(), duel["Bob"].gear[0].carried) == ("Bob", [], carried)

    def test_ends_when_the_weapon_is_drawn_again(self):
        duel = Duel(SWORD, SWORD)
        duel.attack(56, {"grip": 100}, maneuver="disarm")
        duel.do("carry", target="Bob", item=duel["Bob"].gear[0].id, carried="ready")
        assert duel.conditions() == []


class TestTrainedDisarm:
    @pytest.mark.parametrize(
        ("strike", "grip", "conditions"), [(56, 41, ["disarmed"]), (56, 40, []), (55, 100, [])]
    )
    def test_is_resisted_by_willpower_and_muscle_less_the_skill(self, strike, grip, conditions):
        duel = Duel(SWORD, SWORD, {"disarm": 25}, {"willpower": 60, "muscle": 70})
        duel.attack(strike, {"grip": grip}, maneuver="trained-disarm")  # (60 + 70) / 2 − 25 = 40
        assert (duel.conditions(), duel.wounds()) == (conditions, [])

    def test_goes_for_the_weapon_that_the_gm_names(self):
        duel = Duel(SWORD, [*SWORD, weapon("Dagger", hand="left")], {"disarm": 25})
        duel.attack(56, {"grip": 100}, maneuver="trained-disarm", against=duel["Bob"].gear[1].id)
        assert [gear.carried for gear in duel["Bob"].gear] == ["ready", "dropped"]


class TestTrip:
    @pytest.mark.parametrize(
        ("mine", "theirs", "conditions"),
        [(40, 39, ["prone"]), (1, 51, ["prone"]), (39, 40, []), (40, 40, []), (51, 52, [])],
    )
    def test_needs_the_higher_successful_muscle_check(self, mine, theirs, conditions):
        duel = Duel([weapon("Quarterstaff")])
        duel.attack(36, {"muscle": mine, "opposed": theirs}, maneuver="trip", spot="left knee")
        assert (duel.wounds(), duel.conditions()) == ([("left knee", 2)], conditions)

    def test_finds_a_leg_by_itself(self):
        duel = Duel([weapon("Quarterstaff")])
        assert duel.attack(36, {"leg": 22}, maneuver="trip").ruled["spot"] == "left shin"

    def test_makes_no_check_at_95(self):
        assert "muscle" not in Duel([weapon("Quarterstaff")]).attack(35, maneuver="trip").settled

    def test_leaves_its_victim_prone_through_the_next_turn(self):
        duel = Duel([weapon("Quarterstaff")])
        duel.attack(36, {"muscle": 50, "opposed": 51}, maneuver="trip")
        duel.attack(20)
        assert duel.result("Strike") == "100, hit"  # 20 + 60 + 20
        duel.do("next")
        duel.attack(50, by="Bob")
        assert duel.result("Strike") == "80, glancing"  # 50 + 50 − 20
        duel.do("next")
        assert duel.conditions() == []


class TestSap:
    @pytest.mark.parametrize(("roll", "down"), [(30, True), (31, False)])
    def test_has_5_percent_for_each_point_of_wound(self, roll, down):
        duel = Duel(SWORD)
        duel.attack(56, {"dice": 5, "knockout": roll}, maneuver="sap")
        assert (duel.wounds(), duel["Bob"].wounds[0].damage_type) == ([("head", 6)], "crush")
        assert duel.ruleset.is_down(duel["Bob"]) == down

    @pytest.mark.parametrize(("before_armor", "conditions"), [(False, []), (True, ["unconscious"])])
    def test_takes_40_against_a_helm(self, before_armor, conditions):
        duel = Duel(SWORD, ["Metal Cap"], sap_before_armor=before_armor)
        duel.attack(76, {"dice": 7, "knockout": 11}, maneuver="sap")  # 8 − 4, split: 2 points, 10%
        assert (duel.result("Strike"), duel.wounds(), duel.conditions()) == (
            "96, hit",
            [("head", 2)],
            conditions,
        )

    @pytest.mark.parametrize(("overrule", "conditions"), [(False, []), (True, ["unconscious"])])
    def test_cannot_knock_out_a_larger_target(self, overrule, conditions):
        duel = Duel(SWORD, ann_sheet={"size": "small"})
        duel.attack(56, {"knockout": 1}, maneuver="sap", overrule=overrule)
        assert duel.conditions() == conditions

    def test_lasts_3d10_full_rounds(self):
        duel = Duel(SWORD)
        duel.attack(56, {"knockout": 1, "rounds": [1, 1, 2]}, maneuver="sap")
        duel.losses(3)
        assert duel.conditions() == ["unconscious"]
        duel.end_round()
        assert duel.conditions() == []


class TestShieldPunch:
    def test_deals_1d3_and_muscle_with_the_shield(self):
        duel = Duel([*SWORD, weapon("Shield", 50)], ann_sheet={"muscle": 65})
        outcome = duel.attack(46, maneuver="punch")
        assert (outcome.settled["fate"].dice, duel.wounds()) == ("d3", [("torso", 1 + 3)])

    def test_adds_2d3_for_spikes(self):
        duel = Duel([weapon("Spiked shield")])
        duel.attack(36, {"dice": [3, 2]}, maneuver="punch")
        assert (duel.wounds(), duel["Bob"].wounds[0].damage_type) == ([("torso", 6)], "pierce")

    @pytest.mark.parametrize(
        ("skills", "result"), [([], "45, miss"), ([{"discipline": "Shields"}], "75, glancing")]
    )
    def test_is_clumsy_without_training(self, skills, result):
        duel = Duel(["Shield"], ann_sheet={"skills": skills})
        duel.attack(20, maneuver="punch")
        assert duel.result("Strike") == result


class TestShieldRush:
    @pytest.mark.parametrize(
        ("mine", "theirs", "ann", "bob"),
        [(52, 50, [], ["prone"]), (53, 50, ["prone"], []), (53, 51, ["prone"], ["prone"]), (30, 30, [], [])],
    )
    def test_fells_the_loser_even_if_armor_stops_the_blow(self, mine, theirs, ann, bob):
        duel = Duel([weapon("Shield")], ["Plate Mail"])
        duel.attack(36, {"muscle": mine, "opposed": theirs}, maneuver="rush")
        assert (duel.wounds(), duel.conditions("Ann"), duel.conditions()) == ([], ann, bob)

    def test_makes_no_check_at_95(self):
        assert "muscle" not in Duel([weapon("Shield")]).attack(35, maneuver="rush").settled

    def test_needs_ten_feet(self):
        with pytest.raises(Refusal, match="10 feet"):
            Duel([weapon("Shield")]).attack(36, maneuver="rush", run_up=9)


def trapping(holder="Sai", held="Longsword", **sheet):
    duel = Duel([weapon(holder)], [weapon(held)], sheet)
    duel.attack(71, {"opposed": 50}, maneuver="trap")
    return duel


def contest(duel, moment, mine, theirs):
    scope = f"{moment}/{duel['Bob'].id}/{duel['Ann'].id}/"
    return {f"{scope}muscle": mine, f"{scope}opposed": theirs}


class TestTrap:
    @pytest.mark.parametrize(
        ("strike", "ties", "conditions"),
        [(71, False, ["trapped"]), (70, False, []), (70, True, ["trapped"]), (69, True, [])],
    )
    def test_is_an_opposed_attack_at_minus_20(self, strike, ties, conditions):
        duel = Duel(SWORD, SWORD, bob_sheet={"defense": 99}, trap_wins_ties=ties)
        duel.attack(strike, {"opposed": 50}, maneuver="trap")
        assert (duel.result("Opposed"), duel.conditions(), duel.wounds()) == ("110", conditions, [])

    def test_keeps_the_weapon_from_attacking(self):
        duel = trapping()
        sword = duel["Bob"].gear[0].id
        assert duel.choices("weapon", by="Bob")[sword] == "It is trapped."
        with pytest.raises(Refusal, match="trapped"):
            duel.attack(50, by="Bob", weapon=sword)

    def test_is_checked_at_each_rounds_end_and_at_later_turns(self):
        duel = trapping()
        assert not duel.do("next").settled
        duel.do("next", dice=contest(duel, "end", 50, 49))
        assert duel.conditions() == ["trapped"]
        duel.do("next", dice=contest(duel, "turn", 20, 51))
        assert (duel.conditions(), duel.lines) == (["trapped"], ["Ann keeps the trap on Bob."])
        duel.do("next", dice=contest(duel, "end", 30, 30))
        assert duel.conditions() == []

    @pytest.mark.parametrize(
        "event",
        [
            lambda duel: duel.attack(10),
            lambda duel: duel.attack(90, by="Bob", rulings={"damage": 100}),
            lambda duel: duel.do("carry", target="Ann", item=duel["Ann"].gear[0].id, carried="stowed"),
            lambda duel: duel.do("carry", target="Bob", item=duel["Bob"].gear[0].id, carried="dropped"),
            lambda duel: duel.do("remove", target="Ann"),
            lambda duel: duel.do("end"),
        ],
        ids=[
            "trapper strikes",
            "trapper falls",
            "trapper stows",
            "victim lets go",
            "trapper leaves",
            "fight ends",
        ],
    )
    def test_ends_when_nothing_keeps_it(self, event):
        duel = trapping()
        event(duel)
        assert duel.conditions() == []

    def test_finds_nothing_on_the_unarmed(self):
        duel = Duel(SWORD)
        duel.attack(90, maneuver="trap")
        assert duel.lines == ["Ann finds no weapon to trap on Bob."]


class TestTrapAndBreak:
    @pytest.mark.parametrize(("save", "left"), [(51, 24 - 6), (50, 24)])
    def test_deals_damage_with_half_muscle_unless_the_blade_saves(self, save, left):
        duel = trapping(muscle=75)
        outcome = duel.attack("", {"dice": 3, "save": save}, maneuver="break")  # 1 + 3 + 5 / 2
        assert "strike" not in outcome.settled
        assert (duel["Bob"].gear[0].integrity, duel.conditions()) == (left, ["trapped"])

    def test_snapping_the_blade_ends_the_trap(self):
        duel = trapping(held="Stiletto")
        duel.attack("", {"dice": 3, "save": 100}, maneuver="break")
        assert (duel["Bob"].gear[0].ruined, duel.conditions()) == (True, [])

    def test_does_nothing_to_a_stout_weapon(self):
        duel = trapping(held="Maul")
        duel.attack("", {"save": 100}, maneuver="break")
        assert duel["Bob"].gear[0].integrity == 22


@pytest.mark.parametrize(
    ("name", "maneuver", "reason"),
    [
        ("Longsword", "trained-disarm", "Disarm skill"),
        ("Longsword", "trip", "a hook"),
        ("Battle axe", "sap", "blunt weapon"),
        ("Longsword", "punch", "a shield"),
        ("Longsword", "rush", "a shield"),
        ("Bite", "trap", "a weapon or a shield"),
        ("Longsword", "break", "swordbreaker"),
        ("Jitte", "break", "weapon first"),
    ],
)
def test_a_barred_maneuver_says_why_and_can_be_overruled(name, maneuver, reason):
    duel = Duel([weapon(name)], SWORD)
    assert reason in duel.choices("maneuver")[maneuver]
    with pytest.raises(Refusal, match=reason):
        duel.attack(80, maneuver=maneuver)
    assert not duel.choices("maneuver", overrule=True)[maneuver]
    assert duel.attack(80, maneuver=maneuver, overrule=True).reports[0].steps


@pytest.mark.parametrize(("rule", "falls"), [("higher", ["prone"]), ("margin", [])])
def test_an_opposed_check_goes_to_the_higher_roll_or_the_greater_margin(rule, falls):
    duel = Duel([weapon("Quarterstaff")], opposed_checks=rule)
    duel.attack(60, {"muscle": 40, "opposed": 10}, maneuver="trip")
    assert duel.conditions() == falls


@pytest.mark.parametrize(("least", "final"), [(0, 80), (2, 100)])
def test_light_headgear_need_not_count_as_a_helm_to_sap(least, final):
    duel = Duel([weapon("Club")], ["Padded Cap"], sap_helm=least)
    duel.attack(60, maneuver="sap")
    assert duel.result("Strike").startswith(f"{final},")


@pytest.mark.parametrize(("worn", "final"), [(["Natural armor"], 100), (["Natural armor", "Padded Cap"], 80)])
def test_a_hide_is_no_helm_to_sap(worn, final):
    duel = Duel([weapon("Club")], worn)
    duel.attack(60, maneuver="sap")
    assert duel.result("Strike").startswith(f"{final},")
