from django.apps import AppConfig
from django.urls import register_converter

from ratings.web.converters import CodeConverter, DayConverter


class WebConfig(AppConfig):
    name = "ratings.web"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        register_converter(CodeConverter, "code")
