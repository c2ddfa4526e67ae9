"""How long each limit takes to refuse a file, beside reading an ordinary file of the most games.

The files are as far past their limit as fits in an upload.
"""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter

from benchmarks.lines import Line
from ratings.formats.limits import MEGABYTE, Limits
from ratings.formats.results.reading import read_results
from ratings.words import Refusal

LIMITS = Limits(20 * MEGABYTE, 200 * MEGABYTE, players=20_000, games=500_000)
DAY = "2026-03-14"
GAMES, PLACINGS = "date,white,black,result", "date,game,player,place"


def table(header: str, rows: Iterable[str]) -> bytes:
    return "\n".join([header, *rows]).encode()


def games(count: int) -> bytes:
    return table(GAMES, (f"{DAY},{1 + at % 999},{1000 + at // 999},1-0" for at in range(count)))


def placings(count: int, players: int) -> bytes:
    seats = ((game, seat) for game in range(1, count + 1) for seat in range(1, players + 1))
    return table(PLACINGS, (f"{DAY},{game},{seat},{seat}" for game, seat in seats))


def tournaments() -> bytes:
    return table(f"tournament,{GAMES}", (f"Open {at},{DAY},1,2,1-0" for at in range(300_000)))


def players() -> bytes:
    return table(GAMES, (f"{DAY},{at},{at + 1},1-0" for at in range(1, 900_000, 2)))


def pgn_events() -> bytes:
    tags = '[Event "Open {}"]\n[Date "2026.03.14"]\n[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]'
    return "".join(f"{tags.format(at)}\n\n1-0\n\n" for at in range(200_000)).encode()


def padded_workbook() -> bytes:
    plain, packed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as workbook:
        workbook.add_worksheet().write_row(0, 0, GAMES.split(","))
    with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            with target.open(name, "w") as member:
                member.write(source.read(name))
                for _ in range(201 if name.endswith("sheet1.xml") else 0):
                    member.write(b" " * MEGABYTE)
    return packed.getvalue()


PAST_A_LIMIT: list[tuple[str, Callable[[], bytes], str]] = [
    ("bytes.csv", lambda: table(GAMES, [" " * 20 * MEGABYTE]), "limit of 20 MB"),
    ("unpacked.xlsx", padded_workbook, "limit of 200 MB"),
    ("lines.csv", lambda: table(GAMES, [",,,"] * 4_000_000), "limit of 2000000 lines"),
    ("players.csv", players, "limit of 20000 players"),
    ("games.csv", lambda: games(800_000), "limit of 500000 games"),
    ("pairs.csv", lambda: placings(4_000, 200), "limit of 500000 games"),
    ("events.csv", tournaments, "limit of 1000 events"),
    ("events.pgn", pgn_events, "limit of 1000 events"),
    ("one-game.csv", lambda: placings(1, 1_000), "limit of 200 players"),
]


def seconds_to_read(name: str, content: bytes, refused_for: str = "") -> float:
    began, cause = time.perf_counter(), ""
    try:
        read_results(content, name, LIMITS)
    except Refusal as refusal:
        cause = str(refusal)
    if bool(cause) != bool(refused_for) or refused_for not in cause:
        raise RuntimeError(f"{name}: {cause or 'it was read'}")
    return time.perf_counter() - began


def measure(scale: float) -> Iterator[Line]:
    most = round(500_000 * scale)
    ordinary = seconds_to_read("games.csv", games(most))
    for name, make, cause in PAST_A_LIMIT if scale == 1 else PAST_A_LIMIT[-1:]:
        seconds = seconds_to_read(name, make(), cause)
        yield Line(f"refusing {name}: {cause}", seconds, f"reading {most:,} games", ordinary)
