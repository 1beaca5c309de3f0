"""Lets work that can wait give way to commands, with which it shares one interpreter."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep

_PATIENCE_SECONDS = 0.02  # a busy server slows such work down, but never stops it

_calm = threading.Condition()
_under_way: set[object] = set()


@contextmanager
def urgently() -> Iterator[None]:
    _under_way.add(ticket := object())
    try:
        yield
    finally:
        with _calm:
            _under_way.remove(ticket)
            _calm.notify_all()


def give_way() -> None:
    sleep(0)  # for a command that is still on its way in
    with _calm:
        _calm.wait_for(lambda: not _under_way, _PATIENCE_SECONDS)
