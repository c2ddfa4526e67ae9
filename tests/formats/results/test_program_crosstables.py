"""Crosstables in the layouts of pairing programs and clubs."""

import random
from datetime import date

import pytest

from ratings.formats.results.reading import read_results
from ratings.words import Refusal
from tests.formats.reports import errors, games, points, read_file, read_one, warnings
from tests.paths import FILES

FOUR = {"arlen": 1.5, "corvin": 1.5, "brisk": 1, "dunmore": 0}
SIX = {"arlen": 2.5, "brisk": 1.5, "corvin": 1.5, "dunmore": 0.5}


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


def by_surname(event):
    return {
        next(word for word in name.lower().replace(",", "").split() if word in FOUR): total
        for name, total in points(event).items()
    }


@pytest.mark.parametrize(
    ("name", "count", "expected", "has_colours", "title"),
    [
        ("three-cells-a-round.csv", 4, FOUR, True, "Winter Open"),
        ("us-crosstable.txt", 4, FOUR, True, ""),
        ("swiss-perfect-spaces.txt", 4, FOUR, False, ""),
        ("round-robin-initials.csv", 6, SIX, False, ""),
        ("round-chart-two-rows.csv", 6, SIX, False, "WINTER SERIES, GROUP 1"),
    ],
)
def test_each_layout_is_read_with_no_question(name, count, expected, has_colours, title):
    event = read_file(name)
    assert (len(event.pairings), by_surname(event), event.findings) == (count, expected, [])
    assert ({game.colours_known for game in event.pairings}, event.name) == ({has_colours}, title)
    assert event.entrants[0].rating == (None if "initials" in name else 1900)


@pytest.mark.parametrize("name", ["us-crosstable.txt", "swiss-perfect-spaces.txt"])
def test_a_table_copied_from_a_web_page_has_hard_spaces(name):
    event = read_one(text_of(name).replace(" ", "\xa0"))
    assert (by_surname(event), event.entrants[0].rating, event.findings) == (FOUR, 1900, [])


def test_swiss_manager_may_write_a_draw_as_x():
    event = read_one(text_of("three-cells-a-round.csv").replace(";½", ";x"))
    assert (by_surname(event), event.findings) == (FOUR, [])


def test_us_chess_gives_ids_and_the_ratings_before_the_event():
    text = text_of("us-crosstable.txt").replace("1700 ->1700", "1220P13->1301P15")
    event = read_one(text.replace("1600 ->1600", "Unrated-> 900P2"))
    assert [(each.member_id, each.rating) for each in event.entrants] == [
        ("90000001", 1900),
        ("90000002", 1220),
        ("90000003", 1800),
        ("90000004", None),
    ]
    assert event.category == "standard"


def test_us_chess_sections_are_events_at_the_speed_of_their_ratings():
    text = text_of("us-crosstable.txt")
    file = f"Section 1\n{text}\nSection 2\n{text.replace('R: ', 'OB: ')}"
    first, second = read_results(file.encode())
    assert (first.name, first.category, first.findings) == ("Section 1", "standard", [])
    assert (second.name, second.category, by_surname(second)) == ("Section 2", "blitz", FOUR)
    assert "online ratings" in warnings(second)[0]


def test_delft_scoring_is_read_as_wins_and_draws_with_a_warning():
    event = read_file("delft-scoring.csv")
    assert by_surname(event) == {"arlen": 1.5, "brisk": 1.5, "corvin": 1, "dunmore": 0}
    assert event.category == "draughts"
    assert ["Delft scoring" in each for each in warnings(event)] == [True]


SQUARE = text_of("round-robin-initials.csv")


@pytest.mark.parametrize(
    "text",
    [
        SQUARE.replace(",,TA,OB,IC,PD,", "Nr,Naam,Arlen,Brisk,Corvin,Dunmore,Totaal"),
        SQUARE.replace(",,TA,OB,IC,PD,", ",,A,B,C,D,SB"),
        SQUARE.replace("TA,OB,IC,PD", "ID,PT,CN,NO"),
        SQUARE.replace(",x", ",").replace("TA,OB,IC,PD", "1,2,3,4"),
        SQUARE.replace(",x", ",*").replace("½", "x"),
        "\n".join(SQUARE.splitlines()[at] for at in (0, 3, 1, 4, 2)),
        "Winter Cup\n\n" + SQUARE + "\nArbiter: Ada Nox\n",
        SQUARE.replace("PD,", "PD,\n,,1900,1800,1700,1600,points"),
    ],
    ids=[
        "surnames",
        "letters",
        "like headings",
        "no heading",
        "x draws",
        "sorted",
        "title",
        "subheader",
    ],
)
def test_other_squares(text):
    event = read_one(text)
    assert (by_surname(event), len(event.pairings), event.findings) == (SIX, 6, [])
    assert not any(each.member_id for each in event.entrants)


