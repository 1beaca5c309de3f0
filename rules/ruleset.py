"""A system together with one campaign's changes to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules import reading
from rules.body import Body
from rules.catalog import CatalogEntry
from rules.fields import fields_of
from rules.state import Combatant
from rules.system import System


@dataclass(frozen=True, eq=False)
class Ruleset:
    system: System
    options: Any  # the system's `options_type`
    bodies: Mapping[str, Body]
    changed: frozenset[str]  # the options that differ from their defaults

    @classmethod
    def build(cls, system: System, overrides: Mapping[str, Any] | None = None) -> "Ruleset":
        defaults = system.options_type()
        options = reading.edit(defaults, overrides or {})
        system.check_options(options)
        changed = frozenset(n for n in overrides or () if getattr(options, n) != getattr(defaults, n))
        return cls(system, options, {body.name: body for body in system.bodies()}, changed)

    @cached_property
    def catalog(self) -> dict[str, CatalogEntry]:
        return {entry.name: entry for entry in self.system.catalog(self)}

    def body_of(self, who: Combatant) -> Body:
        return self.bodies[who.body]

    def is_down(self, who: Combatant) -> bool:
        for condition in who.conditions:
            if condition.helpless:
                return True
        return self.system.is_down(self, who)

    def note_on(self, rule: str) -> str:
        """How a step that used this option is labeled."""
        if rule in self.changed:
            return "changed rule"
        return "house rule" if rule == "body" or fields_of(type(self.options))[rule].house else ""
