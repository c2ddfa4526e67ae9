"""The text of a page, as its reader sees it."""

import html
import re


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def text_of(response):
    return words(response.text)
