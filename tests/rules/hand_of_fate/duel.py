"""Two combatants with round figures, and dice that never roll again unless a test says so."""

from tests.table import Table

SWORDS = "Medium One Handed Slashing Blades"
# No follow-up on any Hand of Fate die, no weapon wear, and the torso.
PLAIN_DICE = {"fate": 1, "dice": 1, "location": 20, "wear": 100}


def weapon(name, total=60, data=None, **changes):
    return {"entry": name, "changes": {"total": total, **changes}, "data": data or {}}


class Duel(Table):
    """Ann, who goes first, and Bob. Each has 100 hit points: 30 in the head, 15 in a hand, 40 in a leg."""

    def __init__(self, ann=(), bob=(), ann_sheet=None, bob_sheet=None, **options):
        super().__init__("hand-of-fate", **options)
        self.add("Ann", 100, {"quickness": 60} | (ann_sheet or {}), ann, side="party")
        self.add("Bob", 100, bob_sheet, bob)
        self.do("start")

    def attack(self, strike, dice=None, by="Ann", **inputs):
        other = "Bob" if by == "Ann" else "Ann"
        return self.do("attack", by, other, PLAIN_DICE | {"strike": strike} | (dice or {}), **inputs)

    def result(self, label):
        return self.steps[label].result

    def wounds(self, name="Bob"):
        return [(wound.spot, wound.size) for wound in self[name].wounds]

    def conditions(self, name="Bob"):
        return [condition.name for condition in self[name].conditions]

    def choices(self, name, by="Ann", **inputs):
        form = self.form("attack", by, "Bob" if by == "Ann" else "Ann", **inputs)
        field = next(field for field in form.fields if field.name == name)
        return {choice.value: choice.unavailable for choice in field.choices}

    def losses(self, rounds, dice=None, name="Bob"):
        lost = []
        for _ in range(rounds):
            before = self[name].hp
            self.end_round(dice)
            lost.append(before - self[name].hp)
        return lost
