"""Two fights that differ only in secrets look the same to a player and to the table's display."""

import re
from difflib import unified_diff
from random import Random

import pytest
from msgspec.structs import replace

from rules import asking, play, wounds
from rules.action import Command
from rules.errors import Refusal
from rules.fields import fields_of
from rules.systems import SYSTEM_IDS
from tests.web.clients import Gm, Visitor, words
from tracker.models import Waiting
from tracker.services import campaigns, commands


class World:
    def __init__(self, system_id, seed, secrets_seed):
        commands.rng.seed(seed)
        self.gm = gm = Gm.in_sample(system_id)
        self.request = campaigns.request_from(gm.user, gm.campaign)
        everyone = gm.game.roster.many(seat.combatant for seat in gm.game.fight.seats)
        self.hero = next(who for who in everyone if who.side == "party")
        self.foes = [who.id for who in everyone if who.side == "foes"]
        self.lurker, self.extra = self.foes.pop(), ""
        gm.ok(f"/c/{gm.campaign_id}/settings", {"sharing.attack": "allow"})
        # Every blow lands and nobody falls, so that the numbers can differ while the outcomes do not.
        self.run("condition", targets=[who.id for who in everyone], name="blessed", attack=400)
        self.run("edit", targets=[self.hero.id], changes={"max_hp": 5000})
        self.run("edit", targets=[self.lurker], changes={"hidden": True})
        self.keep_secrets(Random(secrets_seed))
        self.phone, self.display = gm.join(self.hero.name), Visitor()
        self.display.base = f"/display/{gm.campaign.links.display_code}/"

    def run(self, action, actors=(), targets=(), rulings=None, **inputs):
        command = Command(action, tuple(actors), tuple(targets), inputs, rulings or {})
        return commands.run_together(self.request, self.gm.encounter_id, [command], action)

    def keep_secrets(self, rng):
        for number, foe in enumerate(self.gm.game.roster.many([*self.foes, self.lurker])):
            numbers = {n: f for n, f in fields_of(type(foe.sheet)).items() if f.kind == "number" and f.main}
            sheet = {
                n: min(f.high, (getattr(foe.sheet, n) or 1) + rng.randint(0, 9)) for n, f in numbers.items()
            }
            own = {
                "name": f"True {rng.random()}",
                "notes": str(rng.random()),
                "max_hp": rng.randint(50_000, 90_000),
            }
            self.run("edit", targets=[foe.id], changes={**own, "alias": f"Mask {number}"}, sheet=sheet)
            self.run(
                "condition",
                targets=[foe.id],
                name=f"cursed {rng.random()}",
                secret=True,
                defense=rng.randint(1, 4),
            )
            for item in foe.items:
                self.run(
                    "edit_item", targets=[foe.id], item=item.id, changes={"name": f"Relic {rng.random()}"}
                )
            if foe.armor and rng.random() < 0.5:
                self.run("discard", targets=[foe.id], item=foe.armor[0].id)
        self.run("rename", name=f"Trap {rng.random()}")

    def add_extra(self):
        (self.extra,) = self.run("add", creature="Goblin", hidden=True).added
        self.run("move", targets=[self.extra], before=self.gm.game.fight.seats[2].combatant)

    def step(self, kind, foe, amount, seed):
        commands.rng.seed(seed)
        foe, hero = self.foes[foe % len(self.foes)], self.hero.id
        if kind == "next":
            self.run("next")
            while self.extra and self.gm.game.fight.turn == self.extra:
                self.run("next")
        elif kind == "struck":
            attacker = foe if amount % 3 else self.lurker
            self.run("attack", [attacker], [hero], {"damage": amount})
        elif kind == "damage":
            self.run("damage", targets=[foe], amount=str(amount + 900))
        elif kind == "strikes":
            sent = {"action": "attack", "actors": hero, "targets": foe}
            answer = self.phone.post("command", sent).content
            Waiting.objects.all().delete()
            return answer
        elif self.extra:
            self.run("damage", targets=[self.extra], amount="1")
            self.run("roll", dice="d20")
        return b""

    def in_plain_sight(self):
        """What anybody at the table can see, worked out without the projections."""
        game = self.gm.game
        hero = game.roster[self.hero.id]
        foes = [
            (
                (who.hp < who.max_hp, bool(wounds.bleeding_wounds(who)), game.ruleset.is_down(who)),
                [condition.name for condition in who.conditions if not condition.secret],
            )
            for who in game.roster.many(self.foes)
        ]
        return foes, hero.hp, [c.name for c in hero.conditions], [replace(i, id="") for i in hero.items]

    def responses(self):
        hero, latest = self.hero.id, self.gm.campaign.journal.filter(state="done").order_by("-number")
        secret_entry = latest.filter(public=False).first().id
        fetched = [viewer.get(path) for viewer in (self.phone, self.display) for path in ("", "stream")]
        fetched += [self.phone.get("result", entry=entry.id) for entry in latest.filter(public=True)[:1]]
        fetched += [self.phone.get("result", entry=secret_entry), self.phone.get("past", who=hero)]
        for target in (self.foes[0], self.lurker, self.extra or "0" * 16):
            fetched += [
                self.phone.get("attack", actors=hero, targets=target),
                self.phone.get("spot", who=target),
            ]
        for target in (self.lurker, self.extra or "0" * 16):
            fetched.append(self.phone.post("command", action="attack", actors=hero, targets=target))
        fetched.append(self.phone.get(f"/join/{self.gm.campaign.links.join_code}"))
        return without_tokens("\n".join(f"{r.status_code} {r.content.decode()}" for r in fetched))


