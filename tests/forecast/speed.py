"""CPU time of the rules alone: python -m tests.forecast.speed"""

from time import process_time

from rules import engine
from rules.systems import SYSTEM_IDS
from tests.forecast.fights import played, prepared, scenario_of

ATTACKS, FIGHTS = 20_000, 1000


def attacks_a_second(table):
    """Every hero against every foe, and the reverse."""
    cast = table.state.combatants.values()
    commands = [table.command("attack", a.id, b.id) for a in cast for b in cast if a.side != b.side]
    began = process_time()
    for number in range(ATTACKS):
        command = commands[number % len(commands)]
        engine.resolve(table.ruleset, table.state, command, rng=table.rng, unattended=True, explain=False)
    return ATTACKS / (process_time() - began)


if __name__ == "__main__":
    print(f"{'System':14}{'attacks/s':>10}{'1,000 fights of 4 against 6':>30}{'median rounds':>15}")
    for system_id in SYSTEM_IDS:
        table = prepared(system_id, 4, 6)
        rate, began = attacks_a_second(table), process_time()
        rounds = played(scenario_of(table), FIGHTS).median_rounds
        print(f"{system_id:14}{rate:10,.0f}{process_time() - began:28.1f} s{rounds:15}")
