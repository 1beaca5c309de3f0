import pytest

from rules import kit
from rules.errors import Refusal
from tests.table import Table


@pytest.fixture
def table():
    table = Table("hand-of-fate")
    table.add("Ann", 100, kit=["Longsword", "Chain Mail, torso"], side="party")
    table.add("Bob", 100, side="party")
    return table


def test_copies_are_numbered_and_labels_never_come_back(table):
    table.do("add", creature="Goblin", count=3)
    table.do("remove", target="Goblin 3")
    table.do("add", creature="Goblin")
    table.do("add", name="goblin 2", hit_points=4)
    table.do("add", name="Ann", hit_points=4)
    assert table.order[2:] == ["Goblin 1", "Goblin 2", "Goblin 4", "goblin 5", "Ann 2"]


def test_secret_arrivals_leave_no_gap_in_the_numbers(table):
    table.do("add", creature="Goblin", count=2, hidden=True)
    table.do("add", creature="Goblin", count=2, alias="Child")
    table.do("add", creature="Goblin", count=2)
    assert table.order[2:] == [f"Goblin {label}" for label in "ABCD12"]
    assert table["Goblin D"].alias == "Child 2"


@pytest.mark.parametrize("concealment", [{"hidden": True}, {"alias": "Child"}])
def test_one_concealed_during_preparation_gives_up_its_number(concealment):
    table = Table("hand-of-fate")
    table.do("add", creature="Goblin", count=4)
    table.do("edit", target="Goblin 2", changes=concealment)
    table.do("start")
    assert "Goblin 2 is now Goblin A, so that no gap shows." in table.lines
    table.do("add", creature="Goblin")
    assert sorted(table.order) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Goblin A"]


def test_an_alias_given_twice_is_numbered():
    table = Table("hand-of-fate")
    table.do("add", creature="Goblin", count=3)
    table.do("edit", target=table.order, changes={"alias": "Monk"})
    assert [table[name].alias for name in table.order] == ["Monk", "Monk 2", "Monk 3"]


def test_the_party_regroups_when_a_fight_ends():
    table = Table.sample("hand-of-fate")
    for name, fate in (("Ysolde", "fled"), ("Brannoc", "dead"), ("Bandit 1", "fled")):
        table.do("edit", target=name, changes={"fate": fate})
    table.do("end")
    assert [table[name].fate for name in ("Ysolde", "Brannoc", "Bandit 1")] == ["", "dead", "fled"]


def test_a_name_in_use_is_refused(table):
    with pytest.raises(Refusal, match="already"):
        table.do("edit", target="Bob", changes={"name": "ann"})


def test_hit_points_are_fixed_unless_rolled(table):
    def spread(**how):
        return len(
            {who.max_hp for who in table.do("add", creature="Goblin", count=12, **how).changed.values()}
        )

    assert spread() == 1 < spread(roll_hp=True)


def test_two_wounds_both_bleed_and_armor_neither_stops_that_nor_wears(table):
    table.do("damage", target="Ann", amount="20 slash torso")
    table.do("damage", target="Ann", amount="4 slash head")
    before = table["Ann"]
    table.end_round()
    table.end_round()
    assert [wound.bled for wound in table["Ann"].wounds] == [1, 1]
    assert table["Ann"].armor == before.armor


def test_the_downed_bleed_but_the_absent_and_the_dead_do_not(table):
    table.add("Cy", 100)
    table.do("damage", target=["Ann", "Bob", "Cy"], amount="31 slash head")
    table.do("edit", target="Ann", changes={"present": False})
    table.do("edit", target="Bob", changes={"fate": "dead"})
    table.end_round()
    assert [table[name].hp for name in ("Ann", "Bob", "Cy")] == [69, 69, 66]


def test_raising_maximum_hit_points_keeps_the_wounds(table):
    table.do("damage", target="Bob", amount="12 slash torso")
    table.do("edit", target="Bob", changes={"max_hp": 120})
    assert (table["Bob"].hp, len(table["Bob"].wounds)) == (108, 1)


def test_healing_takes_the_worst_wound_first_and_never_overfills(table):
    for phrase in ("3 slash head", "9 slash torso"):
        table.do("damage", target="Bob", amount=phrase)
    table.do("heal", target="Bob", amount="10")
    assert [(wound.cost, wound.bleeding) for wound in table["Bob"].wounds] == [(2, True), (0, False)]
    table.do("heal", target="Bob", amount="50")
    assert table["Bob"].hp == 100


