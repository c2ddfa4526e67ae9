"""Create the reports, announcements and dispute that wait at the demo's desk."""

from contextlib import suppress
from datetime import date, timedelta

from django.utils.text import slugify

from ratings.base.models import Upload
from ratings.desk.demo.seasons import Seasons
from ratings.formats.exports.trf import write_trf
from ratings.reports.receiving import receive_upload
from ratings.reports.sending import send_report
from ratings.tournaments.models import Dispute, Game, Organiser, Tournament
from ratings.words import Refusal

WAITING_REPORTS, FIELD = 3, 16


def leave_work_on_the_desk(seasons: Seasons, organiser: Organiser, today: date) -> None:
    for number in range(WAITING_REPORTS):
        _send_a_report(seasons, organiser, today, with_a_typo=number == 0)
    _announce(organiser, today)
    _dispute_a_game()


def _send_a_report(seasons: Seasons, organiser: Organiser, today: date, with_a_typo: bool) -> None:
    players = seasons.random.sample(seasons.people, min(len(seasons.people), FIELD))
    event = seasons.open(
        players, today - timedelta(days=20), today - timedelta(days=1), guests=False
    )
    if with_a_typo:
        entrant = event.entrants[0]
        entrant.member_id, entrant.birth_year = "", None
        entrant.name = entrant.name.replace(",", "s,")
    upload = Upload.store(f"{slugify(event.name)}.trf", write_trf(event, "BEL"), organiser.user)
    for report in receive_upload(upload, organiser.user):
        # In a very small demo it can look like a copy of other games, and then stays a draft.
        with suppress(Refusal):
            send_report(report, organiser.user, ticked=True)


def _announce(organiser: Organiser, today: date) -> None:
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


def _dispute_a_game() -> None:
    lost = Game.objects.filter(played=True, white_score=0, table=0, white__player__isnull=False)
    if game := lost.order_by("day", "id").last():
        Dispute.objects.create(
            game=game, name=game.white.name, email="player@example.org", text="This was a draw."
        )
