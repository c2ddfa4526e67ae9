"""Replaces the names of hidden players in what an organiser is shown of a report."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext

from ratings.base.bulk import rows_where
from ratings.players.models import Player
from ratings.players.privacy import is_public
from ratings.reports.comparing.difference import Difference, GameChange, ShownGame
from ratings.reports.comparing.ledger import Ledger
from ratings.reports.review import Review
from ratings.tournaments.models import Report
from ratings.words import Message, say

HIDDEN = say("a hidden member")


class NameMask:
    """Staff see everyone. An organiser sees of a hidden player only what their own file says."""

    def __init__(
        self, user: User, ledger: Ledger, report: Report, also: Iterable[int] = ()
    ) -> None:
        ids = {side.player for side in ledger.sides.persons.values() if side.player} | set(also)
        hidden = Player.objects.exclude(is_public()).values_list("pk", "name")
        rows = [] if user.is_staff else list(rows_where(hidden, "pk", ids))
        self.hidden_ids = {pk for pk, _ in rows}
        in_file = {entrant.name for entrant in report.event.entrants} if rows else set()
        self._names = {name for _, name in rows} - in_file

    @classmethod
    def of_review(cls, user: User, found: Review, also: Iterable[int] = ()) -> "NameMask":
        ids = {each.player.key for match in found.matches for each in match.candidates}
        ids |= {match.key for match in found.matches if match.key}
        return cls(user, found.ledger, found.report, ids | set(also))

    def in_message(self, message: Any) -> Any:
        """Return the message with each hidden name among its values replaced."""
        if isinstance(message, Message) and self._names:
            values = {name: self.in_message(value) for name, value in message.values.items()}
            return Message(message.template, values)
        return HIDDEN if isinstance(message, str) and message in self._names else message

    def in_changes(self, difference: Difference | None) -> list[GameChange]:
        return [
            each._replace(old=self._game(each.old), new=self._game(each.new))
            for each in difference or ()
        ]

    def _game(self, game: ShownGame | None) -> ShownGame | None:
        """Mask a changed game, which may name a player whom the file gave only by id."""
        if game is None:
            return None
        places = tuple((place, self._name(name)) for place, name in game.places)
        return game._replace(
            white=self._name(game.white), black=self._name(game.black), places=places
        )

    def _name(self, name: str) -> str:
        return HIDDEN.text(gettext) if name in self._names else name
