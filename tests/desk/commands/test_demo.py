from io import StringIO

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from ratings.lists.models import Edition, EditionRecord, PastGame, PastList, RatedGame
from ratings.lists.publish.due import run_due
from ratings.lists.publish.verifying import verify
from ratings.players.models import Player
from ratings.tournaments.models import Report

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture(autouse=True)
def _in_november(national):
    with time_machine.travel("2025-11-20 12:00Z"):
        yield


def demo(*arguments):
    output = StringIO()
    call_command("demo", *map(str, arguments), stdout=output)
    return output.getvalue()


def published(slug):
    editions = Edition.objects.current().filter(rating_date__rating_list__slug=slug)
    return [str(edition.rating_date.date) for edition in editions]


def test_the_demo_has_three_lists_on_which_every_belgian_rule_fires():
    output = demo("--players", 300, "--games", 1500, "--periods", 3)
    assert published("national") == ["2025-01-01", "2025-04-01", "2025-07-01", "2025-10-01"]
    assert (published("draughts")[-1], published("board-game")[-1]) == ("2025-07-01", "2025-10-01")
    assert set(Player.objects.values_list("member_id", flat=True)) == set(map(str, range(1, 301)))
    fired = {code for record in EditionRecord.objects.all() for code in record.touched}
    rules = ["floor", "established", "first_rating", "from_fide", "rated_again"]
    assert fired >= {f"kbsb.{rule}" for rule in rules}
    assert Report.objects.filter(state="waiting").count() == 3
    past = PastList.objects.with_entries()
    assert [str(each.date) for each in past] == ["2022-01-01", "2023-01-01", "2024-01-01"]
    assert PastGame.objects.filter(past_list__date="2025-01-01").count() > 400
    assert (verify().faults, verify().pending) == ([], [])
    for line in output.splitlines():
        username, password = line.split()[-2:]
        assert User.objects.get(username=username).check_password(password)


def test_without_publishing_it_leaves_the_dates_to_the_job():
    demo("--players", 40, "--games", 100, "--periods", 1, "--no-publish")
    assert published("national") == ["2025-07-01"]
    run_due()
    assert published("national") == ["2025-07-01", "2025-10-01"]
    assert RatedGame.objects.filter(rating_list__slug="national").count() == 100


@pytest.mark.parametrize("made_on", ["2025-10-01", "2025-12-31"])
def test_left_running_it_publishes_every_list_on_the_next_date(made_on, client):
    with time_machine.travel(f"{made_on} 12:00Z") as clock:
        demo("--players", 60, "--games", 100, "--periods", 1)
        for day in ("2026-01-01", "2026-01-09"):
            clock.move_to(f"{day} 12:00Z")
            run_due()
        assert client.get("/health/").json()["lists"] == "ok"
    for slug in ("national", "draughts", "board-game"):
        assert published(slug)[-1] == "2026-01-01"


def test_it_refuses_a_database_in_use():
    Player.objects.create(member_id="1", name="Aerts, Ann")
    with pytest.raises(CommandError, match="empty database"):
        demo()
    with pytest.raises(CommandError, match="does not hold the demo"):
        demo("--sign-ins")
