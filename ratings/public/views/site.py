"""What belongs to the whole site: the logo, the choice of language and the rules for crawlers."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag

from ratings.base.models import Federation
from ratings.web.parameters import next_in


def logo(request: HttpRequest) -> HttpResponse:
    federation = get_object_or_404(Federation.objects.exclude(logo_type=""))
    etag = quote_etag(sha256(federation.logo).hexdigest())
    headers = {
        "ETag": etag,
        "Cache-Control": "public, max-age=600",
        # An SVG opened by itself could otherwise run a script.
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    }
    response = HttpResponse(bytes(federation.logo), federation.logo_type, headers=headers)
    return get_conditional_response(request, etag, response=response) or response


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """Set the language by GET. Django's own view would put a CSRF token in every cached page."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponseRedirect(next_in(request) or "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=timedelta(days=365),
        secure=request.is_secure(),
        samesite="Lax",
    )
    return response


def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "robots.txt", content_type="text/plain; charset=utf-8")
