from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.officer_admin import changed, link_to_list
from ratings.desk.admin.review.fees import FeePages
from ratings.desk.jobs.reports import has_rated_games
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.forms import ReasonForm
from ratings.desk.kit.pages import tell_and_go, url_of, user_of
from ratings.names.folding import loose_pattern
from ratings.names.readings import LONGEST_TEXT
from ratings.tournaments.announcing import overdue_tournaments
from ratings.tournaments.models import Game, Participant, Report, Tournament
from ratings.tournaments.voiding import restore_tournament, void_tournament
from ratings.words import Message, say

CHANGE = "tournaments.change_tournament"
COUNTING_ORDER = {"name", "system"}
"""The editable fields that affect how a tournament's games are rated."""


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("overdue", _("report overdue")), ("void", _("void"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "overdue":
            return queryset.filter(pk__in=overdue_tournaments())
        return queryset.exclude(void_reason="") if self.value() == "void" else queryset


class TournamentForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        """Refuse to add the same tournament twice, as pressing Save again would."""
        super().clean()
        values = self.cleaned_data
        if not (self.instance.pk or self.errors):
            identity = ("name", "category", "start", "end", "place", "organiser", "club")
            if Tournament.objects.filter(**{name: values[name] for name in identity}).exists():
                raise forms.ValidationError(gettext("This tournament is on record already."))
        return values


@admin.register(Tournament)
class TournamentAdmin(FeePages):
    form = TournamentForm
    list_display = ["name", "start", "end", "category", "organiser", "void_reason"]
    list_filter = [StateFilter, "category"]
    list_select_related = ["category", "organiser__user"]
    search_fields = ["name", "place"]
    ordering = ["-end", "-id"]
    autocomplete_fields = ["organiser", "club"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        for pattern in map(loose_pattern, search_term[:LONGEST_TEXT].replace("\0", " ").split()):
            queryset = queryset.filter(Q(name__regex=pattern) | Q(place__regex=pattern))
        return queryset, False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            *(["void_reason"] if obj and obj.void_reason else []),
            *(["records"] if obj else []),
            *("name", "category", "start", "end", "system", "place", "time_control", "arbiter"),
            *("organiser", "club", "announced"),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        from_the_games = ["category", "start", "end"] if obj and obj.games.exists() else []
        return ["void_reason", "records", *from_the_games]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"announced": True}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        in_use = obj and (obj.games.exists() or obj.reports.exists())
        return super().has_delete_permission(request, obj) and not in_use

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return reverse("tournament", args=[obj.pk]) if obj and obj.pk else None

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)
        obj.reordered = change and bool(COUNTING_ORDER & set(form.changed_data))

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if obj.reordered and has_rated_games(obj.pk):
            return changed(request, say("Saved: {name}.", name=obj.name), obj, published=True)
        return super().response_change(request, obj)

    @admin.display(description=_("on record"))
    def records(self, tournament: Tournament) -> str:
        kinds = [
            (Game, gettext("Games: {count}"), tournament.games.all().count_whole()),
            (Participant, gettext("Participants: {count}"), tournament.participants.count()),
            (Report, gettext("Reports: {count}"), tournament.reports.count()),
        ]
        links = (
            [link_to_list(model, text.format(count=count), tournament=tournament.pk)]
            for model, text, count in kinds
        )
        played = tournament.games.all().valid().count_played()
        counting = gettext("Played games that count: {count}").format(count=played)
        return format_html_join(" · ", "{}", [*links, [counting]])

    @Page("<pk>/void/", CHANGE, _("Make void"), lambda tournament: not tournament.void_reason)
    def void(self, request: HttpRequest, tournament: Tournament) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            if not void_tournament(tournament, data["reason"], user_of(request)):
                tournament.refresh_from_db()
                why = tournament.void_reason
                already = say("It was void already, for this reason: {why}", why=why)
                return tell_and_go(request, already, url_of(tournament), messages.WARNING)
            message = say("The tournament is void.")
            return changed(request, message, tournament, published=has_rated_games(tournament.pk))

        return FormPage(
            ReasonForm,
            act,
            button=_("Make the tournament void"),
            danger=True,
            intro=_("None of its games will count. They stay on record, and you can undo this."),
        )

    @Page("<pk>/restore/", CHANGE, _("Let it count again"), lambda each: each.void_reason)
    def restore(self, request: HttpRequest, tournament: Tournament) -> FormPage:
        def act() -> HttpResponse | Message:
            if not restore_tournament(tournament, user_of(request)):
                return say("The tournament was not void.")
            message = say("The tournament counts again.")
            return changed(request, message, tournament, published=has_rated_games(tournament.pk))

        intro = _("Games that were made void one by one stay void.")
        return ButtonPage(act, intro=intro)
