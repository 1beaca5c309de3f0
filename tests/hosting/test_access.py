"""Every route in the URL table, asked by every kind of visitor."""

import logging
import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import URLResolver, get_resolver

from rules import kit
from tests.web.clients import Gm, Visitor
from tracker import models
from tracker.logs import WithoutSecrets
from tracker.models.base import NamedRow
from tracker.models.links import new_code
from tracker.services import accounts, library, sign_in, tokens

OWNER = {"owner"}
GMS = {"owner", "co-GM"}
ACCOUNTS = {"owner", "co-GM", "other GM", "former co-GM"}
EVERYBODY = ACCOUNTS | {"stranger", "player", "other player", "display", "revoked"}
# The first pattern that matches a route says who may use it.
GROUPS = {
    r"(api/v1/campaigns|c)/<id:campaign_id>/(delete|restore)": OWNER,
    r"DELETE api/v1/campaigns/<id:campaign_id>": OWNER,
    r"(api/v1/campaigns|c)/<id:campaign_id>.*": GMS,
    r"(api/v1/)?(creatures?|imports?)/<id:\w+>.*|account/invitations": OWNER,
    r"play/<id:campaign_id>/.*": {"player"},
    r"display/<slug:code>/.*": {"display"},
    r"(join|sign-in|welcome)/<slug:\w+>": OWNER,  # only the owner holds these links here
    r"sign-up|api/\^v1/": set(),
    r"": ACCOUNTS | {"player", "other player"},  # a phone is sent on to its own table
    r"sign-in|health|api/(schema|docs)/": EVERYBODY,
    r"account(/password)?|sign-out|device-link|campaigns/\w+|api/tokens.*": ACCOUNTS,
    r"(api/v1/)?(library|systems|imports?)(/.*)?|api/v1/(campaigns|samples|)": ACCOUNTS,
}
SHUT_OUT = {401, 403, 404, 405}


def routes(patterns=None, prefix=""):
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern)) if each.url_patterns else ()
        else:
            yield prefix + str(each.pattern), each.callback


def group_of(method, route):
    for pattern, allowed in GROUPS.items():
        if re.fullmatch(pattern, route) or re.fullmatch(pattern, f"{method} {route}"):
            return allowed
    pytest.fail(f"Who may use {route}? Add it to GROUPS.")


class World:
    """A campaign with one of everything, and a visitor of each kind."""

    def __init__(self):
        owner, other = Gm.in_sample(username="owner"), Gm.in_sample(username="other")
        owner.user.is_staff = True
        owner.user.save()
        co_gm, former, revoked = Gm("co"), Gm("former"), owner.join("Ysolde")
        owner.ok("phones", change="remove", phone=owner.campaign.phones.get().id)
        old = owner.campaign.links
        for link in ("join", "display"):
            owner.ok("invite", change=link)
        owner.campaign.co_gms.add(co_gm.user, former.user)
        accounts.remove_co_gm(owner.campaign, "former")
        self.visitors = {
            "owner": owner, "co-GM": co_gm, "other GM": other, "former co-GM": former, "revoked": revoked,
            "player": owner.join("Ysolde"), "other player": other.join("Ysolde"), "stranger": Visitor(),
            "display": Visitor(),
        }  # fmt: skip
        self.tokens = {kind: tokens.create(self.visitors[kind].user, "Test") for kind in ACCOUNTS}
        self.tokens["revoked"] = tokens.create(owner.user, "Revoked")
        models.ApiToken.objects.filter(name="Revoked").delete()
        owner.do("damage", target="Ysolde", amount="9 slash neck")
        entry = owner.campaign.journal.latest("number")
        owner.ok("command", owner.form("attack", "Ysolde", "Bandit 1"), die="50")
        ruleset, links, hero = owner.game.ruleset, owner.campaign.links, owner.id_of("Ysolde")
        creature = library.save_copy(owner.user, ruleset, next(iter(kit.starters(ruleset).values())))
        imported = models.Import.objects.create(owner=owner.user, system="hand-of-fate")
        self.ids = {
            "campaign_id": owner.campaign_id, "encounter_id": owner.encounter_id, "combatant_id": hero,
            "system_id": "hand-of-fate", "creature_id": creature.id, "entry_id": entry.id,
            "waiting_id": owner.campaign.waiting.get().id, "phone_id": owner.campaign.phones.get().id,
            "claim_id": owner.campaign.phones.get().claims.get().id, "name": "humanoid",
            "token_id": owner.user.api_tokens.get().id, "import_id": imported.id,
        }  # fmt: skip
        self.query = {"who": hero, "actors": hero, "spot": "neck", "entry": entry.id, "do": "new"}
        self.codes = {
            "owner": {
                "join": links.join_code, "sign-in": sign_in.new_token(owner.user),
                "welcome": accounts.invite(None),
            },
            "display": dict.fromkeys(["display", "join", "sign-in", "welcome"], links.display_code),
            "player": {"display": links.join_code},
            "revoked": {"join": old.join_code, "display": old.display_code},
        }  # fmt: skip

    def ask(self, kind, method, route):
        """Whatever it changes is taken back, in the database and in the browser."""
        first = route.partition("/")[0]
        code = self.codes.get(kind, {}).get(first, "guessed" * 3)
        ids = self.ids | {"code": code, "token": code}
        ids |= {"entry_id": ids["creature_id"]} if first == "creature" else {}
        address = "/" + re.sub(r"<\w+:(\w+)>", lambda found: ids[found[1]], route).replace(
            "^v1/", "v1/nowhere"
        )
        client = self.visitors[kind].client
        cookies, client.cookies = client.cookies, deepcopy(client.cookies)
        with transaction.atomic():
            if route.startswith("api/v1/"):
                bearer = {"Authorization": f"Bearer {self.tokens[kind]}"} if kind in self.tokens else {}
                response = client.generic(
                    method, address, '{"action": "edit"}', "application/json", headers=bearer
                )
            else:
                response = (client.get if method == "GET" else client.post)(address, self.query)
            transaction.set_rollback(True)
        client.cookies = cookies
        return response


