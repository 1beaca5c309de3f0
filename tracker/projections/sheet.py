"""One combatant in full: figure, wounds, armor and gear. Only for those who may know its numbers."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import conditions, kit, wounds
from rules.body import Figure, Shape
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Condition, Gear, Wound
from rules.system import Gauge, Stat
from rules.trace import signed
from tracker.projections import order
from tracker.sharing import Viewer
from tracker.store.loading import Game

FEW_PIECES = 7


class SpotView(Struct, frozen=True):
    name: str
    shapes: tuple[Shape, ...]
    armor: str  # bare, sound, worn or ruined
    protection: str
    breach: str
    layers: tuple[str, ...]  # the ids of the pieces
    hurt: int
    grave: bool
    unusable: bool


class WoundView(Struct, frozen=True):
    id: str
    spot: str
    size: int
    open_size: int
    bled: int
    grade: str
    note: str
    source: str
    dealt: bool  # the source is somebody, not something
    bleeding: bool
    coming_loss: int
    treatment: str
    treatments: tuple[str, ...]


class ItemView(Struct, frozen=True):
    id: str
    name: str
    note: str
    gauge: Gauge | None
    state: str  # "", damaged or ruined
    carried: str
    quantity: int | None
    let_down: bool  # held by an unusable arm


class ConditionView(Struct, frozen=True):
    id: str
    name: str
    note: str


class Sheet(Struct, frozen=True):
    id: str
    name: str
    hp: int
    max_hp: int
    status: str
    coming_loss: int
    unusable: tuple[str, ...]
    modifiers: str  # what its conditions add up to
    stats: tuple[Stat, ...]
    figure: Figure | None
    spots: tuple[SpotView, ...]
    wounds: tuple[WoundView, ...]
    armor: tuple[ItemView, ...]
    gear: tuple[ItemView, ...]
    conditions: tuple[ConditionView, ...]
    notes: str

    def armor_at(self, spot: SpotView) -> list[ItemView]:
        return [piece for piece in self.armor if piece.id in spot.layers]

    @property
    def armor_in_brief(self) -> list[ItemView]:
        return list(self.armor) if len(self.armor) <= FEW_PIECES else armor_at_a_glance(self.armor)


def sheet(game: Game, viewer: Viewer, who: Combatant) -> Sheet | None:
    if not order.can_see(viewer, who) or order.detail_of(viewer, who) != "numbers":
        return None
    ruleset, status = game.ruleset, game.ruleset.status_of(who)
    who = who if viewer.is_gm else who.without_secrets()
    body = ruleset.body_of(who)
    unusable = tuple(ruleset.system.unusable(ruleset, who))
    figure = body.drawing
    hands = kit.flagged_hands(ruleset, who) if unusable else set()
    return Sheet(
        id=who.id,
        name=order.name_for(viewer, who),
        hp=who.hp,
        max_hp=who.max_hp,
        status=status,
        coming_loss=wounds.coming_loss(ruleset, who),
        unusable=unusable,
        modifiers=_modifiers(who.conditions),
        stats=tuple(ruleset.system.stats(ruleset, who)),
        figure=figure,
        spots=_spots(ruleset, who, figure, unusable) if figure else (),
        wounds=tuple(
            wound_view(ruleset, viewer, who, w) for w in reversed(who.wounds) if w.cost or w.bleeding
        ),
        armor=tuple(item_view(ruleset, who, piece) for piece in who.armor),
        gear=tuple(item_view(ruleset, who, g, g.in_use and g.hand in hands) for g in who.gear),
        conditions=tuple(_condition(game, viewer, c) for c in who.conditions),
        notes=who.notes if viewer.is_gm else "",
    )


def _spots(
    ruleset: Ruleset, who: Combatant, figure: Figure, unusable: tuple[str, ...]
) -> tuple[SpotView, ...]:
    views = []
    for spot in ruleset.body_of(who).spots:
        protection = ruleset.system.protection(ruleset, who, spot.name)
        here = [wound for wound in who.wounds if wound.spot == spot.name and wound.open_size]
        views.append(
            SpotView(
                name=spot.name,
                shapes=tuple([figure.shapes[name] for name in spot.shapes or (spot.name,)]),
                armor=protection.state,
                protection=protection.summary,
                breach=protection.breach,
                layers=tuple([piece.id for piece in who.worn_at(spot.name)]),
                hurt=sum([wound.open_size for wound in here]),
                grave=any(wound.grade not in ("", "ordinary") for wound in here),
                unusable=spot.location in unusable,
            )
        )
    return tuple(views)


def wound_view(ruleset: Ruleset, viewer: Viewer, who: Combatant, wound: Wound) -> WoundView:
    system = ruleset.system
    return WoundView(
        id=wound.id,
        spot=wound.spot,
        size=wound.size,
        open_size=wound.open_size,
        bled=wound.bled,
        grade="" if wound.grade == "ordinary" else wound.grade,
        note=system.describe_wound(ruleset, who, wound) if wound.cost or wound.bleeding else "",
        source=wound.source if viewer.is_gm else wound.shown_source,
        dealt=bool(wound.dealt_by),
        bleeding=wound.bleeding,
        coming_loss=system.blood_loss(ruleset, who, wound) if wound.bleeding else 0,
        treatment=wound.treatment,
        treatments=tuple(system.treatments(ruleset, wound)) if wound.bleeding else (),
    )


def item_view(ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear, let_down: bool = False) -> ItemView:
    return ItemView(
        id=item.id,
        name=item.name,
        note=ruleset.system.describe_item(ruleset, who, item),
        gauge=ruleset.system.gauge(ruleset, item),
        state="ruined" if item.ruined else item.mark,
        carried=item.carried,
        quantity=item.quantity if isinstance(item, Gear) else None,
        let_down=let_down,
    )


def armor_at_a_glance(pieces: Sequence[ItemView]) -> list[ItemView]:
    """For a small screen: damaged pieces first, then one line for all that is sound of each suit."""
    damaged, suits = [], defaultdict(list)
    for piece in pieces:
        if piece.state or (piece.gauge and piece.gauge.value < piece.gauge.full):
            damaged.append(piece)
        else:
            suits[piece.name.partition(", ")[0], piece.carried].append(piece)
    sound = [
        replace(same[0], name=suit, note=f"{len(same)} pieces, sound", gauge=None) if same[1:] else same[0]
        for (suit, _), same in suits.items()
    ]
    return damaged + sound


def _modifiers(held: Sequence[Condition]) -> str:
    totals = {
        what: sum(getattr(condition, what) for condition in held) for what in ("attack", "defense", "damage")
    }
    return " · ".join(f"{signed(total)} {what}" for what, total in totals.items() if total)


def _condition(game: Game, viewer: Viewer, condition: Condition) -> ConditionView:
    anchor = game.roster.get(condition.anchor) if condition.anchor and condition.rounds is None else None
    anchor_name = order.name_for(viewer, anchor) if anchor and order.can_see(viewer, anchor) else ""
    notes = [conditions.duration(condition, anchor_name)]
    notes += [f"{condition.per_round} damage a round"] * bool(condition.per_round)
    notes += [_modifiers([condition])]
    notes += ["secret"] * condition.secret
    return ConditionView(condition.id, condition.name, " · ".join(filter(None, notes)))
