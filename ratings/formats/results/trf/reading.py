"""FIDE's Tournament Report File in all its versions, and the Belgian report built on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ratings.formats.event import Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.speeds import agreed, in_order, speeds_named
from ratings.formats.parsing.time_controls import speeds_of_time_control
from ratings.formats.results.chart import ChartRow, read_chart, warn_if_unfinished
from ratings.formats.results.hints import names_draughts
from ratings.formats.results.trf.dates import FIRST_ROUND_COLUMN, Record, read_dates
from ratings.formats.results.trf.made_up_colours import START, forget_made_up_colours
from ratings.formats.results.trf.player_lines import CELL_WIDTH, FIRST_CELL, read_player, rejoin
from ratings.formats.results.trf.teams import TEAM_CODES, add_teams
from ratings.words import Refusal, say

OPENING_CODES = ("012", "00A")
COMMENT = "###"
OWN_LINES = f"{COMMENT} National ids and ratings, of a list that has no country code:"
"""In our own TRF, the comments below this one stand for national lines."""

_PLAYER_LINE = re.compile(r"^ {0,8}001[ \xa0]++[0-9]{1,5}[ \xa0]", re.MULTILINE)
_HEADER_LINE = re.compile(r"^(?:012|022|032|042|052|062|00A) ", re.MULTILINE)
_FILLED_LINE = re.compile(r"\S.*")
_RECORD = re.compile(r" {0,8}([0-9A-Za-z]{3})(?: |$)")
_LONG_LINE = 20_000


@dataclass
class _Report:
    """One event's lines, sorted by kind."""

    headers: dict[str, Record] = field(default_factory=dict)
    players: list[Record] = field(default_factory=list)
    national: list[Record] = field(default_factory=list)
    teams: list[Record] = field(default_factory=list)
    colour_comments: list[str] = field(default_factory=list)
    has_own_lines: bool = False

    def add(self, code: str, record: Record) -> None:
        if code == "001":
            self.players.append(record)
        elif code in TEAM_CODES:
            self.teams.append(record)
        elif code in fields.FEDERATIONS:
            self.national.append(record)
        elif code:
            self.headers.setdefault(code, record)
        elif record.text.startswith(START):
            self.colour_comments.append(record.text)
        elif record.text == OWN_LINES:
            self.has_own_lines = True
        elif self.has_own_lines and record.text.startswith(COMMENT):
            self.national.append(record)

    def __getitem__(self, code: str) -> Record:
        return self.headers.get(code, Record())

    def numbers(self, code: str) -> list[int]:
        return [int(digits) for digits in re.findall(r"[0-9]{1,9}", self[code].value[:200])]


def is_trf(text: str) -> bool:
    has_players = _PLAYER_LINE.search(text) is not None
    return has_players or len(set(_HEADER_LINE.findall(text[:2000]))) > 1


