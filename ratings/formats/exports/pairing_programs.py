"""A rating list as the CSV files that Swiss-Manager and Sevilla load.

They are in ASCII, since neither file can name its encoding. A row without an id is left out.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from anyascii import anyascii

from ratings.formats.exports.csv import write_csv
from ratings.formats.exports.row import ListRow


class PairingRow(NamedTuple):
    listed: ListRow
    """With the club's number for its club."""
    club_name: str
    fide_rating: int | None


class ProgramLayout(NamedTuple):
    separator: str
    columns: dict[str, Callable[[PairingRow], object]]


PROGRAMS = {
    "swiss-manager": ProgramLayout(
        ",",
        {
            "ID_No": lambda row: row.listed.member_id,
            "Name": lambda row: anyascii(row.listed.name),
            "Sex": lambda row: row.listed.sex,
            "Fed": lambda row: row.listed.federation,
            "Clubnummer": lambda row: row.listed.club,
            "ClubName": lambda row: anyascii(row.club_name),
            "Birthday": lambda row: row.listed.birth_year and f"{row.listed.birth_year}-01-01",
            "Rtg_Nat": lambda row: row.listed.rating or None,
            "Fide_No": lambda row: row.listed.fide_id,
            "Rtg_Int": lambda row: row.fide_rating,
            "Title": lambda row: row.listed.title,
        },
    ),
    "sevilla": ProgramLayout(
        ";",
        {
            "id": lambda row: row.listed.member_id,
            "lname": lambda row: anyascii(row.listed.name).partition(",")[0].strip(),
            "fname": lambda row: anyascii(row.listed.name).partition(",")[2].strip(),
            "mname": lambda row: "",
            "gender": lambda row: row.listed.sex.lower(),
            "federation": lambda row: row.listed.federation,
            "club_id": lambda row: row.listed.club,
            "club_name": lambda row: anyascii(row.club_name),
            "birthyear": lambda row: row.listed.birth_year,
            "rating": lambda row: row.listed.rating or None,
            "fide_id": lambda row: row.listed.fide_id,
            "fide_rating": lambda row: row.fide_rating,
            "fide_title": lambda row: row.listed.title,
        },
    ),
}


def write_program_list(program: str, rows: Iterable[PairingRow]) -> Iterator[str]:
    """Yield the list for one of `PROGRAMS`, in chunks of whole lines."""
    separator, columns = PROGRAMS[program]
    cells = ([cell(row) for cell in columns.values()] for row in rows if row.listed.member_id)
    return write_csv(list(columns), cells, separator, "\r\n")
