import json
from io import BytesIO

import pytest
from xlsxwriter import Workbook

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import RememberedLayout, Upload
from ratings.organisers import uploads
from ratings.reports.receiving import receive_upload
from ratings.tournaments.models import Report
from tests.columns_page import go_on, is_asked, show
from tests.organisers.pages import CLEAN, at, draft, games, send, sent, text_of, upload
from tests.paths import FILES

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]

WEEK_ONE = b"2024-02-05,Ann Aerts,Bob Boon,1\n2024-02-05,Cas Claes,Dirk Dewit,.5\n"
WEEK_TWO = b"2024-02-12,Bob Boon,Cas Claes,0\n2024-02-12,Dirk Dewit,Ann Aerts,1\n"
ROLES = {"role_1": "date", "role_2": "white", "role_3": "black", "role_4": "result"}
SWAPPED = {"role_4": "black", "role_5": "white"}


def read(report=None):
    event = (report or Report.objects.latest("pk")).event
    name = [entrant.name for entrant in event.entrants]
    return [(name[game.white], name[game.black], game.white_score) for game in event.pairings]


def states():
    return list(Report.objects.order_by("pk").values_list("state", flat=True))


def test_a_table_without_a_header_is_asked_about_once_for_each_sender(owner, outsider):
    page = upload(owner, WEEK_ONE)
    assert "5 Feb 2024Ann AertsBob Boon1-0" in text_of(show(owner, page, **ROLES))
    for _ in range(2):
        go_on(owner, page, **ROLES)
    assert read(Report.objects.get()) == [
        ("Ann Aerts", "Bob Boon", 2),
        ("Cas Claes", "Dirk Dewit", 1),
    ]
    second = draft(owner, WEEK_TWO)
    assert read(second) == [("Bob Boon", "Cas Claes", 0), ("Dirk Dewit", "Ann Aerts", 2)]
    assert "as you named them for an earlier file" in text_of(owner.get(at(second)))
    (by_the_api,) = receive_upload(Upload.store("a.csv", WEEK_TWO, second.sender), second.sender)
    assert read(by_the_api) == read(second)
    assert is_asked(upload(outsider, WEEK_TWO))


def test_a_large_file_is_asked_about_by_its_job(owner, monkeypatch):
    def after_the_job(page):
        run_waiting_jobs()
        return owner.get(page.request["PATH_INFO"], follow=True)

    monkeypatch.setattr(uploads, "LARGE_BYTES", 10)
    after_the_job(go_on(owner, after_the_job(upload(owner, WEEK_ONE)), **ROLES))
    assert len(read()) == 2


def test_words_for_results_are_remembered_unreadably_and_a_new_one_is_asked(owner):
    def week(*results):
        rows = (f"2024-02-0{n},Ann Aerts,Bob Boon,{each}\n" for n, each in enumerate(results, 1))
        return ("Dag,Ene,Andere,Afloop\n" + "".join(rows)).encode()

    page = go_on(owner, upload(owner, week("Annie", "Bobby")), **ROLES)
    assert page.context["survey"].unknown_results == ["Annie", "Bobby"]
    assert "is not a result" not in text_of(page)
    go_on(owner, page, means_0="1-0", means_1="0-1")
    assert "annie" not in json.dumps(RememberedLayout.objects.get().answer).lower()
    assert [game[2] for game in read(draft(owner, week("Bobby", "Bobby", "Annie")))] == [0, 0, 2]
    assert "does not fit" in text_of(upload(owner, week("Annie", "neither")))


def test_the_same_headings_above_other_columns_are_asked_again(owner):
    go_on(owner, upload(owner, b"Een,Twee,Drie,Vier\n" + WEEK_ONE), header="1", **ROLES)
    moved = b"Een,Twee,Drie,Vier\n2024-02-12,Bob Boon,0,1\n2024-02-12,Dirk Dewit,1,0\n"
    assert is_asked(upload(owner, moved))
    assert Report.objects.count() == 1


