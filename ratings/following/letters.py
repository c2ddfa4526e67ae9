"""The mail that tells a follower of a new rating."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext

from ratings.base.mail import Letter
from ratings.following.models import Follow
from ratings.lists.models import Edition
from ratings.players.models import Player
from ratings.published.rating_moves import rating_move
from ratings.published.texts import edition_reason
from ratings.web.addresses import site_address
from ratings.words import say


class Move(NamedTuple):
    edition: Edition
    old: int | None
    new: int | None
    is_correction: bool
    """The follower knew an earlier edition of the same date."""


def rating_letter(follow: Follow, player: Player, moves: list[Move], site: str) -> Letter:
    stop = site_address("stop_following", follow.key)
    with translation.override(follow.language):
        figures = ", ".join(rating_move(move.old, move.new) for move in moves)
        footer = say(
            "You follow this player at {site}. To stop:\n{address}", site=site, address=stop
        )
        parts = [player.name, *(_paragraph(player, move) for move in moves), footer.text(gettext)]
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = f"{player.name} · {figures}"
    return Letter(follow.email, subject, "\n\n".join(parts), follow.topic, headers)


def _paragraph(player: Player, move: Move) -> str:
    rating_date = move.edition.rating_date
    rating_list, day = rating_date.rating_list, rating_date.date
    lines = [
        say("{list}, list of {day}", list=rating_list, day=day).text(gettext),
        rating_move(move.old, move.new),
    ]
    if move.is_correction:
        reason = edition_reason(move.edition)
        lines.append(say("Corrected. Reason: {reason}", reason=reason).text(gettext))
    sheet = site_address("sheet", player.member_id, rating_list.slug, day)
    lines.append(say("The sheet with the working:\n{address}", address=sheet).text(gettext))
    return "\n".join(lines)
