"""A list's table: django-tables2 gives its columns and order, and `head` and `body` its HTML."""

from collections.abc import Iterable
from copy import copy
from html import escape
from itertools import accumulate
from typing import Any
from urllib.parse import quote

import django_tables2 as tables
from django.core.exceptions import BadRequest
from django.db.models import Case, Count, Exists, Min, OuterRef, Q, QuerySet, When
from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ratings.base.bulk import fetch_fixed
from ratings.lists.models import Entry
from ratings.lists.models.entry import CHANGE_OR_ZERO
from ratings.players.models import Club, Player
from ratings.players.privacy import is_public
from ratings.published.index.selection import INDEXED_ORDERS
from ratings.published.list_filter import ListFilter
from ratings.published.list_lines import Listing, ListLine, line_values, lines_from, listed
from ratings.published.published_list import PublishedList
from ratings.published.selections import totals_within
from ratings.web.lacks import Lacks
from ratings.web.paging import Page
from ratings.web.templatetags.figures import NONE, margin, signed, tone

CELLS = {
    "rank": '<td class="number muted">{rank}</td>',
    "name": '<th scope="row">{name}</th>',
    "club": '<td class="wide">{club}</td>',
    "rating": '<td class="number"><b>{rating}</b>{margin}</td>',
    "change": '<td class="number {tone}">{change}</td>',
    "games": '<td class="number wide">{games}</td>',
    "rating_class": '<td class="wide">{rating_class}</td>',
}
MOST_SUMMED = 5_000
NEAR_ROWS, FAR_ROWS = 500, 20_000
"""Skipping the first takes no longer than reading an index. Past the second, one is built."""
IN_LIST_ORDER = ("rank", "-rating")
ORDERS = {
    "-rank": _("Lowest rating first"),
    "rating": _("Lowest rating first"),
    "name": _("By name"),
    "-name": _("By name, from Z to A"),
    "club": _("By club"),
    "-club": _("By club, from Z to A"),
    "change": _("Biggest loss first"),
    "-change": _("Biggest gain first"),
    "rating_class": _("Highest class first"),
    "-rating_class": _("Lowest class first"),
}


class _Column(tables.Column):
    def __deepcopy__(self, memo: object) -> "_Column":
        """Each table copies its columns, and changes no more than whether they are visible."""
        return copy(self)


def _column(label: Any, style: str, *order: str, **options: Any) -> tables.Column:
    return _Column(label, order_by=order, attrs={"th": {"class": style}}, **options)


