"""The admin site. `admin.site` is one of these."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.apps import SECTIONS
from ratings.desk.autocomplete import AutocompleteView
from ratings.words import Refusal


class DeskSite(admin.AdminSite):
    site_header = site_title = index_title = _("Desk")
    index_template = "admin/officer/front_page.html"
    empty_value_display = "–"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Wrap a view so that a refusal is shown as a message, and not as a server error."""

        @wraps(view)
        def telling(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except Refusal as refusal:
                back = request.get_full_path() if request.POST else reverse("admin:index")
                if not request.POST and back == request.path:
                    raise
                messages.error(request, refusal.message.text(gettext))
                return HttpResponseRedirect(back)

        return super().admin_view(telling, cacheable)

    def get_urls(self) -> list[Any]:
        from ratings.desk.backups import backups_page  # This module loads before the models.

        return [
            path("backups/", self.admin_view(backups_page), name="backups"),
            *super().get_urls(),
        ]

    def autocomplete_view(self, request: HttpRequest) -> Any:
        return AutocompleteView.as_view(admin_site=self)(request)

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # This module loads before the models.
        from ratings.desk.front_page import front_page
        from ratings.lists.settings.club_list import club_awaits_its_start

        if club_awaits_its_start() and request.user.is_superuser:
            return HttpResponseRedirect(reverse("club_start"))
        return super().index(request, front_page(request.user))  # type: ignore[arg-type]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if "players" in apps and not app_label:
            from ratings.web.lacks import Lacks  # This module loads before the models.

            if Lacks().clubs:
                models = apps["players"]["models"]
                models[:] = [each for each in models if each["object_name"] != "Club"]
        ours = [apps.pop(label) for label in SECTIONS if label in apps]
        return [*ours, *apps.values()]
