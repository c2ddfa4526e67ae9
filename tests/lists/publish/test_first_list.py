"""A list that has no opening. Under `kbsb` a win between two of 1900 is worth 12."""

from datetime import date

import pytest
import time_machine
from django.core.management import CommandError

from ratings.lab.past import Past
from ratings.lists.dates import next_date
from ratings.lists.in_force import edition_on
from ratings.lists.models import Edition, RatingList
from ratings.lists.openings import published_periods
from ratings.lists.publish.drafts import approve_draft
from ratings.lists.publish.due import run_due
from ratings.lists.publish.missed_games import Selection, rate_missed_games
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from tests.builders import open_with, play, tournament
from tests.lists.cases import NEW_YEAR, figures, import_ten, run
from tests.public.pages import crawl
from tests.reports.sending import texts

APRIL, JULY, OCTOBER = (date(2026, month, 1) for month in (4, 7, 10))
HOW_TO_OPEN = "import_players FILE --list national --date DATE"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel("2026-08-15 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def players(national):
    """Ten members without ratings. Player 1 wins in February and in May."""
    RatingList.objects.update(automatic_from=NEW_YEAR)
    import_ten()
    everyone = list(Player.objects.order_by("pk"))
    play(everyone[0], everyone[1], day=date(2026, 2, 10))
    play(everyone[0], everyone[2], day=date(2026, 5, 10))
    return everyone


def published():
    return [(each.rating_date.date, each.number) for each in Edition.objects.current()]


def test_it_is_held_until_it_is_opened(national, players):
    assert HOW_TO_OPEN in texts(run_due())
    assert "Nobody is rated" in texts(run_due())
    assert published() == []
    import_ten(NEW_YEAR)
    assert "an officer publishes earlier dates" in texts(run_due())
    RatingList.objects.update(automatic_from=NEW_YEAR)
    run_due()
    assert figures(national, APRIL) == (1912, 1)


def test_an_opening_without_ratings_does_not_let_it_through(national, players):
    open_with(national, {players[0]: {}}, NEW_YEAR)
    RatingList.objects.update(automatic_from=NEW_YEAR)
    assert HOW_TO_OPEN in texts(run_due())
    import_ten(NEW_YEAR)
    RatingList.objects.update(automatic_from=NEW_YEAR)
    run_due()
    assert published() == [(NEW_YEAR, 2), (APRIL, 1), (JULY, 1)]


def test_a_club_that_starts_unrated_approves_only_its_first_list(national, players):
    run_due()
    approve_draft(Edition.objects.get(), None)
    run_due()
    assert published() == [(APRIL, 1), (JULY, 1)]


def test_the_command_publishes_it_with_a_warning(national, players):
    assert run("publish", "--list", "national", "--date", JULY).count(HOW_TO_OPEN) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "editions", "periods", "rating"),
    [
        # In May a player of 1912 beats one of 1900, and gains 24 × 0.48.
        ("2026-01-01", [(NEW_YEAR, 1), (APRIL, 2), (JULY, 2)], [APRIL, JULY], 1924),
        ("2026-03-01", [(date(2026, 3, 1), 1), (APRIL, 2), (JULY, 2)], [APRIL, JULY], 1912),
        ("2026-04-01", [(APRIL, 2), (JULY, 2)], [JULY], 1912),
        ("2026-07-01", [(APRIL, 1), (JULY, 2)], [], 1900),
        ("2026-08-01", [(APRIL, 1), (JULY, 1), (date(2026, 8, 1), 1)], [], 1900),
    ],
)
def test_a_list_on_which_nobody_was_rated_opens_on_any_day(
    client, national, players, opening, editions, periods, rating
):
    empty = {each.pk: each.digest for each in publish(national, JULY)}
    import_ten(opening)
    assert (published(), published_periods(national)) == (editions, periods)
    assert empty.items() <= dict(Edition.objects.values_list("pk", "digest")).items()
    assert edition_on(national, APRIL, 1).totals["rated"] == 0
    publish(national, OCTOBER)
    assert figures(national, OCTOBER) == (rating, 0)
    assert (verify().faults, verify().pending) == ([], [])
    *_, (replayed, _) = Past.of(national).replay()
    assert replayed.ratings[0] == rating
    assert "/lists/national/2026-04-01/" in crawl(client, "/lists/national/dates/")


def test_a_game_of_an_empty_edition_can_be_chosen_after_the_opening(national, players):
    publish(national, JULY)
    import_ten(JULY)
    rate_missed_games(national, Selection(named="2026-05-10"), None)
    publish(national, OCTOBER)
    assert figures(national, OCTOBER) == (1912, 1)


def test_an_empty_opening_on_the_wrong_day_gives_way_to_an_earlier_one(national, players):
    open_with(national, {players[0]: {}}, APRIL)
    publish(national, JULY)
    import_ten(NEW_YEAR)
    assert [figures(national, day) for day in (APRIL, JULY)] == [(1900, 0), (1912, 1)]
    run("publish", "--list", "national", "--date", APRIL, "--late-games", "--reason", "Opened")
    assert [figures(national, day) for day in (APRIL, JULY)] == [(1912, 1), (1924, 1)]


def test_fide_does_not_look_back_to_an_empty_edition(national, players):
    set_list("national", rules="fide", calendar="monthly")
    national.refresh_from_db()
    publish(national, date(2026, 6, 1))
    import_ten(JULY)
    event = tournament("Open", date(2026, 6, 28), date(2026, 7, 3))
    play(players[3], players[4], day=event.end, event=event)
    publish(national, next_date(national))
    assert figures(national, date(2026, 8, 1), "4") == (1910, 1)


def test_a_list_is_not_opened_anew_without_ratings_or_once_anyone_was_rated(
    national, players, tmp_path
):
    publish(national, APRIL)
    names = tmp_path / "names.csv"
    names.write_text('id,name\n1,"Aerts, Jan"\n')
    with pytest.raises(CommandError, match="Only a file with ratings"):
        run("import_players", names, "--list", "national", "--date", JULY)
    import_ten(APRIL)
    with pytest.raises(CommandError, match="already began on 2026-04-01"):
        import_ten(JULY)
