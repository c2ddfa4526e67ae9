from datetime import date

import pytest
import time_machine

from ratings.accounts.groups import AUDITOR, OFFICER, SECRETARY
from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Job, Upload
from ratings.lists.in_force import latest_edition
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players, undo_merge
from ratings.players.models import Club, Player
from ratings.words import say
from tests.builders import APRIL, OPENING, entry, member, open_with
from tests.clients import staff_client
from tests.desk.admin.members.forms import IMPORT, preview, send
from tests.desk.steps import finish_job
from tests.members.importing import history
from tests.pages import text_of
from tests.paths import FILES

pytestmark = pytest.mark.slow


def confirm(client, page, **ticks):
    return finish_job(client, client.post(page.request["PATH_INFO"], ticks))


def open_from(client, national, name, day="2026-01-01"):
    confirm(client, preview(client, (FILES / name).read_text(), opens=national.pk, day=day))


def listed(page):
    """The ids under each heading of a preview."""
    sections = [each for each in page.context["sections"] if each["count"]]
    return {str(each["heading"]): [line["id"] for line in each["lines"]] for each in sections}


def birth_years():
    return list(Player.objects.order_by("pk").values_list("birth_year", flat=True))


def test_the_preview_comes_before_anything_is_stored(officer, national):
    ann, bea = member("Cool, Ann", birth_year=1990), member("Dam, Bea")
    open_with(national, {ann: 1700, bea: 1600})
    text = "id,name,birth_year\n1,Ann Cool,1999\n3,<b>Cas</b> Eik,"

    page = preview(officer, text, lapse_absent="on", day="2024-03-01")

    assert "The birth year changes from 1990 to 1999" in page.text
    assert "&lt;b&gt;Cas" in page.text and "Dam, Bea (2)" in page.text
    assert Player.objects.count() == 2
    assert "1 added, 1 changed, 0 transferred, 1 lapsed" in confirm(officer, page).text
    assert str(bea.memberships.get().end) == "2024-02-29"
    confirm(officer, page)
    assert Job.objects.count() == 2


def test_it_opens_a_list(officer, national):
    text = "id,name,rating,games\n1,Ann Cool,1777,50"
    assert "Give the date" in send(officer, text, opens=national.pk).text
    page = preview(officer, text, opens=national.pk, day="2024-01-01")
    assert latest_edition(national) is None
    confirm(officer, page)
    assert entry(national, OPENING, Player.objects.get()).rating == 1777
    assert "already began" in preview(officer, text, opens=national.pk, day="2024-04-01").text


def test_a_secretary_opens_no_list(officer, national):
    secretary = staff_client(SECRETARY)
    fields = {"opens": national.pk, "day": "2024-01-01"}
    officers = preview(officer, "id,name,rating\n1,Ann Cool,1777", **fields)
    assert secretary.post(officers.request["PATH_INFO"]).status_code == 403
    confirm(secretary, preview(secretary, "id,name,rating\n1,Ann Cool,1777", **fields))
    assert Player.objects.exists() and latest_edition(national) is None


def test_only_what_was_previewed_is_stored(officer):
    page = preview(officer, "id,name\n1,Ann Cool", lapse_absent="on")
    member("Dam, Bea", "2")
    assert "changed since the preview" in confirm(officer, page).text
    assert Player.objects.count() == 1


def test_a_bad_file_names_its_line(officer):
    assert "Line 3" in preview(officer, "id,name\n1,Ann Cool\n1,Bea Dam").text


@time_machine.travel("2026-09-01 12:00 +0000")
def test_a_new_season_is_told_apart_into_its_kinds(national):
    officer = staff_client(OFFICER)
    open_from(officer, national, "season-2025.csv")
    season = (FILES / "season-2026.csv").read_text()
    page = preview(officer, season, lapse_absent="on", day="2026-09-01")
    assert listed(page) == {
        "To be renewed": ["2", "6", "9"],
        "To be transferred": ["1", "4", "7"],
        "To lapse": ["5"],
        "To return": ["3", "8"],
    }
    assert "Not renewed after 31 August 2026." in text_of(page)
    said = text_of(confirm(officer, page))
    assert "0 added, 0 changed, 3 transferred, 1 lapsed, 2 returned, 3 renewed." in said
    assert history("4") == "2025-09-01 – 2026-08-31 (102); 2026-09-01 – 2027-08-31 (101)"
    assert history("8") == "2010-09-01 – 2024-08-31 (102); 2026-09-01 – 2027-08-31 (101)"
    assert listed(preview(officer, season, lapse_absent="on", day="2026-09-01")) == {}


@pytest.mark.parametrize(("day", "warns"), [("2024-04-01", True), ("2024-04-02", False)])
def test_a_club_change_before_the_last_list_is_warned_of(officer, national, day, warns):
    open_with(national, {member("Cool, Ann", club="1", start=OPENING): 1700})
    publish(national, APRIL)
    page = preview(officer, f'id,name,club,member_from\n1,"Cool, Ann",2,{day}')
    warning = "Cool, Ann (1): That day is before the last published list. Check its corrections."
    assert (warning in text_of(page)) == warns


