import icepool
import pytest

from rules import engine
from rules.body import figure_named
from rules.errors import Refusal
from rules.trace import Mark
from tests.rules.kalys.helpers import piece, wearing

HIT = {"attack": 98, "defense": 54, "damage": 128, "location": 7}


def duel(*kit, **more):
    table = wearing(*kit, **more)
    table.add("Attacker", kit=["Mace"])
    return table


def test_a_mace_on_a_chain_elbow():
    table = duel(piece("Chain Hauberk", crafting_roll=157), chart="second")
    table.do("attack", "Attacker", "Target", HIT)
    assert {label: step.result for label, step in table.steps.items()} == {
        "Attack": "98",
        "Evade": "54",
        "Damage Event": "44, hit",
        "Hit Chart": "right elbow",
        "Weapon": "168",
        "Damage": "212 blunt",
        "After DR": "78",
        "Injuries": "3",
        "Breakaway": "×1",
    }
    assert table.lines == ["Attacker hits Target's right elbow: 78 damage, 3 injuries."]


def test_a_tie_misses():
    table = duel()
    table.do("attack", "Attacker", "Target", {"attack": 60, "defense": 60})
    assert table.lines == ["Attacker misses Target."]
    table.do("attack", "Attacker", "Target", {"attack": 61, "defense": 60})
    assert table["Target"].wounds


def test_the_gm_can_type_the_total_and_the_spot():
    table = duel()
    outcome = table.do("attack", "Attacker", "Target", HIT, damage=212, spot="neck")
    assert [(wound.spot, wound.size) for wound in table["Target"].wounds] == [("neck", 212)]
    assert set(outcome.settled) == {"attack", "defense"}


def test_rulings_replace_the_spot_and_damage_and_say_so():
    table = duel()
    table.do("attack", "Attacker", "Target", HIT, rulings={"spot": "Head", "damage": 9})
    assert [(wound.spot, wound.size) for wound in table["Target"].wounds] == [("head", 9)]
    assert table.steps["Hit Chart"].parts == table.steps["Damage"].parts == ("set by the GM",)


def test_modifiers_and_the_event_share_reach_the_damage():
    table = duel(event_share=50)
    table.do("condition", target="Attacker", name="blessed", attack=4, damage=7)
    table.do("condition", target="Target", name="prone", defense=-10)
    table.do("attack", "Attacker", "Target", HIT, modifier=2)
    assert table.steps["Damage Event"].result == "60, hit"
    assert table["Target"].wounds[0].size == 128 + 40 + 7 + 30


def test_an_attack_total_replaces_the_bonus_and_keeps_the_dice():
    table = wearing()
    table.add("Attacker", sheet={"attack": "7d20+5"}, kit=[{"entry": "Mace", "changes": {"total": 12}}])
    table.do("attack", "Attacker", "Target", HIT)
    assert table.steps["Attack"].result == "110"


@pytest.mark.parametrize(
    ("standing", "answer", "given", "used"),
    [
        ("best", "", "", "Flank"),
        ("dodge", "", "", "Dodge"),
        ("ask", "evade", "", "Evade"),
        ("ask", "", "dodge", "Dodge"),
    ],
)
def test_the_defender_chooses_its_defense(standing, answer, given, used):
    table = duel(sheet={"flank": "7d20", "defends_with": standing})
    table.do("attack", "Attacker", "Target", {"defends with": answer}, defense=given)
    assert used in table.steps


def test_a_stowed_weapon_is_refused_by_name_and_skipped_by_default():
    table = duel()
    mace = table["Attacker"].gear[0].id
    table.do("attack", "Attacker", "Target", weapon=mace)
    table.do("carry", target="Attacker", item=mace, carried="stowed")
    with pytest.raises(Refusal, match="not ready"):
        table.do("attack", "Attacker", "Target", weapon=mace)
    assert table.form("attack", "Attacker", "Target").chosen.weapon == "unarmed"


@pytest.mark.parametrize("modifier", [-200, -15, 0, 20, 200])
def test_odds_match_icepool(modifier):
    table = duel("Chain Hauberk", sheet={"evade": "8d20+d6+3"})
    chosen = table.form("attack", "Attacker", "Target", modifier=modifier).chosen
    hit, miss = engine.action_named(table.ruleset, "attack").odds(table.play("Attacker", "Target"), chosen)
    expected = float((7 @ icepool.d20 + modifier > 7 @ icepool.d20 + 3).probability(True))
    assert (hit.chance, miss.chance) == pytest.approx((expected, 1 - expected), abs=1e-9)


def test_what_anyone_sees_holds_no_numbers_or_gear():
    table = duel("Chain Hauberk")
    (report,) = table.do("attack", "Attacker", "Target", HIT, damage=600).reports
    public = [part for part in report.line if not isinstance(part, Mark)]
    assert table.words(public) == "Attacker hits Target's right elbow."
    assert all(part.of == report.subject for part in report.line if isinstance(part, Mark))
    assert [step.label for step in report.steps if step.reveals == ()] == ["Hit Chart"]


def test_the_hit_chart_fills_the_d60_and_every_spot_is_drawn():
    body = duel().ruleset.bodies["humanoid"]
    assert sorted(body.chart) == list(range(1, 61))
    assert set(body.spot_named) <= set(figure_named(body.figure).shapes)
