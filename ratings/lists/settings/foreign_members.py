"""A list's setting by which members who play for another country get their FIDE rating."""

import re
from functools import reduce

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef

from ratings.base.changes import record_change
from ratings.base.models import Federation
from ratings.formats.countries import no_code
from ratings.lists.compute.foreign import foreign_players
from ratings.lists.compute.roster import fide_source
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.lists.publish.editions import locked_list
from ratings.players.federations import unknown_federations
from ratings.players.models import Membership, OutsideRating, Player
from ratings.words import Message, Refusal, first_few, joined, say

NO_COUNTRY = say(
    "The federation has no country code, so it is not known who plays for another country. "
    "Give it in the federation's settings (set_list --country CODE)."
)


@transaction.atomic
def set_country(code: str, by: User | None) -> None:
    """Set the federation's own code, as FIDE writes it."""
    code = code.strip().upper()
    if not re.fullmatch("[A-Z]{3}", code):
        raise Refusal(say("A country code has three letters, such as BEL."))
    federation, _ = Federation.objects.select_for_update().get_or_create(id=1)
    if (old := federation.country) != code:
        federation.country = code
        federation.save(update_fields=["country"])
        record_change(by, federation, say("Country code set."), values={"country": (old, code)})


def set_fide_for_foreign(rating_list: RatingList, wanted: bool, by: User | None) -> None:
    """Switch it on or off, from the first unpublished rating date."""
    with locked_list(rating_list):
        if wanted == rating_list.fide_for_foreign:
            return
        if wanted:
            check_fide_for_foreign(rating_list)
        rating_list.fide_for_foreign = wanted
        rating_list.save(update_fields=["fide_for_foreign"])
        values = {"fide_for_foreign": (not wanted, wanted)}
        record_change(by, rating_list, say("List set up."), values=values)


def check_fide_for_foreign(rating_list: RatingList) -> None:
    if rating_list.rules_on(next_date(rating_list)).scoring != "chess":
        raise Refusal(say("Only a chess list can take FIDE ratings."))
    if not Federation.load().country:
        raise Refusal(NO_COUNTRY)


def describe_foreign(rating_list: RatingList) -> Message:
    """Say what the setting does on the next list, so that a wrong federation column shows."""
    day = next_date(rating_list)
    if not rating_list.fide_for_foreign:
        return say("From {day}, all members are rated by the list's own rules.", day=day)
    members = foreign_players().filter(
        Exists(Membership.objects.on(day).filter(player=OuterRef("pk"))), merged_into=None
    )
    known = OutsideRating.objects.filter(source=fide_source(rating_list), known_from__lte=day)
    counts = say(
        "Members who play for another country than {country}: {count}. Those with a FIDE rating, "
        "who get it from the list of {day} on: {rated}.",
        country=Federation.load().country,
        count=members.count(),
        rated=members.filter(Exists(known.filter(player=OuterRef("pk")))).count(),
        day=day,
    )
    return reduce(joined, doubts_about_foreign(rating_list), counts)


def doubts_about_foreign(rating_list: RatingList) -> list[Message]:
    """Say why it is not certain who gets their FIDE rating, on a list that gives it."""
    if not rating_list.fide_for_foreign:
        return []
    if not (own := Federation.load().country):
        return [NO_COUNTRY]
    # Without a FIDE rating, it makes no difference.
    rated = OutsideRating.objects.filter(source=fide_source(rating_list), player=OuterRef("pk"))
    members = Membership.objects.on(next_date(rating_list)).filter(player=OuterRef("pk"))
    unknown = unknown_federations(Player.objects.filter(Exists(rated), Exists(members)), own)
    return [no_code(first_few(unknown))] if unknown else []
