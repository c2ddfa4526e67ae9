"""Every route, opened and posted to in every role."""

from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import resolve, reverse

from ratings.base.models import Change, Job
from tests.clients import staff_client, staff_user
from tests.federation.route_addresses import make_addresses, model_of, named_routes
from tests.federation.route_table import (
    EVERYONE,
    MAY_POST,
    NOT_FOUND_FOR,
    OFFICER,
    OUTSIDER,
    OWNER,
    REDIRECTING,
    ROUTES,
    STAFF,
    VISITOR,
)


def test_every_route_is_known():
    assert {name for name, _ in named_routes()} == set(ROUTES)
    assert {*MAY_POST, *NOT_FOUND_FOR, *REDIRECTING} <= set(ROUTES)


@pytest.mark.slow
def test_each_action_gets_a_record_for_which_the_desk_offers_it(corrected, owner):
    not_offered = []
    for name, address in make_addresses(corrected, owner.user.organiser).items():
        route = resolve(urlsplit(address).path)
        if hasattr(route.func, "page") and "pk" in route.kwargs:
            record = model_of(name).objects.get(pk=route.kwargs["pk"])
            not_offered += [] if route.func.page.offered(record) else [name]
    assert not_offered == []


@contextmanager
def undone(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def outcome(client, method, address, follow=False):
    """Return the status or the sign-in page that the request led to, and undo the request."""
    with undone(client):
        before = Change.objects.count(), Job.objects.count()
        response = getattr(client, method)(address, follow=follow)
        changed = (Change.objects.count(), Job.objects.count()) != before
    target = response.redirect_chain[-1][0] if follow and response.redirect_chain else ""
    page, asks_to_sign_in, _ = response.get("Location", target).partition("?next=")
    return page if asks_to_sign_in else response.status_code, changed


def expected_refusal(name, role):
    if role in NOT_FOUND_FOR.get(name, ()):
        return 404
    if name.startswith("api:"):
        return 401
    if name.startswith("admin:"):
        return 403 if role in STAFF else reverse("admin:login")
    return reverse("sign_in") if role == VISITOR else 403


def faults_of(client, role, name, address):
    allowed = role in ROUTES[name]
    expected = 200 if allowed else expected_refusal(name, role)
    follow = allowed and name in REDIRECTING
    if name == "admin:logout" and role not in STAFF:  # Django sends them on to sign in.
        expected = reverse("admin:login")
    got, changed = outcome(client, "get", address, follow)
    only_posts = got == 405
    if not only_posts and (got != expected or (changed and not allowed)):
        yield f"GET {name}: {got}, not {expected}{', and it changed something' * changed}"
    if role not in MAY_POST.get(name, ROUTES[name]):
        expected = expected_refusal(name, role)
        got, changed = outcome(client, "post", address)
        if changed or got not in ({expected} if only_posts else {expected, 405}):
            yield f"POST {name}: {got}, not {expected}{', and it changed something' * changed}"
    elif only_posts and (got := outcome(client, "post", address, follow)[0]) != 200:
        yield f"POST {name}: {got}, not 200"


@pytest.mark.slow
@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_opens_just_its_routes(corrected, visitor, owner, outsider, role):
    addresses = make_addresses(corrected, owner.user.organiser)
    client = {VISITOR: visitor, OWNER: owner, OUTSIDER: outsider}.get(role) or staff_client(role)
    if role not in STAFF:
        staff_user(OFFICER)  # which closes the link to the first account
    faults = [
        fault
        for name, address in addresses.items()
        for fault in faults_of(client, role, name, address)
    ]
    assert not faults, "\n".join(faults)
