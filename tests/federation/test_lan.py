"""`serve --lan` and the browser. A second loopback address stands for the room's network."""

import os
import pty
import re
import subprocess
from ipaddress import IPv4Address
from urllib.parse import urlsplit
from urllib.request import Request

import pytest
from django.core.management import CommandError, call_command

from federation import lan
from tests.clients import PASSWORD
from tests.processes.installation import MANAGE
from tests.processes.servers import wait_for
from tests.processes.visitor import Visitor

ROOM = "127.0.0.2"
ACCOUNT = {"username": "rita", "password1": PASSWORD, "password2": PASSWORD}


def test_a_phone_signs_in_but_cannot_take_the_first_account(install):
    server = install("nothing", "sqlite").start_command("serve", "--port", "0", "--lan", ROOM)
    link = server.wait_to_say(r"first staff account at (\S+)\n").group(1)
    address = re.search(r"reach it at (\S+)/", server.output()).group(1)
    assert (urlsplit(address).hostname, urlsplit(link).hostname) == (ROOM, "localhost")
    assert lan.qr_code(f"{address}/") in server.output()
    assert "not encrypted" in server.output()

    phone = Visitor(address)
    for path in ("/", "/admin/", "/sign-in/"):
        page = phone.get(path)
        assert page.status == 200
        assert "/account/first/" not in page.url + page.text
    assert phone.post("/account/first/first/", **ACCOUNT).status == 404
    assert phone._open(Request(address, headers={"Host": "elsewhere.example"})).status == 400

    laptop = Visitor(link)
    laptop.get(link)
    laptop.post(link, **ACCOUNT)
    phone.opener.addheaders.append(("Origin", address))
    assert phone.sign_in("rita", PASSWORD).get("/admin/").url == f"{address}/admin/"


def test_links_lead_to_the_address_that_phones_reach(settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["localhost"], "http://localhost:8000"
    assert lan.answer_at(ROOM, 8001) == settings.SITE_URL == f"http://{ROOM}:8001"
    settings.SITE_URL = "http://club.local:8001"
    lan.answer_at(ROOM, 8001)
    assert settings.SITE_URL == "http://club.local:8001"


def test_only_an_address_on_a_local_network_is_chosen():
    own = ["127.0.0.1", "172.17.0.1", "203.0.113.9", "169.254.3.4", "10.8.0.2", "192.168.1.20"]
    chosen = lan.likeliest_first(map(IPv4Address, own))
    assert list(map(str, chosen)) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_without_a_network_it_says_so(monkeypatch):
    monkeypatch.setattr(lan.ifaddr, "get_adapters", list)
    with pytest.raises(CommandError, match="on no local network"):
        call_command("serve", "--lan")


@pytest.mark.parametrize("setting", ["DEBUG", "PRODUCTION", "PROXY_COUNT"])
def test_settings_that_are_unsafe_on_a_network_are_refused(settings, setting):
    setattr(settings, setting, 1)
    with pytest.raises(CommandError, match="--lan cannot be used with"):
        call_command("serve", "--lan", ROOM)


def test_in_a_terminal_the_first_page_opens(install, tmp_path):
    site, opened, browser = install("nothing", "sqlite"), tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    ours, terminal = pty.openpty()
    environment = site.environment | {"BROWSER": str(browser)}
    command = [*MANAGE, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=terminal) as server:
        try:
            link = wait_for(lambda: opened.exists() and opened.read_text().strip(), "the browser")
            assert 'type="password"' in Visitor(link).get(link).text
        finally:
            server.terminate()
    os.close(ours), os.close(terminal)
