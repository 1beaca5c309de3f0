"""A system together with one campaign's changes to it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules import own_bodies, own_gear, reading
from rules.body import Body
from rules.catalog import CatalogEntry, read_name
from rules.errors import Refusal
from rules.fields import fields_of
from rules.own_gear import OwnGear
from rules.reshaping import Reshaping
from rules.state import ArmorPiece, Combatant
from rules.system import System
from rules.trace import counted

T = TypeVar("T")
Plain = Mapping[str, Any]

_BODY = "body "
_NOTES = ("", "house rule", "changed rule")


@dataclass(frozen=True, eq=False)
class Ruleset:
    system: System
    options: Any  # the system's `options_type`
    bodies: Mapping[str, Body]
    own_gear: Mapping[str, OwnGear]
    changed: frozenset[str]  # the options that differ from their defaults

    @classmethod
    def build(
        cls,
        system: System,
        options: Plain | None = None,
        bodies: Plain | None = None,
        gear: Plain | None = None,
    ) -> "Ruleset":
        """From what was typed, sent or `stored`. Anything amiss is refused."""
        defaults = system.default_options
        chosen = reading.edit(defaults, options or {})
        own = _each_by_name(
            "bodies", bodies, own_bodies.MAX_BODIES, str.lower, partial(own_bodies.read, system)
        )
        ruleset = cls(
            system,
            chosen,
            system.shipped_bodies | own,
            _each_by_name("gear", gear, own_gear.MAX_ENTRIES, str, lambda _, raw: own_gear.read(system, raw)),
            frozenset(name for name in options or () if getattr(chosen, name) != getattr(defaults, name)),
        )
        system.check_rules(ruleset)
        if gear:
            ruleset._check_gear()
        return ruleset

    def stored(self) -> dict[str, Any]:
        """The arguments of `build`, as plain JSON values that hold only what differs from the system."""
        changes = {
            "options": {name: getattr(self.options, name) for name in sorted(self.changed)},
            "bodies": {name: own_bodies.plan_of(body) for name, body in self.own_bodies.items()},
            "gear": self.own_gear,
        }
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(changes))
        return plain

    @cached_property
    def own_bodies(self) -> dict[str, Body]:
        """New ones, and shipped ones that have been changed."""
        shipped = self.system.shipped_bodies
        return {name: body for name, body in self.bodies.items() if body is not shipped.get(name)}

    def body_named(self, name: str) -> Body:
        """A body that has gone leaves the humanoid in its place."""
        return self.bodies.get(name) or self.bodies["humanoid"]

    def body_of(self, who: Combatant) -> Body:
        return self.bodies.get(who.body) or self.bodies["humanoid"]

    def is_down(self, who: Combatant) -> bool:
        for condition in who.conditions:
            if condition.helpless:
                return True
        return self.system.is_down(self, who)

    def status_of(self, who: Combatant) -> str:
        """Why they take no part in a fight; "" for those who do."""
        return "absent" if not who.present else who.fate or ("down" if self.is_down(who) else "")

    # The catalog

    @cached_property
    def catalog(self) -> dict[str, CatalogEntry]:
        """The GM's own entries come first."""
        own = (entry for name in self.own_gear for entry in self.entries_from(name))
        return {entry.name: entry for entry in (*own, *map(self._tailored, self.system.catalog(self)))}

    def entries_from(self, name: str) -> Iterator[CatalogEntry]:
        """What one piece of own gear adds to the catalog."""
        own = self.own_gear[name]
        first, *others = own.items
        if own.kind == "material":
            yield from map(self._tailored, self.system.made_of(self, name, first.data))
            return
        summary = self.system.describe_item(self, self.mannequin(own.body), first)
        pieces = f"{counted(len(own.items), 'piece')} · " if others else ""
        yield CatalogEntry(
            name, "Own weapons" if own.kind == "weapon" else "Own armor", pieces + summary, own.items
        )

    def mannequin(self, body: str) -> Combatant:
        """Somebody to try gear on."""
        return Combatant(name="Mannequin", max_hp=1, body=body, sheet=self.system.sheet_type())

    @cached_property
    def _tailoring(self) -> Reshaping:
        return Reshaping(self.system.shipped_bodies["humanoid"], self.bodies["humanoid"])

    def _tailored(self, entry: CatalogEntry) -> CatalogEntry:
        """Shipped armor is cut for the shipped humanoid, whose spots the GM may have changed."""
        if not self._tailoring.matters:
            return entry
        items = (self._tailoring.piece(i) if isinstance(i, ArmorPiece) else i for i in entry.items)
        return replace(entry, items=tuple(items))

    def _check_gear(self) -> None:
        taken = {entry.name.casefold() for entry in self.system.catalog(self)}
        for name, own in self.own_gear.items():
            for item in own.items:
                self.system.refit(self, self.mannequin(own.body), item, item)
            for entry in self.entries_from(name):
                if entry.name.casefold() in taken:
                    raise Refusal(f"The catalog already has “{entry.name}”. Choose another name.", "name")
                taken.add(entry.name.casefold())

    # How steps are labeled

    def rule_of(self, who: Combatant) -> str:
        """The `Step.rule` for the hit chart and the location shares of this combatant's body."""
        return _BODY + self.body_of(who).name

    def foremost(self, *rules: str) -> str:
        """Of several rules that one step used, the one to label it by: a changed one before a house rule."""
        return max(filter(None, rules), key=lambda rule: _NOTES.index(self.note_on(rule)), default="")

    def note_on(self, rule: str) -> str:
        if rule.startswith(_BODY):
            body = self.bodies[rule.removeprefix(_BODY)]
            changed, house = body.name in self.own_bodies, not body.printed
        else:
            changed, house = rule in self.changed, fields_of(type(self.options))[rule].house
        return "changed rule" if changed else "house rule" if house else ""


def _each_by_name(
    what: str, raw: Plain | None, most: int, spelled: Callable[[str], str], read: Callable[[str, Plain], T]
) -> dict[str, T]:
    """In the order of their names, since a database may not keep the order of keys."""
    if len(raw or ()) > most:
        raise Refusal(f"There is room for at most {most} entries under own {what}.", "name")
    found: dict[str, T] = {}
    for key, value in sorted((raw or {}).items(), key=lambda pair: pair[0].casefold()):
        name = spelled(read_name(key))
        try:
            if name in found or not isinstance(value, Mapping):
                raise Refusal(
                    "It is listed twice." if name in found else "Give names with their values here."
                )
            found[name] = read(name, value)
        except Refusal as refusal:
            raise Refusal(f"“{name}”: {refusal.message}", refusal.field) from None
    return found
