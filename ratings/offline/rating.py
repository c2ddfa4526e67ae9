"""Rate one period from a players file and result files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from ratings.engine.calendars import Calendar
from ratings.engine.columns import Facts, Flags, Games, Ints, Period, Standings
from ratings.engine.period import Outcome, open_list, rate_period
from ratings.engine.rule_set import RuleSet
from ratings.formats.members.row import MemberRow
from ratings.offline.enrolling import enrol
from ratings.offline.files import File, Source, Warn, in_file, read_players, read_sources
from ratings.offline.finding import Register
from ratings.offline.games import games_of
from ratings.offline.member_standings import standings_of
from ratings.words import Message, say


@dataclass(frozen=True)
class RatedPeriod:
    """A rated period, whose arrays are all in the order of `members`."""

    members: Sequence[MemberRow]
    before: Standings
    period: Period
    outcome: Outcome
    rules: RuleSet


def rate_files(
    rules: RuleSet,
    calendar: Calendar,
    day: date,
    players: File | None,
    results: Iterable[File],
    warn: Warn,
) -> RatedPeriod:
    """Rate the results, taking the players file as the previous rating date's opening list."""
    members, games = _read(rules, day, calendar.is_continuous, players, results, warn)
    previous = calendar.before(day)
    opening = Period(
        previous, calendar.before(previous), Games.build(0), _facts(rules, members, previous)
    )
    before = open_list(rules, standings_of(members), opening).after
    period = Period(
        day, previous, games, _facts(rules, members, day), continuous=calendar.is_continuous
    )
    whole = games.event_end - games.event_start < rules.whole_event_days
    _warn_of_dates(np.where(whole, games.event_end, games.day), period, warn)
    return RatedPeriod(members, before, period, rate_period(rules, before, period), rules)


def _read(
    rules: RuleSet,
    day: date,
    continuous: bool,
    players: File | None,
    results: Iterable[File],
    warn: Warn,
) -> tuple[list[MemberRow], Games]:
    members = read_players(players, rules, warn) if players else []
    sources = read_sources(results, day + timedelta(1) if continuous else day, warn)
    for source in sources:
        _warn_of_other_games(source, rules, warn)
    if players:
        register = Register(members, warn)
        rows = [found for source in sources for found in register.rows_of(source)]
    else:
        members, rows = enrol(sources, warn)
    return members, games_of(sources, rows, _joined(members, day))


def _warn_of_other_games(source: Source, rules: RuleSet, warn: Warn) -> None:
    if rules.takes_any_scoring:
        return
    kinds = {"placings" if event.has_placings else event.category for event in source.events}
    for kind in sorted(kinds & {"placings", "draughts"} - {rules.scoring}):
        values = {"kind": kind, "rules": rules.name}
        cause = Message("These look like {kind} results, which {rules} is not made for.", values)
        warn(in_file(source.name, cause))


def _joined(members: Sequence[MemberRow], day: date) -> Flags:
    return np.array([(member.member_from or day) <= day for member in members], np.bool_)


def _facts(rules: RuleSet, members: Sequence[MemberRow], day: date) -> Facts:
    staying = [m.affiliated is not False and (m.member_until or day) >= day for m in members]
    birth_years = np.array([member.birth_year or 0 for member in members], np.int32)
    chess = rules.scoring == "chess"
    return Facts.build(
        len(members),
        member=_joined(members, day) & np.array(staying, np.bool_),
        junior=rules.is_junior(birth_years, day),
        age=rules.ages(birth_years, day),
        joined=[m.member_from.toordinal() if m.member_from else 0 for m in members],
        fide_rating=[member.fide_rating or 0 for member in members] if chess else 0,
        national_rating=[member.national_rating or 0 for member in members] if chess else 0,
        standard_rating=[member.standard_rating or 0 for member in members],
    )


def _warn_of_dates(days: Ints, period: Period, warn: Warn) -> None:
    if period.continuous:
        if ahead := int((days > period.date.toordinal()).sum()):
            cause = "Games after {day}: {count}. They are rated all the same."
            warn(Message(cause, {"day": period.date, "count": ahead}))
        return
    outside = days[(days < period.previous_date.toordinal()) | (days > period.last_day.toordinal())]
    if len(outside):
        warn(
            say(
                "Games outside the period from {first} to {last}: {count}, dated from {earliest} "
                "to {latest}. They are rated all the same.",
                first=period.previous_date,
                last=period.last_day,
                count=len(outside),
                earliest=date.fromordinal(outside.min()),
                latest=date.fromordinal(outside.max()),
            )
        )
