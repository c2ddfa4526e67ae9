"""Federations' codes, from a code or from the name that people write instead."""

from ratings.formats.parsing.fields import FEDERATIONS
from ratings.names.folding import fold
from ratings.words import Message, say

CODES = FEDERATIONS | {"FRG", "GDR", "ROM", "SCG", "TCH", "URS", "YUG"}
"""With those that only old lists have."""

# In English, Dutch, French and German, and as ISO writes it. Any other country needs its code.
_NAMES = {
    "AUT": "at, austria, oostenrijk, autriche, osterreich",
    "BEL": "be, belgium, belgie, belgique, belgien",
    "CAN": "ca, canada, kanada",
    "DEN": "dk, dnk, denmark, denemarken, danemark",
    "ENG": "england, engeland, angleterre",
    "ESP": "es, spain, spanje, espagne, spanien",
    "FRA": "fr, france, frankrijk, frankreich",
    "GER": "de, deu, germany, duitsland, allemagne, deutschland",
    "IRL": "ie, ireland, ierland, irlande, irland",
    "ITA": "it, italy, italie, italien",
    "LUX": "lu, luxembourg, luxemburg",
    "NED": "nl, nld, netherlands, the netherlands, holland, nederland, pays bas, niederlande",
    "NOR": "norway, noorwegen, norvege, norwegen",
    "POL": "pl, poland, polen, pologne",
    "POR": "pt, prt, portugal",
    "RUS": "ru, russia, rusland, russie, russland",
    "SCO": "scotland, schotland, ecosse, schottland",
    "SUI": "ch, che, switzerland, zwitserland, suisse, schweiz",
    "SWE": "se, sweden, zweden, suede, schweden",
    "UKR": "ua, ukraine, oekraine",
    "USA": "us, united states, verenigde staten, etats unis, vereinigte staaten",
    "WLS": "wales, pays de galles",
}
_BY_NAME = {name: code for code, names in _NAMES.items() for name in names.split(", ")}


def country_code(text: str) -> str:
    """Return the code that the text stands for, or "" if that is not known."""
    folded = fold(text)
    return folded.upper() if folded.upper() in CODES else _BY_NAME.get(folded, "")


def no_code(texts: object) -> Message:
    return say(
        "These federations are no code such as NED, and count as none given: {names}.", names=texts
    )
