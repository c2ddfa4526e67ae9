"""Answering a player who says that a game is wrong."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.mail import mail
from ratings.tournaments.models import Dispute
from ratings.words import Refusal, say


@transaction.atomic
def answer_dispute(dispute: Dispute, answer: str, by: User | None) -> bool:
    """Store the answer and mail it. Return False if this same answer had been sent before.

    Anyone can give any address, so the mail quotes nothing.
    """
    if not (answer := answer.strip()):
        raise Refusal(say("Write an answer."))
    unanswered = Dispute.objects.filter(pk=dispute.pk, answered_at=None)
    answered = unanswered.update(answer=answer, answered_at=timezone.now())
    dispute.refresh_from_db()
    if not answered and dispute.answer != answer:
        raise Refusal(say("This dispute has been answered meanwhile, so your answer was not sent."))
    if answered:
        name, day = dispute.game.tournament.name, dispute.game.day
        body = say(
            "You wrote to us about a game of {day} in “{name}”. Here is our answer:\n\n{answer}",
            day=day,
            name=name,
            answer=answer,
        )
        mail([dispute.email], say("About your game in {name}", name=name), body, dispute.language)
        record_change(by, dispute, say("Answered."))
    return bool(answered)
