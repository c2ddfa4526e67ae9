"""Answering a player who says that a game is wrong."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.mail import mail, send_again, sends_mail, write_letter
from ratings.base.models import Federation, Mail
from ratings.players.privacy import public_text
from ratings.tournaments.mailing import paragraphs
from ratings.tournaments.models import Dispute
from ratings.words import Message, Refusal, say


@transaction.atomic
def answer_dispute(dispute: Dispute, answer: str, by: User | None) -> bool:
    """Store the answer and queue its mail. Return False if this same answer was given before."""
    if not (answer := answer.strip()):
        raise Refusal(say("Write an answer."))
    unanswered = Dispute.objects.filter(pk=dispute.pk, answered_at=None)
    answered = unanswered.update(answer=answer, answered_at=timezone.now())
    dispute.refresh_from_db()
    if not answered and dispute.answer != answer:
        raise Refusal(say("This dispute has been answered meanwhile, so your answer was not sent."))
    if answered:
        _mail_answer(dispute)
        record_change(by, dispute, say("Answered."))
    return bool(answered)


@transaction.atomic
def mail_answer_again(dispute: Dispute, seen: int | None, by: User | None) -> bool:
    """Queue the answer once more. `seen` is the id of the last mail, if it was seen to have gone.

    Return False if a mail has gone that was not seen, as after a double click.
    """
    dispute = Dispute.objects.select_for_update().get(pk=dispute.pk)
    if not can_be_mailed(dispute):
        raise Refusal(say("There is no answer, address or mail server, so nothing can be sent."))
    last = last_mail(dispute)
    if last and last.state != Mail.State.SENT:
        return bool(send_again(Mail.objects.filter(pk=last.pk), by))
    if last and last.pk != seen:
        return False
    _mail_answer(dispute)
    record_change(by, dispute, say("The answer is to be mailed again."))
    return True


def can_be_mailed(dispute: Dispute) -> bool:
    return bool(dispute.answer and dispute.email) and sends_mail()


def last_mail(dispute: Dispute) -> Mail | None:
    return Mail.objects.filter(topic=_topic(dispute)).first()


def shown_answer(dispute: Dispute) -> str:
    """Return the answer as its reader gets it. Anyone can open a dispute, so that is the public."""
    return public_text(dispute.answer, _players(dispute))


def rewrite_unsent_answers() -> None:
    """Word the answers that have not gone as they may be read now."""
    unsent = Mail.objects.exclude(state=Mail.State.SENT)
    topics = unsent.filter(topic__startswith="dispute:").values_list("topic", flat=True)
    answered = Dispute.objects.exclude(answer="")
    for dispute in answered.filter(pk__in={topic.partition(":")[2] for topic in topics}):
        letter = write_letter(dispute.email, *_answer_texts(dispute), dispute.language)
        subject = " ".join(letter.subject.split())
        unsent.filter(topic=_topic(dispute)).update(subject=subject, body=letter.body)


def _players(dispute: Dispute) -> list[int]:
    return [side.player_id for side in (dispute.game.white, dispute.game.black) if side.player_id]


def _topic(dispute: Dispute) -> str:
    return f"dispute:{dispute.pk}"


def _mail_answer(dispute: Dispute) -> None:
    subject, body = _answer_texts(dispute)
    contact = Federation.load().email
    headers = {"Reply-To": contact} if contact else {}
    mail([dispute.email], subject, body, dispute.language, topic=_topic(dispute), headers=headers)


def _answer_texts(dispute: Dispute) -> tuple[Message, Message]:
    """Anyone can give any address, so the mail quotes nothing that they wrote."""
    name = public_text(dispute.game.tournament.name, _players(dispute))
    body = say(
        "You wrote to us about a game of {day} in “{name}”. Here is our answer:\n\n{answer}",
        day=dispute.game.day,
        name=name,
        answer=shown_answer(dispute),
    )
    page = say("The game, and this answer:\n{address}", address=dispute.private_address)
    return say("About your game in {name}", name=name), paragraphs(body, page)
