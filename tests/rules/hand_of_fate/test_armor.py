from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.systems.hand_of_fate import tables
from tests.rules.hand_of_fate.duel import Duel

TORSOS = st.lists(st.sampled_from([f"{suit.name}, torso" for suit in tables.ARMORS.suits]), max_size=3)
TYPES = st.sampled_from(["slash", "crush", "pierce", "special"])


def piece(name, **data):
    return {"entry": name, "data": data}


def stats(duel):
    return {stat.label: stat.value for stat in duel.ruleset.system.stats(duel.ruleset, duel["Bob"])}


def ratings(duel, spot):
    return duel.ruleset.system.protection(duel.ruleset, duel["Bob"], spot).summary


def test_the_catalog_has_every_row():
    groups = Counter(entry.group.partition(",")[0] for entry in Duel().ruleset.catalog.values())
    assert (groups["Suits"], len(tables.ARMORS.additions)) == (17, 20)
    assert [
        groups[name] for name in ("Bows", "Crossbows", "Ammunition for Bows", "Ammunition for Crossbows")
    ] == [11, 4, 5, 5]


@given(TORSOS, TYPES, st.integers(0, 80))
def test_only_one_piece_is_harmed_and_no_damage_is_invented(kit, kind, amount):
    duel = Duel(bob=kit)
    duel.do("damage", target="Bob", amount=amount, type=kind, spot="torso")
    lost = [piece.max_integrity - piece.integrity for piece in duel["Bob"].armor]
    wound, excess = 100 - duel["Bob"].hp, max(0, amount + int(duel.result("Armor").replace("−", "-")))
    assert sum(map(bool, lost)) <= 1
    assert excess / 2 <= wound <= excess - sum(lost)
    assert kind == "crush" or wound + sum(lost) == excess


@given(TORSOS, TYPES, st.integers(0, 60))
def test_a_harder_blow_never_wounds_less(kit, kind, amount):
    duel, left = Duel(bob=kit), []
    fresh = duel.state
    for dealt in (amount, amount + 1):
        duel.state = fresh
        duel.do("damage", target="Bob", amount=dealt, type=kind, spot="torso")
        left.append(duel["Bob"].hp)
    assert left[1] <= left[0]


def test_full_plate_is_a_whole_suit_for_one_price():
    duel = Duel(bob=["Full Plate"])
    bare = [spot for spot in duel.ruleset.bodies["humanoid"].spot_named if not duel["Bob"].worn_at(spot)]
    assert (bare, len(duel["Bob"].armor)) == (["head"], 16)
    # 35 + 2 × (7 + 10) for the suit, 1 for the gorget, and 2 × (3 + 2 + 3 + 0.75 + 2)
    assert (stats(duel)["Weight carried"], stats(duel)["Cost of gear"]) == ("91.5 lb", "4,000 sp")


def test_each_coin_has_its_own_total():
    assert stats(Duel(bob=["Leather"]))["Cost of gear"] == "3 sp, 20 bp"


def test_a_starred_suit_has_no_legs_and_sleeves_have_the_limb_rating():
    assert ratings(Duel(bob=["Scale Mail"]), "left thigh") == ""
    assert ratings(Duel(bob=["Scale Mail, torso"]), "left upper arm") == "4 slash · 3 crush · 5 pierce"


def test_a_tall_boot_covers_its_own_shin():
    duel = Duel(bob=[piece("Studded Boot, left", tall=True)])
    assert duel["Bob"].armor[0].covers == ("left foot", "left shin")
    duel.do("edit_item", target="Bob", item=duel["Bob"].armor[0].id, data={"tall": False})
    assert duel["Bob"].armor[0].covers == ("left foot",)


def test_a_change_of_quality_keeps_the_damage():
    duel = Duel(bob=[piece("Chain Mail, torso", quality="high")])
    duel.do("damage", target="Bob", amount="13 to the torso")
    mail = duel["Bob"].armor[0]
    assert (mail.integrity, mail.max_integrity) == (19, 22)
    duel.do("edit_item", target="Bob", item=mail.id, data={"quality": "magic"})
    assert (duel["Bob"].armor[0].integrity, duel["Bob"].armor[0].max_integrity) == (27, 30)


@pytest.mark.parametrize(
    ("enchantment", "crush", "defense", "hit_points"),
    [("", 9, "10", 19), ("lightness", 9, "15", 38), ("strength", 11, "10", 38), ("power", 11, "15", 38)],
)
def test_enchantments(enchantment, crush, defense, hit_points):
    plate = piece("Plate Mail, torso", enchantment=enchantment, strength=2, lightness=50, defense_penalty=10)
    duel = Duel(bob=[plate], bob_sheet={"defense": 20})
    assert f"{crush} crush" in ratings(duel, "torso")
    assert (stats(duel)["Defense"], duel["Bob"].armor[0].integrity) == (defense, hit_points)


def test_an_aura_without_armor_leaves_all_the_excess_to_the_wearer():
    duel = Duel(bob=["Bracers of Protection", "Ring of Protection"])
    duel.do("damage", target="Bob", amount="12 slash to the head")
    assert (duel.wounds(), stats(duel)["Defense"]) == ([("head", 10)], "5")


def test_a_typed_defense_total_stands_and_a_helms_surprise_shows():
    shown = stats(Duel(bob=["Ring of Protection", "Great Helm"], bob_sheet={"defense_total": 33}))
    assert (shown["Defense"], shown["Surprise"]) == ("33", "−2")


class TestSpells:
    def burn(self, armor, resistance=100, **inputs):
        duel = Duel(bob=[armor])
        given = {"amount": "3d6", "element": "cold", "spot": "torso"} | inputs
        duel.do("spell", "Ann", "Bob", {"dice": 14, "resistance": resistance}, **given)
        return duel

    def test_radiate_into_one_wound_that_does_not_bleed(self):
        duel = self.burn("Chain Mail, torso")
        assert duel.losses(4) == [3, 2, 1, 0]
        assert (duel.wounds(), duel.conditions()) == ([("torso", 14), ("torso", 6)], [])

    @pytest.mark.parametrize(("resistance", "size"), [(50, 4), (51, 14)])
    def test_are_resisted_on_the_armors_save(self, resistance, size):
        assert self.burn("Chain Mail, torso", resistance).wounds() == [("torso", size)]

    def test_stop_radiating_when_magic_armor_saves(self):
        duel = self.burn(piece("Chain Mail, torso", quality="magic"))
        key = f"end/{duel['Bob'].id}/save/{duel['Bob'].conditions[0].id}"
        assert duel.losses(1, {key: 51}) + duel.losses(2, {key: 50}) == [3, 0, 0]

    def test_stop_radiating_when_the_armor_comes_off(self):
        duel = self.burn("Chain Mail, torso")
        duel.do("carry", target="Bob", item=duel["Bob"].armor[0].id, carried="dropped")
        assert duel.losses(1) == [0]

    def test_do_not_radiate_within_the_rating(self):
        duel = self.burn("Chain Mail, torso", amount=7, dice_rolled=2)
        assert (duel.wounds(), duel.conditions()) == ([("torso", 7)], [])

    def test_of_heat_or_cold_need_their_number_of_dice(self):
        with pytest.raises(Refusal, match="number of dice"):
            self.burn("Chain Mail, torso", amount=14)
