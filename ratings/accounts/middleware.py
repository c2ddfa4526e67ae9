from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from ratings.accounts.second_factor import is_enrolled, is_required_of

OPEN_BEFORE_THE_CODE = {"second_factor", "sign_out", "admin:logout", "language", "logo"}


class SecondFactorMiddleware(MiddlewareMixin):
    """Redirects every page to the code form until it is passed, so no view can forget to ask."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *args: Any
    ) -> HttpResponse | None:
        # Looking at the user would make every public page vary by cookie.
        if settings.SESSION_COOKIE_NAME not in request.COOKIES:
            return None
        user: Any = request.user
        if not user.is_authenticated or user.is_verified():
            return None
        if request.resolver_match and request.resolver_match.view_name in OPEN_BEFORE_THE_CODE:
            return None
        if is_required_of(user) or is_enrolled(user):
            return redirect_to_login(request.get_full_path(), "second_factor")
        return None
