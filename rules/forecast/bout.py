"""One fight, played a turn at a time so that it can be left and taken up again."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Literal

from msgspec.structs import replace

from rules import engine
from rules.action import Command
from rules.engine import Outcome
from rules.errors import Refusal
from rules.forecast import tactics
from rules.forecast.scenario import Scenario
from rules.state import Combatant, State, in_order

Ending = Literal["won", "lost", "all_down", "stalemate"]

_START, _NEXT = Command("start"), Command("next")


class Bout:
    def __init__(self, scenario: Scenario, seed: int, number: int) -> None:
        self.scenario, self.fight, self.cast = scenario, scenario.fight, dict(scenario.cast)
        self._rng = Random(f"{seed}/{number}")
        self._commands = 0
        self._standing = {who.id: tactics.camp_of(who) for who in scenario.standing}
        self.fallen: set[str] = set()  # at any time, even if they got up again

        for command in scenario.changes:
            self._do(command)
            # Those who were removed stay out, even if a hold on somebody's weapon still names them.
            self._apply(replace(self.cast[gone], present=False) for gone in command.targets)
        if not self.fight.round:
            self._draw_lots()
        if self.fight.status != "running":
            self._do(_START)
        self._first_round = self._round = self._last_harm = self.fight.round
        self._harm = self._harm_so_far()
        self.ending: Ending | None = self._decided()

    @property
    def rounds(self) -> int:
        """Counting the one in which it was taken up."""
        return self._round - self._first_round + 1

    def take_turn(self) -> None:
        fight = self.fight
        if fight.turn in self._standing and not fight.paid:
            self._attack(self._standing)
            if dared := self._second_choices():
                self._attack(dared)
            if ending := self._decided():
                self.ending = ending
                return
        moved_on = self._try(_NEXT)
        self.ending = self._decided()
        if self.ending is None and self.fight.round != self._round:
            self._begin_round()
        elif not moved_on:
            self.ending = "stalemate"

    def _attack(self, standing: Mapping[str, str]) -> None:
        for attack in tactics.attacks(self.cast[self.fight.turn], standing, self._rng):
            if self._try(attack):
                break

    def _second_choices(self) -> dict[str, str]:
        """For an actor that has shrunk from its target: the standing whom it dares to face, if any."""
        actor, system = self.cast[self.fight.turn], self.scenario.ruleset.system
        target = self.cast.get(actor.last_target)
        if not (target and actor.id in self._standing and system.shrinks_from(self.fight, actor, target)):
            return {}
        dared = {
            other: camp
            for other, camp in self._standing.items()
            if other == actor.id or not system.shrinks_from(self.fight, actor, self.cast[other])
        }
        return dared if len(set(dared.values())) > 1 else {}

    def _draw_lots(self) -> None:
        """Otherwise the side that was added first would win every tie."""
        seats = sorted(self.fight.seats, key=lambda seat: seat.tiebreak)
        self._rng.shuffle(seats)
        drawn = in_order(replace(seat, tiebreak=lot) for lot, seat in enumerate(seats))
        self.fight = replace(self.fight, seats=drawn)

    def _try(self, command: Command) -> bool:
        try:
            self._do(command)
        except Refusal:
            return False
        return True

    def _do(self, command: Command) -> None:
        ruleset = self.scenario.ruleset
        self._commands += 1
        state = State(self.cast, self.fight, self.scenario.library, str(self._commands))
        outcome = engine.resolve(ruleset, state, command, None, self._rng, unattended=True, explain=False)
        assert isinstance(outcome, Outcome)
        self.fight = outcome.fight or self.fight
        self._apply(outcome.changed.values())

    def _apply(self, changed: Iterable[Combatant]) -> None:
        for who in changed:
            self.cast[who.id] = who
            if tactics.is_standing(self.scenario.ruleset, who):
                self._standing[who.id] = tactics.camp_of(who)
            elif self._standing.pop(who.id, None):
                self.fallen.add(who.id)

    def _decided(self) -> Ending | None:
        camps = set(self._standing.values())
        if "party" not in camps:
            return "lost" if camps else "all_down"
        return "won" if len(camps) == 1 else None

    def _harm_so_far(self) -> list[object]:
        return [(who.wounds, who.armor) for who in self.cast.values()]

    def _begin_round(self) -> None:
        if (harm := self._harm_so_far()) != self._harm:
            self._harm, self._last_harm = harm, self.fight.round
        quiet = self.fight.round - self._last_harm
        deadlocked = quiet >= tactics.QUIET_ROUNDS and quiet * len(self._standing) >= tactics.QUIET_TURNS
        if deadlocked or self.rounds >= tactics.MAX_ROUNDS:
            self.ending = "stalemate"
        else:
            self._round = self.fight.round
