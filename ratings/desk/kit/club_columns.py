"""Leaves the columns and filters that a single club has no use for out of the desk."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ratings.web.lacks import Lacks

LACKED_AS = {
    "member_id": "ids",
    "club": "clubs",
    "rating_class": "classes",
    "category": "categories",
    "rating_list": "only_list",
    "rating_date__rating_list": "only_list",
}
"""By the name of a column or filter, the attribute of `Lacks` that leaves it out."""


class ClubColumnsAdmin(admin.ModelAdmin):
    def get_list_display(self, request: HttpRequest) -> Any:
        first, *others = super().get_list_display(request)
        return [first, *_kept(others)]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return _kept(super().get_list_filter(request))


def _kept(columns: Any) -> list[Any]:
    lacks = Lacks()
    names = (getattr(each, "parameter_name", each) for each in columns)
    return [
        column
        for column, name in zip(columns, names, strict=True)
        if not (name in LACKED_AS and getattr(lacks, LACKED_AS[name]))
    ]
