"""What AC does, under either reading, and a blow that has landed."""

from msgspec import Struct

from rules.attacks import ruled_damage
from rules.play import Play
from rules.state import Combatant
from rules.systems.piecemeal import outfit
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.model import DamageType, Options
from rules.systems.piecemeal.outfit import Cover


class Blow(Struct, frozen=True):
    victim: Combatant  # as it was before
    type: DamageType
    located: Located
    damage: int
    overruled: bool
    cover: Cover | None  # where AC came off the damage
    wound: int


def armor_deflects(options: Options) -> bool:
    return options.armor_class == "to hit"


def number_to_hit(options: Options, who: Combatant, ac: int = 0) -> int:
    dodge: int = who.sheet.dodge
    return options.base_defense + dodge + who.modifier("defense") + ac


def land(play: Play, damage: int, damage_type: DamageType, located: Located, cause: str = "") -> Blow:
    victim, worked_out = play.target, max(0, damage)
    damage = ruled_damage(play, worked_out)
    absorbs = not armor_deflects(play.options) and damage_type != "direct"
    cover = outfit.cover_at(victim, located.spot, damage_type) if absorbs else None
    wound = max(0, damage - cover.ac) if cover else damage
    if wound:
        play.wound(victim, wound, cause=cause, spot=located.spot, damage_type=damage_type)
    return Blow(victim, damage_type, located, damage, damage != worked_out, cover, wound)
