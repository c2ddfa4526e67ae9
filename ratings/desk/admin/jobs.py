from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job
from ratings.desk.kit.desk_admin import ReadOnlyAdmin
from ratings.desk.kit.pages import tell, url_of
from ratings.words import Message

REFRESH_SECONDS = 2
OVERDUE_SECONDS = 60
LOOKING_BACK = "past"
"""A query parameter that shows how a job ended, in place of redirecting to its result."""


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["job", "state", "who", "created_at", "finished_at"]
    list_display_links = None
    list_filter = ["state"]
    list_select_related = ["started_by"]
    deferred = ("arguments", "result")

    @admin.display(description=_("job"))
    def job(self, job: Job) -> str:
        return format_html('<a href="{}?{}">{}</a>', url_of(job), LOOKING_BACK, job)

    @admin.display(description=_("who"))
    def who(self, job: Job) -> Any:
        return job.started_by

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        job = self.record_or_404(request, object_id)
        if job.started_by_id != request.user.pk and not self.has_view_permission(request):
            raise PermissionDenied
        result = job.result if isinstance(job.result, dict) else {}
        awaited = job.started_by_id == request.user.pk and LOOKING_BACK not in request.GET
        if awaited and job.state == Job.State.DONE and result.get("url"):
            if result.get("message"):
                tell(request, Message.from_json(result["message"]))
            return HttpResponseRedirect(result["url"])
        waited = (timezone.now() - job.created_at).total_seconds()
        origin = _origin(request)
        response = self.show(
            request,
            "admin/desk/job.html",
            job,
            job=job,
            origin=origin,
            outcome=result.get("message"),
            onward=self._onward(request, result.get("url", "")),
            overdue=job.state == Job.State.WAITING and waited > OVERDUE_SECONDS,
        )
        if not job.finished:
            response["Refresh"] = str(REFRESH_SECONDS)
            if origin:
                response["Refresh"] += f"; url=?{urlencode({'from': origin})}"
            response.add_post_render_callback(lambda _: _keep_messages(request))
        return response

    def _onward(self, request: HttpRequest, url: str) -> str:
        """Return the address of a job's result, if it is at the desk and this user may open it."""
        try:
            route = resolve(urlsplit(url).path)
        except Resolver404:
            return ""
        if model_admin := getattr(route.func, "model_admin", None):
            return url if model_admin.has_view_permission(request) else ""
        page = getattr(route.func, "page", None)
        return url if page and page.admits(request.user) else ""


def _keep_messages(request: HttpRequest) -> None:
    """Keep the flash messages for the next page, since this one reloads itself."""
    messages.get_messages(request).used = False  # type: ignore[union-attr]


def _origin(request: HttpRequest) -> str:
    """Return the desk page from which the job was started. It is kept through each refresh."""
    address = request.GET.get("from") or request.headers.get("Referer", "")
    address = address.removeprefix(request.build_absolute_uri("/")[:-1])
    is_other_page = not address.startswith(reverse("admin:base_job_changelist"))
    return address if address.startswith(reverse("admin:index")) and is_other_page else ""
