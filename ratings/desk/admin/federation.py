from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Federation
from ratings.desk.kit.desk_admin import DeskAdmin
from ratings.desk.kit.pages import url_of
from ratings.formats.limits import MEGABYTE

LOGO_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


class FederationForm(forms.ModelForm):
    new_logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG or JPEG picture of at most 1 MB."),
        widget=forms.FileInput({"accept": ",".join(LOGO_TYPES.values())}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_country(self) -> str:
        return self.cleaned_data["country"].upper()

    def clean_new_logo(self) -> UploadedFile | None:
        file = self.cleaned_data["new_logo"]
        if file:
            picture = file.read(MEGABYTE + 1)
            kinds = [kind for start, kind in LOGO_TYPES.items() if picture.startswith(start)]
            if not kinds or len(picture) > MEGABYTE:
                raise forms.ValidationError(
                    gettext("Choose a PNG or JPEG picture of at most 1 MB.")
                )
            self.instance.logo, self.instance.logo_type = picture, kinds[0]
        return file

    def save(self, commit: bool = True) -> Federation:
        if self.cleaned_data["remove_logo"] and not self.cleaned_data["new_logo"]:
            self.instance.logo, self.instance.logo_type = b"", ""
        return super().save(commit)


@admin.register(Federation)
class FederationAdmin(DeskAdmin):
    """Edits the single federation row, which is created on the first save."""

    forbidden = ("add", "delete")
    form = FederationForm

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        logo = ["new_logo", "remove_logo"] if self.has_change_permission(request) else []
        return ["name", "country", "email", "is_club", *logo]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return Federation.objects.first() or Federation(id=1)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return HttpResponseRedirect(url_of(Federation(id=1)))

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        return HttpResponseRedirect(reverse("admin:index"))
