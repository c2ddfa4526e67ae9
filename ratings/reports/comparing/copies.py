"""Finding the games of a report that are already on record under another tournament.

1. Load the games that the report's people have in tournaments of the same days, or from the same
   file, and number the people alike on both sides (`People`).
2. For each of those tournaments, pair games with the same people and result, on the same day and
   round first and more loosely after. Then pair what is the same board with another result.
3. Decide by how much agrees. If most of the games that the two could share are paired, one is a
   copy of the other, and all paired games are left out. Otherwise a game is left out only if its
   own day and round agree, and the rest are kept with a warning.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from ratings.base.bulk import rows_where
from ratings.names.folding import fold, name_key
from ratings.players.merged_records import with_merged
from ratings.reports.comparing.people import People, Person, participants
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
from ratings.tournaments.models import Game, Participant, Report, Tournament

MOST_COPIES = 100
FEWEST_FOR_A_COPY = 3
FEWEST_DOUBLE_BOOKED = 20
SHARE_FOR_A_COPY = 0.75
SHARE_ACROSS_CATEGORIES = 0.95
"""Higher, since one field may play a rapid and a blitz on one day, with the same pairings."""


@dataclass
class Overlap:
    """What a report shares with one other tournament, as indexes of its pairings."""

    tournament: Tournament
    repeated: list[int]
    """Left out."""
    contradicted: list[int]
    """Left out, though the result on record is another."""
    suspected: list[int]
    """Kept: they look alike, but may well be further games."""
    double_booked: list[int]
    """Kept: so many players had other opponents there on the same day that one report is amiss."""

    @property
    def left_out(self) -> list[int]:
        return self.repeated + self.contradicted


def find_overlaps(
    report: Report, matches: Sequence[Match], known: Collection[int], start: date, end: date
) -> list[Overlap]:
    """Compare the report with other tournaments, skipping the pairings `known` to its own."""
    copies = _with_the_same_file(report)
    others = Q(tournament__start__lte=end, tournament__end__gte=start) | Q(tournament__in=copies)
    others &= ~Q(tournament=report.tournament_id or 0)
    if not Game.objects.filter(others).exists():
        return []
    people = People(report.event.entrants, matches)
    on_record = _games_on_record(report, people, others)
    if not on_record:
        return []
    rows = enumerate(rows_of(report.event, people.of_entrants, end))
    new = {at: row for at, row in rows if at not in known}
    games_of = defaultdict(list)
    for at, row in new.items():
        games_of[row.white].append(at)
        games_of[row.black].append(at)
    overlaps = []
    for key, old in on_record.items():
        near = {
            at for side in {s for row in old.values() for s in row.pair} for at in games_of[side]
        }
        pairs = Pairs({at: new[at] for at in sorted(near) if at in new}, old)
        if overlap := _overlap(report, key, pairs, people, (start, end), key in copies):
            overlaps.append(overlap)
            for at in overlap.left_out:
                del new[at]
    return overlaps


def _games_on_record(report: Report, people: People, others: Q) -> dict[int, dict[int, Row]]:
    """Load the entrants' games by tournament, void ones too, so that a copy cannot revive them."""
    sides = Participant.objects.filter(others).values_list("pk")
    found = {key for (key,) in rows_where(sides, "name_key", people.by_name)}
    found |= {key for (key,) in rows_where(sides, "player", with_merged(people.by_player))}
    games = Game.objects.filter(dropped=False)
    if report.upload_id:
        # Tournaments from the same upload are never copies of each other.
        games = games.exclude(report__upload=report.upload_id)
    columns = games.values_list("pk", "tournament", "as_reported", *Row._fields)
    rows = {
        key: (tournament, Row(*rest)._replace(**as_reported) if as_reported else Row(*rest))
        for colour in ("white", "black")
        for key, tournament, as_reported, *rest in rows_where(columns, colour, found)
    }
    persons = participants({side for _, row in rows.values() for side in row.pair})
    numbers = {key: people.number(person) for key, person in persons.items()}
    by_tournament: dict[int, dict[int, Row]] = defaultdict(dict)
    for key in sorted(rows):
        tournament, row = rows[key]
        by_tournament[tournament][key] = Row(numbers[row.white], numbers[row.black], *row[2:])
    return by_tournament


def _overlap(
    report: Report, key: int, pairs: Pairs, people: People, span: tuple[date, date], same_file: bool
) -> Overlap | None:
    _pair_up(pairs, people, same_result)
    pairs.undo(pairs.in_broken_tables())
    alike = set(pairs.found)
    _pair_up(pairs, people, lambda new, old: _same_board(new, old) and not same_result(new, old))
    double_booked = _double_booked(pairs)
    if not pairs.found and not double_booked:
        return None
    other = Tournament.objects.get(pk=key)
    disputed = set(pairs.found) - alike
    same_category = other.category_id == report.category_id
    enough = _count_comparable(pairs.new, pairs.old) * (
        SHARE_FOR_A_COPY if same_category else SHARE_ACROSS_CATEGORIES
    )
    if same_file or len(alike) >= max(enough, FEWEST_FOR_A_COPY):
        repeated = alike
    elif same_category:
        mostly = len(alike) >= len(disputed) and len(pairs.found) >= enough
        repeated = {at for at in alike if _is_one_game(pairs, at, mostly, span, other)}
        if not (mostly and repeated):
            # Under one name, two people cannot have two results in one round on one day.
            namesake = fold(other.name) == fold(report.name)
            disputed = {at for at in disputed if namesake and _same_round(pairs, at)}
    else:
        return None
    if report.keep_repeats:
        repeated, disputed = set(), set()
    suspected = set(pairs.found) - repeated - disputed
    return Overlap(other, sorted(repeated), sorted(disputed), sorted(suspected), double_booked)


