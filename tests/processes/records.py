"""A small federation whose latest rating date is due. These run inside an installation."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ratings.engine.calendars import Calendar

TODAY = datetime.now(ZoneInfo("Europe/Brussels")).date()
DUE = Calendar().latest(TODAY)
PUBLISHED = Calendar().before(DUE)
OPENING = Calendar().before(PUBLISHED)
COMING = Calendar().after(DUE)
MEMBERS, GAMES_A_PERIOD = 20, 10
ORGANISER, PASSWORD = "organiser", "rook and two pawns"


def fill():
    from django.contrib.auth.models import User

    from ratings.lists.models import RatingList
    from ratings.lists.publish.publishing import publish
    from ratings.tournaments.models import Organiser
    from tests.builders import member, open_with, play

    national = RatingList.objects.get()
    players = [member(f"Player, {chr(65 + number)}", club="101") for number in range(MEMBERS)]
    open_with(national, dict.fromkeys(players, 1800), OPENING)
    RatingList.objects.update(automatic_from=OPENING)
    for start in OPENING, PUBLISHED:
        for white, black in zip(players[::2], players[1::2], strict=True):
            play(white, black, day=start + timedelta(days=20))
    publish(national, PUBLISHED)
    User.objects.create_user("officer", "officer@example.org", is_staff=True)
    user = User.objects.create_user(ORGANISER, "organiser@example.org", PASSWORD)
    Organiser.objects.create(user=user, approved=True)


def add_second_list():
    from ratings.lists.models import RatingList
    from ratings.lists.settings.setup import set_list
    from ratings.players.models import Player
    from tests.builders import open_with

    set_list("second", rules="kbsb", category="standard")
    second = RatingList.objects.get(slug="second")
    open_with(second, dict.fromkeys(Player.objects.all(), 1500), PUBLISHED)
    RatingList.objects.update(automatic_from=OPENING)


def games_file(name, day, first=1, games=1):
    """A report in which members from `first` on play their neighbours."""
    rows = [f"{day},{name},{first + 2 * game},{first + 2 * game + 1},1-0" for game in range(games)]
    return "\n".join(["date,tournament,white,black,result", *rows]).encode()