def test_the_same_headings_in_another_order_keep_their_meaning(owner):
    go_on(owner, upload(owner, b"Kdy,Bily,Cerny,Jak\n" + WEEK_ONE), **ROLES)
    moved = b"Jak,Cerny,Kdy,Bily\n0,Cas Claes,2024-02-12,Bob Boon\n"
    assert read(draft(owner, moved)) == [("Bob Boon", "Cas Claes", 0)]


def test_points_in_one_cell_need_one_answer(owner):
    page = upload(owner, b"date,white,black,result\n2024-02-05,Ann Aerts,Bob Boon,388-412\n")
    assert page.context["form"]["wins"].value() == ""
    go_on(owner, page, wins="highest")
    assert read() == [("Ann Aerts", "Bob Boon", 0)]


def test_choices_that_cannot_be_read_store_nothing(owner):
    page = go_on(owner, upload(owner, WEEK_ONE), **ROLES | {"role_3": "white"})
    assert "Only one column can hold this: White." in text_of(page)
    assert not (Report.objects.exists() or RememberedLayout.objects.exists())


def test_several_players_and_a_winner(owner):
    page = upload(owner, (FILES / "one-row-a-game.csv").read_bytes())
    assert "1. Omar · 2. Tove" in text_of(page)
    go_on(owner, page)
    assert Report.objects.get().game_count == 2


def test_the_lowest_score_wins(owner):
    rows = b"date,game,player,score\n2024-02-05,1,Ann Aerts,70\n2024-02-05,1,Bob Boon,12\n"
    page = owner.get(at(draft(owner, rows), "columns/"))
    assert "1. Bob Boon · 2. Ann Aerts" in text_of(show(owner, page, wins="lowest"))


def test_another_sheet(owner):
    file = BytesIO()
    with Workbook(file) as book:
        for title, rows in (("Old", WEEK_ONE), ("New", WEEK_TWO)):
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows.decode().splitlines()):
                sheet.write_row(number, 0, row.split(","))
    page = show(owner, upload(owner, file.getvalue(), "ladder.xlsx"), sheet="New")
    go_on(owner, page, **ROLES)
    assert read() == [("Bob Boon", "Cas Claes", 0), ("Dirk Dewit", "Ann Aerts", 2)]


def test_reading_a_draft_differently_replaces_it_once(owner):
    report = draft(owner, CLEAN)
    assert "Read the columns differently" in text_of(owner.get(at(report)))
    page = owner.get(at(report, "columns/"))
    for _ in range(2):
        go_on(owner, page, **SWAPPED)
    assert "withdrawn or replaced" in text_of(go_on(owner, page, role_3=""))
    assert states() == ["withdrawn", "draft"]
    assert read()[0] == ("Boon, Bob", "Aerts, Ann", 2)


def test_a_report_that_was_sent_gets_a_correction(owner):
    report = sent(owner, CLEAN)
    go_on(owner, owner.get(at(report, "columns/")), **SWAPPED)
    assert states() == ["waiting", "draft"]
    assert Report.objects.latest("pk").corrects == report


def test_all_events_of_a_file_are_read_again_and_none_counts_twice(owner):
    upload(owner, CLEAN + b"\nBlitz;2024-02-11;1;Boon, Bob;Claes, Cas;0-1")
    first = Report.objects.earliest("pk")
    send(owner, first)
    page = owner.get(at(first, "columns/"))
    assert "Withdraw that report first" in text_of(go_on(owner, page, role_1=""))
    go_on(owner, page, **SWAPPED)
    assert states() == ["waiting", "withdrawn", "draft", "draft"]
    assert Report.objects.get(corrects=first).name == first.name


def test_the_preview_offers_another_encoding(owner):
    report = draft(owner, games("1;Aerts, Zoë;Boon, René;1-0").decode().encode("cp850"))
    assert "Are these names spelt rightly?" in text_of(owner.get(at(report)))
    owner.post(at(report, "columns/"), {"recode": "", "encoding": "cp850"})
    assert read() == [("Aerts, Zoë", "Boon, René", 2)]
    assert "spelt rightly" not in text_of(owner.get(at(draft(owner, CLEAN))))
