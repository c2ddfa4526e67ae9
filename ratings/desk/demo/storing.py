"""The demo's past events, written straight into the records as accepted."""

from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta
from functools import partial
from random import Random

from django.utils import timezone

from ratings.base.bulk import batches, insert_rows, stored_time
from ratings.formats.event import Event
from ratings.formats.event_json import event_to_json
from ratings.tournaments.models import Bye, Game, Organiser, Participant, Report, Tournament

LATE_REPORTS = 0.03
_GAME_FIELDS = [
    *("tournament", "report", "received_at", "deadline_waived", "sequence", "white", "black"),
    *("white_score", "black_score", "played", "day", "round", "white_rating", "black_rating"),
    *("colours_known", "table", "white_place", "black_place"),
]


def store_events(
    random: Random, events: Iterable[Event], ids: Mapping[str, int], organiser: Organiser
) -> None:
    for batch in batches(events, 200):
        tournaments = Tournament.objects.bulk_create(
            _tournament(event, organiser) for event in batch
        )
        reports = Report.objects.bulk_create(map(partial(_report, random, ids), tournaments, batch))
        insert_rows(
            Participant,
            ["tournament", "player", "name", "rating", "federation"],
            (
                (tournament.pk, ids.get(each.member_id), each.name, each.rating, each.federation)
                for tournament, event in zip(tournaments, batch, strict=True)
                for each in event.entrants
            ),
        )
        stored = Participant.objects.filter(tournament__in=tournaments).order_by("id")
        participants = iter(stored.values_list("id", flat=True))
        games, byes = [], []
        for report, event in zip(reports, batch, strict=True):
            sides = [next(participants) for _ in event.entrants]
            games += _game_rows(report, event, sides)
            byes += [(sides[bye.entrant], bye.round, bye.score) for bye in event.byes]
        insert_rows(Game, _GAME_FIELDS, games)
        insert_rows(Bye, ["participant", "round", "score"], byes)


def _tournament(event: Event, organiser: Organiser) -> Tournament:
    ours = organiser.club and organiser.club.place == event.place
    return Tournament(
        name=event.name,
        category_id=event.category,
        system=event.system,
        place=event.place,
        start=event.start,  # type: ignore[misc]
        end=event.end,
        time_control=event.time_control,
        organiser=organiser if ours else None,
        club=organiser.club if ours else None,
    )


def _report(random: Random, ids: Mapping[str, int], tournament: Tournament, event: Event) -> Report:
    evening = datetime.combine(tournament.end, time(21), timezone.get_default_timezone())
    delay = timedelta(days=30 if random.random() < LATE_REPORTS else 0)
    received_at = min(evening + delay, timezone.now())
    return Report(
        tournament=tournament,
        sender=tournament.organiser.user if tournament.organiser else None,
        state=Report.State.ACCEPTED,
        received_at=received_at,
        reviewed_at=received_at,
        accepted_at=received_at,
        created_at=received_at,
        reading=event_to_json(event),
        links=[ids.get(entrant.member_id) for entrant in event.entrants],
        name=event.name,
        start=event.start,
        end=event.end,
        category_id=event.category,
        system=event.system,
        place=event.place,
        player_count=len(event.entrants),
        game_count=event.game_count,
        is_clean=True,
    )


def _game_rows(report: Report, event: Event, sides: list[int]) -> list[tuple[object, ...]]:
    heading = (report.tournament_id, report.pk, stored_time(report.received_at), False)
    return [
        (
            *(*heading, sequence, sides[game.white], sides[game.black]),
            *(game.white_score, game.black_score, game.played, str(game.day), game.round),
            *(event.entrants[game.white].rating, event.entrants[game.black].rating),
            *(game.colours_known, game.table, game.white_place, game.black_place),
        )
        for sequence, game in enumerate(event.pairings)
    ]
