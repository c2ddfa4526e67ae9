from datetime import date
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command

from ratings.desk.admin.lists.options_form import OptionsForm
from ratings.desk.kit.pages import url_of
from ratings.engine.registry import make_rules, rule_set_names
from ratings.lists.compute.live import live_rating
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.in_force import latest_edition
from ratings.lists.models import Adjustment, RatingList
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.adjusting import withdraw_adjustment
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.rule_effect import effect_of
from ratings.lists.settings.setup import set_list
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play
from tests.desk.steps import CORRECTIONS, filled_in, path_of, press, publish_corrections
from tests.pages import text_of
from tests.shared import shared_path

pytestmark = pytest.mark.slow

FIDE = make_rules("fide")
FIDE_2024 = ConversionLine(1000, 1400, 2000)


def options(name, **changed):
    form = OptionsForm(rules=make_rules(name), dates=[])
    shown = {field.name: field.value() for field in form if field.value() is not False}
    return shown | {f"option_{key}": value for key, value in changed.items()}


def try_rules(officer, rating_list, name, day, **changed):
    url = url_of(rating_list, "rules") + f"?rules={name}"
    return press(officer, url, day=str(day), **options(name, **changed))


def send(officer, page, **typed):
    return press(officer, path_of(page), **filled_in(page) | typed)


def in_force():
    return list(Adjustment.objects.filter(withdrawn=False).values_list("rating", flat=True))


@pytest.fixture
def low(national):
    low, high = member("Low"), member("High")
    open_with(national, {low: 1200, high: 2100})
    return low


@pytest.mark.parametrize("name", rule_set_names())
def test_the_form_gives_each_rule_set_back_as_it_showed_it(name):
    form = OptionsForm(options(name), rules=make_rules(name), dates=[])
    assert form.is_valid() and form.cleaned_data["rules"] == make_rules(name)


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"k": 0}, "greater than or equal to 1"),
        ({"classes": "Master 2200"}, "“Master 2200” is not a class."),
        ({"floor": 2300}, "“Withdraw a rating under” cannot be more than “Highest first rating”"),
    ],
)
def test_a_wrong_option_is_named(officer, national, changed, message):
    assert message in text_of(try_rules(officer, national, "fide", "", **changed))
    assert national.rules_on(OCTOBER).name == "kbsb"


def test_before_the_first_list_rules_are_simply_set(officer, national):
    try_rules(officer, national, "fide", "", k=25, classes="Top: 2000\r\nRest: 0")
    assert national.rules.get().make() == make_rules(
        "fide", {"k": 25, "classes": "Top:2000,Rest:0"}
    )


def test_the_line_is_fides_own_of_2024():
    ratings = np.array([0, 1000, 1001, 1500, 1999, 2000, 2400], np.int32)
    assert FIDE_2024.convert(ratings).tolist() == [0, 1400, 1401, 1700, 1999, 2000, 2400]


def test_the_effect_comes_first_and_converting_twice_converts_once(officer, national, low):
    page = try_rules(officer, national, "fide", APRIL)
    assert "With a rating 2 1 2 Ratings withdrawn 1 0" in text_of(page)
    assert "1200 becomes 1400, and nothing changes from 2000" in text_of(page)
    assert national.rules_on(APRIL).name == "kbsb"
    for _ in range(2):
        send(officer, officer.get(path_of(page)), reason="New scale")
    assert list(Adjustment.objects.values_list("rating", "moment")) == [(1400, "before")]

    page = send(officer, page, old=1000, **{"try": ""})
    assert "Mean rating 1650 2100 1810" in text_of(page) and in_force() == [1400]
    send(officer, page)
    assert in_force() == [1520]
    publish(national, APRIL)
    change_rules(national, FIDE, APRIL, None, FIDE_2024, "New scale")
    assert entry(national, APRIL, low).rating == 1520 and pending_corrections(national) == []


def test_calling_a_change_off_withdraws_its_conversion(officer, national, low):
    change_rules(national, FIDE, APRIL, None, FIDE_2024, "New scale")
    press(officer, url_of(national.rules.get(valid_from=APRIL), "cancel"))
    assert (in_force(), national.rules_on(APRIL).name) == ([], "kbsb")


def test_a_rating_that_an_officer_set_is_not_converted(national, low):
    national.adjustments.create(date=APRIL, player=low, moment="before", rating=1450, reason="Why")
    assert change_rules(national, FIDE, APRIL, None, FIDE_2024, "New scale") == 0
    assert in_force() == [1450]


def test_a_later_date_takes_the_rules_but_no_conversion_yet(officer, national, low):
    with pytest.raises(Refusal, match="only once the list of 2024-04-01 is published"):
        change_rules(national, FIDE, JULY, None, FIDE_2024, "New scale")
    page = try_rules(officer, national, "fide", JULY)
    assert "only once the list of 1 April 2024 is published" in text_of(page)
    send(officer, page)
    assert [national.rules_on(day).name for day in (APRIL, JULY)] == ["kbsb", "fide"]
    assert in_force() == []


def test_a_correction_carries_on_past_a_conversion(officer, national, members, games):
    change_rules(national, FIDE, OCTOBER, None, FIDE_2024, "New scale")
    publish(national, OCTOBER)
    assert entry(national, OCTOBER, members[0]).rating == 1774  # 1624 + 0.4 × 376
    page = press(officer, url_of(games[0], "correct"), result=2, reason="Swapped")
    assert "Convert again first" in text_of(page) and "Publish the corrections" not in page.text
    publish_corrections(officer, press(officer, f"{CORRECTIONS}conversion/"))
    assert entry(national, OCTOBER, members[0]).rating == 1760  # 1600 + 0.4 × 400


