"""What all wounds share: bleeding, treatment and healing."""

from msgspec.structs import replace

from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import Combatant, Wound


def bleeding_wounds(who: Combatant) -> list[Wound]:
    """The dead and the absent lose no blood."""
    return [wound for wound in who.wounds if wound.bleeding] if who.present and who.fate != "dead" else []


def coming_loss(ruleset: Ruleset, who: Combatant) -> int:
    return sum(ruleset.system.blood_loss(ruleset, who, wound) for wound in bleeding_wounds(who))


def after_a_round(ruleset: Ruleset, who: Combatant, wound: Wound) -> Wound:
    system = ruleset.system
    wound = replace(wound, bled=wound.bled + system.blood_loss(ruleset, who, wound), rounds=wound.rounds + 1)
    return wound if system.bleeds_on(ruleset, who, wound) else replace(wound, bleeding=False)


def bleed(play: Play, who: Combatant) -> int:
    """Each wound bleeds by itself, past any armor. Returns the hit points lost."""
    if not bleeding_wounds(who):
        return 0
    wounds = tuple([after_a_round(play.ruleset, who, w) if w.bleeding else w for w in who.wounds])
    return who.hp - play.put(replace(who, wounds=wounds)).hp


def heal(who: Combatant, points: int, wounds: list[Wound]) -> Combatant:
    """Spend the points on these wounds in order. A wound that has closed stops bleeding."""
    for wound in wounds:
        share = min(points, wound.cost)
        points -= share
        wound = replace(wound, healed=wound.healed + share)
        who = who.with_(wound if wound.open_size else replace(wound, bleeding=False))
    return who
