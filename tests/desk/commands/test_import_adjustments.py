from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.lists.models import Adjustment
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, JULY, entry

APRIL_LIST = ("--list=national", "--date=2024-04-01")


@pytest.fixture
def run(tmp_path, members):
    def run(*flags, rows="1,1700,By the board\n2,1500,By the board\n"):
        (path := tmp_path / "adjustments.csv").write_text(f"id,rating,reason\n{rows}")
        output = StringIO()
        call_command("import_adjustments", path, *flags, stdout=output, stderr=output)
        return output.getvalue()

    return run


def test_a_dry_run_and_a_second_run_change_nothing(run, national, members):
    assert "Adjustments to make: 2." in run(*APRIL_LIST, "--dry-run")
    assert not Adjustment.objects.exists()
    assert run(*APRIL_LIST) == "National of 2024-04-01. Adjustments made: 2. There already: 0.\n"
    assert "made: 0. There already: 2." in run(*APRIL_LIST)
    publish(national, APRIL)
    assert [entry(national, APRIL, each).rating for each in members[:3]] == [1700, 1500, 1600]


def test_without_a_date_a_file_does_not_slip_into_the_next_list(run, national):
    run()
    publish(national, APRIL)
    with pytest.raises(CommandError, match="were made for 2024-04-01"):
        run()
    run("--date=2024-07-01")
    assert Adjustment.objects.filter(date=JULY).count() == 2


def test_of_several_lists_one_must_be_named(run):
    set_list("rapid")
    with pytest.raises(CommandError, match="Choose from: national, rapid"):
        run()


def test_a_wrong_row_or_an_unlikely_rating_stores_nothing(run):
    with pytest.raises(CommandError, match="Line 3: No player has the id 99"):
        run(rows="1,1700,Right\n99,1700,Wrong\n")
    with pytest.raises(CommandError, match="--accept-flagged"):
        run(rows="1,1700,Right\n2,170,Mistyped\n")
    assert not Adjustment.objects.exists()
    assert "from 1600 to 170" in run("--accept-flagged", rows="2,170,Meant\n")
    assert Adjustment.objects.get().rating == 170


def test_a_published_list_waits_for_its_correction(run, national, members):
    publish(national, APRIL)
    assert "--date 2024-04-01 --reason" in run(*APRIL_LIST)
    assert entry(national, APRIL, members[0]).rating == 1600


def test_columns_can_be_named(run):
    run("--columns=games=2,rating=0", rows="1,200,Counted again\n")
    assert Adjustment.objects.values_list("rating", "games").get() == (None, 200)
