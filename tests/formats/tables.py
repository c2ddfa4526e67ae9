"""Small tables of each kind, as people save them."""

import io
from datetime import date

from ratings.formats.exports.csv import write_list_csv
from ratings.formats.exports.row import ListRow
from tests.formats.workbooks import xlsx, zipped

SAVED_GAMES = {
    "clean": (
        "date,white,black,result,white_rating,black_rating\n"
        '2025-03-01,7,"Aerts, Zoë",1-0,,1720\n2025-03-15,"Aerts, Zoë",8,1/2-1/2,1720,\n'
    ).encode(),
    "dutch, with pages": (
        "Clubavond;;\r\n\r\nDATUM;Wit;Zwart;Uitslag;Elo wit;Elo zwart\r\n"
        "1/3/25;7;Aerts, Zoë;1 - 0;;1.720\r\n;;;\r\nClubavond\r\n"
        "Datum;Wit;Zwart;Uitslag;Elo wit;Elo zwart\r\n15/3/25;AERTS,  ZOË;8,0;½-½;1 720\r\n"
    ).encode("cp1252"),
    "german, with two Elo columns": (
        "Weiß\tElo\tSchwarz\tElo\tErgebnis\tDatum\n"
        "7\t0\tAerts, Zoë\t1720\t1:0\t1. März 2025\nAerts, Zoë\t1720\t8\t-\t0,5:0,5\t15.03.2025"
    ).encode("utf-16"),
    "a column for each score, and a time of day": (
        "Datum;Wit;Zwart;Score wit;Score zwart;Elo wit;Elo zwart\n"
        "1/3/2025 20u00;7;Aerts, Zoë;1;0;;1720\n15/3/2025 14.30 uur;Aerts, Zoë;8;0,5;½;1720;\n"
    ).encode(),
    "french workbook": xlsx(
        [
            ["Résultats"],
            ["", "Date", "Blancs", "Noirs", "Résultat", "Elo Blancs", "Elo Noirs"],
            ["", date(2025, 3, 1), 7, "Aerts, Zoë", "1-0", "", 1720],
            ["", date(2025, 3, 15), "Aerts, Zoë", 8, 0.5, 1720],
        ]
    ),
}

THREE_PLACINGS = (
    "Datum;Spel;Speler;Plaats\n2025-03-01;1;An;2e\n2025-03-01;1;Bo;1.\n2025-03-01;1;7;=2\n"
)

CLEAN_MEMBERS = (
    "id,name,club,member_from,birth_year,sex,rating,games,opponents_total,points\n"
    '12,"Aerts, Zoë",401,2020-01-15,1961,F,1650,12,17200,5.5\n'
).encode()
IN_FRENCH = {
    "Matricule": 12,
    "Nom de famille": "Aerts",
    "Prénom": "Zoë",
    "Cercle": 401,
    "Membre depuis": date(2020, 1, 15),
    "Date de naissance": date(1961, 4, 3),
    "Sexe": "f",
    "Cote": 1650,
    "Parties": 12,
    "Opponents_Total": 17200,
    "Points": 5.5,
}
SAVED_MEMBERS = {
    "clean": CLEAN_MEMBERS,
    "zipped": zipped({"players.csv": CLEAN_MEMBERS}),
    "dutch": (
        "sep=;\nLedenlijst\nStamnummer;Naam;Voornaam;Club;Lid sinds;Geboortedatum;Geslacht;Elo;"
        "Partijen;Opponents total;Punten\n12;Aerts;Zoë;401;15-1-2020;3/4/61;V;1.650;12;17.200;5,5"
    ).encode("cp1252"),
    "workbook": xlsx(
        [["Read me"]],
        [list(IN_FRENCH), list(IN_FRENCH.values())],
    ),
    "scientific": CLEAN_MEMBERS.replace(b"1650", b"1.650E+03").replace(b"5.5", b"5.5E+00"),
    "scientific year": CLEAN_MEMBERS.replace(b"1961", b"1.961E+03"),
    "wide digits": CLEAN_MEMBERS.replace(b"\n12,", "\n１２,".encode()),
    "accent apart": CLEAN_MEMBERS.replace("ë".encode(), "e\u0308\u200b".encode()),
}

ONE_ADJUSTMENT = "id;Elo;partijen;klasse;reden;moment\n1;1800;;;FIDE rating;Vóór\n"

FULL_ROW = ListRow(1, "7", "=1+1", "401", 1650, -12, 12, 3, "C", "provisional", 17200, 11)._replace(
    peak_rating=1662,
    last_played=date(2025, 3, 1),
    state="-3;1|2,4",
    birth_year=1961,
    sex="F",
    federation="BEL",
    title="WFM",
    fide_id="200123",
)
ROWS = [
    FULL_ROW,
    ListRow(2, "B8", "Кузнецов, Zoë", rating=1500, change=7, games=40),
    ListRow(None, "9", "<r><b>x</b> & y</r>", games=0),
]


def written(write, rows=ROWS, **options):
    out = io.BytesIO()
    write(iter(rows), out, **options)
    return out.getvalue()


def csv_of(rows):
    return "".join(write_list_csv(rows)).encode()
