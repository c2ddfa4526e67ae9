"""What pages offer to readers elsewhere: the code of a frame, and following by mail."""

from django import template
from django.utils.html import escape, format_html
from django.utils.translation import get_language

from ratings.base.mail import sends_mail
from ratings.web.addresses import site_address

register = template.Library()
register.simple_tag(sends_mail)

HEADING_PIXELS, ROW_PIXELS, MOST_ROWS_IN_SIGHT = 200, 31, 20
"""The heights in frame.css, with room for a few names that wrap."""


@register.simple_tag
def frame_code(route: str, key: str, title: object, rows: int, **query: str | int) -> str:
    """Return the HTML that embeds a frame, as text to copy."""
    asked = {name: value for name, value in query.items() if value}
    code = format_html(
        '<iframe src="{}" title="{}" width="100%" height="{}" style="border:0"></iframe>',
        site_address(route, key, **asked, lang=get_language() or ""),
        title,
        HEADING_PIXELS + ROW_PIXELS * min(rows, MOST_ROWS_IN_SIGHT),
    )
    return escape(code)
