import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.accounts.groups import AUDITOR
from ratings.base.changes import record_change
from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.models import Upload
from ratings.desk.jobs.members import find_duplicates
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.publishing import publish
from ratings.players.models import Club, Player
from ratings.words import say
from tests.builders import APRIL, JULY, entry, member, open_with, play
from tests.clients import staff_client
from tests.desk.admin.members.forms import player_form
from tests.desk.steps import finish_job
from tests.members.importing import history

PLAYERS = "/admin/players/player/"


def test_a_new_player_is_a_member_from_the_first_open_day(officer, national):
    open_with(national, {member("Dam, Bea", "2"): 1500})
    assert 'value="2024-01-02"' in officer.get(f"{PLAYERS}add/").text
    officer.post(f"{PLAYERS}add/", player_form([{"start": "2024-01-02"}]))
    assert history("1") == "2024-01-02 – …"


def test_an_edit_is_in_the_history_with_old_and_new(officer):
    ann = member("Cool, Ann", birth_year=1990, club="1")
    first = {"id": ann.memberships.get().pk, "club": Club.objects.get().pk}
    url = f"{PLAYERS}{ann.pk}/change/"
    overlapping = player_form([first, {"start": "2024-02-01"}], 1)
    assert "overlap" in officer.post(url, overlapping).text
    rows = [first | {"end": "2024-01-31"}, {"start": "2024-02-01"}]
    assert officer.post(url, player_form(rows, 1, birth_year=1991, hidden="on")).status_code == 302
    page = officer.get(f"{PLAYERS}{ann.pk}/history/").text
    assert "<del>1990</del> → <ins>1991</ins>" in page and "<del>no</del> → <ins>yes</ins>" in page
    assert "<ins>Club 1, …, 2024-01-31</ins>" in page and "<td>officer</td>" in page


def test_a_membership_of_its_own_cannot_overlap(officer):
    sent = {"player": member("Cool, Ann").pk, "start": "2024-01-01"}
    assert "overlaps another" in officer.post("/admin/players/membership/add/", sent).text


def test_dated_moves(officer, national):
    ann, club = member("Cool, Ann", club="1"), Club.objects.create(code="2")
    open_with(national, {ann: 1500})
    url = f"{PLAYERS}{ann.pk}"
    page = officer.post(f"{url}/transfer/", {"club": club.pk, "day": "2023-12-01"}, follow=True)
    assert "before the last published list" in page.text
    officer.post(f"{url}/lapse/", {"day": "2024-03-01"})
    assert "already ended" in officer.post(f"{url}/lapse/", {"day": "2024-03-01"}).text
    officer.post(f"{url}/return/", {"day": "2024-09-01"})
    assert history("1") == "… – 2023-11-30 (1); 2023-12-01 – 2024-02-29 (2); 2024-09-01 – …"


def test_search_and_filters(officer):
    ann = member("Cöol, Ann", club="1", hidden=True)
    member("Cool, Bert", end=APRIL)

    def found(**query):
        return [each.member_id for each in officer.get(PLAYERS, query).context["cl"].result_list]

    assert found(q="ann cool")[0] == "1" and found(q="2") == ["2"] and found(q="9" * 30) == []
    assert (found(state="lapsed"), found(state="hidden")) == (["2"], ["1"])
    assert found(club=ann.memberships.get().club_id) == ["1"] and len(found(club="x")) == 2


def test_from_duplicates_to_a_merge_and_back(officer):
    ann, twin = member("Cool, Ann", birth_year=1990), member("Ann Cool", birth_year=1990)
    jan, namesake = member("Dam, Jan"), member("Dam, Jan")
    page = finish_job(officer, officer.post(f"{PLAYERS}duplicates/"))
    merge = f"{PLAYERS}{ann.pk}/merge/{twin.pk}/"
    assert merge in page.text and "Dam, Jan" in page.text
    assert officer.post(f"{PLAYERS}{ann.pk}/merge/", {"other": twin.pk}).url == merge

    assert (
        "Merged player 2 into 1"
        in officer.post(merge, {"survivor": ann.pk, "reason": "Same"}, follow=True).text
    )
    page = officer.post(
        page.request["PATH_INFO"], {"one": jan.pk, "other": namesake.pk}, follow=True
    )
    assert "no likely duplicates" in page.text
    assert "Undo the merge" in officer.get(f"{PLAYERS}{twin.pk}/change/").text
    officer.post(f"{PLAYERS}{twin.pk}/unmerge/", {"reason": "Wrong"})
    assert not Player.objects.exclude(merged_into=None).exists()


