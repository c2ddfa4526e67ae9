from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from ratings.base.models import Change, Upload
from ratings.players.models import Club
from tests.desk.steps import hidden
from tests.pages import text_of

pytestmark = pytest.mark.django_db

PAGE = "/admin/players/club/import/"
TABLE = "number,name,town,region\n101,De Pion,Gent,Oost\n202,La Tour,Liège,Liège\n"
STORED = [("101", "De Pion", "Gent", "Oost"), ("202", "La Tour", "Liège", "Liège")]


@pytest.fixture
def run(tmp_path):
    def run(text, *flags):
        (tmp_path / "clubs.csv").write_text(text, encoding="utf-8")
        output = StringIO()
        call_command("import_clubs", tmp_path / "clubs.csv", *flags, stdout=output, stderr=output)
        return output.getvalue()

    return run


def clubs():
    return list(Club.objects.order_by("code").values_list("code", "name", "place", "region"))


def preview(client, text=TABLE):
    return client.post(PAGE, {"file": SimpleUploadedFile("clubs.csv", text.encode())})


def confirm(client, page):
    return text_of(client.post(PAGE, hidden(page, "previewed"), follow=True))


def test_a_dry_run_and_a_second_run_change_nothing(run):
    assert "added: 2" in run(TABLE, "--dry-run") and clubs() == []
    run(TABLE)
    logged = Change.objects.count()
    assert run(TABLE) == "Clubs added: 0. Changed: 0. Unchanged: 2.\n"
    assert (clubs(), Change.objects.count()) == (STORED, logged)


@pytest.mark.parametrize(
    "header",
    [
        "Clubnr;Naam;Gemeente;Provincie",
        "Club;Nom;Ville;Ligue",
        "Onze clubs\n\nNr.;Club;Plaats;Regio",
    ],
)
def test_headings_as_people_write_them(run, header):
    run(f"{header}\n101;De Pion;Gent;Oost\n;;;\n202;La Tour;Liège;Liège\n")
    assert clubs() == STORED


def test_an_empty_cell_leaves_what_is_stored_and_lost_zeros_make_no_new_club(run):
    Club.objects.create(code="007", place="Aalst")
    run("number,name,town,region\n7,Het Paard,,Oost\n8,De Toren,,OOST\n")
    assert clubs() == [("007", "Het Paard", "Aalst", "Oost"), ("8", "De Toren", "", "Oost")]


def test_a_club_known_only_by_name_gets_its_number_but_a_numbered_namesake_stays(run):
    pion = Club.objects.create(code="de-pion", name="de pion")
    Club.objects.create(code="303", name="La Tour")
    assert "matched by name: 101" in run(TABLE)
    assert clubs() == [*STORED, ("303", "La Tour", "", "")]
    assert Club.objects.get(code="101") == pion


def test_a_table_without_numbers_goes_by_name(run):
    run(TABLE)
    run("club,region\nDe Pion,West\nHet Paard,Noord\n")
    assert clubs()[::2] == [
        ("101", "De Pion", "Gent", "West"),
        ("het-paard", "Het Paard", "", "Noord"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE + "101,De Loper,,\n", "Line 4: This club is also on line 2"),
        (TABLE + "3/4,De Loper,,\n", "Line 4: “3/4” is not a club number"),
        (TABLE + ",,Gent,Oost\n", "Line 4: Each club needs a number or a name"),
        ("id,name,club,rating\n1,Ann,101,1500\n", "a table of members"),
        ("101,De Pion\n", "--columns number=1,name=2"),
        ("number,name\n", "lists no clubs"),
    ],
)
def test_a_wrong_file_stores_nothing(run, text, cause):
    with pytest.raises(CommandError, match=cause):
        run(text)
    assert clubs() == []


def test_the_desk_stores_what_it_showed_and_only_once(officer):
    Club.objects.create(code="101", name="<b>Pion</b>")
    page = preview(officer)
    assert "&lt;b&gt;Pion" in page.text and "To be added (1)" in text_of(page)
    assert len(clubs()) == 1
    assert "Clubs added: 1. Changed: 1." in confirm(officer, page)
    assert "Clubs added: 0. Changed: 0." in confirm(officer, page)
    assert clubs() == STORED
    assert "Changed by the import of clubs.csv" in text_of(officer.get("/admin/base/change/"))


def test_the_desk_refuses_a_preview_that_no_longer_holds(officer):
    page = preview(officer)
    Club.objects.create(code="101", name="Entered meanwhile")
    assert "Clubs have changed since the preview" in confirm(officer, page)
    assert clubs() == [("101", "Entered meanwhile", "", "")]
    assert "Line 4:" in text_of(preview(officer, TABLE + "101,De Loper,,\n"))


def test_columns_can_be_named(run):
    text = "A,B,C,D\nDe Pion,101,Oost,Gent\nLa Tour,202,Liège,Liège\n"
    with pytest.raises(CommandError, match="--columns"):
        run(text)
    run(text, "--columns=name=A,number=B,region=C,town=D")
    assert clubs() == STORED


def test_the_desk_asks_for_columns_that_it_does_not_know(officer):
    text = "A,B,C,D\nDe Pion,101,Oost,Gent\nLa Tour,202,Liège,Liège\n"
    asked = preview(officer, text).url
    form = officer.get(asked).context["form"]
    answer = {field.name: field.value() or "" for field in form}
    columns = [name for name in answer if name.startswith("role-")]
    answer |= dict(zip(columns, ["name", "number", "region", "town"], strict=True))
    assert "101 De Pion Gent Oost" in text_of(officer.post(asked, answer))
    page = officer.post(asked, answer | {"go": "1"})
    assert f'action="{PAGE}"' in page.text and asked in page.text
    assert "Clubs added: 2." in confirm(officer, page) and clubs() == STORED
    assert "All these clubs are stored" in text_of(preview(officer, text))
    Upload.objects.all().delete()
    preview(officer)
    assert not Upload.objects.exists()
    assert "no longer there" in text_of(officer.get(asked, follow=True))
