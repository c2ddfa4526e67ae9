"""The headings that each table's columns go by, in English, Dutch, French and German."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from ratings.names.folding import fold

Headings = Mapping[str, list[str]]
"""For each column, its spellings as `heading_key` gives them, the preferred first."""


@lru_cache(maxsize=1024)
def heading_key(cell: str) -> str:
    return fold(cell[:80]).replace(" ", "")


@lru_cache(maxsize=1024)
def heading_words(cell: str) -> frozenset[str]:
    """Split a heading into folded words, also at the capitals and digits of “RtgNat2025”."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])", " ", cell[:80])
    return frozenset(fold(spaced).split())


def _headings(**spellings: str) -> dict[str, list[str]]:
    return {column: [heading_key(column), *others.split()] for column, others in spellings.items()}


def _joined(some: str, others: str) -> str:
    return " ".join(f"{a}{b} {b}{a}" for a, b in product(some.split(), others.split()))


_ID = (
    "id memberid playerid nationalid idnumber membernumber memberno membershipnumber stamnummer "
    "stamnr lidnummer lidnr bondsnummer bondsnr relatienummer matricule licence license "
    "numerodelicence mitgliedsnummer mitgliedsnr mitglnr idno idnr"
)
_FEDERATION = "kbsb frbe knsb kndb ffe dsb"
_NUMBER = "number nummer numero nr no ndeg"
_NAME = "name fullname playername naam spelersnaam nom nomprenom nometprenom spielername"
_LAST_NAME = "surname familyname achternaam familienaam nomdefamille nachname familienname lname"
_FIRST_NAME = "givenname forename voornaam prenom vorname fname"
_PLAYER = "player speler joueur spieler participant deelnemer teilnehmer"
_RATING = "rating elo rtg cote classement dwz wertung wertungszahl"
_WHITE = "white wit blanc blancs weiss"
_BLACK = "black zwart noir noirs schwarz"
_HOME = "home thuis domicile heim"
_AWAY = "away uit exterieur visiteur gast visitor"
_WINNER = "winningplayer wonby winnaar gagnant vainqueur sieger gewinner"
_SCORE = "score points punten punkte"
_TABLE = f"table tafel tisch {_joined('table tafel tisch', _NUMBER)}"
_DATE = "datum gamedate dateplayed playedon speeldatum spieldatum day dag jour tag"
_TOURNAMENT = (
    "tournamentname event eventname competition toernooi tornooi competitie tournoi turnier"
)
_ROUND = "ronde runde rnd rd"
_GAMES = "gamesplayed ratedgames gms partijen aantalpartijen parties nombredeparties partien spiele"
_CLASS = "ratingclass klasse classe"

_PERSON = f"{_NAME} {_PLAYER} lastname {_LAST_NAME}"

