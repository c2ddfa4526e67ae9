"""What the desk says of a game's place on each list."""

from django.utils.html import format_html_join
from django.utils.translation import gettext

from ratings.lists.models import RatedGame
from ratings.lists.periods import games_before_opening
from ratings.tournaments.models import Game
from ratings.web.templatetags import figures


def rated_on(game: Game) -> str:
    """Return a line for each list that has rated the game, or is of its category."""
    texts = {
        RatedGame.Pending.NOTHING: "{day}",
        RatedGame.Pending.JOINING: gettext("{day}, once its correction is published"),
        RatedGame.Pending.LEAVING: gettext("{day}, until its correction is published"),
    }
    lines = {
        each.rating_list: texts[RatedGame.Pending(each.pending)].format(
            day=figures.day(each.rating_date.date)
        )
        for each in game.ratings.select_related("rating_list", "rating_date")
    }
    stands = Game.objects.valid().filter(pk=game.pk).exists()
    for rating_list in game.tournament.category.lists.exclude(pk__in=[each.pk for each in lines]):
        if games_before_opening(rating_list).filter(pk=game.pk).exists():
            lines[rating_list] = gettext("not rated, since it was played before the list opened")
        else:
            lines[rating_list] = gettext("not rated yet") if stands else gettext("not rated")
    return format_html_join("", "<div>{}: {}</div>", lines.items()) or gettext("not rated")
