"""Every route, opened and posted to in every role."""

from copy import deepcopy
from datetime import date

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import get_resolver, reverse

from ratings.accounts.models import Token
from ratings.accounts.tokens import make_token
from ratings.base.jobs import start_job
from ratings.base.models import Change, Upload
from ratings.lists.models import Adjustment
from ratings.lists.publish.due import run_due
from ratings.organisers.uploads import read_upload
from ratings.players.models import Club
from ratings.reports.receiving import receive_upload
from ratings.reports.sending import send_report
from ratings.tournaments.models import Organiser
from ratings.tournaments.models.report import TYPED_FILE
from ratings.words import say
from tests.builders import APRIL, JULY, tournament
from tests.clients import staff_user
from tests.federation.route_table import EVERYONE, OUTSIDER, OWNER, ROUTES, STAFF, VISITOR

ARGUMENTS = {
    **{"slug": "national", "member_id": "1", "id": "1", "day": APRIL, "date": APRIL},
    **{"code": "101", "kind": "txt", "ending": "csv", "name": "kbsb", "app_label": "players"},
    **dict.fromkeys(["signature", "uidb64", "token"], "wrong"),
    **dict.fromkeys(["job", "key", "other", "content_type_id", "object_id", "pk"], 1),
}
AUTOCOMPLETE = {"app_label": "players", "model_name": "membership", "field_name": "player"}


def named_routes(patterns=None, prefix=""):
    """Django's admin also has nameless routes, which only redirect to named ones."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from named_routes(pattern.url_patterns, inner)
        elif pattern.name or prefix != "admin:":
            yield f"{prefix}{pattern.name}", list(pattern.pattern.regex.groupindex)


def test_every_route_is_known():
    assert {name for name, _ in named_routes()} == set(ROUTES)


def organiser(name, club):
    user = User.objects.create_user(name)
    return Organiser.objects.create(user=user, club=Club.objects.get(code=club), approved=True)


@pytest.fixture
def records(cast):
    """The owner's own, and what each route takes for its `pk`."""
    owner = organiser("owner", "101")
    upload = Upload.store(
        "Evening.csv", b"date,white,black,result\n2024-05-01,2,3,1-0\n", owner.user
    )
    (report,) = receive_upload(upload, owner.user)
    send_report(report, owner.user, ticked=True)
    (typed,) = receive_upload(Upload.store(TYPED_FILE, upload.content, owner.user), owner.user)
    run_due()
    make_token(owner, "Laptop")
    Adjustment.objects.create(
        rating_list=cast.national, date=JULY, player=cast.an, rating=1800, reason="Decision"
    )
    job = start_job(read_upload, say("Reading"), owner.user, upload=upload.pk)
    announced = tournament(
        "Summer", date(2024, 8, 1), organiser=owner, club=owner.club, announced=True
    )
    return owner, {
        "report": report.pk,
        "retype": typed.pk,
        "upload_progress": job.pk,
        "upload_events": upload.pk,
        "change_announcement": announced.pk,
        "call_off": announced.pk,
        "revoke_token": Token.objects.get().pk,
        "tournament": cast.winter.pk,
        "download_trf": cast.winter.pk,
        "dispute": cast.won.pk,
    }


def address_of(name, parameters, keys):
    values = ARGUMENTS | ({"kind": "games"} if name == "blank_results" else {})
    if (
        name.startswith("admin:")
        and {"pk", "object_id", "id"} & set(parameters)
        and "_on_" not in name
    ):
        first = apps.get_model(*name.removeprefix("admin:").split("_")[:2]).objects.first()
        values |= dict.fromkeys(["pk", "object_id", "id"], first.pk if first else 1)
    elif "pk" in parameters:
        values["pk"] = keys.get(name) or keys["report"]
    query = AUTOCOMPLETE if name == "admin:autocomplete" else None
    return reverse(name, kwargs={each: values[each] for each in parameters}, query=query)


def answer(client, method, address):
    """The response, and whether anything was logged as changed. Nothing is kept."""
    with transaction.atomic():
        cookies, changes = deepcopy(client.cookies), Change.objects.count()
        response = getattr(client, method)(address)
        changed, client.cookies = Change.objects.count() > changes, cookies
        transaction.set_rollback(True)
    return response, changed


def is_shut(response, address):
    doors = (reverse("sign_in"), reverse("admin:login"))
    sent_to_sign_in = response.get("Location", "").startswith(doors) and "next=" in response.url
    # Another's report is a 404, so that its number gives nothing away.
    unseen = response.status_code == 404 and address.startswith(
        ("/reports/", "/upload/", "/account/tokens/")
    )
    return response.status_code in (401, 403) or sent_to_sign_in or unseen


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_opens_just_its_routes(client, records, role):
    owner, keys = records
    user = {VISITOR: None, OWNER: owner.user, OUTSIDER: organiser("outsider", "202").user}.get(role)
    user = staff_user(role) if role in STAFF else user
    if user:
        client.force_login(user)
    wrong = []
    for name, parameters in named_routes():
        address, allowed = address_of(name, parameters, keys), role in ROUTES[name]
        response, changed = answer(client, "get", address)
        if not allowed or response.status_code == 405:
            posted, changed_by_post = answer(client, "post", address)
            changed |= changed_by_post and not allowed
            response = posted if response.status_code == 405 else response
        as_expected = is_shut(response, address) != allowed
        as_expected |= not allowed and response.status_code == 404
        if changed or response.status_code >= 500 or not as_expected:
            wrong.append(f"{name}: {response.status_code}, changed: {changed}")
    assert not wrong, "\n".join(wrong)
