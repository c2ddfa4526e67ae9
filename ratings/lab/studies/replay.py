"""A list's history under a proposal, and under further rule sets beside it."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING
from ratings.engine.options import OptionInfo, describe_options
from ratings.engine.rule_set import RuleSet
from ratings.lab.document import Column, Document, Section, StudyTable, chart_and_table, plain
from ratings.lab.drift import DAYS_A_YEAR
from ratings.lab.past import Past, Progress, no_progress
from ratings.lab.predicting import Forecasts
from ratings.lab.replaying import Rated, always
from ratings.lab.studies.gains import Gains
from ratings.lab.studies.prediction import calibration_section, prediction_section
from ratings.lists.compute.fetching import column_for, locate
from ratings.words import Message, say


def study_replay(
    past: Past, rule_sets: Sequence[RuleSet], start: date, progress: Progress = no_progress
) -> Document:
    """Replay the history under each rule set. The first is the proposal."""
    names = [say("As published"), say("Proposal"), *(plain(each.name) for each in rule_sets[1:])]
    dates, forecasts, means, lists = [], [], [], []
    # Each player's games, and the days for which they had a standing.
    players = games = days = np.empty(0, np.int32)
    for published, tried in past.replay([always(each) for each in rule_sets], start, progress):
        read, everyone = published.inputs, [published, *tried]
        dates.append(published.date)
        forecasts.append(Forecasts.of(everyone))
        means.append((published.date, *map(_mean, everyone)))
        ratings = np.array([each.ratings for each in everyone], np.int16)
        lists.append((read.players, ratings))
        length = 0 if read.is_opening else (published.date - read.period.previous_date).days
        games = column_for(read.players, players, games) + published.outcome.period_games
        days = column_for(read.players, players, days) + length
        players = read.players

    foreseen, games_a_year = Forecasts.join(forecasts), games * DAYS_A_YEAR / np.maximum(days, 1)
    gains = Gains(published, tried, names[1:], past.birth_years(players), games_a_year)
    sections = [
        _proposal(published.inputs.rules, rule_sets[0], dates[0], dates[-1]),
        prediction_section(foreseen, names),
        calibration_section(foreseen, names),
        gains.section(),
        _level(names, means),
    ]
    arrays = {"players": players, "curves": _curves(players, lists)}
    return Document(sections, arrays, {"names": names, "dates": dates})


def changed_options(own: RuleSet, proposal: RuleSet) -> list[tuple[OptionInfo, OptionInfo]]:
    """Return the options that differ from the list's own, or from another rule set's defaults."""
    usual = own if own.name == proposal.name else type(proposal)()
    pairs = zip(describe_options(usual), describe_options(proposal), strict=True)
    return [(old, new) for old, new in pairs if old.value != new.value]


def _mean(rated: Rated) -> float | None:
    ratings = rated.ratings[rated.inputs.period.facts.member & (rated.ratings != NO_RATING)]
    return ratings.mean() if len(ratings) else None


def _curves(players: Numbers, lists: Sequence[tuple[Numbers, Numbers]]) -> Numbers:
    """Return an array of ratings, indexed by date, rules and player."""
    curves = np.zeros((len(lists), len(lists[0][1]), len(players)), np.int16)
    for curve, (then, ratings) in zip(curves, lists, strict=True):
        rows, found = locate(players, then)
        curve[:, rows[found]] = ratings[:, found]
    return curves


def _proposal(own: RuleSet, proposal: RuleSet, first: date, last: date) -> Section:
    what = say(
        "The lists from {first} to {last} were computed again under {rules}.",
        first=first,
        last=last,
        rules=Message(proposal.title),
    )
    same_options = own.name == proposal.name
    rows = [(Message(new.label), old.text, new.text) for old, new in changed_options(own, proposal)]
    columns = [
        Column("option", say("Option"), "text"),
        Column("before", say("On the latest list") if same_options else say("Usual"), "text"),
        Column("proposal", say("Proposal"), "text"),
    ]
    tables = [StudyTable("options", columns, rows)] if rows else []
    note = say("Every game stays in the period in which it was rated. No published list changed.")
    return Section(say("The proposal"), [what], tables=tables, notes=[note])


def _level(names: Sequence[Message], means: Sequence[Sequence[object]]) -> Section:
    columns = [Column(str(name), name, decimals=1) for name in names]
    chart, table = chart_and_table("means", say("Mean rating"), columns, means)
    note = say("Each mean is of the members who have a rating under those rules.")
    return Section(say("The level of the list"), charts=[chart], tables=[table], notes=[note])
