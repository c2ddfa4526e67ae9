"""Who gains and who loses on the last list of a replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Flags
from ratings.lab.ages import age_groups, age_label
from ratings.lab.document import CLUB, PLAYER, PLAYERS, Column, Section, StudyTable
from ratings.lab.replaying import Rated
from ratings.words import Message, say

GAMES_A_YEAR = (1e-9, 10, 30)
ACTIVITY = [
    say("No games"),
    say("Under 10 games a year"),
    say("10 to 29 games a year"),
    say("30 or more games a year"),
]
MOST_NAMED = 10


@dataclass(frozen=True)
class Gains:
    published: Rated
    tried: Sequence[Rated]
    names: Sequence[Message]
    """The names of the rules tried. The first is the proposal."""
    birth_years: Numbers
    games_a_year: Numbers

    def section(self) -> Section:
        heading = say("Who gains and who loses")
        if not self._compared(0).any():
            return Section(heading, [say("Nobody has a rating under both sets of rules.")])
        section = Section(heading, self._findings())
        if any(self._difference(at).any() for at in range(len(self.tried))):
            section.tables = [*self._by_group(), *self._extremes()]
        members = np.flatnonzero(self.published.inputs.period.facts.member)
        members = members[np.argsort(-self.published.ratings[members], kind="stable")]
        everyone = self._players(members, others=True)
        section.tables.append(StudyTable("players", *everyone, say("Every member"), shown=0))
        section.notes = [
            say(
                "These are the members on the list of {day}: their rating under the other rules, "
                "less the published one. Class and age are those of that list. Whoever has no "
                "rating under one of the two is left out.",
                day=self.published.date,
            )
        ]
        return section

    def _rated(self, rated: Rated) -> Flags:
        return self.published.inputs.period.facts.member & (rated.ratings != NO_RATING)

    def _compared(self, at: int) -> Flags:
        return self._rated(self.published) & self._rated(self.tried[at])

    def _difference(self, at: int) -> Numbers:
        return (self.tried[at].ratings - self.published.ratings) * self._compared(at)

    def _findings(self) -> list[Message]:
        difference = self._difference(0)[self._compared(0)]
        findings = [
            say(
                "Under the proposal, players who stand higher: {higher}. Lower: {lower}. "
                "Unchanged: {same}.",
                higher=int((difference > 0).sum()),
                lower=int((difference < 0).sum()),
                same=int((difference == 0).sum()),
            )
        ]
        now, then = self._rated(self.published), self._rated(self.tried[0])
        if (now != then).any():
            findings.append(
                say(
                    "Members who would have no rating: {lost}. Who would have one: {won}.",
                    lost=int((now & ~then).sum()),
                    won=int((then & ~now).sum()),
                )
            )
        return findings

    def _by_group(self) -> list[StudyTable]:
        classes = self.published.outcome.after.rating_class
        known = self.published.inputs.rules.classes.names
        order = [*known, *sorted(set(classes.tolist()) - {*known})]
        place = {name: number for number, name in enumerate(order)}
        by_class = np.array([place[name] for name in classes.tolist()])
        ages = age_groups(self.birth_years, self.published.date)
        activity = np.digitize(self.games_a_year, GAMES_A_YEAR)
        return [
            self._groups("age", say("Age"), ages, age_label),
            self._groups("class", say("Class"), by_class, lambda at: order[at] or say("No class")),
            self._groups("activity", say("Activity"), activity, ACTIVITY.__getitem__),
        ]

    def _groups(
        self, key: str, heading: Message, groups: Numbers, label: Callable[[int], object]
    ) -> StudyTable:
        columns = [
            Column(key, heading, "text"),
            PLAYERS,
            Column("higher", say("Higher")),
            Column("lower", say("Lower")),
            Column("mean_difference", say("Mean difference"), "bar", 1, reach=50),
            *(Column(str(name), name, "signed", 1) for name in self.names[1:]),
        ]
        compared = [self._compared(at) for at in range(len(self.tried))]
        differences = [self._difference(at) for at in range(len(self.tried))]
        rows = []
        for group in np.unique(groups[compared[0]]).tolist():
            own = [d[c & (groups == group)] for d, c in zip(differences, compared, strict=True)]
            counts = len(own[0]), (own[0] > 0).sum(), (own[0] < 0).sum()
            rows.append((label(group), *counts, *(d.mean() if len(d) else None for d in own)))
        return StudyTable(f"by_{key}", columns, rows)

    def _extremes(self) -> list[StudyTable]:
        difference = self._difference(0)
        ends = [
            ("largest_gains", say("The largest gains"), difference),
            ("largest_losses", say("The largest losses"), -difference),
        ]
        tables = []
        for name, caption, size in ends:
            rows = np.argsort(-size, kind="stable")[:MOST_NAMED]
            if len(rows := rows[size[rows] > 0]):
                tables.append(StudyTable(name, *self._players(rows, others=False), caption))
        return tables

    def _players(self, rows: Numbers, others: bool) -> tuple[list[Column], list[Any]]:
        read = self.published.inputs
        cells = {
            PLAYER: read.players[rows].tolist(),
            CLUB: _or_none(read.clubs[rows]),
            Column("published", say("As published")): _or_none(self.published.ratings[rows]),
            Column("proposal", self.names[0]): _or_none(self.tried[0].ratings[rows]),
            Column("difference", say("Difference"), "signed"): _or_none(
                self._difference(0)[rows], self._compared(0)[rows]
            ),
        }
        if others:
            for name, rated in zip(self.names[1:], self.tried[1:], strict=True):
                cells[Column(str(name), name)] = _or_none(rated.ratings[rows])
        return list(cells), list(zip(*cells.values(), strict=True))


def _or_none(values: Numbers, given: Flags | None = None) -> list[int | None]:
    shown = values.astype(object)
    shown[values == 0 if given is None else ~given] = None
    return shown.tolist()
