"""The Belgian national report in the layout that came before the TRF.

After a line of headings, either each player has a line with every round, or each game has two
lines that end in its date.
"""

import re
from collections.abc import Iterator
from datetime import date

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.dates import parse_date
from ratings.formats.parsing.mending import OLD_REPORT_HEADINGS
from ratings.formats.results.chart import EMPTY, FAULTY, Cell, ChartRow, cell_error, read_chart
from ratings.formats.results.checks import merge_entrants
from ratings.formats.results.hints import speeds_given
from ratings.words import say

COLOURS = {"B": "w", "N": "b"}
CODES = {"1": (2, True), "5": (1, True), "0": (0, True), "+": (2, False), "-": (0, False)}
NO_ROUND = -1

_HEADINGS = re.compile(rf"^.{{0,40}}{re.escape(OLD_REPORT_HEADINGS.decode())} +ELO(.*)", re.M)
_NAME = re.compile(r"^Tournoi(?:\(s\))? ?:\s{0,9}(.*)", re.MULTILINE)
_TEMPO = re.compile(r"^(?:Tempo|Cadence) ?:(.*)", re.MULTILINE)
_ROUND = re.compile(r"\bRonde ?: ?([0-9]{1,2})\b")
_SUMMARY = re.compile(r"([0-9]{8})([0-9]{8})\+([0-9]{1,6})=[0-9]+-[0-9]")
_PLAYER = re.compile(
    r" *+([0-9]{1,4}) (.{1,40}?) ++([0-9]{1,6}) ++([0-9]{1,3}) (\D{3}) ++([0-9]{1,4})( .*)?"
)
_CELL = re.compile(r" *([0-9]{1,3}) ([BN -]) (.)")
CELL_WIDTH = 8


def is_old_report(text: str) -> bool:
    return _HEADINGS.search(text[:20_000].replace("\xa0", " ")) is not None


def read_old_report(text: str, limits: Limits) -> list[Event]:
    text = text.replace("\xa0", " ")
    headings = _HEADINGS.search(text)
    assert headings is not None
    above, by_game = text[: headings.start()], "Adv" in headings[1]
    event = _describe(above)
    first = NO_ROUND if by_game else _first_round(event.name, headings[1])
    days: dict[int, date | None] = {
        round_: parse_date(f"{day[4:]}.{day[2:4]}.{day[:2]}")
        for round_, day in enumerate(re.findall(r"\b[0-9]{6}\b", headings[1]), first)
    }
    rows, day_of_line, sides = [], {}, 0
    for row, rest in _rows(event, text[headings.end() :], above.count("\n") + 1):
        if by_game:
            day_of_line[row.entrant.line] = parse_date("".join(rest[CELL_WIDTH:].split()[:1]))
        _read_cells(event, row, rest[:CELL_WIDTH] if by_game else rest, first)
        rows.append(row)
        sides += len(row.cells)
        check_size(limits, players=0 if by_game else len(rows), games=sides // 2)
    read_chart(event, rows, {NO_ROUND: None} if by_game else days)
    if by_game:
        _join_games(event, day_of_line)
    _check_wins(event, above)
    return [event]


def _describe(above: str) -> Event:
    name, tempo = (found[1].strip() if (found := p.search(above)) else "" for p in (_NAME, _TEMPO))
    event = Event("belgian", name, system=fields.system_of(name), time_control=tempo)
    event.speeds = speeds_given(tempo, "")
    if summary := _SUMMARY.search(above):
        event.start, event.end = parse_date(summary[1]), parse_date(summary[2])
    return event


def _first_round(name: str, dates: str) -> int:
    """Return the number of the first round. A league sends one round, and names it."""
    found = _ROUND.search(name)
    return int(found[1]) or 1 if found and len(dates.split()) == 1 else 1


def _rows(event: Event, body: str, first_line: int) -> Iterator[tuple[ChartRow, str]]:
    """Yield each player's row, still without results, and the rest of its line."""
    for line, text in enumerate(body.split("\n"), first_line):
        if found := _PLAYER.fullmatch(text.rstrip()):
            number, name, member_id, club, federation, rating, rest = found.groups("")
            entrant = Entrant(name.strip(), fields.id_of(member_id), line=line)
            entrant.club, entrant.federation = fields.id_of(club), fields.federation_of(federation)
            entrant.rating = fields.rating_of(rating, event, line)
            yield ChartRow(int(number), entrant), rest
        elif text.lstrip()[:1].isdigit():
            cause = say(
                "This line lacks a number, name, id, club or rating. "
                "Correct it, or export the file again."
            )
            event.error(cause, line)


def _read_cells(event: Event, row: ChartRow, text: str, first_round: int) -> None:
    for round_, at in enumerate(range(0, len(text), CELL_WIDTH), first_round):
        written = text[at : at + CELL_WIDTH].ljust(CELL_WIDTH)
        found = _CELL.fullmatch(written.upper())
        if written.isspace() or (found and not int(found[1]) and found[3] in " 0-"):
            continue
        if found and found[3] in (*CODES, " "):
            result = CODES.get(found[3], EMPTY[2:])
            row.cells[round_] = Cell(int(found[1]), COLOURS.get(found[2], ""), *result)
        else:
            row.cells[round_] = FAULTY
            cause = say(
                "“{text}” is not an opponent, a colour and a result in their columns. "
                "Correct it, or export the file again.",
                text=written.strip(),
            )
            cell_error(event, row.entrant, round_, cause)


def _join_games(event: Event, day_of_line: dict[int | None, date | None]) -> None:
    """Date each game, and make one entrant of the lines that a player has for their games."""
    for game in event.pairings:
        game.day = day_of_line[game.line]
        if game.day is None:
            event.error(say("This game has no date. Write it like 31/03/2025."), game.line)
    firsts: dict[tuple[str, str], int] = {}
    same = [firsts.setdefault((e.member_id, e.name), at) for at, e in enumerate(event.entrants)]
    merge_entrants(event, {at: first for at, first in enumerate(same) if at != first})


def _check_wins(event: Event, above: str) -> None:
    """Warn of fewer wins than announced: a file that is cut between two games still adds up."""
    scores = [score for game in event.pairings for score in (game.white_score, game.black_score)]
    wins = [*scores, *(bye.score for bye in event.byes)].count(2)
    if (summary := _SUMMARY.search(above)) and int(summary[3]) > wins and not event.errors:
        cause = say(
            "The file announces {announced} wins and lists {listed}. "
            "Check that no game is missing.",
            announced=int(summary[3]),
            listed=wins,
        )
        event.warn(cause, above.count("\n", 0, summary.start()) + 1)