def read_trf(text: str, limits: Limits) -> list[Event]:
    events: list[Event] = []
    players = sides = 0
    for report in _reports(text, limits):
        event = _describe(report)
        rows = []
        for row in _rows(report, event):
            rows.append(row)
            players += 1
            sides += sum(cell.opponent > 0 for cell in row.cells.values())
            check_size(limits, players=players, games=sides // 2, events=len(events) + 1)
        _add_national_ids(report, rows, event)
        add_teams(report.teams, {row.number: row.entrant for row in rows})
        days = read_dates(event, report["042"], report["052"], report["132"])
        numbers = read_chart(event, rows, days)
        forget_made_up_colours(event, report.colour_comments, numbers)
        _check_counts(report, rows, event)
        events.append(event)
    return events


def _reports(text: str, limits: Limits) -> Iterator[_Report]:
    report, previous = _Report(), ""
    for line, content in _lines(text):
        if previous == "001" and (joined := rejoin(report.players[-1].text, content)):
            report.players[-1] = report.players[-1]._replace(text=joined)
            continue
        if previous == "132" and not report["132"].value and content[:FIRST_CELL].isspace():
            report.headers["132"] = Record(line, content)
        found = _RECORD.match(content)
        previous = code = found[1].upper() if found else ""
        if code in OPENING_CODES and code in report.headers and report.players:
            yield report
            report = _Report()
        report.add(code, Record(line, content.lstrip()))
        check_size(limits, players=len(report.players))
    if not report.players:
        raise Refusal(
            say(
                "This TRF ends before its player lines (001). "
                "It may be cut off: export it again from the pairing program."
            )
        )
    yield report


def _lines(text: str) -> Iterator[tuple[int, str]]:
    line, counted = 1, 0
    for found in _FILLED_LINE.finditer(text):
        line += text.count("\n", counted, found.start())
        counted = found.end()
        content = text[text.rfind("\n", 0, found.start()) + 1 : counted][:_LONG_LINE]
        yield line, content.replace("\xa0", " ").replace("\ufeff", "").expandtabs().rstrip()


def _describe(report: _Report) -> Event:
    name, kind = report["012"].value, report["092"].value
    coded = speeds_of_time_control(report["222"].value, in_seconds=True)
    worded = speeds_of_time_control(report["122"].value)
    return Event(
        format="trf_belgian" if "00A" in report.headers else "trf",
        name=name,
        place=report["022"].value,
        system="league" if report.teams else fields.system_of(f"{kind} {report['192'].value}"),
        speeds=in_order(agreed(coded, worded, speeds_named(kind))),
        may_be_draughts=names_draughts(name),
        time_control=report["122"].value or report["222"].value,
        arbiter=report["102"].value,
    )


def _rows(report: _Report, event: Event) -> Iterator[ChartRow]:
    first_round = _first_round(report)
    if first_round > 1 and report["132"].text[FIRST_ROUND_COLUMN:][:CELL_WIDTH].strip():
        _move_round_dates(report, first_round)
    for line, text in report.players:
        if row := read_player(text, line or 0, event, first_round):
            if event.format == "trf_belgian":
                row.entrant.member_id, row.entrant.unsure_id = row.entrant.unsure_id, ""
                row.total = None  # Byes count in it without showing.
            elif row.entrant.unsure_id:
                row.entrant.fide_rating = row.entrant.rating
            yield row


def _first_round(report: _Report) -> int:
    """Return the round in the first columns. A Belgian report may start at a later one."""
    match report.numbers("00C"):
        case [first, last] if 0 < first <= last < 100:
            width = max(len(record.text) for record in report.players)
            return first if width <= FIRST_CELL + CELL_WIDTH * (last - first + 1) else 1
    return 1


def _move_round_dates(report: _Report, first_round: int) -> None:
    line, text = report["132"]
    if len(text) <= max(len(record.text) for record in report.players) + 2:
        gap = " " * CELL_WIDTH * (first_round - 1)
        report.headers["132"] = Record(line, text[:FIRST_CELL] + gap + text[FIRST_CELL:])


def _add_national_ids(report: _Report, rows: list[ChartRow], event: Event) -> None:
    """Read member ids from TRF26's national lines, which start with the federation's code."""
    codes = {record.text[:3] for record in report.national}
    own = codes if len(codes) == 1 else {(report["172"].value or report["032"].value)[:3]}
    entrants = {str(row.number): row.entrant for row in rows}
    for line, text in report.national:
        if text[:3] in own and (entrant := entrants.get(fields.id_of(text[3:9]))):
            entrant.member_id = fields.id_of(text[57:69])
            entrant.rating = entrant.rating or fields.rating_of(text[47:53], event, line)


def _check_counts(report: _Report, rows: list[ChartRow], event: Event) -> None:
    announced = report.numbers("062")[:1]
    if announced and announced[0] not in (0, len(rows), len(event.entrants)):
        cause = say(
            "The file announces {announced} players and lists {listed}. "
            "Check that nobody is missing.",
            announced=announced[0],
            listed=len(rows),
        )
        event.warn(cause, report["062"].line)
    code = "XXR" if "XXR" in report.headers else "142"
    if planned := report.numbers(code):
        warn_if_unfinished(event, planned[0], report[code].line)
