from datetime import date

import pytest

from ratings.lists.compute.entries import sheet_of
from ratings.lists.models import RatingList
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play, tournament


@pytest.fixture
def ann(national):
    player = member("Aerts, Ann")
    open_with(national, {player: {"rating": 2000, "games": 400}})
    return player


def test_new_rules_apply_from_the_first_unpublished_date(national, ann):
    play(ann, 2000)
    publish(national, APRIL)
    set_list("national", rules="kbsb-practice")
    publish(national, JULY)
    assert [entry(national, day, ann).edition.rule_set for day in (APRIL, JULY)] == [
        "kbsb",
        "kbsb-practice",
    ]
    assert verify().pending == []


def test_a_change_of_rule_set_carries_ratings_over_and_assigns_classes_afresh(national, ann):
    set_list("national", rules="harkness", valid_from=OCTOBER)
    publish(national, OCTOBER)
    july, october = entry(national, JULY, ann), entry(national, OCTOBER, ann)
    assert (july.rating_class, october.rating_class.lower()) == ("A", "expert")
    assert (october.rating, october.games) == (2000, 400)


def test_the_other_belgian_preset_keeps_the_class_until_july(national, ann):
    """A loss takes her under class A's limit, but art. 10 d holds the class."""
    play(ann, 2000, 0)
    set_list("national", rules="kbsb-practice")
    publish(national, JULY)
    april, july = entry(national, APRIL, ann), entry(national, JULY, ann)
    assert april.rating < 2000
    assert (april.rating_class, july.rating_class) == ("A", "B")


def test_a_draft_goes_with_the_calendar_that_it_was_made_for(national, ann):
    compute_draft(national)
    set_list("national", calendar="yearly")
    assert [str(each.date) for each in national.dates.all()] == ["2024-01-01"]


def test_an_option_changes_alone(national):
    set_list("national", options={"class_month": "1"})
    set_list("national", options={"inactive_months": "24"})
    rules = national.rules_on(APRIL)
    assert (rules.name, rules.class_month, rules.inactive_months) == ("kbsb", 1, 24)


def test_two_lists_rate_one_category_each_on_its_calendar(national, ann):
    monthly = set_list("monthly", rules="kbsb-practice", calendar="monthly")
    open_with(monthly, {ann: {"rating": 2000, "games": 400}})
    play(ann, 2000)
    assert (len(publish(monthly, APRIL)), len(publish(national, APRIL))) == (3, 1)
    assert entry(monthly, date(2024, 3, 1), ann).rating == 2006
    assert entry(national, APRIL, ann).rating == 2008


def test_a_list_that_opens_later_does_not_rate_history_again(national, ann):
    play(ann, 2000)
    later = set_list("later")
    open_with(later, {ann: 2008}, day=APRIL)
    publish(later, JULY)
    assert entry(later, JULY, ann).period_games == 0


def test_an_event_is_rated_whole_where_the_rules_say_so(national, ann):
    set_list("national", rules="harkness")
    play(ann, 2100, 1, event=tournament(end=date(2024, 4, 20)))
    publish(national, JULY)
    assert [entry(national, day, ann).rating for day in (APRIL, JULY)] == [2000, 2100]


def test_fide_rates_an_event_with_the_list_of_its_first_day(national, ann):
    set_list("national", rules="fide", calendar="monthly")
    play(ann, 2000, day=date(2024, 1, 5))
    event = tournament("Turn of the month", date(2024, 1, 28), date(2024, 2, 4))
    play(ann, 2000, day=date(2024, 2, 3), event=event)
    national.refresh_from_db()
    publish(national, date(2024, 3, 1))
    # 2010 against 2000 would expect 0.51, but the event began when both had 2000.
    assert entry(national, date(2024, 3, 1), ann).edition.totals["games"] == 1
    assert sheet_of(entry(national, date(2024, 3, 1), ann)).lines[0].own_rating == 2000


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rules": "glicko"}, "Choose from: kbsb, kbsb-practice"),
        ({"options": {"colour": "red"}}, "no option “colour”"),
        ({"calendar": "daily"}, "monthly, quarterly, half-yearly, yearly"),
        ({"rules": "kbsb", "valid_from": date(2024, 5, 1)}, "not a rating date"),
        ({"category": "blitz"}, "keeps its category"),
    ],
)
def test_a_mistake_is_refused_and_stores_nothing(national, ann, given, cause):
    with pytest.raises(Refusal, match=cause):
        set_list("national", name="Renamed", **given)
    assert RatingList.objects.get().name == "National"
