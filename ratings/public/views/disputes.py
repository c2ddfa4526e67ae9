from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from ratings.public.disputes import DisputeForm, open_dispute
from ratings.published.people import shown_participants
from ratings.tournaments.models import Dispute, Game, Participant
from ratings.web.rate_limit import client_network
from ratings.words import Refusal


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
    context = {"game": game, "white": sides[game.white_id], "black": sides[game.black_id]}
    return render(request, "public/dispute.html", context | {"form": form}, status=status)
