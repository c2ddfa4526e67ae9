"""Limits how often a visitor may send a form. Failed sign-ins are limited by django-axes."""

from datetime import timedelta
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ratings.web.models import FormUse
from ratings.words import Message, Refusal, say

WINDOW = timedelta(hours=1)
TOO_OFTEN = say("This form has been sent too often. Try again in an hour.")


def client_address(request: HttpRequest) -> str | None:
    """Return the visitor's IP address, as our own outermost proxy saw it.

    Each proxy appends to X-Forwarded-For, so the visitor can forge anything further left.
    One who passed fewer proxies than there are stands first.
    """
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    hops = [*filter(None, forwarded.split(",")), request.META.get("REMOTE_ADDR", "")]
    seen = hops[-1 - settings.PROXY_COUNT :][0]
    try:
        return str(ip_address(seen.strip()))
    except ValueError:
        return None


def client_network(request: HttpRequest) -> str:
    """Return the visitor's IPv4 address or IPv6 /64, since one household has that whole block."""
    address = ip_address(client_address(request) or "0.0.0.0")
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))


def network_address(request: HttpRequest) -> str:
    """Return the first address of the visitor's network, for django-axes, which stores no block."""
    return client_network(request).partition("/")[0]


def count_use(form: str, who: str, most_an_hour: int, refusal: Message = TOO_OFTEN) -> None:
    """Record one more use of the form by `who`, or refuse it if they have reached the limit."""
    key = salted_hmac(form, who, algorithm="sha256").hexdigest()
    forget_old_uses()
    if FormUse.objects.filter(key=key).count() >= most_an_hour:
        raise Refusal(refusal)
    FormUse.objects.create(key=key)


def forget_old_uses() -> None:
    """Delete the uses that no limit counts any more, and with them the hashes of addresses."""
    now = timezone.now()
    old = FormUse.objects.filter(Q(at__lt=now - WINDOW) | Q(at__gt=now + WINDOW))
    if old.exists():
        old.delete()
