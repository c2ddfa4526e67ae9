"""ETags for public pages, and a cache of those pages that is keyed by the same version."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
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
LARGEST_CACHED_BYTES = 200_000


def public_version() -> str:
    """Return a hash that changes with every logged change, the day, language, release and site."""
    changes = fetch_fixed(_latest_changes)
    parts = changes, timezone.localdate(), get_language(), settings.RELEASE, settings.SITE_URL
    return sha256(repr(parts).encode()).hexdigest()[:32]


def _latest_changes() -> QuerySet[Change, Any]:
    # With the time, since the ids after a restored backup's last one are given out again.
    return Change.objects.values_list("pk", "at")[:LATEST_CHANGES]


def revalidated(view: View) -> View:
    """Add an ETag to a view that is the same for everyone, and run it only if that is new.

    Browsers and proxies may keep the answer, but must ask again before they show it.
    """

    @wraps(view)
    @remembering()
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if get_messages(request):
            return view(request, *args, **kwargs)
        # Read before the page is, so that no page is older than its version.
        etag = quote_etag(public_version())
        response = get_conditional_response(request, etag) or _cached(
            request, etag, lambda: view(request, *args, **kwargs)
        )
        if response.status_code in (200, 304) and _may_be_kept(response):
            response["ETag"] = etag
            patch_cache_control(response, public=True, no_cache=True)
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return answer


def _cached(
    request: HttpRequest, etag: str, build: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        return build()
    key = sha256(f"{etag} {request.build_absolute_uri()}".encode()).hexdigest()
    if (response := cache.get(key)) is None:
        response = build()
        if _is_small_page(response) and _may_be_kept(response):
            cache.set(key, response)
    return response


def _is_small_page(response: HttpResponseBase) -> bool:
    return (
        isinstance(response, HttpResponse)
        and response.status_code == 200
        and "Content-Disposition" not in response
        and len(response.content) <= LARGEST_CACHED_BYTES
    )


def _may_be_kept(response: HttpResponseBase) -> bool:
    return "no-store" not in response.get("Cache-Control", "")
