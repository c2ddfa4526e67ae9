"""Clean an event's text and limit its values to what both databases can store."""

from datetime import date

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.limits import HIGHEST_INPUT_RATING, LONGEST_ID, LONGEST_NAME
from ratings.formats.parsing.cells import impossible_rating, too_long
from ratings.formats.parsing.dates import YEARS
from ratings.formats.parsing.text import plain_text
from ratings.words import Message, say

HIGHEST_ROUND = 9999
BIRTH_YEARS = range(1880, 2100)
LONGEST_CODE = 3
LONGEST_TITLE = 4
LONGEST_VALUE = 500


def make_storable(event: Event) -> None:
    for name in ("name", "place", "time_control", "arbiter"):
        setattr(event, name, plain_text(getattr(event, name))[:LONGEST_NAME])
    for entrant in event.entrants:
        _bound_entrant(entrant, event)
    for pairing in event.pairings:
        _bound_pairing(pairing, event)
    for bye in event.byes:
        if not 0 < (bye.round or 0) <= HIGHEST_ROUND:
            bye.round = None
    event.start = event.start if event.start and event.start.year in YEARS else None
    event.end = event.end if event.end and event.end.year in YEARS else None


def plain_message(message: Message) -> Message:
    """Clean the values in a message, since they may quote the file."""
    values = dict(message.values)
    for name, value in values.items():
        if isinstance(value, Message):
            values[name] = plain_message(value)
        elif not isinstance(value, int | float | date):
            values[name] = plain_text(str(value)[:LONGEST_VALUE])
    return Message(message.template, values)


def _bound_entrant(entrant: Entrant, event: Event) -> None:
    line = entrant.line
    entrant.member_id = _bounded(entrant.member_id, LONGEST_ID, event, line)
    # For speed: in a large table of ids, all the other fields are empty.
    if entrant.name or entrant.fide_id or entrant.unsure_id:
        entrant.name = _bounded(entrant.name, LONGEST_NAME, event, line)
        entrant.fide_id = _bounded(entrant.fide_id, LONGEST_ID, event, line)
        entrant.unsure_id = _bounded(entrant.unsure_id, LONGEST_ID, event, line)
    if entrant.club or entrant.team or entrant.federation or entrant.title:
        entrant.club = plain_text(entrant.club)[:LONGEST_NAME]
        entrant.team = plain_text(entrant.team)[:LONGEST_NAME]
        entrant.federation = plain_text(entrant.federation)[:LONGEST_CODE]
        entrant.title = plain_text(entrant.title)[:LONGEST_TITLE]
    entrant.rating = _rating(entrant.rating, event, line)
    if not 0 < (entrant.fide_rating or 0) <= HIGHEST_INPUT_RATING:
        entrant.fide_rating = None
    if entrant.birth_year is not None and entrant.birth_year not in BIRTH_YEARS:
        entrant.birth_year = None


def _bound_pairing(pairing: Pairing, event: Event) -> None:
    if pairing.white_rating is not None or pairing.black_rating is not None:
        pairing.white_rating = _rating(pairing.white_rating, event, pairing.line)
        pairing.black_rating = _rating(pairing.black_rating, event, pairing.line)
    if pairing.round is not None and not 0 < pairing.round <= HIGHEST_ROUND:
        pairing.round = None
    if pairing.day and pairing.day.year not in YEARS:
        cause = say("The date {day} cannot be right. Correct the year.", day=pairing.day)
        event.error(cause, pairing.line)
        pairing.day = None


def _bounded(text: str, longest: int, event: Event, line: int | None) -> str:
    text = plain_text(text) if text else text
    if len(text) > longest:
        event.error(too_long(text, longest), line)
    return text[:longest]


def _rating(rating: int | None, event: Event, line: int | None) -> int | None:
    if not rating or 0 < rating <= HIGHEST_INPUT_RATING:
        return rating or None
    event.error(impossible_rating(rating), line)
    return None
