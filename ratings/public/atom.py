"""Writes an Atom feed."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.utils.translation import get_language

from ratings.base.models import Federation

MOST_ITEMS = 20
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Item(NamedTuple):
    title: str
    address: str
    """The page that it tells of, which is also its id."""
    day: date
    """The rating date."""
    updated: datetime
    paragraphs: Sequence[str]


class _Feed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django would date an empty feed now, so that it seemed new at every visit."""
        return super().latest_post_date() if self.items else datetime.fromtimestamp(0, UTC)


def atom_response(title: str, page: str, address: str, items: Iterable[Item]) -> HttpResponse:
    """Answer with the latest items of the feed at `address`, which belongs to `page`."""
    site = NOT_XML.sub(" ", str(Federation.load()))
    feed = _Feed(
        title=f"{NOT_XML.sub(' ', title)} · {site}",
        link=page,
        description=None,
        language=get_language(),
        author_name=site,
        feed_url=f"{address}?lang={get_language()}",
        feed_guid=address,
    )
    # Chosen by rating date, so that the back dates of a new list push out no recent item.
    latest = sorted(items, key=lambda each: each.day, reverse=True)[:MOST_ITEMS]
    for item in sorted(latest, key=lambda each: each.updated, reverse=True):
        summary = format_html_join("", "<p>{}</p>", ([text] for text in item.paragraphs))
        feed.add_item(
            title=NOT_XML.sub(" ", item.title),
            link=item.address,
            description=NOT_XML.sub(" ", summary),
            unique_id=item.address,
            updateddate=item.updated,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
