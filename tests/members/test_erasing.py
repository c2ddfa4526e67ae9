import io

import pytest
import xlsxwriter
from django.core.management import call_command
from django.db import DatabaseError, transaction

from ratings.accounts.organisers import ask_for_account
from ratings.base.models import Upload
from ratings.formats.event import Entrant, Event
from ratings.formats.event_json import event_from_json, event_to_json
from ratings.lists.models import Edition
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.members.erasing.person import erase_guest, erase_person
from ratings.members.merging import merge_players
from ratings.players.models import Player
from ratings.tournaments.models import Dispute, Organiser, Participant, Report, Tournament
from ratings.words import Refusal, say
from tests.builders import APRIL, entry, member, open_with, play, tournament
from tests.desk.admin.members.forms import preview
from tests.desk.steps import finish_job
from tests.formats.workbooks import zipped
from tests.members.erasing import confirm, dump, preview_of, send_form
from tests.members.importing import import_path

NAME = "Zwärtkruis, Philomène"
FIDE_ID = "87654321"


def workbook(*rows):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return stream.getvalue()


def report_naming(*entrants):
    event = Event("trf", entrants=list(entrants))
    event.warn(say("{name} was born in {year}.", name=entrants[0].name, year=1937))
    return Report.objects.create(reading=event_to_json(event), upload=Upload.store("a.trf", b"?"))


@pytest.fixture
def known_everywhere(national, officer):
    her = member(NAME, birth_year=1937, fide_id=FIDE_ID, sex="F")
    twin, rival = member("Zwartkruys, Philomene"), member("Dam, Bea", birth_year=1980)
    open_with(national, {her: 1700, rival: 1700})
    game = play(her, rival, event=tournament("Match Philomène Zwärtkruis – Bea Dam"))
    Participant.objects.create(tournament=game.tournament, name="PHILOMENE ZWARTKRUIS")
    her.spellings.create(name_key="ph zwartkruis")
    publish(national, APRIL)
    merge_players(her, twin, "Zwartkruys is a typo")
    her.adjustments.create(
        rating_list=national, date=APRIL, games=200, reason="Ms Zwartkruis asked"
    )
    publish_corrections(national, "The count of Philomene Zwartkruis", None)
    report = report_naming(
        Entrant(NAME, fide_id=FIDE_ID, birth_year=1937), Entrant("Dam, Bea", birth_year=1980)
    )
    Report.objects.filter(pk=report.pk).update(remark="Is Zwartkruis's result right?")
    Dispute.objects.create(
        game=game, name="Philomène Zwärtkruis", email="pz@philomene.example", text="I won"
    )
    rows = 'id,name,birth_year\n1,"Eerder, Philomène",1936\n'
    officer.post(preview(officer, rows).request["PATH_INFO"])
    finish_job(
        officer,
        officer.post(preview(officer, f'id,name,birth_year\n1,"{NAME}",1937').request["PATH_INFO"]),
    )
    Upload.store(
        "members.xlsx",
        workbook(
            ["id", "first_name", "town", "last_name"], [88, "Philomène", "Gent", "Zwärtkruis"]
        ),
    )
    Upload.store("zwartkruis_philomene.zip", zipped({"games.pgn": f'[White "{NAME}"]'}))
    Upload.store("unreadable.txt", f"Board 1: {NAME}".encode("utf-16"))
    Upload.store("innocent.csv", b"id,name\n3,Bea Dam")
    return her, rival, report


def test_nothing_in_the_database_names_an_erased_person(known_everywhere, national, officer):
    her, rival, report = known_everywhere
    traces = ("zwartkru", "philomene", "eerder", " 1937", " 1936", FIDE_ID)
    assert all(any(trace in text for text in dump()) for trace in traces)

    page = confirm(officer, preview_of(officer, her), reason="Philomène Zwärtkruis asked for it")

    assert "Erased player 1" in page.text
    words = [text for text in dump() if not text.startswith(("lists editionrecord", "lists entry"))]
    assert [text for text in words if any(f"{trace} " in f"{text} " for trace in traces[3:])] == []
    assert [text for text in dump() if any(trace in text for trace in traces[:3])] == []
    assert [upload.name for upload in Upload.objects.filter(erased=False)] == ["innocent.csv"]
    entrants = event_from_json(Report.objects.get(pk=report.pk).reading).entrants
    assert [(each.name, each.birth_year) for each in entrants] == [
        ("[…]", None),
        ("Dam, Bea", 1980),
    ]
    verdict = verify()
    assert (verdict.faults, verdict.pending, entry(national, APRIL, rival).rating) == ([], [], 1688)
    with pytest.raises(DatabaseError, match="never changes"), transaction.atomic():
        Edition.objects.update(reason="The guards are back")
    for url in ("", f"{her.pk}/change/", f"{her.pk}/history/"):
        assert officer.get(f"/admin/players/player/{url}").status_code == 200


