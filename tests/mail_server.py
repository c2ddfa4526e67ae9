"""A real SMTP server on loopback, which can be down, hang, or refuse an address."""

import asyncio
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.processes.servers import PATIENCE, free_port


class MailServer:
    def __init__(self):
        self.port, self.controller = free_port(), None
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received = []
        self.refusals = {}
        """The reply to an address, or under "sender" to every mail."""
        self.hangs_before, self.hangs_after = set(), set()
        """Addresses at which it falls silent: before it has their mail, or once it has it."""
        self.hanging = False
        self.most_a_connection = None
        self.on_mail = lambda: None

    @property
    def recipients(self):
        return [message["To"] for message in self.received]

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=PATIENCE)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def _hang(self, address, addresses):
        while address in addresses:
            self.hanging = True
            await asyncio.sleep(0.02)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        session.mails = getattr(session, "mails", 0) + 1
        if self.most_a_connection and session.mails > self.most_a_connection:
            return "421 Too many mails on one connection"
        envelope.mail_from = address
        return self.refusals.get("sender", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        await self._hang(address, self.hangs_before)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.to_thread(self.on_mail)
        await self._hang(envelope.rcpt_tos[0], self.hangs_after)
        return "250 OK"


@pytest.fixture
def mail_server(settings):
    """Running, and set as this process's mail server."""
    server = MailServer()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def no_mail_server(settings):
    settings.EMAIL_BACKEND = "federation.mail_log.EmailBackend"
