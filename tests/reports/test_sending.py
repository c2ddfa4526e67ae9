from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from threading import Barrier

import pytest
import time_machine
from django.contrib.auth.models import User
from django.db import connection

from ratings.base.changes import changes_of
from ratings.base.models import Upload
from ratings.formats.event import Entrant, Event, Pairing
from ratings.lists.publish.publishing import publish
from ratings.players.models import Club
from ratings.reports.accepting import accept_clean_reports, accept_report
from ratings.reports.details import set_details
from ratings.reports.previewing import preview
from ratings.reports.receiving import receive_upload
from ratings.reports.returning import return_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.access import visible_reports
from ratings.tournaments.announcing import announce_tournament, overdue_tournaments
from ratings.tournaments.models import Bye, Category, Game, Report, Tournament
from ratings.words import Refusal
from tests.builders import APRIL, JULY, tournament
from tests.reports.sending import (
    DAY,
    EVENING,
    ROUND_TWO,
    accepted,
    draft,
    draft_of,
    organiser,
    standing,
    table,
    texts,
)

pytestmark = pytest.mark.usefixtures("members")


def test_a_file_of_two_events_gives_two_drafts_once_and_is_kept():
    content = table(
        "2024-02-10,A,1,2,1-0", "2024-02-10,B,1,2,1-0", header="date,tournament,white,black,result"
    )
    upload = Upload.store("two.csv", content)
    reports = receive_upload(upload, None)
    assert receive_upload(upload, None) == reports
    assert [(each.name, each.end, each.category_id) for each in reports] == [
        ("A", DAY, "standard"),
        ("B", DAY, "standard"),
    ]
    assert all(accept_report(report, None) for report in reports)
    assert (len(standing()), bytes(Upload.objects.get().content)) == (2, content)


def test_accepting_stores_forfeits_byes_days_and_ratings():
    entrants = [Entrant(member_id="1", rating=1610), Entrant("Ann Visitor", rating=1900)]
    pairings = [
        Pairing(0, 1, 2, 0, round=1, day=DAY, black_rating=1950),
        Pairing(1, 0, 0, 0, False, 2),
    ]
    event = Event(
        "typed", "Match", start=DAY, end=date(2024, 2, 12), entrants=entrants, pairings=pairings
    )
    accept_report(draft_of(event, None), None)
    fields = ("day", "played", "white_rating", "black_rating", "deadline_waived")
    assert list(Game.objects.order_by("pk").values_list(*fields)) == [
        (DAY, True, 1610, 1950, False),
        (date(2024, 2, 12), False, 1900, 1610, False),
    ]
    accepted("2024-03-10,1,1,2,1-0", "2024-03-10,1,3,bye,1/2-1/2")
    assert list(Bye.objects.values_list("participant__player__member_id", "round", "score")) == [
        ("3", 1, 1)
    ]


def test_what_a_file_lacks_blocks_until_it_is_given():
    report = draft("1,2,1-0", header="white,black,result", name="")
    assert len(preview(report).errors) == 2
    with pytest.raises(Refusal, match="no name"):
        send_report(report, None, ticked=True)
    for wrong in ({"start": APRIL, "end": DAY}, {"name": "x" * 201}, {"system": "knockout"}):
        with pytest.raises(Refusal):
            set_details(report, **wrong)
    set_details(report, name="Evening", end=DAY)
    assert preview(report).is_clean


@pytest.mark.parametrize(
    ("hint", "others", "chosen", "warned"),
    [
        ("blitz", [], "standard", True),
        ("blitz", ["blitz"], "blitz", False),
        ("", ["blitz"], "standard", False),
    ],
)
def test_the_category_follows_the_hint(hint, others, chosen, warned):
    Category.objects.bulk_create(Category(slug=slug, name=slug) for slug in others)
    entrants = [Entrant(member_id="1"), Entrant(member_id="2")]
    event = Event(
        "trf", "Open", end=DAY, category=hint, entrants=entrants, pairings=[Pairing(0, 1, 2, 0)]
    )
    report = draft_of(event, None)
    assert report.category_id == chosen
    assert ("blitz games" in texts(preview(report).warnings)) == warned


@pytest.mark.parametrize(("now", "counts_for"), [((3, 29, 22), APRIL), ((3, 29, 23), JULY)])
def test_the_preview_gives_the_rating_date_and_the_changes(now, counts_for):
    with time_machine.travel(datetime(2024, *now, 30, tzinfo=UTC)):
        (outlook,) = preview(draft(EVENING[0])).outlooks
    assert outlook.dates == [counts_for]
    # Equal ratings expect a half, and K is 24 after 150 games.
    assert outlook.changes == {0: (1600, 1612), 1: (1600, 1588)}


def test_games_from_before_the_opening_need_a_tick():
    report = draft("2023-12-30,1,1,2,1-0")
    with pytest.raises(Refusal, match="National does not rate: 1"):
        send_report(report, None)
    assert send_report(report, None, ticked=True)
    assert (report.state, report.tournament.name, standing()) == ("waiting", "Winter", [])


