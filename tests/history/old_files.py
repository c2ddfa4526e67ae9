"""Old lists and results, for the five `members` of a list that opened on 1 January 2024."""

import io
import zipfile
from datetime import date

from ratings.history.importing import import_history
from ratings.lists.models import PastEntry
from ratings.tournaments.models import Game
from tests.builders import NAMES

WINTER, SPRING, SUMMER = date(2023, 1, 1), date(2023, 4, 1), date(2023, 7, 1)
LOTTE, KAREL, NADIA, WARD, MILA = enumerate(NAMES, 1)
OSCAR = (77, "Oudaert, Oscar")


def old_list(day, ratings, games=50):
    """`ratings` maps an id and a name to a rating, or to ""."""
    rows = [f'{id},"{name}",301,{rating},{games}' for (id, name), rating in ratings.items()]
    return f"list-{day}.csv", "\n".join(["id,name,club,rating,games", *rows]).encode()


def old_games(name, *games, event="Winter cup"):
    """Each game is "date,white,black,result". A date for `name` gives the usual name."""
    rows = [f"{game},{event}" for game in games]
    content = "\n".join(["date,white,black,result,tournament", *rows]).encode()
    return name if isinstance(name, str) else f"games-{name}.csv", content


def zipped(name, *files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files:
            archive.writestr(path, content)
    return name, stream.getvalue()


def move_in(rating_list, *files, **options):
    return import_history(rating_list, files, **options)


def figures(day, *columns):
    """The date's entries in list order, each as the member id and these columns."""
    entries = PastEntry.objects.filter(past_list__date=day).order_by("position")
    return list(entries.values_list("player__member_id", *columns))


def results():
    """All games on record, as both sides' member ids or names, and white's half points."""
    games = Game.objects.filter(dropped=False).order_by("day", "pk")
    return [(_who(game.white), _who(game.black), game.white_score) for game in games]


def _who(side):
    return side.player.member_id if side.player else side.name
