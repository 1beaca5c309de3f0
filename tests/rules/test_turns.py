from random import Random

import pytest

from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.table import Table


@pytest.fixture(params=SYSTEM_IDS)
def table(request):
    """A, B and C in that order, on A's turn of round 1."""
    table = Table(request.param)
    for name, initiative in {"A": 30, "B": 20, "C": 10}.items():
        table.add(name, 100)
        table.do("initiative", target=name, value=initiative)
    table.do("start")
    return table


def turns(table, count):
    seen = []
    for _ in range(count):
        table.do("next")
        seen.append(f"{table.active}{table.state.fight.round}")
    return " ".join(seen)


def conditions(table, name):
    return [condition.name for condition in table[name].conditions]


def test_turns_go_round(table):
    assert turns(table, 4) == "B1 C1 A2 B2"


def test_removing_the_last_on_its_turn_ends_the_round_once(table):
    table.do("condition", target="A", name="burning", per_round="1")
    turns(table, 2)
    table.do("remove", target="C")
    assert (table.active, table.state.fight.round, table["A"].hp) == ("A", 2, 99)
    assert turns(table, 2) == "B2 A3"


def test_removing_one_who_has_acted_leaves_the_turn_alone(table):
    turns(table, 1)
    table.do("remove", target="A")
    assert table.active == "B"
    assert turns(table, 2) == "C1 B2"


def test_editing_initiative_or_adding_keeps_the_turn_and_ticks_nothing(table):
    turns(table, 1)
    table.do("condition", target="C", name="burning", rounds=1, per_round="3")
    before = table["C"]
    table.do("initiative", target="B", value=5)
    table.do("add", name="D", hit_points=5)
    table.do("remove", target="D")
    assert (table.active, table["C"]) == ("B", before)
    assert turns(table, 3) == "C1 A2 C2"


def test_nobody_acts_twice_or_is_skipped_by_a_move(table):
    turns(table, 1)
    table.do("move", target="A")
    assert table.order == ["B", "C", "A"]
    assert turns(table, 4) == "C1 B2 C2 A2"


def test_ties_keep_their_order_until_moved(table):
    table.do("initiative", value=7)
    assert table.order == ["A", "B", "C"]
    table.do("move", target="C", before=table["B"].id)
    table.end_round()
    assert table.order == ["A", "C", "B"]


def test_reinforcements_act_this_round_only_if_their_place_is_still_to_come(table):
    for name, initiative in {"A": 3000, "B": -10, "C": -20}.items():
        table.do("initiative", target=name, value=initiative)
    table.do("add", name="Early", hit_points=5)
    assert turns(table, 2) == "Early1 B1"
    table.do("add", name="Late", hit_points=5)
    assert turns(table, 2) == "C1 A2"


def test_holding_and_stepping_back_in(table):
    table.do("hold", target="A")
    assert turns(table, 1) == "C1"
    table.do("step_in", target="A")
    assert (table.active, table.order) == ("A", ["B", "A", "C"])
    assert turns(table, 4) == "C1 B2 A2 C2"


def test_a_held_turn_lapses_when_its_place_comes_round_again(table):
    table.do("hold", target="A")
    assert turns(table, 2) == "C1 A2"
    with pytest.raises(Refusal, match="holding"):
        table.do("step_in", target="A")


def test_downed_foes_are_skipped_but_a_downed_player_character_is_not(table):
    table.do("edit", target="C", changes={"side": "party"})
    table.do("set_hp", target=["B", "C"], value=0)
    assert turns(table, 2) == "C1 A2"
    assert not table["B"].fate


@pytest.mark.parametrize(
    "changes", [{"fate": "dead"}, {"fate": "fled"}, {"fate": "surrendered"}, {"present": False}]
)
def test_the_departed_take_no_turns(table, changes):
    table.do("edit", target="B", changes={"side": "party", **changes})
    assert turns(table, 2) == "C1 A2"


def test_with_nobody_left_to_act_each_next_ends_one_round(table):
    table.do("set_hp", target=["A", "B", "C"], value=0)
    for expected in (2, 3):
        table.do("next")
        assert (table.state.fight.round, table.state.fight.turn) == (expected, "")


