"""The roll that decides an attack."""

from msgspec import Struct

from rules.play import Play
from rules.state import Gear
from rules.systems.piecemeal import blow, outfit, weapons
from rules.systems.piecemeal.outfit import Cover


class Strike(Struct, frozen=True):
    bonus: int
    cover: Cover | None  # where AC counts toward the number to hit
    needed: int

    def hits(self, rolled: int) -> bool:
        return rolled + self.bonus >= self.needed


def at_spot(play: Play, weapon: Gear, modifier: int, spot: str) -> Strike:
    """`spot` is empty where AC comes off damage, since the location is then rolled after the hit."""
    actor, target = play.actor, play.target
    bonus = weapons.attack_bonus(actor, weapon) + modifier + actor.modifier("attack")
    cover = outfit.cover_at(target, spot, weapon.data.type) if spot else None
    return Strike(bonus, cover, blow.number_to_hit(play.options, target, cover.ac if cover else 0))
