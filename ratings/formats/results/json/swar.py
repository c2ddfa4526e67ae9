"""The JSON export of SWAR, the Belgian pairing program."""

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.json_values import Node
from ratings.formats.results.chart import (
    FAULTY,
    Cell,
    ChartRow,
    cell_error,
    read_chart,
    warn_if_unfinished,
)
from ratings.formats.results.hints import speeds_given
from ratings.words import say

RESULTS: dict[str, tuple[int | None, bool]] = {
    **{"1": (2, True), "0": (0, True), "-": (None, False), "": (None, False)},
    **dict.fromkeys(["½", "\ufffd", "0.5", "1/2"], (1, True)),
    **{"1ff": (2, False), "½ff": (1, False), "0ff": (0, False)},
    **{"1b": (2, False), "½b": (1, False), "0b": (0, False)},
}
COLOURS = {"white": "w", "black": "b"}


def read(root: Node, limits: Limits) -> Event:
    about, players = root.node("TournamentDesc"), root.items("Player")
    check_size(limits, players=len(players))
    event = Event(
        "swar",
        name=about["Tournament"],
        place=about["Place"],
        system=fields.system_of(about["TournamentType"]),
        speeds=speeds_given(about["RateOfPlay"], about["TournamentStd"]),
        time_control=about["RateOfPlay"],
        arbiter=about["Arbiter_1"],
    )
    event.start, event.end = about.day("StartDate", event), about.day("EndDate", event)
    days = {
        round_: day
        for round_, item in enumerate(about.items("DatesArray"), 1)
        if (day := Node(item).day("DateValue", event))
    }
    read_chart(event, [_row(Node(player), event) for player in players], days)
    if about["NbOfRounds"].isdecimal():
        warn_if_unfinished(event, about.number("NbOfRounds"))
    return event


def _row(player: Node, event: Event) -> ChartRow:
    fide_rating = fields.rating_of(player["FideElo"], event, None)
    entrant = Entrant(
        player["Name"],
        member_id=fields.id_of(player["NationalId"]),
        fide_id=fields.id_of(player["FideId"]),
        rating=fields.rating_of(player["NationalElo"], event, None) or fide_rating,
        fide_rating=fide_rating,
        birth_year=fields.year_of(player["BirthDate"]),
        sex=fields.sex_of(player["Sex"]),
        federation=fields.federation_of(player["Country"]),
        title=fields.title_of(player["Titel"]),
        club=player["ClubName"] or fields.id_of(player["ClubNumber"]),
    )
    row = ChartRow(player.number("Ni"), entrant)
    for entry in map(Node, player.items("RoundArray")):
        round_, result = entry.number("RoundNr"), RESULTS.get(entry["Result"].lower())
        if round_ in row.cells:
            cause = say("This round is listed twice. Export the file again.")
        elif result is None:
            cause = say(
                "The result “{text}” is not understood. Send the program's TRF export instead.",
                text=entry["Result"][:40],
            )
        else:
            opponent = max(0, entry.number("OpponentNi"))
            row.cells[round_] = Cell(opponent, COLOURS.get(entry["Color"].lower(), ""), *result)
            continue
        row.cells[round_] = FAULTY
        cell_error(event, entrant, round_, cause)
    return row
