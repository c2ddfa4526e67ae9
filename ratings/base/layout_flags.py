"""The flags that say how a table is read, and the advice that a command prints about them."""

import shlex
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from typing import Any

from ratings.formats.columns.kinds import DATE_ORDERS
from ratings.formats.columns.options import guessed_columns, layout_from_text
from ratings.formats.columns.survey import Survey
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.words import Refusal

EXAMPLES = {
    "results": "date=1,white=2,black=3,result=4",
    "members": "id=1,name=2,rating=3",
    "adjustments": "id=1,rating=2,reason=3",
    "clubs": "number=1,name=2,town=3,region=4",
}
KEEP_FLAGS = "Add it to any flags that you gave."


def add_layout_flags(parser: ArgumentParser, purpose: str, prefix: str = "") -> None:
    """Add `--columns` and the other choices. A prefix sets them apart for a second file."""
    add = parser.add_argument_group(
        f"how the {prefix} file is read" if prefix else "how a file is read"
    ).add_argument
    start = f"--{prefix}-" if prefix else "--"
    add(
        f"{start}columns",
        action="append",
        default=[],
        metavar="ROLE=COLUMN,...",
        help=f"by number or heading: {EXAMPLES[purpose]}",
    )
    add(f"{start}sheet", default="", metavar="NAME", help="a workbook's sheet, or its number")
    add(f"{start}header", default="", metavar="LINE", help="the header's line, or none")
    add(f"{start}date-order", default="", choices=DATE_ORDERS, help="of day, month and year")
    add(f"{start}encoding", default="", metavar="NAME", help="such as utf-8 or windows-1250")
    if purpose == "results":
        add(
            "--results",
            action="append",
            default=[],
            metavar="WORD=RESULT,...",
            help="what the table's own results mean: W=1-0,L=0-1",
        )
        for wins in ("lowest", "highest"):
            told = f"the {wins} score wins"
            add(f"--{wins}-wins", dest="wins", action="store_const", const=wins, help=told)


def layout_of(options: Mapping[str, Any], purpose: str, prefix: str = "") -> TableLayout:
    names = ("columns", "sheet", "header", "date_order", "encoding", "results", "wins")
    given = {name: options.get(f"{prefix}_{name}" if prefix else name) or "" for name in names}
    texts = {name: ",".join(v) if isinstance(v, list) else str(v) for name, v in given.items()}
    return layout_from_text(purpose, **texts)


def with_advice(refusal: Refusal, prefixes: Mapping[str, str]) -> str:
    """Return the refusal's text, and for a table what was seen in it and the flags to give."""
    cause: BaseException | None = refusal
    while cause and not isinstance(cause, ColumnsNeeded):
        cause = cause.__cause__
    if not (isinstance(cause, ColumnsNeeded) and hasattr(cause, "survey")):
        return str(refusal)
    prefix = prefixes.get(cause.survey.layout.kind)
    flag = f"--{prefix}-" if prefix else "--"
    return "\n".join([str(refusal), *_seen(cause.survey, flag), *_advice(cause, flag)])


def _seen(survey: Survey, flag: str) -> Iterator[str]:
    if len(survey.sheets) > 1:
        sheets = ", ".join(f"“{sheet}”" for sheet in survey.sheets)
        yield f"Its sheets are {sheets}. This is about “{survey.layout.sheet}”: see {flag}sheet."
    seen = survey.headings if survey.layout.header else survey.first_row
    cells = ", ".join(f"{number} “{cell}”" for number, cell in enumerate(seen, 1) if cell)
    yield f"{'Its headings are' if survey.layout.header else 'Its first row is'}: {cells}"


def _advice(question: ColumnsNeeded, flag: str) -> Iterator[str]:
    survey = question.survey
    if question.role == "result" and not survey.doubtful:
        meant = survey.layout.results
        words = ",".join(f"{word}={meant.get(word, 'RESULT')}" for word in survey.unknown_results)
        yield f"Say what its results mean: --results {shlex.quote(words)}"
        yield "RESULT is 1-0, 0-1, 1/2-1/2, 1-0F, 0-1F, 0-0 or skip."
        if survey.has_points:
            yield "If they are points, give --highest-wins or --lowest-wins instead."
        yield KEEP_FLAGS
    elif question.role and survey.doubtful:
        flags = (f"{flag}columns {question.role}={number}" for number in survey.doubtful)
        yield f"Choose one: {' or '.join(flags)}"
        yield KEEP_FLAGS
    else:
        guess = f"{flag}columns {guessed_columns(survey)}"
        yield f"Name its columns, by number or heading. Check this guess: {guess}"
