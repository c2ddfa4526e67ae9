"""Small result files with invented names, and short ways to look at what was read."""

import json

from ratings.formats.findings import Grade
from ratings.formats.results.reading import read_results
from tests.paths import FILES

HEADER = "012 Spring Open\n042 2025/03/15\n052 2025/03/16\n"
ANNA, BRAM, CLEO, DIRK = "Aerts, Anna", "Bosch, Bram", "Claes, Cleo", "Dumont, Dirk"


def player(number, name, *cells, rating="", fide_id="", born="", points="", rank="", fed=""):
    rounds = "".join(f"  {cell:>8}" for cell in cells)
    return (
        f"001 {number:>4} m    {name:<33} {rating:>4} {fed:3} {fide_id:>11} {born:<10} "
        f"{points:>4} {rank:>4}{rounds}"
    )


FOUR = [
    player(1, ANNA, "3 w 1", "2 b =", rating=2010, fide_id=900001, born=1990, points=1.5, rank=1),
    player(2, BRAM, "4 b 1", "1 w =", rating=1850, fide_id=900002, points=1.5, rank=1, fed="BEL"),
    player(3, CLEO, "1 b 0", "4 w 0", rating=1700, points=0.0, rank=4),
    player(4, DIRK, "2 w 0", "3 b 1", points=1.0, rank=3),
]
FOUR_GAMES = {
    (1, ANNA, CLEO, 2, 0, True),
    (1, DIRK, BRAM, 0, 2, True),
    (2, BRAM, ANNA, 1, 1, True),
    (2, CLEO, DIRK, 0, 2, True),
}
CROSSTABLE = f"""Spring Open
Rk.;;Name;Rtg;FED;1.Rd;2.Rd;Pts.
1;FM;{ANNA};2010;BEL;4w1;2b½;1,5
;;{BRAM};1850;NED;3b1;1w½;1,5
3;;{DIRK};0;BEL;2w0;4b1;1
4;;{CLEO};1700;BEL;1b0;3w0;0
"""


def trf(*lines, header=HEADER):
    return header + "\n".join(lines or FOUR) + "\n"


def pgn_game(white=ANNA, black=BRAM, result="1-0", moves=None, **more):
    tags = {"Event": "Spring Open", "Date": "2025.03.15", "Round": "1", **more}
    tags |= {"White": white, "Black": black, "Result": result}
    lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
    return f"{lines}\n{f'1. e4 e5 {result}' if moves is None else moves}\n\n"


def swar(first="1", second="0"):
    def side(number, name, opponent, colour, result):
        games = [
            {"RoundNr": 1, "OpponentNi": opponent, "Color": colour, "Result": result},
            {"RoundNr": 2, "OpponentNi": -1, "Tabel": "Absent", "Result": "½"},
        ]
        ids = {"NationalId": 100 + number, "FideId": 0, "NationalElo": 1500, "FideElo": 1600}
        return {"Ni": number, "Name": name, "Sex": "Femelle", **ids, "RoundArray": games}

    about = {"Tournament": "Spring Open", "DatesArray": [{"DateValue": "02/03/2025"}]}
    players = [side(7, ANNA, 3, "Black", first), side(3, BRAM, 7, "White", second)]
    return json.dumps({"Swar": {"TournamentDesc": about, "Player": players}}, indent=1)


def pairtwo(result=" 1-0 ", black="2"):
    players = [{"name": BRAM, "id": "0", "rank": "2"}, {"name": ANNA, "id": "11", "rank": "1"}]
    game = {"board": "1", "white_nr": "1", "black_nr": black, "result": result}
    rounds = [{"round_number": "1", "date": "02.03.2025", "games": [game]}]
    return json.dumps({"tournament": {"tempo": "Blitz"}, "players": players, "rounds": rounds})


def read_one(content):
    (event,) = read_results(content.encode() if isinstance(content, str) else content)
    return event


def games(event):
    names = [entrant.name for entrant in event.entrants]
    return {
        (g.round, names[g.white], names[g.black], g.white_score, g.black_score, g.played)
        for g in event.pairings
    }


def errors(event):
    return [str(finding) for finding in event.errors]


def warnings(event):
    return [str(finding) for finding in event.findings if finding.grade is Grade.WARNING]


def read_file(name):
    """The one event of a file in `tests/files`."""
    return read_one((FILES / name).read_bytes())


def match_files():
    """Six games of Jan Aerts (id 1) against Nina Nieuw (id 10), who scores 2½, in each format."""
    aerts, nieuw = "Aerts, Jan", "Nieuw, Nina"
    results = ["1-0", "1/2-1/2", "0-1", "1/2-1/2", "1-0", "1/2-1/2"]
    rounds = list(enumerate(results, 1))
    own = ["1", "½", "0", "½", "1", "½"]
    other = ["0", "½", "1", "½", "0", "½"]
    about = {"Tournament": "Title match", "StartDate": "01/02/2026", "EndDate": "06/02/2026"}

    def side(number, name, member_id, marks):
        entries = [
            {"RoundNr": n, "OpponentNi": 3 - number, "Result": marks[n - 1]} for n, _ in rounds
        ]
        return {"Ni": number, "Name": name, "NationalId": member_id, "RoundArray": entries}

    players = [side(1, aerts, 1, own), side(2, nieuw, 10, other)]
    boards = [
        {"round_number": n, "games": [{"white_nr": 1, "black_nr": 2, "result": result}]}
        for n, result in rounds
    ]
    listed = [{"name": aerts, "id": 1, "rank": 1}, {"name": nieuw, "id": 10, "rank": 2}]
    return {
        "trf": (FILES / "match-with-an-unrated-player.trf").read_text(),
        "pgn": "".join(pgn_game(aerts, nieuw, r, Round=n, Date=f"2026.02.0{n}") for n, r in rounds),
        "table": "date,white,black,result\n"
        + "".join(f"2026-02-0{n},1,10,{r}\n" for n, r in rounds),
        "crosstable": f"No;Name;1;2;3;4;5;6\n1;{aerts};{';'.join(f'2w{m}' for m in own)}\n"
        f"2;{nieuw};{';'.join(f'1b{m}' for m in other)}\n",
        "grid": f"No;Name;1;2\n1;{aerts};x;{' '.join(own)}\n2;{nieuw};{' '.join(other)};x\n",
        "swar": json.dumps({"Swar": {"TournamentDesc": about, "Player": players}}),
        "pairtwo": json.dumps({"tournament": {}, "players": listed, "rounds": boards}),
    }


def points(event):
    """Each entrant's points from games, by name."""
    totals = dict.fromkeys((entrant.name for entrant in event.entrants), 0)
    for game in event.pairings:
        totals[event.entrants[game.white].name] += game.white_score / 2
        totals[event.entrants[game.black].name] += game.black_score / 2
    return totals
