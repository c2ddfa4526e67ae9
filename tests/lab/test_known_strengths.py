"""What the lab concludes about players whose true strength is known."""

from datetime import date

import numpy as np
import pytest
from scipy.stats import spearmanr

from ratings.engine.registry import make_rules
from ratings.lab.fitting import fit_strengths
from ratings.lab.studies.health import study_health
from ratings.lab.studies.replay import study_replay
from tests.lab.simulation import federation, results, rows_of, said, tournaments, with_k

ELO = 400 / np.log(10)


def test_a_sensible_k_is_preferred_to_200():
    document = study_replay(federation(1), [with_k(200)], date.min)
    assert "“Proposal” predicts worse than “As published”." in said(document)
    published, proposal = rows_of(document, "scores")
    assert published["games"] == proposal["games"] == 8 * 2800
    assert published["log_loss"] < proposal["log_loss"] < 0.8
    assert published["brier"] < proposal["brier"]


def test_planted_under_rated_juniors_are_found():
    document = study_health(federation(2, periods=1, junior_lead=120))
    juniors = next(row for row in rows_of(document, "ages") if row["age"] == "13 to 18")
    assert juniors["finding"] == "under-rated"
    assert juniors["low"] < 120 < juniors["high"]


def test_an_honest_population_raises_next_to_no_flags():
    documents = [study_health(federation(seed, periods=4)) for seed in range(20)]
    assert sum("to_check" in each.tables() for each in documents) <= 1
    for name in ("ages", "clubs"):
        # Each table may be wrong one time in twenty.
        assert sum(any(row["finding"] for row in rows_of(each, name)) for each in documents) <= 3


@pytest.mark.parametrize("points", [1200, -1200])
def test_a_player_far_from_their_rating_is_listed(points):
    level = federation(3, periods=1).read[0].before.rating
    who = level.argmin() if points > 0 else level.argmax()

    def form(period):
        return points * (np.arange(400) == who) * (period == 2)

    [row] = rows_of(study_health(federation(3, periods=4, form=form)), "to_check")
    assert (row["player"], row["date"], row["games"]) == (who + 1, "2020-10-01", 14)


@pytest.mark.parametrize("seed", range(5))
def test_strengths_are_recovered_from_nothing_at_40_games_each(seed):
    random = np.random.default_rng(seed)
    strength = random.normal(1600, 200, 100)
    white, black = np.concatenate([random.permutation(100) for _ in range(40)]).reshape(-1, 2).T
    fit = fit_strengths(white, black, results(random, strength[white] - strength[black]) / 2)
    assert spearmanr(fit.strength, strength).statistic > 0.9
    assert np.polyfit(strength, ELO * fit.strength, 1)[0] == pytest.approx(1, abs=0.12)


def test_known_players_stay_put_and_carry_the_level():
    random = np.random.default_rng(0)
    strength = random.normal(2100, 150, 40)
    white, black, _ = tournaments(random, 40, 10)
    score = results(random, strength[white] - strength[black]) / 2
    fit = fit_strengths(white, black, score, {at: strength[at] / ELO for at in range(4)})
    assert ELO * fit.strength[:4] == pytest.approx(strength[:4])
    assert ELO * fit.strength.mean() == pytest.approx(strength.mean(), abs=40)


def test_a_perfect_score_stays_finite_and_groups_that_never_met_are_told_apart():
    white, black = np.array([0] * 10 + [2, 3]), np.array([1] * 10 + [3, 4])
    fit = fit_strengths(white, black, np.array([1] * 10 + [0.5, 0.5]))
    # At the optimum 10 × (1 − expit(2x)) = x ÷ 2², which x = 1.5917 solves.
    assert fit.strength == pytest.approx([1.5917, -1.5917, 0, 0, 0], abs=1e-4)
    assert fit.group.tolist() == [1, 1, 0, 0, 0]


def test_a_replay_says_how_far_juniors_are_under_rated_before_and_after():
    document = study_replay(federation(2, periods=5, junior_lead=150), [with_k(60)], date.min)
    juniors = next(row for row in rows_of(document, "under_rated") if row["age"] == "13 to 18")
    assert 150 > juniors["As published"] > juniors["Proposal"] + 20
    assert any(each.startswith("13 to 18: under-rated by") for each in said(document))
    assert any(each.startswith("Proposal: The mean moved by") for each in said(document))


def test_the_published_mean_does_not_depend_on_whom_the_proposal_rates():
    past = federation(1, players=40, periods=1)
    [row] = rows_of(study_replay(past, [make_rules("fide", {"floor": 1800})], date.min), "means")
    [(published, _)] = past.replay()
    assert row["As published"] == published.ratings.mean()
    assert row["Proposal"] == pytest.approx(row["As published"], abs=15)
