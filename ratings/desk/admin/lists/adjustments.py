from datetime import date
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Case, F, When
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.desk.admin.lists.adjustment_forms import FIGURES, AdjustmentForm, FileForm
from ratings.desk.admin.members.finding import PlayerSearchAdmin
from ratings.desk.admin.officer_admin import changed
from ratings.desk.jobs.lists import adjust_from_file
from ratings.desk.kit.columns import ask_for_columns
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.pages import result_of, run_as_job, tell, user_of
from ratings.engine.classes import MOST_CLASSES
from ratings.engine.registry import rule_set_names
from ratings.formats.exports.blank_tables import blank_csv
from ratings.formats.limits import check_size
from ratings.lists.dates import is_published
from ratings.lists.finding import list_named
from ratings.lists.models import Adjustment, ListRules
from ratings.lists.settings.adjusting import adjust, withdraw_adjustment
from ratings.lists.settings.conversions import end_exemption
from ratings.web.columns.how_read import how_read
from ratings.words import Message, say

ADD, CHANGE = "lists.add_adjustment", "lists.change_adjustment"
ALSO_ADJUSTED = say(
    "This player has another adjustment for that date, and the sheet will show both. "
    "If that one was a mistake, withdraw it."
)


class ClassesByStrength(ChangeList):
    """Sorts classes strongest first, by the rules of each adjustment's list and date."""

    def get_ordering_field(self, field_name: Any) -> Any:
        if field_name != "rating_class":
            return super().get_ordering_field(field_name)
        known = ListRules.objects.filter(rule_set__in=rule_set_names())
        places = [
            When(
                rating_list=rules.rating_list_id,
                date__gte=rules.valid_from or date.min,
                rating_class=name,
                then=place,
            )
            for rules in known.order_by(F("valid_from").desc(nulls_last=True))
            for place, name in enumerate(rules.make().classes.names)
        ]
        return Case(*places, When(rating_class="", then=MOST_CLASSES + 1), default=MOST_CLASSES)


