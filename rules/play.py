"""The working copy that one command changes, and its only way to dice, decisions and the trace."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.asking import Answers, Ask, Choose, Decision, Roll, Settled, read_decision, read_roll, throw
from rules.dice import Dice
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant, Condition, Fight, LazyCombatants, Seat, State, Wound, in_order
from rules.trace import Report

V = TypeVar("V", int, str)

MAX_WOUNDS = 500
MAX_CONDITIONS = 50


class Unanswered(Exception):
    """Unwinds a command that needs the table. It is resolved again, from the start, with more answers."""

    def __init__(self, asks: Sequence[Ask | Choose]) -> None:
        self.asks = tuple(asks)


class Play:
    __slots__ = (
        "_answers", "_minted", "_rng", "_rulings", "actor_id", "changed", "explaining", "fight", "options",
        "reports", "ruled", "ruleset", "scope", "settled", "state", "table_rolls", "target_id", "target_ids",
        "unattended",
    )  # fmt: skip

    def __init__(
        self,
        ruleset: Ruleset,
        state: State,
        answers: Answers | None = None,
        rng: Random | None = None,
        rulings: dict[str, int | str] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.options: Any = ruleset.options
        self.state = state
        self.fight = state.fight
        self.actor_id = self.target_id = self.scope = ""
        self.target_ids: tuple[str, ...] = ()
        self.explaining = True  # simulations skip the trace, so build reports only when this is set
        self.unattended = False
        self.table_rolls: tuple[str, ...] = ()
        self.changed: dict[str, Combatant] = {}
        self.reports: list[Report] = []
        self.settled: dict[str, Settled] = {}
        self.ruled: dict[str, int | str] = {}
        self._answers, self._rng, self._rulings = answers, rng, rulings
        self._minted: dict[str, int] = {}

    # Combatants. They are immutable: after `put`, use what it returns or look the combatant up again.

    def get(self, combatant_id: str) -> Combatant | None:
        return self.changed.get(combatant_id) or self.state.combatants.get(combatant_id)

    def __getitem__(self, combatant_id: str) -> Combatant:
        who = self.changed.get(combatant_id) or self.state.combatants.get(combatant_id)
        if who is None:
            raise Refusal("That combatant is no longer here.", "targets")
        return who

    @property
    def actor(self) -> Combatant:
        return self[self.actor_id]

    @property
    def target(self) -> Combatant:
        return self[self.target_id]

    @property
    def targets(self) -> list[Combatant]:
        return self.many(self.target_ids)

    def many(self, ids: Iterable[str]) -> list[Combatant]:
        ids = list(ids)
        self.prefetch(ids)
        return [self[combatant_id] for combatant_id in ids]

    def prefetch(self, ids: Iterable[str]) -> None:
        if isinstance(self.state.combatants, LazyCombatants):
            self.state.combatants.prefetch(ids)

    def seated(self) -> list[Combatant]:
        """Everyone in the fight, in order. This loads them all, so keep it out of common paths."""
        return self.many(seat.combatant for seat in self.fight.seats) if self.fight else []

    def company(self) -> list[Combatant]:
        """Those among whom a name must be unique: everyone in the fight or, without one, the party."""
        return self.seated() if self.fight else self.many(self.state.party())

    def put(self, who: Combatant) -> Combatant:
        self.changed[who.id] = who
        return who

    def new_id(self) -> str:
        count = self._minted[self.scope] = self._minted.get(self.scope, 0) + 1
        return blake2b(f"{self.state.seed}/{self.scope}/{count}".encode(), digest_size=8).hexdigest()

    def wound(self, who: Combatant, size: int, *, cause: str = "", **details: Any) -> Wound:
        """Give `who` a wound from the acting combatant, or else from `cause`. `details` are its fields."""
        who = self[who.id]
        if len(who.wounds) >= MAX_WOUNDS:
            raise Refusal(f"A combatant can have at most {MAX_WOUNDS} open wounds. Heal some first.")
        dealer = self.get(self.actor_id) if self.actor_id and not cause else None
        if "data" not in details:
            details["data"] = self.ruleset.system.wound_type()
        wound = Wound(
            id=self.new_id(),
            size=size,
            source=dealer.name if dealer else cause,
            shown_source=dealer.shown_name if dealer else cause,
            dealt_by=self.actor_id,
            encounter=self.fight.id if self.fight else "",
            position=who.wounds[-1].position + 1 if who.wounds else 0,
            **details,
        )
        self.put(replace(who, wounds=(*who.wounds, wound)))
        return wound

    def afflict(self, who: Combatant, condition: Condition, *, stacks: bool = False) -> Combatant:
        """Add a condition, in place of one with the same name unless it stacks."""
        who = self[who.id]
        kept = [c for c in who.conditions if stacks or c.name.casefold() != condition.name.casefold()]
        if len(kept) >= MAX_CONDITIONS:
            raise Refusal(f"A combatant can have at most {MAX_CONDITIONS} conditions.")
        if condition.until and (seat := self.fight and self.fight.seat(who.id)):
            self.reseat(replace(seat, timed=True))
        return self.put(replace(who, conditions=(*kept, replace(condition, id=self.new_id()))))

    # The fight

    @property
    def round(self) -> int:
        return self.fight.round if self.fight else 0

    @property
    def encounter(self) -> Fight:
        if self.fight is None:
            raise Refusal("This needs an encounter.")
        return self.fight

    def change_fight(self, **changes: Any) -> None:
        self.fight = replace(self.encounter, **changes)

    def reseat(self, *seats: Seat) -> None:
        """Add seats, or put them in place of those with the same ids."""
        merged = {seat.id: seat for seat in (*self.encounter.seats, *seats)}
        self.change_fight(seats=in_order(merged.values()))

    def mark_seats(self, *seats: Seat) -> None:
        """Like `reseat`, for changes that leave the order as it is and so need no sorting."""
        marked = {seat.id: seat for seat in seats}
        self.change_fight(seats=tuple([marked.get(seat.id, seat) for seat in self.encounter.seats]))

    def spend(self, who: Combatant, points: int) -> None:
        """Pay for an act, where the order is a countdown."""
        fight = self.fight
        if fight and self.ruleset.system.turn_cost(self.ruleset) and (seat := fight.seat(who.id)):
            self.reseat(replace(seat, spent=seat.spent + points))
            self.change_fight(paid=fight.paid or fight.turn == who.id)

    # Dice and decisions. A key is stable, and unique within one blow or one hook.

    def roll(self, key: str, label: str, dice: Dice, by: Combatant, *, quiet: bool = False) -> Roll:
        ask = Ask(key, label, dice, by.id, quiet)
        roll = self._settle(ask)
        if roll is None:
            raise Unanswered([replace(ask, key=self.scope + key)])
        return roll

    def roll_together(self, *asks: Ask) -> list[Roll]:
        """Dice that do not depend on each other, which the table can throw in one handful."""
        rolls = [self._settle(ask) for ask in asks]
        if None in rolls:
            missing = (ask for ask, roll in zip(asks, rolls, strict=True) if roll is None)
            raise Unanswered([replace(ask, key=self.scope + ask.key) for ask in missing])
        return rolls  # type: ignore[return-value]

    def _settle(self, ask: Ask) -> Roll | None:
        dice, key = ask.dice, self.scope + ask.key
        if not dice.sides:
            return Roll(ask.label, "", (), 0, dice.bonus, ask.by)
        answer = self._answers.get(key) if self._answers else None
        if isinstance(answer, Roll) and answer.dice == dice.name:
            roll = replace(answer, bonus=dice.bonus)
        elif isinstance(answer, str) and answer.strip():
            roll = read_roll(replace(ask, key=key), answer)
        elif self._rng and (
            self.unattended or ask.quiet or isinstance(answer, str) or self._app_rolls(ask.by)
        ):
            roll = throw(ask, self._rng)
        else:
            return None
        self.settled[key] = roll
        return roll

    def _app_rolls(self, combatant_id: str) -> bool:
        return not combatant_id or (
            combatant_id not in self.table_rolls and self[combatant_id].rolls == "app"
        )

    def choose(self, key: str, label: str, options: tuple[str, ...], by: Combatant | None) -> str:
        """Ask a combatant's player, or the GM for None. With nobody to ask, the first option stands."""
        ask = Choose(self.scope + key, label, options, by.id if by else "")
        answer = self._answers.get(ask.key) if self._answers else None
        if isinstance(answer, str):
            answer = read_decision(ask, answer)
        if not (isinstance(answer, Decision) and answer.choice in options):
            if not self.unattended:
                raise Unanswered([ask])
            answer = Decision(label, options[0], options)
        self.settled[ask.key] = answer
        return answer.choice

    def ruling(self, key: str, worked_out: V) -> V:
        """The GM's correction of a blow's "spot" or "damage" if there is one, or else what was worked out."""
        key = self.scope + key
        ruled = self._rulings.get(key) if self._rulings else None
        value = ruled if isinstance(ruled, type(worked_out)) else worked_out
        self.ruled[key] = value
        return value

    @property
    def struck_out(self) -> bool:
        """Whether the GM has ruled that the present blow never happened."""
        return bool(self._rulings and self._rulings.get(f"{self.scope}struck"))

    def report(self, report: Report) -> None:
        if not self.explaining:
            return
        steps = tuple(replace(s, note=self.ruleset.note_on(s.rule)) if s.rule else s for s in report.steps)
        self.reports.append(replace(report, steps=steps, scope=self.scope))
