"""Games from before a conversion are rated on the new scale. K is 20 throughout."""

from datetime import date

import numpy as np
import pytest

from ratings.engine.registry import make_rules
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lab.replaying import always, replay, steps_of
from ratings.lists.compute.entries import sheet_of
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.live import live_rating
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.models import Edition
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.adjusting import adjust, withdraw_adjustment
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.rule_effect import effect_of
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play, tournament

pytestmark = pytest.mark.slow

FIDE, LINE = make_rules("fide"), ConversionLine(1000, 1400, 2000)
MARCH = date(2024, 3, 30)


@pytest.fixture
def pair(national):
    """They become 1520 and 1700."""
    ann, bo = member("Aerts, Ann"), member("Baert, Bo")
    open_with(national, {ann: 1200, bo: 1500})
    return ann, bo


def convert(rating_list, day=APRIL, line=LINE, rules=FIDE):
    change_rules(rating_list, rules, day, None, line, "New scale")


def first_game(rating_list, day, player):
    """The two ratings on the sheet, and the player's new rating."""
    line = entry(rating_list, day, player)
    game = sheet_of(line).lines[0]
    return game.own_rating, game.opponent_rating, line.rating


def easter_draw(white, black):
    play(white, black, 1, APRIL, tournament("Easter", MARCH, APRIL))


def test_an_event_that_began_before_it_brings_converted_ratings(national, pair):
    ann, bo = pair
    convert(national)
    publish(national, APRIL)
    easter_draw(ann, bo)
    assert live_rating(national, ann).new == 1525
    publish(national, JULY)
    assert first_game(national, JULY, ann) == (1520, 1700, 1525)  # 180 below expects 0.26
    steps = [str(step.message) for step in sheet_of(entry(national, JULY, bo)).steps]
    assert steps[0].endswith("from a report. Games in which it did: 1.")
    verdict = verify()
    assert (verdict.faults, verdict.pending) == ([], [])


def test_a_later_event_is_not_converted_twice(national, pair):
    convert(national)
    publish(national, JULY)
    play(pair[0], pair[1], 1, date(2024, 5, 5))
    play(pair[0], 1520, 1, date(2024, 5, 6))
    publish(national, OCTOBER)
    sheet = sheet_of(entry(national, OCTOBER, pair[0]))
    assert [(g.own_rating, g.opponent_rating) for g in sheet.lines] == [(1520, 1700), (1520, 1520)]
    assert "brought_converted" not in [step.code for step in sheet.steps]


def test_two_conversions_apply_in_turn(national, pair):
    convert(national)
    publish(national, APRIL)
    convert(national, JULY, ConversionLine(1400, 1500, 2200))
    publish(national, JULY)
    easter_draw(*pair)
    publish(national, OCTOBER)
    # 2200 − 680 × ⅞ and 2200 − 500 × ⅞. 158 below expects 0.29.
    assert first_game(national, OCTOBER, pair[0]) == (1605, 1763, 1609)


@pytest.mark.parametrize(
    ("guests", "expected"),
    [(True, (1700, 1700, 1700)), (False, (1700, 1500, 1695))],  # 200 above expects 0.76
)
def test_a_guests_rating_is_converted_unless_it_is_on_the_new_scale(
    national, pair, guests, expected
):
    line = ConversionLine(1000, 1400, 2000, guests)
    play(pair[1], 1500, 1)
    assert effect_of(national, FIDE, APRIL, line).converted.mean == (1610 if guests else 1608)
    convert(national, line=line)
    publish(national, APRIL)
    assert first_game(national, APRIL, pair[1]) == expected


@pytest.mark.parametrize(("start", "guest"), [(MARCH, 1700), (date(2024, 1, 20), 1500)])
def test_a_guests_rating_is_of_a_short_events_first_day(national, pair, start, guest):
    convert(national)
    play(pair[1], 1500, 1, APRIL, tournament("Across", start, APRIL))
    publish(national, JULY)
    assert first_game(national, JULY, pair[1])[:2] == (1700, guest)


def test_an_exempt_player_brings_the_old_rating(national, pair):
    convert(national)
    withdraw_adjustment(national.adjustments.get(player=pair[1]), None)
    easter_draw(*pair)
    publish(national, JULY)
    assert first_game(national, JULY, pair[0]) == (1520, 1500, 1519)  # 20 above expects 0.53


def test_a_player_who_was_converted_by_hand_brings_a_converted_rating(national, pair):
    convert(national)
    row = AdjustmentRow("2", 1710, None, "", "By hand", "before", 0)
    adjust(national, APRIL, row, None, replaces=national.adjustments.get(player=pair[1]))
    easter_draw(*pair)
    publish(national, JULY)
    assert first_game(national, JULY, pair[1]) == (1700, 1520, 1705)


def test_a_borrowed_standard_rating_is_converted_with_its_list(national, pair):
    ann, bo = pair
    options = {"time_control": "rapid"}
    rapid = set_list("rapid", rules="fide", options=options | {"floor": 1000}, calendar="quarterly")
    open_with(rapid, {bo: 1500})
    play(ann, bo, 1, event=tournament("Rapid", category="rapid"))
    convert(national)
    convert(rapid, rules=make_rules("fide", options))
    publish(rapid, APRIL)
    assert first_game(rapid, APRIL, bo) == (1700, 1520, 1695)


def test_a_replay_in_the_lab_keeps_the_converted_ratings(national, pair):
    convert(national)
    easter_draw(*pair)
    publish(national, JULY)
    editions = Edition.objects.of(national).current()
    read = [Inputs.from_bytes(bytes(each.record.inputs)) for each in editions]
    double_k = always(make_rules("fide", {"k": 40}))
    *_, (_, (july,)) = replay(steps_of(read), [double_k], np.zeros_like, JULY, 36)
    assert july.ratings.tolist() == [1530, 1690]  # 0.24 × 40
