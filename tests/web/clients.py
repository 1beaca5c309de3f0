"""A GM and players who use the site through Django's test client, as the pages' scripts would."""

import html
import re

from django.contrib.auth.models import User
from django.test import Client

from tracker.models import Campaign
from tracker.services import campaigns
from tracker.store.loading import Game
from tracker.views.gm import address_of


def words(response):
    """What a response says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.content.decode())).split())


class Visitor:
    base = "/"

    def __init__(self):
        self.client = Client(headers={"HX-Request": "true"})

    def get(self, path="", **query):
        return self.client.get(path if path.startswith("/") else self.base + path, query)

    def post(self, path, data=None, **more):
        return self.client.post(path if path.startswith("/") else self.base + path, {**(data or {}), **more})

    def ok(self, path, data=None, **more):
        response = self.post(path, data, **more)
        assert response.status_code < 400, response.content
        return response


class Gm(Visitor):
    def __init__(self, username="GM"):
        super().__init__()
        self.user = User.objects.get_or_create(username=username)[0]
        self.client.force_login(self.user)

    @classmethod
    def in_sample(cls, system_id="hand-of-fate", username="GM"):
        gm = cls(username)
        game = campaigns.create_sample(gm.user, system_id)
        return gm.open(game.campaign.id, game.encounter_id)

    def open(self, campaign_id, encounter_id=""):
        self.campaign_id, self.encounter_id = campaign_id, encounter_id
        self.base = address_of(campaign_id, encounter_id)
        return self

    @property
    def campaign(self):
        return Campaign.objects.get(id=self.campaign_id)

    @property
    def game(self):
        return Game.load(self.campaign, self.encounter_id)

    def id_of(self, name):
        return self.campaign.combatants.filter(name=name).latest("created_revision").id

    def __getitem__(self, name):
        return self.game.roster[self.id_of(name)]

    def form(self, action, actor=(), target=(), **inputs):
        """In `inputs`, two underscores stand for a dot."""
        actors, targets = ([names] if isinstance(names, str) else names for names in (actor, target))
        named = {"actors": ",".join(map(self.id_of, actors)), "targets": ",".join(map(self.id_of, targets))}
        return {
            "action": action,
            **named,
            **{f"in.{name.replace('__', '.')}": v for name, v in inputs.items()},
        }

    def do(self, action, actor=(), target=(), **inputs):
        return self.ok("command", self.form(action, actor, target, **inputs))

    def join(self, name):
        """A phone that has scanned the code and tapped this character."""
        self.ok("invite")
        phone = Visitor()
        phone.ok(f"/join/{self.campaign.links.join_code}", character=self.id_of(name))
        phone.base = f"/play/{self.campaign_id}/"
        return phone
