"""Erasing, hiding and merging, before and after a history comes in."""

import pytest
from django.apps import apps

from ratings.base.models import Upload
from ratings.history.removing import remove_past_date
from ratings.members.erasing.person import erase_guest, erase_person
from ratings.members.merging import merge_players, undo_merge
from ratings.players.models import Player
from tests.history.old_files import (
    LOTTE,
    OSCAR,
    SPRING,
    WINTER,
    figures,
    move_in,
    old_games,
    old_list,
    results,
    zipped,
)

pytestmark = pytest.mark.usefixtures("members")


def tables_with(word):
    ours = (model for model in apps.get_models() if model.__module__.startswith("ratings."))
    return [each.__name__ for each in ours if word in str(list(each.objects.values())).lower()]


@pytest.mark.parametrize("who", [OSCAR, (3, OSCAR[1])], ids=["own id", "reused id"])
def test_an_old_file_brings_no_erased_name_back(national, who):
    files = [
        old_list(SPRING, {who: 1700, LOTTE: 1500}),
        old_games("Oscar Oudaert 202304.csv", "2023-02-01,Oscar Oudaert,1,1-0", event=""),
    ]
    move_in(national, *files)
    oscar = Player.objects.get(name=OSCAR[1])
    erase_person(oscar, "Asked for it")
    assert tables_with("oudaert") == []

    remove_past_date(national, SPRING, None)
    move_in(national, *files, old_list(WINTER, {(99, "Oscar OUDAERT"): 1650}))
    assert tables_with("oudaert") == []
    assert figures(SPRING, "period_games") == [(oscar.member_id, 1), ("1", 1)]
    assert figures(WINTER, "rating", "player__erased") == [("99", 1650, True)]


def test_an_erased_guest_stays_erased(national):
    game = "2023-02-01,Gust Gasthuys,1,1-0"
    move_in(national, old_games(SPRING, game, event="Match Gasthuys Gust - Lotte"))
    erase_guest("Gasthuys, Gust", "Asked for it")
    move_in(
        national, old_games(SPRING, game, "2023-02-02,1,2,1-0", event="Match Gasthuys Gust - Lotte")
    )
    assert tables_with("gasthuys") == []
    assert results() == [("", "1", 2), ("1", "2", 2)]


def test_erasing_deletes_an_upload_that_has_the_name_in_a_zip_within_it(members):
    apart = b"last_name,id,first_name,rating\nAerden,401,Lotte,1500\nAerden,1,L,1500"
    naming, other = (
        Upload.store(
            *zipped("all.zip", ("a.txt", b"-"), zipped("202301.zip", ("list.csv", content)))
        )
        for content in (apart, old_list(WINTER, {OSCAR: 1700})[1])
    )
    erase_person(members[0], "Asked for it")
    assert dict(Upload.objects.values_list("pk", "erased")) == {naming.pk: True, other.pk: False}


def test_a_hidden_member_is_hidden_under_an_old_id_too(national, members):
    Player.objects.filter(pk=members[0].pk).update(hidden=True)
    move_in(national, old_list(WINTER, {(401, "Lotte Aerden"): 1500, OSCAR: 1400}))
    assert figures(WINTER, "player__hidden") == [("401", True), ("77", False)]


def test_a_merge_can_be_undone_whether_history_came_before_or_after_it(national, members):
    move_in(national, old_list(WINTER, {OSCAR: 1700}), old_games(WINTER, "2022-12-01,77,2,1-0"))
    oscar = Player.objects.get(member_id="77")
    merge_players(members[0], oscar, "One person")
    move_in(national, old_list(SPRING, {LOTTE: 1720}), old_games(SPRING, "2023-02-01,77,3,1-0"))
    assert figures(SPRING, "change", "period_games") == [("1", 20, 1)]
    undo_merge(oscar, "Two after all")
    assert results() == [("77", "2", 2), ("77", "3", 2)]
    assert figures(WINTER, "rating") == [("77", 1700)]
    assert figures(SPRING, "change", "period_games") == [("1", None, 0)]
