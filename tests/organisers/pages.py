"""Reading pages and mail as a user would."""

import html
import re

from django.utils.html import strip_tags

PASSWORD = "bishop takes seven pawns"


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.content.decode())).split())


def path_in(text):
    return re.search(r"https?://[^/\s]+(/account/password/[\w/-]+)", text).group(1)


def is_signed_in(client):
    return "_auth_user_id" in client.session
