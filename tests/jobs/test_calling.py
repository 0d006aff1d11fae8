"""Jobs are picked up, delivered and announced as ships call and time passes."""

import json

import pytest

import navicomp
from navicomp import BadInput, NavicompError


def said(result):
    return " ".join(result.notes)


def test_a_job_is_picked_up_delivered_and_undone(table):
    _, a, b, *_ = table.places
    table("job add", "Spice", origin=a, to=b, due="400d", pay=5000)
    table.fly(b)
    assert table.states() == {"Spice": "open"}
    assert "Gull picked up Spice" in said(table.fly(a))
    assert (table.job("Spice").state, table.job("Spice").ship) == ("aboard", "Gull")
    trip = table.fly(b)
    assert "on time" in said(trip) and "pays 5,000" in said(trip)
    assert table.job("Spice").delivered_hours == trip.clock_hours
    table("undo")
    assert table.states() == {"Spice": "aboard"}
    table("redo")
    assert table.states() == {"Spice": "delivered"}


def test_the_due_date_itself_is_on_time_and_a_minute_more_is_late(table):
    place = table.places[1]
    hours = table.fly(place, dry_run=True).elapsed_hours
    table("job add", "Just", to=place, due=str(hours))
    table("job add", "Not quite", to=place, due=str(hours * 60 - 1) + " min")
    assert "will deliver Just" in said(table.fly(place, dry_run=True))
    assert set(table.states().values()) == {"open"}
    assert "1 minute late" in said(table.fly(place))
    assert table.states() == {"Just": "delivered", "Not quite": "late"}


def test_a_named_stop_is_a_call_and_a_change_of_lanes_is_not(ffg):
    junction = ffg("plot", "Bespin").legs[0].destination
    ffg("job add", "Spice", origin=junction, to="Bespin")
    assert "Spice" not in said(ffg.fly("Bespin", dry_run=True))
    assert ffg("plot", "Bespin").jobs == []
    assert f"passes {junction} without stopping to pick up Spice" in said(ffg("plot", "Bespin"))
    assert "without stopping" not in said(ffg("plot", "Bespin", via=junction))
    assert [job.name for job in ffg("plot", "Bespin", via=junction).jobs] == ["Spice"]
    ffg.fly("Bespin", via=junction)
    assert ffg.states() == {"Spice": "delivered"}


def test_the_timeline_counts_down_and_announces_each_date_once(table):
    here, there, *_ = table.places
    table("job add", "Spice", origin=here, to=there, ready="1d", due="3d")
    entries = [(each.kind, each.clock_hours) for each in table("timeline").entries]
    assert entries == [("job_ready", 24), ("job_due", 72)]
    assert "picked up Spice" in said(table("wait", "next"))
    assert table.job("Spice").left_hours == 48
    assert "has not been delivered" in said(table("wait", "5d"))
    assert (table.job("Spice").state, table.job("Spice").overdue) == ("aboard", True)
    assert said(table("wait", "1d")) == ""


def test_a_ship_that_has_left_does_not_pick_up_what_is_ready_behind_it(table):
    here, there, *_ = table.places
    table("job add", "Spice", origin=here, to=there, ready="30 min")
    assert "was ready" in said(table.fly(there))
    assert table.states() == {"Spice": "open"}


def test_a_trip_flown_meanwhile_serves_jobs_at_the_ship_s_own_time(table):
    _, a, b, *_ = table.places
    first = table.fly(a, meanwhile=True)
    table("job add", "Spice", origin=a, to=b)
    table("job add", "Later", origin=a, to=b, ready=str(first.clock_hours + 1))
    second = table.fly(b, meanwhile=True)
    assert "will deliver Spice" in said(second)
    assert table.states() == {"Spice": "open", "Later": "open"}
    assert "delivered Spice" in said(table("wait", "900d"))
    assert table.states() == {"Spice": "delivered", "Later": "open"}
    assert table.job("Spice").delivered_hours == second.clock_hours


def test_a_ship_that_arrives_early_and_stays_takes_the_job_when_it_is_ready(table):
    place = table.places[1]
    table("job add", "Meet", to=place, ready="300d", due="301d")
    table.fly(place, meanwhile=True)
    table("wait", "400d")
    assert (table.job("Meet").state, table.job("Meet").delivered_hours) == ("delivered", 7200)


def test_a_ship_that_waits_in_the_middle_of_a_trip_picks_up_too(d6):
    d6("job add", "Spice", origin="Tatooine", to="Ryloth", ready="1d")
    d6("jump", "Ryloth", stepwise=True)
    d6("wait", "2d")
    d6("resume", 60)
    assert d6.states() == {"Spice": "delivered"}


