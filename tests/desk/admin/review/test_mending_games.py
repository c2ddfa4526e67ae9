"""Every confirmation about a game is true of what is stored."""

import re

import pytest

from ratings.base.models import Mail
from ratings.desk.kit.pages import url_of
from ratings.lists.publish.publishing import publish
from ratings.tournaments.amending import correct_result
from ratings.tournaments.models import Dispute, Game
from ratings.tournaments.voiding import void_tournament
from tests.builders import APRIL, play, tournament
from tests.desk.steps import hidden, path_of, press
from tests.pages import text_of
from tests.reports.sending import accepted, standing

pytestmark = pytest.mark.slow

DRAW, BLACK_WINS = ({"result": at, "reason": "The sheet"} for at in (1, 2))


@pytest.fixture
def game(members):
    """Lotte beats Karel in round 1. Nadia draws with Ward there, and plays Karel in round 2."""
    lotte, karel, nadia, ward = members
    first = play(lotte, karel, round=1)
    play(nadia, ward, 1, round=1), play(nadia, karel, round=2)
    return first


@pytest.fixture
def dispute(game):
    return Dispute.objects.create(game=game, name="Karel", email="k@example.org", text="I won")


@pytest.mark.parametrize("way", ["game", "player"])
def test_a_second_game_in_one_round_is_stored_only_after_its_warning(officer, members, game, way):
    lotte, _, nadia, ward = members
    url = url_of(game, "move") if way == "game" else url_of(lotte, "move_games")
    move = {"wrong": lotte.pk, "games": game.pk, "player": nadia.pk, "reason": "Sisters"}
    page = press(officer, url, **move)
    assert "Corbeel, Nadia (3) already plays in round 1 of" in text_of(page)
    assert "round 2" not in text_of(page) and "Move it all the same" in page.text
    tick = {"same_round": re.search(r'name="same_round" value="([^"]+)"', page.text)[1]}
    other = press(officer, url, **move | tick | {"player": ward.pk})
    assert "Dumoulin, Ward (4) already plays in round 1" in text_of(other)
    assert standing()[0] == ("1", "2", 2)

    page = press(officer, url, **move | tick)
    assert "Games moved to Corbeel, Nadia (3): 1." in text_of(page)
    assert standing()[0] == ("3", "2", 2)


def test_a_move_to_someone_who_is_free_that_round_needs_no_tick(officer, members, game):
    lotte, _, nadia, _ = members
    url = url_of(Game.objects.get(round=2), "move")
    move = {"wrong": nadia.pk, "player": lotte.pk, "reason": "Sisters"}
    assert "Games moved to Aerden, Lotte (1): 1." in text_of(press(officer, url, **move))
    assert "no longer in this game" in text_of(press(officer, url, **move))


@pytest.mark.parametrize("way", ["game", "player"])
def test_a_board_game_moves_whole_and_counts_once(officer, members, way):
    rows = ("2024-02-10,1,1,3", "2024-02-10,1,2,1", "2024-02-10,1,3,2")
    accepted(*rows, header="date,game,player,place")
    lotte, ward = members[0], members[3]
    url = url_of(lotte, "move_games")
    (key,) = re.findall(r'name="games" value="(\d+)"', officer.get(url).text)
    url = url_of(Game.objects.get(pk=key), "move") if way == "game" else url
    page = press(officer, url, wrong=lotte.pk, games=key, player=ward.pk, reason="Mixed up")
    assert "Games moved to Dumoulin, Ward (4): 1." in text_of(page)
    assert [Game.objects.of_players(each.pk).count() for each in (lotte, ward)] == [0, 2]


def test_a_result_is_not_corrected_from_a_form_that_is_out_of_date(officer, game):
    url = url_of(game, "correct")
    shown = hidden(officer.get(url), "shown")
    assert "The result is corrected." in text_of(press(officer, url, **DRAW, **shown))
    assert "on record already" in text_of(press(officer, url, **DRAW, **shown))
    assert "was not saved" in text_of(press(officer, url, **BLACK_WINS, **shown))
    assert standing()[0] == ("1", "2", 1)


def test_a_withdrawn_game_is_not_corrected(officer, game):
    Game.objects.update(dropped=True)
    assert url_of(game, "correct") not in officer.get(url_of(game)).text
    assert "was withdrawn" in text_of(press(officer, url_of(game, "correct"), **DRAW))
    assert Game.objects.get(pk=game.pk).white_score == 2


