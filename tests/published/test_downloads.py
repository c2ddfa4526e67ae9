import csv
import io

import pytest

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Federation, Job
from ratings.formats.members.fide import read_fide_list
from ratings.formats.members.reading import read_members
from ratings.formats.results.reading import read_results
from ratings.members.erasing.person import erase_person
from ratings.published.downloads import keeping
from ratings.published.models import BuiltFile
from ratings.tournaments.models import Organiser
from tests.published.files import download, readable

KINDS = ["csv", "xlsx", "pdf", "txt", "xml", "zip", "swiss-manager", "sevilla"]
APRIL_RATINGS = {"1": 1712, "2": 1785, "3": 1652, "4": 2202, "5": None}


def ratings_in(content, kind):
    if kind in ("txt", "xml"):
        return {row.fide_id: row.fide_rating for row in read_fide_list(io.BytesIO(content))}
    return {row.member_id: row.rating for row in read_members(content)[0]}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "pdf"])
def test_a_list_reads_back_to_the_same_ids_and_ratings(client, cast, kind):
    assert ratings_in(download(client, f"/lists/national/latest.{kind}"), kind) == APRIL_RATINGS


@pytest.mark.parametrize("kind", KINDS)
def test_every_download_follows_a_correction(client, request, cast, kind):
    assert "1712" in readable(download(client, f"/lists/national/latest.{kind}")) or kind == "zip"
    request.getfixturevalue("corrected")
    for address, rating in [
        (f"latest.{kind}", 1688),
        (f"2024-04-01.{kind}", 1688),
        (f"2024-04-01.{kind}?edition=1", 1712),
    ]:
        content = download(client, f"/lists/national/{address}")
        if kind == "pdf":
            assert str(rating) in readable(content)
        else:
            assert ratings_in(content, kind)["1"] == rating


def test_a_hidden_player_is_in_no_public_file_even_one_built_before(client, cast):
    addresses = [f"/lists/national/latest.{kind}" for kind in KINDS]
    addresses += ["/lists/national/latest.pdf?club=101", f"/tournaments/{cast.winter.pk}.trf"]
    assert all("Maes" in readable(download(client, address)) for address in addresses)
    cast.bert.hidden = True
    cast.bert.save()
    for address in addresses:
        text = readable(download(client, address))
        assert not any(secret in text for secret in ("Maes", "20098765")), address


def test_only_organisers_get_the_pairing_list_that_names_them(client, cast, django_user_model):
    cast.bert.hidden = True
    cast.bert.save()
    address = "/lists/national/pairing.txt"
    assert client.get(address).status_code == 302
    user = django_user_model.objects.create_user("olga")
    client.force_login(user)
    assert client.get(address).status_code == 403
    Organiser.objects.create(user=user, approved=True)
    assert b"Maes, Bert" in download(client, address)
    assert "no-store" in client.get(address)["Cache-Control"]
    assert b"Maes" not in download(client, "/lists/national/latest.txt")


def test_erasing_leaves_no_built_file(client, cast):
    download(client, "/lists/national/latest.pdf")
    assert BuiltFile.objects.exists()
    erase_person(cast.bert, "Asked for it")
    assert not BuiltFile.objects.exists()


def test_names_stay_text(client, cast):
    cast.an.name, cast.bert.name = "=1+1", "Петров, <b>x</b>"
    cast.an.save()
    cast.bert.save()
    rows = csv.DictReader(io.StringIO(readable(download(client, "/lists/national/latest.csv"))))
    assert "'=1+1" in [row["name"] for row in rows]
    assert "<f>" not in readable(download(client, "/lists/national/latest.xlsx"))
    assert "Петров, <b>x</b>" in readable(download(client, "/lists/national/latest.pdf"))
    cast.winter.name = '=1+1"\r\n<b>Été</b>'
    cast.winter.save()
    response = client.get(f"/tournaments/{cast.winter.pk}.trf")
    assert response["Content-Disposition"] == 'attachment; filename="11-beteb.trf"'


def test_a_tournament_reads_back_to_the_same_games_ids_and_ratings(client, cast):
    Federation(id=1, country="BEL").save()
    (event,) = read_results(download(client, f"/tournaments/{cast.winter.pk}.trf"))
    ids = [entrant.member_id for entrant in event.entrants]
    games = [
        (each.round, ids[each.white], ids[each.black], each.white_score) for each in event.pairings
    ]
    assert sorted(games) == [(1, "1", "2", 2), (2, "3", "1", 1), (3, "1", "4", 0), (4, "5", "1", 0)]
    assert [entrant.rating for entrant in event.entrants] == [1700, 1800, 1650, 2200, None]


def test_a_large_list_is_built_once_by_a_job(client, cast, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", 2)
    address = "/lists/national/latest.xlsx"
    assert [client.get(address).status_code for _ in range(2)] == [202, 202]
    run_waiting_jobs()
    assert ratings_in(download(client, address), "xlsx") == APRIL_RATINGS
    assert (Job.objects.count(), BuiltFile.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    "address",
    [
        "latest.doc",
        "2024-02-30.csv",
        "2024-07-01.csv",
        "2024-04-01.csv?edition=9",
        "latest.pdf?club=9",
    ],
)
def test_what_does_not_exist_is_a_404(client, cast, address):
    assert client.get(f"/lists/national/{address}").status_code == 404