def _same_round(pairs: Pairs, at: int) -> bool:
    new, old = pairs.new[at], pairs.old[pairs.found[at]]
    return new.round is not None and (new.round, new.day) == (old.round, old.day)


def _double_booked(pairs: Pairs) -> list[int]:
    taken = set(pairs.found.values())
    others = (row for key, row in pairs.old.items() if key not in taken and not row.day_vague)
    busy = {(side, row.day) for row in others for side in row.pair}
    clashes = [
        at
        for at, row in pairs.new.items()
        if at not in pairs.found and any((side, row.day) in busy for side in row.pair)
    ]
    return clashes if len(clashes) >= FEWEST_DOUBLE_BOOKED else []


def _pair_up(pairs: Pairs, people: People, agree: Callable[[Row, Row], bool]) -> None:
    def vaguely(new: Row, old: Row) -> bool:
        return (new.day_vague or old.day_vague) and agree(new, old)

    def respelt(new: Row, old: Row) -> bool:
        whites, blacks = (new.white, old.white), (new.black, old.black)
        return agree(new, old) and people.may_be_one(*whites) and people.may_be_one(*blacks)

    pairs.by(lambda row: (row.pair, row.day, row.round), agree)
    pairs.by(lambda row: (row.pair, row.round), vaguely)
    pairs.by(lambda row: (row.pair, row.day), agree)
    pairs.by(lambda row: row.pair, vaguely)
    for side in (lambda row: row.white, lambda row: row.black):
        pairs.by(side, lambda new, old: _days_fit(new, old) and respelt(new, old))


def _days_fit(new: Row, old: Row) -> bool:
    return new.day == old.day or new.day_vague or old.day_vague


def _same_board(new: Row, old: Row) -> bool:
    if new.table or not (same_colours(new, old) and rounds_fit(new, old)):
        return False
    return new.day == old.day or None not in (new.round, old.round)


def _count_comparable(new: Rows, old: Rows) -> int:
    """Count the games that the two would share if one copied the other, or a part of it."""
    new_days, old_days = ({row.day for row in rows.values()} for rows in (new, old))
    if any(row.day_vague for rows in (new, old) for row in rows.values()):
        return min(len(new), len(old))
    return min(
        sum(row.day in old_days for row in new.values()),
        sum(row.day in new_days for row in old.values()),
    )


def _is_one_game(
    pairs: Pairs, at: int, mostly: bool, span: tuple[date, date], other: Tournament
) -> bool:
    """Tell whether two paired games agree in round and day, and so are one game."""
    new, old = pairs.new[at], pairs.old[pairs.found[at]]
    if not rounds_fit(new, old):
        return False
    if not (new.day_vague or old.day_vague):
        return True
    start, end = span
    first, last = (start, end) if new.day_vague else (new.day, new.day)
    old_first, old_last = (other.start, other.end) if old.day_vague else (old.day, old.day)
    return mostly and (end == other.end or (first <= old_last and old_first <= last))


def on_record_elsewhere(
    rows: Collection[Row], persons: Mapping[int, Person], tournament_id: int | None
) -> Tournament | None:
    """Return another tournament that has one of these games: the same people, day and result."""

    def facts(row: Row, known: Mapping[int, Person]) -> tuple[object, ...]:
        people = (known[side].player or name_key(known[side].name) for side in row[:2])
        return (*people, row.day, row.white_score, row.played)

    wanted = {facts(row, persons) for row in rows}
    games = Game.objects.filter(dropped=False).exclude(tournament=tournament_id or 0)
    columns = games.values_list("tournament", *Row._fields)
    found = [(key, Row(*rest)) for key, *rest in rows_where(columns, "day", {r.day for r in rows})]
    others = participants({side for _, row in found for side in row.pair})
    key = next((key for key, row in found if facts(row, others) in wanted), None)
    return Tournament.objects.get(pk=key) if key else None


def _with_the_same_file(report: Report) -> set[int]:
    """Return the tournaments made from the same file, whose dates may have been typed otherwise."""
    reports = report.with_the_same_file().exclude(accepted_at=None)
    # A file of many tournaments is not compared with them all, once for each.
    alike = reports.filter(game_count=report.game_count, player_count=report.player_count)
    return set(alike.values_list("tournament", flat=True)[:MOST_COPIES])