def test_stopping_a_ship_in_flight_cancels_its_call(table):
    table("job add", "Spice", to=table.places[1])
    table.fly(table.places[1], meanwhile=True)
    table("wait", "1 min")
    table("stop")
    table("wait", "900d")
    assert table.states() == {"Spice": "open"}


@pytest.mark.parametrize(("hours", "carrier"), [(5, "Tern"), (50, "Gull")])
def test_the_first_of_two_ships_to_call_takes_the_job(d6, hours, carrier):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", origin="Ryloth", to="Naboo")
    d6.fly("Ryloth", ship="Tern", meanwhile=True, hours=hours, rolled=60)
    d6.fly("Ryloth", hours=20, rolled=60)
    d6("wait", "9d")
    assert d6.job("Spice").ship == carrier
    other = "Gull" if carrier == "Tern" else "Tern"
    assert d6("job plan", ship=other).left_out[0].reason == f"{carrier} is to carry it"
    d6.fly("Naboo", ship=other, rolled=60)
    assert d6.states() == {"Spice": "aboard"}
    d6("ship remove", carrier)
    assert d6.states() == {"Spice": "open"}


def test_an_earlier_call_overrules_a_later_one_that_was_applied_first(d6):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", origin="Ryloth", to="Naboo")
    d6.fly("Ryloth", ship="Tern", meanwhile=True, hours=30, rolled=60)
    d6.fly("Naboo", ship="Tern", meanwhile=True, hours=30, rolled=60)
    d6.fly("Ryloth", meanwhile=True, hours=5, rolled=60)
    d6("wait", "9d")
    assert (d6.job("Spice").state, d6.job("Spice").ship) == ("aboard", "Gull")


@pytest.mark.parametrize("whose", ["npc", "secret"])
def test_hidden_ships_serve_no_jobs(table, whose):
    _, a, b, *_ = table.places
    table.add_ship("Raider", a, **{whose: True})
    table("job add", "Spice", origin=a, to=b, ready="1h")
    table("job add", "Visit", to=b)
    table("wait", "2h")
    table.fly(b, ship="Raider")
    table("wait", "900d")
    assert set(table.states().values()) == {"open"}
    with pytest.raises(BadInput, match="takes no jobs"):
        table("job plan", ship="Raider")


def test_taking_back_an_answer_or_a_trip_takes_back_its_calls(d6):
    d6("job add", "Spice", origin="Ryloth", to="Naboo")
    d6("jump", "Naboo", via="Ryloth", stepwise=True, answer=[60])
    d6("job set", "Spice", pay=70)
    assert d6.states() == {"Spice": "aboard"}
    d6("resume", 60)
    assert d6.states() == {"Spice": "delivered"}
    d6("resume", back=True)
    assert d6.states() == {"Spice": "aboard"}
    d6("abandon")
    assert (d6.job("Spice").state, d6.job("Spice").pay) == ("open", 70)


def test_abandoning_a_trip_takes_back_what_a_ship_in_port_did_in_that_time(d6):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", origin="Kamino", to="Naboo", ready="1h")
    d6("jump", "Naboo", via="Ryloth", stepwise=True, answer=[60])
    assert d6.job("Spice").ship == "Tern"
    d6("abandon")
    assert d6.states() == {"Spice": "open"}


def test_a_plot_has_its_arrival_date_and_a_job_s_deadline_unasked(table):
    _, there, elsewhere, *_ = table.places
    table("wait", "10h")
    plain = table("plot", there)
    assert plain.deadline is None and plain.arrives.clock_hours == 10 + plain.hours_in_all()
    due = str(plain.hours_in_all() + 1)
    asked = table("plot", there, deadline=due).deadline
    table("job add", "Spice", to=there, due=due)
    table("job add", "Not aboard", origin=elsewhere, to=there, due="1h")
    course = table("plot", there)
    assert course.deadline == asked and "1 hour to spare" in said(course)
    assert table("plot", there, deadline="7h").deadline.hours == 7
    assert table("plot", elsewhere).deadline is None


def test_a_plot_with_no_dice_to_forecast_still_names_the_job(d6):
    d6("navigator remove", "Hera")
    d6("job add", "Spice", to="Naboo", due="1h")
    course = d6("plot", "Naboo")
    assert course.deadline is None and "late" in said(course)
    assert navicomp.d6.plot("Tatooine", "Naboo").arrives is None


