import dataclasses

import icepool
import pytest

from rules import engine
from rules.body import Body, Spot, figure_named
from rules.errors import Refusal
from rules.trace import Mark
from tests.table import Table

CHEST = {"location": 8, "damage": 7}


def duel(*armor, weapon="Mace", **options):
    table = Table("piecemeal", **options)
    table.add("Attacker", sheet={"attack": 3, "damage": 2}, kit=[weapon])
    table.add("Target", sheet={"dodge": 1}, kit=armor)
    return table


def attack(table, dice, **given):
    """The new wounds."""
    earlier = len(table["Target"].wounds)
    table.do("attack", "Attacker", "Target", dice, **given)
    return [(wound.spot, wound.size) for wound in table["Target"].wounds[earlier:]]


def chance_to_hit(table, **given):
    chosen = table.form("attack", "Attacker", "Target", **given).chosen
    return (
        engine.action_named(table.ruleset, "attack").odds(table.play("Attacker", "Target"), chosen)[0].chance
    )


def test_ac_makes_a_spot_harder_to_hit():
    table = duel("Padded Mail Set (heavy)")
    # 10 + 1 dodge + 5 mail + 2 padding is 18.
    assert attack(table, {"attack": 14, **CHEST}) == []
    assert attack(table, {"attack": 15, **CHEST}) == [("chest", 9)]


def test_ac_can_come_off_damage_instead():
    table = duel("Padded Mail Set (heavy)", armor_class="damage")
    assert attack(table, {"attack": 7, **CHEST}) == []
    assert set(table.outcome.settled) == {"attack"}
    assert attack(table, {"attack": 8, **CHEST}) == [("chest", 2)]
    assert attack(table, {"attack": 8, **CHEST, "damage": 1}) == []
    assert table.lines == ["Attacker hits Target's chest: no damage."]


@pytest.mark.parametrize(("reading", "size"), [("to hit", 12), ("damage", 4)])
def test_typed_damage_meets_ac_only_where_it_comes_off_damage(reading, size):
    table = duel("Plate Full Helm", armor_class=reading)
    table.do("damage", target="Target", amount="12 piercing to the eye")
    table.do("damage", target="Target", amount="5 direct")
    assert [(wound.spot, wound.size) for wound in table["Target"].wounds] == [("eye", size), ("", 5)]
    with pytest.raises(Refusal, match="negative"):
        table.do("damage", target="Target", amount="-3")


def test_every_row_of_the_location_and_head_charts():
    table = duel()
    body = [attack(table, {"attack": 20, "location": n, "side": n})[0][0] for n in range(1, 10)]
    head = [attack(table, {"attack": 20, "location": 10, "head": n})[0][0] for n in range(1, 11)]
    assert ", ".join(body) == (
        "left foot, right calf, left thigh, stomach, left hand, right forearm, left upper arm, chest, chest"
    )
    assert " ".join(head) == "jaw mouth mouth cheek cheek nose eye ear forehead forehead"


def test_a_ruled_spot_brings_its_own_ac():
    table = duel("Plate Breastplate")
    assert attack(table, {"attack": 10, **CHEST}) == []
    assert attack(table, {"attack": 10, **CHEST}, rulings={"spot": "Stomach", "damage": 4}) == [
        ("stomach", 4)
    ]
    assert table.steps["Location"].parts == table.steps["Damage"].parts == ("set by the GM",)


def test_conditions_change_attack_defense_and_damage():
    table = duel()
    table.do("condition", target="Attacker", name="blessed", attack=1, damage=3)
    table.do("condition", target="Target", name="prone", defense=-2)
    assert attack(table, {"attack": 4, **CHEST}) == []
    assert attack(table, {"attack": 5, **CHEST}) == [("chest", 12)]


@pytest.mark.parametrize(
    ("hands", "barred"),
    [
        ("Mail Gauntlets", True),
        ("Scale Gauntlets", True),
        ("Leather Gauntlets", False),
        ("Plate Gloves", False),
    ],
)
def test_heavy_gauntlets_bar_bows(hands, barred):
    table = duel(weapon="Longbow")
    table.do("equip", target="Attacker", entry=hands)
    bow = table["Attacker"].gear[0].id
    field = table.form("attack", "Attacker", "Target").fields[0]
    assert (field.default, bool(field.choices[0].unavailable)) == ("unarmed" if barred else bow, barred)
    if barred:
        with pytest.raises(Refusal, match="heavy gauntlets"):
            attack(table, {}, weapon=bow)


