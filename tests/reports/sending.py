"""Reports for tests, made from a few words."""

from datetime import date

from django.contrib.auth.models import User

from ratings.base.models import Upload
from ratings.formats.event_json import event_to_json
from ratings.reports.accepting import accept_report
from ratings.reports.categories import likely_category
from ratings.reports.details import set_details
from ratings.reports.receiving import receive_upload
from ratings.reports.sending import send_report
from ratings.tournaments.models import Game, Organiser, Report

HEADER = "date,round,white,black,result"
DAY = date(2024, 2, 10)
EVENING = ("2024-02-10,1,1,2,1-0", "2024-02-10,1,3,4,1/2-1/2")
ROUND_TWO = ("2024-02-17,2,2,3,0-1", "2024-02-17,2,4,1,1-0")


def table(*rows, header=HEADER):
    return "\n".join((header, *rows)).encode()


def draft(*rows, sender=None, file="Winter.csv", header=HEADER, **details):
    (report,) = receive_upload(Upload.store(file, table(*rows, header=header), sender), sender)
    set_details(report, **details)
    return report


def accepted(*rows, **details):
    report = draft(*rows, **details)
    assert accept_report(report, None)
    return report


def organiser(name, club=None, **details):
    user = User.objects.create_user(name, f"{name}@example.org")
    Organiser.objects.create(user=user, club=club, approved=True, **details)
    return user


def standing():
    """Each game that counts, as white's id or name, black's, and white's half points."""
    games = Game.objects.valid().order_by("day", "round", "sequence", "pk")
    return [(_who(game.white), _who(game.black), game.white_score) for game in games]


def _who(participant):
    return participant.player.member_id if participant.player else participant.name


def texts(findings):
    return " | ".join(map(str, findings))


def draft_of(event, sender=None):
    """A draft of an event that no file gave."""
    days = [pairing.day for pairing in event.pairings if pairing.day]
    return Report.objects.create(
        sender=sender,
        reading=event_to_json(event),
        name=event.name,
        start=event.start or min(days, default=event.end),
        end=event.end or max(days, default=None),
        category=likely_category(event),
        player_count=len(event.entrants),
        game_count=event.game_count,
    )


def sent(*rows, **details):
    report = draft(*rows, **details)
    assert send_report(report, report.sender, ticked=True)
    return report


def state_of(report):
    return Report.objects.get(pk=report.pk).state