@admin.register(Adjustment)
class AdjustmentAdmin(PlayerSearchAdmin):
    forbidden = ("change", "delete")
    list_display = ["player", "rating_list", "date", "rating", "games", "rating_class"]
    list_display += ["reason", "state"]
    fields = ["player", "rating_list", "date", *FIGURES, "state"]
    list_filter = ["rating_list", "withdrawn"]
    list_select_related = ["player", "rating_list"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ClassesByStrength

    @admin.display(description=_("state"))
    def state(self, adjustment: Adjustment) -> str:
        if adjustment.exempts:
            return gettext("withdrawn: the player is left out of the conversion")
        return gettext("withdrawn") if adjustment.withdrawn else gettext("in force")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return self.show_form(request, self._adjusting(request, None, {}), _("New adjustment"))

    @Page("<pk>/replace/", CHANGE, _("Replace"), lambda each: not each.withdrawn)
    def replace(self, request: HttpRequest, old: Adjustment) -> FormPage:
        initial = {name: getattr(old, name) for name in ["player", *FIGURES]}
        initial["period"] = f"{old.rating_list.slug}/{old.date}"
        return self._adjusting(request, old, initial)

    @Page("<pk>/withdraw/", CHANGE, _("Withdraw"), lambda each: not each.withdrawn)
    def withdraw(self, request: HttpRequest, old: Adjustment) -> FormPage:
        def act() -> HttpResponse | Message:
            if not withdraw_adjustment(old, user_of(request)):
                return say("Nothing changed: this adjustment was already withdrawn or replaced.")
            published = is_published(old.rating_list, old.date)
            return changed(request, say("The adjustment is withdrawn."), old, published=published)

        intro = _("It stays on record, and no longer applies.")
        if old.conversion_id:
            intro = _("This player is then left out of the conversion, and keeps the old rating.")
        return ButtonPage(act, intro=intro)

    @Page("<pk>/convert/", CHANGE, _("Convert after all"), lambda adjustment: adjustment.exempts)
    def convert(self, request: HttpRequest, old: Adjustment) -> FormPage:
        def act() -> HttpResponse:
            message = say("This player's rating is converted.")
            if not end_exemption(old, user_of(request)):
                message = say(
                    "This player is no longer left out, but has no rating for the conversion to "
                    "move: it is too high, or you set it yourself."
                )
            return changed(request, message, old, published=is_published(old.rating_list, old.date))

        intro = _("The conversion then holds for this player too.")
        return ButtonPage(act, intro=intro)

    @Page("file/", ADD, _("Adjustments from a file"))
    def from_file(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            (rating_list, day), file = data["period"], data["file"]
            check_size(settings.UPLOAD_LIMITS, size=file.size)
            upload = Upload.store(file.name, file.read(), user_of(request))
            title = say("Reading {file}", file=upload.name)
            return run_as_job(
                request,
                adjust_from_file,
                title,
                slug=rating_list.slug,
                day=str(day),
                upload=upload.pk,
            )

        return FormPage(
            FileForm,
            act,
            button=_("Make the adjustments"),
            template="admin/officer/adjustments_file.html",
            intro=_("If any row is wrong, you will be told which, and nothing is stored."),
        )

    @Page("file/<int:job>/", ADD, readers="lists.view_adjustment")
    def unlikely(self, request: HttpRequest, job: int) -> FormPage:
        reading = result_of(adjust_from_file, job)
        asked, result = reading.arguments, reading.result
        if "lines" not in result:
            raise Http404

        def act() -> HttpResponse:
            title = Message.from_json(reading.title)
            return run_as_job(
                request, adjust_from_file, title, **asked | {"meant": result["lines"]}
            )

        return ButtonPage(
            act,
            title=_("Adjustments from a file"),
            button=_("Yes, make the adjustments"),
            template="admin/officer/unlikely_adjustments.html",
            list=list_named(asked["slug"]),
            day=date.fromisoformat(asked["day"]),
            doubts=result["doubts"],
            count=len(result["lines"]),
            how_read=request.user.has_perm(ADD)
            and how_read(asked["upload"], reverse("admin:lists_adjustment_columns", args=[job])),
        )

    @Page("file/<int:job>/columns/", ADD)
    def columns(self, request: HttpRequest, job: int) -> HttpResponse:
        asked = result_of(adjust_from_file, job).arguments
        # Ratings that were confirmed in one reading are not confirmed in another.
        asked = {name: asked[name] for name in ("slug", "day", "upload")}
        back = reverse("admin:lists_adjustment_from_file")
        button = _("Make the adjustments")
        return ask_for_columns(request, adjust_from_file, asked, "adjustments", back, button)

    @Page("file/blank.csv", ADD)
    def blank(self, request: HttpRequest) -> HttpResponse:
        headers = {"Content-Disposition": 'attachment; filename="adjustments.csv"'}
        return HttpResponse(blank_csv("adjustments"), "text/csv; charset=utf-8", headers=headers)

    def _adjusting(
        self, request: HttpRequest, old: Adjustment | None, initial: dict[str, Any]
    ) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            rating_list, day = data["period"]
            made = adjust(rating_list, day, data["row"], user_of(request), replaces=old)
            others = rating_list.adjustments.filter(
                player=made.player, date=day, withdrawn=False, conversion=None
            )
            if others.exclude(pk=made.pk).exists():
                tell(request, ALSO_ADJUSTED, messages.WARNING)
            published = any(is_published(a.rating_list, a.date) for a in (made, old) if a)
            return changed(request, say("Adjustment made."), made, published=published)

        return FormPage(
            AdjustmentForm,
            act,
            button=_("Make the adjustment"),
            initial=initial,
            template="admin/officer/adjustment.html",
            intro=_("Fill in what you want to set. What you leave empty stays as it is."),
        )
