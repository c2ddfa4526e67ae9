"""Evenings that are typed in, added to and corrected."""

from datetime import UTC, datetime

import pytest
import time_machine

from ratings.lists.publish.publishing import publish
from ratings.tournaments.models import Category, Game, Report, Tournament
from tests.builders import APRIL, FEBRUARY, JULY, member, tournament
from tests.clients import PASSWORD
from tests.organisers.pages import accept, at, send, text_of
from tests.reports.sending import standing

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]
EVENING = [("11", "12", "1-0"), ("13", "14", "0-1"), ("21", "11", "1-0"), ("12", "13", "1/2-1/2")]


def form(rows, day="2024-02-16", name="Friday"):
    fields = {"name": name, "day": day, "rows": "10"}
    for number, row in enumerate(rows):
        fields |= dict(
            zip(
                (f"r{number}-{n}" for n in ("white", "black", "result")),
                row or ("",) * 3,
                strict=True,
            )
        )
    return fields


def typed(client, rows, path="/upload/type/", **evening):
    return client.post(path, form(rows, **evening), follow=True).context["report"]


def taken_in(client, officer, *arguments, **options):
    report = typed(client, *arguments, **options)
    send(client, report)
    accept(officer, report)
    return report


def test_a_forgotten_game_joins_the_evening_that_waits(owner, officer):
    reports = []
    for rows in (EVENING[:2], EVENING[2:3]):
        reports.append(typed(owner, rows))
        send(owner, reports[-1])
    for report in reports:
        accept(officer, report)
    assert standing() == [("11", "12", 2), ("13", "14", 0), ("21", "11", 2)]
    assert Tournament.objects.count() == 1


def test_a_clubmates_draughts_evening_of_the_same_name_is_another_tournament(owner, clubmate):
    Category.objects.create(slug="draughts", name="Draughts", scoring="draughts")
    send(owner, typed(owner, EVENING))
    send(clubmate, typed(clubmate, [("11", "12", "2-0")], "/upload/type/?category=draughts"))
    reports = Report.objects.order_by("pk").values_list("state", "tournament__category")
    assert list(reports) == [("waiting", "standard"), ("waiting", "draughts")]


def test_correcting_colours_an_opponent_and_a_row_edits_the_games(owner, officer):
    event = tournament("Friday", FEBRUARY, announced=True, organiser=owner.user.organiser)
    first = taken_in(owner, officer, EVENING, f"/upload/type/?tournament={event.pk}")
    rows = [("12", "11", "0-1"), ("13", "22", "0-1"), None, EVENING[3]]
    correction = taken_in(owner, officer, rows, at(first, "type/"))
    assert standing() == [("12", "11", 0), ("13", "22", 0), ("12", "13", 1)]
    assert owner.get(at(first)).context["successor"] == correction


def test_correcting_the_day_moves_the_games_and_their_tournament(owner, officer):
    first = taken_in(owner, officer, EVENING)
    taken_in(owner, officer, EVENING, at(first, "type/"), day="2024-02-09")
    assert [game.day.day for game in Game.objects.valid()] == [9] * 4
    assert [(each.start.day, each.end.day) for each in Tournament.objects.all()] == [(9, 9)]


def test_correcting_one_evening_leaves_the_other(owner, officer):
    first = taken_in(owner, officer, EVENING[:2], day="2024-02-09")
    taken_in(owner, officer, EVENING[2:], f"/upload/type/?tournament={first.tournament_id}")
    correction = typed(
        owner, [("11", "12", "0-1"), EVENING[1]], at(first, "type/"), day="2024-02-09"
    )
    assert "Games corrected: 1. Removed: 0. Added: 0." in text_of(owner.get(at(correction)))
    send(owner, correction)
    accept(officer, correction)
    assert [score for *_, score in standing()] == [0, 0, 2, 1]


def test_a_second_result_of_the_same_players_that_evening_is_a_question(owner, officer):
    taken_in(owner, officer, EVENING[:1])
    again = typed(owner, [("11", "12", "0-1")])
    assert "If they met again" in text_of(owner.get(at(again)))
    swapped = typed(owner, [("12", "11", "0-1")])
    assert "the same players already met on that day: 1." in text_of(owner.get(at(swapped)))


