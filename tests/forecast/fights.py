"""Scenarios made at a table in memory, and played out with no process in between."""

from msgspec.structs import replace

from rules import sample
from rules.forecast.bout import Bout
from rules.forecast.scenario import Scenario
from rules.forecast.tally import Tally, forecast
from tests.table import Table


def scenario_of(table):
    return Scenario(table.ruleset, table.state.fight, dict(table.state.combatants))


def finished(scenario, seed=1, number=0):
    bout = Bout(scenario, seed, number)
    while not bout.ending:
        bout.take_turn()
    return bout


def played(scenario, fights, seed=1):
    tally = Tally()
    for number in range(fights):
        tally.add(finished(scenario, seed, number))
    return forecast(scenario, tally)


def prepared(system_id, heroes, foes, **options):
    """The sample fight before it starts, with its sides repeated or cut to these numbers."""
    table = Table(system_id, **options)
    table.state = replace(table.state, library=sample.party(table.ruleset))
    cast = table.ruleset.system.bestiary.sample
    enemies = [foe.creature for foe in cast.foes for _ in range(foe.count)]
    for number in range(heroes):
        table.do("add", creature=cast.party[number % len(cast.party)].name, side="party")
    for number in range(foes):
        table.do("add", creature=enemies[-1 - number % len(enemies)])
    return table
