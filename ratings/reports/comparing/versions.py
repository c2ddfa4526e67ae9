"""How a new version of a report differs from its tournament's games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count

from ratings.formats.event import Event
from ratings.names import name_key
from ratings.reports.comparing.people import Person, participants
from ratings.reports.comparing.rows import (
    Pairs,
    Row,
    Rows,
    rounds_fit,
    rows_of,
    same_colours,
    same_result,
)
from ratings.reports.matching.match import Match
from ratings.tournaments.models import Game, Participant, Report


class Stored(NamedTuple):
    row: Row
    as_reported: dict[str, Any] | None
    received_at: datetime
    dropped: bool
    void_reason: str
    times_rated: int

    @property
    def reported(self) -> Row:
        """The game before staff changed it."""
        return self.row._replace(**self.as_reported) if self.as_reported else self.row


@dataclass
class Version:
    """A side is a participant's key, or for one who is new, minus one minus the entrant's index."""

    people: list[int]
    sides: dict[int, Person] = field(default_factory=dict)
    stored: dict[int, Stored] = field(default_factory=dict)
    kept: dict[int, int] = field(default_factory=dict)
    """The game that a pairing is, by the pairing's index."""
    rows: dict[int, Row] = field(default_factory=dict)
    """What each kept game becomes, by the pairing's index."""
    dropped: list[int] = field(default_factory=list)
    erased: dict[int, int] = field(default_factory=dict)
    """By entrant, the participant whose name has been erased, and must not come back."""
    undone: list[int] = field(default_factory=list)
    """Pairings that replace a change by staff with something else again."""
    as_reported: dict[int, dict[str, Any]] = field(default_factory=dict)
    """Where a change by staff stands: what the report says instead, by the pairing's index."""


def compare_version(report: Report, matches: Sequence[Match], start: date, end: date) -> Version:
    sides = _sides(report)
    version = Version(_people(report.event, matches, sides), sides)
    if not sides:
        return version
    version.stored = _stored(report)
    new = dict(enumerate(rows_of(report.event, version.people, end)))
    version.kept = _pair_up(new, version.stored, report.partial)
    version.erased = _erased(version, new, matches)
    for at, key in version.kept.items():
        game = version.stored[key]
        said = _with_known_facts(new[at], game, version, start, end)
        row = version.rows[at] = _with_staff_changes(said, game)
        if row != said:
            version.as_reported[at] = {
                name: value for name, value in said._asdict().items() if value != getattr(row, name)
            }
        if any(getattr(row, name) != getattr(game.row, name) for name in game.as_reported or ()):
            version.undone.append(at)
    if not report.partial:
        kept = set(version.kept.values())
        version.dropped = [
            key
            for key, game in version.stored.items()
            # A part that was sent after this version is not left out by it.
            if key not in kept and not game.dropped and not _after(game, report)
        ]
    return version


def _erased(version: Version, new: Rows, matches: Sequence[Match]) -> dict[int, int]:
    found = {}
    for at, key in version.kept.items():
        for was, now in zip(version.stored[key].reported[:2], new[at][:2], strict=True):
            if version.sides[was].erased and now < 0 and matches[-1 - now].player is None:
                found[-1 - now] = was
    return found


def _after(game: Stored, report: Report) -> bool:
    return report.received_at is not None and game.received_at > report.received_at


def _sides(report: Report) -> dict[int, Person]:
    if report.tournament_id is None:
        return {}
    taking_part = Participant.objects.filter(tournament=report.tournament_id)
    return participants(list(taking_part.values_list("pk", flat=True)))


def _people(event: Event, matches: Sequence[Match], sides: dict[int, Person]) -> list[int]:
    members = {side.player: key for key, side in reversed(sides.items()) if side.player}
    guests: dict[str, list[int]] = {}
    for key, side in sides.items():
        if side.player is None:
            guests.setdefault(name_key(side.name), []).append(key)
    people: list[int] = []
    for match in matches:
        if match.same_as is not None:
            people.append(people[match.same_as])
        elif match.key in members:
            people.append(members[match.key])
        elif guests and (namesakes := guests.get(name_key(event.entrants[match.entrant].name))):
            people.append(namesakes.pop(0))
        else:
            people.append(-1 - match.entrant)
    return people


