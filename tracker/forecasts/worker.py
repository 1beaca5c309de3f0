"""The process that plays fights. It loads no Django, and ends when the server's end of its pipe closes."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import lru_cache
from time import monotonic

from msgspec import Struct

from rules.forecast.bout import Bout
from rules.forecast.scenario import Scenario
from rules.forecast.tally import Tally

SLICE_SECONDS = 0.2
NICENESS = 10


class Slice(Struct, frozen=True):
    """Add to `tally` until it has `fights` or the time is up."""

    scenario: bytes  # pickled, so that it is packed once and recognized cheaply
    seed: int
    fights: int
    tally: Tally


@lru_cache(maxsize=8)
def _unpacked(scenario: bytes) -> Scenario:
    unpacked: Scenario = pickle.loads(scenario)
    return unpacked


@lru_cache(maxsize=8)
def _unfinished(scenario: bytes, seed: int) -> dict[int, Bout]:
    """By number. A fight that outlasts one slice goes on in the next."""
    return {}


def play(work: Slice) -> Tally:
    tally, deadline = work.tally, monotonic() + SLICE_SECONDS
    scenario, unfinished = _unpacked(work.scenario), _unfinished(work.scenario, work.seed)
    bout = unfinished.pop(tally.fights, None) or Bout(scenario, work.seed, tally.fights)
    while tally.fights < work.fights:
        if bout.ending:
            tally.add(bout)
            bout = Bout(scenario, work.seed, tally.fights)
        else:
            bout.take_turn()
        if monotonic() > deadline:
            unfinished[tally.fights] = bout
            break
    return tally


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches this process too, and needs no traceback
    if sys.platform != "win32":  # where the priority is set at the launch
        os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            pickle.dump(play(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
