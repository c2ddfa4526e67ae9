"""A list's history for tests, made without going through a file."""

from collections import Counter

from ratings.lists.models import Entry, PastGame, PastList
from ratings.players.models import Player
from tests.builders import play, tournament


def former_member(name, member_id, **details):
    """Someone whom only past lists know: a player without any membership."""
    return Player.objects.create(name=name, member_id=member_id, **details)


def past_list(rating_list, day, ratings):
    """`ratings` maps a player to a rating or None, or to a dict of entry fields.

    Build the oldest first, since the changes are from the list before.
    """
    earlier = rating_list.past_lists.with_entries().filter(date__lt=day).last()
    before = dict(earlier.entries.values_list("player", "rating")) if earlier else {}
    stored, _ = PastList.objects.get_or_create(rating_list=rating_list, date=day)
    given = {p: each if isinstance(each, dict) else {"rating": each} for p, each in ratings.items()}
    figures = [each["rating"] for each in given.values() if each["rating"]]
    classes = Counter()
    in_order = sorted(given.items(), key=lambda item: -(item[1]["rating"] or 0))
    for position, (player, fields) in enumerate(in_order, 1):
        rating, old = fields["rating"], before.get(player.pk)
        usual = {
            "position": position,
            "rank": rating and 1 + sum(other > rating for other in figures),
            "change": rating - old if rating and old else None,
            "status": Entry.Status.ESTABLISHED if rating else Entry.Status.UNRATED,
            "games": 100 if rating else 0,
            **dict.fromkeys(("period_games", "opponents_total", "half_points"), 0),
        }
        classes[stored.entries.create(player=player, **usual | fields).rating_class] += 1
    stored.digest = "built"
    stored.totals = {
        **{"members": len(given), "rated": len(figures), "ranked": len(figures)},
        **{"compared": 0, "mean_change": None, "too_late": 0},
        "mean": round(sum(figures) / len(figures), 1) if figures else None,
        "games": stored.totals.get("games", 0),
        "classes": [[name, count] for name, count in classes.items() if name],
    }
    stored.save()
    return stored


def past_game(rating_list, rated_on, white, black, score=2, *, day, event=None, **details):
    """A game that the earlier system rated on `rated_on`. The sides are as for `play`."""
    stored, _ = PastList.objects.get_or_create(rating_list=rating_list, date=rated_on)
    file, _ = stored.files.get_or_create(name=f"games-{rated_on}.csv")
    event = event or tournament(
        f"Past games of {day}", day, category=rating_list.category_id, rated_elsewhere=True
    )
    game = play(white, black, score, day, event, **details)
    PastGame.objects.create(game=game, file=file, past_list=stored)
    stored.totals["games"] = stored.totals.get("games", 0) + 1
    stored.save()
    return game
