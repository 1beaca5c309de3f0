"""Fills a server's database with generated fights. It is a process of its own, on that server's data."""

import json
import os
import subprocess
import sys
from random import Random


def seeded(server, fights, library=0, journal=0):
    """`fights` holds [system, size] pairs. Returns the GM's API token and the ids of each fight."""
    env = server.env | {
        "WOUNDBOOK_DATA_DIR": str(server.data_dir),
        "DJANGO_SETTINGS_MODULE": "tracker.settings",
    }
    wanted = json.dumps({"fights": fights, "library": library, "journal": journal})
    made = subprocess.run(
        [sys.executable, "-m", __name__, wanted], env=env, stdout=subprocess.PIPE, check=True
    )
    return json.loads(made.stdout)


def fight(user, system_id, size, rng):
    """The sample's party among random armored starters, all wounded and too tough to fall."""
    from rules import kit
    from rules.action import Command
    from tracker.services import campaigns, commands

    game = campaigns.create_sample(user, system_id)
    request = campaigns.request_from(user, game.campaign)

    def run(*batch):
        return commands.run_together(request, game.encounter_id, batch, "Set up").game

    armored = [name for name, model in kit.starters(game.ruleset).items() if model.armor]
    missing = size - len(game.fight.seats)
    game = run(*(Command("add", inputs={"creature": rng.choice(armored)}) for _ in range(missing)))
    everyone = tuple(seat.combatant for seat in game.fight.seats)
    game = run(
        Command("edit", (), everyone, {"changes": {"max_hp": 50_000}}),
        Command("damage", (), everyone, {"amount": "3d6+12"}),
    )
    # Nothing that would stop a run of attacks: no ammunition to run out, no weapon to break, no question.
    tireless = [
        Command("edit_item", (), (who.id,), {"item": gear.id, "changes": {field: 50_000}})
        for who in game.roster.many(everyone)
        for gear in who.gear
        for field in ("max_integrity", "quantity")
        if getattr(gear, field)
    ]
    run(*tireless)
    party = [who.id for who in game.roster.many(everyone) if who.side == "party"]
    return {
        "campaign": game.campaign.id,
        "encounter": game.encounter_id,
        "party": party,
        "foes": [each for each in everyone if each not in party],
        "join": game.campaign.links.join_code,
        "display": game.campaign.links.display_code,
    }


def grow(user, system_id, made, library, journal):
    """A long history, from copies of real attacks, and a large library."""
    from rules import kit
    from rules.action import Command
    from tracker.models import Campaign, JournalEntry, LibraryEntry
    from tracker.models.base import new_id
    from tracker.services import campaigns, commands
    from tracker.services import library as shelf
    from tracker.store.loading import ruleset_for

    campaign, ruleset = Campaign.objects.get(id=made["campaign"]), ruleset_for(system_id)
    starters = list(kit.starters(ruleset).values())
    LibraryEntry.objects.bulk_create(
        shelf.new_entry(user, ruleset, starters[n % len(starters)]) for n in range(library)
    )
    attack = Command("attack", (made["party"][0],), (made["foes"][0],))
    request = campaigns.request_from(user, campaign)
    models = [commands.run_together(request, made["encounter"], [attack], "Attack").entry for _ in range(10)]
    rows = list(JournalEntry.objects.filter(id__in=[entry.id for entry in models]).values())
    first = models[-1].number + 1
    copies = (JournalEntry(**rows[n % 10] | {"id": new_id(), "number": first + n}) for n in range(journal))
    JournalEntry.objects.bulk_create(copies, batch_size=500)
    Campaign.objects.filter(id=campaign.id).update(revision=first + journal)


def main(fights, library, journal):
    import django

    django.setup()
    from tracker.services import sign_in, tokens

    user, rng = sign_in.laptop_user(), Random(os.urandom(8))
    made = [fight(user, system_id, size, rng) for system_id, size in fights]
    if journal:
        grow(user, fights[0][0], made[0], library, journal)
    json.dump({"token": tokens.create(user, "Benchmark"), "fights": made}, sys.stdout)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
