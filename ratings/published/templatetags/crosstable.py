"""A crosstable's cells, written here since a template for each of a thousand is slow."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from ratings.published.crosstables import Outcome, Row
from ratings.web.paging import Page
from ratings.web.templatetags.figures import MINUS, points, result

register = template.Library()


@register.simple_tag(takes_context=True)
def outcome_cells(context: template.Context, cells: list[list[Outcome]]) -> str:
    scoring, has_room = context["scoring"], len(context["table"].rounds) == 1
    colours = {
        is_white: format_html('<i class="{}" role="img" aria-label="{}"></i>', name, label)
        for is_white, name, label in (
            (True, "white", gettext("White")),
            (False, "black", gettext("Black")),
        )
    }

    def written(outcome: Outcome) -> str:
        opponent = outcome.opponent
        if opponent is None:
            bye = gettext("bye")
            return format_html("<small>{}</small> <b>{}</b>", bye, points(outcome.score, scoring))
        return format_html(
            '<a href="{}" title="{}">{}</a>{}<b>{}</b>',
            row_address(context, opponent),
            opponent.shown.name,
            f"{opponent.shown.name} ({opponent.number})" if has_room else opponent.number,
            colours.get(outcome.is_white) or format_html("<i>{}</i>", ":"),  # type: ignore[arg-type]
            _score(outcome, scoring),
        )

    def cell(outcomes: list[Outcome]) -> tuple[str]:
        spans = ((written(outcome),) for outcome in outcomes)
        return (format_html_join(" ", '<span class="outcome">{}</span>', spans),)

    return format_html_join("", "<td>{}</td>", map(cell, cells))


@register.simple_tag(takes_context=True)
def row_address(context: template.Context, row: Row) -> str:
    page = Page.holding(row.number)
    if page == context["page"].number and not context["text"]:
        return f"#row-{row.number}"
    rating_list = context["rating_list"] if len(context["lists"]) > 1 else None
    return f"?page={page}{f'&list={rating_list.slug}' if rating_list else ''}#row-{row.number}"


def _score(outcome: Outcome, scoring: str) -> str:
    if outcome.played:
        return result(outcome.score, scoring)
    return (MINUS, "=", "+")[outcome.score]
