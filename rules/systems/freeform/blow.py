"""A blow that has landed: armor, wear and the wound."""

from msgspec import Struct

from rules.attacks import Place, ruled_damage
from rules.play import Play
from rules.state import ArmorPiece, Combatant
from rules.systems.freeform import armor
from rules.systems.freeform.model import Options


class Blow(Struct, frozen=True):
    victim: Combatant  # as it was before
    place: Place
    type: str
    damage: int
    overruled: bool
    pieces: list[ArmorPiece]  # those that counted
    worn: list[ArmorPiece]  # those that it wore, as they are now
    wound: int
    bleeds: bool


def land(play: Play, damage: int, damage_type: str, place: Place, cause: str = "") -> Blow:
    options: Options = play.options
    victim, spot, worked_out = play.target, place.spot, max(0, damage)
    damage = ruled_damage(play, worked_out)

    pieces = armor.counted_at(options, victim, spot, damage_type)
    wound = max(0, damage - sum([armor.stops(piece, damage_type) for piece in pieces]))
    wearing = pieces if wound and options.armor_wear else []
    worn = [armor.pierced(piece, options.armor_wear) for piece in wearing if piece.data.wears]
    for piece in worn:
        play.put(play.target.with_(piece))
    bleeds = (
        bool(options.blood_loss) and wound >= options.bleeds_from and options.type_named(damage_type).bleeds
    )
    if wound:
        play.wound(victim, wound, cause=cause, spot=spot, damage_type=damage_type, bleeding=bleeds)
    return Blow(victim, place, damage_type, damage, damage != worked_out, pieces, worn, wound, bleeds)
