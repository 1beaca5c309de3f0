"""The register of rule systems. Each is a package whose `system` module defines SYSTEM."""

from functools import cache
from importlib import import_module

from rules.system import System

SYSTEM_IDS = ("hand-of-fate", "kalys", "psg", "piecemeal", "low-fantasy", "freeform")


@cache
def system_named(system_id: str) -> System:
    if system_id not in SYSTEM_IDS:
        raise KeyError(system_id)
    system: System = import_module(f"rules.systems.{system_id.replace('-', '_')}.system").SYSTEM
    return system
