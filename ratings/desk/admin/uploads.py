from io import BytesIO
from typing import Any

from django.contrib import admin
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.desk.kit.desk_admin import Page, ReadOnlyAdmin


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ["name", "who", "sent_at", "erased"]
    fields = ["name", "who", "sent_at", "erased", "sha256"]
    list_select_related = ["sent_by"]
    search_fields = ["name"]
    ordering = ["-id"]
    deferred = ("content",)

    @admin.display(description=_("who"))
    def who(self, upload: Upload) -> Any:
        return upload.sent_by

    @Page("<pk>/download/", "base.view_upload", _("Download"), lambda upload: not upload.erased)
    def download(self, request: HttpRequest, upload: Upload) -> FileResponse:
        return FileResponse(
            BytesIO(upload.read()),
            as_attachment=True,
            filename="".join(filter(str.isprintable, upload.name)),
            content_type="application/octet-stream",
        )