def _stored(report: Report) -> dict[int, Stored]:
    games = Game.objects.filter(tournament=report.tournament_id).order_by("sequence", "pk")
    size = len(Row._fields)
    rows = games.annotate(times_rated=Count("ratings")).values_list(
        "pk", *Row._fields, *Stored._fields[1:]
    )
    return {key: Stored(Row(*rest[:size]), *rest[size:]) for key, *rest in rows.iterator()}


def _pair_up(new: Rows, stored: dict[int, Stored], partial: bool) -> dict[int, int]:
    standing_first = sorted(stored, key=lambda key: stored[key].dropped)
    pairs = Pairs(new, {key: stored[key].reported for key in standing_first})
    pair_same_players(pairs, partial)
    if any(game.as_reported for game in stored.values()):
        pairs.old = {key: stored[key].row for key in standing_first}
        pair_same_players(pairs, partial)
    if partial:
        pairs.undo(at for at in pairs.in_broken_tables() if new[at].round is None)
    taken = set(pairs.found.values())
    left = {at: row for at, row in new.items() if at not in pairs.found}
    unclaimed = {
        key: game.reported for key, game in stored.items() if key not in taken and not game.dropped
    }
    return pairs.found | pair_corrected(Pairs(left, unclaimed), new, partial)


def pair_same_players(pairs: Pairs, partial: bool) -> None:
    def corrects(new: Row, old: Row) -> bool:
        """With no round to go by, a part's game with the other colours is a return game."""
        return not partial or new.round is not None or (same_colours(new, old) and not new.table)

    pairs.by(lambda row: (row.pair, row.round, row.day), same_result)
    pairs.by(
        lambda row: (row.pair, row.day),
        lambda new, old: same_result(new, old) and (not partial or rounds_fit(new, old)),
    )
    pairs.by(lambda row: (row.pair, row.round, row.day), corrects)
    pairs.by(
        lambda row: (row.pair, row.round),
        lambda new, old: new.round is not None and (not partial or new.day_vague or old.day_vague),
    )


def pair_corrected(pairs: Pairs, whole: Rows, partial: bool) -> dict[int, int]:
    """Games whose date or round, or one of whose players, has been corrected."""
    present = {side for row in whole.values() for side in row.pair}

    def other_opponent(new: Row, old: Row) -> bool:
        if not partial:
            return rounds_fit(new, old)
        replaced = not present.issuperset(old.pair) and not new.table
        return replaced and new.round is not None and new.round == old.round

    if not partial:
        pairs.by(lambda row: (row.pair, row.day), same_colours)
        pairs.by(lambda row: row.pair, same_result)
    for key in (lambda row: (row.white, row.day), lambda row: (row.black, row.day)):
        pairs.by(key, lambda new, old: same_result(new, old) and other_opponent(new, old))
        if not partial:
            pairs.by(key, lambda new, old: new.round is not None and new.round == old.round)
    return pairs.found


def _with_known_facts(new: Row, game: Stored, version: Version, start: date, end: date) -> Row:
    """A version that says less, such as a crosstable after a TRF, takes nothing away."""
    old = game.reported
    if not new.colours_known and (new.white == old.black or new.black == old.white):
        new = new.turned()
    facts: dict[str, Any] = {
        "round": new.round or old.round,
        "colours_known": new.colours_known or old.colours_known,
    }
    # With an end date alone, the event may have begun on any day before it.
    within = old.day <= end and (start <= old.day or (start == end and not old.day_vague))
    if new.day_vague and within and (game.times_rated or not old.day_vague):
        facts |= {"day": old.day, "day_vague": old.day_vague}
    for colour in ("white", "black"):
        was, now = getattr(old, colour), getattr(new, colour)
        if version.erased.get(-1 - now) == was:
            facts[colour] = now = was
        if was == now and version.sides[was].player and getattr(new, f"{colour}_rating") is None:
            facts[f"{colour}_rating"] = getattr(old, f"{colour}_rating")
    return new._replace(**facts)


def _with_staff_changes(new: Row, game: Stored) -> Row:
    """What staff changed stands for as long as the report says what it said before."""
    if not game.as_reported:
        return new
    old, row = game.reported, game.row
    if new.white == old.black or new.black == old.white:
        old, row = old.turned(), row.turned()
    kept: dict[str, Any] = {}
    for names in (("white",), ("black",), ("white_score", "black_score", "played")):
        if all(getattr(new, name) == getattr(old, name) for name in names):
            kept |= {name: getattr(row, name) for name in names}
    changed = new._replace(**kept)
    return new if changed.white == changed.black else changed
