"""The health report's sections on drift, added points and the floor."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ratings.engine.rule_set import RuleSet
from ratings.lab.document import DATE, Column, Section, StudyTable, chart_and_table
from ratings.lab.drift import FEWEST_LISTS, NEAR_THE_FLOOR, Level, PointsAdded, drift
from ratings.lab.predicting import Interval
from ratings.words import N_, Message, numeral, say

MEAN_WORDS = (
    N_(
        "The mean drifts by {estimate} points a year (from {low} to {high}, with 95 per cent "
        "confidence)."
    ),
    N_("The mean moved by {estimate} points a year, which is too little to tell from chance."),
)
SPREAD_WORDS = (
    N_(
        "The spread drifts by {estimate} points a year (from {low} to {high}, with 95 per cent "
        "confidence)."
    ),
    N_("The spread moved by {estimate} points a year, which is too little to tell from chance."),
)


def drift_section(levels: Sequence[Level]) -> Section:
    heading, known = say("Drift"), [level for level in levels if level.mean is not None]
    if not known:
        return Section(heading, [say("There are too few ranked players to tell.")])
    days = [level.date for level in known]
    means, spreads = ([getattr(level, name) for level in known] for name in ("mean", "spread"))
    of_mean, of_spread = drift(days, means), drift(days, spreads)
    if of_mean and of_spread:
        findings = [drift_in_words(of_mean, *MEAN_WORDS), drift_in_words(of_spread, *SPREAD_WORDS)]
    else:
        findings = [say("It takes {needed} lists to tell drift from chance.", needed=FEWEST_LISTS)]
    columns = [
        Column("mean", say("Mean rating"), decimals=1),
        Column("spread", say("Spread (standard deviation)"), decimals=1),
    ]
    charts = [
        chart_and_table(column.key, column.label, [column], list(zip(days, own, strict=True)))[0]
        for column, own in zip(columns, (means, spreads), strict=True)
    ]
    rows = [level[:4] for level in levels]
    table = StudyTable("drift", [DATE, Column("ranked", say("Ranked")), *columns], rows, shown=0)
    note = say("These are the ranked members of each list, so joining and leaving count too.")
    return Section(heading, findings, charts, [table], [note])


def drift_in_words(interval: Interval, drifts: str, unclear: str) -> Message:
    figures = {name: numeral(f"{value:+.1f}") for name, value in interval._asdict().items()}
    return Message(drifts if interval.sign else unclear, figures)


def points_section(added: Sequence[PointsAdded], imported: bool) -> Section:
    heading = say("Points that the rules add")
    left_out = [say("Imported lists are left out: they do not say how ratings came about.")]
    if imported and not added:
        return Section(heading, left_out)
    columns = [
        Column("floor", say("Floor"), "signed"),
        Column("recalculation", say("Recalculation"), "signed"),
        Column("adjustments", say("Adjustments"), "signed"),
        Column("all_changes", say("All changes"), "signed"),
    ]
    years = [
        (str(year), *np.sum([row[1:] for row in own], axis=0))
        for year, own in groupby(added, lambda each: each.date.year)
    ]
    finding = say(
        "Points added by the floor: {floor}. By rating players again as a performance: {again}.",
        floor=sum(each.floor for each in added),
        again=numeral(str(sum(each.recalculation for each in added))),
    )
    tables = [
        StudyTable("points_by_year", [Column("year", say("Year"), "text"), *columns], years),
        StudyTable("points_by_list", [DATE, *columns], added, say("List by list"), shown=0),
    ]
    note = say(
        "“All changes” adds up the changes of everyone who had a rating before and after a period. "
        "It is not 0 where players differ in K, meet guests, or are still provisional."
    )
    return Section(heading, [finding], tables=tables, notes=[note, *left_out * imported])


def floor_section(levels: Sequence[Level], rules: RuleSet) -> Section:
    heading, last = say("The crowd on the floor"), levels[-1]
    if last.on_floor is None or last.near_floor is None:
        return Section(heading, [say("These rules have no floor.")])
    finding = say(
        "Ranked players on the floor of {floor}: {on} of {players}. Within {near} points above "
        "it: {above}.",
        floor=rules.floor,
        on=int(last.on_floor),
        players=last.players,
        near=NEAR_THE_FLOOR,
        above=int(last.near_floor),
    )
    columns = [
        Column("on_floor", say("On the floor")),
        Column("near_floor", say("Within {near} points", near=NEAR_THE_FLOOR)),
    ]
    rows = [(level.date, level.on_floor, level.near_floor) for level in levels]
    chart, table = chart_and_table("floor", say("Players at the floor"), columns, rows)
    return Section(heading, [finding], [chart], [table])
