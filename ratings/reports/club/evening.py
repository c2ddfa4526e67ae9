"""Adding one result on a club evening. Each is a report, and a part of that day's tournament."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.event_json import event_to_json
from ratings.formats.parsing.cells import read_text
from ratings.lists.models import RatingList
from ratings.lists.publish.continuous import update_list
from ratings.names.folding import fold
from ratings.names.likeness import same_name_keys
from ratings.players.merged_records import surviving
from ratings.players.models import Player
from ratings.reports.accepting import accept_reviewed
from ratings.reports.club.joining import join_if_never_a_member
from ratings.reports.matching.match import Decision
from ratings.reports.review import fingerprint_of
from ratings.reports.reviewing import review_report
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import Message, Refusal, say

MOST_PLAYERS = 40
Place = tuple[Player | str, int]
"""A member or a newcomer's name, and their place from 1. Equal places are a draw."""


class Added(NamedTuple):
    report: Report
    is_new: bool
    """False if this very form had been sent before."""
    waits: Sequence[Message] = ()
    """Why the list is held, if it is."""


def add_result(
    rating_list: RatingList, places: Sequence[Place], by: User | None, *, form_key: str
) -> Added:
    """Record today's game, make members of its newcomers, and bring the list up to date.

    White comes first. `form_key` is new on each page that asks for a result, so a double tap adds
    one game, and the same result from the next page adds another.
    """
    # By name, since the first tap has made a member of a newcomer by the time of the second.
    given = sorted((fold(who if isinstance(who, str) else who.name), at) for who, at in places)
    key, today = fingerprint_of(form_key, rating_list.pk, given), timezone.localdate()
    with locked_records():
        if earlier := Report.objects.filter(form_key=key).first():
            return Added(earlier, is_new=False)
        report = _draft(rating_list.category, _checked(places), today, key)
        join_if_never_a_member((k for k in report.choices.values() if k != Decision.NEW), today, by)
        accept_reviewed(review_report(report, deadline_waived=True), by, waived=True)
        update = update_list(rating_list, by, tournament=report.tournament_id)
    return Added(report, True, update.waits)


def evening_reports() -> QuerySet[Report]:
    """Return the reports that `add_result` made."""
    return Report.objects.exclude(form_key="")


def _checked(places: Sequence[Place]) -> list[Place]:
    """Return the places with each member as on record now, and each name cleaned."""
    if not 2 <= len(places) <= MOST_PLAYERS:
        raise Refusal(say("A game needs 2 to {most} players.", most=MOST_PLAYERS))
    checked: list[Place] = []
    seen: set[object] = set()
    for who, place in places:
        who = _new_name(who) if isinstance(who, str) else _on_record(who)
        keys = same_name_keys(fold(who)) if isinstance(who, str) else {who.pk}
        if not seen.isdisjoint(keys):
            name = who if isinstance(who, str) else who.name
            raise Refusal(say("{name} is in this game twice.", name=name))
        seen.update(keys)
        checked.append((who, place))
    return checked


def _new_name(typed: str) -> str:
    name = read_text(typed)
    if not any(map(str.isalpha, fold(name))):
        raise Refusal(say("“{text}” is not a name.", text=typed[:40]))
    return name


def _on_record(player: Player) -> Player:
    found = Player.objects.filter(pk=player.pk).first()
    if found is None or (found := surviving(found)).erased:
        raise Refusal(say("One of these players is no longer on record. Choose again."))
    return found


def _draft(category: Category, places: Sequence[Place], day: date, key: str) -> Report:
    evening = _evening_of(category, day)
    many = category.scoring == Category.Scoring.PLACINGS
    if len(places) > 2 and not many:
        raise Refusal(say("This list rates games of two players."))
    event = Event("placings" if many else "games", evening.name if evening else "", "", day, day)
    event.name = event.name or gettext("Club evening")
    event.entrants = [_entrant(who) for who, _ in places]
    event.pairings = _pairings([place for _, place in places], day, many)
    return Report.objects.create(
        form_key=key,
        reading=event_to_json(event),
        name=event.name,
        start=day,
        end=day,
        category=category,
        tournament=evening,
        partial=True,
        only_adds=True,
        keep_repeats=True,
        choices={
            str(at): Decision.NEW.value if isinstance(who, str) else who.pk
            for at, (who, _) in enumerate(places)
        },
        player_count=len(places),
        game_count=1,
    )


def _evening_of(category: Category, day: date) -> Tournament | None:
    today = Tournament.objects.filter(end=day, start=day, category=category, void_reason="")
    return next(
        (each for each in today if evening_reports().filter(tournament=each).exists()), None
    )


def _entrant(who: Player | str) -> Entrant:
    """Give an id to members only: undoing tells by that who joined with this game."""
    if isinstance(who, str):
        return Entrant(who)
    return Entrant(who.name, who.member_id if who.memberships.exists() else "")


def _pairings(places: Sequence[int], day: date, many: bool) -> list[Pairing]:
    pairings = []
    for (one, own), (other, theirs) in combinations(enumerate(places), 2):
        score = 1 + (own < theirs) - (own > theirs)
        pairing = Pairing(one, other, score, 2 - score, day=day)
        if many:
            pairing.colours_known, pairing.table = False, 1
            pairing.white_place, pairing.black_place = own, theirs
        pairings.append(pairing)
    return pairings
