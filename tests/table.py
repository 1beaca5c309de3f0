"""A game held in memory, for testing rules through the engine's one entry point."""

from random import Random

from msgspec.structs import replace

from rules import engine, inputs, sample
from rules.action import Command
from rules.asking import Roll
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import Fight, State
from rules.systems import system_named
from rules.trace import Mark, Name


class Table:
    def __init__(self, system_id, seed=0, bodies=None, gear=None, **options):
        self.ruleset = Ruleset.build(system_named(system_id), options, bodies, gear)
        self.state = State({}, Fight(id="fight", name="Test"))
        self.rng = Random(seed)
        self.outcome = None

    @classmethod
    def sample(cls, system_id, seed=0, **options):
        table = cls(system_id, seed, **system_named(system_id).bestiary.sample.options | options)
        table.state = replace(table.state, library=sample.party(table.ruleset))
        for command in sample.commands(table.ruleset):
            table.run(command)
        return table

    def __getitem__(self, name):
        return next(who for who in self.state.combatants.values() if name in (who.name, who.id))

    def _ids(self, names):
        return tuple(self[name].id for name in ([names] if isinstance(names, str) else names))

    def command(self, action, actor=(), target=(), rulings=None, **given):
        return Command(action, self._ids(actor), self._ids(target), given, rulings or {})

    def run(self, command, dice=None):
        """Dice that are not given fall any way; decisions that are not given take their first option."""
        answers = {
            key: " ".join(map(str, v)) if isinstance(v, list) else str(v) for key, v in (dice or {}).items()
        }
        self.outcome = engine.resolve(self.ruleset, self.state, command, answers, self.rng, unattended=True)
        self.state = self.outcome.applied_to(self.state)
        return self.outcome

    def do(self, action, actor=(), target=(), dice=None, rulings=None, **given):
        return self.run(self.command(action, actor, target, rulings, **given), dice)

    def add(self, name, hit_points=10_000, sheet=None, kit=(), side="foes", **changes):
        """`kit` holds names of catalog entries, or the inputs of `equip`."""
        self.do("add", name=name, hit_points=hit_points, side=side)
        self.do("edit", target=name, sheet=sheet or {}, changes=changes)
        for entry in kit:
            self.do("equip", target=name, **({"entry": entry} if isinstance(entry, str) else entry))
        return self[name]

    def end_round(self, dice=None):
        if self.state.fight.status != "running":
            self.do("start")
        present = self.state.fight.round
        while self.state.fight.round == present:
            self.do("next", dice=dice)

    def form(self, action, actor=(), target=(), **given):
        return inputs.form(self.play(actor, target), engine.action_named(self.ruleset, action), given)

    def play(self, actor=(), target=()):
        play = Play(self.ruleset, self.state)
        play.target_ids = self._ids(target)
        play.actor_id, play.target_id = next(iter(self._ids(actor)), ""), next(iter(play.target_ids), "")
        return play

    @property
    def active(self):
        return self[self.state.fight.turn].name

    @property
    def order(self):
        return [self[seat.combatant].name for seat in self.state.fight.seats]

    def words(self, text):
        """A line of the trace as the GM reads it."""

        def word(part):
            if isinstance(part, Roll):
                return f"[{' '.join(map(str, part.faces or [part.natural]))}]" + (
                    f"{part.bonus:+}" * bool(part.bonus)
                )
            return (
                self[part.id].name
                if isinstance(part, Name)
                else part.text
                if isinstance(part, Mark)
                else part
            )

        return "".join(map(word, text))

    @property
    def lines(self):
        return [self.words(report.line) for report in self.outcome.reports]

    @property
    def steps(self):
        """The last outcome's steps, by label."""
        return {step.label: step for report in self.outcome.reports for step in report.steps}
