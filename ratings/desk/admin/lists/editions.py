"""Editions and their entries, which nobody can change."""

from typing import Any

from django.contrib import admin
from django.db.models import Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import rule_set_title
from ratings.desk.admin.lists.corrections import VIEW, CorrectionPages
from ratings.desk.admin.members.finding import SEARCH_HELP, found_player_ids
from ratings.desk.admin.officer_admin import RecordPageAdmin
from ratings.desk.edition_summary import EditionSummary
from ratings.desk.kit.desk_admin import Page
from ratings.desk.kit.pages import url_of
from ratings.lists.models import Edition, Entry
from ratings.published.sheets import published_sheet
from ratings.web.paging import counted_page

PLAYERS_A_PAGE = 100


@admin.register(Edition)
class EditionAdmin(RecordPageAdmin, CorrectionPages):
    list_display = ["rating_date", "number", "state", "members", "games", "published_at", "reason"]
    list_filter = ["rating_date__rating_list"]
    ordering = ["-rating_date__date", "rating_date__rating_list", "-number"]
    joined = ("rating_date__rating_list",)
    deferred = ("legend", "options")

    @admin.display(description=_("state"))
    def state(self, edition: Edition) -> str:
        if edition.published_at is None:
            return gettext("draft")
        if edition.rating_date.current_id != edition.pk:
            return gettext("corrected since") if edition.is_corrected else gettext("updated since")
        return gettext("opening list") if edition.is_opening else gettext("published")

    @admin.display(description=_("members"))
    def members(self, edition: Edition) -> int:
        return edition.totals["members"]

    @admin.display(description=_("games"))
    def games(self, edition: Edition) -> int:
        return edition.totals["games"]

    def record_page(self, request: HttpRequest, edition: Edition) -> HttpResponse:
        if edition.published_at is None:
            return HttpResponseRedirect(url_of(edition.rating_date.rating_list, "draft"))
        return self.show(
            request,
            "admin/officer/edition.html",
            _("Edition"),
            edition,
            summary=EditionSummary(edition),
            state=self.state(edition),
            rules=rule_set_title(edition.rule_set),
        )

    @Page("<pk>/players/<str:code>/", VIEW)
    def group(self, request: HttpRequest, edition: Edition, code: str) -> HttpResponse:
        summary = EditionSummary(edition)
        group = next((each for each in summary.groups() if each.code == code), None)
        if group is None:
            raise Http404
        shown = counted_page(request, group.players, PLAYERS_A_PAGE)
        context = {"lines": summary.lines(list(shown)), "page": shown}
        return self.show(request, "admin/officer/group.html", group.label, edition, **context)


@admin.register(Entry)
class EntryAdmin(RecordPageAdmin):
    list_display = [
        "player",
        "edition",
        "rank",
        "rating",
        "change",
        "games",
        "rating_class",
        "status",
    ]
    search_fields = ["player__name"]
    search_help_text = SEARCH_HELP
    sortable_by = ()
    joined = ("player", "edition__rating_date__rating_list")
    deferred = ("sheet", "state", "edition__legend", "edition__options")

    def get_ordering(self, request: HttpRequest) -> Any:
        """Order by an indexed column."""
        return ["position", "id"] if "edition" in request.GET else ["-id"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if search_term.strip():
            editions = Subquery(Edition.objects.values("pk"))  # The index starts with the edition.
            return queryset.filter(
                edition__in=editions, player__in=found_player_ids(request, search_term)
            ), False
        return (queryset.exclude(position=None) if "edition" in request.GET else queryset), False

    def record_page(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        context = {"entry": entry, "sheet": published_sheet(entry, as_written=True)}
        return self.show(request, "admin/officer/entry.html", _("Sheet"), entry, **context)
