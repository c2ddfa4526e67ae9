"""The mail that tells a follower of a new rating."""

import re
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from ratings.base.mail import Letter
from ratings.base.models import Mail
from ratings.following.models import Follow
from ratings.lists.models import Edition
from ratings.players.models import Player
from ratings.players.privacy import public_text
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


def blot_unsent_reasons(hidden: Player) -> None:
    """Blot a player who is now hidden from the reasons in letters that have not gone."""
    unsent = Mail.objects.exclude(state=Mail.State.SENT).filter(topic__startswith="follow:")
    about = {hidden.merged_into_id or hidden.pk}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            opening = _correction("")
        # A reason may have several lines. It ends at the two that give the sheet's address.
        reason = re.compile(rf"(?<={re.escape(opening)}).*?(?=\n[^\n]*\nhttps?://\S*\n\n)", re.S)
        for key, body in list(unsent.filter(body__contains=opening).values_list("pk", "body")):
            if (blotted := reason.sub(lambda found: public_text(found[0], about), body)) != body:
                unsent.filter(pk=key).update(body=blotted)


def _correction(reason: str) -> str:
    return say("Corrected. Reason: {reason}", reason=reason).text(gettext)


def _paragraph(player: Player, move: Move) -> str:
    rating_date = move.edition.rating_date
    rating_list, day = rating_date.rating_list, rating_date.date
    lines = [
        say("{list}, list of {day}", list=rating_list, day=day).text(gettext),
        rating_move(move.old, move.new),
    ]
    if move.is_correction:
        lines.append(_correction(edition_reason(move.edition)))
    sheet = site_address("sheet", player.member_id, rating_list.slug, day)
    lines.append(say("The sheet with the working:\n{address}", address=sheet).text(gettext))
    return "\n".join(lines)
