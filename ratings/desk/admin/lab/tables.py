"""A study's stored tables, with today's names: for the page, and as CSV."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext

from ratings.base.bulk import batches
from ratings.formats.exports.csv import write_csv
from ratings.lab.models import Study
from ratings.players.models import Club, Player
from ratings.words import Message

Stored = dict[str, Any]
WORDS = ("text", "player", "club")
FOR_EXCEL = "\ufeff"
"""A byte order mark, without which Excel does not read UTF-8."""


class Bar(NamedTuple):
    x: str
    width: str
    side: str


class Cell(NamedTuple):
    text: str
    figure: bool = False
    url: str = ""
    bar: Bar | None = None


def shown_table(table: Stored, study: Study) -> Stored:
    columns = table["columns"]
    by_column = [
        _cells(column, [row[place] for row in table["rows"]], study)
        for place, column in enumerate(columns)
    ]
    return table | {
        "headers": [Cell(_text(each["label"]), each["kind"] not in WORDS) for each in columns],
        "rows": list(zip(*by_column, strict=True)),
        "url": reverse("admin:lab_study_csv", args=[study.pk, table["name"]]),
    }


def csv_of(table: Stored) -> Iterator[str]:
    """Write a table as CSV. A player takes two columns, and a percentage is a fraction."""
    header: list[str] = []
    by_column: list[list[Any]] = []
    for place, column in enumerate(table["columns"]):
        values = [row[place] for row in table["rows"]]
        if column["kind"] == "player":
            people = _people(values)
            header += ["id", "name"]
            by_column += [[people.get(pk, ("", ""))[part] for pk in values] for part in (0, 1)]
        else:
            header.append(column["key"])
            by_column.append(_plain(column, values))
    return chain([FOR_EXCEL], write_csv(header, zip(*by_column, strict=True)))


def _plain(column: Stored, values: list[Any]) -> list[Any]:
    if column["kind"] == "club":
        clubs = {club.pk: str(club) for club in Club.objects.all()} if values else {}
        return [clubs.get(pk, "") for pk in values]
    if column["kind"] == "text":
        return [_text(value) for value in values]
    decimals = column["decimals"] + 2 * (column["kind"] == "percent")
    return [None if value is None else round(value, decimals or None) + 0 for value in values]


def _cells(column: Stored, values: list[Any], study: Study) -> list[Cell]:
    kind = column["kind"]
    if kind == "player":
        people = _people(values)
        return [_person(pk, people, study) for pk in values]
    if kind in WORDS:
        return [Cell(text) for text in _plain(column, values)]
    longest = max([column["reach"], *(abs(value or 0) for value in values)])
    return [
        Cell(_number(value, column), True, bar=_bar(value, longest) if kind == "bar" else None)
        for value in values
    ]


def _people(ids: list[int]) -> dict[int, tuple[str, str]]:
    players = Player.objects.values_list("id", "member_id", "name")
    return {
        pk: (member_id, name or gettext("Erased"))
        for batch in batches(ids)
        for pk, member_id, name in players.filter(id__in=batch)
    }


def _person(pk: int, people: dict[int, tuple[str, str]], study: Study) -> Cell:
    if pk not in people:
        return Cell("–")
    member_id, name = people[pk]
    if study.kind == Study.Kind.REPLAY:
        url = reverse("admin:lab_study_curve", args=[study.pk, pk])
    else:
        url = reverse("admin:players_player_change", args=[pk])
    return Cell(f"{name} ({member_id})", url=url)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return Message.from_json(value).text(gettext)
    return "" if value is None else str(value)


def _number(value: float | None, column: Stored) -> str:
    if value is None:
        return "–"
    kind, decimals = column["kind"], column["decimals"]
    rounded = round(100 * value if kind == "percent" else value, decimals)
    digits = number_format(f"{abs(rounded):.{decimals}f}", decimals, force_grouping=False)
    sign = "−" if rounded < 0 else "+" if rounded > 0 and kind in ("signed", "bar") else ""
    return f"{sign}{digits}\u00a0%" if kind == "percent" else f"{sign}{digits}"


def _bar(value: float | None, longest: float) -> Bar:
    width = 50 * abs(value) / longest if value else 0
    gain = (value or 0) > 0
    return Bar(f"{50 if gain else 50 - width:.1f}%", f"{width:.1f}%", "up" if gain else "down")
