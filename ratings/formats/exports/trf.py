"""An event as a TRF that FIDE and pairing programs take: ASCII records only, ending in CR LF."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from anyascii import anyascii

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.exports.trf_rounds import games_by_round, has_sound_rounds
from ratings.formats.parsing.fields import federation_of, is_dummy
from ratings.formats.parsing.text import plain_text
from ratings.words import Refusal, say

MOST_PLAYERS = 9999
NAME_WIDTH = 33
ID_WIDTH = 11
ABSENT = "0000 - Z"
PLAYED, UNPLAYED = "0=1", "-D+"
"""The codes, by half points."""
SYSTEMS = {
    "swiss": "Individual: Swiss-System",
    "round_robin": "Individual: Round Robin",
    "match": "Individual: Match",
    "league": "Team League",
}


def write_trf(event: Event, federation: str = "", deputies: Sequence[str] = ()) -> bytes:
    """Write the event. Given the federation's code, member ids go on national lines."""
    if any(pairing.table for pairing in event.pairings):
        raise Refusal(say("A TRF cannot hold games of more than two players."))
    if len(event.entrants) > MOST_PLAYERS:
        raise Refusal(say("A TRF holds at most {most} players.", most=MOST_PLAYERS))
    federation, rounds, teams = federation_of(federation), games_by_round(event), _teams(event)
    records = [
        ("012", event.name),
        ("022", event.place),
        ("032", federation),
        ("042", f"{event.start:%Y/%m/%d}" if event.start else ""),
        ("052", f"{event.end:%Y/%m/%d}" if event.end else ""),
        ("062", str(len(event.entrants))),
        ("072", str(sum(bool(entrant.rating) for entrant in event.entrants))),
        ("082", str(len(teams))),
        ("092", SYSTEMS.get(event.system, "")),
        ("102", event.arbiter),
        *(("112", deputy) for deputy in deputies),
        ("122", event.time_control),
    ]
    lines = [
        *(f"{code} {_ascii(value)}" for code, value in records),
        "132".ljust(91) + "  ".join(_round_date(games, event) for games in rounds),
        *_player_lines(event, rounds),
        *(f"013 {name:<32}" + " ".join(f"{n:4}" for n in team) for name, team in teams.items()),
        *_national_lines(event, federation),
    ]
    return "".join(f"{line.rstrip():<4}\r\n" for line in lines).encode("ascii")


def _player_lines(event: Event, rounds: list[list[Pairing]]) -> Iterator[str]:
    cells = [[ABSENT] * len(rounds) for _ in event.entrants]
    scores = [0] * len(event.entrants)
    for index, at, cell, score in (*_game_cells(rounds), *_bye_cells(event, len(rounds))):
        if cells[index][at] == ABSENT:
            cells[index][at] = cell
            scores[index] += score
    ordered = sorted(scores)
    for index, (entrant, score) in enumerate(zip(event.entrants, scores, strict=True)):
        rank = len(ordered) - bisect_right(ordered, score) + 1
        points = f"{score / 2:4.1f}"[:4].rstrip(".")
        person = _person(entrant, index + 1, entrant.fide_id or entrant.unsure_id)
        yield f"001 {person} {points:>4} {rank:4}  " + "  ".join(cells[index])


def _game_cells(rounds: list[list[Pairing]]) -> Iterator[tuple[int, int, str, int]]:
    for at, games in enumerate(rounds):
        for game in games:
            codes = PLAYED if game.played else UNPLAYED
            for own, other, colour, score in (
                (game.white, game.black, "w", game.white_score),
                (game.black, game.white, "b", game.black_score),
            ):
                cell = f"{other + 1:4} {colour if game.colours_known else '-'} {codes[score]}"
                yield own, at, cell, score


def _bye_cells(event: Event, rounds: int) -> Iterator[tuple[int, int, str, int]]:
    """Yield the byes' cells. A round's only full-point bye counts as allocated by the pairing."""
    full_points = Counter(bye.round for bye in event.byes if bye.score == 2)
    for bye in event.byes if has_sound_rounds(event) else ():
        if bye.round and bye.round <= rounds:
            code = ("ZHU" if full_points[bye.round] == 1 else "ZHF")[bye.score]
            yield bye.entrant, bye.round - 1, f"0000 - {code}", bye.score


def _national_lines(event: Event, federation: str) -> Iterator[str]:
    for number, entrant in enumerate(event.entrants, 1):
        if federation and entrant.member_id:
            yield f"{federation} {_person(entrant, number, entrant.member_id)}"


def _person(entrant: Entrant, number: int, own_id: str) -> str:
    """Return columns 5 to 79. A value that is too long is left out: a cut id is someone else's."""
    name = _ascii(entrant.name)[:NAME_WIDTH]
    name = f"Player {number}" if is_dummy(Entrant(name)) else name
    sex = {"M": "m", "F": "w"}.get(entrant.sex, " ")
    born = f"{entrant.birth_year}/00/00" if entrant.birth_year else ""
    return (
        f"{number:4} {sex}{_fitting(entrant.title, 3)} {name:<{NAME_WIDTH}} "
        f"{_fitting(str(entrant.rating or ''), 4)} {federation_of(entrant.federation):3} "
        f"{_fitting(own_id, ID_WIDTH)} {_fitting(born, 10)}"
    )


def _teams(event: Event) -> dict[str, list[int]]:
    teams = defaultdict(list)
    for number, entrant in enumerate(event.entrants, 1):
        if event.system == "league" and entrant.club:
            teams[_ascii(entrant.club)[:32]].append(number)
    return teams


def _round_date(games: list[Pairing], event: Event) -> str:
    days: Counter[date | None] = Counter(game.day for game in games if game.day)
    day = days.most_common(1)[0][0] if days else event.end if event.start == event.end else None
    return f"{day:%y/%m/%d}" if day else " " * 8


def _fitting(text: str, width: int) -> str:
    text = _ascii(text)
    return (text if len(text) <= width else "").rjust(width)


def _ascii(text: str) -> str:
    return plain_text(anyascii(text))