class ListTable(tables.Table):
    """Every order ends in a column without ties, so that paging neither skips nor repeats."""

    rank = _column(_("Rank"), "number", "position")
    name = _column(_("Name"), "", "player__folded_name", "player__id")
    club = _column(_("Club"), "wide", "club__name", "club__code", "position")
    rating = _column(_("Rating"), "number", "-position", initial_sort_descending=True)
    change = _column(
        pgettext_lazy("of a rating", "Change"),
        "number",
        "rise",
        "-position",
        initial_sort_descending=True,
    )
    games = _column(_("Games"), "number wide", orderable=False)
    rating_class = _column(_("Class"), "wide", "class_place", "position")

    def __init__(self, chosen: ListFilter, sort: str = "rank") -> None:
        column = sort.removeprefix("-")
        shown = {"name": is_public("player__"), "club": is_public("player__") & ~Q(club=None)}
        entries = chosen.qs.alias(rise=CHANGE_OR_ZERO).filter(shown.get(column, Q()))
        self.class_sizes = _class_sizes(chosen.published) if column == "rating_class" else {}
        if column == "rating_class":
            places = (When(rating_class=name, then=n) for n, name in enumerate(self.class_sizes))
            entries = entries.alias(class_place=Case(*places, default=len(self.class_sizes)))
        super().__init__(entries, order_by=sort)
        self.chosen, self.sort = chosen, sort

    @classmethod
    def asked_for(cls, query: QueryDict, listing: Listing) -> "ListTable":
        """Filter and sort as an address says. A page and its downloads both begin here."""
        chosen, sort = ListFilter(query, listing), query.get("sort", "").strip() or "rank"
        column = cls.base_columns.get(sort.removeprefix("-"))
        if not chosen.is_valid() or column is None or column.orderable is False:
            raise BadRequest
        return cls(chosen, sort)

    @property
    def choices(self) -> dict[str, str]:
        """The parameters that ask for these rows in this order. The whole list needs none."""
        return self.chosen.values | ({} if self.sort in IN_LIST_ORDER else {"sort": self.sort})

    def heading(self) -> str:
        """Name the filters and the order, or return "" for the whole list in its own order."""
        parts = self.chosen.described() if self.chosen.in_use else []
        if self.sort not in IN_LIST_ORDER:
            parts.append(str(ORDERS[self.sort]))
        return " · ".join(parts)

    def positions(self) -> QuerySet[Any, int]:
        """Select the position of each row on every page, in order."""
        return self.data.data.values_list("position", flat=True)

    def totals(self, page: Page, lines: list[ListLine]) -> dict[str, Any] | None:
        """Sum up what is filtered, or return None if nothing is or a page should not read it."""
        chosen = self.chosen
        if not chosen.in_use:
            return None
        rows = [(each.rank, each.rating, each.rating_class) for each in lines]
        if page.has_next or page.number > 1:
            if chosen.is_long and not chosen.value_of("club"):
                return None
            figures = self.data.data.order_by().values_list("rank", "rating", "rating_class")
            rows = list(figures[: MOST_SUMMED + 1])
        classes = [name for name, _count in chosen.published.totals["classes"]]
        return totals_within(rows, classes) if len(rows) <= MOST_SUMMED else None

    def leave_out(self, lacks: Lacks) -> None:
        for name in ["club"] * lacks.clubs + ["rating_class"] * lacks.classes:
            self.columns.hide(name)

    def lines_on(self, page: Page) -> list[ListLine]:
        """Return a page of lines. The usual sorts read about one page, however long the list is."""
        entries, column, chosen = self.data.data, self.sort.removeprefix("-"), self.chosen
        values: Any
        if column in ("rank", "rating") and not chosen.in_use:
            values = self._by_position(page, chosen.published)
        elif (positions := self._in_index(page)) is not None:
            values = _at([*map(int, page.take(positions))], self._still_shown())
        elif column == "name" and not chosen.value_of("club"):
            values = line_values(self._by_name(page, chosen.published))
        elif column == "club" and not chosen.in_use:
            values = _on_page(self._of_first_clubs(page), page, chosen.published)
        elif column == "rating_class" and not chosen.in_use:
            values = _on_page(self._of_first_classes(page), page, chosen.published)
        else:
            values = _on_page(entries, page, chosen.published)
        return lines_from(values)

    def _by_position(self, page: Page, listing: Listing) -> Iterable[tuple[Any, ...]]:
        page.within(total := listing.totals["members"])
        downwards = self.sort in IN_LIST_ORDER
        before = page.before if downwards else total - page.before - page.size
        positions = (before + 1, before + page.size)
        if isinstance(listing, PublishedList) and listing.edition:
            rows = fetch_fixed(_of_edition, listing.edition.pk, positions)
            return rows if downwards else reversed(rows)
        return line_values(self.data.data.filter(position__range=positions))

    def _in_index(self, page: Page) -> Any:
        """Return the position of every row, if the list has an index that is of use here."""
        column, index = self.sort.removeprefix("-"), self.chosen.in_index
        if index is None or (page.before <= NEAR_ROWS and not self.chosen.in_use):
            return None
        if column in INDEXED_ORDERS:
            order, reverse = column, self.sort != column
        elif column in ("rank", "rating"):
            order, reverse = None, self.sort not in IN_LIST_ORDER
        else:
            return None
        if page.before > FAR_ROWS:
            index.build_if_missing(order)
        return index.positions(order, reverse)

    def _still_shown(self) -> QuerySet[Any]:
        """Filter again, so that an outdated index could never show who is hidden.

        As a test of each row, since SQLite without statistics would search the whole selection.
        """
        selected = self.data.data.filter(pk=OuterRef("pk"))
        return self.chosen.published.entries.filter(Exists(selected))

    def _by_name(self, page: Page, published: Listing) -> QuerySet[Any]:
        """Page through the players' name index, and then fetch their entries."""
        entries = self.data.data
        players = Player.objects.filter(Exists(entries.filter(player=OuterRef("pk"))))
        ids = page.take(self._ordered(players, "folded_name", "pk").values_list("pk", flat=True))
        return published.entries.filter(player__in=ids).order_by(*entries.query.order_by)

    def _of_first_clubs(self, page: Page) -> QuerySet[Any]:
        """Limit the entries to the first clubs by name: n clubs always fill n rows."""
        entries = self.data.data
        clubs = Club.objects.filter(Exists(entries.filter(club=OuterRef("pk"))))
        first = self._ordered(clubs, "name", "code")[: page.before + page.size + 1]
        return entries.filter(club__in=first.values("pk"))

    def _of_first_classes(self, page: Page) -> QuerySet[Any]:
        """Limit the entries to the classes that fill this page and those before it."""
        names = list(self.class_sizes)[:: -1 if self.sort.startswith("-") else 1]
        ahead = accumulate((self.class_sizes[name] for name in names), initial=0)
        needed = sum(rows <= page.before + page.size for rows in ahead)
        return self.data.data.filter(rating_class__in=names[:needed])

    def _ordered(self, rows: QuerySet[Any], *fields: str) -> QuerySet[Any]:
        ordered = rows.order_by(*fields)
        return ordered.reverse() if self.sort.startswith("-") else ordered