def test_the_gm_can_overrule_a_job(d6):
    d6("job add", "Spice", origin="Ryloth", to="Naboo", due="1d")
    d6("job set", "Spice", state="aboard")
    d6("wait", "2d")
    assert "delivered Spice" in said(d6("ship set", "Gull", at="Naboo"))
    assert d6.states() == {"Spice": "late"}
    d6("job set", "Spice", forget="due", rename="Glitterstim")
    assert d6.states() == {"Glitterstim": "delivered"}
    d6("job set", "Glitterstim", state="open")
    d6("job drop", "Glitterstim")
    d6("ship set", "Gull", at="Ryloth")
    assert (d6.job("Glitterstim").state, d6.job("Glitterstim").ship) == ("dropped", None)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"name": "spice", "to": "Naboo"}, "already a job"),
        ({"name": "New"}, "is needed"),
        ({"name": "New", "to": "Nabo"}, "Naboo"),
        ({"name": "New", "to": "Naboo", "origin": "Naboo"}, "delivered at another"),
        ({"name": "New", "to": "Naboo", "ready": "2d", "due": "1d"}, "before it is ready"),
        ({"name": "New", "to": "Naboo", "due": "soon"}, "not a duration"),
        ({"name": "New", "to": "Naboo", "pay": -1}, "must be from 0"),
    ],
)
def test_a_job_that_makes_no_sense_is_refused(d6, options, problem):
    d6("job add", "Spice", to="Naboo")
    with pytest.raises(NavicompError, match=problem):
        d6("job add", **options)
    assert d6.states() == {"Spice": "open"}


def test_jobs_and_calls_still_ahead_survive_export_and_import(table, tmp_path):
    here, there, *_ = table.places
    table("job add", "Spice", origin=here, to=there, due="400d", pay=12.5)
    table.fly(there, meanwhile=True)
    (file := tmp_path / "c.json").write_text(table("campaign export").text)
    navicomp.campaigns.import_(file, name="Copy")
    assert table.job("Spice", campaign="Copy") == table.job("Spice")
    table("wait", "next", campaign="Copy")
    assert table.states(campaign="Copy") == {"Spice": "delivered"}


def test_the_players_see_no_secret_job_nor_one_that_tells_of_a_secret(d6):
    d6("atlas add", "Lair", "Q-15", secret=True)
    d6("job add", "Hush", to="Naboo", due="9d", pay=900, secret=True)
    d6("job add", "Drop", to="Lair", due="9d", pay=900)
    d6("job add", "Fetch", origin="Lair", to="Naboo", pay=900)
    assert "held back" in said(d6("job add", "Gift from Lair", to="Naboo", due="9d", pay=900))
    assert "held back" in said(d6("note add", "Ask about Hush"))
    d6("job add", "Grain", to="Naboo", due="30d", pay=5)
    assert "GM ONLY" in d6("briefing", "Naboo").text.upper()
    seen = [d6(name, players=True) for name in ("job list", "job plan", "timeline", "note list")]
    seen.append(d6("plot", "Naboo", players=True))
    assert "Hush (secret)" in said(d6.fly("Naboo", rolled=60))
    seen += [d6(name, players=True) for name in ("log export", "campaign export", "trip")]
    text = json.dumps(navicomp.plain(seen))
    assert [w for w in ("Hush", "Drop", "Fetch", "Gift", "Lair", "Grain") if w in text] == ["Grain"]
    d6("job set", "Hush", secret=False)
    d6("atlas reveal", "Lair")
    assert d6.states(players=True) == d6.states()


def test_the_terminal_takes_the_same_words(cli):
    cli("campaign new C --system d6 --at Tatooine")
    assert "Job" not in cli.text("status")
    cli('job add "Spice run" --from Tatooine --to Naboo --due 20d --pay 5,000')
    assert "Aboard The ship, 20d left" in cli("jobs")["jobs"][0]["standing"]
    assert "navicomp job fly" in cli.text("job plan --skill 6D --stay 2h")
    assert cli("job fly --skill 6D --rolled 60")["position"] == "Naboo"
    assert cli("job list")["jobs"][0]["state"] == "delivered"


def test_a_job_that_becomes_ready_while_the_ship_waits_for_a_hazard_is_picked_up(table):
    here, there, *_ = table.places
    table("atlas hazard", there, name="Cordon", until="300d")
    table("job add", "Spice", origin=here, to=there, ready="2d")
    table("job add", "Too late", origin=here, to=there, ready="301d")
    course = table("plot", there)
    waiting = next(each for each in (course, *course.alternatives) if each.wait_hours)
    assert "Gull picked up Spice" in said(table.fly(there, course=waiting.id))
    assert table.states() == {"Spice": "delivered", "Too late": "open"}


