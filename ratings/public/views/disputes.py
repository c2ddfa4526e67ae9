"""Takes a visitor's message that a game is wrong."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from ratings.published.people import shown_participants
from ratings.published.texts import shown_tournament
from ratings.tournaments.models import Dispute, Game, Participant
from ratings.web.rate_limit import WINDOW, client_network, count_use
from ratings.words import Refusal, say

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
        help_texts = {"email": _("For the answer. Only the staff see what you send.")}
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


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.select_related("tournament__category"), pk=pk)
    sent = request.POST if request.method == "POST" else None
    form = DisputeForm(sent, instance=Dispute(game=game), label_suffix="")
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            open_dispute(form.instance, client_network(request))
        except Refusal as refusal:
            form.add_error(None, refusal.message.text(gettext))
            status = 429
        else:
            thanks = gettext(
                "Thank you. The rating officer will look into it and answer by e-mail."
            )
            messages.success(request, thanks)
            return redirect("home")
    sides = shown_participants(Participant.objects.filter(pk__in=[game.white_id, game.black_id]))
    context: dict[str, object] = {
        "game": game,
        "white": sides[game.white_id],
        "black": sides[game.black_id],
    }
    context |= {"tournament": shown_tournament(game.tournament), "form": form}
    return render(request, "public/dispute.html", context, status=status)
