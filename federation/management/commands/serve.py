import signal
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server

from federation.background import start_background_work
from federation.environment import Environment
from ratings.base import commands
from ratings.words import Refusal, say

HIGHEST_PORT = 65535
THREADS = 32
"""Enough that uploads which wait for SQLite's one writer leave room for readers."""


class Command(commands.Command):
    own_progress = True
    help = "Brings the database up to date, serves the site on localhost, and runs what is due."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, help="default: 8000")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        with _listen(port) as listener:
            address = f"http://localhost:{listener.getsockname()[1]}"
            if not Environment().str("SITE_URL", default=""):
                settings.SITE_URL = address
            call_command("migrate", verbosity=0, skip_checks=False)
            server = create_server(
                get_wsgi_application(),
                sockets=[listener],
                threads=THREADS,
                # Django's settings decide whether to trust proxy headers.
                clear_untrusted_proxy_headers=False,
            )
            if not settings.REDIS_URL:
                start_background_work()
            # On SystemExit, waitress lets the requests under way finish.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            self._announce(address)
            server.run()

    def _announce(self, address: str) -> None:
        from ratings.accounts.first_account import first_account_link

        path = first_account_link()
        connection.close()
        self.stdout.write(f"Klassement is at {address}/ (stop it with Ctrl+C)")
        if path:
            self.stdout.write(f"Make the first staff account at {settings.SITE_URL}{path}")
        self.stdout.flush()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > HIGHEST_PORT:
        raise ArgumentTypeError(f"“{text}” is not a port. Give a number such as 8000.")
    return int(text)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Refusal(
            say("Port {port} is taken or not allowed. Choose another with --port.", port=port)
        ) from error