@pytest.mark.parametrize("kind", ["game", "tournament"])
def test_voiding_and_restoring_twice(officer, game, kind):
    record = game if kind == "game" else game.tournament
    first, second = (press(officer, url_of(record, "void"), reason=why) for why in ("Fixed", "No"))
    assert f"The {kind} is void." in text_of(first)
    assert "It was void already, for this reason: Fixed" in text_of(second)
    first, second = (press(officer, url_of(record, "restore")) for _ in range(2))
    assert f"The {kind} was not void." not in text_of(first)
    assert f"The {kind} was not void." in text_of(second)


def test_a_restored_game_of_a_void_tournament_is_not_said_to_count(officer, game):
    press(officer, url_of(game, "void"), reason="Fixed")
    void_tournament(game.tournament, "Never held", None)
    page = press(officer, url_of(game, "restore"))
    assert "It does not count, because its tournament is void." in text_of(page)


def test_linking_a_guest_twice(officer, members):
    url = url_of(play(members[0], 1700).black, "link")
    said = [text_of(press(officer, url, player=members[at].pk)) for at in (1, 1, 2)]
    assert "now belong to Brouwels, Karel (2)" in said[0]
    assert "belonged to Brouwels, Karel (2) already" in said[1]
    assert "is a member already" in said[2]
    assert standing() == [("1", "2", 2)]


def test_played_games_are_counted_without_forfeits_and_void_games(officer, game):
    correct_result(game, 2, 0, None, played=False)
    Game.objects.filter(round=2).update(void_reason="Fixed")
    text = text_of(officer.get(url_of(game.tournament)))
    assert "Games: 3 " in text and "Played games that count: 1 " in text


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("action", ["correct", "void"])
def test_mending_a_game_leads_back_to_its_dispute(officer, national, game, dispute, action, rated):
    if rated:
        publish(national, APRIL)
    url = re.search(f'href="({url_of(game, action)}[^"]*)"', officer.get(url_of(dispute)).text)[1]
    assert f'href="{url_of(dispute)}">Cancel' in officer.get(url).text
    page = officer.post(url, BLACK_WINS, follow=True)
    assert path_of(page) == url_of(dispute)
    assert ("0-1" if action == "correct" else "void: The sheet") in text_of(page)
    assert (">See the corrections</a>" in page.text) == rated
    assert url_of(dispute) in officer.get(url_of(game)).text


def test_a_second_answer_is_handed_back_unsent(officer, dispute):
    url = url_of(dispute, "answer")
    said = [text_of(press(officer, url, answer=text)) for text in ("Yes.", "Yes.", "Surely not.")]
    assert "in the outbox for k@example.org." in said[0]
    assert "had been answered already" in said[1]
    assert "Your answer, which was not sent Surely not." in said[2]
    assert Dispute.objects.get().answer == "Yes."


def test_an_answer_that_cannot_be_mailed_says_so(officer, dispute, settings):
    settings.EMAIL_BACKEND = "federation.mail_log.EmailBackend"
    page = press(officer, url_of(dispute, "answer"), answer="Yes.")
    assert "this site sends no mail. Pass it on to k@example.org." in text_of(page)


def test_a_dispute_says_that_its_mail_was_discarded(officer, dispute):
    assert "not in the outbox" not in text_of(officer.get(url_of(dispute)))
    press(officer, url_of(dispute, "answer"), answer="Yes.")
    press(officer, url_of(Mail.objects.get(), "discard"))
    assert "It is not in the outbox." in text_of(officer.get(url_of(dispute)))


def test_answering_a_deleted_dispute(officer, dispute):
    url = url_of(dispute, "answer")
    dispute.delete()
    assert "no longer exists" in text_of(press(officer, url, answer="Yes."))


def test_a_tournament_is_added_once(officer):
    sent = {"name": "Open", "category": "standard", "start": "2024-09-01", "end": "2024-09-02"}
    pages = [press(officer, "/admin/tournaments/tournament/add/", **sent) for _ in range(2)]
    assert ["on record already" in page.text for page in pages] == [False, True]


def test_days_that_games_have_fixed_meanwhile_are_not_said_to_be_saved(officer, members):
    event = tournament()
    opened = hidden(officer.get(url_of(event)), "opened_as")
    play(*members[:2], event=event)
    sent = {"name": event.name, "category": "standard", "start": "2024-03-01", "end": "2024-03-01"}
    assert "was not saved" in text_of(press(officer, url_of(event), **sent, **opened))
