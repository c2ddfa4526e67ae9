"""Takes a visitor's message that a game is wrong."""

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ratings.tournaments.models import Dispute
from ratings.web.rate_limit import WINDOW, count_use
from ratings.words import say

MOST_FROM_ONE_SENDER = 5
MOST_FROM_EVERYONE = 200


class DisputeForm(forms.ModelForm):
    class Meta:
        model = Dispute
        fields = ["text", "name", "email"]
        labels = {
            "text": _("What is wrong?"),
            "name": _("Your name"),
            "email": _("Your e-mail address"),
        }
        help_texts = {"email": _("For the answer. Only the federation's staff see what you send.")}
        widgets = {
            "text": forms.Textarea({"rows": 4}),
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
        }


@transaction.atomic
def open_dispute(dispute: Dispute, network: str) -> None:
    """Store the dispute, unless it is a repeat or the sender or the site is over its limit."""
    recent = Dispute.objects.filter(opened_at__gte=timezone.now() - WINDOW)
    if recent.filter(game=dispute.game, email=dispute.email, text=dispute.text).exists():
        return
    too_many = say("Too many messages have been sent. Please try again in an hour.")
    count_use("dispute", network, MOST_FROM_ONE_SENDER, too_many)
    count_use("dispute", "everyone", MOST_FROM_EVERYONE, too_many)
    dispute.language = get_language() or ""
    dispute.save()
