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

SLICE_SECONDS = 0.1  # so short that a full queue drains while the server is stopping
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


@lru_cache(maxsize=16)
def _bout(scenario: bytes, seed: int, number: int) -> Bout:
    """The first of a slice is kept, so that a fight which outlasts the slice goes on in the next."""
    return Bout(_unpacked(scenario), seed, number)


def play(work: Slice) -> Tally:
    tally, deadline = work.tally, monotonic() + SLICE_SECONDS
    bout = _bout(work.scenario, work.seed, tally.fights)
    while tally.fights < work.fights:
        if bout.ending:
            tally.add(bout)
            bout = Bout(bout.scenario, work.seed, tally.fights)
        else:
            bout.take_turn()
        if monotonic() > deadline:
            break
    return tally


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches this process too, and needs no traceback
    if sys.platform != "win32":  # where the priority is set at the launch
        os.nice(NICENESS)
    server_gone = suppress(EOFError, BrokenPipeError, pickle.UnpicklingError)
    with server_gone, open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            pickle.dump(play(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
