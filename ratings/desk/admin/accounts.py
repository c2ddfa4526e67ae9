"""Accounts and groups. Whoever can edit one can take any right, so only a superuser may."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp import admin as totp

from ratings.accounts.groups import AUDITOR, OFFICER, SECRETARY
from ratings.desk.kit.desk_admin import DeskAdmin
from ratings.desk.kit.pages import user_of

# A device's page would show its secret, with which one account could sign in as another.
admin.site.unregister([User, Group, totp.TOTPDevice])


class RightsAdmin(DeskAdmin):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return user_of(request).is_superuser

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(User)
class AccountAdmin(RightsAdmin, UserAdmin):
    filter_horizontal = ()
    readonly_fields = ("last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email")}),
        (_("Rights"), {"fields": ("is_active", "is_staff", "groups", "is_superuser")}),
        (None, {"fields": readonly_fields}),
    )
    autocomplete_fields = ("groups",)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """Leave the password out for readers, since its field links to the page that sets it."""
        fieldsets = super().get_fieldsets(request, obj)
        if self.has_change_permission(request, obj):
            return fieldsets
        return [
            (title, {"fields": [name for name in each["fields"] if name != "password"]})
            for title, each in fieldsets
        ]


@admin.register(Group)
class RoleAdmin(RightsAdmin, GroupAdmin):
    """Groups. The built-in ones are read-only, since each upgrade resets them."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not _ready_made(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not _ready_made(obj)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("permissions__content_type")


def _ready_made(group: Group | None) -> bool:
    return group is not None and group.name in (OFFICER, SECRETARY, AUDITOR)
