import os
import signal
import socket
import sys
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import ExitStack
from errno import EADDRNOTAVAIL
from ipaddress import IPv4Address
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server

from federation import lan
from federation.background import start_background_work
from federation.environment import Environment
from ratings.base import commands
from ratings.words import Message, Refusal, say

HIGHEST_PORT = 65535
THREADS = 32
"""Enough that uploads which wait for SQLite's one writer leave room for readers."""
DOWNLOAD_SEATS = 48
"""With THREADS, fewer than the 100 connections that waitress and PostgreSQL each allow."""
LOOPBACK = "127.0.0.1"
NOT_OURS = "{host} is not an address of this computer. Give --lan alone to have one found."


class Command(commands.Command):
    own_progress = True
    help = "Brings the database up to date, serves the site on localhost, and runs what is due."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, help="default: 8000")
        parser.add_argument(
            "--lan",
            nargs="?",
            const=True,
            type=_address,
            metavar="ADDRESS",
            help="also serve phones on the local network, without encryption",
        )
        parser.add_argument(
            "--no-browser", action="store_true", help="do not open the first page in a browser"
        )

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        hosts = _lan_hosts(options["lan"])
        with ExitStack() as stack:
            listeners = [stack.enter_context(_listen(LOOPBACK, port))]
            port = listeners[0].getsockname()[1]
            listeners += [stack.enter_context(_listen(h, port)) for h in hosts[:1] if h != LOOPBACK]
            address = f"http://localhost:{port}"
            if not Environment().str("SITE_URL", default=""):
                settings.SITE_URL = address
            for_phones = lan.answer_at(hosts[0], port) if hosts else ""
            call_command("migrate", verbosity=0, skip_checks=False)
            server = create_server(
                get_wsgi_application(),
                sockets=listeners,
                threads=THREADS,
                # Django's settings decide whether to trust proxy headers.
                clear_untrusted_proxy_headers=False,
            )
            _replace_waiting_threads(server.task_dispatcher.set_thread_count)
            if not settings.REDIS_URL:
                start_background_work()
            # On SystemExit, waitress lets the requests under way finish.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            first_page = self._announce(address, for_phones, hosts[1:])
            if not options["no_browser"] and _someone_is_watching():
                Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            server.run()

    def _announce(self, address: str, for_phones: str, other_hosts: list[str]) -> str:
        """Print the addresses, and return that of the first page to open."""
        from ratings.accounts.first_account import first_account_link

        path = first_account_link()
        connection.close()
        # The link is the only key to the first account, so it does not cross an open network.
        link = (address if for_phones else settings.SITE_URL) + path if path else ""
        if for_phones:
            self.stdout.write(lan.qr_code(f"{for_phones}/"))
            self.stdout.write(f"Phones on this network reach it at {for_phones}/")
            for host in other_hosts:
                self.stdout.write(f"If they are on this computer's other network: --lan {host}")
            self.stdout.write(f"{lan.EXPOSED}\n\n")
        self.stdout.write(f"Klassement is at {address}/ (stop it with Ctrl+C)")
        if link:
            self.stdout.write(f"Make the first staff account at {link}")
        self.stdout.flush()
        return link or (settings.SITE_URL if settings.PRODUCTION else address) + "/"


def _replace_waiting_threads(set_thread_count: Callable[[int], object]) -> None:
    """Start a thread for each reader in a crowd that waits for downloads, so that all can wait."""
    from ratings.published.downloads.turns import USUAL_SEATS, seats

    seats.most = DOWNLOAD_SEATS
    seats.on_change = lambda taken: set_thread_count(THREADS + max(taken - USUAL_SEATS, 0))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > HIGHEST_PORT:
        raise ArgumentTypeError(f"“{text}” is not a port. Give a number such as 8000.")
    return int(text)


def _address(text: str) -> str:
    try:
        if not IPv4Address(text).is_unspecified:
            return text
    except ValueError:
        pass
    raise ArgumentTypeError(f"“{text}” is no address for phones. Give one such as 192.168.1.20.")


def _lan_hosts(asked: str | bool | None) -> list[str]:
    """Return the address to serve phones on, followed by any others that might be meant."""
    if not asked:
        return []
    lan.refuse_unsafe_settings()
    hosts = [asked] if isinstance(asked, str) else list(map(str, lan.own_addresses()))
    if not hosts:
        raise Refusal(lan.NO_NETWORK)
    return hosts


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == EADDRNOTAVAIL:
            raise Refusal(Message(NOT_OURS, {"host": host})) from error
        raise Refusal(
            say("Port {port} is taken or not allowed. Choose another with --port.", port=port)
        ) from error


def _someone_is_watching() -> bool:
    """Tell whether this runs in a terminal on a desktop. Elsewhere a text browser would take it."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return sys.stdout.isatty() and (named or sys.platform in ("darwin", "win32"))
