import pickle
from collections import Counter

import pytest

from rules import kit
from rules.errors import Refusal
from rules.forecast import tactics
from rules.forecast.bout import Bout
from rules.forecast.tally import Tally, forecast, margin
from rules.systems import SYSTEM_IDS
from tests.forecast.fights import finished, played, prepared, scenario_of
from tests.rules.low_fantasy.test_attacks import suit
from tests.rules.test_contract import random_play, random_table
from tests.table import Table
from tracker.forecasts import chart, worker

every_system = pytest.mark.parametrize("system_id", SYSTEM_IDS)


def duel(system_id="low-fantasy", ann=20, bob=20, **options):
    table = Table(system_id, **options)
    table.add("Ann", ann, side="party")
    table.add("Bob", bob)
    return table


@every_system
def test_mirror_image_sides_win_half_the_time_each(system_id):
    table = Table(system_id)
    for side in ("allies", "foes"):
        table.do("add", creature=next(iter(kit.starters(table.ruleset))), count=2, side=side)
    result = played(scenario_of(table), 400)
    assert result.won + result.all_down / 2 == pytest.approx(0.5, abs=result.margin)
    assert result.won + result.lost + result.all_down == pytest.approx(1)


def test_joining_first_wins_no_ties_in_initiative():
    result = played(scenario_of(duel("hand-of-fate", ann=1, bob=1)), 400)
    assert result.won == pytest.approx(0.5, abs=result.margin)


@every_system
def test_the_same_seed_gives_the_same_answer(system_id):
    first = played(scenario_of(prepared(system_id, 2, 4)), 10, seed=7)
    assert first == played(scenario_of(prepared(system_id, 2, 4)), 10, seed=7)
    assert first != played(scenario_of(prepared(system_id, 2, 4)), 10, seed=8)


@every_system
@pytest.mark.parametrize("seed", range(4))
def test_any_state_under_any_options_plays_to_an_ending(system_id, seed):
    table, endings = random_table(system_id, seed), []
    for number, _ in enumerate(random_play(table, 60)):
        scenario = scenario_of(table)
        if number % 10 == 0 and scenario.friends:
            more = dict.fromkeys(list(scenario.foes())[:1], 3) | dict.fromkeys(list(scenario.foes())[1:], 0)
            tally = Tally()
            tally.add(finished(scenario.with_foes(more)))
            endings += tally.endings
    assert endings


def test_a_fight_is_taken_up_from_its_present_state():
    table = duel(ann=40, bob=40)
    table.end_round()
    table.end_round()
    fresh = played(scenario_of(table), 40)
    table.do("set_hp", target="Bob", value=1)
    table.do("pause")
    nearly_over = played(scenario_of(table), 40)
    assert fresh.won < 0.8
    assert (nearly_over.won, nearly_over.lengths[0].rounds) == (1, 1)


def test_the_campaigns_own_rules_apply():
    usual, deadly = (played(scenario_of(duel(unarmed_damage=dice)), 20) for dice in ("1", "50"))
    assert deadly.median_rounds < 5 < usual.median_rounds


def test_a_deadlock_is_a_stalemate():
    table = Table("low-fantasy", unarmed_damage="0", critical_level_share=0)
    for side in ("party", "foes"):
        table.do("add", name=side, hit_points=5, count=5, side=side)
    result = played(scenario_of(table), 3)
    assert (result.stalemate, result.won, result.median_rounds, result.lengths) == (1, 0, None, [])
    assert finished(scenario_of(table)).rounds == tactics.QUIET_TURNS // 10


def test_an_endless_fight_is_a_stalemate():
    bout = finished(scenario_of(duel(ann=50_000, bob=50_000)))
    assert (bout.ending, bout.rounds) == ("stalemate", tactics.MAX_ROUNDS)


def test_both_sides_can_fall_together():
    table = duel(ann=500, bob=500)
    table.do("condition", target=["Ann", "Bob"], name="burning", per_round="1000")
    result = played(scenario_of(table), 3)
    assert (result.all_down, result.won, result.characters[0].down) == (1, 0, 1)


def test_a_third_side_fights_both_and_allies_are_spared():
    table = duel(ann=1, bob=1)
    table.add("Friend", 1, side="allies")
    table.add("Dragon", 1000, side="others")
    bouts = [finished(scenario_of(table), number=number) for number in range(20)]
    assert {bout.ending for bout in bouts} == {"lost"}
    blows = {
        (b.cast[w.dealt_by].name, who.name) for b in bouts for who in b.cast.values() for w in who.wounds
    }
    assert {("Dragon", "Bob"), ("Dragon", "Ann"), ("Bob", "Dragon"), ("Friend", "Bob")} <= blows
    assert not {("Ann", "Friend"), ("Friend", "Ann")} & blows


