"""Assembles the API: its routers, its error handlers, and the CORS headers for club sites."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    JsonResponse,
)
from django.urls import is_valid_path, path
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError

from ratings.api import clubs, lists, players, reports, tournaments
from ratings.web.caching import revalidated
from ratings.words import Refusal, say

OPEN_PARTS = {"lists": lists, "players": players, "clubs": clubs, "tournaments": tournaments}
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
}

api = NinjaAPI(
    title="Klassement",
    version="1",
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None}),
)
for name, part in {**OPEN_PARTS, "reports": reports}.items():
    api.add_router(name, part.router)


@api.get("/", include_in_schema=False, url_name="index")
def index(request: HttpRequest) -> dict[str, str]:
    parts = {name: f"{name}/" for name in OPEN_PARTS} | {"docs": "docs", "openapi": "openapi.json"}
    return {name: request.build_absolute_uri(address) for name, address in parts.items()}


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": refusal.message.text(gettext)}, status=400)


@api.exception_handler(BadRequest)
def _bad_parameter(request: HttpRequest, error: BadRequest) -> HttpResponse:
    return _refused(request, Refusal(say("Check this parameter: {name}.", name=error)))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    names = ", ".join(str(each["loc"][-1]) for each in error.errors)
    return _bad_parameter(request, BadRequest(names))


def _with_cors_and_etag(view: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
    cached = revalidated(view)

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        reading = request.method in ("GET", "HEAD")
        if request.method == "OPTIONS":
            response: HttpResponseBase = HttpResponse(status=204)
        else:
            response = (cached if reading else view)(request, **arguments)
        for header, value in CORS.items():
            response[header] = value
        return response

    return answer


_routes, _app, _namespace = api.urls
for _route in _routes:
    if not str(_route.pattern).startswith("reports"):
        _route.callback = _with_cors_and_etag(_route.callback)  # type: ignore[arg-type]


@csrf_exempt
def _unknown(request: HttpRequest, route: str) -> HttpResponseBase:
    """Answer in JSON, but send on an address that lacks only its last slash."""
    match = is_valid_path(f"{request.path_info}/")
    if match and match.func is not _unknown and request.method in ("GET", "HEAD"):
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    return JsonResponse({"detail": "Not Found"}, status=404, headers=CORS)


urlpatterns = [
    path("", (_routes, _app, _namespace)),
    path("<path:route>", _unknown, name="api_unknown"),
]
