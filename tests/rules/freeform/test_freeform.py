import icepool
import pytest

from rules import engine
from rules.errors import Refusal
from tests.table import Table


def duel(kit=(), sheet=None, **options):
    table = Table("freeform", **options)
    table.add("Ana", sheet={"attack": "d20+3"}, kit=["Sword"], side="party")
    table.add("Orc", 20, sheet or {"defense": 12}, kit)
    return table


def hurt(table, amount):
    before = table["Orc"].hp
    table.do("damage", target="Orc", amount=amount)
    return before - table["Orc"].hp


@pytest.mark.parametrize(
    ("ties", "face", "hp"), [("hit", 8, 20), ("hit", 9, 15), ("miss", 9, 20), ("miss", 10, 15)]
)
def test_an_attack_hits_by_reaching_the_defense(ties, face, hp):
    table = duel(ties=ties)
    table.do("attack", "Ana", "Orc", dice={"attack": face, "location": 3, "damage": 5})
    assert table["Orc"].hp == hp


def test_typed_totals_need_no_dice():
    table = duel()
    command = table.command("attack", "Ana", "Orc", attack="12", damage="4", spot="left leg")
    table.state = engine.resolve(table.ruleset, table.state, command).applied_to(table.state)
    assert [(wound.spot, wound.size) for wound in table["Orc"].wounds] == [("left leg", 4)]


@pytest.mark.parametrize(
    ("attack", "defense", "expected"),
    [("2d10+1", "d20", (2 @ icepool.d10 + 1 >= icepool.d20).probability(True)), ("65-d100", "0", 0.65)],
)
def test_odds_are_exact(attack, defense, expected):
    table = duel(sheet={"defense": defense})
    action = engine.action_named(table.ruleset, "attack")
    hit, _ = action.odds(table.play("Ana", "Orc"), action.inputs(attack=attack))
    assert hit.chance == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("stacks", "amount", "through"),
    [
        (False, "6 slashing chest", 3),
        (False, "6 bludgeoning chest", 5),
        (True, "6 slashing chest", 2),
        (True, "6 poison chest", 6),
        (True, "6 slashing head", 6),
    ],
)
def test_armor_subtracts_by_damage_type(stacks, amount, through):
    assert hurt(duel(["Leather jacket", "Mail shirt"], armor_stacks=stacks), amount) == through


def test_plain_armor_covers_the_whole_body():
    table = duel([{"entry": "Armor", "data": {"stops": 2}}])
    assert [hurt(table, f"3 to the {spot}") for spot in ("head", "left leg")] == [1, 1]


def test_armor_wears_only_when_pierced_and_can_be_repaired():
    table = duel(["Breastplate"], armor_wear=3)
    assert [hurt(table, f"{n} chest") for n in (5, 6, 3, 3)] == [0, 1, 1, 3]
    assert table["Orc"].armor[0].ruined
    table.do("repair", target="Orc")
    assert hurt(table, "5 chest") == 0


def test_a_location_fails_at_its_share_and_a_vital_one_fells():
    table = duel()
    hurt(table, "7 right arm")  # 35% of 20
    assert table.lines == ["Orc takes damage to the right arm: 7. The right arm is unusable."]
    hurt(table, "8 head")  # 40% of 20
    assert table["Orc"].hp == 5
    assert table.ruleset.is_down(table["Orc"])


def test_a_sheet_can_give_a_location_its_own_hit_points():
    table = duel(sheet={"locations": [{"location": "Head", "hit_points": 2}]})
    hurt(table, "2 head")
    assert table.ruleset.is_down(table["Orc"])


@pytest.mark.parametrize(
    ("blood_loss", "amount", "bled"),
    [(0, "4 slashing", 0), (2, "4 slashing", 2), (2, "2 slashing", 0), (2, "4 fire", 0)],
)
def test_bleeding_is_optional(blood_loss, amount, bled):
    table = duel(blood_loss=blood_loss, bleeds_from=3)
    hurt(table, f"{amount} chest")
    table.end_round()
    assert table["Orc"].wounds[0].bled == bled


def test_damage_types_are_the_campaigns_own():
    table = duel(["Helmet"], damage_types=[{"name": "laser", "ignores_armor": True}])
    assert hurt(table, "3 laser to the head") == 3
    with pytest.raises(Refusal, match="row 2 repeats"):
        duel(damage_types=[{"name": "laser"}, {"name": "Laser"}])
