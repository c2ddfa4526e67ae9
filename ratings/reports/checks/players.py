"""Findings about who the entrants turned out to be."""

from collections.abc import Iterator

from ratings.formats.event import Entrant
from ratings.formats.findings import Finding, Grade
from ratings.lists.erased_names import erased_among
from ratings.names.folding import name_key
from ratings.reports.matching.ids import given_ids
from ratings.reports.matching.match import Decision, Match
from ratings.reports.review import Review
from ratings.tournaments.models import Participant
from ratings.words import first_few, say


def check(review: Review) -> Iterator[Finding]:
    entrants = review.event.entrants
    for match in review.matches:
        entrant = entrants[match.entrant]
        if finding := _of_entrant(entrant, match, review):
            yield finding
        if match.same_as is not None:
            cause = say(
                "“{name}” and “{other}” count as one person. Check that they are.",
                name=_label(entrant),
                other=_label(entrants[match.same_as]),
            )
            yield Finding(Grade.WARNING, cause, entrant.line)
    yield from _against_themselves(review)
    if linked := review.linked_guests:
        cause = say(
            "Guests in this tournament who become members, in all its games: {count} ({names}).",
            count=len(linked),
            names=first_few([entrants[match.entrant].label for match in linked]),
        )
        yield Finding(Grade.NOTE, cause, entrants[linked[0].entrant].line)
    if all(match.decision is Decision.GUEST for match in review.matches) and entrants:
        cause = say("Nobody in this report is a member, so no rating will change. Check the names.")
        yield Finding(Grade.WARNING, cause)


def _of_entrant(entrant: Entrant, match: Match, review: Review) -> Finding | None:
    if match.decision is Decision.UNKNOWN:
        cause = say(
            "Nobody has the id {id}. Correct it, or give a guest's name.", id=_label(entrant)
        )
        return Finding(Grade.ERROR, cause, entrant.line)
    if match.settled:
        side = review.version.people[match.entrant]
        accepted_before = side > 0 and review.ledger.sides.persons[side].player == match.key
        return None if accepted_before else _of_choice(entrant, match)
    if match.decision is Decision.GUEST and (given := given_ids(entrant, review.id_kind).member_id):
        cause = say(
            "Nobody has the id {id} or a name like “{name}”, who counts as a guest. Check the id.",
            id=given,
            name=entrant.name,
        )
        return Finding(Grade.WARNING, cause, entrant.line)
    if match.player and match.reason:
        cause = say(
            "“{name}” is taken to be {player} ({id}). {reason}",
            name=entrant.name,
            player=match.player.name,
            id=match.player.member_id,
            reason=match.reason,
        )
        wrong_id = not match.by_id and "id" in match.candidates[0].agrees
        return Finding(Grade.WARNING if wrong_id else Grade.NOTE, cause, entrant.line)
    return None


def _of_choice(entrant: Entrant, match: Match) -> Finding | None:
    """Warn of an answer that the file does not suggest."""
    if match.player and match.overrules:
        cause = say(
            "“{name}” was set to {player} ({id}), whom the file does not suggest. Check that.",
            name=_label(entrant),
            player=match.player.name,
            id=match.player.member_id,
        )
    elif match.overrules:
        cause = say(
            "“{name}” was set to be no member, against the file. Check that.", name=_label(entrant)
        )
    else:
        return None
    return Finding(Grade.WARNING, cause, entrant.line)


def check_erased_names(review: Review) -> Iterator[Finding]:
    """Warn before a guest brings an erased name back into public view."""
    kept = (each for at, each in enumerate(review.event.pairings) if at not in review.left_out)
    new = {at for each in kept for at in (each.white, each.black) if review.version.people[at] < 0}
    guests = [
        review.event.entrants[match.entrant]
        for match in review.matches
        if match.decision is Decision.GUEST and match.entrant in new
    ]
    erased = erased_among(each.name for each in guests)
    for guest in guests:
        if guest.name in erased and not _has_taken_part(guest.name):
            cause = say(
                "Someone called “{name}” was erased. New games show this name in public again, "
                "as a guest's. Check that it is someone else, or that they agree.",
                name=guest.name,
            )
            yield Finding(Grade.WARNING, cause, guest.line)


def _has_taken_part(name: str) -> bool:
    return Participant.objects.filter(name_key=name_key(name)).exists()


def _against_themselves(review: Review) -> Iterator[Finding]:
    people = review.version.people
    for pairing in review.event.pairings:
        if people[pairing.white] == people[pairing.black]:
            white, black = (review.event.entrants[at] for at in (pairing.white, pairing.black))
            cause = say(
                "“{white}” and “{black}” are one player, paired with themselves. Correct one side.",
                white=_label(white),
                black=_label(black),
            )
            yield Finding(Grade.ERROR, cause, pairing.line or black.line)


def _label(entrant: Entrant) -> str:
    return entrant.name or entrant.member_id or entrant.fide_id or entrant.unsure_id
