"""The text of a time control, split into its figures. English, Dutch, French and German."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anyascii import anyascii

from ratings.formats.parsing.speeds import speeds_named


class Term(NamedTuple):
    kind: str
    """`minutes`, `seconds`, `bare` (no unit), `per_move` (seconds), `moves`, `from_move` or
    `unknown`."""
    value: float = 0
    added: bool = False
    """Whether it follows a plus sign, or a word of that meaning."""


_PLUS_WORDS = """
    + & plus and with then followed inc incr increment increments delay d bonus add added extra
    en met daarna dan gevolgd et avec puis ajout und mit danach dann zuzuglich zzgl
"""
_OTHER_WORDS = """
    all move moves in for the of to a an per each every player players game games g sd rest end
    finish remaining remainder sudden death time control rate play by first next after from starting
    additional addition is quickplay fischer bronstein fide chess k o ko qpf p pp pppp
    alle zet zetten voor de het van partij speler persoon hele gehele resterende uitvluggeren na
    vanaf eerste bedenktijd speeltempo tempo toevoeging door
    coup coups pour la le les du des partie par joueur toute tous reste fin mat cadence apres au
    zug zuge zugen zuege fur fuer die der den pro je spieler gesamte ganze restliche nach ab ersten
    bedenkzeit inkrement zuschlag zeitzuschlag zugabe gutschrift von
"""
PLUS_WORDS = frozenset(_PLUS_WORDS.split())
KNOWN_WORDS = PLUS_WORDS | frozenset(_OTHER_WORDS.split())

_END = r"(?![a-z])"
_HOURS = rf"(?:h|hrs?|hours?|u|uur|uren|heures?|std|stunden?){_END}"
_SECONDS = rf"(?:\"|''|(?:s|se[ck]s?|se[ckg][ou]nd[a-z]*|seg){_END})"
_MINUTES = rf"(?:'(?!')|(?:m|mn|mins?|minu[a-z]+){_END})"
_MOVE = rf"(?:moves?|mvs?|mm|zet(?:ten)?|z|coups?|cps?|c|zue?g(?:en?)?){_END}"
_NUMBER = r"\d{1,7}(?:\.\d{1,2})?"
_UNIT = rf"(?:{_HOURS}|{_MINUTES}|{_SECONDS})"
_NO_UNIT = rf"(?!\.?\d| ?(?:{_UNIT}|{_MOVE}))"
_FROM = (
    r"(?:from|starting (?:from|at|with|on)|vanaf|depuis|des|a partir du|ab)(?: the| de| le| dem)?"
)

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:anderhalf|anderthalb|eineinhalb|an hour and a half)(?: uur| stunden?)?", "90 min"),
        (r"\b(?:half an hour|(?:een )?half uur|(?:une )?demi.heure|(?:eine )?halbe stunde)", "30m"),
        (rf"\b(?:one|an|een|une|eine) (?={_HOURS})", "1 "),
        (rf"\b(?:two|twee|deux|zwei) (?={_HOURS})", "2 "),
        (rf"(?<=\d),(?=\d\d? ?{_HOURS})", "."),
        (rf"(?<=\d)-(?={_UNIT})", " "),
        (r"^2 ?x ?(?=\d)", ""),  # Once for each player.
        (rf"{_FROM} (?:first|eerste|premier|ersten|1(?:st|er|e|ste|\.)) ?{_MOVE}", "from move 1"),
        (rf"(?<!\d)(\d):(\d\d)(?::00)? ?{_HOURS}", r"\1h\2"),
        (r"(?<![\d:])(\d\d?):(\d\d):00(?!\d)", r"\1h\2"),
    )
]
_TERM = re.compile(
    rf"{_FROM} {_MOVE} ?(?P<from_move>\d{{1,3}})"
    rf"|(?:after|at|na|apres le|nach) {_MOVE} ?(?P<after_move>\d{{1,3}})"
    rf"|(?P<hours>{_NUMBER}) ?{_HOURS}"
    rf"(?:\.? ?(?P<and_minutes>\d\d?)(?: ?{_MINUTES}|{_NO_UNIT}(?!/\d+ ?{_MINUTES})))?"
    rf"|(?P<per_move>{_NUMBER}) ?{_MINUTES}\.? ?(?:/|per|a|par|pro) ?{_MOVE}"
    rf"|(?P<minutes>{_NUMBER}) ?{_MINUTES}"
    rf"|(?P<seconds>{_NUMBER}) ?{_SECONDS}"
    rf"|(?P<moves>\d{{1,3}}) ?{_MOVE}"
    rf"|(?<![\d+])(?P<clock>\d{{1,3}}):(?P<sixtieths>\d\d)(?![\d/])"
    rf"|(?P<left>\d{{1,4}}) ?/ ?(?P<right>{_NUMBER})(?!\.?\d|:\d\d(?![\d/])| ?{_UNIT})"
    rf"|(?P<moves_in>\d{{1,3}}) ?(?:/|in|en) ?(?=\d)"
    rf"|(?:(?<=['hmnu])|(?<=['hmnu] )|(?<=h\d\d))/ ?(?P<for_moves>\d\d){_NO_UNIT}"
    rf"|(?P<bare>{_NUMBER})"
    rf"|(?<=')x(?=\d)|(?P<word>[a-z]+|[^\s.,;:/()'-])"
)


def terms_of(text: str) -> list[Term]:
    """Split a time control into terms. Words that change nothing are left out."""
    plain = " ".join(anyascii(re.sub(r" ?(?:½|(?<=\d )1/2)", ".5", text)).lower().split())
    for pattern, replacement in _REWRITES:
        plain = pattern.sub(replacement, plain)
    terms, added = [], False
    for found in _TERM.finditer(plain):
        parts = {name: part for name, part in found.groupdict().items() if part}
        if word := parts.get("word"):
            added |= word in PLUS_WORDS
            if word not in KNOWN_WORDS and not speeds_named(word):
                terms.append(Term("unknown"))
        elif parts:
            for term in _figures({name: float(part) for name, part in parts.items()}):
                terms.append(term._replace(added=term.added or added))
                added = False
    return terms


def _figures(parts: dict[str, float]) -> Iterator[Term]:
    match parts:
        case {"hours": hours}:
            yield Term("minutes", 60 * hours + parts.get("and_minutes", 0))
        case {"per_move": minutes}:
            yield Term("per_move", 60 * minutes)
        case {"clock": whole, "sixtieths": sixtieths}:
            # 1:30 is 90 minutes and 15:00 is 900 seconds, just as those figures alone would be.
            yield Term("bare", 60 * whole + sixtieths)
        case {"left": left, "right": right}:
            yield from _fraction(left, right)
        case {"after_move": moves} | {"moves_in": moves} | {"for_moves": moves}:
            yield Term("moves", moves)
        case _:
            yield from (Term(kind, value) for kind, value in parts.items())


def _fraction(left: float, right: float) -> list[Term]:
    """Read two figures with a slash between them, by what is possible at a board."""
    if left >= 16 and 2 <= 60 * right / left <= 4 and right <= 3:  # 40/2: moves in hours
        return [Term("moves", left), Term("minutes", 60 * right)]
    if left <= 60 and right >= max(left, 20):  # 40/120: moves in a time
        return [Term("moves", left), Term("bare", right)]
    if left > 60 and 30 <= right <= 60:  # 90/40: a time for moves
        return [Term("bare", left), Term("moves", right)]
    if right < left < 20:  # 15/10: a time and its increment
        return [Term("bare", left), Term("bare", right, added=True)]
    return [Term("unknown", left)]