def test_clubs_go_by_name_and_dates_are_written_out(officer):
    member("Cool, Ann", club=Club.objects.create(code="de-pion", name="De Pion"), start=OPENING)
    text = 'id,name,club\n1,"Cool, Ann",Het Paard\n2,"Dam, Bea",De Pion'
    shown = text_of(preview(officer, text, day="2024-03-01"))
    assert "1 January 2024 – 29 February 2024 (De Pion), 1 March 2024 – … (Het Paard)" in shown
    assert "de-pion" not in shown and "het-paard" not in shown


@pytest.mark.parametrize(
    ("ticks", "years"),
    [({}, [2012, 1950]), ({"ticked": "2"}, [2012, 2025]), ({"all_flagged": "on"}, [1962, 2025])],
)
def test_a_flagged_change_is_stored_only_when_ticked(officer, national, ticks, years):
    open_from(officer, national, "birth-year-1-opening.csv")
    page = preview(officer, (FILES / "birth-year-2-update.csv").read_text())
    assert listed(page) == {} and page.text.count('name="ticked"') == 2
    assert "their age lists follow the birth year" in text_of(page)
    confirm(officer, page, **ticks)
    assert birth_years() == years


def test_a_confirmed_preview_says_so_and_takes_no_other_ticks(officer, national):
    open_from(officer, national, "birth-year-1-opening.csv")
    page = preview(officer, (FILES / "birth-year-2-update.csv").read_text())
    assert "flagged changes were left out: 2" in text_of(confirm(officer, page))
    again = text_of(officer.get(page.request["PATH_INFO"]))
    assert "has been confirmed" in again and "Nothing has been stored" not in again
    assert "yours were not used" in text_of(confirm(officer, page, ticked="1"))
    assert birth_years() == [2012, 1950]


def test_a_ticked_change_of_a_value_that_was_edited_since_is_refused(officer):
    member("Cool, Ann", birth_year=1990)
    page = preview(officer, 'id,name,birth_year\n1,"Cool, Ann",1999')
    Player.objects.update(birth_year=1991)
    assert "changed since the preview" in confirm(officer, page, ticked="1").text
    assert birth_years() == [1991]


def test_a_fide_id_that_was_taken_since_the_preview_stops_the_import(officer):
    page = preview(officer, "id,name,fide_id\n1,Ann Cool,555")
    member("Dam, Bea", "2", fide_id="555")
    assert "changed since the preview" in confirm(officer, page).text


def test_no_list_opens_with_other_players_than_the_preview_showed(officer, national):
    ann, twin = member("Cool, Ann"), member("Cool, Anne")
    text = 'id,name,rating\n1,"Cool, Ann",1700\n2,"Cool, Anne",1500'
    page = preview(officer, text, opens=national.pk, day="2024-01-01")
    merge_players(ann, twin, "One person")
    assert "changed since the preview" in confirm(officer, page).text
    assert latest_edition(national) is None


def test_the_auditor_reads_a_preview_and_cannot_confirm_it(officer):
    path = preview(officer, "id,name\n1,Ann Cool").request["PATH_INFO"]
    auditor = staff_client(AUDITOR)
    page = auditor.get(path)
    assert "Ann Cool (1)" in page.text and 'class="button default"' not in page.text
    assert auditor.post(path).status_code == 403


@pytest.fixture
def first_release(db):
    """The arguments of an import, and its fingerprint, as release 1.0.0 stored them."""
    # The fingerprint holds Ann's key, which the database must not hand out again.
    Player.objects.create().delete()
    member("Cool, Ann", club="1", start=OPENING, birth_year=1990, pk=1)
    text = b'id,name,club,birth_year\n1,"Cool, Ann",2,1999\n2,"Dam, Bea",1,'
    chosen = {"day": "2024-03-01", "opens": "", "lapse_absent": False, "reason": ""}
    fingerprint = "5d74dcab5ab858417111fce751bdbe30e3c293d942c3ba663061597b2b9a4a22"
    return chosen | {"upload": Upload.store("members.csv", text).pk}, fingerprint


def test_an_import_confirmed_before_the_upgrade_stores_what_it_showed(first_release):
    arguments, fingerprint = first_release
    Job.objects.create(
        task="members.store_import",
        title=say("Importing").to_json(),
        arguments=arguments | {"fingerprint": fingerprint},
    )
    run_waiting_jobs()
    assert birth_years() == [1999, None]


