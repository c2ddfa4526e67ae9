"""Mails followers whose player's rating is no longer the one that they know.

Publishing does nothing for this. Each follow names the editions that it knows, and moves on to
those in force in the transaction that queues its mail. So a crash loses and repeats nothing, and
any number of editions in between make one mail, and a change that is undone in time makes none.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db import transaction

from ratings.base.bulk import batches, rows_where
from ratings.base.locks import try_lock
from ratings.base.mail import queue_letters, sends_mail
from ratings.base.models import Federation
from ratings.base.remembering import remembering
from ratings.following.editions import (
    editions_in_force,
    is_news,
    more_is_coming,
    read,
    settled_editions,
    written,
)
from ratings.following.letters import Move, rating_letter
from ratings.following.models import Follow
from ratings.lists.models import Edition
from ratings.players.merged_records import final_merges
from ratings.players.models import Player

AT_ONCE = 250
"""Follows in one transaction. On SQLite, every other writer waits for it."""
Told = set[tuple[str, int]]
"""The addresses that have had their letter in this run, each with the player's id."""


class Step(NamedTuple):
    """From the edition of a list that a follower knows, if any, to a newer one."""

    known: Edition | None
    new: Edition


def tell_followers() -> int:
    """Queue the mail that is due, and return how many. It is safe at any time."""
    with try_lock("followers") as taken:
        groups = Follow.objects.confirmed().values_list("known_editions", flat=True).distinct()
        if not taken or not (states := list(groups)):
            return 0
        settled = settled_editions()
        if more_is_coming(settled):
            return 0
        told: Told = set()
        return sum(_tell(known, settled, told) for known in states)


def skip_untold_news() -> None:
    """Take today's ratings as known. After a restore, their mail has probably gone already."""
    Follow.objects.confirmed().update(known_editions=written(editions_in_force()))


def _tell(known_editions: str, settled: list[Edition], told: Told) -> int:
    """Bring the follows that know just these editions up to date."""
    by_list = {each.rating_date.rating_list_id: each for each in read(known_editions)}
    steps = []
    for edition in settled:
        if further := _steps(by_list.get(edition.rating_date.rating_list_id), edition):
            steps += further
            by_list[edition.rating_date.rating_list_id] = edition
    if not steps:
        return 0
    news = [step for step in steps if sends_mail() and is_news(step.new)]
    behind = Follow.objects.confirmed().filter(known_editions=known_editions)
    # By address, so that its follows of two merged records come together.
    keys = list(behind.order_by("email", "pk").values_list("pk", flat=True))
    count = 0
    for batch in batches(keys, AT_ONCE):
        with transaction.atomic():
            locked = behind.filter(pk__in=batch).select_for_update(of=["self"]).order_by("pk")
            follows = list(locked)
            count += _queue(follows, news, told)
            moved = Follow.objects.filter(pk__in=[each.pk for each in follows])
            moved.update(known_editions=written(by_list.values()))
    return count


def _steps(known: Edition | None, new: Edition) -> list[Step]:
    """Lead from one edition to the other.

    A correction of the known date is a step of its own, so that the next one matches its sheet.
    """
    if known is None:
        return [Step(None, new)]
    if _order(new) <= _order(known):
        return []
    latest = known.rating_date.current
    if latest and latest.is_correction and _order(known) < _order(latest) < _order(new):
        return [Step(known, latest), Step(latest, new)]
    return [Step(known, new)]


def _order(edition: Edition) -> tuple[date, int]:
    return edition.rating_date.date, edition.number


@remembering()
def _queue(follows: list[Follow], news: list[Step], told: Told) -> int:
    """Queue a letter for each follow whose player moved, once for an address and a person."""
    merges = final_merges()
    person_of = {each.pk: merges.get(each.player_id, each.player_id) for each in follows}
    players = Player.objects.in_bulk(person_of.values())
    moves = defaultdict(list)
    for known, new in news:
        before, after = _ratings(known, players), _ratings(new, players)
        corrects = bool(known and known.rating_date_id == new.rating_date_id and new.is_correction)
        for key in players:
            if before.get(key) != after.get(key):
                moves[key].append(Move(new, before.get(key), after.get(key), corrects))
    site, letters = str(Federation.load()), []
    for follow in follows:
        key = person_of[follow.pk]
        if moves[key] and (follow.email, key) not in told:
            told.add((follow.email, key))
            letters.append(rating_letter(follow, players[key], moves[key], site))
    return queue_letters(letters)


def _ratings(edition: Edition | None, players: Collection[int]) -> dict[int, int | None]:
    """Return the players' ratings as their pages show them: their own, or a merged record's."""
    if edition is None:
        return {}
    merges = final_merges(players)
    rated = edition.entries.filter(rating__isnull=False).values_list("player", "rating")
    found = dict(rows_where(rated, "player", [*players, *merges]))
    return {merges[record]: found[record] for record in merges if record in found} | found
