"""Split a list's past in two, and search on the earlier part alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.options import OptionInfo
from ratings.engine.rule_set import RuleSet
from ratings.lab.curves import fit_slope, log_losses, logistic
from ratings.lab.past import Past, Progress, lists_kept, no_progress
from ratings.lab.predicting import NO_LISTS, foreseeable, leads
from ratings.lab.replaying import BirthYears, Rated, Step, always, replay
from ratings.lab.search.optimising import Found, minimise
from ratings.words import Refusal, say

FEWEST_IN_A_PART = 100
EARLIER_SHARE = 2 / 3
WORK = 100_000_000
"""The games and standings that all trials together may rate: about a minute."""
WORK_OF_A_DATE = 5000
FEWEST_TRIALS, TRIALS_AN_OPTION = 40, 30


@dataclass(frozen=True)
class Years:
    """Published dates that can be replayed many times, from `start` on."""

    steps: Sequence[Step]
    birth_years: BirthYears
    start: date
    scored: Sequence[Numbers] = ()
    """For each date from `start` on, the games that the published and the starting rules predict.

    They are the same for every trial, so that none can gain by leaving hard cases unrated.
    """

    @classmethod
    def of(cls, past: Past, rules: RuleSet, start: date) -> "Years":
        years = cls(list(past.steps(start, lists_kept([rules]))), past.birth_years, start)
        scored = [foreseeable([published, *tried]) for published, tried in years.replay([rules])]
        return replace(years, scored=scored)

    def replay(self, rule_sets: Sequence[RuleSet]) -> Iterator[tuple[Rated, list[Rated]]]:
        candidates = [always(each) for each in rule_sets]
        return replay(self.steps, candidates, self.birth_years, self.start, lists_kept(rule_sets))

    def up_to(self, day: date) -> "Years":
        steps = [step for step in self.steps if step.published.date <= day]
        if not (dates := sum(step.published.date >= self.start for step in steps)):
            raise Refusal(NO_LISTS)
        return replace(self, steps=steps, scored=self.scored[:dates])

    def first_later_date(self, wanted: date | None) -> date:
        """Return the first list to judge on: by default, the one that leaves a third of the games.

        Refuse if either part has too few.
        """
        dates = [step.published for step in self.steps if step.published.date >= self.start]
        days = np.array([each.date.toordinal() for each in dates])
        games = np.array([len(rows) for rows in self.scored])
        earlier = np.concatenate([[0], np.cumsum(games)])
        if wanted:
            at = int(np.searchsorted(days, wanted.toordinal()))
        else:
            nearest = np.abs(earlier[:-1] - EARLIER_SHARE * games.sum()).argmin()
            at = int(np.searchsorted(days, days[nearest]))
        if min(earlier[at], games[at:].sum()) < FEWEST_IN_A_PART:
            raise Refusal(
                say(
                    "A search takes {needed} games between rated players in the earlier lists, and "
                    "as many in the later ones. Here they have {earlier} and {later}.",
                    needed=FEWEST_IN_A_PART,
                    earlier=int(earlier[at]),
                    later=int(games[at:].sum()),
                )
            )
        return dates[at].date

    def loss(self, rules: RuleSet) -> float:
        """Return the log loss of the scored games, on a curve that is fitted to them."""
        lead_parts, score_parts = [], []
        for (published, (tried,)), rows in zip(self.replay([rules]), self.scored, strict=True):
            lead_parts.append(leads(tried, rows))
            score_parts.append(published.inputs.period.games.score[rows] / 2)
        lead, score = np.concatenate(lead_parts), np.concatenate(score_parts)
        return float(log_losses(logistic(fit_slope(lead, score) * lead), score).mean())


def search(
    years: Years, rules: RuleSet, options: Sequence[OptionInfo], progress: Progress = no_progress
) -> Found:
    """Find the options that predict these years best. The trials depend on size, not on a clock."""
    read = [step.published.inputs for step in years.steps]
    work = sum(len(each.players) + len(each.period.games) + WORK_OF_A_DATE for each in read)
    most = max(min(WORK // work, TRIALS_AN_OPTION * len(options)), FEWEST_TRIALS)
    done = count(1)

    def loss(tried: RuleSet) -> float:
        progress(next(done), most + 1)
        return years.loss(tried)

    return minimise(loss, rules, options, most)
