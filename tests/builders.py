"""Records for tests, made without going through a file."""

from datetime import UTC, date, datetime, time

from ratings.base.changes import record_change
from ratings.formats.members.row import MemberRow
from ratings.lists.in_force import edition_on
from ratings.lists.models import RatingList
from ratings.lists.publish.opening import publish_opening
from ratings.lists.settings.setup import set_list
from ratings.offline.member_standings import standings_of
from ratings.players.models import Club, Membership, Player
from ratings.tournaments.models import Game, Participant, Tournament
from ratings.words import say

OPENING = date(2024, 1, 1)
APRIL, JULY, OCTOBER = date(2024, 4, 1), date(2024, 7, 1), date(2024, 10, 1)
FEBRUARY = date(2024, 2, 10)
NAMES = ("Aerden, Lotte", "Brouwels, Karel", "Corbeel, Nadia", "Dumoulin, Ward", "Elsocht, Mila")


def member(name, member_id=None, club=None, start=None, end=None, **details):
    """`club` is a Club or its code."""
    member_id = member_id or str(Player.objects.count() + 1)
    player = Player.objects.create(name=name, member_id=member_id, **details)
    if isinstance(club, str):
        club, _ = Club.objects.get_or_create(code=club, defaults={"name": f"Club {club}"})
    Membership.objects.create(player=player, club=club, start=start, end=end)
    return player


def open_with(rating_list, ratings, day=OPENING, reason=""):
    """`ratings` maps a player to a rating (with 150 games), or to a dict of MemberRow fields."""
    rows = [
        MemberRow("", "", **(given if isinstance(given, dict) else {"rating": given, "games": 150}))
        for given in ratings.values()
    ]
    keys = [player.pk for player in ratings]
    return publish_opening(rating_list, day, keys, standings_of(rows), reason=reason)


def there_since(rating_list, day):
    """The list as if it was made and opened on that day, so that all later deadlines hold."""
    moment = datetime(day.year, day.month, day.day, tzinfo=UTC)
    RatingList.objects.filter(pk=rating_list.pk).update(created_at=moment, opened_at=moment)
    return RatingList.objects.get(pk=rating_list.pk)


def tournament(name="Club evening", start=FEBRUARY, end=None, category="standard", **details):
    return Tournament.objects.create(
        name=name, category_id=category, start=start, end=end or start, **details
    )


def play(white, black, score=2, day=FEBRUARY, event=None, **details):
    """An accepted game, received on its day. `score` is white's half points.

    A side is a Player, or a guest's rating.
    """
    event = event or Tournament.objects.filter(name=f"Games of {day}").first()
    event = event or tournament(f"Games of {day}", day)
    sides = [_participant(event, side) for side in (white, black)]
    details.setdefault("received_at", datetime.combine(day, time(20), UTC))
    return Game.objects.create(
        tournament=event,
        white=sides[0],
        black=sides[1],
        white_rating=sides[0].rating,
        black_rating=sides[1].rating,
        white_score=score,
        black_score=2 - score,
        day=day,
        sequence=event.games.count(),
        **details,
    )


def _participant(event, side):
    if isinstance(side, Player):
        return event.participants.get_or_create(player=side, defaults={"name": side.name})[0]
    return Participant.objects.create(tournament=event, name=f"Guest of {side}", rating=side)


def entry(rating_list, day, player, number=None):
    return edition_on(rating_list, day, number).entries.get(player=player)


def evening_list(rules="elo", calendar="continuous", slug="club", **options):
    """A club's list of the standard category, which comes out by itself since `OPENING`."""
    rating_list = set_list(slug, rules=rules, calendar=calendar, options=options)
    rating_list.automatic_from = OPENING
    rating_list.save()
    return rating_list


def hide(player):
    player.refresh_from_db()
    player.hidden = True
    player.save()
    record_change(None, player, say("Hidden."))
