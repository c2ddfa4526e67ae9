import re

import pytest


def may_crawl(rules, address):
    """RFC 9309: the longest pattern that matches decides."""
    matching = [
        (len(pattern), verdict == "Allow")
        for verdict, pattern in re.findall(r"^(Allow|Disallow): (\S+)", rules, re.M)
        if re.match(re.escape(pattern).replace(r"\*", ".*"), address)
    ]
    return max(matching, default=(0, True))[1]


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("/", True),
        ("/lists/national/2026-04-01/", True),
        ("/lists/national/?page=2", True),
        ("/players/10001/", True),
        ("/clubs/101/", True),
        ("/static/site.css", True),
        ("/lists/national/?sort=name", False),
        ("/lists/national/?page=2&sort=name", False),
        ("/lists/national/latest.pdf", False),
        ("/lists/national/latest.pdf?page=2", False),
        ("/tournaments/3.trf", False),
        ("/players/10001/live/", False),
        ("/games/3/dispute/", False),
    ],
)
def test_crawlers_may_read_pages_but_not_selections_or_files(client, address, allowed):
    answer = client.get("/robots.txt")
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    assert may_crawl(answer.text, address) is allowed
