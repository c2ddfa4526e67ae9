"""A club's one list takes results however they are written, with no warning."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Tournament
from tests.builders import APRIL, entry, member
from tests.pages import text_of

FILES = {
    "chess": "date,white,black,result\n2024-02-10,Ann,Bob,1-0\n",
    "draughts": "date,white,black,result\n2024-02-10,Ann,Bob,2-0\n",
    "placings": "date,game,player,place\n2024-02-10,1,Ann,1\n2024-02-10,1,Bob,2\n",
}


@pytest.mark.parametrize("kind", FILES)
def test_a_win_gains_sixteen_with_no_opening_list(client, national, tmp_path, kind):
    national, ann, _ = set_list("national", rules="elo"), member("Ann"), member("Bob")
    (path := tmp_path / "evening.csv").write_text(FILES[kind])
    warnings, rated = StringIO(), StringIO()
    call_command("import_results", path, "--accept", stdout=StringIO(), stderr=warnings)
    call_command("rate", "--rules=elo", "--date=2024-03-01", path, stdout=rated, stderr=warnings)
    assert "category" not in warnings.getvalue() and "not made for" not in warnings.getvalue()
    assert ",Ann,,1516," in rated.getvalue()
    publish(national, APRIL)
    assert entry(national, APRIL, ann).rating == 1516
    sheet = text_of(client.get(reverse("sheet", args=["1", "national", APRIL])))
    assert "10 February 2024: the changes add up to +16.00" in sheet
    assert "Bob" in text_of(client.get(f"/tournaments/{Tournament.objects.get().pk}/"))
