"""What is kept of a sender's answers about columns, after a restore or an erasure."""

import json

import pytest

from ratings.base.models import UploadLayout
from ratings.members.erasing.person import erase_person
from ratings.players.models import Player
from ratings.tournaments.models import Report
from tests.columns_page import go_on, is_asked
from tests.organisers.pages import draft, upload

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]

ROLES = {"role_1": "date", "role_2": "white", "role_3": "black", "role_4": "result"}


def test_under_another_secret_key_moved_columns_are_asked_about(owner, settings):
    go_on(owner, upload(owner, b"Kdy,Bily,Cerny,Jak\n2024-02-05,Ann Aerts,Bob Boon,1\n"), **ROLES)
    sender = Report.objects.get().sender
    settings.SECRET_KEY = "that of the machine on which a backup is restored"
    owner.force_login(sender)
    page = upload(owner, b"Kdy,Cerny,Bily,Jak\n2024-02-12,Cas Claes,Bob Boon,1\n")
    assert is_asked(page)
    go_on(owner, page, **ROLES | {"role_2": "black", "role_3": "white"})
    event = draft(owner, b"Kdy,Bily,Cerny,Jak\n2024-02-19,Ann Aerts,Cas Claes,1\n").event
    assert event.entrants[event.pairings[0].white].name == "Ann Aerts"


def test_erasing_takes_a_name_that_stood_for_a_result(owner):
    page = upload(owner, b"Kdy,Bily,Cerny,Jak\n2024-02-05,Ann Aerts,Bob Boon,Annie Aerts\n")
    go_on(owner, go_on(owner, page, **ROLES), means_0="1-0")

    def kept():
        return json.dumps([each.layout for each in UploadLayout.objects.all()]).lower()

    assert "aerts" in kept()
    erase_person(Player.objects.get(name__contains="Aerts"), "Asked for it")
    assert "aerts" not in kept()