def test_an_erased_junior_moves_no_figure(national):
    set_list("national", rules="fide")
    junior, rival = member("Jong, Kim", birth_year=2012), member("Dam, Bea", birth_year=1980)
    open_with(national, {junior: 1700, rival: 1700})
    play(junior, rival)
    publish(national, APRIL)
    erase_person(junior, "Asked")
    verdict = verify()
    assert (verdict.faults, verdict.pending, entry(national, APRIL, junior).rating) == (
        [],
        [],
        1720,
    )


def test_a_namesake_keeps_their_name(national):
    one, namesake = member("Cool, Ann"), member("Cool, Ann")
    play(one, namesake)
    longer = play(one, member("De Cool, Ann")).black
    report = report_naming(Entrant("Cool, Ann", member_id="1"), Entrant("Cool, Ann", member_id="2"))
    erase_person(one, "Asked")
    assert list(Player.objects.order_by("pk").values_list("name", flat=True)) == [
        "",
        "Cool, Ann",
        "De Cool, Ann",
    ]
    assert Participant.objects.get(pk=longer.pk).name == "De Cool, Ann"
    assert namesake.participations.get().name == "Cool, Ann"
    assert Report.objects.get(pk=report.pk).reading["entrants"]["name"] == ["[…]", "Cool, Ann"]


def test_an_import_does_not_bring_them_back(national, tmp_path):
    erase_person(member("Cool, Ann"), "Asked")
    path = tmp_path / "players.csv"
    path.write_text("id,name,birth_year\n1,Ann Cool,1990")
    assert "was erased" in import_path(path, "--lapse-absent")[1]
    assert not any("cool" in text for text in dump())


def test_a_guest_is_erased_by_name(national, officer):
    game = play(member("Dam, Bea"), 1900)
    game.black.name = NAME
    game.black.save()
    page = confirm(officer, preview_of(officer, "Philomene Zwartkruis"))
    assert "Erased a guest. Tournaments and reports: 1.</p>" in page.text
    assert not any("zwartkruis" in text for text in dump())
    with pytest.raises(Refusal, match="Player 1 has this name"):
        erase_guest("Bea Dam", "Asked")


def test_reports_still_work_after_an_erasure(national, officer, tmp_path):
    her, rival = member(NAME), member("Dam, Bea")
    open_with(national, {her: 1700, rival: 1700})
    for day, flags in (("2024-02-10", ["--accept"]), ("2024-02-17", [])):
        path = tmp_path / f"{day}.csv"
        path.write_text(f"date,white,black,result\n{day},Philomene Zwartkruis,Bea Dam,1-0")
        call_command(
            "import_results", str(path), *flags, stdout=io.StringIO(), stderr=io.StringIO()
        )

    erase_person(her, "Asked")
    publish(national, APRIL)

    assert not any("zwartkruis" in text for text in dump())
    assert entry(national, APRIL, rival).rating == 1688
    assert [each.event.entrants[0].name for each in Report.objects.all()] == ["[…]", "[…]"]
    assert officer.get(f"/tournaments/{Tournament.objects.first().pk}/").status_code == 200


def test_a_misspelt_guest_is_not_said_to_be_erased(national, officer):
    Participant.objects.filter(pk=play(member("Dam, Bea"), 1900).black_id).update(name=NAME)
    assert "Nothing on record has this name" in preview_of(officer, "Philomena Swartkruis").text
    assert not any("swartkruis" in text for text in dump())


def test_erasing_again_says_that_it_was_done(db):
    ann = member("Cool, Ann")
    erase_person(Player.objects.get(), "Asked")
    with pytest.raises(Refusal, match="erased already"):
        erase_person(ann, "Asked again")


def test_a_merge_while_the_erasure_waits_erases_nobody_else(officer):
    ann, twin = member("Cool, Ann"), member("Cool, Anne")
    waiting = send_form(officer, preview_of(officer, twin))
    merge_players(ann, twin, "One person")
    assert "nothing was erased" in finish_job(officer, waiting).text
    assert not Player.objects.filter(erased=True).exists()


def test_an_applicants_note_loses_the_name(officer):
    ask_for_account("Nina Vos", "nina@example.org", None, "en", "I took over from Zwartkruis.")
    confirm(officer, preview_of(officer, member(NAME)), tick="I took over")
    assert Organiser.objects.get().note == "I took over from […]."
