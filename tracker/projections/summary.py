"""How a fight went, for the GM."""

from django.db.models import Count, Max, Sum
from msgspec import Struct

from rules.actions.items import is_damaged
from tracker import access
from tracker.models import Wound
from tracker.projections.sheet import ItemView, Sheet, item_view, sheet
from tracker.store.loading import Game


class Tally(Struct, frozen=True):
    sheet: Sheet
    side: str
    blows: int
    dealt: int
    worst: int
    taken: int
    bled: int
    to_repair: tuple[ItemView, ...]


def tallies(game: Game) -> list[Tally]:
    """The party first."""
    assert game.fight
    viewer = access.gm_viewer(game.campaign)
    everyone = game.seated()
    wounds = Wound.objects.filter(encounter=game.fight.id, combatant__in=[who.id for who in everyone])
    dealt = {
        row[0]: row[1:]
        for row in wounds.values_list("dealt_by").annotate(Count("id"), Sum("size"), Max("size"))
    }
    taken = {row[0]: row[1:] for row in wounds.values_list("combatant").annotate(Sum("size"), Sum("bled"))}
    rows = []
    for who in sorted(everyone, key=lambda who: (who.side != "party", who.side)):
        full = sheet(game, viewer, who)
        assert full
        damaged = tuple(
            item_view(game.ruleset, who, i) for i in who.items if is_damaged(game.ruleset, who, i)
        )
        (blows, total, worst), (hurt, bled) = dealt.get(who.id, (0, 0, 0)), taken.get(who.id, (0, 0))
        rows.append(Tally(full, who.side, blows, int(total), worst, int(hurt), int(bled), damaged))
    return rows
