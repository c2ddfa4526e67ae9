"""The lab on imported history, and across the day of the move. Elo's K is 32."""

from datetime import date

import pytest
from django.core.management import CommandError

from ratings.engine.registry import make_rules
from ratings.lab.past import Past
from ratings.lab.replaying import always, own_rules
from ratings.lab.studies.health import study_health
from ratings.lab.studies.replay import study_replay
from ratings.lists.publish.publishing import publish
from ratings.members.merging import merge_players
from ratings.tournaments.models import Game
from tests.builders import APRIL, OPENING, member, open_with, play
from tests.lab.commands import compare_rules
from tests.lab.simulation import rows_of, said
from tests.past_builders import former_member, past_game, past_list

WINTER, SPRING, SUMMER = date(2023, 1, 1), date(2023, 4, 1), date(2023, 7, 1)


@pytest.fixture
def moved(national):
    """Ann beats Bob before the move, and draws on both sides of it. The old lists are arbitrary."""
    ann, bob = member("Aerts, Ann"), member("Bos, Bob")
    open_with(national, {ann: 1900, bob: 1500})
    past_list(national, WINTER, {ann: 1600, bob: 1600})
    past_game(national, SPRING, ann, bob, 2, day=date(2023, 2, 1))
    past_list(national, SPRING, {ann: 1800, bob: 1600})
    past_game(national, OPENING, ann, bob, 1, day=date(2023, 12, 1))
    play(ann, bob, 1)
    publish(national, APRIL)
    return ann, bob


def curves(national, player, start=date.min):
    """The player's rating on each date, as published and under `elo`."""
    steps = Past.of(national, start).replay([own_rules, always(make_rules("elo"))], start)
    return [
        tuple(int(each.ratings[each.inputs.players == player.pk].sum()) for each in tried)
        for _, tried in steps
    ]


def test_other_rules_run_on_across_the_move(national, moved):
    # A win is +16. Then 32 × (0.5 − 0.546) and 32 × (0.5 − 0.543) each round to −1.
    assert curves(national, moved[0]) == [(1600, 1600), (1800, 1616), (1900, 1615), (1890, 1614)]


def test_a_later_start_goes_on_from_the_published_list(national, moved):
    # 32 × (0.5 − 0.760) = −8, and 32 × (0.5 − 0.743) = −8.
    assert curves(national, moved[0], SUMMER) == [(1900, 1792), (1890, 1784)]


def test_the_lists_own_rule_set_is_not_the_published_history(national, moved):
    steps = list(Past.of(national).replay([always(make_rules("kbsb"))]))
    assert [each.ratings.tolist() for each in (steps[1][0], *steps[1][1])] == [
        [1800, 1600],
        [1612, 1588],  # K is 24 after 100 games.
    ]


def test_a_player_starts_from_the_list_unless_they_played_before_it(national, moved):
    listed, playing = former_member("Claes, Cis", "71"), former_member("Dos, Dee", "72")
    past_game(national, SUMMER, playing, 1500, 2, day=date(2023, 5, 1))
    past_list(national, SUMMER, {moved[0]: 1800, moved[1]: 1600, listed: 2100, playing: 2200})
    # Neither is on the opening list. They keep their standing until the lists computed here.
    assert curves(national, listed)[1:] == [(0, 0), (2100, 2100), (2100, 2100), (0, 0)]
    assert curves(national, playing)[2] == (2200, 1516)


def test_a_list_without_its_games_starts_all_rules_again_and_says_so(national, moved):
    past_list(national, SUMMER, {moved[0]: 1700, moved[1]: 1700})
    assert curves(national, moved[0])[2:4] == [(1700, 1700), (1900, 1700)]
    notes = study_replay(Past.of(national), [make_rules("elo")], date.min).sections[0].notes
    assert "games were not imported: 1, the last of 2023-07-01" in str(notes[-1])


def test_games_without_their_list_are_rated_and_void_ones_are_not(national, moved):
    past_game(national, SUMMER, *moved, 0, day=date(2023, 5, 1))
    void = past_game(national, SUMMER, *moved, 2, day=date(2023, 5, 2))
    Game.objects.filter(pk=void.pk).update(void_reason="Never played")
    assert curves(national, moved[0])[2] == (1800, 1599)  # 32 × −0.546


def test_a_merged_record_is_the_same_person(national):
    ann, bob, earlier = member("Aerts, Ann"), member("Bos, Bob"), former_member("Aerts, A.", "71")
    open_with(national, {ann: 1900, bob: 1500})
    past_list(national, WINTER, {earlier: 1600, bob: 1600})
    past_game(national, OPENING, earlier, bob, 2, day=date(2023, 2, 1))
    merge_players(ann, earlier, "One person")
    assert curves(national, ann) == [(1600, 1600), (1900, 1616)]


def test_compare_rules_scores_a_span_of_both_kinds(moved):
    def scores(*flags):
        return compare_rules(*flags, "published")[0].splitlines()[1]

    # A win at 0.5, and draws at 0.76 and 0.92: ln 2, −½ ln(0.76 × 0.24) and −½ ln(0.92 × 0.08).
    assert scores() == "published,3,0.949493,0.164667"
    assert scores("--until", "2023-12-31") == "published,1,0.693147,0.25"
    assert scores("--score-from", "2024-01-01", "--until", "2024-01-01").endswith("0.850777,0.0676")
    # The leader only ever drew, so the best curve is flat.
    assert scores("--fit-scale") == "published,3,0.693147,0.083333"
    with pytest.raises(CommandError, match="No list was published between"):
        scores("--until", "2020-01-01")


def test_published_games_are_scored_also_where_other_rules_have_no_rating(national, moved):
    newcomer = former_member("Claes, Cis", "71")
    past_game(national, SUMMER, newcomer, moved[1], 2, day=date(2023, 5, 1))
    past_list(national, SUMMER, {moved[0]: 1800, moved[1]: 1600, newcomer: 1800})
    past_game(national, OPENING, newcomer, moved[1], 2, day=date(2023, 8, 1))
    games = [
        compare_rules(*flags, "published", "kbsb")[0].splitlines()[2].split(",")[1]
        for flags in ([], ["--published-games"])
    ]
    assert games == ["3", "4"]


def test_health_takes_in_the_imported_lists(national, moved):
    document = study_health(Past.of(national))
    assert [row["mean"] for row in rows_of(document, "drift")] == [1600, 1700, 1700, 1700]
    assert [row["date"] for row in rows_of(document, "points_by_list")] == [str(APRIL)]


def test_a_history_needs_no_computed_list(national):
    ann, bob = former_member("Aerts, Ann", "1"), former_member("Bos, Bob", "2")
    past_list(national, WINTER, {ann: 1600, bob: 1600})
    past_game(national, SPRING, ann, bob, 2, day=date(2023, 2, 1))
    assert curves(national, ann) == [(1600, 1600), (1600, 1616)]
    assert "Imported lists are left out" in " ".join(said(study_health(Past.of(national))))
