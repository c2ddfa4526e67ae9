"""A visitor's word that a game is wrong."""

from datetime import timedelta
from ipaddress import ip_network

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ratings.tournaments.models import Dispute
from ratings.words import Refusal, say

WINDOW = timedelta(hours=1)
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
def open_dispute(dispute: Dispute, address: str) -> None:
    """Store it once, unless too many have come from that network address, or from all."""
    dispute.sender_digest = salted_hmac(
        "dispute", _network(address), algorithm="sha256"
    ).hexdigest()
    dispute.language = get_language() or ""
    recent = Dispute.objects.filter(opened_at__gte=timezone.now() - WINDOW)
    if recent.filter(game=dispute.game, email=dispute.email, text=dispute.text).exists():
        return
    own = recent.filter(sender_digest=dispute.sender_digest)
    if own.count() >= MOST_FROM_ONE_SENDER or recent.count() >= MOST_FROM_EVERYONE:
        raise Refusal(say("Too many messages have been sent. Please try again in an hour."))
    dispute.save()


def _network(address: str) -> str:
    """One household has a whole block of IPv6 addresses."""
    try:
        return str(ip_network(f"{address}/{64 if ':' in address else 32}", strict=False))
    except ValueError:
        return address
