"""A list's history under a proposal, and under further rule sets beside it."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.rule_set import RuleSet
from ratings.lab.document import Column, Document, Section, StudyTable, plain
from ratings.lab.drift import DAYS_A_YEAR
from ratings.lab.past import Past, Progress, no_progress
from ratings.lab.predicting import Forecasts
from ratings.lab.replaying import always
from ratings.lab.studies.effects import Effects
from ratings.lab.studies.gains import Gains
from ratings.lab.studies.options import changed_options, option_row
from ratings.lab.studies.prediction import calibration_section, prediction_section
from ratings.lists.compute.fetching import column_for, locate
from ratings.words import Message, say


def study_replay(
    past: Past, rule_sets: Sequence[RuleSet], start: date, progress: Progress = no_progress
) -> Document:
    """Replay the history under each rule set. The first is the proposal."""
    names = [say("As published"), say("Proposal"), *(plain(each.name) for each in rule_sets[1:])]
    dates, forecasts, lists, effects = [], [], [], Effects(names, past.birth_years)
    # Each player's games, and the days for which they had a standing.
    players = games = days = np.empty(0, np.int32)
    for published, tried in past.replay([always(each) for each in rule_sets], start, progress):
        read, everyone = published.inputs, [published, *tried]
        dates.append(published.date)
        forecasts.append(Forecasts.of(everyone))
        effects.add(everyone)
        ratings = np.array([each.ratings for each in everyone], np.int16)
        lists.append((read.players, ratings))
        length = 0 if read.is_opening else (published.date - read.period.previous_date).days
        games = column_for(read.players, players, games) + published.outcome.period_games
        days = column_for(read.players, players, days) + length
        players = read.players

    foreseen, games_a_year = Forecasts.join(forecasts), games * DAYS_A_YEAR / np.maximum(days, 1)
    gains = Gains(published, tried, names[1:], past.birth_years(players), games_a_year)
    sections = [
        _proposal(published.inputs.rules, rule_sets[0], dates[0], dates[-1], effects.caveats()),
        prediction_section(foreseen, names),
        effects.ages_section(proposal=1),
        effects.level_section(proposal=1),
        gains.section(),
        calibration_section(foreseen, names),
    ]
    arrays = {"players": players, "curves": _curves(players, lists)}
    return Document(sections, arrays, {"names": names, "dates": dates})


def _curves(players: Numbers, lists: Sequence[tuple[Numbers, Numbers]]) -> Numbers:
    """Return an array of ratings, indexed by date, rules and player."""
    curves = np.zeros((len(lists), len(lists[0][1]), len(players)), np.int16)
    for curve, (then, ratings) in zip(curves, lists, strict=True):
        rows, found = locate(players, then)
        curve[:, rows[found]] = ratings[:, found]
    return curves


def _proposal(
    own: RuleSet, proposal: RuleSet, first: date, last: date, caveats: list[Message]
) -> Section:
    what = say(
        "The lists from {first} to {last} were computed again under {rules}.",
        first=first,
        last=last,
        rules=Message(proposal.title),
    )
    same_options = own.name == proposal.name
    rows = [option_row(*pair) for pair in changed_options(own, proposal)]
    columns = [
        Column("option", say("Option"), "text"),
        Column("before", say("On the latest list") if same_options else say("Usual"), "text"),
        Column("proposal", say("Proposal"), "text"),
    ]
    tables = [StudyTable("options", columns, rows)] if rows else []
    note = say("Every game stays in the period in which it was rated. No published list changed.")
    return Section(say("The proposal"), [what], tables=tables, notes=[note, *caveats])