def test_pressing_twice_stores_and_mails_once(mailoutbox, django_capture_on_commit_callbacks):
    ann = organiser("ann")
    report = draft(*EVENING, sender=ann)
    stale = Report.objects.get()
    with django_capture_on_commit_callbacks(execute=True):
        assert [send_report(report, ann), send_report(stale, ann)] == [True, False]
        assert [accept_report(report, ann), accept_report(stale, ann)] == [True, False]
    assert "nothing new" in texts(preview(draft(*EVENING, sender=ann)).errors)
    assert [(m.to, m.subject) for m in mailoutbox] == [([ann.email], "Report accepted: Winter")]
    assert (len(standing()), Tournament.objects.count()) == (2, 1)
    assert [(c.by, str(c)) for c in changes_of(report)][:2] == [
        ("ann", "Accepted."),
        ("ann", "Sent."),
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("copies", [1, 2])
def test_two_officers_at_once_store_the_games_once(copies):
    keys = [draft(*EVENING, file=f"Copy {number}.csv").pk for number in range(copies)]
    together = Barrier(2)

    def officer(key):
        try:
            report = Report.objects.get(pk=key)
            together.wait()
            return accept_report(report, None)
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(officer, (keys[0], keys[-1]))) == [False, True]
    assert len(standing()) == 2


def test_only_a_trusted_organisers_clean_report_skips_review():
    ann = organiser("ann", trusted=True)
    clean = draft(*EVENING, sender=ann)
    doubtful = draft("2024-03-01,1,1,Karel Brouwel,1-0", sender=ann)
    for report in (clean, doubtful):
        send_report(report, ann)
    assert (clean.state, doubtful.state, doubtful.doubt_count) == ("accepted", "waiting", 1)
    with pytest.raises(Refusal, match="Settle who “Karel Brouwel” is"):
        accept_report(doubtful, None)


def test_accepting_the_clean_ones_leaves_warnings_and_copies():
    reports = [draft(*rows) for rows in (EVENING, EVENING, ["2023-01-01,1,1,2,1-0"], ROUND_TWO)]
    for report in reports:
        send_report(report, None, ticked=True)
    assert accept_clean_reports(None) == [reports[0], reports[3]]
    assert accept_clean_reports(None) == []


def test_returning_mails_the_remark_once(mailoutbox, django_capture_on_commit_callbacks):
    report = draft(*EVENING, sender=organiser("ann"))
    send_report(report, None)
    with pytest.raises(Refusal):
        return_report(report, " ", None)
    with django_capture_on_commit_callbacks(execute=True):
        assert [return_report(report, "Round {2} is missing", None) for _ in range(2)] == [
            True,
            False,
        ]
    assert ["Round {2} is missing" in mail.body for mail in mailoutbox] == [True]


def test_a_report_is_withdrawn_until_it_is_rated(national):
    with time_machine.travel(datetime(2024, 3, 1, tzinfo=UTC)):
        first, second = accepted(*EVENING), accepted(*ROUND_TWO, file="Other.csv")
    assert [withdraw_report(first, None) for _ in range(2)] == [True, False]
    assert (len(standing()), Game.objects.count()) == (2, 4)
    with pytest.raises(Refusal, match="withdrawn"):
        accept_report(first, None)
    publish(national, APRIL)
    with pytest.raises(Refusal, match="has been rated"):
        withdraw_report(second, None)


def test_a_report_finds_its_announced_tournament(national):
    ann = organiser("ann")
    details = {"name": "winter", "start": DAY, "end": DAY, "category": national.category}
    announced = announce_tournament(ann, **details)
    assert announce_tournament(ann, **details) == announced
    assert list(overdue_tournaments()) == [announced]
    report = draft(*EVENING, sender=ann)
    send_report(report, ann)
    assert (report.tournament, list(overdue_tournaments())) == (announced, [])


def test_organisers_see_and_replace_only_their_own_and_their_clubs():
    ours, theirs = Club.objects.create(code="1"), Club.objects.create(code="2")
    ann, mate, rival = organiser("ann", ours), organiser("mate", ours), organiser("rival", theirs)
    sent, unsent = accepted(*EVENING, sender=ann), draft(*ROUND_TWO, sender=ann)
    seen = [set(visible_reports(user)) for user in (ann, mate, rival, organiser("alone"))]
    assert seen == [{sent, unsent}, {sent}, set(), set()]
    assert draft(*EVENING, sender=mate).tournament == sent.tournament
    with pytest.raises(Refusal, match="another club's"):
        draft(*EVENING, sender=rival, tournament=sent.tournament)


def test_later_rounds_of_ones_own_tournament_are_taken_for_a_part():
    ann = organiser("ann")
    first = accepted(*EVENING, sender=ann, end=date(2024, 5, 1))
    later = draft(*ROUND_TWO, sender=ann)
    assert (later.tournament, preview(later).version.partial) == (first.tournament, True)


def test_an_announcement_of_another_category_is_offered_and_moving_it_is_a_warning():
    rapid = Category.objects.create(slug="rapid", name="Rapid")
    announced = tournament("Winter", category="rapid", announced=True)
    officer = User.objects.create_superuser("rita")
    report = draft(*EVENING, sender=officer)
    assert (report.tournament, report.category) == (announced, rapid)
    set_details(report, category=Category.objects.get(slug="standard"))
    assert "moves the tournament from Rapid to Standard" in texts(preview(report).warnings)
