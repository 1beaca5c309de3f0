"""The steps and sentences that systems have in common."""

from collections.abc import Iterable

from rules.attacks import Place
from rules.play import Play
from rules.state import Combatant
from rules.trace import BY_THE_GM, Mark, Name, Part, Report, Step, Text


def miss(play: Play, steps: Iterable[Step], headline: str = "Miss", verb: str = "misses") -> Report:
    line = (Name(play.actor_id), f" {verb} ", Name(play.target_id), ".")
    return Report(line, play.target_id, play.actor_id, (headline,), tuple(steps))


def location_step(play: Play, place: Place, label: str = "Location") -> Step:
    if place.roll:
        return Step(label, (place.roll,), place.spot, (), play.ruleset.rule_of(play.target))
    return Step(label, (BY_THE_GM if place.overruled else "chosen",), place.spot, ())


def hits(play: Play, spot: str) -> Text:
    """ "Brannoc hits Bandit 2's right arm"."""
    return (Name(play.actor_id), " hits ", Name(play.target_id), f"'s {spot}")


def takes(play: Play, damage_type: str, spot: str) -> Text:
    """ "Bandit 2 takes fire damage to the head"."""
    harm = f"{damage_type} damage".strip()
    return (Name(play.target_id), f" takes {harm} to the {spot}" if spot else f" takes {harm}")


def downfall(play: Play, before: Combatant) -> Text:
    """A sentence to end a line with, if this is what has put them down."""
    fell = play.ruleset.system.is_down(play.ruleset, play[before.id]) and not play.ruleset.is_down(before)
    return (" ", Name(before.id), " is down.") if fell else ()


def landed(
    play: Play, before: Combatant, spot: str, lead: Text, harm: object, steps: Iterable[Step], *news: Part
) -> Report:
    """A blow to a spot. `harm` is its wound in a word or two, and is false if it made none."""
    size = Mark(f": {harm}", "harm", before.id) if harm else Mark(": no damage", "dim", before.id)
    line = (*lead, size, ".", *news, *downfall(play, before))
    return Report(line, before.id, play.actor_id, (f"Hit to the {spot or 'whole body'}", size), tuple(steps))
