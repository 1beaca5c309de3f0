"""What one attack costs its target, from a small sample that is spread evenly over the dice."""

from collections.abc import Iterator
from functools import cache
from random import Random

from rules import engine
from rules.action import Command
from rules.engine import Outcome
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import State

SAMPLES = 200
_EVEN_DICE = 12  # of one attack; any further ones fall freely


@cache
def _throws() -> list[tuple[float, ...]]:
    """A Latin hypercube: over all the samples, each die shows each of its faces equally often."""
    rng, steps = Random(0), [(step + 0.5) / SAMPLES for step in range(SAMPLES)]
    return list(zip(*(rng.sample(steps, SAMPLES) for _ in range(_EVEN_DICE)), strict=True))


class _Dealt(Random):
    hand: Iterator[float]

    def random(self) -> float:
        return next(self.hand, None) or super().random()


def losses(ruleset: Ruleset, state: State, attack: Command) -> Iterator[int]:
    """The hit points that the target loses in each sample: 0 for a miss, and no later bleeding."""
    rng, target = _Dealt(0), Play(ruleset, state)[attack.targets[0]]
    before = target.hp
    for throw in _throws():
        rng.hand = iter(throw)
        outcome = engine.resolve(ruleset, state, attack, rng=rng, unattended=True, explain=False)
        assert isinstance(outcome, Outcome)
        yield before - outcome.changed.get(target.id, target).hp
