"""What is forecast: an encounter as it stands, perhaps with more or fewer foes."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.action import Command
from rules.actions.roster import MAX_SEATS
from rules.errors import Refusal
from rules.forecast.tactics import camp_of, is_standing
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight


class Scenario(Struct, frozen=True):
    ruleset: Ruleset
    fight: Fight
    cast: dict[str, Combatant]
    library: dict[str, Combatant] = {}
    changes: tuple[Command, ...] = ()  # made at the start of each fight, so that arrivals roll anew

    @property
    def standing(self) -> list[Combatant]:
        """In the order in which they joined."""
        return [who for who in self._by_arrival() if is_standing(self.ruleset, who)]

    @property
    def friends(self) -> list[Combatant]:
        return [who for who in self.standing if camp_of(who) == "party"]

    def _by_arrival(self) -> list[Combatant]:
        return [self.cast[seat.combatant] for seat in sorted(self.fight.seats, key=lambda s: s.tiebreak)]

    def _kinds(self) -> dict[str, list[Combatant]]:
        """The party's enemies, fallen or not, by name less its number or letter."""
        kinds: dict[str, list[Combatant]] = {}
        for who in self._by_arrival():
            if camp_of(who) != "party":
                kinds.setdefault(re.sub(r" ([0-9]+|[A-Z]{1,2})$", "", who.name), []).append(who)
        return kinds

    def foes(self) -> dict[str, int]:
        """How many of each kind are standing."""
        return {kind: sum(is_standing(self.ruleset, w) for w in all_) for kind, all_ in self._kinds().items()}

    def check(self) -> None:
        if self.fight.status == "ended":
            raise Refusal("This fight is over, so there is nothing to forecast.")
        if not self.friends:
            raise Refusal("A forecast needs a party member or an ally who is standing.")
        if not self._kinds():
            raise Refusal("A forecast needs a foe. Add one to the encounter.")

    def with_foes(self, counts: Mapping[str, int]) -> "Scenario":
        """The last of a kind to have joined leave. Arrivals are unhurt copies of the first."""
        kinds, library, changes = self._kinds(), {}, []
        leaving: list[str] = []
        seats = len(self.fight.seats)
        for kind, count in sorted(counts.items()):
            if kind not in kinds:
                raise Refusal(f"There is no foe called “{kind[:80]}” in this encounter.", "foes")
            standing = [who.id for who in kinds[kind] if is_standing(self.ruleset, who)]
            leaving += standing[count:]
            if (more := count - len(standing)) > 0:
                model = self._renewed(kinds[kind][0])
                library[model.id], seats = model, seats + more
                changes.append(
                    Command("add", inputs={"creature": model.id, "count": more, "side": model.side})
                )
        if seats > MAX_SEATS:
            raise Refusal(f"An encounter can hold at most {MAX_SEATS} combatants, not {seats}.", "foes")
        if leaving:
            changes.append(Command("remove", targets=tuple(leaving)))
        return replace(self, library=library, changes=tuple(changes))

    def _renewed(self, who: Combatant) -> Combatant:
        for item in who.items if who.wounds else ():
            who = who.with_(self.ruleset.system.renew(self.ruleset, item))
        return who
