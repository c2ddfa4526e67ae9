"""Keep the games that a list's history shares with a report, when the report gives them up."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from ratings.base.bulk import rows_where, update_rows
from ratings.base.changes import record_change
from ratings.lists.models import PastFile, PastGame
from ratings.tournaments.models import Game, Participant, Report, Tournament
from ratings.words import say


def keep_past_games(tournament: Tournament, by: User | None) -> None:
    """Copy the dropped games that the earlier system rated into a past tournament of that name."""
    shared = PastGame.objects.filter(game__tournament=tournament, game__dropped=True)
    links = list(shared.values_list("pk", "game"))
    if not links:
        return
    past = _copy(tournament, rated_elsewhere=True, announced=False, organiser_id=None, club_id=None)
    games = list(Game.objects.filter(pk__in=shared.values("game")).order_by("pk"))
    past.start, past.end = min(game.day for game in games), max(game.day for game in games)
    past.save()
    wanted = {side for game in games for side in (game.white_id, game.black_id)}
    sides = {
        side.pk: _copy(side, tournament_id=past.pk)
        for side in rows_where(Participant.objects.all(), "pk", wanted)
    }
    Participant.objects.bulk_create(sides.values())
    copies = {
        game.pk: _copy(
            game,
            tournament_id=past.pk,
            white_id=sides[game.white_id].pk,
            black_id=sides[game.black_id].pk,
            report_id=None,
            dropped=False,
        )
        for game in games
    }
    Game.objects.bulk_create(copies.values())
    # The copies have the report's names and results. Importing a file again brings its own.
    PastFile.objects.filter(pk__in=shared.values("file")).update(pairings=0)
    update_rows(PastGame, ["game"], ((copies[game].pk, key) for key, game in links))
    for report in Report.objects.filter(left_out_for=tournament):
        report.left_out_for.add(past)
    what = say(
        "Games that the earlier system rated, which stay in the history: {count}.",
        count=past.games.count_whole(),
    )
    record_change(by, tournament, what)


def _copy(record: Model, **changes: Any) -> Any:
    """Return an unsaved copy. Staff's changes become part of it, as they name other records."""
    names = {field.attname for field in record._meta.concrete_fields} - {"id", "as_reported"}
    return type(record)(**{name: getattr(record, name) for name in names} | changes)
