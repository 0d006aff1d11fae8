"""What lies ahead of the campaign's clock, and moving the clock on through it."""

from fractions import Fraction

from navicomp.core.clock import Dated, in_order
from navicomp.engine.encounters.telling import upcoming_encounters
from navicomp.engine.game import GameScene, Upcoming
from navicomp.engine.hazard_dates import upcoming_hazards
from navicomp.engine.in_flight import IN_FLIGHT, VOYAGE, InFlight, catch_up, in_flight
from navicomp.engine.job_record import all_jobs
from navicomp.engine.jobs.calling import serve_in_port
from navicomp.engine.jobs.news import job_news, upcoming_jobs
from navicomp.engine.supply_levels import running_dry


def upcoming(scene: GameScene, flying: str | None = None) -> list[Upcoming]:
    """Return all that will happen as the clock moves on, soonest first.

    The supplies of the ship that is `flying` are left out, since its voyage is yet to be saved.
    """
    voyages = [
        _end_of(scene, voyage)
        for voyage in in_flight(scene).values()
        if Fraction(voyage["until"]) > scene.clock
        # In the players' copy, a ship that is overdue has no date.
        and (voyage["arrives"] or voyage["ending"] != "arrived")
    ]
    ahead = [*voyages, *running_dry(scene, flying), *upcoming_jobs(scene)]
    ahead += [*upcoming_hazards(scene), *scene.game.upcoming(scene)]
    ahead += upcoming_encounters(scene)
    return sorted(ahead, key=lambda each: each.clock_hours)


def advance_clock(scene: GameScene, time: Fraction, *, flying: str | None = None) -> list[Dated]:
    """Move the clock on to a time, and return news of all but the jobs. It never runs back.

    `flying` is the key of a ship whose voyage takes this time, and has yet to be saved.
    """
    if time <= (since := scene.clock):
        return []
    passed = [each for each in upcoming(scene, flying) if each.clock_hours <= time]
    landed = {voyage["ship"]: Fraction(voyage["until"]) for voyage in in_flight(scene).values()}
    scene.update_clock(hours=time)
    catch_up(scene)
    serve_in_port(scene, since, landed=landed, besides=flying)
    return [(each.clock_hours, each.news) for each in passed if each.news]


def pass_time(scene: GameScene, hours: Fraction) -> list[str]:
    """Let time pass outside any voyage, and return the news.

    A ship that is paused at the clock's time waits where it is.
    """
    records, later = scene.records, scene.clock + hours
    held = {
        key: voyage
        for key, voyage in in_flight(scene).items()
        if voyage["holds"] and Fraction(voyage["until"]) == scene.clock
    }
    jobs, since = all_jobs(records), scene.clock
    news = advance_clock(scene, later)
    news += job_news(scene, jobs, since)
    for key, voyage in held.items():
        stored = records.get(VOYAGE, key)
        assert stored and voyage["arrives"]
        waited, arrives = (Fraction(time) + hours for time in (stored["waited"], voyage["arrives"]))
        records.update(VOYAGE, key, waited=str(waited))
        records.update(IN_FLIGHT, key, until=str(later), arrives=str(arrives))
    scene.update_clock(waited_to=later)
    return in_order(news)


def _end_of(scene: GameScene, voyage: InFlight) -> Upcoming:
    ship, time = scene.aboard(voyage["ship"]).ship["name"], Fraction(voyage["until"])
    where, date = f" at {voyage['place']}" if voyage["place"] else "", scene.date(time)
    if voyage["ending"] == "arrived":
        return Upcoming(
            time, "arrival", f"{ship} arrives{where}", f"{ship} arrived{where} on {date}."
        )
    if voyage["ending"] == "paused":
        summary = f"{ship} waits{where} for its next step"
        return Upcoming(time, "pause", summary, f"{summary}, since {date}.")
    return Upcoming(time, "stop", f"{ship} stops{where}", f"{ship} stopped{where} on {date}.")
