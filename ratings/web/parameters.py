"""Reads query parameters. One that is invalid gives a 400."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

HIGHEST_NUMBER = 9_999_999


def number_in(request: HttpRequest, name: str) -> int | None:
    field = forms.IntegerField(required=False, min_value=1, max_value=HIGHEST_NUMBER)
    return _read(request, name, field)


def day_in(request: HttpRequest, name: str) -> date | None:
    # ISO only: 04/01/2026 could be in January or in April.
    return _read(request, name, forms.DateField(required=False, input_formats=["%Y-%m-%d"]))


def text_in(request: HttpRequest, name: str) -> str:
    return _read(request, name, forms.CharField(required=False, max_length=200))


def _read(request: HttpRequest, name: str, field: forms.Field) -> Any:
    try:
        return field.clean(request.GET.get(name))
    except ValidationError as error:
        raise BadRequest(name) from error


def next_in(request: HttpRequest) -> str:
    """Return the path in `?next=`, or "" if it is not on this site."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
