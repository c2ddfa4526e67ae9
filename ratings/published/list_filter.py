"""Filters a list by club, region, federation, class, sex, age group and status."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from html import escape
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_filters import CharFilter, ChoiceFilter, FilterSet

from ratings.base.bulk import fetch_fixed
from ratings.base.models import Federation
from ratings.lists.models import Entry
from ratings.names.folding import loose_pattern
from ratings.players.models import Club, Player
from ratings.players.privacy import is_public
from ratings.published.age_groups import age_group_choices, birth_years, in_age_group
from ratings.published.index.columns import FIELDS, has_index
from ratings.published.index.selection import Selection, Test
from ratings.published.list_lines import Listing, ListLine, listed
from ratings.published.published_list import PublishedList
from ratings.published.selections import (
    clubs_in,
    federations,
    of_federation,
    of_region,
    plays_for,
    ranks_within,
    regions,
)

MOST_CLUBS_IN_A_MENU, MOST_CLUBS_OFFERED = 300, 20
MOST_MEMBERS_FOR_A_MENU = 20_000
"""On a longer list the federation is typed, since finding the codes reads every player."""
FILTERS = ("club", "region", "federation", "class", "sex", "age", "status")
STATUSES = {status.name.lower(): status for status in Entry.Status}


class Menu(NamedTuple):
    name: str
    label: str
    value: str
    options: str
    """The options as HTML. If there are none, the page shows a text field."""


class ListFilter(FilterSet):
    club = CharFilter(label=_("Club"), method="by_club", max_length=200)
    region = CharFilter(label=_("Region"), method="by_region", max_length=200)
    federation = CharFilter(label=_("Federation"), method="by_federation", max_length=32)
    rating_class = CharFilter(label=_("Class"), max_length=64)
    sex = ChoiceFilter(label=_("Sex"), method="by_sex", choices=Player.Sex.choices)
    age = ChoiceFilter(label=_("Age group"), method="by_age", choices=age_group_choices)
    status = ChoiceFilter(
        label=_("Status"),
        method="by_status",
        choices=[(name, status.label) for name, status in STATUSES.items()],
    )

    def __init__(self, data: QueryDict, published: Listing) -> None:
        # Left unbound where it can be, since making and checking its form takes time.
        asked = not data.keys().isdisjoint(FILTERS)
        super().__init__(data if asked else None, listed(published))
        self.published = published
        self.filters["class"] = self.filters.pop("rating_class")

    def is_valid(self) -> bool:
        return not self.is_bound or super().is_valid()

    def value_of(self, name: str) -> str:
        return self.form.cleaned_data[name] if self.is_bound else ""

    @property
    def in_use(self) -> bool:
        return any(map(self.value_of, self.filters))

    @property
    def values(self) -> dict[str, str]:
        """The filters in use, as an address gives them. A club goes by its number."""
        values = {name: value for name in FILTERS if (value := self.value_of(name))}
        return values | ({"club": self.club_record.code} if self.club_record else {})

    def described(self) -> list[str]:
        """Name each filter in use, for a heading."""
        labels: dict[str, dict[str, Any]] = {
            "club": {club.code: str(club) for club in filter(None, [self.club_record])},
            "sex": dict(Player.Sex.choices),
            "age": dict(age_group_choices()),
            "status": {name: status.label for name, status in STATUSES.items()},
        }
        return [
            gettext("%(filter)s: %(value)s")
            % {"filter": self.filters[name].label, "value": labels.get(name, {}).get(value, value)}
            for name, value in self.values.items()
        ]

    @cached_property
    def fitting_clubs(self) -> list[Club]:
        """The clubs with the number that was asked for, else that name, else that in their name."""
        if not (text := self.value_of("club")):
            return []
        clubs, pattern = Club.objects, loose_pattern(text)
        return list(
            clubs.filter(code=text)
            or clubs.filter(name__regex=f"^{pattern}$")[:MOST_CLUBS_OFFERED]
            or clubs.filter(name__regex=pattern)[:MOST_CLUBS_OFFERED]
        )

    @property
    def club_record(self) -> Club | None:
        """The club whose members are shown. The page offers the others that fit."""
        return next(iter(self.fitting_clubs), None)

    @property
    def is_long(self) -> bool:
        return self.published.totals["members"] > MOST_MEMBERS_FOR_A_MENU

    @cached_property
    def own_code(self) -> str:
        return Federation.load().country

    def ranks_of(self, lines: list[ListLine]) -> dict[int | None, int] | None:
        """Map the lines' ranks to ranks within the selection, or return None without one."""
        if not self.in_use:
            return None
        ranks, index = [line.rank for line in lines], self.in_index
        return (index and index.ranks_within(ranks)) or ranks_within(self.qs, ranks)

    @cached_property
    def in_index(self) -> Selection | None:
        """The same rows in the index of a long edition, unless they are one club's few."""
        edition = self.published.edition if isinstance(self.published, PublishedList) else None
        if edition is None or not has_index(edition) or not self.values.keys() <= FIELDS.keys():
            return None
        return Selection(edition, {name: self._test(name) for name in self.values})

    def _test(self, name: str) -> Test:
        text = self.value_of(name)
        match name:
            case "age":
                return birth_years(text, self.published.day).__contains__
            case "region":
                return set(clubs_in(text)).__contains__
            case "federation":
                return partial(plays_for, text, self.own_code)
        return {STATUSES[text] if name == "status" else text}.__contains__

    def by_club(self, entries: QuerySet[Any], name: str, text: str) -> QuerySet[Any]:
        if self.club_record is None:
            return entries.none()
        members = entries.filter(club=self.club_record)
        # Filter by id, or SQLite may walk the whole list on the index of another filter.
        return entries.model.objects.filter(is_public("player__"), pk__in=members.values("pk"))

    def by_region(self, entries: QuerySet[Any], name: str, region: str) -> QuerySet[Any]:
        return entries.filter(of_region(region))

    def by_federation(self, entries: QuerySet[Any], name: str, code: str) -> QuerySet[Any]:
        return entries.filter(of_federation(code, self.own_code))

    def by_sex(self, entries: QuerySet[Any], name: str, sex: str) -> QuerySet[Any]:
        return entries.filter(is_public("player__"), player__sex=sex)

    def by_age(self, entries: QuerySet[Any], name: str, group: str) -> QuerySet[Any]:
        day = self.published.day
        return entries.filter(is_public("player__"), in_age_group(group, day))

    def by_status(self, entries: QuerySet[Any], name: str, status: str) -> QuerySet[Any]:
        return entries.filter(status=STATUSES[status])

    def menus(self) -> Iterator[Menu]:
        """Yield the drop-down menus. Django's widgets would take longer than the list itself."""
        classes = [name for name, _count in self.published.totals["classes"]]
        values = self.values
        if "class" in values and values["class"] not in classes:
            classes.append(values["class"])
        choices: dict[str, Any] = {
            "club": _club_choices(),
            "region": self._among("region", regions()),
            "federation": None
            if self.is_long
            else self._among("federation", federations(self.own_code)),
            "class": [(name, name) for name in classes],
            "sex": Player.Sex.choices,
            "age": age_group_choices(),
            "status": self.filters["status"].extra["choices"],
        }
        for name, offered in choices.items():
            chosen = values.get(name, "")
            if offered is None or offered:
                texts = tuple((key, str(label)) for key, label in offered or ())
                yield Menu(name, self.filters[name].label, chosen, _options(texts, chosen))

    def _among(self, name: str, values: list[str]) -> list[tuple[str, str]]:
        """Offer the values if there is a choice, keeping the chosen one as it was typed."""
        chosen = self.value_of(name)
        options = {value.casefold(): (value, value) for value in values}
        if chosen:
            options[chosen.casefold()] = (chosen, options.get(chosen.casefold(), [chosen])[0])
        return list(options.values()) if chosen or len(options) > 1 else []


@lru_cache(maxsize=64)
def _options(choices: tuple[tuple[str, str], ...], chosen: str) -> SafeString:
    return SafeString(
        "".join(
            f'<option value="{escape(key)}"{" selected" * (key == chosen)}>{escape(label)}</option>'
            for key, label in choices
        )
    )


def _first_clubs() -> QuerySet[Club, Any]:
    return Club.objects.order_by().values_list("code", "name")[: MOST_CLUBS_IN_A_MENU + 1]


def _club_choices() -> list[tuple[str, str]] | None:
    clubs = fetch_fixed(_first_clubs)
    if len(clubs) > MOST_CLUBS_IN_A_MENU:
        return None
    return sorted(((code, name or code) for code, name in clubs), key=lambda club: club[1].lower())