def test_the_shown_turn_stays_put_while_a_hidden_foe_acts(table):
    table.do("edit", target="B", changes={"hidden": True})
    turns(table, 1)
    assert table.state.fight.shown_turn == table["A"].id
    assert table.do("end_turn", "A").fight.turn == table["B"].id
    with pytest.raises(Refusal, match="already passed"):
        table.do("end_turn", "C")


def test_until_a_turn_survives_the_start_of_the_round(table):
    turns(table, 2)
    table.do("condition", target="A", name="dazed", lasts="start", whose=table["C"].id)
    assert turns(table, 2) == "A2 B2"
    assert conditions(table, "A") == ["dazed"]
    turns(table, 1)
    assert conditions(table, "A") == []


def test_until_the_end_of_a_turn_means_the_next_one(table):
    table.do("condition", target="A", name="guarded", lasts="end")
    assert turns(table, 3) == "B1 C1 A2"
    assert conditions(table, "A") == ["guarded"]
    turns(table, 1)
    assert conditions(table, "A") == []


def test_a_condition_outlives_neither_a_skipped_nor_a_removed_anchor(table):
    table.do("condition", target="A", name="one", lasts="end", whose=table["B"].id)
    table.do("condition", target="A", name="two", lasts="end", whose=table["C"].id)
    table.do("set_hp", target="B", value=0)
    table.do("remove", target="C")
    table.end_round()
    assert conditions(table, "A") == []


def test_rounds_are_whole_rounds_with_one_tick_of_damage_each(table):
    turns(table, 2)
    table.do("condition", target="B", name="poisoned", rounds=2, per_round="4")
    assert turns(table, 5).endswith("B3")
    assert conditions(table, "B") == ["poisoned"]
    turns(table, 4)
    assert (conditions(table, "B"), table["B"].hp, len(table["B"].wounds)) == ([], 92, 1)


def test_condition_modifiers_show_in_the_steps(table):
    table.do("condition", target="A", name="blessed", attack=500, damage=7)
    table.do("condition", target="B", name="slowed", defense=-3)
    while "damage" not in table.do("attack", "A", "B").ruled:
        pass
    working = " ".join(table.words(step.parts) for step in table.steps.values())
    assert all(term in working for term in ("500 blessed", "7 blessed", "slowed"))


def test_rerolling_each_round_is_an_option():
    orders = {}
    for reroll in (False, True):
        table = Table.sample("low-fantasy", reroll_initiative=reroll)
        orders[reroll] = {(table.end_round(), *table.order) for _ in range(4)}
    assert len(orders[False]) == 1 < len(orders[True])


def test_a_group_can_share_one_initiative_roll():
    table = Table("piecemeal")
    table.do("add", creature="Goblin", count=6)
    table.do("initiative", together=True)
    assert len({seat.initiative for seat in table.state.fight.seats}) == 1


@pytest.mark.parametrize("seed", range(3))
def test_everyone_acts_once_a_round_however_the_order_is_shuffled(table, seed):
    rng, acted = Random(seed), [(1, "A")]
    for _ in range(60):
        table.do("move", target=rng.choice("ABC"), before=table[rng.choice("ABC")].id)
        table.do("initiative", target=rng.choice("ABC"), value=rng.randint(1, 3))
        table.do("next")
        acted.append((table.state.fight.round, table.active))
    assert sorted(acted[:60]) == [(number, name) for number in range(1, 21) for name in "ABC"]


def test_the_shown_turn_stays_put_when_a_hidden_foe_opens_the_round(table):
    table.do("edit", target="A", changes={"hidden": True})
    assert turns(table, 3).endswith("A2")
    assert table.state.fight.shown_turn == table["C"].id


def test_stepping_in_a_round_later_is_the_start_of_a_turn(table):
    turns(table, 2)
    table.do("condition", target="A", name="dazed", lasts="start", whose=table["C"].id)
    table.do("hold", target="C")
    table.do("step_in", target="C")
    assert conditions(table, "A") == []
