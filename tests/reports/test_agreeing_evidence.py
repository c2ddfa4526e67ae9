"""A further fact that agrees with the linked player never undoes the link."""

from itertools import combinations

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from ratings.formats.event import Entrant, Event
from ratings.reports.matching.entrants import match_entrants
from tests.builders import member, open_with
from tests.reports.sending import DAY

GIVEN = ("Teun", "Toon", "Tein", "Teun Jan", "T.")
NAMES = st.sampled_from([*(f"De Wolk, {each}" for each in GIVEN), "Dewolk, Teun", "Dekker, Teun"])
IDS = ["123", "132", "213", "777"]
YEARS = st.sampled_from([None, 1970, 2012])
RATINGS = st.sampled_from([1500, 1517, 1530, 1700, 2317])
CLUBS = st.sampled_from(["101", "202"])
PEOPLE = st.lists(st.tuples(NAMES, YEARS, RATINGS, CLUBS), min_size=2, max_size=4)
FACTS = st.fixed_dictionaries(
    {},
    optional={
        "member_id": st.sampled_from(IDS),
        "birth_year": YEARS.filter(bool),
        "rating": RATINGS,
        "club": CLUBS,
    },
)


@pytest.mark.slow
@settings(
    max_examples=15,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(PEOPLE, st.lists(st.tuples(NAMES, FACTS), min_size=10, max_size=20))
def test_agreeing_evidence_keeps_a_link(national, people, entrants):
    def linked(name, facts):
        event = Event("trf", "Open", entrants=[Entrant(name, **facts)])
        return match_entrants(event, DAY, national)[0][0].key

    with transaction.atomic():
        true, ratings = {}, {}
        for number, (name, year, rating, club) in zip(IDS, people, strict=False):
            player = member(name, number, club, birth_year=year, fide_id=f"900{number}")
            ratings[player] = rating
            true[player.pk] = {"member_id": number, "fide_id": player.fide_id, "club": club}
            true[player.pk] |= {"rating": rating, "birth_year": year}
        open_with(national, ratings)
        for name, facts in [*entrants, *((name, {}) for name, *_ in people)]:
            key = linked(name, facts)
            further = [each for each in true.get(key, {}).items() if each[0] not in facts]
            for added in (*combinations(further, 1), further):
                assert linked(name, facts | dict(added)) == key, (name, facts, added)
        transaction.set_rollback(True)
