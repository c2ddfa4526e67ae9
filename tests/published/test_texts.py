"""What the public reads of titles, reasons and guests that may name a hidden player."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.lists.models import Adjustment
from ratings.lists.publish.corrections import publish_corrections
from ratings.members.merging import merge_players
from ratings.players.models import Player
from ratings.players.privacy import public_text
from ratings.published.people import shown_participants
from ratings.published.texts import shown_tournament
from ratings.tournaments.models import Participant, Spelling, Tournament
from tests.builders import APRIL, entry, hide, member, play, tournament
from tests.public.pages import markup_of, text_at

pytestmark = pytest.mark.usefixtures("db", "in_may")


@pytest.fixture
def sofie():
    return member("Van den Berghe, Sofie", "70", fide_id="2001234", hidden=True)


def as_guest(event, name, fide_id=""):
    game = play(member("Lemmens, Piet"), 1500, event=event)
    guest = Participant.objects.filter(pk=game.black_id)
    guest.update(name=name, fide_id=fide_id)
    return guest


@pytest.mark.parametrize(
    ("name", "fide_id", "is_named"),
    [
        ("Vandenberghe, Sofie", "2001234", False),
        ("Ostyn, Fie", "02001234", False),
        ("SOFIE VANDEN BERGHE", "", False),
        ("Vandenberghe S.", "0", False),
        ("WFM Sofie Van den Berghe (BEL)", "", False),
        ("Van den Berghe, Sofie", "2009999", True),
        ("Van den Berghe, Karel", "", True),
        ("De Van den Berghe, Sofie", "", True),
        ("", "", False),
    ],
)
def test_a_guest_is_known_by_fide_id_or_name(client, sofie, name, fide_id, is_named):
    event = tournament()
    (shown,) = shown_participants(as_guest(event, name, fide_id)).values()
    assert shown.name == (name if is_named else "Anonymous")
    trf = markup_of(client, f"/tournaments/{event.pk}.trf")
    assert ("Anonymous" not in trf) == is_named and "2001234" not in trf


def test_a_public_namesake_keeps_their_row(client, sofie):
    game = play(member(sofie.name), sofie)
    page = text_at(client, f"/tournaments/{game.tournament_id}/")
    assert sofie.name in page and "Anonymous" in page


def test_a_surname_alone_goes_only_where_the_player_took_part(sofie):
    own, guested, other = (tournament("Match Vandenberghe-Lemmens") for _ in range(3))
    play(sofie, 1500, event=own)
    as_guest(guested, "Sofie Vandenberghe")
    play(member("Van den Berghe, Karel"), 1500, event=other)
    assert [shown_tournament(each).name for each in (own, guested, other)] == [
        *("Match […]-Lemmens", "Match […]-Lemmens", "Match Vandenberghe-Lemmens")
    ]
    assert own.name == "Match Vandenberghe-Lemmens"


def test_a_name_of_one_word_leaves_other_titles_and_guests_alone():
    member("Jan", hidden=True)
    night = tournament("Catan night Jan 2026")
    as_guest(night, "Verbeek, Jan")
    assert shown_tournament(night).name == "Catan night Jan 2026"
    as_guest(night, "JAN")
    guests = shown_participants(night.participants.filter(player=None).order_by("pk"))
    assert [each.name for each in guests.values()] == ["Verbeek, Jan", "Anonymous"]
    assert shown_tournament(night).name == "Catan night […] 2026"


@pytest.mark.parametrize(
    ("arbiter", "shown"),
    [
        ("IA Sofie Vandenberghe; Piet Maes", "IA […]; Piet Maes"),
        ("FA Van den Berghe", "FA […]"),
        ("Karel Van den Berghe", "Karel Van den Berghe"),
        ("Sofie Vandenberghe (2001234)", "[…] ([…])"),
    ],
)
def test_an_arbiter_who_did_not_play(sofie, arbiter, shown):
    assert shown_tournament(tournament(arbiter=arbiter)).arbiter == shown


def test_every_name_that_they_went_by_is_blotted(sofie):
    text = "Fie Ostyn, then Sophie Vdb, then Sofie Claeys, then Zofia Bergowa."
    assert public_text(text) == text
    merge_players(sofie, member("Ostyn, Fie"), "One person")
    Spelling.objects.create(player=sofie, name_key="sophie vdb")
    Participant.objects.filter(pk=play(sofie, 1500).white_id).update(name="Claeys, Sofie")
    as_guest(tournament(), "Bergowa, Zofia", sofie.fide_id)
    assert public_text(text) == "[…], then […], then […], then […]."


def test_a_reason_loses_the_surname_of_whoever_it_corrected(client, cast):
    cast.won.white_score, cast.won.black_score = 0, 2
    cast.won.save()
    Adjustment.objects.create(
        rating_list=cast.national, date=APRIL, player=cast.an, games=200, reason="Maes, not Ostyn"
    )
    publish_corrections(cast.national, "Maes won, says Ostyn", None)
    for each in (cast.bert, member("Ostyn, Fie")):
        hide(each)
    for address in ("/lists/national/2024-04-01/?edition=1", "/api/v1/lists/national/editions/"):
        page = client.get(address)
        text = page.json()["results"][0]["reason"] if "api" in address else page.text
        assert "[…] won, says Ostyn" in text
    assert "Reason: […], not Ostyn" in text_at(client, "/players/1/national/2024-04-01/")


def test_a_reason_keeps_the_surname_of_someone_whom_it_left_as_they_were(client, cast):
    Adjustment.objects.create(
        rating_list=cast.national, date=APRIL, player=cast.an, games=200, reason="Recount"
    )
    publish_corrections(cast.national, "As Claes noticed", None)
    hide(cast.dirk)
    assert "As Claes noticed" in text_at(client, "/lists/national/")


def test_a_search_finds_only_what_is_shown(client, sofie):
    tournament("Sofie Vandenberghe Cup", place="Gent", announced=True)
    tournament("Blitz", place="At S. Vandenberghe's", announced=True)
    namesake = tournament("Karel Vandenberghe Memorial", announced=True)

    def found(text):
        page = client.get("/tournaments/", {"q": text}).context["tournaments"]
        api = client.get("/api/v1/tournaments/", {"q": text}).json()["results"]
        return [each.name for each, _state in page], [each["name"] for each in api]

    assert found("denberg") == ([namesake.name], [namesake.name])
    assert found("sofie") == found("e cup") == ([], [])
    assert found("cup") == (["[…] Cup"], ["[…] Cup"])
    assert found("gent") == (["[…] Cup"], [])


def test_teams_that_are_blotted_alike_stay_two_teams(client, sofie):
    game = play(member("Aerts, Bo"), member("Maes, Jo"))
    for side, team in ((game.white_id, "Sofie Vandenberghe"), (game.black_id, "S. Vandenberghe")):
        Participant.objects.filter(pk=side).update(team=team)
    lines = markup_of(client, f"/tournaments/{game.tournament_id}.trf").splitlines()
    assert [line[4:36].strip() for line in lines if line[:3] == "013"] == ["1 [...]", "2 [...]"]


def test_staff_and_the_organiser_read_the_texts_as_written(cast, officer, owner, outsider):
    Tournament.objects.filter(pk=cast.winter.pk).update(
        name="Bert Maes Cup", arbiter="Bert Maes", organiser=owner.user.organiser
    )
    hide(cast.bert)
    address = f"/tournaments/{cast.winter.pk}.trf"
    for client, arbiter in ((officer, "Bert Maes"), (owner, "Bert Maes"), (outsider, "[...]")):
        assert f"102 {arbiter}" in markup_of(client, address).splitlines()
    assert outsider.get(address)["Content-Disposition"] == 'attachment; filename="cup.trf"'
    sheet = entry(cast.national, APRIL, cast.an)
    assert "Bert Maes Cup" in text_at(officer, f"/admin/lists/entry/{sheet.pk}/change/")


def test_queries_grow_with_neither_the_hidden_nor_the_titles(client, sofie):
    def queries():
        markup_of(client, "/tournaments/?page=1")
        with CaptureQueriesContext(connection) as made:
            markup_of(client, "/tournaments/")
        return len(made)

    tournament("Sofie Vandenberghe Cup", announced=True)
    few = queries()
    Player.objects.bulk_create(
        Player(member_id=f"h{n}", name=f"Hidden{n}, Ann", hidden=True) for n in range(300)
    )
    for number in range(20):
        tournament(f"Ann Hidden{number} Cup", announced=True)
    assert queries() == few
    for number in range(20):
        tournament(f"Match Hidden{number}-Lemmens", announced=True)
    assert queries() == few + 1