@pytest.mark.parametrize(
    "page",
    [
        *("import/", "import/1/", "duplicates/", "duplicates/1/", "erase-guest/"),
        *("{}/transfer/", "{}/lapse/", "{}/return/", "{}/merge/", "{}/merge/1/", "{}/unmerge/"),
        *("{}/erase/", "{}/move-games/", "{}/change/", "{}/delete/"),
    ],
)
def test_an_auditor_changes_nothing(db, page):
    url = PLAYERS + page.format(member("Cool, Ann").pk)
    assert staff_client(AUDITOR).post(url).status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        *("players/player/", "players/player/?q=cool", "players/club/", "players/membership/"),
        *("players/outsiderating/", "base/change/", "base/job/", "base/upload/"),
        *("players/player/{player}/change/", "players/player/{player}/history/"),
        "players/player/duplicates/{job}/",
        "autocomplete/?app_label=players&model_name=membership&field_name=player&term=cool",
    ],
)
def test_no_query_for_each_row(officer, page):
    def queries(more):
        for _ in range(more):
            number = Player.objects.count()
            player = member("Cool, Ann", club=str(number), birth_year=1900 + number // 2)
            player.outside_ratings.create(source="fide", rating=1500, known_from=APRIL)
            record_change(None, Player.objects.first(), say("Done."), values={"name": ["a", "b"]})
            user = Upload.store("a.csv", b"a", User.objects.get()).sent_by
            job = start_job(find_duplicates, say("Done."), user)
        run_waiting_jobs()
        url = "/admin/" + page.format(player=Player.objects.first().pk, job=job.pk)
        officer.get(url)
        with CaptureQueriesContext(connection) as captured:
            assert officer.get(url).status_code == 200
        return len(captured)

    assert queries(2) == queries(6)


def test_games_go_to_the_right_player_after_publication(officer, national):
    wrong, right, rival = member("Cool, Ann"), member("Cool, Anke"), member("Dam, Bea")
    open_with(national, {wrong: 1700, right: 1700, rival: 1700})
    games = [play(wrong, rival) for _ in range(5)]
    publish(national, JULY)
    sent = {"games": [game.pk for game in games[:4]], "player": right.pk, "reason": "Her sister"}

    officer.post(f"{PLAYERS}{wrong.pk}/move-games/", sent)
    publish_corrections(national, "Wrong player", None)

    # Each win between equals is worth 12 at K 24.
    assert [entry(national, JULY, each).rating for each in (wrong, right)] == [1712, 1748]
    assert "Her sister" in officer.get(f"{PLAYERS}{right.pk}/history/").text


def test_a_player_shows_their_latest_outside_ratings(officer):
    ann = member("Cool, Ann")
    for year in range(2000, 2020):
        ann.outside_ratings.create(source="fide", rating=year, known_from=f"{year}-01-01")
    page = officer.get(f"{PLAYERS}{ann.pk}/change/").text
    assert 'value="2008-01-01"' in page and 'value="2007-01-01"' not in page
    rating = {"source": "fide", "rating": 1500, "known_from": "2024-01-01"}
    sent = player_form([{}], member_id="2") | {"outside_ratings-TOTAL_FORMS": 1}
    officer.post(f"{PLAYERS}add/", sent | {f"outside_ratings-0-{k}": v for k, v in rating.items()})
    assert Player.objects.get(member_id="2").outside_ratings.get().rating == 1500
    assert history("2") == "… – …"


def test_only_a_record_made_by_mistake_can_be_deleted(officer, national):
    listed = member("Cool, Ann")
    open_with(national, {listed: 1500})
    mistake = member("Dam, Bea", start=JULY)
    for player in (listed, mistake):
        officer.post(f"{PLAYERS}{player.pk}/delete/", {"post": "yes"})
    assert list(Player.objects.all()) == [listed]
