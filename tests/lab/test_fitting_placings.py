"""A first list for a board game, where a table of four is one game and not six."""

from datetime import date
from io import StringIO
from itertools import combinations

import numpy as np
import pytest
from django.core.management import call_command

from ratings.accounts.groups import OFFICER
from ratings.lab.first_ratings import fit_ratings, games_to_fit
from ratings.lab.fitting import fit_strengths
from ratings.lab.models import Study
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.words import Refusal
from tests.builders import entry
from tests.clients import staff_client
from tests.desk.steps import finish_job
from tests.paths import FILES

pytestmark = pytest.mark.slow

DAY = date(2026, 12, 1)


@pytest.fixture
def catan(db, time_machine):
    time_machine.move_to(DAY)
    rating_list = set_list("catan", rules="multiplayer")
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("import_players", FILES / "board-game-members.csv", **quiet)
    call_command("import_results", FILES / "board-game-placings.csv", "--accept", **quiet)
    return rating_list


def test_a_table_counts_once_and_a_visitor_is_a_newcomer(catan):
    officer = staff_client(OFFICER)
    form = {"day": DAY, "mean": 1600, "fewest_games": 5, "established": "on"}
    page = finish_job(
        officer, officer.post("/admin/lab/study/fit/", {"rating_list": catan.pk} | form)
    )
    assert ": 33. Players rated from them: 10," in page.text
    assert "who start as newcomers: 3." in page.text

    officer.post(f"/admin/lab/study/{Study.objects.get().pk}/adopt/")
    entries = [entry(catan, DAY, Player.objects.get(member_id=str(n))) for n in range(1, 14)]
    assert [each.games for each in entries[:10]] == [9, 14, 16, 8, 15, 20, 11, 12, 9, 13]
    assert [each.rating for each in entries[10:]] == [None] * 3


def test_the_games_needed_for_a_fit_are_tables_too(catan):
    day = date(2026, 4, 1)
    with pytest.raises(Refusal, match=r"There are 9\."):
        fit_ratings(catan, day, games_to_fit(catan, day), mean=1600, known={}, fewest_games=1)


def test_with_their_weight_the_pairs_of_a_table_give_honest_errors():
    """Among equals every strength is 0, so the fitted ones spread as widely as their error."""
    random = np.random.default_rng(1)
    tables = np.array([random.choice(400, 4, replace=False) for _ in range(5000)])
    better, worse = np.concatenate([tables[:, pair] for pair in combinations(range(4), 2)]).T
    fit = fit_strengths(better, worse, np.ones(len(better)), weight=3 / 5)
    assert fit.strength.std() == pytest.approx(fit.error.mean(), rel=0.1)