def test_a_guests_rating_in_one_row_counts_in_both(owner, officer):
    rows = [("11", "Novak, Eva 1850", "1-0"), ("12", "Novak, Eva", "1-0")]
    report = typed(owner, rows)
    assert "1850" in text_of(owner.get(at(report)))
    send(owner, report)
    accept(officer, report)
    assert list(Game.objects.values_list("black_rating", flat=True)) == [1850, 1850]


def test_the_answers_stay_when_a_draft_is_corrected(owner, players):
    rows = [("Peeters, Jan", "Nieuw, Nina", "1-0")]
    first = typed(owner, rows)
    owner.post(at(first, "players/"), {"who-0": str(players.young_jan.pk), "who-1": "new"})
    page = owner.post(at(first, "type/"), form([(*rows[0][:2], "0-1")]), follow=True)
    matches = [(match.decision, match.key) for match in page.context["found"].matches]
    assert matches == [("member", players.young_jan.pk), ("new", None)]


def test_a_rows_error_is_named_at_the_top(owner):
    page = owner.post("/upload/type/", form([*EVENING, ("11", "12", "")]))
    assert "Row 5, Result: This field is required." in text_of(page)
    assert page.text.index('href="#id_r4-result"') < page.text.index('name="r0-white"')


def test_what_was_typed_outlasts_an_expired_session(owner):
    owner.logout()
    signing_in = owner.post("/upload/type/", form(EVENING)).url
    page = owner.post(signing_in, {"username": "olga", "password": PASSWORD}, follow=True)
    assert [field.value() for field in page.context["typed"].rows[3]] == list(EVENING[3])
    assert not Report.objects.exists()


def test_the_picker_tells_namesakes_apart_and_puts_the_own_club_first(owner, outsider):
    member("Peeters, Jan", "23")
    for client, first in ((owner, "Club 101 · 1950"), (outsider, "Club 202 · 2010")):
        offers = client.get("/upload/players/?q=peeters&in=standard").json()["players"]
        assert (len(offers), offers[0]["about"]) == (3, f"{first} · 1800")
    assert "Club 101 · 1950 · 1800</option>" in owner.get("/upload/type/").text


def rows_shown(client, report):
    rows = client.get(at(report, "type/"), follow=True).context["typed"].rows
    return [tuple(field.value() for field in row) for row in rows if row["result"].value()]


def test_a_second_correction_starts_from_the_first(owner, officer):
    first = taken_in(owner, officer, EVENING[:2])
    mended = [("21", "22", "1-0"), EVENING[1]]
    send(owner, typed(owner, mended, at(first, "type/")))
    assert rows_shown(owner, first) == mended
    stale = typed(owner, [EVENING[0], ("13", "14", "1-0")], at(first, "type/"))
    assert "Another correction of these results has been sent" in text_of(owner.get(at(stale)))


def test_the_form_shows_a_result_that_a_clubmate_has_corrected(owner, clubmate, officer):
    first = taken_in(owner, officer, EVENING[:2])
    taken_in(clubmate, officer, [("11", "12", "0-1")])
    assert rows_shown(owner, first) == [("11", "12", "0-1"), EVENING[1]]
    stale = typed(owner, EVENING[:2], at(first, "type/"))
    assert "that this one changes again: 1." in text_of(owner.get(at(stale)))


def test_a_rated_game_that_moves_to_the_next_period_counts_there(owner, officer, national):
    first = taken_in(owner, officer, EVENING[:1])
    with time_machine.travel(datetime(2024, 4, 20, tzinfo=UTC)):
        publish(national, APRIL)
        for client in (owner, officer):
            client.force_login(client.user)
        taken_in(owner, officer, EVENING[:1], at(first, "type/"), day="2024-04-16")
        editions = [*publish(national, APRIL, reason="The day was wrong"), *publish(national, JULY)]
    assert [edition.totals["games"] for edition in editions] == [0, 1]


def test_a_finding_names_its_row_after_empty_ones(owner):
    report = typed(owner, [None, EVENING[0], None, ("99999", "13", "1-0")])
    assert "Line 4: Nobody has the id 99999" in text_of(owner.get(at(report)))
