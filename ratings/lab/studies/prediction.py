"""The sections that compare how well rule sets predict results."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import takewhile

from ratings.engine.arithmetic import Numbers
from ratings.lab.document import GAMES, Chart, Column, Section, Series, StudyTable
from ratings.lab.past import Past
from ratings.lab.predicting import (
    FEWEST_GAMES,
    FEWEST_TOURNAMENTS,
    NO_LISTS,
    Forecasts,
    Interval,
    foreseeable,
)
from ratings.lab.replaying import Candidate
from ratings.words import Message, Refusal, say

RULES = Column("rules", say("Rules"), "text")
DECIMALS = 4
LOG_LOSS = Column("log_loss", say("Log loss"), decimals=DECIMALS)
FAVOURITES = Column("higher_rated_won", say("Wins that went to the higher-rated"), "percent", 1)
DIFFERENCE_COLUMNS = [
    Column("difference", say("Difference"), "signed", DECIMALS + 1),
    Column("low", say("From"), "signed", DECIMALS + 1),
    Column("high", say("To"), "signed", DECIMALS + 1),
]
MEANING = say(
    "The log loss measures how much the results surprised the ratings: the lower it is, the better "
    "they knew who was stronger."
)


def forecast(
    past: Past,
    candidates: Sequence[Candidate],
    start: date = date.min,
    scored: tuple[date, date] = (date.min, date.max),
    published_games: bool = False,
) -> Forecasts:
    """Replay from `start`, and predict the periods of the lists within the `scored` dates."""
    first, last = scored
    dates = takewhile(lambda step: step[0].date <= last, past.replay(candidates, start))
    parts = [
        Forecasts.of(tried, foreseeable([published]) if published_games else None, published)
        for published, tried in dates
        if published.date >= first
    ]
    if not parts:
        raise Refusal(NO_LISTS)
    return Forecasts.join(parts)


def too_few_games(forecasts: Forecasts) -> Message | None:
    if len(forecasts) >= FEWEST_GAMES:
        return None
    return say(
        "There are too few games to score the rules. It takes {needed} between players who had a "
        "rating on the list before, and this history has {games}.",
        needed=FEWEST_GAMES,
        games=len(forecasts),
    )


def verdicts(forecasts: Forecasts, names: Sequence[Message]) -> list[Message]:
    """Compare each candidate with the first, by log loss."""
    return _verdicts(forecasts, names, _intervals(forecasts, forecasts.log_losses))


def prediction_section(forecasts: Forecasts, names: Sequence[Message]) -> Section:
    heading = say("Which predicts better")
    if problem := too_few_games(forecasts):
        return Section(heading, [problem])
    by_loss = _intervals(forecasts, forecasts.log_losses)
    by_brier = _intervals(forecasts, forecasts.squared_errors)
    tables = [_scores(forecasts, names)]
    if any(by_loss):
        tables.append(_differences(names, by_loss, by_brier))
    notes = [
        say(
            "Each period is predicted from the list before it, over the same games for all. "
            "Lower scores are better. Calling every game even gives a log loss of 0.6931."
        ),
        interval_note(forecasts),
    ]
    findings = [*_verdicts(forecasts, names, by_loss), MEANING]
    return Section(heading, findings, tables=tables, notes=notes)


def interval_note(forecasts: Forecasts) -> Message:
    return say(
        "The true difference lies between “From” and “To” with 95 per cent confidence, for all "
        "candidates together. It comes from resampling whole tournaments ({tournaments}).",
        tournaments=forecasts.tournaments(),
    )


def calibration_section(forecasts: Forecasts, names: Sequence[Message]) -> Section:
    heading = say("Do favourites score what is expected?")
    bands = [forecasts.calibration(number) for number in range(len(names))]
    if not any(bands):
        return Section(heading, [say("There are too few games to tell.")])
    series = [
        Series(name, [(100 * expected, 100 * made) for _, expected, made in own])
        for name, own in zip(names, bands, strict=True)
    ]
    columns = [
        RULES,
        GAMES,
        Column("expected", say("Expected"), "percent", 1),
        Column("scored", say("Scored"), "percent", 1),
    ]
    rows = [(name, *band) for name, own in zip(names, bands, strict=True) for band in own]
    return Section(
        heading,
        charts=[Chart(say("The favourite's score, in %"), series, say("Expected score, in %"))],
        tables=[StudyTable("calibration", columns, rows, shown=0)],
        notes=[
            say(
                "On the diagonal, favourites score what the rules expect. Under it, the ratings "
                "lie further apart than the players do. Each dot has at least {games} games.",
                games=FEWEST_GAMES,
            )
        ],
    )


def _intervals(forecasts: Forecasts, loss: Callable[[int], Numbers]) -> list[Interval | None]:
    first = loss(0)
    return [forecasts.interval(loss(at) - first) for at in range(1, len(forecasts.expected))]


def _verdicts(
    forecasts: Forecasts, names: Sequence[Message], intervals: Sequence[Interval | None]
) -> list[Message]:
    same = (forecasts.expected == forecasts.expected[0]).all(axis=1)
    return [
        verdict(interval, alike, rules=name, first=names[0])
        for name, interval, alike in zip(names[1:], intervals, same[1:], strict=True)
    ]


def verdict(interval: Interval | None, alike: bool, **names: Message) -> Message:
    if alike:
        return say("“{rules}” and “{first}” make the same predictions on these games.", **names)
    if interval is None:
        return say(
            "There are too few tournaments to tell “{rules}” from “{first}”. It takes at least "
            "{needed}, none of which holds most of the games.",
            needed=FEWEST_TOURNAMENTS,
            **names,
        )
    if interval.sign < 0:
        return say("“{rules}” predicts better than “{first}”.", **names)
    if interval.sign > 0:
        return say("“{rules}” predicts worse than “{first}”.", **names)
    return say("The difference between “{rules}” and “{first}” is too small to tell.", **names)


def _scores(forecasts: Forecasts, names: Sequence[Message]) -> StudyTable:
    columns = [
        RULES,
        GAMES,
        LOG_LOSS,
        Column("brier", say("Brier score"), decimals=DECIMALS),
        FAVOURITES,
    ]
    rows = [
        (
            *(name, len(forecasts), forecasts.log_losses(at).mean()),
            *(forecasts.squared_errors(at).mean(), forecasts.favourites_won(at)),
        )
        for at, name in enumerate(names)
    ]
    return StudyTable("scores", columns, rows)


def _differences(
    names: Sequence[Message], by_loss: list[Interval | None], by_brier: list[Interval | None]
) -> StudyTable:
    columns = [
        RULES,
        Column("score", say("Measure"), "text"),
        *DIFFERENCE_COLUMNS,
    ]
    rows = [
        (name, measure, *interval)
        for measure, intervals in ((say("Log loss"), by_loss), (say("Brier score"), by_brier))
        for name, interval in zip(names[1:], intervals, strict=True)
        if interval
    ]
    return StudyTable("differences", columns, rows, say("Compared with “{first}”", first=names[0]))
