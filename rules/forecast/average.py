"""What one attack costs its target, from a small sample that is spread evenly over its rolls."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from rules import dice, engine
from rules.action import Command
from rules.asking import Ask, Roll
from rules.engine import Question
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import State

SAMPLES = 200
# Each roll of an attack strides through its totals at a pace of its own, so that no two keep in step.
# The first four matter most, and powers of the root of x⁴ = x + 1 spread those evenly.
_STRIDES = (
    1 / SAMPLES,
    *(1.2207440846**-power for power in (1, 2, 3)),
    *(prime**0.5 for prime in (2, 3, 5, 7, 11, 13, 17, 19)),
)


@lru_cache(maxsize=128)
def _throws(name: str, stride: float) -> list[Roll]:
    """One for each sample, with each total as often as its chance deserves.

    Spreading each die by itself would leave the total of a large handful to luck.
    """
    totals = dice.chances(dice.parse(name))
    lowest, at_most = min(totals), list(accumulate(totals.values()))
    order = sorted(range(SAMPLES), key=lambda sample: (sample + 0.5) * stride % 1)
    shares = {sample: (rank + 0.5) / SAMPLES for rank, sample in enumerate(order)}
    return [Roll("", name, (), lowest + bisect_left(at_most, shares[sample])) for sample in range(SAMPLES)]


def losses(ruleset: Ruleset, state: State, attack: Command) -> Iterator[int]:
    """The hit points that the target loses in each sample: 0 for a miss, and no later bleeding."""
    target = Play(ruleset, state)[attack.targets[0]]
    strides: dict[str, float] = {}
    throws: dict[str, list[Roll]] = {}

    def resolved(sample: int) -> engine.Outcome | Question:
        answers = {key: rolls[sample] for key, rolls in throws.items()}
        return engine.resolve(ruleset, state, attack, answers, unattended=True, explain=False)

    for sample in range(SAMPLES):
        while isinstance(outcome := resolved(sample), Question):
            for ask in outcome.asks:
                assert isinstance(ask, Ask)
                stride = strides.setdefault(ask.key, _STRIDES[len(strides) % len(_STRIDES)])
                throws[ask.key] = _throws(ask.dice.name, stride)
        yield target.hp - outcome.changed.get(target.id, target).hp
