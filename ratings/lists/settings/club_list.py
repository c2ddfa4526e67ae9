"""A single club's start: its name, and one list that comes out whenever there are results."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.base.models import Federation
from ratings.base.named import CLUB_RANKING
from ratings.base.validation import check_fields
from ratings.lists.models import Edition, ListRules, RatingList
from ratings.lists.settings.categories import STANDARD
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.tournaments.models import Tournament
from ratings.words import Refusal, say

SLUG = "club"
BEGUN = say("This site is in use already. Change its name and rules on the desk.")


def may_start_club() -> bool:
    """Tell whether a club's start would overwrite nothing that a federation has begun.

    A club can go through it again, and change its mind, until it has results.
    """
    if Tournament.objects.exists() or Edition.objects.exists() or RatingList.objects.count() > 1:
        return False
    site = Federation.load()
    chose_rules = ListRules.objects.filter(chosen=True).exists()
    return site.is_club or not (site.name or chose_rules or Player.objects.exists())


def club_awaits_its_start() -> bool:
    """Tell whether someone said that this is a club, and has not named it yet."""
    site = Federation.load()
    return site.is_club and not site.name and may_start_club()


@transaction.atomic
def say_whether_club(is_club: bool, by: User | None) -> None:
    """Store the first run's answer. It can be taken back until the club has been set up."""
    lock_records()
    site = Federation.load()
    if site.is_club == is_club:
        return
    if site.name or not may_start_club():
        raise Refusal(BEGUN)
    site.is_club = is_club
    site.save()
    record_change(by, site, say("Set up as a club.") if is_club else say("Set up as a federation."))


@transaction.atomic
def set_up_club(name: str, many_players: bool, by: User | None) -> RatingList:
    """Name the club, and turn the list that a new installation has into the club's."""
    lock_records()
    if not may_start_club():
        raise Refusal(BEGUN)
    site = Federation.load()
    if (site.name, site.is_club) != (name, True):
        site.name, site.is_club = name, True
        check_fields(site, "name")
        site.save()
        record_change(by, site, say("Set up as a club."), name=name)
    RatingList.objects.update(slug=SLUG)
    return set_list(
        SLUG,
        name=gettext(CLUB_RANKING),
        rules="multiplayer" if many_players else "elo",
        category=STANDARD,
        calendar="continuous",
        by=by,
    )