def test_a_preview_from_before_the_upgrade_is_made_again_for_its_ticks(officer, first_release):
    arguments, fingerprint = first_release
    counts = {"added": 0, "changed": 1, "transferred": 0, "lapsed": 0, "returned": 0}
    ann = {"id": "1", "name": "Cool, Ann", "values": {"birth_year": [1990, 1999]}}
    result = {
        **{"file": "members.csv", "rows": 2, "rated": 0, "new_clubs": [], "counts": counts},
        **{"lines": {kind: [] for kind in counts} | {"changed": [ann]}, "finding_count": 1},
        **{"findings": [say("The birth year changes.").to_json()], "fingerprint": fingerprint},
    }
    job = Job.objects.create(
        task="members.preview_import",
        title=say("Reading").to_json(),
        arguments=arguments,
        state="done",
        result=result,
    )
    page = officer.get(f"{IMPORT}{job.pk}/")
    assert listed(page) == {"To be changed": ["1"]} and "Read the file again" in page.text
    again = confirm(officer, page)
    assert birth_years() == [1990]
    confirm(officer, again, ticked="1")
    assert birth_years() == [1999, None]


@pytest.fixture
def new_season(national):
    """An officer, in the autumn. Another list has been approved early for 1 January 2027."""
    with time_machine.travel("2026-12-20 12:00 +0000"):
        officer = staff_client(OFFICER)
        open_from(officer, national, "season-2025.csv")
        rapid = set_list("rapid", rules="kbsb", category="rapid")
        open_with(rapid, {Player.objects.get(member_id="7"): 1555}, day=date(2027, 1, 1))
        yield officer


def import_season(officer, **fields):
    page = preview(officer, (FILES / "season-2026.csv").read_text(), lapse_absent="on", **fields)
    confirm(officer, page)
    return page


def test_a_list_approved_early_makes_no_gap_in_a_renewal(new_season):
    page = import_season(new_season)
    assert listed(page) == {
        "To be renewed": ["2", "6", "9"],
        "To be transferred": ["1", "4", "7", "8"],
        "To lapse": ["5"],
        "To return": ["3"],
    }
    assert history("9") == "2010-09-01 – 2027-08-31 (102)"
    assert history("6") == "2025-09-01 – 2027-08-31 (102)"
    assert history("4") == "2025-09-01 – 2026-08-31 (102); 2026-09-01 – 2027-08-31 (101)"
    assert history("8") == "2010-09-01 – 2024-08-31 (102); 2024-09-01 – 2027-08-31 (101)"
    assert "Ivens, Jo (9): That day is before the last published list." in text_of(page)
    assert listed(import_season(new_season)) == {}


def test_a_renewal_that_is_imported_late_leaves_no_gap(new_season):
    import_season(new_season, day="2026-09-15")
    assert history("9") == "2010-09-01 – 2027-08-31 (102)"
    assert history("8") == "2010-09-01 – 2024-08-31 (102); 2026-09-15 – 2027-08-31 (101)"


@pytest.mark.parametrize(
    ("merged", "end", "returned"),
    [
        ("7", date(2026, 2, 1), "2010-09-01 – 2026-08-31 (102); 2026-09-01 – 2027-08-31 (101)"),
        ("7", date(2026, 8, 31), "2010-09-01 – 2026-08-31 (102); 2026-09-01 – 2027-08-31 (101)"),
        ("3", date(2026, 2, 1), "2020-09-01 – 2021-08-31 (101); 2026-09-01 – 2027-08-31 (101)"),
        ("9", date(2027, 8, 31), "2010-09-01 – 2027-08-31 (102)"),
    ],
)
def test_undoing_a_merge_returns_what_the_merged_id_imported(new_season, merged, end, returned):
    survivor = member("Gys, R.", "11", club="102", start=date(2025, 9, 1), end=end)
    record = Player.objects.get(member_id=merged)
    merge_players(survivor, record, "One person")
    import_season(new_season)
    undo_merge(record, "Two after all")
    assert (history(merged), history("11")) == (returned, f"2025-09-01 – {end} (102)")


def test_the_merge_page_names_the_list_of_each_rating(new_season):
    one, other = Player.objects.filter(member_id__in=["7", "9"])
    page = new_season.get(f"/admin/players/player/{one.pk}/merge/{other.pk}/")
    assert "1800 (National), 1555 (Rapid)" in text_of(page)
    assert "1700 (National)" in text_of(page)


def test_opening_a_list_says_what_is_published_and_corrected(officer, national):
    def opened(rating, **fields):
        text = f"id,name,rating,games\n1,Ann Cool,{rating},50"
        page = preview(officer, text, opens=national.pk, day="2024-01-01", **fields)
        return text_of(page), text_of(confirm(officer, page))

    shown, said = opened(1777)
    assert "Published the opening edition of National of 1 January 2024." in said
    assert "later editions" not in (shown + said).lower()
    publish(national, APRIL)
    assert "already had these ratings" in opened(1777)[1]
    shown, said = opened(1800, reason="Typo")
    assert "This also corrects later editions: 1, from 1 April 2024 on." in shown
    assert "Later editions corrected: 1, from 1 April 2024 on." in said
