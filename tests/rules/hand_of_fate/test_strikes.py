import icepool
import pytest

from rules import engine
from rules.engine import Question
from rules.errors import Refusal
from rules.trace import Mark
from tests.rules.hand_of_fate.duel import SWORDS, Duel, weapon
from tests.table import Table


def odds(duel, **inputs):
    attack = engine.action_named(duel.ruleset, "attack")
    return [c.chance for c in attack.odds(duel.play("Ann", "Bob"), attack.inputs(**inputs))]


@pytest.fixture(scope="module")
def open_ended():
    onward = icepool.d100.explode(range(96, 101), depth=7)
    return icepool.d100.map(
        lambda face: face + onward if face >= 96 else face - onward if face <= 5 else face
    )


def test_a_blow_shows_its_working():
    duel = Duel(
        [weapon("Longsword", 72)],
        ["Chain Mail, right arm", "Padded, right arm"],
        {"muscle": 70},
        {"defense": 18},
    )
    duel.do("edit", target="Bob", changes={"max_hp": 36})
    duel.attack(64, {"location": 58, "fate": 4, "fate/2": 7, "dice": 3})
    assert [(s.label, duel.words(s.parts), s.result) for s in duel.steps.values()] == [
        ("Strike", "[64] + 72 strike − 18 defense", "118, hit"),
        ("Location", "[58]", "right upper arm"),
        ("Damage", "[4][7] Hand of Fate + [3] + 4 Muscle + 2 for the roll", "20"),
        ("Armor", "Chain Mail 5 + 2 against slash + Padded 1", "−8"),
        ("The rest", "12, split: 6 to the wearer, 6 to the Chain Mail (7 → 1)", "6"),
        ("Bleeding", "6 is over half the arm's 11 hit points", "1 a round, up to 6"),
    ]
    assert duel.lines == ["Ann hits Bob's right upper arm: 6, severe."]
    assert duel.words(duel.outcome.reports[0].headline) == "Severe wound, 6 to the right upper arm"


def test_the_public_line_holds_no_numbers_or_gear():
    duel = Duel([weapon("Longsword")], ["Leather"])
    (report,) = duel.attack(90, {"location": 58, "fate": 7, "dice": 8}).reports
    assert "ruined" in duel.words(report.line)
    public = [part for part in report.line if not (isinstance(part, Mark) and part.of)]
    assert duel.words(public) == "Ann hits Bob's right upper arm."


def test_the_table_is_asked_for_strike_then_a_handful_then_follow_ups():
    duel, answers, asked = Duel([weapon("Longsword")]), {}, []
    typed = {"strike": "97", "strike/2": "10", "location": "58", "fate": "8", "dice": "3", "fate/2": "2"}
    command = duel.command("attack", "Ann", "Bob")
    while isinstance(
        step := engine.resolve(
            duel.ruleset, duel.state, command, answers, duel.rng, table_rolls=command.actors
        ),
        Question,
    ):
        asked.append([ask.key for ask in step.asks])
        answers = step.settled | {ask.key: typed[ask.key] for ask in step.asks}
    assert asked == [["strike"], ["strike/2"], ["location", "fate", "dice"], ["fate/2"]]


@pytest.mark.parametrize("bonus", [-150, -10, 0, 54, 93, 200])
def test_odds_agree_with_icepool(open_ended, bonus):
    final = open_ended + bonus
    hit, lands = final.probability(">=", 96), final.probability(">=", 46)
    expected = [float(hit), float(lands - hit), float(1 - lands)]
    assert odds(Duel([weapon("Longsword", bonus)])) == pytest.approx(expected, abs=1e-9)


def test_trap_odds_agree_with_icepool(open_ended):
    duel = Duel([weapon("Longsword", 70)], [weapon("Club", 40)])
    expected = (open_ended + 70 - 20 > open_ended + 40).probability(True)
    assert odds(duel, maneuver="trap")[0] == pytest.approx(float(expected), abs=1e-9)


def test_72_against_18_hits_59_times_in_100():
    assert odds(Duel([weapon("Longsword", 72)], bob_sheet={"defense": 18}))[0] == pytest.approx(0.59)


@pytest.mark.parametrize(
    ("final", "damage"),
    [(46, 0), (65, 0), (66, 1), (95, 1), (96, 2), (195, 11), (200, 12), (201, 13), (206, 14)],
)
def test_the_chart_changes_two_points_of_damage(final, damage):
    assert Duel([weapon("Longsword", final - 50)]).attack(50).ruled["damage"] == damage


@pytest.mark.parametrize(
    ("name", "hand", "sheet", "bonus"),
    [
        ("Longsword", "right", {}, 25),
        ("Longsword", "right", {"skills": [{"discipline": SWORDS, "score": 0}]}, 50),
        ("Dagger", "right", {"skills": [{"discipline": SWORDS, "score": 0}]}, 25),
        ("Dagger", "right", {"skills": [{"discipline": SWORDS, "score": 5}]}, 50),
        ("Sai", "right", {"skills": [{"discipline": "Sickle", "score": 30}]}, 25),
        # A focus of 30 counts only up to the Discipline's 10.
        (
            "Longsword",
            "right",
            {
                "skills": [{"discipline": SWORDS, "score": 10}],
                "focus": [{"weapon": "longsword", "bonus": 30}],
            },
            70,
        ),
        ("Great club", "right", {}, 25 - 20),
        ("Great club", "both", {}, 25 - 10),  # 15 lb is 8 in two hands
        ("Great club", "both", {"muscle": 63}, 25 - 4),
        ("Great club", "both", {"muscle": 200}, 25),
    ],
)
def test_strike_bonus(name, hand, sheet, bonus):
    duel = Duel([weapon(name, None, hand=hand)], ann_sheet=sheet)
    duel.attack(50)
    assert duel.result("Bonus") == f"+{bonus}"


