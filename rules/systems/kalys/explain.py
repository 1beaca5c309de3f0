"""Kalys results as reports."""

from collections.abc import Iterator, Sequence

from rules import telling
from rules.asking import Roll
from rules.attacks import UNARMED
from rules.play import Play
from rules.state import Combatant, Gear, Wound
from rules.systems.kalys import armor, burden
from rules.systems.kalys.blow import HIT_CHART, Blow
from rules.systems.kalys.contest import Contest
from rules.systems.kalys.display import injuries
from rules.trace import BY_THE_GM, Mark, Name, Report, Step, Text, counted, figure, modifiers, plus

_BREACHED = {"hole": "holed", "rent": "rent", "dent": "dented"}


def contest(play: Play, terms: Contest, attack: Roll, defense: Roll, modifier: int) -> tuple[Step, ...]:
    actor, target = play.actor, play.target
    attack_total, defense_total = attack.total + terms.attack_modifier, defense.total + terms.defense_modifier
    event = terms.damage_event(attack.total - defense.total)
    lost = burden.dice_lost(target)
    hampered = f" ({counted(lost, 'die', 'dice')} lost to armor)" if lost else ""
    attacking = (attack, plus(modifier, "modifier") + modifiers(actor, "attack"))
    defending = (defense, modifiers(target, "defense") + hampered)
    difference = figure(attack_total) + (plus(-defense_total) or " − 0")
    if attack_total == defense_total:
        difference += ", and a tie misses"
    return (
        Step("Attack", attacking, figure(attack_total), (actor.id,)),
        Step(terms.defense_name.capitalize(), defending, figure(defense_total), (target.id,)),
        Step("Damage Event", (difference,), f"{event}, hit" if event else "miss"),
    )


def hit(
    play: Play, blow: Blow, opening: Sequence[Step], weapon: Gear, roll: Roll | None, added: int
) -> Report:
    """Without `roll`, the GM typed the total damage."""
    actor, steps = play.actor, [*opening, telling.location_step(play, blow.place, HIT_CHART)]
    if roll:
        dealt = figure(roll.total + actor.modifier("damage"))
        rule = "unarmed_damage" if weapon.id == UNARMED else ""
        steps.append(
            Step("Weapon", (f"{weapon.name} ", roll, modifiers(actor, "damage")), dealt, (actor.id,), rule)
        )
    if roll and not blow.overruled:
        steps.append(_damage(blow, (f"{dealt} + {added} for the Damage Event",), "event_share"))
    else:
        steps.append(_damage(blow, (BY_THE_GM,)))
    lead = telling.hits(play, blow.place.spot)
    return _landed(play, blow, lead, [*steps, *_effects(play, blow)])


def typed(play: Play, blow: Blow, roll: Roll, extras: Sequence[Step]) -> Report:
    damage = _damage(blow, (BY_THE_GM,) if blow.overruled else (roll,) if roll.dice else ("typed",))
    lead = telling.takes(play, blow.type, blow.place.spot)
    return _landed(
        play,
        blow,
        lead,
        [telling.location_step(play, blow.place, HIT_CHART), damage, *_effects(play, blow), *extras],
    )


def tick(who: Combatant, wound: Wound) -> Report:
    lead = f" takes more {wound.damage_type} damage" + f" to the {wound.spot}" * bool(wound.spot)
    return Report((Name(who.id), lead, Mark(f": {_harm(wound)}", "harm", who.id), "."), who.id)


def _harm(wound: Wound) -> str:
    return f"{wound.size} damage, {injuries(wound.data.count(wound.size))}"


def _landed(play: Play, blow: Blow, lead: Text, steps: Sequence[Step]) -> Report:
    news = []
    if blow.guard and blow.multiple >= 2:
        fate = {16: "destroyed there, and beyond repair", 8: "destroyed there"}.get(blow.multiple)
        sentence = f" The {blow.guard.piece.name} is {fate or _BREACHED[armor.BREACHES[blow.type]]}."
        news.append(Mark(sentence, of=blow.victim.id))
    return telling.landed(
        play, blow.victim, blow.place.spot, lead, blow.wound and _harm(blow.wound), steps, *news
    )


def _damage(blow: Blow, working: Text, rule: str = "") -> Step:
    return Step("Damage", working, f"{blow.damage} {blow.type}", rule=rule)


def _effects(play: Play, blow: Blow) -> Iterator[Step]:
    victim, guard, wound = blow.victim, blow.guard, blow.wound
    own, worn = (victim.id,), victim.worn_at(blow.place.spot)
    stopped = (plus(-guard.dr, guard.piece.name) if guard else "") + plus(-blow.spell_dr, "spell")
    layered = "overlap" if guard and len(worn) > 1 else ""
    working = f"{blow.damage}{stopped or ', with no DR'}"
    yield Step("After DR", (working,), str(wound.size if wound else 0), own, layered)
    if wound:
        yield _injuries(play, blow, wound)
    if guard and guard.ba:
        yield _breakaway(play, blow, guard)
    if wound and wound.bleeding:
        why = "The armor is open there" if worn else "The spot is bare"
        yield Step("Bleeding", (why,), f"{play.options.bleeding} a round", own, "bleeding")


def _injuries(play: Play, blow: Blow, wound: Wound) -> Step:
    ir, left_over = wound.data.ir, wound.data.earlier % wound.data.ir
    from_armor = blow.guard is not None and blow.guard.ir == ir
    counted_damage = f"({wound.size} + {left_over} from earlier wounds)" if left_over else str(wound.size)
    working = f"{counted_damage} ÷ {'armor' if from_armor else 'own'} IR {ir}"
    rule = "injuries" if play.options.injuries == "total" else "" if from_armor else "own_ir"
    return Step("Injuries", (working,), str(wound.data.count(wound.size)), (blow.victim.id,), rule)


def _breakaway(play: Play, blow: Blow, guard: armor.Guard) -> Step:
    working = f"{blow.damage} against BA {guard.ba}"
    if play.options.breakaway == "after":
        working = f"{blow.wound.size if blow.wound else 0} after DR, against BA {guard.ba}"
    if blow.multiple:
        left = armor.dr_at(play.target.item(guard.piece.id).data, blow.place.spot, blow.type)
        working += f": DR {guard.dr} → {left}"
    if blow.multiple >= 2:
        working += f", a {armor.BREACHES[blow.type]}"
    if blow.multiple >= 16:
        working += ", beyond repair"
    result = f"×{blow.multiple}" if blow.multiple else "holds"
    return Step("Breakaway", (working,), result, (blow.victim.id,), "breakaway")