GAMES = _headings(
    date=_DATE,
    white=f"{_WHITE} {_joined(_WHITE, _PERSON)} player1 speler1 joueur1 spieler1",
    black=f"{_BLACK} {_joined(_BLACK, _PERSON)} player2 speler2 joueur2 spieler2",
    result="uitslag resultaat resultat ergebnis res score outcome",
    round=_ROUND,
    tournament=_TOURNAMENT,
    white_id=_joined(_WHITE, _ID),
    black_id=_joined(_BLACK, _ID),
    white_fide_id=_joined(_WHITE, "fideid"),
    black_fide_id=_joined(_BLACK, "fideid"),
    white_rating=_joined(_WHITE, _RATING),
    black_rating=_joined(_BLACK, _RATING),
    white_score=_joined(_WHITE, _SCORE),
    black_score=_joined(_BLACK, _SCORE),
    white_first_name=_joined(_WHITE, f"firstname {_FIRST_NAME}"),
    black_first_name=_joined(_BLACK, f"firstname {_FIRST_NAME}"),
    winner=_WINNER,
)
HOME_AND_AWAY = {
    **{column: GAMES[column] for column in ("date", "result", "round", "tournament", "winner")},
    # “Home” beside “Home player” is the team.
    "home": f"{_joined(_HOME, _PERSON)} {_HOME}".split(),
    "away": f"{_joined(_AWAY, _PERSON)} {_AWAY}".split(),
    **{
        f"{side}_{column}": _joined(words, spellings).split()
        for side, words in (("white", _HOME), ("black", _AWAY))
        for column, spellings in (
            ("id", _ID),
            ("fide_id", "fideid"),
            ("rating", _RATING),
            ("score", _SCORE),
            ("first_name", f"firstname {_FIRST_NAME}"),
        )
    },
}
"""A league's boards, which do not say who had White."""
PLACINGS = _headings(
    date=_DATE,
    game=f"gameid gamenumber gameno spel partij partie jeu spiel {_TABLE}",
    table=_TABLE,
    player=f"{_PLAYER} {_NAME}",
    player_id=_ID,
    place="placing position pos rank plaats positie rang platz platzierung ranking finish",
    score=f"{_SCORE} pts vp victorypoints {_joined('total final', _SCORE)} total totaal eindscore",
    round=_ROUND,
    tournament=_TOURNAMENT,
)
WINNERS = _headings(
    date=_DATE,
    round=_ROUND,
    tournament=_TOURNAMENT,
    winner=_WINNER,
    loser="verliezer perdant verlierer",
)
PLAYERS = _headings(
    id=f"{_ID} {_joined(_FEDERATION, f'{_ID} {_NUMBER}')} {_NUMBER}",
    name=f"{_NAME} {_PLAYER}",
    last_name=_LAST_NAME,
    first_name=_FIRST_NAME,
    name_prefix="tussenvoegsel tussenvoegsels mname",
    club="clubname clubnumber clubid clubno clubnr clubnummer vereniging kring cercle verein",
    member_from="membersince joined lidvanaf lidsinds membredepuis mitgliedseit mitgliedab",
    member_until="memberto lidtot membrejusquau membrejusqua mitgliedbis",
    birth_year=(
        "yearofbirth yob geboortejaar anneedenaissance geburtsjahr jahrgang born birthdate "
        "dateofbirth birthday bday dob geboortedatum geboren datedenaissance naissance geburtsdatum"
    ),
    sex="gender geslacht sexe geschlecht",
    federation="fed federatie foderation country land pays",
    title="titel titre tit fidetitle",
    rating=f"{_RATING} currentrating",
    games=_GAMES,
    rating_class=f"class {_CLASS}",
    status="statut",
    peak_rating="peak highestrating hoogsterating hoogsteelo meilleurelo hochstwertung",
    last_played="lastgame laatstgespeeld laatstepartij dernierepartie letztepartie",
    fide_id="idfide fidenumber fideno fidenr fidenummer numerofide",
    fide_rating=f"{_joined('fide int intl international', _RATING)} rtgi irtg eloi",
    national_rating=f"{_joined('national nationale nat', _RATING)} rtgn nrtg elon",
    standard_rating="",
    opponents_total="totaaltegenstanders totaladversaires gegnersumme",
    points="punten punkte pts",
    state="",
    deviation="rd ratingdeviation deviatie",
    volatility="volatiliteit volatilite volatilitat",
    exact_rating="unroundedrating",
)
ADJUSTMENTS = _headings(
    id=f"{_ID} {_PLAYER}",
    rating=f"{_RATING} newrating",
    games=_GAMES,
    rating_class=f"class {_CLASS}",
    reason="reden raison motif grund begrundung",
    moment="when wanneer quand zeitpunkt",
)
_CLUB = "club vereniging kring cercle verein"
CLUBS = _headings(
    number=f"{_joined(_CLUB, f'{_NUMBER} id code')} idclub numerodeclub numeroduclub vereinsnummer "
    f"vereinsnr verenigingsnummer stamnummer matricule code id {_NUMBER}",
    name=f"{_joined(_CLUB, 'name naam nom')} nomduclub nomducercle vereinsname verenigingsnaam "
    "naam nom",
    club=_CLUB,
    town="city place plaats gemeente stad ville commune localite ort stadt",
    region="regio province provincie provinz league liga ligue district bezirk county state",
)
BARE_NUMBER = frozenset(_NUMBER.split())
"""These may head the members' ids, or only count the rows."""
WEAK_IDS = BARE_NUMBER | frozenset(_PLAYER.split())
"""These head the ids only in a table that has no better heading for them."""
FEDERATION_WORDS = frozenset(_FEDERATION.split())
COLOUR_WORDS = frozenset(f"{_WHITE} {_BLACK}".split())
PLAYER_WORDS = frozenset(f"{_PLAYER} {_NAME}".split())
OPPONENT_WORDS = frozenset(("opponent", "tegenstander", "adversaire", "gegner"))
SCORE_WORDS = frozenset(PLACINGS["score"])
RATING_WORDS = frozenset(_RATING.split())
KNOWN = frozenset(
    key
    for table in (GAMES, HOME_AND_AWAY, PLACINGS, WINNERS, PLAYERS, ADJUSTMENTS)
    for keys in table.values()
    for key in keys
)
