"""How a blow is told: the steps of its working, and its line in the log."""

from msgspec import Struct

from rules.play import Play
from rules.state import Combatant, Item
from rules.systems.hand_of_fate import wounds
from rules.systems.hand_of_fate.blows import Blow
from rules.systems.hand_of_fate.damage import Damage
from rules.systems.hand_of_fate.strike import OpenRoll
from rules.systems.hand_of_fate.ways import Way
from rules.telling import downfall
from rules.trace import BY_THE_GM, Mark, Name, Part, Step, Text, added, figure, modifiers, plus


def open_roll(roll: OpenRoll) -> Text:
    first, *more = roll.rolls
    return (first, *(part for again in more for part in (" + " if roll.direction > 0 else " − ", again)))


def _material(piece: Item) -> str:
    return piece.name.partition(",")[0]


def damage_step(
    by: Combatant,
    way: Way,
    damage: Damage,
    dealt: int,
    against: str = "",
    rule: str = "",
    muscle: str = "Muscle",
) -> Step:
    """The chart's term, and so the total, would give away the Defense of the one it was rolled `against`."""
    whose = (by.id, against) if against else (by.id,)
    rolled = damage.dice
    parts: list[Part] = []
    for chain, name in zip(rolled.chains, ("Hand of Fate", way.edge.capitalize()), strict=False):
        parts += [" + " if parts else "", *chain, f" {name}"]
    if rolled.plain.dice:
        parts += [" + " if parts else "", rolled.plain]
    else:
        parts.append(plus(rolled.plain.bonus) if parts else figure(rolled.plain.bonus))
    parts += [
        " (large target)" if rolled.large else "",
        f", all × {damage.multiplier:g}" if damage.multiplier != 1 else "",
        plus(damage.muscle, muscle) + modifiers(by, "damage"),
        ", halved for a riposte" if damage.halved else "",
        plus(damage.chart, "for the roll"),
        f", at least {damage.total}" if damage.total != damage.unbounded else "",
        f" = {damage.total}, {BY_THE_GM}" if dealt != damage.total else "",
    ]
    return Step("Damage", tuple(part for part in parts if part), str(dealt), whose, rule)


def armor_step(blow: Blow, attacker_id: str) -> Step:
    cover = blow.cover
    whose = (blow.before.id, attacker_id) if cover.penetration and attacker_id else (blow.before.id,)
    if cover.primary is None and not cover.aura:
        return Step("Armor", ("none",), "0", (blow.before.id,))
    working = "".join(
        [
            f"{_material(cover.primary)} {cover.base}" if cover.primary else "",
            plus(cover.modifier, f"against {blow.damage_type}"),
            *(f" + {_material(piece)} {points}" for piece, points in cover.layers),
            added([(cover.magic, "enchantment"), (cover.aura, "aura"), (-cover.penetration, "Penetration")]),
        ]
    )
    return Step("Armor", (working.removeprefix(" + "),), figure(-cover.rating), whose)


def loss(piece: Item, lost: int) -> str:
    left = "" if piece.integrity is None else f" ({piece.integrity} → {piece.integrity - lost})"
    return f"{lost} to the {_material(piece)}{left if lost else ''}"


def rest_step(blow: Blow) -> Step:
    split, piece = blow.split, blow.cover.primary
    if not split.excess:
        working = "nothing gets through"
    elif piece is None:
        working = f"{split.excess}, all to the body"
    else:
        shares = [f"{split.excess - split.share} to the wearer", loss(piece, split.lost)]
        if split.immune:
            shares.append(f"{split.immune} {'passed on' if split.passed_on else 'ignored'} by its immunity")
        if split.overflow:
            shares.append(f"{split.overflow} more through the ruined piece")
        working = f"{split.excess}, split: {', '.join(shares)}"
    return Step("The rest", (working,), str(split.wound), (blow.before.id,))


def wound_steps(play: Play, blow: Blow) -> list[Step]:
    wound, who = blow.wound, blow.before
    if wound is None or not (wound.bleeding or wound.grade):
        return []
    body, shares = play.ruleset.body_of(who), play.ruleset.rule_of(who)
    place = (
        body.location_of[wound.spot].name.removeprefix("right ").removeprefix("left ")
        if wound.spot
        else "body"
    )
    measure = {"critical": "over", "severe": "over half", "": "at most half"}[wound.grade]
    working = f"{wound.size} is {measure} the {place}'s {wounds.points_at(body, who, wound.spot)} hit points"
    if not wound.bleeding:
        return [Step("Wound", (working,), f"{wound.grade}, no bleeding", (who.id,), shares)]
    limit = wounds.blood_to_lose(wound)
    rate = wounds.bleeding_rate(play.ruleset, who, wound) + (
        f", up to {limit}" if limit else " until treated"
    )
    return [
        Step(
            "Bleeding",
            (working + ("; Enervation" if wound.data.enervation else ""),),
            rate,
            (who.id,),
            shares,
        )
    ]


def harm_steps(play: Play, blow: Blow) -> list[Step]:
    return [armor_step(blow, play.actor_id), rest_step(blow), *wound_steps(play, blow)]


def struck(blow: Blow) -> Text:
    """ "Bandit 2's right arm", or only the name."""
    return (Name(blow.before.id), f"'s {blow.place.spot}") if blow.place.spot else (Name(blow.before.id),)


def headline(blow: Blow) -> Text:
    wound, spot = blow.wound, blow.place.spot
    size = f"{wound.grade} wound, {wound.size}".strip().capitalize() if wound else "No wound"
    whose = blow.before.id  # those who may not know the size are left with the spot
    return (Mark(size, "harm" if wound else "", whose), Mark(" to the ", of=whose), spot or "body")


def aftermath(play: Play, blow: Blow) -> Text:
    """The end of the sentence that names the spot, and what else the blow did."""
    before, wound, piece = blow.before, blow.wound, blow.cover.primary
    size = f": {wound.size}, {wound.grade}".removesuffix(", ") if wound else ": no wound"
    parts: list[Part] = [Mark(size, "harm" if wound else "dim", before.id), "."]
    if piece and blow.split.lost == piece.integrity:
        parts.append(Mark(f" The {_material(piece)} is ruined.", of=before.id))
    already = wounds.unusable(play.ruleset, before)
    for location in wounds.unusable(play.ruleset, play[before.id]):
        if location not in already and not location.vital:
            parts.append(Mark(f" The {location.name} is unusable.", "harm", before.id))
    return (*parts, *downfall(play, before))


class Sequel(Struct, frozen=True):
    """What followed from a blow: more steps for its working, and more sentences for its line."""

    steps: tuple[Step, ...] = ()
    news: Text = ()

    def __add__(self, other: "Sequel") -> "Sequel":
        return Sequel(self.steps + other.steps, self.news + other.news)


NOTHING = Sequel()


def news(who: Combatant, words: str) -> Text:
    return (" ", Name(who.id), f" {words}.")
