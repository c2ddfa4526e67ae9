"""Storing an accepted report's participants and byes."""

from django.db.models import Max

from ratings.base.bulk import insert_rows, update_rows
from ratings.names.folding import name_key
from ratings.players.models import Player
from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.comparing.sides import Sides
from ratings.reports.matching.ids import given_ids
from ratings.reports.review import Review
from ratings.tournaments.models import Bye, Participant, Report, Tournament

SIDE_FIELDS = ("player", "name", "name_key", "rating", "fide_id", "federation")
ID_LENGTH = 32


def store_participants(review: Review, tournament: Tournament) -> dict[int, int]:
    """Store or update each entrant, and return the participant's id for each side that is new."""
    people, persons = review.version.people, review.ledger.sides.persons
    firsts = [match.entrant for match in review.matches if match.same_as is None]
    new = [at for at in firsts if people[at] < 0]
    erased = set(Player.objects.filter(erased=True).values_list("pk", flat=True))
    last = Participant.objects.aggregate(last=Max("pk", default=0))["last"]
    insert_rows(
        Participant,
        (*SIDE_FIELDS, "tournament"),
        ((*_side(review, at, erased), tournament.pk) for at in new),
    )
    known = [at for at in firsts if people[at] > 0 and not persons[people[at]].erased]
    update_rows(
        Participant, SIDE_FIELDS[1:], ((*_side(review, at, erased)[1:], people[at]) for at in known)
    )
    # Only a guest gets a player, so that a merge can still be undone.
    links = ((match.key, people[match.entrant]) for match in review.linked_guests)
    update_rows(Participant, ("player",), links)
    added = tournament.participants.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    return dict(zip((people[at] for at in new), added.iterator(), strict=True))


def _side(review: Review, at: int, erased: set[int]) -> tuple[object, ...]:
    entrant, match = review.event.entrants[at], review.matches[at]
    if match.key in erased:
        return match.key, "", "", entrant.rating, "", ""
    fide_id = given_ids(entrant, review.id_kind).fide_id
    key = name_key(entrant.name) if entrant.name else ""
    return match.key, entrant.name, key, entrant.rating, fide_id, entrant.federation[:ID_LENGTH]


def rebuild_byes(tournament: Tournament) -> None:
    """Store the byes of the accepted reports. For each round, the last report to have it counts."""
    accepted = [each for each in sent_reports(tournament.pk) if each.accepted_at]
    last_whole = max((each.turn for each in accepted if not each.partial), default=0)
    corrected = {each.corrects_id for each in accepted}
    sides = Sides(tournament.pk)
    byes: list[tuple[int, int | None, int]] = []
    for report in accepted:
        superseded = report.turn < last_whole and report.state == Report.State.REPLACED
        if superseded or report.pk in corrected:
            continue
        event, people = report.event, sides.of_sent(report)
        rounds = {each.round for each in event.pairings} | {each.round for each in event.byes}
        present = set(people if report.partial else sides.persons)
        byes = [bye for bye in byes if not (bye[0] in present and bye[1] and bye[1] in rounds)]
        byes += [(people[bye.entrant], bye.round, bye.score) for bye in event.byes if people]
        report.forget_event()
    Bye.objects.filter(participant__tournament=tournament).delete()
    insert_rows(Bye, ("participant", "round", "score"), (bye for bye in byes if bye[0] > 0))
