"""Take a date out of a list's history."""

from collections.abc import Collection, Sequence
from datetime import date

from django.contrib.auth.models import User

from ratings.base.bulk import batches, fetch_rows, rows_where
from ratings.base.changes import record_change
from ratings.history.former_members import remove_unused_former_members
from ratings.lists.models import PastFile, PastGame, RatingList
from ratings.lists.past_entries import refresh_entries
from ratings.reports.recovering import recover_left_out_games
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Game, Participant, Report, Tournament
from ratings.words import Message, Refusal, joined, say


@locked_records()
def remove_past_date(rating_list: RatingList, day: date, by: User | None) -> Message:
    """Remove the date's list and its games. A game that a report brought stays on record."""
    stored = rating_list.past_lists.filter(date=day).first()
    if stored is None:
        raise Refusal(say("This date has been removed already."))
    entries = stored.entries.count()
    games = delete_unlinked(unlink(list(stored.files.all())), by)
    stored.delete()
    if following := rating_list.past_lists.with_entries().filter(date__gt=day).first():
        refresh_entries(following)
    what = say(
        "Removed {day} from the history of {list}. Entries: {entries}. Games: {games}.",
        day=day,
        list=rating_list,
        entries=entries,
        games=games,
    )
    if count := remove_unused_former_members():
        what = joined(what, say("Former members who were on no other list: {count}.", count=count))
    record_change(by, rating_list, what)
    return what


def unlink(files: Sequence[PastFile]) -> set[int]:
    """Delete the files' rows, and return the ids of the games that they had."""
    games = {
        key for (key,) in fetch_rows(PastGame.objects.filter(file__in=files).values_list("game"))
    }
    PastFile.objects.filter(pk__in=[file.pk for file in files]).delete()
    return games


def delete_unlinked(games: Collection[int], by: User | None) -> int:
    """Delete those of these games that only history brought and that none has now. Count them."""
    loose = Game.objects.filter(tournament__rated_elsewhere=True, past_ratings=None)
    found = list(rows_where(loose.values_list("pk", "tournament", "table"), "pk", games))
    for batch in batches(key for key, _, _ in found):
        Game.objects.filter(pk__in=batch).only("pk").delete()
    for batch in batches({tournament for _, tournament, _ in found}):
        tournaments = Tournament.objects.filter(pk__in=batch)
        copied = Report.objects.filter(left_out_for__in=batch).values("left_out_for")
        for tournament in tournaments.filter(pk__in=copied):
            recover_left_out_games(tournament, by)
        idle = Participant.objects.filter(white_games=None, black_games=None, byes=None)
        idle.filter(tournament__in=batch).exclude(tournament__in=_amended(batch)).only(
            "pk"
        ).delete()
        tournaments.filter(games=None).delete()
    return len({(tournament, table) if table else key for key, tournament, table in found})


def _amended(tournaments: list[int]) -> list[int]:
    """List those with a game that staff changed: it may remember a side who has no game now."""
    games = Game.objects.filter(tournament__in=tournaments).exclude(as_reported=None)
    return list(games.values_list("tournament", flat=True).distinct())
