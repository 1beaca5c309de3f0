"""CPU time of the rules alone, without the trace, as in a forecast."""

from time import process_time

from rules import engine

ATTACKS = 20_000


def attacks_a_second(table):
    """Every hero against every foe, and the reverse."""
    cast = table.state.combatants.values()
    commands = [table.command("attack", a.id, b.id) for a in cast for b in cast if a.side != b.side]
    began = process_time()
    for number in range(ATTACKS):
        command = commands[number % len(commands)]
        engine.resolve(table.ruleset, table.state, command, rng=table.rng, unattended=True, explain=False)
    return ATTACKS / (process_time() - began)