def without_tokens(text):
    """Each random id becomes its place in the order of first appearance, so that a count would still show."""
    seen = {}
    text = re.sub(
        r"\b[0-9a-f]{16}\b|(?<=[0-9])[0-9a-f]{16}\b", lambda m: f"id{seen.setdefault(m[0], len(seen))}", text
    )
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "csrf", text).split("<")


@pytest.mark.parametrize(("seed", "system_id"), list(enumerate(SYSTEM_IDS)))
def test_secrets_leave_no_trace(db, monkeypatch, system_id, seed):
    monkeypatch.setattr(commands, "rng", Random())

    def same_dice(ask, rng):
        """A die falls alike in both fights, however many others were thrown before it."""
        return asking.throw(
            ask, Random(f"{rng.getstate()[1][1]} {ask.label} {re.sub('[0-9a-f]{16}', '', ask.key)}")
        )

    monkeypatch.setattr(play, "throw", same_dice)
    one, other = World(system_id, seed, secrets_seed=seed), World(system_id, seed, secrets_seed=seed + 100)
    other.add_extra()
    rng, compared = Random(seed), 0
    for kind in rng.sample(["next"] * 9 + ["struck", "strikes"] * 4 + ["damage", "secret"] * 2, 21):
        move = (kind, rng.randrange(9), rng.randint(1, 30), rng.random())
        marks = [world.gm.campaign.revision for world in (one, other)]
        try:
            answers = [world.step(*move) for world in (one, other)]
        except Refusal:
            answers = None
        if answers is None or one.in_plain_sight() != other.in_plain_sight():
            for world, mark in zip((one, other), marks, strict=True):
                for _ in range(world.gm.campaign.revision - mark):
                    world.gm.ok("undo")
            continue
        assert answers[0] == answers[1]
        difference = "\n".join(unified_diff(one.responses(), other.responses(), n=0))
        assert not difference
        compared += 1
    assert compared >= 12


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_a_secret_condition_shows_in_none_of_its_bearers_figures(db, monkeypatch, system_id):
    monkeypatch.setattr(commands, "rng", Random())
    world = World(system_id, 1, 1)
    hero, foe, phone = world.hero.id, world.foes[0], world.phone

    def pages():
        return [words(phone.get()), words(phone.get("attack", actors=hero, targets=foe))]

    before = pages()
    curse = {"attack": -137, "defense": -137, "damage": 137, "per_round": "1"}
    world.run("condition", targets=[hero], name="hexed", secret=True, **curse)
    assert pages() == before
    for actor, target in ((hero, foe), (foe, hero)):
        entry = world.run("attack", [actor], [target]).entry
        assert actor != hero or "137 hexed" in words(world.gm.get("result", entry=entry.id))
        assert not re.search("137|hexed", words(phone.get("result", entry=entry.id)))
    for _ in world.gm.game.fight.seats:
        world.run("next")
    assert "hexed" in [wound.source for wound in world.gm[world.hero.name].wounds]
    assert "hexed" not in words(phone.get()).lower()
