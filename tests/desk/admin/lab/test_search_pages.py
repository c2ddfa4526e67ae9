"""Finding better settings, from the form to “Change the rules”, and by the command."""

import html
import re
from datetime import date

import pytest
from django.core.management import CommandError

from ratings.lab.models import Study
from ratings.lists.models import ListRules
from ratings.lists.settings.setup import set_list
from tests.builders import member, open_with, tournament
from tests.desk.steps import finish_job
from tests.lab.commands import compare_rules
from tests.past_builders import past_game, past_list

pytestmark = pytest.mark.slow

SEARCH = "/admin/lab/study/search/"


@pytest.fixture
def stale(national):
    """For three quarters Ann wins four games in five, while the old lists have Bob ahead."""
    ann, bob = member("Aerts, Ann"), member("Bos, Bob")
    set_list("national", rules="elo", options={"k": 1})
    open_with(national, {ann: 1600, bob: 1700})
    for month in (1, 4, 7, 10):
        day = date(2023, month, 1)
        past_list(national, day, {ann: 1600, bob: 1700})
        event = tournament(f"Cup {month}", date(2022, 12, 1), rated_elsewhere=True)
        for number in range(100 * (month > 1)):
            past_game(national, day, ann, bob, 2 * bool(number % 5), day=event.start, event=event)


def test_the_result_goes_to_change_the_rules_and_stores_nothing(stale, national, officer):
    form = officer.post(SEARCH, {"rating_list": national.pk}, follow=True)
    assert "Rating at which everyone starts (1500)" in form.text
    address, rules = form.request["PATH_INFO"], list(ListRules.objects.values())
    assert "Tick at least one option" in officer.post(address).text
    too_late = officer.post(address, {"moving": "k", "later_from": "2030-01-01"})
    assert "no later than 1 January 2024" in too_late.text

    page = finish_job(officer, officer.post(address, {"moving": "k"}))
    assert "from 1 October 2023 to 1 January 2024, which it never saw" in page.text
    k = Study.objects.get().details["options"]["k"]
    assert k > 1
    [link] = map(html.unescape, re.findall(r'href="([^"]*study=\d+)"', page.text))
    assert f'name="option_k" value="{k}"' in officer.get(link).text
    assert "the lab found" not in officer.get(link.replace("rules=elo", "rules=kbsb")).text
    assert list(ListRules.objects.values()) == rules

    Study.objects.all().delete()
    assert "That study no longer exists" in officer.get(link, follow=True).text


def test_the_command_names_settings_that_it_can_read_again(stale):
    output, remarks = compare_rules("--search", "k", "--score-from", "2023-10-01", "published")
    assert compare_rules("--search", "K", "elo:k=1") == (output, remarks)
    published, starting, found = (line.split(",") for line in output.splitlines()[1:])
    assert (published[:2], starting[0]) == (["published", "100"], "elo:k=1")
    assert float(found[2]) <= float(starting[2])
    assert compare_rules(found[0])[0].splitlines()[1].startswith(f"{found[0]},300,")
    for arguments, cause in [
        (["classes", "elo"], "cannot move “classes”"),
        (["", "elo"], "from 1 to 12 options"),
        (["k", "elo", "kbsb"], "one rule set"),
    ]:
        with pytest.raises(CommandError, match=cause):
            compare_rules("--search", *arguments)


def test_the_labs_front_page_holds_no_second_page(officer):
    # The admin takes a template named search_form.html for a list's search box.
    assert officer.get("/admin/lab/study/").text.count("<html") == 1
