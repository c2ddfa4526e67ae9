"""Lets an address choose its language, for feed readers and frames, which send no cookie."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from ratings.web.caching import View
from ratings.web.parameters import text_in


def in_asked_language(view: View) -> View:
    """Answer in the language of `?lang=`. Put it outside `revalidated`, whose ETag reads it."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        language = text_in(request, "lang").lower() or translation.get_language()
        if language not in dict(settings.LANGUAGES):
            raise BadRequest("lang")
        with translation.override(language):
            response = view(request, *args, **kwargs)
        response["Content-Language"] = language
        return response

    return answer
