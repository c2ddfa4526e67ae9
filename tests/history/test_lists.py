import pytest

from ratings.base.models import Change
from ratings.history.removing import remove_past_date
from ratings.lists.marks import marks_on_published
from ratings.lists.models import ChangeMark, Entry, PastEntry, PastList
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.players.models import Membership, Player
from ratings.tournaments.models import Participant, Tournament
from ratings.words import Message, Refusal
from tests.builders import APRIL, JULY, OPENING, play
from tests.history.old_files import (
    KAREL,
    LOTTE,
    NADIA,
    OSCAR,
    SPRING,
    SUMMER,
    WINTER,
    figures,
    move_in,
    old_games,
    old_list,
    results,
)

Status = Entry.Status
pytestmark = pytest.mark.usefixtures("members")


def test_a_list_keeps_its_figures_and_gains_ranks_classes_and_totals(national):
    content = b"""id,name,club,rating,games,member_until
1,Lotte Aerden,301,900,12,
2,Karel Brouwels,301,1900,80,
3,Nadia Corbeel,De Pion,1900,80,
4,Ward Dumoulin,,,0,
5,Mila Elsocht,301,2100,300,2020-01-01
77,Oscar Oudaert,301,1700,,
"""
    move_in(national, ("20230101.csv", content))
    rows = figures(WINTER, "position", "rank", "rating", "games", "status", "club__code")
    assert sorted(rows) == [
        ("1", 4, 4, 900, 12, Status.PROVISIONAL, "301"),
        ("2", 1, 1, 1900, 80, Status.ESTABLISHED, "301"),
        ("3", 2, 1, 1900, 80, Status.ESTABLISHED, "de-pion"),
        ("4", 5, None, None, 0, Status.UNRATED, None),
        ("5", None, None, 2100, 300, Status.ESTABLISHED, "301"),
        ("77", 3, 3, 1700, 0, Status.ESTABLISHED, "301"),
    ]
    totals = PastList.objects.get().totals
    assert [totals[name] for name in ("members", "rated", "mean")] == [5, 4, 1600]
    assert [count for _, count in totals["classes"]] == [2, 1, 1]


def test_the_files_own_classes_and_statuses_stand(national):
    content = (
        b"id,name,rating,class,status\n1,Lotte Aerden,1900,Gold,inactive\n2,K. Brouwels,1500,,"
    )
    move_in(national, ("20230101.csv", content))
    assert figures(WINTER, "rank", "rating_class") == [("2", 1, ""), ("1", None, "Gold")]


def test_changes_follow_the_neighbouring_dates(national):
    def summer():
        return figures(SUMMER, "change", "period_games")

    move_in(national, old_list(SUMMER, {LOTTE: 1550, KAREL: 1400}, games=60))
    assert summer() == [("1", None, 0), ("2", None, 0)]
    move_in(national, old_list(WINTER, {LOTTE: 1500, KAREL: ""}, games=50))
    assert summer() == [("1", 50, 10), ("2", None, 10)]
    move_in(national, old_games(SPRING, "2023-02-01,1,2,1-0"))
    move_in(national, old_list(SPRING, {LOTTE: 1560}, games=57))
    assert (summer(), figures(SPRING, "change", "period_games")) == (
        [("1", -10, 3), ("2", None, 0)],
        [("1", 60, 1)],
    )
    move_in(national, old_list(SPRING, {LOTTE: 1540, KAREL: 1405}))
    move_in(national, old_games(SUMMER, "2023-05-01,1,2,1-0", "2023-05-02,1,A Guest,0-1"))
    assert summer() == [("1", 10, 2), ("2", -5, 1)]
    assert PastList.objects.get(date=SUMMER).totals["mean_change"] == 2.5
    remove_past_date(national, SPRING, None)
    assert summer() == [("1", 50, 2), ("2", None, 1)]


def test_removing_a_date_leaves_nothing_of_it_but_a_line_in_the_log(national):
    gone = (78, "Weg, Wies")
    move_in(national, old_list(WINTER, {OSCAR: 1700}), old_list(SPRING, {OSCAR: 1710, gone: 1200}))
    move_in(national, old_games(SPRING, "2023-02-01,77,78,1-0"))
    remove_past_date(national, SPRING, None)
    assert str(Message.from_json(Change.objects.latest("pk").what)) == (
        f"Removed 2023-04-01 from the history of {national}. Entries: 2. Games: 1. "
        "Former members who were on no other list: 1."
    )
    assert [m.objects.count() for m in (PastEntry, Tournament, Participant, Player)] == [1, 0, 0, 6]
    with pytest.raises(Refusal, match="removed already"):
        remove_past_date(national, SPRING, None)


