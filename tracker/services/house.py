"""A campaign's own gear and bodies. Each change is one step of Undo, with all that it does to combatants."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import workshop
from rules.ruleset import Ruleset
from rules.workshop import Revision
from tracker.models import Campaign, JournalEntry
from tracker.services.once import Request, Result, once
from tracker.store import diffs
from tracker.store.diffs import Diff, RowChange
from tracker.store.loading import Game, library_ruleset, ruleset_of

Edit = Callable[[Ruleset], Revision]


def revise(request: Request, label: str, edit: Edit) -> Revision:
    made: list[Revision] = []

    def work(result: Result) -> None:
        campaign = result.campaign
        game = Game.load(campaign)
        revision = edit(game.ruleset)
        made.append(revision)
        concerned = campaign.combatants.filter(body__in=list(revision.moves)).values_list("id", flat=True)
        changed = {who.id: revision.moves[who.body].combatant(who) for who in game.roster.many(concerned)}
        if diff := [*_stored(campaign, revision.ruleset), *diffs.between(game, changed, None)]:
            result.record(JournalEntry(author=request.author, label=label), diff)

    campaign = once(request, work).campaign
    return made[0] if made else Revision(ruleset_of(campaign))


def _stored(campaign: Campaign, ruleset: Ruleset) -> Diff:
    stored = ruleset.stored()
    after = {part: stored[part] for part in ("bodies", "gear") if stored[part] != getattr(campaign, part)}
    before = {part: getattr(campaign, part) for part in after}
    return [RowChange("campaign", campaign.id, before, after)] if after else []


def bodies_brought(result: Result, diff: Diff) -> Diff:
    """For a diff that adds library creatures: copies of the bodies that they have and the campaign lacks."""
    campaign = result.campaign
    wanted = {c.after["body"] for c in diff if c.table == "combatant" and c.after and not c.before}
    if not wanted or not (missing := wanted - (ruleset := ruleset_of(campaign)).bodies.keys()):
        return []
    library = library_ruleset(campaign.owner_id, campaign.system)
    for name in missing & library.bodies.keys():
        ruleset = workshop.copy_body(ruleset, library, name).ruleset
    result.game = result.game and replace(result.game, ruleset=ruleset)
    return _stored(campaign, ruleset)
