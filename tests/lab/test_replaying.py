import random
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from ratings.engine.registry import make_rules
from ratings.lab.past import Past
from ratings.lab.replaying import always, own_rules
from ratings.lists.compute.entries import read_standings
from ratings.lists.models import RatingList
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from tests.builders import APRIL, JULY, OCTOBER, OPENING, member, open_with, play, tournament
from tests.lab.commands import compare_rules

JANUARY = date(2025, 1, 1)


def eventful_year(*lists, rest_days=0):
    """Juniors, a newcomer, guests, events across rating dates, an adjustment and a merge."""
    luck = random.Random(1)
    players = [member(f"Player {n}", birth_year=2009 if n % 2 else 1970) for n in range(8)]
    double, survivor = players[0], member("Player, Again")
    for rating_list in lists:
        open_with(rating_list, {each: 1700 + 60 * n for n, each in enumerate(players[:-1])})
        rating_list.adjustments.create(player=players[2], date=JULY, rating=2111, reason="Appeal")
    for day in (APRIL, JULY, OCTOBER, JANUARY):
        if day == OCTOBER:
            merge_players(survivor, double, "One person")
            players[0] = survivor
        for first in (day - timedelta(50), day - timedelta(4)):
            event = tournament(f"Open of {first}", first, first + timedelta(8))
            for _ in range(15):
                sides = luck.sample([*players, 1900], 2)
                played_on = first + timedelta(luck.randrange(rest_days, 9))
                play(*sides, luck.randrange(3), played_on, event)
        for rating_list in lists:
            publish(rating_list, day)


def assert_gives(replayed, rating_list):
    for rated, edition in zip(replayed, Past.of(rating_list).editions, strict=True):
        players, published = read_standings(edition)
        assert rated.inputs.players.tolist() == players.tolist()
        for column in ("rating", "games"):
            figures = getattr(rated.outcome.after, column)
            assert figures.tolist() == getattr(published, column).tolist(), (rated.date, column)


def test_own_rules_give_the_published_ratings_also_when_they_changed(national):
    set_list("national", rules="fide", valid_from=JULY)
    eventful_year(national)

    # An option that moves no rating makes each list follow from the replay's own last one.
    def in_disguise(rules):
        return replace(rules, inactive_months=500)

    steps = list(Past.of(national).replay([own_rules, in_disguise]))
    assert [published.inputs.rules.name for published, _ in steps] == ["kbsb"] * 2 + ["fide"] * 3
    assert any(published.inputs.period.games.white_k.any() for published, _ in steps)
    assert_gives([own for _, (own, _) in steps], national)
    assert_gives([disguised for _, (_, disguised) in steps], national)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("own", "other", "start"),
    [
        ("kbsb", "fide", None),
        ("fide", "kbsb", None),
        ("kbsb", "fide", OCTOBER),
        ("kbsb", "glicko2-age", None),
    ],
)
def test_other_rules_give_what_a_list_under_them_published(national, own, other, start):
    set_list("national", rules=own)
    set_list("twin", rules=own if start else other, category="standard", calendar="quarterly")
    set_list("twin", rules=other, valid_from=start)
    twin = RatingList.objects.get(slug="twin")
    national.refresh_from_db()
    # A replay moves no game to another period, so play begins only after the rating date.
    eventful_year(national, twin, rest_days=4)

    steps = list(Past.of(national).replay([always(make_rules(other))], start or OPENING))
    earlier = [published for published, _ in Past.of(national).replay()][: -len(steps)]
    assert_gives([*earlier, *(tried for _, [tried] in steps)], twin)
    assert steps[-1][0].ratings.tolist() != steps[-1][1][0].ratings.tolist()


def test_compare_rules_prints_the_scores(club):
    output, remarks = compare_rules("published", "harkness", "kbsb:cap=100,classes=A:1,B:0")
    # With 17.5 out of 20 and an expected p, the log loss is −0.875 ln p − 0.125 ln(1 − p), and
    # the Brier score 0.75 (1 − p)² + 0.25 (p − 0.5)². Here p is 0.76, 0.70 and 0.64.
    assert output.splitlines() == [
        "rules,games,log_loss,brier",
        "published,20,0.418522,0.0601",
        "harkness,20,0.462587,0.0775",
        '"kbsb:cap=100,classes=A:1,B:0",20,0.518208,0.1021',
    ]
    assert "too few tournaments to tell “harkness” from “published”" in remarks


def test_compare_rules_scores_a_short_history_and_gives_no_verdict(national):
    ann, bob = member("Aerts, Ann"), member("Bos, Bob")
    open_with(national, {ann: 1700, bob: 1700})
    play(ann, bob, 2)
    publish(national, APRIL)
    output, remarks = compare_rules("kbsb", "fide")
    assert output.splitlines()[1:] == ["kbsb,1,0.693147,0.25", "fide,1,0.693147,0.25"]
    assert remarks.startswith("There are too few games")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["glicko"], "no rule set “glicko”"),
        (["kbsb:floor"], "KEY=VALUE"),
        (["kbsb:floor=low"], "floor cannot be “low”"),
        (["--from", "2024-07-01", "kbsb"], "too few games"),
        (["--from", "2030-01-01", "kbsb"], "The latest list is of 2024-07-01"),
    ],
)
def test_compare_rules_refuses(club, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        compare_rules(*arguments)


def test_a_list_without_history_is_refused(national):
    with pytest.raises(CommandError, match="no published period"):
        compare_rules("kbsb")
