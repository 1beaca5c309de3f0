import pytest

from tests.api.clients import Sample
from tests.house.plans import SPIDER, plan


@pytest.fixture(params=["campaign", "library"])
def api(db, request):
    api = Sample("freeform")
    api.place = api.at if request.param == "campaign" else "library/freeform"
    return api


def test_bodies_are_listed_changed_and_reset(api):
    bodies = f"{api.place}/bodies"
    assert api.ok("PUT", f"{bodies}/Giant spider", SPIDER)["name"] == "giant spider"
    assert api.ok("PUT", f"{bodies}/winged", SPIDER)["changed"]
    assert api.refused("PUT", f"{bodies}/crab", plan(("shell", 1, 5))) == (422, "spots")
    api.ok("DELETE", f"{bodies}/winged")
    listed = {body["name"]: (body["die"], body["changed"]) for body in api.get(bodies)["results"]}
    assert (listed["winged"], listed["giant spider"]) == ((20, False), (6, False))


def test_gear_is_copied_written_and_deleted(api):
    gear = f"{api.place}/gear"
    assert api.post(gear, {"name": "Saber", "model": "Sword"})["items"][0]["data"]["damage"] == "d8"
    visor = {"kind": "armor", "items": [{"covers": ["Head"], "data": {"stops": 6}}]}
    assert api.ok("PUT", f"{gear}/Helm w/ visor", visor)["items"][0]["covers"] == ["head"]
    for item in ({"covers": ["tail"]}, {"data": {"stops": -1}}, {"data": {"stop": 1}}):
        assert api.refused("PUT", f"{gear}/Bad", {"kind": "armor", "items": [item]})[0] == 422
    api.ok("DELETE", f"{gear}/Saber")
    assert [own["name"] for own in api.get(gear)["results"]] == ["Helm w/ visor"]
