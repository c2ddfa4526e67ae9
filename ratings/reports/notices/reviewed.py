"""Telling the sender that a report was accepted or returned."""

from ratings.tournaments.mailing import link, mail_user
from ratings.tournaments.models import Report
from ratings.words import Message, say


def tell_accepted(report: Report) -> None:
    body = say(
        "Your report of “{name}” has been accepted. Thank you.\n\n{address}",
        name=report.name,
        address=link("tournament", report.tournament_id),
    )
    _tell(report, say("Report accepted: {name}", name=report.name), body)


def tell_returned(report: Report) -> None:
    body = say(
        "Your report of “{name}” has been returned, with this remark:\n\n{remark}\n\n"
        "Send a corrected version at {address}",
        name=report.name,
        remark=report.remark,
        address=link("upload"),
    )
    _tell(report, say("Report returned: {name}", name=report.name), body)


def _tell(report: Report, subject: Message, body: Message) -> None:
    if report.sender is not None:
        mail_user(report.sender, subject, body)
