"""A blow that has landed: where, what the armor stops, the injuries, and the wear."""

from msgspec import Struct

from rules.attacks import Place, ruled_damage
from rules.play import Play
from rules.state import Combatant, Wound
from rules.systems.kalys import armor, spells
from rules.systems.kalys.armor import Guard
from rules.systems.kalys.model import DamageType, Injury, Options

HIT_CHART = "Hit Chart"


class Blow(Struct, frozen=True):
    victim: Combatant  # as it was before
    type: DamageType
    place: Place
    damage: int
    overruled: bool
    guard: Guard | None
    spell_dr: int
    wound: Wound | None
    multiple: int  # of Breakaway


def land(
    play: Play,
    damage: int,
    damage_type: DamageType,
    place: Place,
    *,
    cause: str = "",
    resisted: bool = True,
) -> Blow:
    """Without `resisted`, no DR applies and nothing wears."""
    options: Options = play.options
    victim, spot, worked_out = play.target, place.spot, max(0, damage)
    damage = ruled_damage(play, worked_out)

    covering = armor.guard_at(options, victim, spot, damage_type)
    guard, spell_dr = (covering, spells.spell_dr(victim)) if resisted else (None, 0)
    through = max(0, damage - spell_dr - (guard.dr if guard else 0))

    multiple, piece = 0, covering.piece if covering else None
    if guard:
        multiple = armor.multiple_reached(damage if options.breakaway == "before" else through, guard.ba)
        if multiple:
            piece = armor.broken_away(guard.piece, spot, damage_type, multiple)
            play.put(victim.with_(piece))

    wound = None
    if through:
        exposed = piece is None or bool(armor.wear_at(piece.data, spot).breach)
        wound = play.wound(
            victim,
            through,
            cause=cause,
            spot=spot,
            damage_type=damage_type,
            bleeding=exposed and options.bleeding > 0,
            data=injury_at(play, victim, spot, guard),
        )
    return Blow(victim, damage_type, place, damage, damage != worked_out, guard, spell_dr, wound, multiple)


def injury_at(play: Play, victim: Combatant, spot: str, guard: Guard | None) -> Injury:
    """How to count the injuries of a new wound."""
    earlier = 0
    if play.options.injuries == "total":
        parts = play.ruleset.body_of(victim).location_of
        earlier = sum(wound.open_size for wound in victim.wounds if parts.get(wound.spot) == parts.get(spot))
    return Injury(ir=armor.injury_reduction(play.options, victim, guard), earlier=earlier)
