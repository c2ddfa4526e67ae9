"""Normalise the fields that pairing programs write about a player or an event."""

import re
from collections.abc import Iterable
from itertools import islice

from ratings.formats.event import Entrant, Event
from ratings.formats.parsing.cells import numeric_id, read_rating
from ratings.names.folding import fold
from ratings.words import Refusal

OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM"}
TITLES = {
    **{title: title for title in ("GMI", "MI", "MF", "CMF", "GMIF", "MIF", "MFF")},
    **{w + old: w + new for old, new in OLD_TITLES.items() for w in ("", "W")},
    **{w + new: w + new for new in OLD_TITLES.values() for w in ("", "W")},
}
# The codes of FIDE and the IOC. Club codes stand in the same column, and look the same.
_FEDERATION_CODES = """
    AFG AHO ALB ALG AND ANG ANT ARG ARM ARU ASA AUS AUT AZE BAH BAN BAR BDI BEL BEN BER BHU BIH BIZ
    BLR BOL BOT BRA BRN BRU BUL BUR CAF CAM CAN CAY CGO CHA CHI CHN CIV CMR COD COK COL COM CPV CRC
    CRO CUB CUR CUW CYP CZE DEN DJI DMA DOM ECU EGY ENG ERI ESA ESP EST ETH FAI FID FIJ FIN FRA FSM
    GAB GAM GBR GBS GCI GEO GEQ GER GHA GRE GRL GRN GUA GUI GUM GUY HAI HKG HON HUN INA IND IOM IRI
    IRL IRQ ISL ISR ISV ITA IVB JAM JCI JOR JPN KAZ KEN KGZ KIR KOR KOS KSA KUW LAO LAT LBA LBN LBR
    LCA LES LIB LIE LTU LUX MAC MAD MAR MAS MAW MDA MDV MEX MGL MHL MKD MLI MLT MNC MNE MON MOZ MRI
    MTN MYA NAM NCA NCL NED NEP NGR NIG NOR NRU NZL OMA PAK PAN PAR PER PHI PLE PLW PNG POL POR PRK
    PUR QAT ROU RSA RUS RWA SAM SCO SEN SEY SGP SIN SKN SLE SLO SMR SOL SOM SRB SRI SSD STP SUD SUI
    SUR SVK SWE SWZ SYR TAN TGA THA TJK TKM TLS TOG TPE TTO TUN TUR TUV UAE UGA UKR URU USA UZB VAN
    VEN VIE VIN WLS YEM ZAM ZIM
"""
FEDERATIONS = frozenset(_FEDERATION_CODES.split())
MOST_NAMED = 10

_DUMMY = re.compile(r"(bye|dummy|draw|spielfrei|freilos|vrij|vrijloot|exempt|libre|frirond|) ?\d*")
_SYSTEMS = {
    "league": re.compile(r"\b(team|league|interclubs?)\b"),
    "round_robin": re.compile(r"\b(round ?robin|berger|all play all)\b"),
    "swiss": re.compile(r"\b(swiss|suisse|zwitsers|schweizer|dutch|dubov|burstein)\b"),
}


def title_of(text: str) -> str:
    return TITLES.get(fold(text[:20]).upper(), "")


def federation_of(text: str) -> str:
    code = fold(text[:20]).upper()
    return code if code in FEDERATIONS else ""


def sex_of(text: str) -> str:
    return {"m": "M", "f": "F", "w": "F", "v": "F"}.get(fold(text[:20])[:1], "")


def year_of(text: str) -> int | None:
    found = re.search(r"(?<![0-9])(?:18|19|20)[0-9]{2}", text)
    return int(found[0]) if found else None


def id_of(text: str) -> str:
    """Read an id. Zeros, dashes and question marks mean none, and give an empty string."""
    text = numeric_id(text.strip()) or text.strip()
    if not text.strip("0-?") or text == "-1":
        return ""
    return text.lstrip("0") if text.isdigit() else text


def rating_of(text: str, event: Event, line: int | None) -> int | None:
    try:
        return read_rating(text.strip())
    except Refusal as refusal:
        event.error(refusal.cause, line)
        return None


def is_dummy(entrant: Entrant) -> bool:
    """Tell whether the entrant is only a placeholder for a bye."""
    name = fold(entrant.name[:40])
    if name.isdigit() or not _DUMMY.fullmatch(name):
        return False
    return name == "bye" or not (entrant.member_id or entrant.fide_id or entrant.unsure_id)


def system_of(text: str) -> str:
    words = fold(text[:400])
    return next((name for name, pattern in _SYSTEMS.items() if pattern.search(words)), "")


def some_names(names: Iterable[str]) -> str:
    first = list(islice(names, MOST_NAMED + 1))
    return "; ".join(first[:MOST_NAMED]) + ("; …" if len(first) > MOST_NAMED else "")