def test_rest_lets_bleeding_run_its_course_and_then_heals_at_the_rate(table):
    table.do("damage", target="Bob", amount="12 slash torso")
    table.do("rest", target="Bob", days=2, per_day=3)
    assert table["Bob"].hp == 100 - 12 - 5 + 6


def test_rest_is_refused_while_a_wound_would_bleed_for_ever(table):
    table.do("damage", target="Bob", amount="31 slash head")
    with pytest.raises(Refusal, match="without end"):
        table.do("rest", target="Bob")


def test_passing_time_bleeds_and_counts_conditions_down(table):
    table.do("damage", target="Bob", amount="16 slash head")
    table.do("condition", target="Bob", name="dazed", rounds=3)
    table.do("pass_time", target="Bob", rounds=4)
    assert (table["Bob"].hp, table["Bob"].conditions) == (80, ())


def test_a_gift_keeps_its_damage_until_it_is_repaired(table):
    table.do("damage", target="Ann", amount="21 slash torso")
    table.do("give", target="Ann", item=table["Ann"].armor[0].id, to=table["Bob"].id)
    assert (table["Ann"].armor, table["Bob"].armor[0].integrity, table["Bob"].armor[0].carried) == (
        (),
        9,
        "stowed",
    )
    table.do("repair", target="Bob")
    assert table["Bob"].armor[0].integrity == 15


def test_armor_that_is_taken_off_protects_nothing(table):
    table.do("carry", target="Ann", item=table["Ann"].armor[0].id, carried="dropped")
    table.do("damage", target="Ann", amount="5 slash torso")
    assert table["Ann"].hp == 95


def test_an_unusable_arm_flags_the_hand_that_it_holds(table):
    table.do("damage", target="Ann", amount="30 slash right forearm")
    assert kit.flagged_hands(table.ruleset, table["Ann"]) == {"right", "both"}


def test_an_attacker_remembers_its_weapon_and_target(table):
    table.do("attack", "Ann", "Bob", weapon="unarmed")
    assert table["Ann"].last_target == table["Bob"].id
    assert table.form("attack", "Ann", "Bob").chosen.weapon == "unarmed"


def test_a_group_attacks_with_a_line_for_each_blow(table):
    table.do("add", creature="Goblin", count=3)
    goblins = table.order[2:]
    outcome = table.do("attack", goblins, "Bob", weapon=table[goblins[0]].gear[0].id)
    assert [table[report.actor].name for report in outcome.reports if report.headline] == goblins
    assert [table[name].last_weapon for name in goblins] == [table[name].gear[0].id for name in goblins]


def test_a_routine_makes_each_of_its_attacks(table):
    claws = {"entry": "Dagger", "changes": {"name": "Claw", "routine": 2}}
    table.add("Beast", kit=[claws, {"entry": "Club", "changes": {"routine": 1}}])
    strikes = {f"blow {number}/strike": 20 for number in (1, 2, 3)}
    assert (
        sum(bool(report.headline) for report in table.do("routine", "Beast", "Bob", dice=strikes).reports)
        == 3
    )


@pytest.mark.parametrize(
    ("phrase", "spot", "kind"),
    [
        ("12 slash to the head", "head", "slash"),
        ("12 HEAD piercing", "head", "pierce"),
        ("12 points of crushing damage to her left upper arm", "left upper arm", "crush"),
        ("12 sl r thigh", "right thigh", "slash"),
    ],
)
def test_damage_can_be_typed_as_a_phrase(table, phrase, spot, kind):
    table.do("damage", target="Bob", amount=phrase)
    assert [(wound.size, wound.spot, wound.damage_type) for wound in table["Bob"].wounds] == [
        (12, spot, kind)
    ]


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("lots", "not a number"),
        ("12 slash to the tail", "“tail”"),
        ("12 thigh", "right thigh or left thigh"),
        ("", "empty"),
    ],
)
def test_a_phrase_that_cannot_be_read_says_why(table, phrase, cause):
    with pytest.raises(Refusal, match=cause):
        table.do("damage", target="Bob", amount=phrase)


def test_a_true_name_is_not_given_out_again(table):
    table.do("add", name="Dragon", hit_points=9, alias="Old man")
    table.do("add", name="Dragon", hit_points=9)
    assert table.order[2:] == ["Dragon", "Dragon 2"]


def test_passing_time_goes_on_past_a_round_without_damage(table):
    table.do("condition", target="Bob", name="fever", per_round="d2-1")
    table.do("pass_time", target="Bob", rounds=100)
    assert 30 < table["Bob"].hp < 70
