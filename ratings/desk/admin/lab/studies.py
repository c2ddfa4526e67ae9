"""Reading a study: its page, its CSV files, a player's curve, and adopting a fit."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lab.starting import PURPOSES, TO_START, StartingPages
from ratings.desk.admin.lab.tables import csv_of, shown_table
from ratings.desk.admin.lists.rule_effect import CHANGE
from ratings.desk.admin.officer_admin import MAY_PUBLISH, RecordPageAdmin
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.pages import url_of, user_of
from ratings.lab.adopting import adopt_fit
from ratings.lab.models import Study
from ratings.lab.player_curves import curve_section
from ratings.lab.storing import as_stored, whole_table
from ratings.lists.in_force import latest_edition
from ratings.lists.publish.editions import announcement
from ratings.players.models import Player
from ratings.players.search import search_players
from ratings.web.chart import study_chart
from ratings.words import Message, say

TO_READ = "lab.view_study"


@admin.register(Study)
class StudyAdmin(RecordPageAdmin, StartingPages):
    forbidden = ("add", "change")
    list_display = ["kind", "rating_list", "about", "made_at", "made_by"]
    list_select_related = ["rating_list", "made_by"]
    change_list_template = "admin/lab/studies.html"
    deferred = ("sections", "appendix")

    @admin.display(description=_("subject"))
    def about(self, study: Study) -> str:
        return Message.from_json(study.subject).text(gettext)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        offers = [
            (kind.label, purpose, reverse(f"admin:lab_study_{kind.value}"))
            for kind, purpose in PURPOSES.items()
            if request.user.has_perm(TO_START)
        ]
        return super().changelist_view(request, {"title": _("Lab"), "offers": offers})

    def record_page(self, request: HttpRequest, study: Study) -> HttpResponse:
        waits = study.kind == Study.Kind.FIT and not latest_edition(study.rating_list)
        return self.show(
            request,
            "admin/lab/study.html",
            study,
            study=study,
            sections=[_shown(section, study) for section in study.sections],
            may_adopt=waits and request.user.has_perm(MAY_PUBLISH),
            change_url=_change_url(study) if request.user.has_perm(CHANGE) else "",
            may_delete=self.has_delete_permission(request, study),
        )

    @Page("<pk>/csv/<slug:name>/", TO_READ)
    def csv(self, request: HttpRequest, study: Study, name: str) -> StreamingHttpResponse:
        try:
            return _download(f"study-{study.pk}-{name}", whole_table(study, name))
        except KeyError:
            raise Http404 from None

    @Page("<pk>/players/", TO_READ)
    def find_player(self, request: HttpRequest, study: Study) -> HttpResponse:
        asked = request.GET.get("q", "")
        found = search_players(asked, public=False)
        if len(found.exact) == 1:
            return redirect("admin:lab_study_curve", study.pk, found[0].pk)
        context = {"study": study, "asked": asked, "found": found}
        return self.show(request, "admin/lab/find.html", _("A player's curve"), study, **context)

    @Page("<pk>/players/<int:key>/", TO_READ)
    def curve(self, request: HttpRequest, study: Study, key: int) -> Any:
        player = get_object_or_404(Player, pk=key)
        if study.kind != Study.Kind.REPLAY:
            raise Http404
        section = as_stored(curve_section(study, key))
        if "csv" in request.GET and section["tables"]:
            return _download(f"study-{study.pk}-curve", section["tables"][0])
        shown = _shown(section, study)
        for table in shown["tables"]:
            table["url"] = "?csv"
        return self.show(request, "admin/lab/curve.html", player, study, study=study, section=shown)

    @Page("<pk>/adopt/", MAY_PUBLISH)
    def adopt(self, request: HttpRequest, study: Study) -> FormPage:
        if study.kind != Study.Kind.FIT:
            raise Http404
        intro = say(
            "These ratings will be published as the opening list of {list} on {day}. That cannot "
            "be undone. The games before that day will not be rated again.",
            list=study.rating_list,
            day=date.fromisoformat(study.details["day"]),
        )
        return ButtonPage(
            lambda: announcement(adopt_fit(study, user_of(request))),
            title=_("Make it the opening list"),
            button=_("Publish the opening list"),
            intro=intro.text(gettext),
        )


def _change_url(study: Study) -> str:
    """Return the address of “Change the rules”, filled in with what a search found."""
    if study.kind != Study.Kind.SEARCH:
        return ""
    query = urlencode({"rules": study.details["rules"], "study": study.pk})
    return f"{url_of(study.rating_list, 'rules')}?{query}"


def _shown(section: dict[str, Any], study: Study) -> dict[str, Any]:
    return section | {
        "charts": [(each, drawn) for each in section["charts"] if (drawn := study_chart(each))],
        "tables": [shown_table(table, study) for table in section["tables"]],
    }


def _download(name: str, table: dict[str, Any]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{name}.csv") or ""
    return StreamingHttpResponse(
        csv_of(table),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
