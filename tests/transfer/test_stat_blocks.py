import json

import pytest

from rules.errors import Refusal
from tests.transfer.importer import FILES, Importer
from tracker.transfer.stat_blocks import attack_in

SRD = (FILES / "srd.json").read_bytes()
EXPORT = (FILES / "improved-initiative.json").read_bytes()


def weapons(who):
    return [(g.name, g.total, g.data.damage, g.data.type, g.data.reach, g.routine) for g in who.gear]


def remarks(gm, data):
    return {remark.place: remark.message for remark in gm.plan(data).preview.remarks}


def test_an_srd_monster_keeps_its_numbers_armor_and_attacks(gm):
    keeper, hound = gm.read(SRD)
    assert (keeper.max_hp, keeper.hp_dice) == (19, "3d8+6")
    assert (keeper.sheet.armor_class, keeper.sheet.initiative) == (16, -1)
    assert [piece.name for piece in keeper.armor] == ["Scale Shirt", "Shield"]
    assert weapons(keeper) == [
        ("Spear", 4, "d6+2", "pierce", "thrown", 0),
        ("Gate Bar", 3, "d8+2", "crush", "melee", 0),
    ]
    assert weapons(hound) == [("Bite", 5, "d8+d6+3", "pierce", "melee", 2)]


def test_what_cannot_be_mapped_is_listed_and_kept_as_notes(gm):
    assert remarks(gm, SRD) == {
        "Toll Keeper": "Only in its notes: AC 18 (Warding Word); the rest of Gate Bar.",
        "Cinder Hound": "Only in its notes: Ash Breath; Smolder; immunities.",
    }
    notes = gm.read(SRD)[1].notes.splitlines()
    assert {"Immunities: fire", "Ash Breath. Those nearby take 14 (4d6) fire damage."} <= set(notes)


def test_freeform_gets_dice_expressions(gm):
    keeper = gm.read(SRD, "freeform")[0]
    assert (keeper.sheet.defense, keeper.sheet.initiative, keeper.armor) == ("16", "d20-1", ())
    assert (keeper.gear[0].data.attack, keeper.gear[0].data.type) == ("d20+4", "piercing")


def test_an_improved_initiative_export_is_read_in_its_old_and_new_forms(gm):
    rat, archer, ines = gm.read(EXPORT)
    assert (rat.max_hp, rat.hp_dice, rat.sheet.initiative) == (4, "d6+1", 3)
    assert weapons(rat) == [("Bite", 4, "1", "pierce", "melee", 0)]
    assert weapons(archer) == [("Longbow", 4, "d8+2", "pierce", "ranged", 0)]
    assert (ines.name, ines.sheet.armor_class) == ("Inès", 18)
    assert [piece.name for piece in ines.armor] == ["Chain Mail", "Shield"]
    assert ines.notes.startswith("Seeks her brother.\nCurrent hit points: 7")
    assert set(remarks(gm, EXPORT)) == {"Spells", "User", "Roof Archer", "Inès"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bare_stat_blocks_are_read_alone_or_in_a_list(gm, encoding):
    block, archer = json.loads(EXPORT)["Creatures.archer"], gm.read(EXPORT)[1]
    assert gm.read(json.dumps(block).encode(encoding)) == [archer]
    assert gm.read(json.dumps([block, block]).encode(encoding)) == [archer, archer]


@pytest.mark.parametrize("system_id", ["low-fantasy", "freeform"])
def test_they_join_an_encounter_on_their_own_sides_and_can_fight(db, system_id):
    gm = Importer.in_sample(system_id)
    gm.bring(EXPORT, "encounter")
    assert (gm["Inès"].side, gm["Roof Archer"].side) == ("party", "foes")
    gm.do("attack", "Inès", "Roof Archer")
    gm.do("attack", "Roof Archer", "Dock Rat", weapon=gm["Roof Archer"].gear[0].id)
    assert "] + 4 " in gm.get("log.md").content.decode()


@pytest.mark.parametrize(
    ("prose", "read"),
    [
        ("Melee Attack Roll: +6, reach 5 ft. Hit: 10 (2d6 + 3) Slashing damage.", (6, "2d6 + 3", "slashing")),
        ("Ranged Spell Attack: −1 to hit. Hit: 1d10 fire damage", (-1, "1d10", "fire")),
        (
            "Melee Weapon Attack: +2 to hit. Hit: 1 (1d4 – 1) bludgeoning damage.",
            (2, "1d4 - 1", "bludgeoning"),
        ),
        ("Ranged Weapon Attack: +5 to hit. Hit: The target is restrained.", None),
        ("Ranged Weapon Attack: +5 to hit. Hit: It is stuck. Dealing 5 slashing damage frees it.", None),
    ],
)
def test_attacks_are_found_in_prose(prose, read):
    attack = attack_in("Blow", prose)
    assert (attack and (attack.to_hit, attack.damage, attack.damage_type)) == read


def test_a_creature_that_cannot_be_read_is_named(gm):
    monsters = json.loads(SRD)
    monsters[1]["hit_points"] = 0
    assert gm.problems(json.dumps(monsters)) == [
        "Creature 2 (Cinder Hound): Hit points: Use a number from 1 to 100,000, not 0."
    ]


def test_long_keys_that_start_alike_are_different_creatures(gm):
    block = json.loads(EXPORT)["Creatures.archer"]
    assert len(gm.read(json.dumps({f"Creatures.{'a' * 100}{n}": block for n in range(2)}))) == 2


def test_other_systems_do_not_take_them(gm):
    with pytest.raises(Refusal, match="go into Low Fantasy or Freeform, not Kalys"):
        gm.plan(SRD, "kalys")