def test_each_route_lets_in_exactly_those_whom_it_should(db):
    world, wrong = World(), []
    for route, view in routes():
        # A page may take either method, so it counts as open if one of them gets through.
        for methods in [[method] for method in getattr(view, "methods", ())] or [["GET", "POST"]]:
            allowed = group_of(methods[0], route)
            for kind in world.visitors:
                got_in = any(world.ask(kind, method, route).status_code not in SHUT_OUT for method in methods)
                # A spent sign-in link sends somebody who is signed in already to their own page.
                if got_in != (kind in allowed) and not (route.startswith("sign-in/") and kind in ACCOUNTS):
                    wrong.append(f"{kind} {'got into' if got_in else 'was kept from'} {methods} {route}")
    assert not wrong, "\n".join(wrong)


def test_markup_in_every_name_stays_text_on_every_route(db):
    world, name, shown = World(), "<i>\"'{{7*7}}🗡\n\nevent:gone\r\rdata:\n\n", set()
    for model in apps.get_app_config("tracker").get_models():
        if issubclass(model, NamedRow):
            model.objects.update(name=name)
    models.Combatant.objects.update(alias=name, notes=name)
    models.JournalEntry.objects.update(author=name, label=name)
    for route, _ in routes():
        for kind in group_of("GET", route) & {"owner", "player", "display"}:
            response = world.ask(kind, "GET", route)
            kind_of_text = response.get("Content-Type", "").partition(";")[0]
            if kind_of_text in ("text/html", "text/event-stream"):
                assert "<i>" not in response.text or route.startswith("api/v1/"), route
                assert "\nevent:gone" not in response.text or kind_of_text == "text/html", route
                shown |= {(kind, kind_of_text)} if "&lt;i&gt;&#34;&#39;{{7*7}}🗡" in response.text else set()
    assert len(shown) == 6  # on the pages and in the stream of each of the three


def test_a_gm_revokes_only_their_own_tokens(db):
    owner = Gm("owner").user
    tokens.create(owner, "Bot")
    Gm("other").post(f"/api/tokens/{owner.api_tokens.get().id}/revoke")
    assert owner.api_tokens.exists()


def test_every_route_with_a_secret_is_masked_in_the_log():
    secret = [route for route, _ in routes() if re.search("<slug:(code|token)>", route)]
    assert secret
    for route in secret:
        record = logging.makeLogRecord({"msg": "/" + re.sub("<.*>", code := new_code(), route)})
        assert code not in WithoutSecrets().format(record)
