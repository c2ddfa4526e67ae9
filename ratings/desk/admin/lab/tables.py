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
"""Without this mark it reads UTF-8 as another encoding."""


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
    """A player takes two columns, id and name. A percentage is written as a fraction."""
    header: list[str] = []
    by_column: list[list[Any]] = []
    for place, column in enumerate(table["columns"]):
        values = [row[place] for row in table["rows"]]
        if column["kind"] == "player":
            people = _people(values)
            header += ["id", "name"]
            by_column += [[people.get(key, ("", ""))[part] for key in values] for part in (0, 1)]
        else:
            header.append(column["key"])
            by_column.append(_plain(column, values))
    return chain([FOR_EXCEL], write_csv(header, zip(*by_column, strict=True)))


def _plain(column: Stored, values: list[Any]) -> list[Any]:
    if column["kind"] == "club":
        clubs = {club.pk: str(club) for club in Club.objects.all()} if values else {}
        return [clubs.get(key, "") for key in values]
    if column["kind"] == "text":
        return [_text(value) for value in values]
    decimals = column["decimals"] + 2 * (column["kind"] == "percent")
    return [None if value is None else round(value, decimals or None) + 0 for value in values]


def _cells(column: Stored, values: list[Any], study: Study) -> list[Cell]:
    kind = column["kind"]
    if kind == "player":
        people = _people(values)
        return [_person(key, people, study) for key in values]
    if kind in WORDS:
        return [Cell(text) for text in _plain(column, values)]
    longest = max([column["reach"], *(abs(value or 0) for value in values)])
    return [
        Cell(_number(value, column), True, bar=_bar(value, longest) if kind == "bar" else None)
        for value in values
    ]


def _people(keys: list[int]) -> dict[int, tuple[str, str]]:
    players = Player.objects.values_list("id", "member_id", "name")
    return {
        key: (member_id, name or gettext("Erased"))
        for batch in batches(keys)
        for key, member_id, name in players.filter(id__in=batch)
    }


def _person(key: int, people: dict[int, tuple[str, str]], study: Study) -> Cell:
    if key not in people:
        return Cell("–")
    member_id, name = people[key]
    if study.kind == Study.Kind.REPLAY:
        url = reverse("admin:lab_study_curve", args=[study.pk, key])
    else:
        url = reverse("admin:players_player_change", args=[key])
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
