import pytest

from rules import engine
from rules.errors import Refusal
from tests.rules.hand_of_fate.duel import SWORDS, Duel, weapon

SWORD = [weapon("Longsword")]
MISSED_RIPOSTE = {"riposte/strike": 6}


def guarded(guard, points=None, kit=SWORD, ann=SWORD, options=None, **sheet):
    return Duel(ann, kit, bob_sheet={"guard": guard, "parry_points": points, **sheet}, **options or {})


def fencer(rating, **options):
    return guarded("riposte", skills=[{"discipline": SWORDS, "riposte": rating}], muscle=70, options=options)


class TestParry:
    @pytest.mark.parametrize(("strike", "result"), [(15, "45, miss"), (65, "95, glancing"), (66, "96, hit")])
    def test_adds_its_points_to_defense(self, strike, result):
        duel = guarded("parry", 30)
        duel.attack(strike)
        assert duel.result("Strike") == result

    def test_comes_off_only_the_next_attack(self):
        duel = guarded("parry", 30)
        duel.attack(15)
        assert duel.lines == ["Bob parries Ann's attack."]
        for result in ("80, glancing", "110, hit"):
            duel.attack(50, by="Bob")
            assert duel.result("Strike") == result

    def test_costs_nothing_in_the_next_round(self):
        duel = guarded("parry", 30)
        duel.attack(15)
        duel.end_round()
        duel.attack(50, by="Bob")
        assert duel.result("Strike") == "110, hit"

    def test_draws_on_three_quarters_of_the_strike_bonus(self):
        duel = guarded("parry", 30)
        for result in ("+30", "+15", "none"):
            duel.attack(10)
            assert duel.result("Parry") == result

    def test_past_the_cap_needs_the_gm_to_overrule(self):
        duel = guarded("none")
        with pytest.raises(Refusal, match="45 to assign"):
            duel.attack(50, parry="parry", parry_points=46)
        duel.attack(50, parry="parry", parry_points=46, overrule=True)
        assert duel.result("Strike") == "64, glancing"

    @pytest.mark.parametrize(("ann", "result"), [(SWORD, "+12"), ([], "+37")])
    def test_loses_25_empty_handed_against_a_weapon(self, ann, result):
        duel = guarded("parry", kit=[], ann=ann)
        duel.attack(50)
        assert duel.result("Parry") == result  # 50 × 3/4 = 37

    def test_does_not_stop_arrows(self):
        duel = guarded("parry", ann=[weapon("Self Short Bow"), "Blunt arrows"])
        duel.attack(36)
        assert (duel.result("Strike"), duel["Bob"].sheet.parried) == ("96, hit", {})

    def test_can_be_waived_for_one_attack(self):
        duel = guarded("parry")
        duel.attack(36, parry="none")
        assert duel.result("Strike") == "96, hit"

    def test_asks_the_defender_before_the_roll(self):
        duel = guarded("none", kit=[*SWORD, weapon("Shield", 40)])
        duel.do("guard", "Bob", guard="ask")
        (ask,) = engine.resolve(duel.ruleset, duel.state, duel.command("attack", "Ann", "Bob")).asks
        assert (ask.by, ask.options) == (duel["Bob"].id, ("No parry", "Parry", "Off-hand parry"))
        duel.attack(50, {"parry": "Off-hand parry"})
        assert duel.result("Strike") == "80, glancing"


class TestOffHandParry:
    @pytest.mark.parametrize(("strike", "result"), [(15, "45, miss"), (66, "96, hit")])
    def test_spends_the_shields_bonus_and_spares_the_swords(self, strike, result):
        duel = guarded("off-hand", kit=[*SWORD, weapon("Shield", 40)])
        duel.attack(strike)
        assert duel.result("Strike") == result
        duel.attack(50, by="Bob")
        assert duel.result("Strike") == "110, hit"
        duel.attack(50, by="Bob", maneuver="punch")
        assert duel.result("Strike") == "60, glancing"

    @pytest.mark.parametrize(
        ("kit", "result"),
        [
            ([*SWORD, weapon("Dagger", 20, hand="left")], "+15"),
            (SWORD, "+12"),
            ([weapon("Greatsword")], "none"),
        ],
    )
    def test_uses_whatever_the_other_hand_has(self, kit, result):
        duel = guarded("off-hand", kit=kit)
        duel.attack(50)
        assert duel.result("Off-hand parry") == result


class TestRiposte:
    @pytest.mark.parametrize(("rating", "bonus"), [(10, 30), (40, 40), (59, 45)])
    def test_takes_half_the_strike_bonus_or_its_rating_up_to_three_quarters(self, rating, bonus):
        duel = fencer(rating)
        attack, riposte = duel.attack(20, MISSED_RIPOSTE).reports[:2]
        assert attack.steps[0].result == f"+{bonus}"
        assert riposte.steps[0].result.startswith(f"{6 + bonus}, ")

    def test_strikes_back_at_half_force(self):
        duel = fencer(40)
        dice = {"strike": 76, "location": 1, "fate": 7, "dice": 6, "wear": 100}
        duel.attack(20, {f"riposte/{key}": face for key, face in dice.items()})
        assert duel.wounds("Ann") == [("head", 10)]  # (7 + 6 + 4 Muscle) / 2 + 2 for 116
        assert duel["Ann"].wounds[0].source == "Bob"

    @pytest.mark.parametrize(("strike", "always", "blows"), [(75, False, 2), (76, False, 1), (76, True, 2)])
    def test_is_lost_to_a_full_hit(self, strike, always, blows):
        assert len(fencer(40, riposte_always=always).attack(strike, MISSED_RIPOSTE).reports) == blows

    def test_can_be_struck_out_alone(self):
        assert len(fencer(40).attack(20, rulings={"riposte/struck": 1}).reports) == 1

    def test_needs_training(self):
        duel = guarded("none")
        assert "training" in duel.choices("parry")["riposte"]
        with pytest.raises(Refusal, match="training"):
            duel.attack(20, parry="riposte")
        assert len(duel.attack(20, MISSED_RIPOSTE, parry="riposte", overrule=True).reports) == 2
