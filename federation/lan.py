"""What `serve --lan` needs: this computer's address on the local network, and its QR code."""

from collections.abc import Iterable
from io import StringIO
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
import qrcode
from django.conf import settings

from ratings.words import Message, Refusal

LOCAL_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The likeliest for a room's wifi first. Containers and virtual machines mostly take the last."""
# Not for the translators: only the command line, which speaks English, shows these.
NO_NETWORK = Message(
    "This computer is on no local network. Join the room's wifi, or give --lan ADDRESS."
)
NOT_WITH = "--lan cannot be used with {setting}. Leave one of the two out."
EXPOSED = """\
Everyone on this network can now read the public pages, names included, and can try to sign in.
The connection is not encrypted, so others on the network may see passwords and take over a
sign-in. Use a network that you trust, and a password that you use nowhere else."""


def own_addresses() -> list[IPv4Address]:
    """List this computer's addresses on local networks. It only asks the operating system."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    return likeliest_first(map(IPv4Address, found))


def likeliest_first(addresses: Iterable[IPv4Address]) -> list[IPv4Address]:
    """Keep the addresses on local networks. One that the internet can reach is never chosen."""
    distinct = dict.fromkeys(addresses)
    return [each for network in LOCAL_NETWORKS for each in distinct if each in network]


def refuse_unsafe_settings() -> None:
    """Refuse settings that would show internals, or trust a proxy that phones do not pass."""
    unsafe = {
        "an https SITE_URL": settings.PRODUCTION,
        "DEBUG": settings.DEBUG,
        "PROXY_COUNT": settings.PROXY_COUNT,
    }
    for setting, is_set in unsafe.items():
        if is_set:
            raise Refusal(Message(NOT_WITH, {"setting": setting}))


def answer_at(host: str, port: int) -> str:
    """Accept requests for this host, make links lead to it, and return its URL."""
    url = f"http://{host}:{port}"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    if urlsplit(settings.SITE_URL).hostname in ("localhost", "127.0.0.1", "::1"):
        settings.SITE_URL = url
    return url


def qr_code(url: str) -> str:
    code, text = qrcode.QRCode(border=2), StringIO()
    code.add_data(url)
    code.print_ascii(text, invert=True)
    return text.getvalue()
