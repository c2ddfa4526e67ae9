"""ETags for public pages: browsers and proxies may cache them, but must revalidate."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.contrib.messages import get_messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.http import quote_etag
from django.utils.translation import get_language

from ratings.base.bulk import fetch_fixed
from ratings.base.models import Change
from ratings.base.remembering import remembering

View = Callable[..., HttpResponseBase]
LATEST_CHANGES = 50
"""More than one, since a change that commits late may have a lower id."""


def public_version() -> str:
    """Return a hash that changes with every logged change, with the day and with the language."""
    changes = fetch_fixed(_latest_changes)
    return sha256(f"{changes} {timezone.localdate()} {get_language()}".encode()).hexdigest()[:32]


def _latest_changes() -> QuerySet[Change, Any]:
    return Change.objects.values_list("pk")[:LATEST_CHANGES]


def revalidated(view: View) -> View:
    """Add an ETag to a view that is the same for everyone, and answer 304 without running it."""

    @wraps(view)
    @remembering()
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if get_messages(request):
            return view(request, *args, **kwargs)
        etag = quote_etag(public_version())
        response = get_conditional_response(request, etag) or view(request, *args, **kwargs)
        may_be_kept = "no-store" not in response.get("Cache-Control", "")
        if response.status_code in (200, 304) and may_be_kept:
            response["ETag"] = etag
            patch_cache_control(response, public=True, no_cache=True)
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return answer
