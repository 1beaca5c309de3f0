"""The page's requests and the API, with the real forecasting process."""

from concurrent.futures import ThreadPoolExecutor, wait

import msgspec
import pytest

from rules.forecast import tactics
from rules.systems import SYSTEM_IDS
from tests.api.clients import Program
from tests.forecast.fights import played
from tests.web.clients import Gm, words
from tracker import rush
from tracker.forecasts import jobs, odds
from tracker.forecasts.process import QUEUE_PLACES, forecaster


def address(gm, name):
    return f"campaigns/{gm.campaign_id}/encounters/{gm.encounter_id}/{name}"


def to_the_end(gm, progress):
    program = Program()
    for _ in range(500):
        if progress["done"]:
            return progress
        progress = program.post(address(gm, "forecast/resume"), {"resume": progress["resume"]})
    pytest.fail("The forecast never finished.")


def shown(gm, **form):
    answer = gm.ok("forecast/start", form).json()
    for _ in range(500):
        if answer["done"]:
            return answer
        answer = gm.ok("forecast/resume", resume=answer["resume"]).json()
    pytest.fail("The forecast never finished.")


@pytest.fixture
def full_queue():
    for _ in range(QUEUE_PLACES):
        forecaster.places.acquire()
    freed = []

    def free():
        if not freed:
            freed.append(forecaster.places.release(QUEUE_PLACES))

    yield free
    free()


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_the_api_gives_what_the_rules_give_and_changes_nothing(db, system_id):
    gm = Gm.in_sample(system_id)
    scenario, revision = jobs.scenario_of(gm.game), gm.campaign.revision
    more = dict.fromkeys(list(scenario.foes())[:1], 4)
    result = to_the_end(gm, Program().post(address(gm, "forecast"), {"fights": 8, "seed": 3, "foes": more}))
    assert result["as_it_stands"] == msgspec.to_builtins(played(scenario, 8, seed=3))
    assert result["what_if"] == msgspec.to_builtins(played(scenario.with_foes(more), 8, seed=3))
    assert (result["played"], result["what_if_foes"]) == (16, scenario.foes() | more)
    assert gm.campaign.revision == revision


def test_a_forecast_waits_out_a_full_queue_and_keeps_its_starting_state_in_a_new_process(gm, full_queue):
    expected = played(jobs.scenario_of(gm.game), 5)
    progress = Program().post(address(gm, "forecast"), {"fights": 5})
    assert (progress["waiting"], progress["played"], progress["as_it_stands"]) == (True, 0, None)
    full_queue()
    gm.do("remove", target="Ysolde")
    forecaster.dismiss()
    jobs._staged.cache_clear()
    assert to_the_end(gm, progress)["as_it_stands"] == msgspec.to_builtins(expected)


def test_a_forecast_is_not_resumed_elsewhere_or_under_other_rules(gm):
    program, other = Program(), Gm.in_sample()
    resume = {"resume": program.post(address(gm, "forecast"), {"fights": 1})["resume"]}
    assert program.refused("POST", address(other, "forecast/resume"), resume) == (422, "resume")
    assert program.refused("POST", address(gm, "forecast/resume"), {"resume": "x:y"}) == (422, "resume")
    type(gm.campaign).objects.filter(id=gm.campaign_id).update(options={"reroll_initiative": True})
    assert program.refused("POST", address(gm, "forecast/resume"), resume) == (422, "resume")


def test_the_page_states_its_tactics_and_compares(gm):
    page = words(gm.get("forecast"))
    assert all(tactic in page for tactic in tactics.STATED)
    html = shown(gm, **{"fights": 10, "foes.Bandit": 20})["html"]
    for part in ("As it stands", "worse for the party", "Rounds to the end", "Brother Odo", "Armor at risk"):
        assert part in html


def test_a_what_if_reuses_the_fights_already_played_unless_the_encounter_has_changed(gm, request):
    again = {"fights": 5, "foes.Bandit": 4, "resume": shown(gm, fights=5)["resume"]}
    request.getfixturevalue("full_queue")
    assert gm.ok("forecast/start", again).json()["played"] == 5
    gm.do("next")
    assert gm.ok("forecast/start", again).json()["played"] == 0


