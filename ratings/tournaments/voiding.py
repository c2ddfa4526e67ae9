"""Games and tournaments that are not to count. They stay on record, with the reason."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import F

from ratings.base.changes import record_change
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Game, Tournament
from ratings.words import Refusal, say

LONGEST_REASON = 500


def checked_reason(reason: str) -> str:
    if not 0 < len(reason.strip()) <= LONGEST_REASON:
        raise Refusal(say("Give a reason, of at most {most} characters.", most=LONGEST_REASON))
    return reason.strip()


def void_games(games: Iterable[Game], reason: str, by: User | None) -> int:
    """Make the games void, and return how many were not void yet."""
    return _set_reason(games, checked_reason(reason), by)


def restore_games(games: Iterable[Game], by: User | None) -> int:
    """Let the games count again, and return how many were void."""
    return _set_reason(games, "", by)


def void_tournament(tournament: Tournament, reason: str, by: User | None) -> bool:
    return bool(_set_reason([tournament], checked_reason(reason), by))


def restore_tournament(tournament: Tournament, by: User | None) -> bool:
    """Let the tournament count again. Games that were made void one by one stay void."""
    return bool(_set_reason([tournament], "", by))


def _set_reason(records: Iterable[Game | Tournament], reason: str, by: User | None) -> int:
    what = say("Made void: {reason}", reason=reason) if reason else say("No longer void.")
    changed = 0
    with locked_records():
        for record in records:
            row = type(record).objects.filter(pk=record.pk)
            due = row.filter(void_reason="") if reason else row.exclude(void_reason="")
            if due.update(void_reason=reason):
                if not reason:
                    _refuse_own_opponent(record)
                record.void_reason = reason
                record_change(by, record, what)
                changed += 1
    return changed


def _refuse_own_opponent(record: Game | Tournament) -> None:
    """Refuse to restore a game whose two players were merged while it was void."""
    games = Game.objects.valid().filter(white__player=F("black__player"))
    field = "pk" if isinstance(record, Game) else "tournament"
    if game := games.filter(**{field: record.pk}).first():
        raise Refusal(
            say(
                "{name} is paired with themselves. Correct one of the two players.",
                name=str(game.white.player),
            )
        )
