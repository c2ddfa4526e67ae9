"""Writes a tally's cells in Python, since an included template is slow for dozens of rows."""

from django import template
from django.utils.safestring import SafeString

from ratings.published.tallies import Tally

register = template.Library()


@register.filter
def cells(tally: Tally) -> SafeString:
    figures = (*tally, f"<b>{tally.percentage}&nbsp;%</b>")
    return SafeString("".join(f'<td class="number">{each}</td>' for each in figures))
