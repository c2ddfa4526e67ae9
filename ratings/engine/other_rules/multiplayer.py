"""Elo for games of more than two players: a game is rated as all its pairs of players."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ratings.engine.arithmetic import FLOAT_SLACK, Numbers, group_by, in_hundredths, round_half_up
from ratings.engine.codes import SIGNED, SIGNED_HUNDREDTHS, StepKind
from ratings.engine.columns import HIGHEST_COMPUTED_RATING, NO_RATING, Flags, Period, Standings
from ratings.engine.lines import Lines, across
from ratings.engine.options import DIFFERENCE, K_FACTOR, option
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.working import Figures, Steps, Working
from ratings.words import N_, Message, Refusal, say

STARTS = StepKind(
    "multiplayer.starts",
    N_("Everyone starts at {rating}."),
    label=N_("First rating"),
    gives_first_rating=True,
)
BY_TABLE = StepKind(
    "multiplayer.by_table",
    N_("The changes add up to {change}, which takes {old} to {result}."),
    change=SIGNED,
)
BY_FORMULA = StepKind(
    "multiplayer.by_formula",
    N_("The changes add up to {exact}, or {change} when rounded, which takes {old} to {result}."),
    exact=SIGNED_HUNDREDTHS,
    change=SIGNED,
)
DIFFERENCES = np.arange(-HIGHEST_COMPUTED_RATING, HIGHEST_COMPUTED_RATING + 1)


@dataclass(frozen=True)
class Multiplayer(RuleSet):
    name = "multiplayer"
    title = N_("Elo for games with more than two players")
    calendar = "monthly"
    scoring = "placings"
    rates_whole_events = True

    method: str = option(
        "table",
        N_("Method"),
        choices={"table": N_("By the table"), "formula": N_("By the formula")},
    )
    start_rating: int = option(1600, N_("Rating at which everyone starts"), DIFFERENCE)
    k: int = option(16, N_("K"), K_FACTOR)
    table: tuple[int, ...] = option(
        (22, 66, 112, 163, 221, 292, 393, 595),
        N_("Differences at which the table moves by a point"),
        help=N_("Half as many as K, with commas between them. The formula does not use them."),
    )
    scale: int = option(400, N_("Difference that means odds of ten to one"), (50, 4000))

    def __post_init__(self) -> None:
        if self.method == "table" and self.k != 2 * len(self.table):
            raise Refusal(
                say(
                    "This table is for a K of {fits}, not {k}. Give a table with half as many "
                    "differences as K, or choose the method “formula”.",
                    fits=2 * len(self.table),
                    k=self.k,
                )
            )

    def passes_on(self, standings: Standings) -> Flags:
        return np.ones(len(standings), np.bool_)

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        tables = lines.count(np.flatnonzero(lines.one_per_game()))
        after.games[:] += tables
        new = np.flatnonzero((before.rating == NO_RATING) & (tables > 0))
        after.rating[new] = self.start_rating
        steps.add(STARTS, new, rating=self.start_rating)
        lines.own_rating[lines.own_rating == NO_RATING] = self.start_rating
        self._rate_events(after, lines, steps)
        self._show(lines)
        return after, Working(lines, steps, tables)

    def expected_score(self, difference: Numbers) -> Numbers:
        return self.stakes().take(difference + HIGHEST_COMPUTED_RATING, mode="clip") / self.k

    def stakes(self) -> Numbers:
        """Return K × the expected score, for each of `DIFFERENCES`."""
        if self.method == "formula":
            return self.k / (1 + 10 ** (-DIFFERENCES / self.scale))
        row = np.searchsorted(self.table, np.abs(DIFFERENCES), side="right")
        return self.k / 2 + np.sign(DIFFERENCES) * row

    def _rate_events(self, after: Standings, lines: Lines, steps: Steps) -> None:
        """Rate the tournaments in order. What needs no ratings is computed before the loop."""
        players, rows = len(after), np.flatnonzero(lines.counted)
        entries = group_by(
            lines.games.event[rows >> 1] * np.int64(players) + lines.player[rows], rows
        )
        event, player = np.divmod(entries.keys, max(players, 1))
        # Guests keep their rating, so each guest's line gets a place of its own after the players.
        guests = np.flatnonzero(lines.player == lines.guest)
        ratings = np.concatenate([after.rating, lines.own_rating[guests]], dtype=np.intp)
        place = lines.player.copy()
        place[guests] = players + np.arange(len(guests))
        own, other = entries.repeat(player), place[entries.rows ^ 1]
        earned, stakes = entries.total(lines.score) * (self.k / 2), self.stakes()

        old, exact = np.empty(len(player), np.int32), np.empty(len(player))
        bounds = np.flatnonzero(np.diff(event, prepend=-1, append=-1))
        first_lines = np.append(entries.starts, len(rows))[bounds].tolist()
        for (first, last), (start, end) in zip(
            pairwise(bounds.tolist()), pairwise(first_lines), strict=True
        ):
            who = player[first:last]
            staked = stakes[
                ratings[own[start:end]] - ratings[other[start:end]] + HIGHEST_COMPUTED_RATING
            ]
            change = earned[first:last] - np.add.reduceat(
                staked, entries.starts[first:last] - start
            )
            old[first:last], exact[first:last] = ratings[who], change
            result = old[first:last] + np.floor(change + (0.5 + FLOAT_SLACK))
            ratings[who] = np.minimum(np.maximum(result, 1), HIGHEST_COMPUTED_RATING)

        after.rating[:] = ratings[:players]
        lines.own_rating[entries.rows] = entries.repeat(old)
        change = round_half_up(exact)
        kind, line = BY_TABLE if self.method == "table" else BY_FORMULA, entries.first_rows
        sums: Figures = {"old": old, "change": change, "result": old + change}
        steps.add(kind, player, line=line, exact=in_hundredths(exact), **sums)
        steps.on_scale(player, old + change, line=line)

    def _show(self, lines: Lines) -> None:
        lines.opponent_rating = across(lines.own_rating)
        # An unplayed game has no tournament entry to take its ratings from.
        unplayed = lines.of_game(~lines.games.played)
        lines.own_rating[unplayed] = lines.opponent_rating[unplayed] = NO_RATING
        difference = lines.own_rating - lines.opponent_rating
        stakes, at = self.stakes(), difference + HIGHEST_COMPUTED_RATING
        if self.method == "table":
            change = lines.score * (self.k // 2) - stakes.astype(np.int32)[at]
            lines.show(lines.counted, {}, difference=difference, change=change)
            return
        lines.show(
            lines.counted,
            {"expected": 4, "change": 4},
            difference=difference,
            expected=round_half_up(stakes / self.k, 4)[at],
            k=np.broadcast_to(self.k, at.shape),
            change=lines.score * (5000 * self.k) - round_half_up(stakes, 4)[at],
        )

    def explain(self) -> list[Section]:
        sentences = [
            say("Everyone starts at {rating}.", rating=self.start_rating),
            say(
                "A game is rated as every pair of its players. The better place wins, and the same "
                "place is a draw. What one of a pair gains, the other loses."
            ),
            say(
                "All games of a tournament use the ratings from before it. Tournaments are rated "
                "one after another, by their last day."
            ),
        ]
        heading = say("How your rating changes")
        return [(heading, sentences), (say("Each pair"), self._explain_pair()), *super().explain()]

    def _explain_pair(self) -> list[Message]:
        if self.method == "formula":
            formula = say(
                "You gain {k} × (score − 1 ÷ (1 + 10^(−D ÷ {scale}))), where D is your rating less "
                "your opponent's. A tournament's changes are added up and rounded once.",
                k=self.k,
                scale=self.scale,
            )
            return [formula]
        return [
            say(
                "From a difference of {difference}: a win gains the higher rated {higher} and the "
                "lower rated {lower}. A draw gains the lower rated {draw}.",
                difference=difference,
                higher=self.k // 2 - row,
                lower=self.k // 2 + row,
                draw=row,
            )
            for row, difference in enumerate((0, *self.table))
        ]