def test_the_suggestion_leaves_room_for_the_periods_losses(national, low):
    play(low, 1400, score=0)  # The guest stays some 140 above her, so it costs 6.
    effect = effect_of(national, FIDE, APRIL)
    assert (effect.line, effect.converted.withdrawn) == (ConversionLine(1200, 1450, 2000), 0)


def test_fides_floor_on_the_real_quarter(national):
    case, april = shared_path("rules", "cases", "kbsb_2022_04"), date(2022, 4, 1)
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    opening = ["--list", "national", "--date", "2022-01-01"]
    call_command("import_players", case / "players.csv", *opening, **quiet)
    call_command("import_results", case / "games.csv", "--accept", **quiet)
    effect = effect_of(national, FIDE, april)
    assert 0.15 < effect.unconverted.withdrawn / effect.last.rated < 0.25
    assert effect.converted.withdrawn == 0
    had_one = latest_edition(national).entries.exclude(rating=None).values("player")
    change_rules(national, FIDE, april, None, effect.line, "New scale")
    (edition,) = publish(national, april)
    assert not edition.entries.filter(player__in=had_one, rating=None).exists()


def test_the_typed_figures_are_stored_without_trying_them_first(officer, national, low):
    page = send(officer, try_rules(officer, national, "fide", APRIL), old=1000, guests="")
    assert "A rating of 1000 becomes 1400, and nothing changes from 2000." in text_of(page)
    assert in_force() == [1520] and not national.conversions.get().converts_guests


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"pivot": ""}, "Fill in all three figures"),
        ({"pivot": 1300}, "Both ratings must be under"),
        ({"reason": " "}, "A conversion needs a reason"),
        ({"old": 1000, "convert": ""}, "Tick “Convert the ratings”, or empty them."),
    ],
)
def test_a_conversion_that_is_not_clear_stores_nothing(officer, national, low, typed, message):
    assert message in text_of(send(officer, try_rules(officer, national, "fide", APRIL), **typed))
    assert national.rules_on(APRIL).name == "kbsb"


def test_a_suggestion_can_be_declined(officer, national, low):
    page = send(officer, try_rules(officer, national, "fide", APRIL), convert="")
    assert "No rating is converted." in text_of(page)
    assert (national.rules_on(APRIL).name, in_force()) == ("fide", [])


def test_a_page_from_before_another_change_does_not_undo_it(officer, national, low):
    page = try_rules(officer, national, "harkness", APRIL)
    change_rules(national, FIDE, APRIL, None, FIDE_2024, "New scale")
    assert "were changed after you opened this page" in text_of(send(officer, page))
    assert (national.rules_on(APRIL).name, in_force()) == ("fide", [1520])


def test_see_what_they_do_shows_the_rules_that_are_set(officer, national, low):
    change_rules(national, FIDE, APRIL, None, FIDE_2024, "New scale")
    assert f'action="{url_of(national, "next_rules")}"' in officer.get("/admin/").text
    text = text_of(press(officer, url_of(national, "next_rules")))
    assert "These rules are set. A conversion is set: 1000 becomes 1400" in text
    assert "With a rating 2 1 2" in text and "Mean rating 1650 2100 1810" in text


def test_another_option_keeps_the_conversion_with_its_reason_and_exemptions(officer, national, low):
    change_rules(national, FIDE, APRIL, None, FIDE_2024, "Board decision")
    withdraw_adjustment(Adjustment.objects.get(), None)
    page = try_rules(officer, national, "fide", APRIL, floor=1000)
    assert "Players whose conversion was withdrawn stay unconverted: 1." in text_of(page)
    send(officer, page)
    assert (national.conversions.get().reason, in_force()) == ("Board decision", [])
    page = press(officer, url_of(Adjustment.objects.get(), "convert"))
    assert "This player's rating is converted." in text_of(page) and in_force() == [1520]


def test_the_effect_names_what_the_change_does_not_do(officer, national, low):
    set_list("national", rules="harkness", valid_from=OCTOBER)
    text = text_of(try_rules(officer, national, "fide", APRIL, time_control="blitz"))
    assert "Other rules are set from 1 October 2024, and they stay." in text
    assert "goes on rating the games of the category Standard" in text


def test_a_new_list_takes_the_category_of_its_time_control(officer, national):
    page = press(officer, "/admin/lists/ratinglist/add/", name="Quick", rules="fide")
    page = press(officer, path_of(page), **options("fide", time_control="blitz"))
    assert "It rates the games of the category Blitz." in text_of(page)
    quick = RatingList.objects.get(slug="quick")
    assert (quick.category_id, quick.standard_list) == ("blitz", national)


def test_calling_off_or_deleting_twice_says_so(officer, national, low):
    change_rules(national, FIDE, APRIL, None)
    cancel = url_of(national.rules.get(valid_from=APRIL), "cancel")
    for url in (cancel, url_of(set_list("spare"), "remove")):
        pages = [text_of(press(officer, url)) for _ in range(2)]
        assert [page.count("no longer exists") for page in pages] == [0, 1]


def test_a_planned_conversion_follows_a_correction_by_itself(officer, national, members, games):
    change_rules(national, FIDE, OCTOBER, None, FIDE_2024, "New scale")
    publish_corrections(officer, press(officer, url_of(games[0], "correct"), result=2, reason="No"))
    assert live_rating(national, members[0]).new == 1760  # 1600 + 0.4 × 400


def test_rules_that_were_set_back_are_not_announced(officer, national, low):
    announced = []
    for name in ("fide", "kbsb"):
        change_rules(national, make_rules(name), APRIL, None)
        announced.append("New rules apply" in officer.get("/admin/").text)
    assert announced == [True, False]
