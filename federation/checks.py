"""Settings that work, but are unlikely to be meant. `check`, `migrate` and `serve` show them."""

from typing import Any

from django.core import checks

from federation.environment import Environment


def check_mailed_links(**_: Any) -> list[checks.CheckMessage]:
    env = Environment()
    has_other_hosts = env.list("ALLOWED_HOSTS", default=[])
    if env.str("EMAIL_URL", default="") and has_other_hosts and not env.str("SITE_URL", default=""):
        hint = "Set SITE_URL to the address at which people reach the site."
        return [checks.Warning("Mails link to localhost.", hint, id="klassement.W001")]
    return []
