"""The turn order, and each combatant's row in it."""

from msgspec import Struct

from rules import conditions, turns, wounds
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight, Seat
from rules.trace import figure
from tracker.sharing import Detail, Viewer
from tracker.store.loading import Game


class Tag(Struct, frozen=True):
    text: str
    tone: str = ""


class Numbers(Struct, frozen=True):
    hp: int
    max_hp: int
    armor_percent: int | None
    initiative: str


class Row(Struct, frozen=True):
    id: str
    name: str
    side: str
    active: bool
    out: bool
    mine: bool
    health: str
    tags: tuple[Tag, ...]
    numbers: Numbers | None


class Turn(Struct, frozen=True):
    """Where the fight stands."""

    encounter: str
    status: str
    round: int
    active_id: str
    active: str
    next_id: str
    next: str


def detail_of(viewer: Viewer, who: Combatant) -> Detail:
    return viewer.detail(who.id, in_party=who.side == "party", hidden=who.hidden)


def can_see(viewer: Viewer, who: Combatant) -> bool:
    return viewer.is_gm or who.id in viewer.characters or (who.present and not who.hidden and not who.retired)


def name_for(viewer: Viewer, who: Combatant) -> str:
    return who.name if viewer.is_gm or who.id in viewer.characters else who.shown_name


def active_for(viewer: Viewer, fight: Fight | None) -> str:
    return "" if fight is None else fight.turn if viewer.is_gm else fight.shown_turn


def health_word(ruleset: Ruleset, who: Combatant) -> str:
    if who.fate or ruleset.is_down(who):
        return ""
    return "Unhurt" if who.hp >= who.max_hp else "Hurt" if who.hp * 2 > who.max_hp else "Badly hurt"


def words_for(ruleset: Ruleset, who: Combatant) -> str:
    """A foe as the players read it: "Hurt, bleeding"."""
    words = [health_word(ruleset, who), "bleeding" if wounds.bleeding_wounds(who) else ""]
    return ", ".join(filter(None, words)).capitalize()


def seen_bleeding(viewer: Viewer, company: list[Combatant]) -> dict[str, str]:
    """The names, by id, of the party's members whom this viewer knows to be bleeding."""
    return {
        who.id: name_for(viewer, who)
        for who in company
        if who.side == "party" and who.fate != "dead" and wounds.bleeding_wounds(who)
        if can_see(viewer, who) and detail_of(viewer, who) != "names"
    }


def armor_percent(ruleset: Ruleset, who: Combatant) -> int | None:
    worn = (piece for piece in who.armor if piece.carried == "ready")
    gauges = [gauge for piece in worn if (gauge := ruleset.system.gauge(ruleset, piece))]
    return 100 * sum(g.value for g in gauges) // sum(g.full for g in gauges) if gauges else None


def row(game: Game, viewer: Viewer, who: Combatant, seat: Seat | None) -> Row | None:
    if not can_see(viewer, who):
        return None
    ruleset, detail = game.ruleset, detail_of(viewer, who)
    status = ruleset.status_of(who)
    tags = [Tag(status)] if status else []
    numbers = None
    if detail == "numbers":
        points = figure(seat.points) if seat and seat.points is not None else ""
        numbers = Numbers(who.hp, who.max_hp, armor_percent(ruleset, who), points)
        if bleeding := len(wounds.bleeding_wounds(who)):
            tags.append(Tag("bleeding" if bleeding == 1 else f"bleeding ×{bleeding}", "harm"))
    if seat and seat.holding:
        tags.append(Tag("holding"))
    for condition in who.conditions:
        if viewer.is_gm or (not condition.secret and detail != "names"):
            lasts = conditions.duration(condition, "") if numbers and condition.rounds is not None else ""
            tags.append(Tag(f"{condition.name} · {lasts}" if lasts else condition.name))
    if viewer.is_gm and (who.hidden or who.alias):
        tags.append(Tag("hidden" if who.hidden else f"as “{who.alias}”", "secret"))
    return Row(
        id=who.id,
        name=name_for(viewer, who),
        side=who.side,
        active=who.id == active_for(viewer, game.fight),
        out=bool(status),
        mine=who.id in viewer.characters,
        health=words_for(ruleset, who) if detail == "words" else "",
        tags=tuple(tags),
        numbers=numbers,
    )


def turn(game: Game, viewer: Viewer) -> Turn | None:
    fight = game.fight
    if fight is None:
        return None
    active = game.roster.get(active_for(viewer, fight)) if fight.round else None
    if active and not can_see(viewer, active):
        active = None
    following = _next_up(game, fight, viewer, active.id if active else "") if fight.round else None
    return Turn(
        encounter=fight.name if viewer.is_gm else "",  # a title may well give the surprise away
        status=fight.status,
        round=fight.round,
        active_id=active.id if active else "",
        active=name_for(viewer, active) if active else "",
        next_id=following.id if following else "",
        next=name_for(viewer, following) if following else "",
    )


def _next_up(game: Game, fight: Fight, viewer: Viewer, active_id: str) -> Combatant | None:
    waiting = [seat for seat in fight.seats if turns.is_waiting(fight, seat)]
    next_round = [] if game.ruleset.options.reroll_initiative else sorted(fight.seats, key=_by_initiative)
    ids = [*reversed(fight.interrupted), *(seat.combatant for seat in (*waiting, *next_round))]
    for tried, combatant_id in enumerate(ids):
        if tried == 4:
            game.roster.prefetch(ids)
        if combatant_id != active_id:
            who = game.roster[combatant_id]
            if can_see(viewer, who) and turns.takes_turns(game.ruleset, who):
                return who
    return None


def _by_initiative(seat: Seat) -> tuple[float, int]:
    return -(seat.initiative or 0), seat.tiebreak
