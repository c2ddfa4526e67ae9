"""Under `fide`, K is 20 after 100 games, so a win between equals is worth 10."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random

import pytest
import time_machine

from ratings.lists.compute.live import live_rating
from ratings.lists.dates import next_date
from ratings.lists.forecast import Arrival, arrivals_of, rating_dates
from ratings.lists.models import RatingList
from ratings.lists.periods import late_games
from ratings.lists.publish.due import run_due
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.reports.previewing import preview
from ratings.reports.sending import send_report
from ratings.tournaments.models import Tournament
from tests.builders import play, tournament
from tests.lists.cases import NEW_YEAR, figures, import_ten, run
from tests.paths import FILES
from tests.public.pages import text_at
from tests.reports.sending import draft, texts

pytestmark = pytest.mark.slow

FEBRUARY, MARCH, APRIL = (date(2026, month, 1) for month in (2, 3, 4))
OPEN = FILES / "open-across-a-rating-date.csv"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel("2026-12-15 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def fide(national):
    set_list("national", rules="fide", calendar="monthly")
    import_ten(NEW_YEAR)
    return RatingList.objects.get()


@pytest.fixture
def players(fide):
    return list(Player.objects.order_by("pk"))


def noon(month, day):
    return datetime(2026, month, day, 12, tzinfo=UTC)


def two_rounds(players, first, last, **second):
    """Player 1 wins on the event's first day and on its last."""
    event = tournament("Open", first, last)
    play(players[0], players[1], day=first, event=event)
    play(players[0], players[2], day=last, event=event, **second)
    return event


def test_an_open_across_a_rating_date_gives_the_newcomer_one_first_rating(client, fide):
    # 3 of 9 against 1900, and two draws against 1800: 4 of 11 is 36 %, so 1882 - 102.
    run("import_results", OPEN, "--accept")
    page = f"/tournaments/{Tournament.objects.get().pk}/"
    assert "Will count for National, list of 1 March 2026." in text_at(client, page)
    publish(fide, FEBRUARY)
    assert not late_games(fide)
    assert live_rating(fide, Player.objects.get(member_id="10")).new == 1780
    publish(fide, MARCH)
    assert [figures(fide, day, "10") for day in (FEBRUARY, MARCH)] == [(None, 0), (1780, 9)]


@pytest.mark.parametrize(
    ("last", "expected"), [(date(2026, 2, 13), [0, 2]), (date(2026, 2, 14), [1, 1])]
)
def test_thirty_days_are_rated_whole_and_one_more_game_by_game(fide, players, last, expected):
    two_rounds(players, date(2026, 1, 15), last)
    publish(fide, MARCH)
    assert [figures(fide, day)[1] for day in (FEBRUARY, MARCH)] == expected


def test_a_part_that_misses_the_deadline_takes_the_whole_event_along(fide, players):
    two_rounds(players, date(2026, 1, 10), date(2026, 1, 20), received_at=noon(1, 30))
    assert live_rating(fide, players[1]) is None
    publish(fide, FEBRUARY)
    assert late_games(fide).count() == 2
    publish(fide, MARCH)
    assert [figures(fide, day) for day in (FEBRUARY, MARCH)] == [(1900, 0), (1920, 2)]


def test_a_late_event_goes_whole_into_the_period_in_which_it_ended(fide, players):
    publish(fide, MARCH)
    two_rounds(players, date(2026, 1, 25), date(2026, 2, 5))
    assert rate_in_own_period(fide, None) == 2
    publish(fide, FEBRUARY, reason="Lost in the post")
    assert [figures(fide, day) for day in (FEBRUARY, MARCH)] == [(1900, 0), (1920, 2)]


def test_rated_games_keep_their_period_when_the_event_grows(fide, players):
    event = two_rounds(players, date(2026, 1, 20), date(2026, 1, 25))
    publish(fide, FEBRUARY)
    Tournament.objects.update(end=date(2026, 2, 5))
    play(players[3], players[4], day=date(2026, 2, 5), event=event)
    publish(fide, MARCH)
    assert [figures(fide, day) for day in (FEBRUARY, MARCH)] == [(1920, 2), (1920, 0)]
    assert (figures(fide, MARCH, "4"), verify().pending) == ((1910, 1), [])


def test_of_an_event_across_the_opening_only_the_later_games_are_rated(fide, players):
    two_rounds(players, date(2025, 12, 28), date(2026, 1, 3))
    publish(fide, FEBRUARY)
    assert figures(fide, FEBRUARY) == (1910, 1)


def test_a_list_without_an_opening_starts_after_its_first_event(national):
    set_list("national", rules="fide", calendar="monthly")
    import_ten()
    run("import_results", OPEN, "--accept")
    assert next_date(RatingList.objects.get()) == MARCH


def test_the_preview_gives_a_short_event_one_date(fide, clock):
    clock.move_to(noon(1, 27))
    short = draft("2026-01-25,1,1,2,1-0", "2026-02-02,2,1,3,1-0")
    long = draft("2026-01-02,1,4,5,1-0", "2026-02-02,2,4,6,1-0", file="Long.csv")
    assert [preview(each).outlooks[0].dates for each in (short, long)] == [
        [MARCH],
        [FEBRUARY, MARCH],
    ]


def test_the_preview_warns_of_an_event_that_has_missed_three_lists(fide, clock):
    clock.move_to(noon(3, 10))
    report = draft("2026-01-10,1,1,2,1-0")
    publish(fide, MARCH)
    assert "no longer rate it" not in texts(preview(report).warnings)
    publish(fide, APRIL)
    assert "no longer rate it" in texts(preview(report).warnings)


def test_the_job_does_not_rate_half_an_event_whose_rest_waits_for_review(fide, players, clock):
    RatingList.objects.update(automatic_from=NEW_YEAR)
    event = two_rounds(players, date(2026, 1, 10), date(2026, 1, 11))
    clock.move_to(noon(1, 13))
    part = draft("2026-01-12,3,1,4,1-0", tournament=event, partial=True)
    send_report(part, None, ticked=True)
    clock.move_to(noon(2, 1))
    assert "“Open” is rated whole, but a further report" in texts(run_due())
    assert next_date(fide) == FEBRUARY


def test_every_game_is_rated_on_the_date_that_was_forecast(fide, players):
    set_list("national", rules="kbsb", valid_from=APRIL)
    set_list("national", rules="fide-classic", valid_from=date(2026, 6, 1))
    random, forecast = Random(12), {}
    for number in range(40):
        start = NEW_YEAR + timedelta(random.randrange(170))
        length = random.choice([0, 8, 29, 30, 70])
        event = tournament(f"Event {number}", start, start + timedelta(length))
        for _ in range(3):
            day = start + timedelta(random.randint(0, length))
            received = datetime.combine(day + timedelta(random.choice([0, 5, 40])), time(12), UTC)
            waived = random.random() < 0.2
            sides = random.sample(players, 2)
            play(*sides, day=day, event=event, received_at=received, deadline_waived=waived)
        dates = rating_dates(fide, event.start, event.end, arrivals_of(fide, event.games.all()))
        for game in event.games.all():
            forecast[game] = dates[
                Arrival(game.day, None if game.deadline_waived else game.received_at)
            ]
    publish(fide, date(2026, 12, 1))
    assert {game: game.ratings.get().rating_date.date for game in forecast} == forecast
