"""What players would notice of other rules: who is under-rated, and whether the level drifts."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ratings.engine.columns import NO_RATING
from ratings.lab.ages import UNKNOWN_AGE, age_groups, age_label
from ratings.lab.document import GAMES, Column, Section, StudyTable, chart_and_table
from ratings.lab.drift import FEWEST_LISTS, drift
from ratings.lab.expectation import GroupTally, Sides
from ratings.lab.predicting import Interval
from ratings.lab.replaying import BirthYears, Rated
from ratings.lab.studies.levels import MEAN_WORDS, drift_in_words
from ratings.words import N_, Message, numeral, say

NOTICEABLE = 10
"""In rating points."""
IN_EARLIER_STUDIES = N_("Each mean is of the members who have a rating under those rules.")
"""Stored studies hold this sentence, so it keeps its translations."""


class Effects:
    """Gathers each date under several rules, of which the first is as published."""

    def __init__(self, names: Sequence[Message], birth_years: BirthYears) -> None:
        self._names, self._birth_years = names, birth_years
        self._ages = [GroupTally() for _ in names]
        self._means: list[tuple[Any, ...]] = []
        self._imported: list[tuple[date, bool]] = []

    def add(self, everyone: Sequence[Rated], scored: bool = True) -> None:
        published, read = everyone[0], everyone[0].inputs
        listed = read.period.facts.member & (published.ratings != NO_RATING)
        gaps = [
            (each.ratings - published.ratings)[listed & (each.ratings != NO_RATING)]
            for each in everyone
        ]
        if all(map(len, gaps)):
            mean = published.ratings[listed].mean()
            self._means.append((published.date, *(mean + gap.mean() for gap in gaps)))
        if published.imported:
            self._imported.append((published.date, read.is_opening))
        if scored:
            groups = age_groups(self._birth_years(read.players), published.date)
            for tally, rated in zip(self._ages, everyone, strict=True):
                tally.add(Sides.of(rated, everyone), read.players, groups)

    def caveats(self) -> list[Message]:
        """Say what a replay of imported history cannot follow."""
        if not self._imported:
            return []
        notes = [
            say(
                "The lists up to {last} are those of the earlier system. Other rules start each "
                "player from the rating published there, if they have one when first seen, and "
                "know nothing of later changes by hand.",
                last=self._imported[-1][0],
            )
        ]
        if gaps := [day for day, opens in self._imported[1:] if opens]:
            notes.append(
                say(
                    "Lists whose games were not imported: {count}, the last of {last}. On each, "
                    "all rules start again from the published ratings.",
                    count=len(gaps),
                    last=gaps[-1],
                )
            )
        return notes

    def ages_section(self, proposal: int) -> Section:
        heading = say("Is each age group rated fairly?")
        by_group = zip(*(tally.scores() for tally in self._ages), strict=True)
        tested = [own for own in by_group if all(each.points for each in own)]
        if not tested:
            return Section(heading, [say("There are too few games between the groups to tell.")])
        findings = [
            say(
                "{group}: {was} as published, and {becomes} with “{rules}”.",
                group=age_label(own[0].group),
                was=_in_words(own[0].points),
                becomes=_in_words(own[proposal].points),
                rules=self._names[proposal],
            )
            for own in tested
            if own[0].group != UNKNOWN_AGE and (_off(own[0].points) or _off(own[proposal].points))
        ]
        columns = [Column("age", say("Age"), "text"), GAMES]
        columns += [Column(str(name), name, "bar", reach=_reach(tested)) for name in self._names]
        rows = [
            (
                age_label(own[0].group),
                own[0].games,
                *(each.points[0] for each in own if each.points),
            )
            for own in tested
        ]
        note = say(
            "The rating points by which each group played above (+) or below (−) its ratings, in "
            "games against other groups. Nearer to 0 is fairer, also to their opponents."
        )
        fair = say("No age group is clearly off by {points} points or more.", points=NOTICEABLE)
        table = StudyTable("under_rated", columns, rows)
        return Section(heading, findings or [fair], tables=[table], notes=[note])

    def level_section(self, proposal: int) -> Section:
        heading = say("The level of the list")
        if not self._means:
            return Section(heading, [say("Nobody has a rating under both sets of rules.")])
        days, *means = zip(*self._means, strict=True)
        findings = [
            say("{rules}: {finding}", rules=name, finding=drift_in_words(found, *MEAN_WORDS))
            for name, own in zip(self._names, means, strict=True)
            if (found := drift(days, own))
        ] or [say("It takes {needed} lists to tell drift from chance.", needed=FEWEST_LISTS)]
        gap = say(
            "With “{rules}”, the mean on the list of {day} differs by {points} points.",
            rules=self._names[proposal],
            day=days[-1],
            points=numeral(f"{round(means[proposal][-1] - means[0][-1], 1) + 0:+.1f}"),
        )
        columns = [Column(str(name), name, decimals=1) for name in self._names]
        chart, table = chart_and_table("means", say("Mean rating"), columns, self._means)
        note = say(
            "The published mean is of the rated members, so joining and leaving count too. The "
            "others add the mean difference of those who have a rating under both."
        )
        return Section(heading, [gap, *findings], [chart], [table], [note])


def _reach(groups: Sequence[Sequence[Any]]) -> float:
    """Return one scale for all columns, so that their bars can be compared."""
    return float(max(50, *(abs(each.points.estimate) for own in groups for each in own)))


def _off(points: Interval | None) -> int:
    """Return the points by which a group is under-rated, or 0 if that is unclear or slight."""
    rounded = round(float(points.estimate)) if points and points.sign else 0
    return rounded if abs(rounded) >= NOTICEABLE else 0


def _in_words(points: Interval | None) -> Message:
    if (off := _off(points)) > 0:
        return say("under-rated by {points} points", points=off)
    return say("over-rated by {points} points", points=-off) if off else say("not clearly off")
