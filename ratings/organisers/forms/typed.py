"""Forms for typing results in. They produce a CSV file, which is handled like any upload."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from ratings.formats.event import Entrant, Event
from ratings.formats.exports.csv import write_csv
from ratings.formats.limits import LONGEST_NAME
from ratings.formats.parsing.scores import Score, read_score
from ratings.reports.correcting import event_as_it_stands
from ratings.tournaments.models import Category, Report
from ratings.web.forms import DayField

ROWS_AT_A_TIME = 10
MOST_ROWS = 200
"""Within Django's limit of 1,000 fields in a form."""

UNCHECKED = "unchecked"
"""A form field that asks to show the posted rows again, without validating or storing them."""

CHESS = [("1-0", "1–0"), ("1/2-1/2", "½–½"), ("0-1", "0–1")]
DRAUGHTS = [("2-0", "2–0"), ("1-1", "1–1"), ("0-2", "0–2")]
FORFEITS = [("1-0F", _("White wins by forfeit")), ("0-1F", _("Black wins by forfeit"))]
_NAME_AND_RATING = re.compile(r"(.*[^\s,]),? ([0-9]{3,4})")
_NAME_AND_ID = re.compile(r"(.*) \(([^()]+)\)")


def name_and_id(typed: str) -> tuple[str, str]:
    """Split “Name (id)”, as the search offers it. Other text is a name without an id."""
    found = _NAME_AND_ID.fullmatch(typed)
    return (found[1], found[2]) if found else (typed, "")


def _side(typed: str) -> tuple[str, str, str]:
    """Split a typed player into name, id and rating. “Name 1850” gives a guest's rating."""
    rated = _NAME_AND_RATING.fullmatch(typed)
    return (rated[1], "", rated[2]) if rated else (*name_and_id(typed), "")


def _as_typed(entrant: Entrant, rating: int | None = None) -> str:
    if entrant.name and entrant.member_id:
        return f"{entrant.name} ({entrant.member_id})"
    return f"{entrant.name or entrant.member_id} {rating or ''}".strip()


def _player_field(label: Any) -> forms.CharField:
    search = forms.TextInput({"list": "players", "autocomplete": "off"})
    return forms.CharField(label=label, max_length=LONGEST_NAME + 40, widget=search)


class EveningForm(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=LONGEST_NAME)
    day = DayField(label=_("Played on"))


class GameRow(forms.Form):
    COLUMNS = ("white", "white_id", "white_rating", "black", "black_id", "black_rating", "result")

    white = _player_field(_("White"))
    black = _player_field(_("Black"))
    result = forms.ChoiceField(label=_("Result"), choices=[("", ""), *CHESS, *FORFEITS])

    def clean_black(self) -> str:
        black = self.cleaned_data["black"]
        if black == self.cleaned_data.get("white"):
            raise forms.ValidationError(gettext("White and Black are the same player."))
        return black

    def cells(self) -> tuple[object, ...]:
        given = self.cleaned_data
        return (*_side(given["white"]), *_side(given["black"]), given["result"])

    @classmethod
    def typed_for(cls, event: Event) -> Iterator[dict[str, object]]:
        offered: Any = cls.base_fields["result"]
        results = {read_score(code): code for code, _label in offered.choices}
        for game in event.pairings:
            yield {
                "white": _as_typed(event.entrants[game.white], game.white_rating),
                "black": _as_typed(event.entrants[game.black], game.black_rating),
                "result": results.get(Score(game.white_score, game.black_score, game.played)),
            }


class DraughtsRow(GameRow):
    result = forms.ChoiceField(label=_("Result"), choices=[("", ""), *DRAUGHTS, *FORFEITS])


class PlacingRow(forms.Form):
    COLUMNS = ("game", "player", "player_id", "place")

    game = forms.IntegerField(label=_("Game"), min_value=1, max_value=999)
    player = _player_field(_("Player"))
    place = forms.IntegerField(
        label=pgettext_lazy("at a table", "Place"), min_value=1, max_value=999
    )

    def cells(self) -> tuple[object, ...]:
        given = self.cleaned_data
        return (given["game"], *name_and_id(given["player"]), given["place"])

    @classmethod
    def typed_for(cls, event: Event) -> Iterator[dict[str, object]]:
        seats = {}
        for game in event.pairings:
            seats[game.table, game.white] = game.white_place
            seats[game.table, game.black] = game.black_place
        for (table, entrant), place in seats.items():
            yield {"game": table, "player": _as_typed(event.entrants[entrant]), "place": place}


ROWS: dict[str, type[GameRow | PlacingRow]] = {
    Category.Scoring.CHESS: GameRow,
    Category.Scoring.DRAUGHTS: DraughtsRow,
    Category.Scoring.PLACINGS: PlacingRow,
}


def typed_before(report: Report, category: Category) -> QueryDict:
    """Return the form data that would give this report, with some empty rows."""
    rows = list(ROWS[category.scoring].typed_for(event_as_it_stands(report)))
    fields: dict[str, object] = {
        "name": report.name,
        "day": report.end,
        "rows": len(rows),
        "more": "",
    }
    for at, row in enumerate(rows):
        fields |= {f"r{at}-{name}": value for name, value in row.items()}
    sent = QueryDict(mutable=True)
    sent.update({name: str(value or "") for name, value in fields.items()})
    return sent


class TypedResults:
    """The form of the event with one form for each row. Empty rows are skipped."""

    def __init__(self, category: Category, sent: QueryDict, initial: dict[str, Any]) -> None:
        self.category = category
        self._row_class = ROWS[category.scoring]
        count = sent.get("rows", "")
        self.count = int(count) if re.fullmatch("[0-9]{1,3}", count) else 0
        if "more" in sent or not self.count:
            self.count += ROWS_AT_A_TIME
        self.count = min(self.count, MOST_ROWS)
        # Asking for more rows keeps what was typed, without validating it.
        data = None if "more" in sent or UNCHECKED in sent else sent or None
        self.evening = EveningForm(data, initial=initial | ({} if data else sent.dict()))
        self.rows = [self._row(f"r{at}", sent, data) for at in range(self.count)]

    def _row(self, prefix: str, sent: QueryDict, data: QueryDict | None) -> GameRow | PlacingRow:
        kept = {name: sent.get(f"{prefix}-{name}") for name in self._row_class.base_fields}
        return self._row_class(
            data,
            prefix=prefix,
            initial=None if data else kept,
            empty_permitted=True,
            use_required_attribute=False,
        )

    @property
    def can_grow(self) -> bool:
        return self.count < MOST_ROWS

    @property
    def faulty_rows(self) -> list[tuple[int, GameRow | PlacingRow]]:
        return [(number, row) for number, row in enumerate(self.rows, 1) if row.errors]

    def is_valid(self) -> bool:
        if not self.evening.is_bound:
            return False
        if not any(row.has_changed() for row in self.rows):
            self.evening.add_error(None, gettext("Enter at least one result."))
        return all(form.is_valid() for form in [self.evening, *self.rows])

    def as_csv(self) -> bytes:
        given = self.evening.cleaned_data
        rows = [
            # An empty row stays, so that a finding's line is the number of its row.
            (given["name"], given["day"], *row.cells()) if row.cleaned_data else ()
            for row in self.rows
        ]
        header = ("tournament", "date", *self._row_class.COLUMNS)
        return "".join(write_csv(header, rows)).encode("utf-8-sig")
