"""An event as a TRF that FIDE and pairing programs take: ASCII lines that end in CR LF."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from anyascii import anyascii

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.exports.trf_rounds import games_by_round, has_sound_rounds
from ratings.formats.parsing.fields import federation_of, is_dummy, title_of
from ratings.formats.parsing.text import plain_text
from ratings.formats.results.trf.made_up_colours import colour_comments
from ratings.formats.results.trf.reading import COMMENT, OWN_LINES
from ratings.words import Refusal, say

MOST_PLAYERS = 9999
NAME_WIDTH = 33
ID_WIDTH = 11
ABSENT = "0000 - Z"
PLAYED, UNPLAYED = "0=1", "-D+"
"""The codes, by half points."""
SYSTEMS = {"swiss": "Swiss-System", "round_robin": "Round Robin", "match": "Match"}
TITLES = {
    **{title: title for title in ("GM", "IM", "FM", "CM")},
    # The first version's spellings, since some programs take no title of three letters.
    **{"WGM": "wg", "WIM": "wm", "WFM": "wf", "WCM": "wc"},
}
NO_PLACINGS = say("A TRF cannot hold games of more than two players.")


def write_trf(event: Event, federation: str = "", deputies: Sequence[str] = ()) -> bytes:
    """Write the event. Our ids and ratings go on national lines, or in comments without a code."""
    if any(pairing.table for pairing in event.pairings):
        raise Refusal(NO_PLACINGS)
    if len(event.entrants) > MOST_PLAYERS:
        raise Refusal(say("A TRF holds at most {most} players.", most=MOST_PLAYERS))
    federation, rounds, teams = federation_of(federation), games_by_round(event), _teams(event)
    national = list(_national_lines(event, federation or COMMENT))
    records = [
        ("012", event.name),
        ("022", event.place),
        ("032", federation),
        ("042", f"{event.start:%Y/%m/%d}" if event.start else ""),
        ("052", f"{event.end:%Y/%m/%d}" if event.end else ""),
        ("062", str(len(event.entrants))),
        ("072", str(sum(bool(entrant.fide_rating) for entrant in event.entrants))),
        ("082", str(len(teams))),
        ("092", _kind(event, bool(teams))),
        ("102", event.arbiter),
        *(("112", deputy) for deputy in deputies),
        ("122", event.time_control),
    ]
    lines = [
        *(f"{code} {_ascii(value)}" for code, value in records),
        "132".ljust(91) + "  ".join(_round_date(games, event) for games in rounds),
        *([f"172 {federation} OTHER"] if national and federation else []),
        *colour_comments(rounds),
        *_player_lines(event, rounds),
        *(f"013 {_ascii(name):<32.32}{' '.join(team)}" for name, team in teams.items()),
        *([OWN_LINES] if national and not federation else []),
        *national,
    ]
    return "".join(f"{line.rstrip():<4}\r\n" for line in lines).encode("ascii")


def _kind(event: Event, has_teams: bool) -> str:
    if event.system in SYSTEMS:
        return f"{'Team' if has_teams else 'Individual'}: {SYSTEMS[event.system]}"
    return "Team League" if has_teams else "League" * (event.system == "league")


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
        fide_id = entrant.fide_id or entrant.unsure_id
        person = _person(entrant, index + 1, fide_id * fide_id.isdigit(), entrant.fide_rating)
        yield f"001 {person} {points:>4} {rank:4}  " + "  ".join(cells[index])


def _game_cells(rounds: list[list[Pairing]]) -> Iterator[tuple[int, int, str, int]]:
    for at, games in enumerate(rounds):
        for game in games:
            codes = PLAYED if game.played else UNPLAYED
            for own, other, colour, score in (
                (game.white, game.black, "w", game.white_score),
                (game.black, game.white, "b", game.black_score),
            ):
                yield own, at, f"{other + 1:4} {colour} {codes[score]}", score


def _bye_cells(event: Event, rounds: int) -> Iterator[tuple[int, int, str, int]]:
    """Yield the byes' cells. A round's only full-point bye counts as allocated by the pairing."""
    full_points = Counter(bye.round for bye in event.byes if bye.score == 2)
    for bye in event.byes if has_sound_rounds(event) else ():
        if bye.round and bye.round <= rounds:
            code = ("ZHU" if full_points[bye.round] == 1 else "ZHF")[bye.score]
            yield bye.entrant, bye.round - 1, f"0000 - {code}", bye.score


def _national_lines(event: Event, federation: str) -> Iterator[str]:
    for number, entrant in enumerate(event.entrants, 1):
        if entrant.member_id or entrant.rating not in (None, entrant.fide_rating):
            yield f"{federation} {_person(entrant, number, entrant.member_id, entrant.rating)}"


def _person(entrant: Entrant, number: int, own_id: str, rating: int | None) -> str:
    """Return columns 5 to 79. A value that is too long is left out: a cut id is someone else's."""
    name = _ascii(entrant.name)[:NAME_WIDTH]
    name = f"Player {number}" if is_dummy(Entrant(name)) else name
    sex = {"M": "m", "F": "w"}.get(entrant.sex, " ")
    born = f"{entrant.birth_year}/00/00" if entrant.birth_year else ""
    return (
        f"{number:4} {sex}{TITLES.get(title_of(entrant.title), ''):>3} {name:<{NAME_WIDTH}} "
        f"{_fitting(str(rating or ''), 4)} {federation_of(entrant.federation):3} "
        f"{_fitting(own_id, ID_WIDTH)} {_fitting(born, 10)}"
    )


def _teams(event: Event) -> dict[str, list[str]]:
    """Return each team's start numbers, in board order."""
    teams = defaultdict(list)
    for number, entrant in sorted(enumerate(event.entrants, 1), key=lambda each: each[1].board):
        if entrant.team:
            teams[entrant.team].append(f"{number:4}")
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
