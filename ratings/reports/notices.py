"""Mail to whoever sent a report. It names no player."""

from django.conf import settings

from ratings.base.mail import mail
from ratings.tournaments.models import Organiser, Report
from ratings.words import Message, say


def tell_accepted(report: Report) -> None:
    body = say(
        "Your report of “{name}” has been accepted. Thank you.\n\n{address}",
        name=report.name,
        address=f"{settings.SITE_URL}/tournaments/{report.tournament_id}/",
    )
    _tell(report, say("Report accepted: {name}", name=report.name), body)


def tell_returned(report: Report) -> None:
    body = say(
        "Your report of “{name}” has been returned, with this remark:\n\n{remark}\n\n"
        "Send a corrected version at {address}",
        name=report.name,
        remark=report.remark,
        address=f"{settings.SITE_URL}/upload/",
    )
    _tell(report, say("Report returned: {name}", name=report.name), body)


def _tell(report: Report, subject: Message, body: Message) -> None:
    if report.sender is not None:
        languages = Organiser.objects.filter(user=report.sender).values_list("language", flat=True)
        mail([report.sender.email], subject, body, languages.first() or "")
