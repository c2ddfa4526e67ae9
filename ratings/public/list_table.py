"""A list's table. django-tables2 heads and sorts it; the body has a template of its own."""

from html import escape
from typing import Any
from urllib.parse import quote

import django_tables2 as tables
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from ratings.lists.models import Entry
from ratings.lists.models.entry import CHANGE_OR_ZERO
from ratings.players.privacy import is_public
from ratings.public.list_lines import ListLine, line_values, lines_from
from ratings.public.paging import Page
from ratings.public.templatetags.figures import NONE, signed, tone

ROW = (
    '<tr><td class="number muted">{rank}</td><th scope="row">{name}</th>'
    '<td class="wide">{club}</td><td class="number"><b>{rating}</b></td>'
    '<td class="number {tone}">{change}</td><td class="number wide">{games}</td>'
    '<td class="wide">{rating_class}</td></tr>\n'
)


def _column(label: Any, style: str, *order: str, **options: Any) -> tables.Column:
    return tables.Column(label, order_by=order, attrs={"th": {"class": style}}, **options)


class ListTable(tables.Table):
    """Every order ends in a column without ties, so that paging neither skips nor repeats."""

    rank = _column(_("Rank"), "number", "position")
    name = _column(_("Name"), "", "player__folded_name", "player__id")
    club = _column(_("Club"), "wide", "club__name", "club__code", "position")
    rating = _column(_("Rating"), "number", "-position", initial_sort_descending=True)
    change = _column(_("Change"), "number", "rise", "-position", initial_sort_descending=True)
    games = _column(_("Games"), "number wide", "games", "-position", initial_sort_descending=True)
    rating_class = _column(_("Class"), "wide", "rating_class", "position")

    def __init__(self, entries: QuerySet[Entry], sort: str) -> None:
        chosen = {"name": is_public("player__"), "club": is_public("player__") & ~Q(club=None)}
        entries = entries.alias(rise=CHANGE_OR_ZERO).filter(chosen.get(sort.lstrip("-"), Q()))
        super().__init__(entries, order_by=sort)
        self.sort = sort

    @classmethod
    def can_sort(cls, sort: str) -> bool:
        return sort.removeprefix("-") in cls.base_columns

    def lines_on(self, page: Page, total: int | None) -> list[ListLine]:
        """With the whole list's `total`, the last page costs no more than the first."""
        entries = self.data.data
        if total is None or self.sort.lstrip("-") not in ("rank", "rating"):
            return lines_from(page.take(line_values(entries)))
        page.within(total)
        before = (
            page.before if self.sort in ("rank", "-rating") else total - page.before - page.size
        )
        return lines_from(
            line_values(entries.filter(position__range=(before + 1, before + page.size)))
        )


def body(lines: list[ListLine]) -> SafeString:
    """The rows as HTML. A Django template for them would cost as much as the rest of the page."""
    players, clubs = reverse("search"), reverse("clubs")
    remarks = {
        status.value: status.label for status in (Entry.Status.PROVISIONAL, Entry.Status.INACTIVE)
    }

    def row(line: ListLine) -> str:
        name = _link(players, line.player.member_id, line.player.name)
        if remark := f"{line.player.title} {remarks.get(line.status, '')}".strip():
            name += f' <small class="muted">{escape(remark)}</small>'
        return ROW.format(
            rank=line.rank or NONE,
            name=name,
            club=_link(clubs, line.club_code, line.club_name),
            rating=line.rating or NONE,
            tone=tone(line.change),
            change=signed(line.change)
            if line.change or (line.rating and line.period_games)
            else "",
            games=line.games,
            rating_class=escape(line.rating_class),
        )

    return SafeString("".join(map(row, lines)))


def _link(folder: str, key: str, text: str) -> str:
    return f'<a href="{folder}{quote(key)}/">{escape(text)}</a>' if key else escape(text)