def test_the_absent_and_the_fled_take_no_part():
    table = duel()
    table.add("Away", side="party", present=False)
    table.add("Gone", fate="fled")
    scenario = scenario_of(table)
    assert scenario.foes() == {"Bob": 1, "Gone": 0}
    assert [risk.name for risk in played(scenario, 1).characters] == ["Ann"]
    assert not any(who.wounds for who in finished(scenario).cast.values() if who.name in ("Away", "Gone"))


def test_a_creature_that_silver_repels_turns_on_somebody_else():
    table = Table("low-fantasy")
    table.add("Wolf", 1000, {"kind": "lycanthrope", "intelligent": True, "will": 0, "attack_bonus": 50})
    table.add("Ann", 1000, kit=[suit("silvered")], side="party")
    table.add("Bob", 1000, side="party")
    table.do("initiative", target="Wolf", value=100)
    hits = Counter()
    for number in range(40):
        bout = Bout(scenario_of(table), 1, number)
        bout.take_turn()
        hits.update(who.name for who in bout.cast.values() if who.wounds)
    assert hits["Bob"] >= 34  # all but the fumbles, and the rare check that a natural 1 passes


def test_a_routine_is_used_whole():
    table = duel(ann=1000, bob=1000)
    claws = {"entry": next(name for name, e in table.ruleset.catalog.items() if "sword" in name.lower())}
    table.do("equip", target="Bob", **claws, changes={"routine": 3, "total": 100})
    table.do("initiative", target="Bob", value=100)
    bout = Bout(scenario_of(table), 1, 0)
    bout.take_turn()
    assert len(bout.cast[table["Ann"].id].wounds) > 1


@pytest.mark.parametrize("system_id", ["hand-of-fate", "kalys"])
def test_armor_is_ranked_by_its_chance_of_ruin(system_id):
    armor = played(scenario_of(prepared(system_id, 4, 12)), 20).armor
    assert armor[0].ruined == max(wear.ruined for wear in armor) > 0
    assert all(wear.ruined <= wear.damaged for wear in armor)


class TestWhatIf:
    @every_system
    def test_more_foes_are_worse_and_the_encounter_is_untouched(self, system_id):
        scenario = scenario_of(prepared(system_id, 2, 1))
        before, (kind,) = pickle.dumps(scenario.cast), scenario.foes()
        assert played(scenario.with_foes({kind: 30}), 3).won < played(scenario, 3).won
        assert pickle.dumps(scenario.cast) == before

    def test_arrivals_are_unhurt_and_the_last_to_join_leave(self):
        table = Table.sample("hand-of-fate")
        table.do("damage", target="Bandit 1", amount="8 to the torso")
        more = Bout(scenario_of(table).with_foes({"Bandit": 4, "Crossbowman": 0}), 1, 0)
        seated = {more.cast[seat.combatant].name: more.cast[seat.combatant] for seat in more.fight.seats}
        assert "Crossbowman" not in seated
        assert not seated["Bandit 4"].wounds
        assert all(piece.integrity == piece.max_integrity for piece in seated["Bandit 4"].armor)
        fewer = Bout(scenario_of(table).with_foes({"Bandit": 1}), 1, 0)
        assert [bool(fewer.fight.seat(table[f"Bandit {n}"].id)) for n in (1, 2, 3)] == [True, False, False]

    def test_hidden_foes_count_with_their_kind(self):
        table = duel()
        table.do("add", name="Bob", hit_points=5, count=2, hidden=True)
        assert scenario_of(table).foes() == {"Bob": 3}

    @pytest.mark.parametrize(
        ("foes", "reason"), [({"Ann": 2}, "no foe called"), ({"Bob": 500}, "at most 500")]
    )
    def test_is_refused_with_its_reason(self, foes, reason):
        with pytest.raises(Refusal, match=reason):
            scenario_of(duel()).with_foes(foes)


def test_the_margin_is_wilsons():
    assert margin(0.5, 1000) == pytest.approx(0.0309, abs=1e-4)
    assert margin(0, 100) == margin(1, 100) == pytest.approx(0.037, abs=1e-3)


def test_slices_of_a_single_turn_give_the_same_answer(monkeypatch):
    monkeypatch.setattr(worker, "SLICE_SECONDS", -1)
    scenario, tally = scenario_of(prepared("kalys", 2, 3)), Tally()
    packed = pickle.dumps(scenario)
    for _ in range(1000):
        tally = worker.play(worker.Slice(packed, 1, 5, tally))
    assert forecast(scenario, tally) == played(scenario, 5)


def test_the_chart_has_few_columns_and_loses_no_fight():
    forecasts = [played(scenario_of(duel(ann=hp, bob=hp)), 250) for hp in (2, 12)]
    columns = chart.columns(forecasts)
    assert 1 < len(columns) <= chart.MAX_COLUMNS
    assert [sum(column.chances[n] for column in columns) for n in (0, 1)] == pytest.approx([1, 1])