@pytest.mark.parametrize(("is_named", "state"), [(True, "delivered"), (False, "open")])
def test_a_job_added_where_a_trip_waits_is_picked_up_if_that_is_a_stop(ffg, is_named, state):
    junction = ffg("plot", "Bespin").legs[0].destination
    ffg("jump", "Bespin", stepwise=True, brisk=True, seed=1, via=[junction] * is_named)
    ffg("job add", "First", origin="Tatooine", to="Bespin")
    assert "Gull picked up First" in said(ffg("resume", "1 success"))
    ffg("job add", "Second", origin=junction, to="Bespin")
    assert ffg("resume", "1 success").arrived
    assert ffg.states() == {"First": "delivered", "Second": state}
    ffg("resume", back=True)
    ffg("abandon")
    assert set(ffg.states().values()) == {"open"}


def test_a_ship_that_leaves_the_party_says_what_becomes_of_its_cargo(d6):
    d6("job add", "Spice", origin="Tatooine", to="Naboo")
    assert d6("ship set", npc=True).headline == "Changed Gull: NPC"
    assert d6.job("Spice", players=True).standing == "Aboard another ship"
    assert "Reopened 1 job (Spice) that it had aboard." in d6("ship remove", "Gull").notes


def test_naming_a_ship_moves_an_unfinished_job_to_it(d6):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", origin="Tatooine", to="Naboo")
    d6("job set", "Spice", ship="Tern")
    d6.fly("Naboo")
    assert (d6.job("Spice").state, d6.job("Spice").ship) == ("aboard", "Tern")
    d6.fly("Naboo", ship="Tern")
    with pytest.raises(BadInput, match="once a job is over"):
        d6("job set", "Spice", ship="Gull")


@pytest.mark.parametrize("how", ["wait", "another ship's trip"])
def test_a_ship_that_lands_while_the_clock_moves_serves_no_job_before_it_lands(table, how):
    here, there, *_ = table.places
    table.add_ship("Tern", here)
    table("job add", "Spice", origin=there, to=here)
    table("job add", "Mail", to=there, ready="1m", due="2m")
    flown = table.fly(there, ship="Tern", meanwhile=True)
    news = table("wait", "400d") if how == "wait" else table.fly(there, via=table.places[2:4] * 2)
    assert f"Tern picked up Spice at {there} on {flown.date}" in said(news)
    mail = table.job("Mail")
    assert (mail.state, mail.ship, mail.delivered_hours) == ("late", "Tern", flown.clock_hours)


def test_a_job_that_is_ready_after_a_ship_lands_is_picked_up_in_the_same_wait(d6):
    d6("job add", "Mail", to="Naboo", ready="30d")
    d6.fly("Naboo", meanwhile=True)
    d6("wait", "40d")
    assert d6.job("Mail").delivered_hours == 30 * 24


def test_moving_a_job_to_another_ship_leaves_its_pick_up_in_the_recap(d6):
    d6.add_ship("Tern", "Kamino")
    d6("job add", "Spice", origin="Tatooine", to="Naboo")
    d6.fly("Kamino")
    before = d6("recap").text
    d6("job set", "Spice", ship="Tern")
    assert "Gull picked up Spice at Tatooine" in before and d6("recap").text == before
    assert d6("job plan").left_out[0].reason == "Tern is to carry it"
    d6("job set", "Spice", ship="Gull")
    assert d6.job("Spice").ship == "Gull"
    d6("job set", "Spice", state="open")
    assert (d6.job("Spice").state, d6.job("Spice").ship) == ("open", None)


@pytest.mark.parametrize("how", ["wait", "trip"])
def test_what_happened_meanwhile_is_told_in_the_order_of_its_dates(d6, how):
    d6("ship set", at="L-9", consumables="2h")
    d6("job add", "Spice", origin="Kamino", to="Ryloth", ready="1h", due="4h")
    d6("atlas hazard", "Hoth", name="Storm", begins="3h", until="5h")
    news = said(d6("wait", "1d") if how == "wait" else d6.fly("Naboo", hours=24, difficulty=5))
    told = ["Spice was ready", "ran out", "Storm began", "Spice was due", "Storm lifted"]
    assert sorted(told, key=news.index) == told


def test_adding_a_secret_to_the_chart_says_that_it_is_one(table):
    where = {"serenity": {"zone": "Border", "value": 260}, "spelljammer": {"x": 5, "y": 5}}
    added = table("atlas add", "Cove", secret=True, **where.get(table.game, {"grid": "N-17"}))
    assert added.headline.startswith("Added Cove (secret)")
    added = table("atlas hazard", table.places[1], name="Ambush", secret=True)
    assert added.headline.startswith("Added Ambush (secret)")