def test_history_changes_no_member_no_rating_and_no_correction(national, members):
    play(*members[:2])
    publish(national, APRIL)
    ChangeMark.objects.all().delete()
    present = Player.objects.filter(pk__in=[each.pk for each in members])
    before = list(present.values()), list(Membership.objects.values())
    content = (
        b"id,name,club,birth_year,rating\n1,L. Aerden,9,1950,2000\n77,Oscar Oudaert,9,1940,1700"
    )
    move_in(national, ("202301.csv", content), old_games(OPENING, "2024-01-01,1,77,1-0"))

    assert (list(present.values()), list(Membership.objects.values())) == before
    assert not marks_on_published()
    assert pending_corrections(national) == []
    publish(national, JULY)
    july = national.dates.get(date=JULY).current
    assert (july.totals["games"], july.entries.count()) == (0, 5)
    assert not verify().faults


def test_an_id_that_is_now_someone_elses_is_kept_apart(national):
    earlier = (3, "Zeeman, Rik")
    files = [
        *(old_list(WINTER, {earlier: 2200}), old_list(SPRING, {earlier: 2210})),
        old_list(SUMMER, {NADIA: 1300}),
        old_games(SPRING, "2023-02-01,3,1,1-0"),
        old_games(SUMMER, "2023-06-01,3,1,0-1"),
    ]
    (note,) = move_in(national, *files).notes
    assert "list-2023-04-01.csv: Line 2: The id 3 belonged to Zeeman, Rik" in str(note)
    assert figures(SPRING, "change") + figures(SUMMER, "change") == [("3-old", 10), ("3", None)]
    assert results() == [("3-old", "1", 2), ("3", "1", 0)]
    assert move_in(national, old_list(WINTER, {earlier: 2190})).former_members == 0
    assert figures(SPRING, "change") == [("3-old", 20)]


def test_games_that_came_before_their_lists_find_their_players(national):
    outcome = move_in(national, old_games(SPRING, "2023-02-01,3,77,1-0"))
    assert "Ids that are on no list" in str(outcome.notes[0])
    assert not Participant.objects.filter(player__member_id="77")
    move_in(national, old_list(SPRING, {(3, "Zeeman, Rik"): 2200, OSCAR: 1700}))
    assert figures(SPRING, "period_games") == [("3-old", 1), ("77", 1)]


def test_a_clubs_lists_and_results_need_no_ids(national):
    lists = [
        ("202301.csv", b"name;rating\nLotte Aerden;1500\nOscar Oudaert;1700"),
        ("202304.csv", b"name;rating\nAerden, Lotte;1520\nOudaert, Oscar;1680"),
    ]
    move_in(national, *lists, old_games(SPRING, "2023-02-01,Lotte Aerden,oscar oudaert,1-0"))
    assert figures(SPRING, "change", "period_games") == [("old-1", -20, 1), ("1", 20, 1)]


def test_a_name_is_linked_only_beyond_doubt(national):
    twins = {(81, "Peeters, Jan"): 1500, (82, "Peeters, Jan"): 1600}
    move_in(national, old_list(WINTER, twins), old_list(SPRING, {(82, "Peeters, Jan"): 1600}))
    by_id = b"date,white_id,white,black,result\n2023-06-01,2,Rik Zeeman,1,1-0"
    outcome = move_in(
        national,
        old_games(WINTER, "2022-12-01,Jan Peeters,1,1-0"),
        old_games(SPRING, "2023-02-01,Jan Peeters,1,1-0"),
        ("202307.csv", by_id),
    )
    assert results() == [("Jan Peeters", "1", 2), ("82", "1", 2), ("Rik Zeeman", "1", 2)]
    assert sum("stand as guests" in str(note) for note in outcome.notes) == 2


@pytest.mark.parametrize(
    "text", ["id,name,rating\n77,Zoë Müller,1700", "white,black,result\nZoë Müller,1,1-0"]
)
def test_names_that_rest_on_a_guessed_encoding_are_shown(national, text):
    outcome = move_in(national, ("20230101.csv", text.encode("cp1252")))
    assert "Check these names: Zoë Müller." in " ".join(map(str, outcome.notes))
