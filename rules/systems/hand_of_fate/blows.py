"""A blow that has landed: its spot, the armor's part in it, and the wound."""

from msgspec import Struct
from msgspec.structs import replace

from rules.attacks import Place
from rules.play import Play
from rules.state import ArmorPiece, Combatant, Gear, Wound
from rules.systems.hand_of_fate import armor, wounds
from rules.systems.hand_of_fate.sheet import Hurt


class Blow(Struct, frozen=True):
    before: Combatant  # its victim, as it was
    place: Place
    damage: int
    damage_type: str
    cover: armor.Cover
    split: armor.Split
    wound: Wound | None


def wear_down(play: Play, owner: Combatant, item: ArmorPiece | Gear, points: int) -> None:
    if points and item.integrity:
        play.put(play[owner.id].with_(replace(item, integrity=max(0, item.integrity - points))))


def land(
    play: Play,
    where: Place,
    damage: int,
    damage_type: str,
    cover: armor.Cover,
    *,
    split: armor.Split | None = None,
    bleeds: bool = True,
    enervation: bool = False,
    cause: str = "",
) -> Blow:
    """Harm the target and its armor, by the usual split unless another is given."""
    victim = play.target
    split = split or armor.split(cover, damage, damage_type)
    if cover.primary:
        wear_down(play, victim, cover.primary, split.lost)
    wound = None
    if split.wound:
        points = wounds.points_at(play.ruleset.body_of(victim), victim, where.spot)
        wound = play.wound(
            victim,
            split.wound,
            cause=cause,
            spot=where.spot,
            damage_type=damage_type,
            grade=wounds.grade(split.wound, points),
            bleeding=bleeds,
            data=Hurt(enervation),
        )
    return Blow(victim, where, damage, damage_type, cover, split, wound)
