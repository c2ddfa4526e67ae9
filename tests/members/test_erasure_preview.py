"""An erasure shows all that it will change, and changes what was ticked and nothing else."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ratings.base.jobs import run_waiting_jobs
from ratings.base.mail import mail
from ratings.base.models import Change, Job, Mail, Upload
from ratings.desk.admin.members import erasure_lines
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.members.erasing import uploads
from ratings.members.erasing.person import erase_person
from ratings.members.erasing.previews import forget_old_previews
from ratings.players.models import Player
from ratings.tournaments.models import Dispute, Participant, Report, Tournament
from ratings.words import say
from tests.builders import APRIL, member, open_with, play, tournament
from tests.desk.steps import finish_job, path_of
from tests.members.erasing import confirm, lines, preview_of, send_form, stored, ticks
from tests.reports.sending import accepted, draft

NAME = "Quaghebeur, Odile"
WITH_IDS = "date,white_id,white,black_id,black,result"


def guest(name, title="Open", **details):
    return Participant.objects.create(tournament=tournament(title), name=name, **details)


def titles():
    return list(Tournament.objects.order_by("pk").values_list("name", flat=True))


def kept_files():
    return list(Upload.objects.filter(erased=False).order_by("pk").values_list("name", flat=True))


def entrants(report):
    return Report.objects.get(pk=report.pk).reading["entrants"]["name"]


def test_a_name_of_one_word_takes_no_guest_month_or_file_with_it(officer):
    jan, rival = member("Jan"), member("Dam, Bea")
    play(jan, rival, event=tournament("Catan night Jan 2026"))
    guest("Verbeek, Jan")
    Upload.store("guests.txt", b"Verbeek, Jan beat Bea Dam")
    Upload.store("dates.txt", b"Played on 5 Jan")

    page = preview_of(officer, jan)
    assert ticks(page) == {
        "appearance Catan night Jan 2026: [Jan]": True,
        "text: Catan night [Jan] 2026": False,
        "file dates.txt: Played on 5 [Jan]": False,
    }
    told = "Erased player 1. Tournaments and reports: 1. Not ticked, and left: 2.</p>"
    assert told in confirm(officer, page).text
    assert titles() == ["Catan night Jan 2026", "Open"]
    assert sorted(each.name for each in Participant.objects.all()) == [
        "",
        "Dam, Bea",
        "Verbeek, Jan",
    ]
    assert kept_files() == ["guests.txt", "dates.txt"]


def test_a_report_that_gave_a_surname_and_an_id_loses_both_name_and_file(national, officer):
    her, _ = member(NAME), member("Lemmens, Bert")
    row = "2024-02-10,1,Quaghebeur,2,Lemmens,1-0"
    sent = accepted(row, header=WITH_IDS, file="Winter.csv")
    unsent = draft(row.replace("02-10", "03-10"), header=WITH_IDS, file="Spring.csv")

    page = preview_of(officer, her)
    assert "Empties the file Winter.csv." in page.text
    assert "Empties the file Spring.csv." in page.text
    assert "Files emptied: 2." in confirm(officer, page).text
    assert entrants(sent) == entrants(unsent) == ["[…]", "Lemmens"]
    assert stored("quaghebeur") == []


def test_a_file_that_gives_only_their_id_is_kept(national, officer):
    her, _ = member(NAME), member("Lemmens, Bert")
    accepted("2024-02-10,1,1,2,1-0")
    confirm(officer, preview_of(officer, her))
    assert kept_files() == ["Winter.csv"]


def test_the_title_of_their_match_its_file_name_and_an_adjustments_file_lose_the_surname(
    national, officer
):
    her, _ = member(NAME), member("Lemmens, Bert")
    accepted("2024-02-10,1,Odile Quaghebeur,Bert Lemmens,1-0", file="Match Quaghebeur-Lemmens.csv")
    Upload.store("changes.csv", b"id,rating,reason\n1,1800,Ms Quaghebeur's rating abroad")
    confirm(officer, preview_of(officer, her))
    assert titles() == ["Match […]-Lemmens"]
    assert Upload.objects.order_by("pk").first().name == "Match […]-Lemmens.csv"
    assert stored("quaghebeur") == []


@pytest.mark.parametrize(
    ("tick", "expected"), [(None, "Winter Open"), ("Open", "[…] Open")], ids=["left", "ticked"]
)
def test_a_surname_in_the_title_of_a_larger_event_goes_only_if_ticked(officer, tick, expected):
    her, event = member("Winter, Anna"), tournament("Winter Open")
    for rival in ("Dam, Bea", "Lemmens, Bert"):
        play(her, member(rival), event=event)
    confirm(officer, preview_of(officer, her), tick=tick)
    assert titles() == [expected]


def test_each_mention_in_a_text_has_its_own_tick(officer):
    her, _ = member(NAME), member("Quaghebeur, Piet")
    tournament("Odile Quaghebeur and Piet Quaghebeur play the Quaghebeur cup")
    page = preview_of(officer, her)
    assert list(ticks(page).values()) == [True, False]
    confirm(officer, page)
    assert titles() == ["[…] and Piet Quaghebeur play the Quaghebeur cup"]


def test_an_unticked_namesake_keeps_their_row_their_report_and_its_file(national, officer):
    member("Dam, Bea")
    hers = accepted("2024-02-10,1,Odile Quaghebeur,Bea Dam,1-0", file="Ghent.csv")
    others = accepted("2024-03-10,1,Odile Quaghebeur,Bea Dam,0-1", file="Lille.csv")

    page = confirm(officer, preview_of(officer, NAME), untick="Lille")
    told = "Erased a guest. Tournaments and reports: 1. Files emptied: 1. Not ticked, and left: 1."
    assert told in page.text
    assert (entrants(hers)[0], entrants(others)[0]) == ("[…]", "Odile Quaghebeur")
    assert Participant.objects.get(name="Odile Quaghebeur").tournament.name == "Lille"
    assert kept_files() == ["Lille.csv"]


def test_guests_are_told_apart_by_fide_id_and_birth_year(officer):
    her = member("Van den Berghe, Sofie", fide_id="900001", birth_year=1990)
    guest("Vandenberghe, Sofie", "Joined")
    guest("Berghe, Sofietje", "Same id", fide_id="900001")
    guest("Van den Berghe, Sofie", "Other id", fide_id="900002")
    guest("Sofie van den Berghe", "Other year", birth_year=1950)
    guest("Van den Berghe, Sofia", "Alike")
    guest("Van den Berghe, Karel", "Relative")
    assert {line["about"]: line["ticked"] for line in lines(preview_of(officer, her)).values()} == {
        "Joined": True,
        "Same id": True,
        "Other id": False,
        "Other year": False,
        "Alike": False,
    }


def test_what_belongs_to_a_member_of_the_same_name_is_not_ticked(national, officer):
    her, namesake, _ = member(NAME), member(NAME), member("Dam, Bea")
    report = accepted("2024-02-10,2,Odile Quaghebeur,3,Bea Dam,1-0", header=WITH_IDS)
    Upload.store("one.csv", b"id,name\n1,Odile Quaghebeur")
    Upload.store("two.csv", b"id,name\n2,Odile Quaghebeur")
    namesake.adjustments.create(
        rating_list=national, date=APRIL, games=9, reason="Odile Quaghebeur asked"
    )
    page = preview_of(officer, her)
    assert "Player 2 has this name too." in page.text
    confirm(officer, page)
    assert kept_files() == ["Winter.csv", "two.csv"]
    assert entrants(report)[0] == "Odile Quaghebeur"
    assert namesake.adjustments.get().reason == "Odile Quaghebeur asked"


def test_a_title_or_guest_that_fits_a_namesake_equally_is_doubtful(officer):
    her, _ = member(NAME, birth_year=1990), member(NAME, birth_year=1950)
    play(her, member("Dam, Bea"), event=tournament("Odile Quaghebeur simul"))
    tournament("Odile Quaghebeur Cup")
    guest(NAME, "No year")
    guest(NAME, "Her year", birth_year=1990)
    assert ticks(preview_of(officer, her)) == {
        f"appearance Odile Quaghebeur simul: [{NAME}]": True,
        f"appearance Her year: [{NAME}]": True,
        f"appearance No year: [{NAME}]": False,
        "text: [Odile Quaghebeur] simul": True,
        "text: [Odile Quaghebeur] Cup": False,
    }


def test_the_file_of_a_cup_that_may_be_named_after_a_namesake_is_kept(national, officer):
    her, *_ = member(NAME), member(NAME), member("Dam, Bea"), member("Lemmens, Bert")
    header = "tournament,date,white,black,result"
    accepted("Odile Quaghebeur Cup,2024-02-10,3,4,1-0", header=header)
    confirm(officer, preview_of(officer, her))
    assert (titles(), kept_files()) == (["Odile Quaghebeur Cup"], ["Winter.csv"])


def test_a_mention_that_fits_another_says_whom(officer):
    her = member(NAME)
    tournament("O. Quaghebeur Cup")
    guest("Quaghebeur, Oscar")
    assert "This fits Quaghebeur, Oscar too." in preview_of(officer, her).text
    member("Quaghebeur, Olga")
    assert "This fits player 2 too." in preview_of(officer, her).text


def test_an_erased_player_is_not_offered_for_erasing(officer):
    her = member(NAME)
    erase_person(her, "Asked")
    page = officer.get(f"/admin/players/player/{her.pk}/erase/", follow=True).text
    assert "Player 1 has been erased already." in page and "Show the preview" not in page


def test_a_guest_can_be_erased_beside_a_member_of_that_name(officer):
    play(member(NAME), 1500)
    guest(NAME)
    confirm(officer, preview_of(officer, NAME))
    assert [each.player.name for each in Participant.objects.filter(name=NAME)] == [NAME]


def test_a_guest_with_nothing_ticked_is_not_said_to_be_erased(officer):
    tournament("Quaghebeur cup")
    assert "Nothing was ticked" in send_form(officer, preview_of(officer, NAME)).text
    assert not Change.objects.exists()


def test_their_dispute_and_the_mail_about_them_go(officer):
    her = member(NAME)
    game = play(her, member("Dam, Bea"))
    Dispute.objects.create(game=game, name="O. Quaghebeur", email="oq@example.org", text="I won")
    mail(["oq@example.org"], say("Done."), say("Done."))
    mail(["a@example.org", "b@example.org"], say("Done."), say("Reading {file}", file=NAME))
    mail(["c@example.org"], say("Done."), say("Done."))
    Mail.objects.filter(to="b@example.org").update(state=Mail.State.FAILED)

    assert (
        "Disputes emptied: 1. Mails deleted: 3." in confirm(officer, preview_of(officer, her)).text
    )
    assert [each.to for each in Mail.objects.all()] == ["c@example.org"]
    assert stored("oq example") == stored("quaghebeur") == []


def test_a_change_after_the_preview_erases_nothing_and_is_shown(officer):
    her = member(NAME)
    guest(NAME, "Namesake")
    tournament("Quaghebeur cup")
    page = preview_of(officer, her)
    waiting = send_form(officer, page, tick="cup", untick="Namesake", reason="Her letter")
    Upload.store("late.txt", NAME.encode())

    assert "nothing was erased" in finish_job(officer, waiting).text
    assert (Player.objects.get().name, kept_files()) == (NAME, ["late.txt"])
    again = officer.get(path_of(page))
    assert [(line["about"], line["ticked"], line["new"]) for line in lines(again).values()] == [
        ("Namesake", False, False),
        ("late.txt", True, True),
        ("", True, False),
    ]
    assert "Her letter" in again.text

    assert "out of date" in officer.get(send_form(officer, page).url).text
    assert "Mentions blotted: 1. Files emptied: 1." in confirm(officer, again).text
    assert Participant.objects.get().name == NAME


def test_a_file_stored_while_the_archive_is_searched_is_not_missed(db, monkeypatch):
    search, arrived = uploads._search, []

    def with_an_upload_meanwhile(*arguments):
        arrived.append(arrived or Upload.store("late.txt", NAME.encode()))
        return search(*arguments)

    Upload.store("early.txt", b"Bea Dam")
    monkeypatch.setattr(uploads, "_search", with_an_upload_meanwhile)
    erase_person(member(NAME), "Asked")
    assert (kept_files(), len(arrived)) == (["early.txt"], 2)


def test_no_request_reads_the_archive(officer, monkeypatch):
    Upload.store("a.txt", NAME.encode())
    page = preview_of(officer, member(NAME))
    monkeypatch.delattr(uploads.Archive, "search")
    assert officer.get(path_of(page)).status_code == 200
    assert send_form(officer, page).status_code == 302
    assert officer.post("/admin/players/player/erase-guest/", {"name": NAME}).status_code == 302


def test_confirming_twice_erases_once_and_no_preview_keeps_the_name(officer):
    guest(NAME)
    other, page = preview_of(officer, NAME), preview_of(officer, "Odile Quaghebeur")
    first, second = (send_form(officer, page, reason="Quaghebeur asked") for _ in range(2))
    assert first.url == second.url
    assert "Erased a guest." in finish_job(officer, first).text
    assert stored("quaghebeur") == []
    assert officer.get(path_of(page)).url == first.url
    assert "no longer kept" in officer.get(send_form(officer, other).url).text
    assert Change.objects.count() == 1


def test_two_previews_that_are_both_confirmed_erase_once(officer):
    her = member(NAME)
    pages = [preview_of(officer, her) for _ in range(2)]
    first, second = (send_form(officer, page, reason=NAME) for page in pages)
    assert "Erased player 1." in finish_job(officer, first).text
    assert "erased already" in finish_job(officer, second).text
    assert stored("quaghebeur") == []


def test_a_wrong_id_starts_nothing_and_keeps_the_ticks(officer):
    tournament("Quaghebeur cup")
    page = send_form(officer, preview_of(officer, member(NAME)), tick="cup", member_id="7")
    assert "This player&#x27;s id is 1." in page.text
    assert (list(ticks(page).values()), Job.objects.count()) == ([True], 1)


def test_a_preview_that_nobody_confirms_is_emptied_after_a_day(officer):
    row = guest(NAME)
    preview_of(officer, NAME)
    row.delete()
    forget_old_previews()
    assert stored("quaghebeur")
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        forget_old_previews()
    assert stored("quaghebeur") == []


def test_more_lines_than_a_form_can_send_are_still_erased(officer, monkeypatch):
    monkeypatch.setattr(erasure_lines, "MOST_TICKED_BOXES", 2)
    for title in "ABC":
        guest(NAME, title)
    page = preview_of(officer, NAME)
    assert page.text.count('name="ticked"') == 2
    confirm(officer, page, untick="appearance")
    assert [each.tournament.name for each in Participant.objects.filter(name="")] == ["C"]


@pytest.mark.parametrize("is_guest", [False, True], ids=["player", "guest"])
def test_a_job_that_release_1_left_waiting_erases_what_is_sure(db, is_guest):
    guest(NAME, "Quaghebeur cup")
    who = {"guest": NAME} if is_guest else {"player": member(NAME).pk}
    title = say("Erasing a guest").to_json()
    Job.objects.create(task="members.erase", title=title, arguments={"reason": NAME, **who})
    run_waiting_jobs()
    assert (Job.objects.get().state, titles()) == ("done", ["Quaghebeur cup"])
    assert stored("odile") == []


def test_blotting_a_title_leaves_no_correction_pending(national, officer):
    """Tournaments of one day count in the order of their names, and this one comes first now."""
    set_list("national", rules="elo")
    her, bea, bert = member(NAME), member("Dam, Bea"), member("Lemmens, Bert")
    open_with(national, {her: 1700, bea: 1500, bert: 1900})
    play(bea, bert, event=tournament("Evening"))
    play(her, bea, event=tournament("Quaghebeur - Dam"))
    play(her, bert, event=tournament("Quaghebeur - Lemmens"))
    play(bert, bea, event=tournament("Rapid"))
    publish(national, APRIL)
    confirm(officer, preview_of(officer, her))
    verdict = verify()
    assert (titles()[1], verdict.faults, verdict.pending) == ("[…] - Dam", [], [])
    assert stored("quaghebeur") == []
