"""What the demo's officer finds waiting."""

from datetime import date, timedelta

from ratings.desk.demo.seasons import Seasons
from ratings.tournaments.models import Dispute, Game, Organiser, Tournament


def leave_work_on_the_desk(seasons: Seasons, organiser: Organiser, today: date) -> None:
    for name, day in [
        ("Club championship", today - timedelta(days=25)),
        ("Youth day", today + timedelta(days=20)),
    ]:
        Tournament.objects.create(
            name=f"{name} {day.year}",
            category_id="standard",
            start=day,
            end=day,
            organiser=organiser,
            club=organiser.club,
            announced=True,
        )
    lost = Game.objects.filter(played=True, white_score=0, table=0, white__player__isnull=False)
    if game := lost.order_by("day", "id").last():
        Dispute.objects.create(
            game=game, name=game.white.name, email="player@example.org", text="This was a draw."
        )