@pytest.mark.parametrize("name", ["Tove", "Pax"])
def test_a_square_that_lacks_a_row_is_refused(name):
    with pytest.raises(Refusal, match="cut off"):
        read_one("\n".join(line for line in SQUARE.splitlines() if name not in line))


@pytest.mark.parametrize(
    ("name", "heading", "other"),
    [("three-cells-a-round.csv", "2.Rd.", "Final"), ("swiss-perfect-spaces.txt", "  2\n", "  F\n")],
)
def test_games_under_a_heading_that_is_no_round_are_warned_of(name, heading, other):
    found = warnings(read_one(text_of(name).replace(heading, other)))
    assert any("seems to hold games" in each for each in found)


def test_a_double_square_may_have_two_columns_for_each_opponent():
    event = read_one("No;Name;1;;2;;Pts\n1;Ann Ax;x;x;1;½;1,5\n2;Bo Bix;0;½;x;x;0,5\n")
    assert (points(event), event.findings) == ({"Ann Ax": 1.5, "Bo Bix": 0.5}, [])


@pytest.mark.parametrize("name", ["round-robin-initials.csv", "round-chart-two-rows.csv"])
def test_groups_below_one_another_are_events(name):
    second = text_of(name).replace("GROUP 1", "GROUP 2").replace("TA,OB", "UA,PB")
    events = read_results((text_of(name) + "\n" + second).encode())
    assert [(by_surname(event), event.findings) for event in events] == [(SIX, [])] * 2


def test_whole_dates_below_the_header_are_the_rounds_days():
    text = text_of("round-chart-two-rows.csv").replace("/11", "/11/2026")
    days = {(game.round, game.day) for game in read_one(text).pairings}
    assert days == {(1, date(2026, 11, 7)), (2, date(2026, 11, 14)), (3, date(2026, 11, 21))}


@pytest.mark.parametrize(
    ("name", "cell", "wrong"),
    [
        ("three-cells-a-round.csv", "4;w;1", "4;w;0,7"),
        ("us-crosstable.txt", "W   4|D", "Q   4|D"),
        ("swiss-perfect-spaces.txt", "4:W  3", "4:Q  3"),
        ("round-robin-initials.csv", "x,½,1,1", "x,½,?,1"),
        ("round-chart-two-rows.csv", "1900,1", "1900,?"),
    ],
)
def test_one_wrong_cell_is_one_error(name, cell, wrong):
    (error,) = errors(read_one(text_of(name).replace(cell, wrong)))
    assert "is not a result" in error


