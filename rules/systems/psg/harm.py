"""Damage arriving: reduction, the wound, and then any knockback."""

from msgspec import Struct

from rules.attacks import ruled_damage
from rules.play import Play
from rules.state import Combatant
from rules.systems.psg import knockback
from rules.systems.psg.data import Source
from rules.systems.psg.outfit import Outfit
from rules.trace import Terms, total


class Blow(Struct, frozen=True):
    damage: int
    source: Source
    type: str
    push: knockback.Push | None
    spot: str = ""
    cause: str = ""  # where there is no attacker


class Harm(Struct, frozen=True):
    before: Combatant
    blow: Blow
    damage: int  # as the GM left it
    reduction: Terms
    wound: int
    knock: knockback.Knock | None


def deal(play: Play, blow: Blow) -> Harm:
    """To the target. Only one who is still up has knockback to reckon with."""
    who, damage = play.target, ruled_damage(play, blow.damage)
    reduction = Outfit.of(who).reduction(blow.source, blow.type)
    wound = max(0, damage - total(reduction))
    if wound:
        play.wound(who, wound, cause=blow.cause, damage_type=blow.type, spot=blow.spot)
    knock = None
    if blow.push and damage and not play.ruleset.is_down(play.target):
        knock = knockback.resolve(play, damage, blow.push)
    return Harm(who, blow, damage, reduction, wound, knock)
