"""The choices about a table, drawn from a survey of it and read back into a layout."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from ratings.formats.columns.kinds import DATE_ORDERS, KINDS, MEANINGS, PURPOSES, ROLE_LABELS, WINS
from ratings.formats.columns.survey import Survey
from ratings.formats.parsing.encodings import ENCODINGS, EncodingUsed
from ratings.formats.parsing.header_row import WIDEST, filled
from ratings.formats.parsing.table_layout import TableLayout

CELLS_SHOWN = 5
OPEN = "?"
"""The value of a column that is in doubt, until the user chooses."""

Choices = list[tuple[str, str]]


class Column(NamedTuple):
    field: forms.BoundField
    heading: str
    cells: list[str]
    in_doubt: bool


class ColumnsForm(forms.Form):
    """Shows a survey. Its fields depend on the answers, so `layout_in` reads what was sent."""

    use_required_attribute = False

    def __init__(
        self, survey: Survey, purpose: str, sheet: str, encoding: EncodingUsed | None
    ) -> None:
        super().__init__(label_suffix="")
        self.survey, layout = survey, survey.layout
        if len(PURPOSES[purpose]) > 1:
            kinds = {name: KINDS[name].label for name in PURPOSES[purpose]}
            self._ask(
                "kind", _("The table has"), _translated(kinds), layout.kind, forms.RadioSelect
            )
        if len(survey.sheets) > 1:
            sheets = [(name, name) for name in survey.sheets]
            self._ask(
                "sheet",
                _("Sheet of the workbook"),
                [("", _("All with these columns")), *sheets],
                sheet,
            )
        self._ask("header", _("Row of headings"), self._header_choices(), str(layout.header))
        if survey.date_order_open or layout.date_order:
            orders = [("", _("Work it out from the file")), *_translated(DATE_ORDERS)]
            self._ask("date_order", _("Dates"), orders, layout.date_order)
        if "score" in layout.roles or {"white_score", "black_score"} <= layout.roles:
            self._ask("wins", _("Scores"), _translated(WINS), layout.wins or "highest")
        elif "result" in layout.roles and (layout.wins or survey.has_points):
            rules = [("", _("Say below what each result means")), *_translated(WINS)]
            self._ask("wins", _("Scores"), rules, layout.wins)
        if encoding:
            self._ask("encoding", _("Encoding"), encoding_choices(encoding), encoding.name)
            self.fields["encoding"].help_text = ", ".join(encoding.accented)
        self.settings = [self[name] for name in self.fields]
        self.columns = [self._column(at) for at in range(survey.width)]
        meanings = [("", _("Choose…")), *_translated(MEANINGS)]
        self.words = [
            (word, self._ask(f"means-{at}", f"“{word}”", meanings, layout.results.get(word, "")))
            for at, word in enumerate(survey.unknown_results)
        ]

    def _ask(
        self, name: str, label: str, choices: Choices, value: str, widget: Any = None
    ) -> forms.BoundField:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, initial=value, widget=widget
        )
        return self[name]

    def _header_choices(self) -> Choices:
        choices = [("0", _("None: the first row is data"))]
        for row in self.survey.rows:
            start = Truncator(", ".join(filter(None, row.cells))).chars(40)
            choices.append((str(row.line), f"{row.line}: {start}"))
        return choices

    def _column(self, at: int) -> Column:
        survey, in_doubt = self.survey, at + 1 in self.survey.doubtful
        roles = {role: ROLE_LABELS[role] for role in KINDS[survey.layout.kind].roles}
        choices = [*[(OPEN, _("Choose…"))] * in_doubt, ("", _("Leave out")), *_translated(roles)]
        label = _("Column %(number)s") % {"number": at + 1}
        field = self._ask(f"role-{at + 1}", label, choices, OPEN if in_doubt else survey.roles[at])
        rows = [row for row in survey.body if filled(row) > 1] or survey.body
        cells = [row.cells[at] for row in rows[:CELLS_SHOWN]]
        return Column(field, survey.headings[at], cells, in_doubt)


def encoding_choices(used: EncodingUsed) -> Choices:
    return _translated(ENCODINGS) + [(used.name, used.name)] * (used.name not in ENCODINGS)


def layout_in(sent: Mapping[str, Any], purpose: str) -> TableLayout:
    """Read the form. After another sheet or kind was chosen, the columns are left to be guessed."""
    sheet, header = sent.get("sheet", ""), sent.get("header", "")
    encoding = _one_of(sent.get("encoding"), [*ENCODINGS, sent.get("was-encoding")])
    if sheet and sheet != sent.get("was-sheet"):
        return TableLayout(sheet=sheet, encoding=encoding)
    kind = _one_of(sent.get("kind"), PURPOSES[purpose]) or PURPOSES[purpose][0]
    roles = ((sent.get(f"role-{number}"), number) for number in range(1, WIDEST + 1))
    words = (name.removeprefix("word-") for name in sent if name.startswith("word-"))
    meanings = {sent[f"word-{at}"]: _one_of(sent.get(f"means-{at}"), MEANINGS) for at in words}
    layout = TableLayout(
        kind=kind,
        columns=tuple((role, number) for role, number in roles if role in KINDS[kind].roles),
        complete=True,
        sheet=sheet,
        header=int(header) if header.isdecimal() and len(header) < 7 else None,
        date_order=_one_of(sent.get("date_order"), DATE_ORDERS),
        encoding=encoding,
        results={word: meaning for word, meaning in meanings.items() if meaning},
        wins=_one_of(sent.get("wins"), WINS),
    )
    return replace(layout, complete=False) if kind != sent.get("was-kind", kind) else layout


def left_open(sent: Mapping[str, Any]) -> list[int]:
    """Return the numbers of the columns in doubt for which nothing was chosen."""
    return [number for number in range(1, WIDEST + 1) if sent.get(f"role-{number}") == OPEN]


def _one_of(value: str | None, allowed: Iterable[str | None]) -> str:
    return value if value and value in allowed else ""


def _translated(labels: Mapping[str, str]) -> Choices:
    return [(value, _(label)) for value, label in labels.items()]
