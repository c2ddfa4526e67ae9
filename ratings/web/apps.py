"""Registers the URL path converters. A path that they reject is a 404 before any query is made."""

from datetime import date

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import StringConverter


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class CodeConverter(StringConverter):
    """A player's id or a club's number. Some federations write a slash in theirs."""

    regex = r"[^\x00]{1,64}"


class WebConfig(AppConfig):
    name = "ratings.web"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        register_converter(CodeConverter, "code")