class Open:
    """An invented open of 11 rounds, with byes and forfeits. A cell is opponent, colour, mark."""

    ROUNDS = range(1, 12)

    def __init__(self, size=123):
        chance = random.Random(7)
        word = lambda: "".join(chance.choices("aeiklmnorstuvéø", k=chance.randint(3, 9))).title()  # noqa: E731
        self.names = {n: f"{'van ' * (n % 9 == 0)}{word()}, {word()}" for n in range(1, size + 1)}
        self.cells, self.games, self.byes = {n: [] for n in self.names}, set(), 0
        for round_ in self.ROUNDS:
            order = chance.sample(list(self.names), size)
            for number, mark in zip(order[:3], "1½0", strict=True):
                self.cells[number].append((0, "", mark))
            self.byes += 2
            for white, black in zip(order[3::2], order[4::2], strict=True):
                marks = chance.choice(["10", "01", "½½"] * 5 + ["+-", "-+"])
                self.cells[white].append((black, "w", marks[0]))
                self.cells[black].append((white, "b", marks[1]))
                sides = zip((white, black), marks, strict=True)
                scores = frozenset((self.names[n], "0½1-.+".index(m) % 3) for n, m in sides)
                self.games.add((round_, scores, marks[0] not in "+-"))

    def total(self, number):
        return sum("0½1-.+".index(mark) % 3 for _, _, mark in self.cells[number]) / 2

    def paged(self, header, row_of):
        lines = []
        for number in self.names:
            lines += [*header(number // 40 + 1)] if number % 40 == 1 else []
            lines += row_of(number)
        return "\n".join([*lines, "", "Made with a program  (version 3)"])


def three_cells(open_, colours="wb", heading="{}.Rd."):
    def row(n):
        cells = (
            f"{opp or '-'};{colours[colour == 'b'] if opp and mark not in '+-' else '-'};{mark}"
            for opp, colour, mark in open_.cells[n]
        )
        person = f"{n};{124 - n};{'WFM' * (n == 2)};{open_.names[n]};{2300 - n};BEL"
        return [f"{person};{';'.join(cells)};{open_.total(n)};31,5;2"]

    rounds = "".join(f"{heading.format(n)};;;" for n in open_.ROUNDS)
    return open_.paged(
        lambda page: [f";;;Big Open;;;Seite {page}", f"Rk;SNo;;Name;Rtg;FED;{rounds}Pts;TB1;TB2"],
        row,
    )


def in_spanish(open_):
    return three_cells(open_, "bn", "{}.Ronda").replace("Name", "Nombre")


def us_code(opponent, mark):
    played = {"1": "W", "½": "D", "0": "L", "+": "X", "-": "F"}
    return played[mark] if opponent else {"1": "B", "½": "H", "0": "U"}[mark]


def us_chess(open_):
    def row(n):
        results = "".join(f"{us_code(opp, m)}{opp or '':>4}|" for opp, _, m in open_.cells[n])
        colours = "".join(f"{c.upper() * (m not in '+-'):5}|" for _, c, m in open_.cells[n])
        return [
            f"{n:5} | {open_.names[n]:32}|{open_.total(n):<5}|{results}",
            f"   MI | {9000000 + n} / R: {2300 - n}P13->1500P24 |N:2  |{colours}",
            f"      |            Q: 1400   ->1410     |     |{'     |' * 11}",
            "-" * 99,
        ]

    rounds = "".join(f"{n:^5}|" for n in open_.ROUNDS)
    header = [
        *("-" * 99, f" Pair | Player Name |Total|{'Round|' * 11}"),
        *(f" Num  | USCF ID / Rtg (Pre->Post) | Pts |{rounds}", "-" * 99),
    ]
    return open_.paged(lambda page: header, row)


def swiss_perfect(open_):
    def row(n):
        marks = {"1": "W", "½": "D", "0": "L", "+": "+", "-": "-"}
        cells = " ".join(f"{opp:>3}:{marks[mark]}" for opp, _, mark in open_.cells[n])
        person = f"{f'{n}.':4} {'GM' * (n == 1):2} {open_.names[n]:24} {'BEL' * (n % 2):5}"
        return [f"{person} {2300 - n} {n * 77:<6} {open_.total(n):<5} {cells}  {n / 2}"]

    rounds = " ".join(f"{n:^5}" for n in open_.ROUNDS)
    header = f"No      {'Name':24} Feder Rtg  Loc Id Total {rounds}  Buch."
    return open_.paged(lambda page: [f"\fBig Open    Page {page}", "", header, "=" * 90], row)


def swiss_sys(open_):
    def row(n):
        cells = "".join(f"{us_code(opp, m)}{opp or '---':<6}" for opp, _, m in open_.cells[n])
        return [f"{n:3}  {open_.names[n]:25}{2300 - n}/13  {cells}{open_.total(n)}"]

    rounds = "".join(f"Rd {n:<4}" for n in open_.ROUNDS)
    return open_.paged(lambda page: [f"  #  {'Name':25}Rtng     {rounds}Tot"], row)


def two_rows(open_, name_on_top=False):
    def row(n):
        opponents = ";".join(f"{opp or ''}{colour}" for opp, colour, _ in open_.cells[n])
        marks = ";".join(mark for _, _, mark in open_.cells[n])
        people = [";;", f"{n};{open_.names[n]};{2300 - n}"][:: -1 if name_on_top else 1]
        return [f"{people[0]};{opponents};", f"{people[1]};{marks};{open_.total(n)}"]

    rounds = ";".join(map(str, open_.ROUNDS))
    return open_.paged(lambda page: [f"Nr;Naam;Elo;{rounds};Punten"], row)


def name_on_top(open_):
    return two_rows(open_, name_on_top=True)


@pytest.mark.parametrize(
    "layout", [three_cells, in_spanish, us_chess, swiss_perfect, swiss_sys, two_rows, name_on_top]
)
def test_a_large_open_with_pages_byes_and_forfeits(layout):
    open_ = Open()
    event = read_one(layout(open_))
    assert event.findings == []
    assert [(e.name, e.rating) for e in event.entrants] == [
        (name, 2300 - number) for number, name in open_.names.items()
    ]
    assert {
        (round_, frozenset([(white, ours), (black, theirs)]), played)
        for round_, white, black, ours, theirs, played in games(event)
    } == open_.games
    assert sum(bool(bye.score) for bye in event.byes) == open_.byes
    for game in event.pairings:
        colour = open_.cells[game.white + 1][game.round - 1][1]
        assert colour == "w" or not game.colours_known
