"""A hidden player's name, planted in every field of free text, shows on no public route."""

import io
import re
import shutil
import subprocess
from datetime import date
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import connection, models
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.lists.guards import guards_lifted
from ratings.lists.models import Adjustment
from ratings.lists.publish.corrections import publish_corrections
from ratings.players.models import Player
from ratings.published.downloads.list_files import CONTENT_TYPES
from ratings.tournaments.models import Dispute, Tournament
from ratings.words import say
from tests.builders import APRIL, member, play, tournament
from tests.federation.route_addresses import make_addresses
from tests.federation.route_table import ROUTES, VISITOR
from tests.published.text_fields import BLOTTED, KINDS, PRIVATE, PROPER_NAMES, text_fields

PLANTED = sorted(BLOTTED | PRIVATE | PROPER_NAMES)
PLANT = re.compile(r"ilse.zwyn.f(\d\d+)", re.I)
"""The name, and after it the number of the field in which it was planted."""


def test_every_text_field_is_of_one_known_kind():
    known = [label for kind in KINDS for label in kind]
    assert set(known) == set(text_fields()), "Give each a line in tests/published/text_fields.py."
    assert len(known) == len(set(known))


def planted(value, field, text):
    if not isinstance(field, models.JSONField):
        return text
    message = say("{text}", text=text).to_json()
    if isinstance(value, list) or field.default is list:
        return [message]
    if not isinstance(value, dict) or not value or "template" in value:
        return message
    if "entrants" in value:
        entrants = value["entrants"] | {"name": [text] * value["entrants"]["count"]}
        return value | {"name": text, "place": text, "arbiter": text, "entrants": entrants}
    return value | {"reason": text}


def add_a_row(model):
    """Store a row with any value in each field that needs one."""
    usual = {
        models.DateTimeField: timezone.now(),
        models.DateField: date(2030, 1, 1),
        models.BooleanField: False,
        models.JSONField: {},
    }
    values = {}
    for number, field in enumerate(model._meta.concrete_fields, 1):
        if field.null or field.has_default() or field.auto_created:
            continue
        if field.is_relation:
            values[field.name] = field.related_model.objects.earliest("pk")
        elif isinstance(field, models.IntegerField):
            values[field.name] = number
        elif kind := next((kind for kind in usual if isinstance(field, kind)), None):
            values[field.name] = usual[kind]
    model.objects.create(**values)


def plant_everywhere():
    fields = text_fields()
    with guards_lifted(connection):
        for number, label in enumerate(PLANTED):
            field, text = fields[label], f"Ilse Zwyn f{number:02}"
            rows = field.model._base_manager.all()
            if not rows.exists():
                add_a_row(field.model)
            if field.name == "void_reason":  # Or no game would be left to show.
                rows = rows.exclude(void_reason="")
            assert rows.exists(), label
            for key, value in rows.values_list("pk", field.name):
                own = f"{text} {key}" if field.unique else text
                rows.filter(pk=key).update(**{field.name: planted(value, field, own)})


def public_addresses(cast, organiser):
    """Every route that a visitor may open, and its variants that show other texts."""
    Adjustment.objects.create(
        rating_list=cast.national, date=APRIL, player=cast.an, games=200, reason="Decision"
    )
    publish_corrections(cast.national, "A decision", None)
    play(cast.an, 1500, day=date(2023, 6, 1))
    play(cast.an, 1500, day=date(2024, 8, 1), event=tournament("Later", date(2024, 8, 1)))
    play(cast.an, 1500, day=cast.spring.start, event=cast.spring, round=2)
    routes = make_addresses(cast, organiser)
    Dispute.objects.update(answered_at=timezone.now())
    addresses = [routes[name] for name, roles in ROUTES.items() if VISITOR in roles]
    addresses += [f"{routes[name]}?edition=2" for name in ("list_on", "sheet", "list_difference")]
    addresses += [f"{routes['player_results']}?against=3", f"{routes['search']}?q=an"]
    addresses += [f"/lists/national/latest.{kind}" for kind in CONTENT_TYPES]
    void = Tournament.objects.exclude(void_reason="").get()
    for each in (cast.spring, void):
        page = f"/tournaments/{each.pk}"
        addresses += [f"{page}/", f"/api/v1{page}/", f"/api/v1{page}/games/"]
    return [*addresses, f"/tournaments/{cast.spring.pk}.trf"]


def all_that_is_sent(client, address):
    client.cookies.clear()  # One route chooses another language.
    response = client.get(address, follow=True)
    assert response.status_code in (200, 405), address
    content = response.getvalue()
    if is_zipfile(io.BytesIO(content)):
        with ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    elif content.startswith(b"%PDF") and shutil.which("pdftotext"):
        content = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=content)
    return f"{response.headers}\n{content.decode(errors='replace')}"


def fields_in(text):
    return {PLANTED[int(number)] for number in PLANT.findall(text)}


def set_hidden(player, hidden):
    Player.objects.filter(pk=player.pk).update(hidden=hidden)
    record_change(None, player, say("Changed."))


@pytest.mark.slow
def test_a_name_in_any_field_is_on_no_route_while_its_player_is_hidden(visitor, corrected, owner):
    ilse = member("Zwyn, Ilse", "60", "101")
    play(ilse, corrected.cas, day=corrected.spring.start, event=corrected.spring, round=3)
    addresses = public_addresses(corrected, owner.user.organiser)
    plant_everywhere()

    def walk(addresses):
        return {address: all_that_is_sent(visitor, address) for address in addresses}

    before = {address: fields_in(text) for address, text in walk(addresses).items()}
    assert set().union(*before.values()) - PROPER_NAMES == BLOTTED

    set_hidden(ilse, True)
    for address, text in walk(addresses).items():
        assert fields_in(text) <= PROPER_NAMES, address
        assert not re.search(r"\bzwyn\b", PLANT.sub("", text), re.I), address

    set_hidden(ilse, False)
    places = {field: address for address, fields in before.items() for field in fields & BLOTTED}
    for address, text in walk(set(places.values())).items():
        assert fields_in(text) == before[address], address
