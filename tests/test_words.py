import json
from datetime import date

import pytest
from django.utils import translation
from django.utils.translation import gettext

from ratings.formats.results.cleaning import plain_message
from ratings.words import Message, say

DATED = say("{name}: {opening}", name="2027-01-01", opening=date(2027, 1, 2))


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "2 January 2027"), ("nl", "2 januari 2027"), ("fr", "2 janvier 2027")],
)
def test_a_date_is_written_as_pages_write_it_and_users_text_is_left_alone(language, written):
    stored = Message.from_json(json.loads(json.dumps(DATED.to_json())))
    with translation.override(language):
        for message in (DATED, stored, plain_message(DATED)):
            assert message.text(gettext) == f"2027-01-01: {written}"


def test_commands_get_iso_dates():
    assert str(say("{cause}", cause=DATED)) == "2027-01-01: 2027-01-02"


@pytest.mark.parametrize(
    ("template", "values", "shown"),
    [
        (
            "{list} of {day}",
            {"list": "2027-03-01", "day": "2027-03-01"},
            "2027-03-01 of 1 March 2027",
        ),
        ("{first} to {last}", {"first": "2026-12-31", "last": 9}, "31 December 2026 to 9"),
        ("The sheet “{first}”", {"first": "2027-03-01"}, "The sheet “2027-03-01”"),
        ("{day}", {"day": "2027-02-30"}, "2027-02-30"),
        ("{day}", {"day": "20270301"}, "20270301"),
    ],
)
def test_a_message_stored_by_the_first_release_has_its_dates_written_out(template, values, shown):
    assert Message.from_json({"template": template, "values": values}).text(gettext) == shown
