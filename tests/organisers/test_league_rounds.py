"""A league's rounds and corrections, sent and reviewed in every order, through the pages."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.accounts.tokens import make_token
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Game, Organiser, Report, Tournament
from tests.builders import member, open_with
from tests.desk.steps import press
from tests.organisers.pages import (
    accept,
    at,
    at_the_desk,
    draft,
    fields_of,
    send,
    send_back,
    sent,
    text_of,
    upload,
    withdraw,
)
from tests.paths import FILES
from tests.reports.sending import standing, state_of, table

pytestmark = pytest.mark.slow

ONE, TWO, CORRECTED = (
    (FILES / f"league-round-{name}.trf").read_bytes() for name in ("1", "2", "1-corrected")
)
FIRST = [("201", "202", 2), ("203", "204", 1)]
MENDED = [("201", "202", 0), ("203", "204", 1)]
HEADER = "tournament,date,round,white,black,result"
SECOND = [("202", "203", 0), ("204", "201", 2)]
NAMES = ("Van Braambroeck, Lander", "Van Pluimmeers, Pascal", "De Dorsdaele, Laurent")


@pytest.fixture(autouse=True)
def _league(national):
    names = (*NAMES, "De Mergelaerts, Agathe")
    people = [member(name, str(number)) for number, name in enumerate(names, 201)]
    with time_machine.travel(datetime(2026, 11, 20, 12, tzinfo=UTC)):
        open_with(national, dict.fromkeys(people, 1800), day=datetime(2026, 10, 1).date())
        yield


def games():
    return sorted(standing())


def new_version(report):
    return f"/upload/?tournament={report.tournament_id}"


def accept_all_clean(officer):
    return text_of(press(officer, "/admin/tournaments/report/accept-clean/"))


@pytest.mark.parametrize("as_new_version", [False, True])
@pytest.mark.parametrize("newest_first", [False, True])
def test_round_two_leaves_round_one_waiting(owner, officer, as_new_version, newest_first):
    first = sent(owner, ONE)
    second = sent(owner, TWO, path=new_version(first) if as_new_version else "/upload/")
    assert "Games corrected: 0. Removed: 0. Added: 2." in text_of(owner.get(at(second)))
    for report in (second, first) if newest_first else (first, second):
        assert "This report is clean" in text_of(at_the_desk(officer, report))
        accept(officer, report)
    assert (games(), Tournament.objects.count()) == (sorted(FIRST + SECOND), 1)


def test_round_two_through_the_api_leaves_round_one_waiting(owner, client, officer):
    token = make_token(Organiser.objects.get(), "League")
    headers = {"Authorization": f"Bearer {token}"}
    for content in (ONE, TWO):
        file = SimpleUploadedFile("league.trf", content)
        (answer,) = client.post("/api/v1/reports/", {"file": file}, headers=headers).json()
        assert answer["changes"] == {"added": 2, "corrected": 0, "removed": 0, "removed_games": []}
        client.post(f"/api/v1/reports/{answer['id']}/send/?tick_warnings=true", headers=headers)
    assert "Reports accepted: 2. Left for you: 0." in accept_all_clean(officer)
    assert games() == sorted(FIRST + SECOND)


def test_round_two_leaves_a_returned_round_one_to_be_sent_again(owner, officer):
    first = sent(owner, ONE)
    send_back(officer, first, "Check board 1.")
    accept(officer, sent(owner, TWO))
    assert (state_of(first), games()) == ("returned", SECOND)
    send(owner, first)
    accept(officer, first)
    assert games() == sorted(FIRST + SECOND)


def test_a_correction_of_round_one_leaves_round_two_waiting(owner, officer):
    accept(officer, sent(owner, ONE))
    second, correction = sent(owner, TWO), draft(owner, CORRECTED)
    assert "Games corrected: 1. Removed: 0. Added: 0." in text_of(owner.get(at(correction)))
    send(owner, correction)
    accept(officer, correction)
    accept(officer, second)
    assert games() == sorted(MENDED + SECOND)


def test_a_correction_wins_though_staff_accept_it_first(owner, officer):
    first = sent(owner, ONE)
    one_game = table("League B,2026-11-03,1,201,202,0-1", header=HEADER)
    correction = sent(owner, one_game, path=new_version(first), partial=True)
    page = text_of(at_the_desk(officer, correction))
    assert "0 Added 1 Corrected 0 Removed" in page
    assert "Accepting it now does this to the record. Added: 1. Corrected: 0." in page
    accept(officer, correction)
    assert "1 Added 0 Corrected 0 Removed" in text_of(at_the_desk(officer, first))
    accept(officer, first)
    assert games() == MENDED
    withdraw(owner, correction)
    assert games() == FIRST


@pytest.mark.parametrize("partial", [False, True])
def test_withdrawing_a_correction_gives_the_state_before_it(owner, officer, partial):
    first = sent(owner, ONE)
    accept(officer, first)
    correction = sent(owner, CORRECTED, path=new_version(first), partial=partial)
    accept(officer, correction)
    page = text_of(owner.get(at(correction, "withdraw/")))
    assert "Games that go: 0. That change back: 1. That come back: 0." in page
    withdraw(owner, correction)
    assert (games(), state_of(first)) == (FIRST, "accepted")
    assert owner.get(f"/tournaments/{first.tournament_id}/").status_code == 200


@pytest.mark.parametrize("taken_back_by", ["sender", "staff"])
def test_the_first_version_waits_again_when_its_correction_goes(owner, officer, taken_back_by):
    first, correction = sent(owner, ONE), sent(owner, CORRECTED)
    assert state_of(first) == "replaced"
    if taken_back_by == "sender":
        withdraw(owner, correction)
    else:
        send_back(officer, correction, "The first was right.")
    assert "Reports accepted: 1." in accept_all_clean(officer)
    assert games() == FIRST


def test_a_game_leaves_only_when_it_is_listed_and_ticked(owner, officer):
    first = sent(owner, ONE)
    whole = draft(owner, TWO, path=new_version(first), partial=False)
    page = owner.get(at(whole))
    assert f"Games that this report removes (2) {NAMES[0]} – {NAMES[1]}" in text_of(page)
    owner.post(at(whole, "send/"), fields_of(page) | {"tick": []})
    assert state_of(whole) == "draft"
    send(owner, whole)
    assert "Reports accepted: 0. Left for you: 1." in accept_all_clean(officer)
    accept(officer, whole)
    assert games() == SECOND


def test_the_sender_can_keep_the_games_that_a_file_lacks(owner):
    whole = draft(owner, TWO, path=new_version(sent(owner, ONE)), partial=False)
    page = text_of(owner.post(at(whole, "extent/"), {"extent": "part"}, follow=True))
    assert "Removed: 0. Added: 2." in page and "which stay as they are: 2." in page


def test_a_game_sent_after_the_preview_is_not_removed_unseen(owner, clubmate):
    whole = draft(owner, CORRECTED, path=new_version(sent(owner, ONE)), partial=False)
    shown = fields_of(owner.get(at(whole)))
    sent(clubmate, TWO)
    assert "Look at it again." in text_of(owner.post(at(whole, "send/"), shown, follow=True))
    assert state_of(whole) == "draft"


def test_two_drafts_made_side_by_side_become_one_tournament(owner):
    first, second = draft(owner, ONE), draft(owner, TWO)
    send(owner, first)
    assert "Look at it again." in text_of(send(owner, second))
    send(owner, second)
    assert (second.state, second.tournament) == ("waiting", first.tournament)


def test_rounds_dated_on_their_own_days_and_then_the_season_are_one_tournament(owner, officer):
    rows = ("Cup,2026-11-03,1,201,202,1-0", "Cup,2026-11-10,2,203,201,1-0")
    for row in rows:
        accept(officer, sent(owner, table(row, header=HEADER)))
    accept(officer, sent(owner, table(rows[0].replace("1-0", "0-1"), rows[1], header=HEADER)))
    assert (games(), Tournament.objects.count()) == ([("201", "202", 0), ("203", "201", 2)], 1)


def test_without_round_numbers_the_page_asks_whether_it_is_the_same_tournament(owner):
    sent(owner, table("Cup,2026-11-03,,201,202,1-0", header=HEADER))
    page = upload(owner, table("Cup,2026-11-10,,203,201,1-0", header=HEADER))
    assert page.context["asked"] == ["tournament"]


def test_staff_look_again_when_the_sender_has_changed_a_player(owner, officer):
    stranger = member("Vreemd, Vera", "205")
    report = sent(owner, ONE)
    shown = fields_of(at_the_desk(officer, report))
    owner.post(at(report, "players/"), {"who-0": str(stranger.pk)})
    assert "Look at it again." in text_of(accept(officer, report, shown))
    assert games() == []


@pytest.mark.parametrize("uploaded_again", [False, True])
def test_a_returned_file_that_comes_back_unchanged_is_not_clean(owner, officer, uploaded_again):
    report = sent(owner, ONE)
    send_back(officer, report, "Board 1 is wrong.")
    if uploaded_again:
        report = draft(owner, ONE)
    send(owner, report)
    page = text_of(at_the_desk(officer, report))
    assert "Nothing has changed since this was returned with the remark: Board 1 is wrong." in page
    assert "Reports accepted: 0. Left for you: 1." in accept_all_clean(officer)


def test_a_returned_report_is_replaced_by_its_correction(owner, officer):
    report = sent(owner, ONE)
    send_back(officer, report, "Board 1 is wrong.")
    sent(owner, CORRECTED)
    assert "Reports accepted: 1." in accept_all_clean(officer)
    assert (state_of(report), games()) == ("replaced", MENDED)


def test_a_second_remark_from_another_open_form_is_kept_and_mailed(
    owner, officer, mailoutbox, committed
):
    report = sent(owner, ONE)
    path = f"/admin/tournaments/report/{report.pk}/return/"
    shown = fields_of(officer.get(path))
    with committed():
        for remark in ("Board 1.", "Board 2.", "Board 2."):
            page = officer.post(path, shown | {"remark": remark}, follow=True)
    assert "It had already been returned." in text_of(page)
    assert Report.objects.get().remark == "Board 1.\n\nBoard 2."
    assert ["Board 2." in mail.body for mail in mailoutbox] == [False, True]


def test_a_draft_that_has_been_sent_since_is_not_discarded(owner):
    report = draft(owner, ONE)
    shown = fields_of(owner.get(at(report, "withdraw/")))
    send(owner, report)
    owner.post(at(report, "withdraw/"), shown)
    assert state_of(report) == "waiting"


def test_a_double_tap_makes_one_draft(owner):
    assert draft(owner, ONE) == draft(owner, ONE) == Report.objects.get()


def test_a_copy_is_no_longer_listed_as_clean_once_the_first_is_accepted(owner, outsider, officer):
    first, _ = sent(owner, ONE), sent(outsider, ONE + b"\n")
    path = "/admin/tournaments/report/?state__exact=waiting"
    assert text_of(officer.get(path)).count("waiting, clean") == 2
    accept(officer, first)
    assert "waiting, clean" not in text_of(officer.get(path))


def test_a_second_board_game_of_the_day_does_not_overwrite_the_first_unasked(owner, officer):
    set_list("catan", rules="multiplayer")

    def game(number, *players):
        rows = (f"Night,2026-11-19,{number},{who},{at}" for at, who in enumerate(players, 1))
        return table(*rows, header="tournament,date,game,player,place")

    accept(officer, sent(owner, game(1, 201, 202, 203)))
    second = draft(owner, game(2, 203, 201, 202))
    assert "If they met again, these are further games." in text_of(owner.get(at(second)))
    owner.post(at(second, "extent/"), {"extent": "further"})
    send(owner, second)
    accept(officer, second)
    assert Game.objects.valid().count_whole() == 2


def test_a_round_keeps_its_day_when_the_undated_season_goes_on(owner, officer):
    def season(last_day, *rounds):
        report = draft(owner, table(*rounds, header="tournament,round,white,black,result"))
        days = {"start": "2026-09-28", "end": last_day}
        owner.post(at(report, "details/"), {"name": "Cup", "category": "standard", **days})
        send(owner, report)
        accept(officer, report)

    season("2026-09-28", "Cup,1,201,202,1-0")
    season("2026-10-05", "Cup,1,201,202,1-0", "Cup,2,203,201,1-0")
    days = Game.objects.valid().order_by("round").values_list("day", flat=True)
    assert list(map(str, days)) == ["2026-09-28", "2026-10-05"]
