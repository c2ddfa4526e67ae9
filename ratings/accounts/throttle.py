"""Who is asking, and how often they may."""

from datetime import timedelta
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ratings.accounts.models import FormUse
from ratings.words import Refusal, say

WINDOW = timedelta(hours=1)


def client_address(request: HttpRequest) -> str | None:
    """The visitor's network address, as our own outermost proxy saw it.

    Each proxy appends to X-Forwarded-For, so whatever stands further left is the visitor's word.
    """
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    hops = [*filter(None, forwarded.split(",")), request.META.get("REMOTE_ADDR", "")]
    seen = hops[-1 - settings.PROXY_COUNT] if len(hops) > settings.PROXY_COUNT else hops[-1]
    try:
        return str(ip_address(seen.strip()))
    except ValueError:
        return None


def count_use(form: str, who: str | None, most_an_hour: int) -> None:
    """Note one more use of the form, or refuse it."""
    key = salted_hmac(form, who or "", algorithm="sha256").hexdigest()
    FormUse.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    if FormUse.objects.filter(key=key).count() >= most_an_hour:
        raise Refusal(say("This form has been sent too often. Try again in an hour."))
    FormUse.objects.create(key=key)
