"""Judge what a search found, on the years that it never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from ratings.engine.options import OptionInfo
from ratings.engine.rule_set import RuleSet
from ratings.lab.past import Past, Progress, no_progress
from ratings.lab.predicting import Forecasts, Interval
from ratings.lab.search.optimising import Found, options_to_move
from ratings.lab.search.searching import Years, search
from ratings.lab.studies.effects import Effects
from ratings.lab.studies.prediction import DECIMALS, verdict
from ratings.words import Message, numeral, say

NAMES = (say("As published"), say("Starting settings"), say("Settings found"))
PUBLISHED, STARTING, FOUND = range(3)
WORTH_A_CHANGE = 0.0005
"""In log loss. A random error of 9 points in every rating costs about as much."""


@dataclass(frozen=True)
class Judged:
    starting: RuleSet
    options: Sequence[OptionInfo]
    found: Found
    earlier: tuple[date, date]
    later: tuple[date, date]
    slopes: Sequence[float]
    """Of each candidate's curve, as fitted to the earlier years."""
    forecasts: Forecasts
    """Of the later years."""
    effects: Effects

    @classmethod
    def of(
        cls,
        past: Past,
        rules: RuleSet,
        keys: Sequence[str],
        start: date = date.min,
        later_from: date | None = None,
        until: date = date.max,
        progress: Progress = no_progress,
    ) -> "Judged":
        """Search on the lists before `later_from`, and judge on the others up to `until`."""
        options, years = options_to_move(rules, keys), Years.of(past, rules, start).up_to(until)
        split = years.first_later_date(later_from)
        found = search(years.up_to(split - timedelta(days=1)), rules, options, progress)

        effects = Effects(NAMES, past.birth_years)
        earlier: list[tuple[date, Forecasts]] = []
        later: list[tuple[date, Forecasts]] = []
        replayed = years.replay([rules, found.rules])
        for (published, tried), rows in zip(replayed, years.scored, strict=True):
            everyone, is_later = [published, *tried], published.date >= split
            part = later if is_later else earlier
            part.append((published.date, Forecasts.of(everyone, rows)))
            effects.add(everyone, scored=is_later)
        slopes = Forecasts.join([each for _, each in earlier]).slopes()
        forecasts = Forecasts.join([each for _, each in later]).on_curves(slopes)
        spans = (earlier[0][0], earlier[-1][0]), (split, later[-1][0])
        return cls(rules, options, found, *spans, slopes, forecasts, effects)

    @cached_property
    def intervals(self) -> list[Interval | None]:
        """The log loss of the settings found, less that as published and that at the start."""
        loss = self.forecasts.log_losses
        return [self.forecasts.interval(loss(FOUND) - loss(at)) for at in (PUBLISHED, STARTING)]

    @property
    def worth_a_change(self) -> bool:
        """Whether the settings found beat the published ratings, clearly and by enough."""
        gain = self.intervals[PUBLISHED]
        return gain is not None and gain.sign < 0 and -gain.estimate >= WORTH_A_CHANGE

    def verdicts(self) -> list[Message]:
        expected = self.forecasts.expected
        if self.found.rules == self.starting:
            said = [say("No gain: the search found nothing better than the starting settings.")]
        else:
            said = [self._verdict(STARTING)]
        if (expected[PUBLISHED] != expected[STARTING]).any():
            said.append(self._verdict(PUBLISHED))
        return said

    def method(self) -> list[Message]:
        said = [
            say(
                "The search tried {trials} settings on the lists from {first} to {last}. All "
                "scores are of the lists from {start} to {end}, which it never saw.",
                trials=self.found.trials,
                **dict(zip(("first", "last"), self.earlier, strict=True)),
                **dict(zip(("start", "end"), self.later, strict=True)),
            )
        ]
        if self.found.ran_out:
            said.append(
                say("It reached its limit before it had settled. Fewer options would help.")
            )
        return said

    def _verdict(self, other: int) -> Message:
        interval, names = self.intervals[other], {"rules": NAMES[FOUND], "first": NAMES[other]}
        if interval is None or interval.sign > 0:
            return verdict(interval, alike=False, **names)
        if not interval.sign:
            return say(
                "No gain over “{first}”: the difference is within chance.", first=NAMES[other]
            )
        figures = {"first": NAMES[other], "gain": numeral(f"{-interval.estimate:.{DECIMALS}f}")}
        if -interval.estimate < WORTH_A_CHANGE:
            return say(
                "The gain over “{first}” is real, but too small to matter: {gain} in log loss.",
                **figures,
            )
        return say(
            "The gain over “{first}” is clear, and large enough to matter: {gain} in log loss.",
            **figures,
        )
