"""Starting from nothing: fitted ratings, for staff to review."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from ratings.engine.columns import Standings
from ratings.engine.rule_set import RuleSet
from ratings.lab.document import GAMES, PLAYER, PLAYERS, Column, Document, Section, StudyTable
from ratings.lab.first_ratings import (
    FirstRatings,
    count_games,
    fingerprint,
    fit_ratings,
    games_to_fit,
    refuse_if_ever_rated,
)
from ratings.lists.models import RatingList
from ratings.words import say

GROUP = Column("group", say("Group"))
MOST_GAMES_CREDITED = 10_000


def study_fit(
    rating_list: RatingList,
    day: date,
    *,
    mean: int,
    known: Mapping[int, int],
    fewest_games: int,
    established: bool,
) -> Document:
    refuse_if_ever_rated(rating_list, day)
    rules, games = rating_list.rules_on(day), games_to_fit(rating_list, day)
    fit = fit_ratings(rating_list, day, games, mean=mean, known=known, fewest_games=fewest_games)
    rated, credit = fit.rating > 0, _games_to_be_established(rules) if established else 0
    summary = _summary(fit, rules, count_games(games), day, fewest_games, credit)
    arrays = {
        "players": fit.players[rated],
        "rating": fit.rating[rated],
        "games": np.maximum(fit.games[rated], credit),
        "last_played": fit.last_played[rated],
    }
    sections = [summary, *_groups(fit, known), _ratings(fit, known)]
    return Document(sections, arrays, {"day": day, "fingerprint": fingerprint(games)})


def _games_to_be_established(rules: RuleSet) -> int:
    counts = np.arange(MOST_GAMES_CREDITED + 1)
    return int(rules.is_established(Standings.build(len(counts), rating=1, games=counts)).argmax())


def _summary(
    fit: FirstRatings, rules: RuleSet, games: int, day: date, fewest_games: int, credit: int
) -> Section:
    rated = fit.rating > 0
    ratings = fit.rating[rated]
    findings = [
        say(
            "Games before {day}: {games}. Players rated from them: {players}, from {lowest} to "
            "{highest}, with a mean of {mean}.",
            day=day,
            games=games,
            players=len(ratings),
            lowest=int(ratings.min()),
            highest=int(ratings.max()),
            mean=round(float(ratings.mean())),
        )
    ]
    cautions = [
        say(
            "Members with under {needed} games, who start as newcomers: {count}.",
            needed=fewest_games,
            count=int((~rated).sum()),
        ),
        say(
            "Players whose game count is raised to {games}, to be established: {count}.",
            games=credit,
            count=int((fit.games[rated] < credit).sum()),
        ),
        say(
            "Ratings under the floor of {floor}, which the next list raises or withdraws: "
            "{count}. A higher mean, or higher known ratings, would avoid that.",
            floor=rules.floor,
            count=int((ratings < rules.floor).sum()),
        ),
    ]
    findings += [each for each in cautions if each.values["count"]]
    note = say(
        "These are the ratings that make the results likeliest. Each is drawn a little towards the "
        "mean, the more so with few games, which keeps a perfect score finite."
    )
    return Section(say("The result"), findings, notes=[note])


def _groups(fit: FirstRatings, known: Mapping[int, int]) -> list[Section]:
    if (groups := int(fit.group.max())) == 1:
        return []
    finding = say(
        "The players fall into {groups} groups that never met, not even through others. The games "
        "cannot say which group is stronger, so one without a known player is put at the mean. "
        "Give each group a known player, or let them play each other first.",
        groups=groups,
    )
    sizes, anchors = (
        np.bincount(fit.group, weights)[1:] for weights in (None, np.isin(fit.players, list(known)))
    )
    by_games = np.argsort(-fit.games, kind="stable")
    busiest = fit.players[by_games][np.unique(fit.group[by_games], return_index=True)[1]]
    columns = [
        Column("player", say("Its most active player"), "player"),
        GROUP,
        PLAYERS,
        Column("known", say("Known players")),
    ]
    rows = list(zip(busiest, range(1, groups + 1), sizes, anchors, strict=True))
    table = StudyTable("groups", columns, rows, shown=20)
    return [Section(say("Groups that never met"), [finding], tables=[table])]


def _ratings(fit: FirstRatings, known: Mapping[int, int]) -> Section:
    columns = [
        PLAYER,
        Column("rating", say("Rating")),
        Column("margin", say("Give or take")),
        GAMES,
        Column("scored", say("Scored"), "percent"),
        *([GROUP] if fit.group.max() > 1 else []),
    ]
    order = np.argsort(-fit.rating, kind="stable")
    figures = (fit.players, fit.rating, fit.error, fit.games, fit.scored, fit.group)
    rows = [
        (key, rating or None, 2 * error if rating else None, games, scored, group)
        for key, rating, error, games, scored, group in zip(
            *(column[order].tolist() for column in figures), strict=True
        )
    ]
    notes = [say("“Give or take” is two standard errors, with the opponents' ratings as they are.")]
    if known:
        notes.append(say("A known player keeps the rating that was given."))
    table = StudyTable("ratings", columns, [row[: len(columns)] for row in rows])
    return Section(say("The ratings"), tables=[table], notes=notes)
