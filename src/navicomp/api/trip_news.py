"""What a trip's result says beyond its own story: encounters, secrets, jobs and supplies."""

from navicomp.core.clock import Dated
from navicomp.engine.crew import is_hidden
from navicomp.engine.encounters.telling import add_to_trip
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene
from navicomp.engine.job_record import all_jobs
from navicomp.engine.jobs.calling import after_rolled_trips
from navicomp.engine.jobs.news import job_news, news_ahead
from navicomp.engine.results import Supplies
from navicomp.engine.secrets import CHART, mark_of
from navicomp.engine.supply_levels import after_voyage, remember_running_dry, shortages_ahead
from navicomp.engine.trip import AnyTrip


class News:
    """One subject that a voyage may have news of. `scene` holds the real records."""

    def __init__(self, scene: GameScene, flight: AnyFlight) -> None:
        self.scene, self.flight = scene, flight

    def before_recording(self) -> None:
        """Look at the steps just played, while the real records have yet to take them."""

    def dated(self, trip: AnyTrip) -> list[Dated]:
        """Return the news that has a time, which is told in order with that of other subjects."""
        return []

    def add_to(self, trip: AnyTrip) -> None:
        """Give the trip's result its other notes and facts on this subject."""


class _Encounters(News):
    def add_to(self, trip: AnyTrip) -> None:
        add_to_trip(trip, self.scene, self.flight)


class _Secrets(News):
    """The secret places and lanes that keep a party ship's trip from the players."""

    def add_to(self, trip: AnyTrip) -> None:
        if not trip.recorded or is_hidden(self.scene.ship):
            return
        secrets = self.scene.chart.secrets().items()
        if names := [called[0] for key, called in secrets if mark_of(CHART, key) in trip.marks]:
            listed = ", ".join(names)
            trip.notes.append(f"The players do not see this trip until you reveal {listed}.")


class _Jobs(News):
    """What has happened to the jobs, and what the ship will do to them that is still ahead."""

    def __init__(self, scene: GameScene, flight: AnyFlight) -> None:
        super().__init__(scene, flight)
        self._jobs_before, self._clock_before = all_jobs(scene.records), scene.clock

    def dated(self, trip: AnyTrip) -> list[Dated]:
        if not self._jobs_before:
            return []
        later = after_rolled_trips(self.scene) if trip.recorded else self.flight.scene
        so_far = job_news(self.scene, self._jobs_before, self._clock_before)
        return so_far + news_ahead(later, all_jobs(self.scene.records))


class _Supplies(News):
    """What ran out on the way, and what is left."""

    def __init__(self, scene: GameScene, flight: AnyFlight) -> None:
        super().__init__(scene, flight)
        self._left: Supplies | None = None
        self._ran_dry: list[Dated] = []

    def before_recording(self) -> None:
        remember_running_dry(self.scene, self.flight)
        self._left, ran_dry = after_voyage(self.scene, self.flight)
        self._ran_dry += [news for news in ran_dry if news not in self._ran_dry]

    def dated(self, trip: AnyTrip) -> list[Dated]:
        return self._ran_dry

    def add_to(self, trip: AnyTrip) -> None:
        if trip.question:
            trip.notes += shortages_ahead(self.scene, self.flight)
        if not (left := self._left):
            return
        trip.supplies = left
        if not trip.question:
            trip.notes += [f"{name}: {amount}." for name, amount in left.facts()]
        if trip.next_trip:
            # With no campaign to count them, the next trip starts with what is left.
            trip.next_trip |= {one.name: str(one.left_hours) for one in left.each}


def news_of(scene: GameScene, flight: AnyFlight) -> list[News]:
    """Begin to follow each subject, in the order that the result tells them."""
    return [subject(scene, flight) for subject in (_Encounters, _Secrets, _Jobs, _Supplies)]
