"""A continuous list beside other lists, conversions and withdrawn reports."""

from datetime import date

import pytest

from ratings.engine.registry import make_rules
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.in_force import official_edition
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.setup import set_list
from ratings.reports.withdrawing import withdraw_report
from tests.builders import evening_list, member, open_with, play, tournament
from tests.reports.sending import accepted


@pytest.fixture
def on(national, time_machine):
    national.delete()

    def move_to(month, day):
        time_machine.move_to(f"{date(2024, month, day)} 20:00Z")
        return date(2024, month, day)

    return move_to


def ratings(club):
    return list(official_edition(club).entries.order_by("player").values_list("rating", flat=True))


def test_a_quiet_list_borrows_yesterdays_standard_ratings(on):
    on(3, 5)
    standard, ann, bob = evening_list(), member("Aerts, Ann"), member("Baert, Bob")
    blitz = set_list("blitz", rules="fide", category="blitz", calendar="continuous")
    blitz.standard_list, blitz.automatic_from = standard, date(2024, 1, 1)
    blitz.save()
    day = on(3, 5)
    play(ann, bob, day=day, event=tournament("Blitz", day, category="blitz"))
    assert update_list(blitz).edition
    play(ann, bob, day=on(3, 12))
    update_list(standard)
    facts = gather_due(History(blitz), on(3, 19)).period.facts
    assert facts.standard_rating.tolist() == [1516, 1484]
    assert pending_corrections(blitz) == []


def test_a_conversion_whose_day_was_missed_starts_from_the_latest_list(on):
    opening = on(3, 1)
    club, ann, bob = evening_list(calendar="monthly"), member("Aerts, Ann"), member("Baert, Bob")
    open_with(club, {ann: 1500, bob: 1500}, opening)
    line = ConversionLine(1000, 1500, 2000)
    change_rules(club, make_rules("elo", {}), date(2024, 4, 1), None, line, "A new scale")
    club = set_list("club", calendar="continuous")
    play(ann, bob, day=on(3, 12))
    update_list(club)
    assert ratings(club) == [1516, 1484]
    on(4, 3)
    update_list(club)
    # Each is half as far from 2000 as before.
    assert ratings(club) == [1758, 1742]


def test_a_report_that_was_withdrawn_last_night_counts_when_it_is_sent_again(on):
    on(3, 5)
    club, row = evening_list(), "2024-03-05,1,2,1-0"
    member("Aerts, Ann")
    member("Baert, Bob")
    report = accepted(row, header="date,white,black,result")
    update_list(club)
    withdraw_report(report, None)
    update_list(club)
    on(3, 6)
    accepted(row, header="date,white,black,result", tournament=report.tournament)
    update_list(club)
    assert ratings(club) == [1516, 1484]
    assert pending_corrections(club) == []
