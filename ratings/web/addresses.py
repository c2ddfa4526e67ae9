"""Whole addresses, for what is read away from the site: mail, feeds and frames."""

from django.conf import settings
from django.urls import reverse


def site_address(route: str, *arguments: object, **query: str | int) -> str:
    return settings.SITE_URL + reverse(route, args=arguments, query=query)
