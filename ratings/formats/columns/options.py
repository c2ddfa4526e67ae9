"""A layout as the command line and the API write it: `date=1,white=2,black=3,result=4`."""

import re
from collections.abc import Iterable, Iterator

from ratings.formats.columns.kinds import DATE_ORDERS, KINDS, PURPOSES, WINS
from ratings.formats.columns.survey import Survey
from ratings.formats.parsing.encodings import encoding_named
from ratings.formats.parsing.header_row import WIDEST
from ratings.formats.parsing.scores import is_result
from ratings.formats.parsing.table_layout import Column, TableLayout
from ratings.words import Message, Refusal

OTHER_NAMES = {
    "class": "rating_class",
    "players": "player",
    "scores": "score",
    "finishers": "finisher",
    **{
        f"{team}_{column}": f"{side}_{column}"
        for team, side in (("home", "white"), ("away", "black"))
        for column in ("id", "fide_id", "rating", "score", "first_name")
    },
}
NAMES_IN_RESULTS = {"id": "player_id", "name": "player", "points": "score"}
MEANING_NAMES = {"white": "1-0", "black": "0-1", "draw": "1/2-1/2", "skip": "*"}
# Not for the translators: these are about flags and fields, whose names are English.
NO_PAIR = "“{text}” has no “=”. Write it like {example}."
NO_ROLE = "“{role}” is not a column that can be named. Choose from: {roles}."
NO_MEANING = "“{text}” is not a result. Write 1-0, 0-1, 1/2-1/2, 1-0F, 0-1F, 0-0 or skip."
NO_HEADER = "“{text}” is not a header's line. Give its number, or none."
NO_CHOICE = "“{text}” is not one of: {choices}."

_NEXT_PAIR = re.compile(r",{1,9}(?=\s*[\w -]{1,40}=)")
_RANGE = re.compile(r"([0-9]{1,5})-([0-9]{1,5})")
_NUMBERS = re.compile(r"[0-9]{1,5}(?:\s*[+,]\s*[0-9]{1,5})*")
_MEANING = re.compile(r"(.[^=]*)=([^,]*),?")


def layout_from_text(
    purpose: str,
    *,
    columns: str = "",
    sheet: str = "",
    header: str = "",
    date_order: str = "",
    encoding: str = "",
    results: str = "",
    wins: str = "",
) -> TableLayout:
    for text, choices in ((date_order, DATE_ORDERS), (wins, WINS)):
        if text and text not in choices:
            raise Refusal(Message(NO_CHOICE, {"text": text[:40], "choices": ", ".join(choices)}))
    return TableLayout(
        columns=tuple(_columns(column_pairs(columns), purpose)),
        sheet=sheet,
        header=_header(header.strip().lower()),
        date_order=date_order,
        encoding=encoding and encoding_named(encoding).name,
        results=dict(_meanings(results.strip())),
        wins=wins,
    )


def column_pairs(text: str) -> Iterator[tuple[str, str]]:
    """Split the text into roles and columns. A heading may hold a comma."""
    for pair in _NEXT_PAIR.split(text.strip(" ,")) if text.strip(" ,") else ():
        role, equals, column = pair.partition("=")
        if not equals:
            raise Refusal(Message(NO_PAIR, {"text": pair[:40], "example": "date=1,white=2"}))
        yield re.sub("[ -]", "_", role.strip().lower()), column.strip()


def roles_of(purpose: str) -> list[str]:
    return list(dict.fromkeys(role for kind in PURPOSES[purpose] for role in KINDS[kind].roles))


def role_named(name: str, purpose: str) -> str | None:
    """Return the role that a name stands for. `player2` is one more `player`."""
    if purpose == "results":
        name = re.sub(r"^(player|score|winner|loser|finisher)_?[0-9]+$", r"\1", name)
        name = NAMES_IN_RESULTS.get(name, name)
    role = OTHER_NAMES.get(name, name)
    return role if role in roles_of(purpose) else None


def columns_text(columns: Iterable[tuple[str, Column]]) -> str:
    return ",".join(f"{role}={column}" for role, column in columns)


def guessed_columns(survey: Survey) -> str:
    """Return the survey's guesses, with COLUMN for each role that still needs one."""
    layout = survey.layout
    missing = KINDS[layout.kind].missing(layout.roles)
    if layout.kind == "members" and "id" not in layout.roles:
        missing.append("id")
    return columns_text([*layout.columns, *((role, "COLUMN") for role in missing)])


def _columns(pairs: Iterable[tuple[str, str]], purpose: str) -> Iterator[tuple[str, Column]]:
    for name, text in pairs:
        if (role := role_named(name, purpose)) is None:
            roles = ", ".join(roles_of(purpose))
            raise Refusal(Message(NO_ROLE, {"role": name[:40], "roles": roles}))
        if span := _RANGE.fullmatch(text):
            numbers = range(int(span[1]), int(span[2]) + 1)[:WIDEST]
            yield from ((role, column) for column in numbers or [text])
        elif _NUMBERS.fullmatch(text or "0"):
            yield from ((role, int(number)) for number in re.split("[+,]", text or "0"))
        else:
            yield role, text


def _header(text: str) -> int | None:
    if text in ("", "none", "no"):
        return 0 if text else None
    if not re.fullmatch("[0-9]{1,6}", text):
        raise Refusal(Message(NO_HEADER, {"text": text[:40]}))
    return int(text)


def _meanings(text: str) -> Iterator[tuple[str, str]]:
    while text:
        if not (found := _MEANING.match(text)):
            raise Refusal(Message(NO_PAIR, {"text": text[:40], "example": "W=1-0,L=0-1"}))
        meaning = MEANING_NAMES.get(found[2].strip().lower(), found[2].strip())
        if not (meaning and is_result(meaning)):
            raise Refusal(Message(NO_MEANING, {"text": meaning[:40]}))
        yield found[1].strip(), meaning
        text = text[found.end() :]
