"""Writes the public crosstable's cells in Python, since a template is slow for a thousand."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from ratings.web.crosstable import CrosstableRow, RoundResult
from ratings.web.paging import Page
from ratings.web.templatetags.figures import MINUS, points, result

register = template.Library()


@register.simple_tag(takes_context=True)
def result_cells(context: template.Context, cells: list[list[RoundResult]]) -> str:
    scoring, has_room = context["scoring"], len(context["table"].rounds) == 1
    colours = {
        is_white: format_html('<i class="{}" role="img" aria-label="{}"></i>', name, label)
        for is_white, name, label in (
            (True, "white", gettext("White")),
            (False, "black", gettext("Black")),
        )
    }

    def written(each: RoundResult) -> str:
        opponent = each.opponent
        if opponent is None:
            bye = gettext("bye")
            return format_html("<small>{}</small> <b>{}</b>", bye, points(each.score, scoring))
        return format_html(
            '<a href="{}" title="{}">{}</a>{}<b>{}</b>',
            row_address(context, opponent),
            opponent.label,
            f"{opponent.label} ({opponent.number})" if has_room else opponent.number,
            colours.get(each.is_white) or format_html("<i>{}</i>", ":"),  # type: ignore[arg-type]
            _score(each, scoring),
        )

    def cell(results: list[RoundResult]) -> tuple[str]:
        spans = ((written(each),) for each in results)
        return (format_html_join(" ", '<span class="outcome">{}</span>', spans),)

    return format_html_join("", "<td>{}</td>", map(cell, cells))


@register.simple_tag(takes_context=True)
def row_address(context: template.Context, row: CrosstableRow) -> str:
    page = Page.holding(row.number)
    if page == context["page"].number and not context["text"]:
        return f"#row-{row.number}"
    rating_list = context["rating_list"] if len(context["lists"]) > 1 else None
    return f"?page={page}{f'&list={rating_list.slug}' if rating_list else ''}#row-{row.number}"


def _score(each: RoundResult, scoring: str) -> str:
    if each.played:
        return result(each.score, scoring)
    return (MINUS, "=", "+")[each.score]