@pytest.mark.parametrize(("aim", "shift"), [("", 0), ("high", 3), ("low", -3)])
def test_odds_match_icepool(aim, shift):
    table = duel("Plate Half Helm", "Padded Vest", "Leather Shoes")
    helm = icepool.d10.map(lambda face: 8 if face > 5 else 0)
    rows = {1: 3, 4: 4, 8: 4, 9: 4, 10: helm}
    ac = icepool.d10.map(lambda face: rows.get(min(10, max(1, face + shift)), 0))
    expected = (icepool.d20 + 3 - 2 >= 11 + ac).probability(True)
    assert chance_to_hit(table, aim=aim, modifier=-2) == pytest.approx(float(expected), abs=1e-9)


def test_odds_at_a_chosen_spot_and_where_ac_comes_off_damage():
    assert chance_to_hit(duel("Plate Vest"), spot="chest") == pytest.approx(5 / 20)
    assert chance_to_hit(duel("Plate Vest", armor_class="damage")) == pytest.approx(13 / 20)


def test_another_body_uses_its_own_die_with_aim_to_scale():
    table = duel()
    snake = Body(
        "snake",
        (Spot("tail", "tail", 1, 12), Spot("coils", "coils", 13, 19), Spot("head", "head", 20, 20)),
        die=20,
    )
    table.ruleset = dataclasses.replace(table.ruleset, bodies={**table.ruleset.bodies, "snake": snake})
    table.do("edit", target="Target", changes={"body": "snake"})
    spots = [attack(table, {"attack": 20, "location": n}, aim="high")[0][0] for n in (6, 7, 14)]
    assert spots == ["tail", "coils", "head"]


def rows(*chart):
    return [{"spot": spot, "low": low, "high": high} for spot, low, high in chart]


def test_the_head_chart_can_be_changed():
    table = duel(head_chart=rows(("Nose", 2, 6), ("jaw", 1, 1)))
    assert attack(table, {"attack": 20, "location": 10, "head": 2})[0][0] == "nose"
    assert table.outcome.settled["head"].dice == "d6"


@pytest.mark.parametrize(
    ("chart", "fault"),
    [
        (rows(), "at least one row"),
        (rows(("jaw", 1, 2), ("eye", 4, 6)), "row 2 leaves a gap at 3"),
        (rows(("jaw", 1, 4), ("eye", 4, 6)), "row 2 overlaps row 1 at 4"),
        (rows(("jaw", 1, 2), ("eye", 3, 2)), "row 2 ends before it starts"),
        (rows(("horn", 1, 2)), "row 1 names “horn”"),
    ],
)
def test_a_faulty_head_chart_is_refused(chart, fault):
    with pytest.raises(Refusal, match=fault):
        Table("piecemeal", head_chart=chart)


def test_what_anyone_sees_holds_no_numbers_or_gear():
    table = duel("Mail Shirt", armor_class="damage")
    attack(table, {"attack": 20, **CHEST})
    (report,) = table.outcome.reports
    assert (
        table.words(part for part in report.line if not isinstance(part, Mark))
        == "Attacker hits Target's chest."
    )
    assert [step.label for step in report.steps if step.reveals == (report.actor,)] == ["Attack", "Damage"]
    assert [step.label for step in report.steps if step.reveals == ()] == ["Location"]


def test_every_spot_is_drawn_on_a_figure_that_stands_on_the_humanoid():
    body = duel().ruleset.bodies["humanoid"]
    figure, plain = figure_named(body.figure), figure_named("humanoid")
    assert all(shape in figure.shapes for spot in body.spots for shape in spot.shapes or (spot.name,))
    drop = figure.height - plain.height
    assert figure.shapes["neck"].path == plain.shapes["neck"].path.replace("M89 60", f"M89 {60 + drop}")
    assert figure.shapes["left foot"].y == plain.shapes["left foot"].y + drop
    assert figure.shapes["left foot"].mirrored