def _of_edition(edition: int, positions: tuple[int, int]) -> QuerySet[Any, Any]:
    entries = Entry.objects.filter(edition=edition, position__range=positions)
    return line_values(entries.order_by("position"))


def _class_sizes(listing: Listing) -> dict[str, int]:
    """Count each class, strongest first. Those that the rules lack go by their best player."""
    rows = listed(listing).values_list("rating_class").annotate(Count("pk"), best=Min("position"))
    sizes = {name: size for name, size, _best in rows.order_by("best")}
    order = [*listing.class_names, *filter(None, sizes), ""]
    return {name: sizes[name] for name in order if name in sizes}


def _on_page(entries: QuerySet[Any], page: Page, published: Listing) -> list[tuple[Any, ...]]:
    """Fetch a page's positions and then its rows, so that OFFSET runs on an index alone."""
    return _at(page.take(entries.values_list("position", flat=True)), published.entries)


def _at(positions: list[int], entries: QuerySet[Any]) -> list[tuple[Any, ...]]:
    rows = line_values(entries.filter(position__in=positions).order_by(), "position")
    by_position = {row[-1]: row[:-1] for row in rows}
    # A live ranking may still have the position of a player who has since been deleted.
    return [by_position[position] for position in positions if position in by_position]


def head(table: ListTable, query: QueryDict) -> SafeString:
    """Write the headings as HTML, each with the link that sorts by it."""
    kept, cells = query.copy(), []
    kept.pop("page", None)
    for column in table.columns:
        text, order, state = escape(str(column.header)), column.order_by_alias, ""
        if column.orderable:
            kept["sort"] = order.next
            text = f'<a href="?{escape(kept.urlencode())}" rel="nofollow">{text}</a>'
        if column.is_ordered:
            state = f' aria-sort="{"descending" if order.is_descending else "ascending"}"'
        style = column.column.attrs["th"]["class"]
        cells.append(f'<th scope="col" class="{style}"{state}>{text}</th>')
    return SafeString("\n".join(cells))


def body(
    table: ListTable, lines: list[ListLine], within: dict[int | None, int] | None
) -> SafeString:
    """Write the rows as HTML. A Django template would double the page's time.

    `within` gives each rank's place in a selection, which then comes first.
    """
    players, clubs = reverse("search"), reverse("clubs")
    cells = f"<tr>{''.join(CELLS[column.name] for column in table.columns)}</tr>\n"
    remarks = {
        status.value: status.label for status in (Entry.Status.PROVISIONAL, Entry.Status.INACTIVE)
    }

    def row(line: ListLine) -> str:
        name = _link(players, line.player.member_id, line.player.name)
        if remark := f"{line.player.title} {remarks.get(line.status, '')}".strip():
            name += f' <small class="muted">{escape(remark)}</small>'
        rank = str(line.rank or NONE)
        if within and line.rank:
            rank = f"<b>{within[line.rank]}</b> <small>({rank})</small>"
        return cells.format(
            rank=rank,
            name=name,
            club=_link(clubs, line.club_code, line.club_name),
            rating=line.rating or NONE,
            margin=margin(line.deviation),
            tone=tone(line.change),
            change=signed(line.change)
            if line.change or (line.rating and line.period_games)
            else "",
            games=line.games,
            rating_class=escape(line.rating_class),
        )

    return SafeString("".join(map(row, lines)))


def _link(folder: str, key: str, text: str) -> str:
    if not key:
        return escape(text)
    return f'<a href="{folder}{key if key.isdigit() else quote(key)}/">{escape(text)}</a>'
