"""The JSON export of PairTwo, the older Belgian pairing program."""

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.json_values import Node
from ratings.formats.results.chart import Cell, ChartRow, read_chart
from ratings.formats.results.hints import speeds_given
from ratings.words import Message, say

# How PairTwo writes a forfeit is not known, so nothing else is guessed at.
RESULTS: dict[str, tuple[int | None, int | None]] = {
    **{"1-0": (2, 0), "0-1": (0, 2), "": (None, None), "-": (None, None)},
    **dict.fromkeys(["½-½", "\ufffd-\ufffd", "1/2-1/2"], (1, 1)),
}


def read(root: Node, limits: Limits) -> Event:
    about, players = root.node("tournament"), root.items("players")
    check_size(limits, players=len(players))
    event = Event(
        "pairtwo",
        name=about["name"],
        place=about["location"],
        system=fields.system_of(about["pairing"]),
        speeds=speeds_given(about["timecontrol"], about["tempo"]),
        time_control=about["timecontrol"],
        arbiter=about["chief arbiter"],
    )
    event.start, event.end = about.day("start_date", event), about.day("end_date", event)
    rows = [_row(Node(player), event) for player in players]
    numbered = {row.number: row for row in rows}
    days = {}
    for entry in map(Node, root.items("rounds")):
        round_ = entry.number("round_number")
        if day := entry.day("date", event):
            days[round_] = day
        for game in map(Node, entry.items("games")):
            if fault := _enter(game, round_, numbered):
                place = {"round": round_, "board": game["board"]}
                event.error(say("Round {round}, board {board}: {cause}", cause=fault, **place))
    read_chart(event, rows, days)
    return event


def _row(player: Node, event: Event) -> ChartRow:
    ratings = player.node("rating")
    fide_rating = fields.rating_of(ratings["fide"], event, None)
    entrant = Entrant(
        player["name"],
        member_id=fields.id_of(player["id"]),
        fide_id=fields.id_of(player["fide_id"]),
        rating=fields.rating_of(ratings["national"], event, None) or fide_rating,
        fide_rating=fide_rating,
        birth_year=fields.year_of(player["birth_year"]),
        sex=fields.sex_of(player["sex"]),
        federation=fields.federation_of(player["federation"]),
        title=fields.title_of(player["title"]),
        club=player["club"].split(",", 1)[-1].strip(),
    )
    return ChartRow(player.number("rank"), entrant)


def _enter(game: Node, round_: int, rows: dict[int, ChartRow]) -> Message | None:
    """Write the game in both players' rows, or say why not."""
    white, black = (max(0, game.number(key)) for key in ("white_nr", "black_nr"))
    scores = RESULTS.get(game["result"].replace(" ", ""))
    if scores is None:
        return say(
            "The result “{text}” is not understood. Send the program's TRF export instead.",
            text=game["result"][:40],
        )
    for number in filter(None, (white, black)):
        if number not in rows:
            return say("No player has number {number}. Export the file again.", number=number)
        if round_ in rows[number].cells:
            return say(
                "{name} is paired twice in this round. Correct the pairings.",
                name=rows[number].entrant.name,
            )
    if white:
        rows[white].cells[round_] = Cell(black, "w", scores[0], played=True)
    if black:
        rows[black].cells[round_] = Cell(white, "b", scores[1], played=True)
    return None