def test_names_stay_text(gm):
    gm.do("add", name="<i>Imp</i>", hit_points=1)
    gm.do("add", name="<u>Hero</u>", hit_points=1, side="party")
    html = gm.get("forecast").content.decode() + shown(gm, **{"fights": 1, "foes.<i>Imp</i>": 2})["html"]
    assert "&lt;i&gt;Imp" in html
    assert "<i>" not in html
    assert "<u>" not in html


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"foes.Bandit": "many"}, "Bandit: “many” is not a whole number."),
        ({"foes.Bandit": 501}, "from 0 to 500"),
        ({"foes.Bandit": 499}, "at most 500 combatants"),
        ({"foes.Dragon": 1}, "no foe called “Dragon”"),
        ({"foes.Bandit": 0, "foes.Crossbowman": 0, "foes.Bandit chief": 0}, "no foe standing"),
        ({"fights": 10_001}, "from 1 to 10,000"),
    ],
)
def test_bad_numbers_are_refused_with_the_reason(gm, form, reason):
    assert reason in gm.post("forecast/start", form).json()["message"]


def test_the_page_says_why_there_is_nothing_to_forecast(gm):
    gm.do("remove", target=["Bandit 1", "Bandit 2", "Bandit 3", "Bandit chief", "Crossbowman"])
    assert "needs a foe" in words(gm.get("forecast"))
    gm.do("remove", target=["Ysolde", "Brannoc", "Brother Odo"])
    assert "needs a party member" in words(gm.get("forecast"))
    gm.do("end")
    assert "This fight is over" in words(gm.get("forecast"))


def test_only_the_gm_gets_odds_and_forecasts(gm):
    for visitor in (gm.join("Ysolde"), Gm("Stranger")):
        statuses = [visitor.get(gm.base + name).status_code for name in ("forecast", "average")]
        statuses += [visitor.post(f"{gm.base}forecast/{step}").status_code for step in ("start", "resume")]
        assert set(statuses) <= {302, 403, 404}


def test_the_panel_and_the_api_agree_on_the_average_wound(gm):
    attack = {"actor": gm.id_of("Brannoc"), "target": gm.id_of("Bandit 2")}
    plain = Program().post(address(gm, "odds"), attack)
    wild = Program().post(address(gm, "odds"), attack | {"inputs": {"modifier": -60}})
    assert [each["outcome"] for each in plain["outcomes"]] == ["hit", "glancing", "miss or fumble"]
    assert wild["outcomes"][0]["chance"] < plain["outcomes"][0]["chance"]
    assert 0 < wild["average_wound"] < plain["average_wound"]
    form = gm.form("attack", "Brannoc", "Bandit 2", modifier=-60)
    assert gm.get("average", **form).json() == {"wound": wild["average_wound"]}


def test_the_average_is_sampled_once_until_the_game_changes(gm, monkeypatch):
    samplings, losses = [], odds.losses
    monkeypatch.setattr(odds, "losses", lambda *given: samplings.append(given) or losses(*given))
    form = gm.form("attack", "Brannoc", "Bandit 2")
    before = gm.get("average", **form).json()["wound"]
    assert (gm.get("average", **form).json()["wound"], len(samplings)) == (before, 1)
    gm.do("condition", target="Brannoc", name="mighty", damage=20)
    assert gm.get("average", **form).json()["wound"] > before


def test_sampling_waits_for_a_command_but_not_for_ever(monkeypatch):
    with ThreadPoolExecutor() as threads:
        with rush.urgently():
            threads.submit(rush.give_way).result(timeout=10)
            monkeypatch.setattr(rush, "_PATIENCE_SECONDS", 60)
            patient = threads.submit(rush.give_way)
            assert not wait([patient], timeout=0.05).done
        patient.result(timeout=10)


def test_an_impossible_attack_has_no_average(gm):
    forms = [
        gm.form("attack", "Brannoc", "Bandit 2", maneuver="called"),
        gm.form("attack", "Brannoc", "Brannoc"),
        gm.form("attack", "Brannoc") | {"targets": "nobody"},
        gm.form("attack", (), "Brannoc"),
        gm.form("next"),
    ]
    assert [gm.get("average", **form).json() for form in forms] == [{"wound": None}] * len(forms)
    attack = {"actor": gm.id_of("Brannoc"), "target": gm.id_of("Bandit 2"), "inputs": {"maneuver": "called"}}
    assert Program().refused("POST", address(gm, "odds"), attack) == (422, "spot")