@pytest.mark.parametrize(("hand", "dice", "damage"), [("right", "d6", 1 + 1 + 1), ("both", "d8", 1 + 1 + 1)])
def test_a_trident_follows_its_grip(hand, dice, damage):
    outcome = Duel([weapon("Trident", hand=hand)]).attack(40)
    assert (outcome.settled["fate"].dice, outcome.ruled["damage"]) == (dice, damage)


def test_strangling_is_a_flat_8_with_no_type_modifier():
    duel = Duel([weapon("Chain")], ["Gorget"])
    duel.attack(60, weapon=f"{duel['Ann'].gear[0].id}:2", spot="neck")
    assert (duel.result("Damage"), duel.result("Armor"), duel.wounds()) == ("8", "−6", [("neck", 1)])


def test_a_net_entangles_until_a_muscle_check():
    duel = Duel([weapon("Gladiator's Net")])
    duel.attack(35)
    assert duel.conditions() == []
    duel.attack(36)
    assert (duel.conditions(), duel.wounds()) == (["entangled"], [])
    duel.end_round({f"turn/{duel['Bob'].id}/escape": 51})
    duel.attack(50, by="Bob")
    assert duel.result("Strike") == "80, glancing"  # 50 + 50 − 20
    duel.end_round({f"turn/{duel['Bob'].id}/escape": 50})
    assert duel.conditions() == []


def test_a_spike_adds_a_pound_and_a_use_that_wears_alone():
    duel = Duel([weapon("Club", None, {"spike": True, "weight": 4})], weapon_wear=7)
    club = duel["Ann"].gear[0].id
    duel.attack(80, {"wear": 1}, weapon=f"{club}:2")
    assert (duel.result("Bonus"), duel["Bob"].wounds[0].damage_type) == ("+20", "pierce")
    assert duel["Ann"].gear[0].integrity == 15
    assert f"{club}:2" not in duel.choices("weapon")
    duel.do("repair", target="Ann")
    assert f"{club}:2" in duel.choices("weapon")


def test_only_hafted_weapons_take_a_spike():
    with pytest.raises(Refusal, match="Added Spike"):
        Duel([weapon("Longsword", data={"spike": True})])


@pytest.mark.parametrize(("strike", "wear", "left"), [(40, 25, 23), (40, 26, 24), (90, 50, 23), (90, 51, 24)])
def test_a_weapon_wears_at_the_charts_chance(strike, wear, left):
    duel = Duel([weapon("Longsword")])
    duel.attack(strike, {"wear": wear})
    assert duel["Ann"].gear[0].integrity == left


def test_a_broken_weapon_gives_way_to_the_next():
    duel = Duel([weapon("Longsword", integrity=1), weapon("Dagger", 10)])
    duel.attack(40, {"wear": 1}, weapon=duel["Ann"].gear[0].id)
    assert "The Longsword breaks." in duel.lines[0]
    duel.attack(40)
    assert duel.result("Strike") == "50, glancing"


@pytest.mark.parametrize(
    ("roll", "conditions", "left", "carried"),
    [
        (35, [], 24, "ready"),
        (36, ["off balance"], 24, "ready"),
        (61, [], 21, "ready"),
        (76, ["disarmed"], 24, "dropped"),
        (100, ["prone"], 24, "ready"),
    ],
)
def test_a_fumble_rolls_on_its_chart(roll, conditions, left, carried):
    duel = Duel([weapon("Longsword", -5)])
    duel.attack(10, {"fumble": roll})
    sword = duel["Ann"].gear[0]
    assert (duel.conditions("Ann"), sword.integrity, sword.carried) == (conditions, left, carried)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(1, 40), (42, 100)], "row 2 leaves a gap"),
        ([(1, 40), (40, 100)], "row 2 overlaps"),
        ([(1, 90)], "91–100"),
    ],
)
def test_a_fumble_chart_must_cover_each_face_once(rows, message):
    with pytest.raises(Refusal, match=message):
        Table("hand-of-fate", fumbles=[{"low": low, "high": high} for low, high in rows])


def test_the_gm_can_move_a_blow_and_set_its_damage():
    duel = Duel([weapon("Longsword")], ["Metal Cap"])
    duel.attack(50, rulings={"spot": "Head", "damage": 10})
    assert duel.wounds() == [("head", 2)]  # 10 − 6, split
    assert all("set by the GM" in duel.words(duel.steps[label].parts) for label in ("Location", "Damage"))


@pytest.mark.parametrize(("quickness", "points"), [(15, 20), (16, 26), (55, 80), (86, 160), (201, 400)])
def test_action_points_follow_quickness(quickness, points):
    duel = Duel(ann_sheet={"quickness": quickness})
    assert duel.state.fight.seat(duel["Ann"].id).initiative == points


def test_a_countdown_goes_to_whoever_has_most_points_left():
    duel, turns = Duel([weapon("Dagger")], [weapon("Maul")], turn_order="countdown"), []
    while duel.state.fight.round == 1:
        turns.append((duel.active, duel.state.fight.seat(duel[duel.active].id).points))
        duel.attack(10, by=duel.active, modifier=-40)
        duel.do("next")
    assert turns == [("Ann", 100), ("Bob", 80), ("Ann", 70), ("Ann", 40), ("Bob", 30), ("Ann", 10)]


def test_a_typed_cost_replaces_the_weapons():
    duel = Duel([weapon("Dagger")], turn_order="countdown")
    duel.attack(50, cost=7)
    assert duel.state.fight.seat(duel["Ann"].id).points == 93
