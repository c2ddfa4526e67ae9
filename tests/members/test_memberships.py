from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.members.row import MemberRow
from ratings.lists.publish.publishing import publish
from ratings.members.importing.memberships import Terms, first_spans, spans_after
from ratings.players.memberships import lapse, rejoin, transfer
from ratings.players.models import Club
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OCTOBER, OPENING, entry, member, open_with
from tests.members.importing import history


def test_each_list_shows_the_club_of_its_day(national):
    ann, other = member("Cool, Ann", club="1"), Club.objects.create(code="2")
    open_with(national, {ann: 1700})
    transfer(ann, other, date(2024, 2, 1))
    lapse(ann, JULY)
    rejoin(ann, other, date(2024, 9, 1))
    publish(national, OCTOBER)
    entries = [entry(national, day, ann) for day in (OPENING, APRIL, JULY, OCTOBER)]
    assert [each.club.code if each.listed else None for each in entries] == ["1", "2", None, "2"]
    assert {each.rating for each in entries} == {1700}


def test_moves_that_make_no_sense_are_refused(db):
    ann = member("Cool, Ann", club="1", end=APRIL)
    club = Club.objects.get()
    with pytest.raises(Refusal, match="already in"):
        transfer(ann, club, OPENING)
    with pytest.raises(Refusal, match="not a member"):
        transfer(ann, club, JULY)
    with pytest.raises(Refusal, match="already ended"):
        lapse(ann, JULY)
    with pytest.raises(Refusal, match="is a member"):
        rejoin(ann, club, APRIL)


def test_a_transfer_holds_for_a_renewal_and_names_the_move_that_stays(db):
    ann = member("Cool, Ann", club="1", start=OPENING, end=date(2024, 6, 30))
    ann.memberships.create(club=Club.objects.get(), start=JULY)
    second, third = (Club.objects.create(code=code) for code in "23")
    transfer(ann, third, OCTOBER)
    said = str(transfer(ann, second, APRIL))
    assert "Their membership from 2024-10-01 stays" in said
    assert history("1") == (
        "2024-01-01 – 2024-03-31 (1); 2024-04-01 – 2024-09-30 (2); 2024-10-01 – … (3)"
    )


def test_a_lapse_says_what_stays_and_what_went(db):
    ann = member("Cool, Ann", start=APRIL, end=JULY)
    rejoin(ann, None, OCTOBER)
    assert str(lapse(ann, OPENING)) == (
        "Lapsed after 2024-04-01, their first day, which stays on record. "
        "Later memberships removed: 1."
    )
    with pytest.raises(Refusal, match="ended by 2024-04-02"):
        lapse(ann, OPENING)


days = st.integers(0, 12).map(lambda number: OPENING + timedelta(days=number))


@st.composite
def imports(draw):
    day, row = draw(days), MemberRow("1", "Ann", club=draw(st.sampled_from([None, "1", "2"])))
    if draw(st.booleans()):
        row.affiliated = draw(st.booleans())
    else:
        start, end = sorted([draw(days), draw(days)])
        row.member_from = draw(st.sampled_from([None, start]))
        row.member_until = draw(st.sampled_from([None, end]))
    return row, day, draw(st.booleans())


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(imports(), min_size=1, max_size=4))
def test_imports_never_overlap_repeat_or_reach_back(steps):
    spans = ()
    for row, day, listed in sorted(steps, key=lambda step: step[1]):
        terms, before = Terms(day, first_open_day=day), spans
        spans = (
            spans_after(spans, row, row.club, terms, listed)
            if spans
            else first_spans(row, row.club, terms)
        )
        assert all(span.start <= span.end for span in spans)
        assert all(one.end < other.start for one, other in pairwise(spans))
        assert spans_after(spans, row, row.club, terms, listed) == spans
        if not (row.member_from or row.member_until):
            for past in (day - timedelta(days=back) for back in range(1, 14)):
                assert [s.club for s in spans if s.covers(past)] == [
                    s.club for s in before if s.covers(past)
                ]
