"""The column that marks the draws in a table of winners and losers."""

from collections.abc import Sequence

from ratings.formats.parsing.cells import BLANKS
from ratings.formats.parsing.headings import GAMES, heading_key
from ratings.formats.parsing.scores import plain_result
from ratings.formats.results.tables.outcomes import two_scores
from ratings.words import Refusal, say

TIES = {"draw", "tie", "tied", "remise", "remis", "gelijk", "gelijkspel", "nul", "nulle", "egalite"}
YES = {"x", "yes", "y", "ja", "j", "oui", "true", "waar", "vrai", "wahr", "d"}
NO = {"no", "n", "nee", "non", "nein", "false", "onwaar", "faux", "falsch", "0", "w", "win", "won"}


def draw_column(headings: Sequence[str]) -> int | None:
    keys = list(map(heading_key, headings))
    known = (*sorted(TIES), "drawn", "isdraw", "unentschieden", *GAMES["result"])
    # A “Score” beside the winner is theirs alone, and says nothing of a draw.
    return next((keys.index(key) for key in known if key in keys and key != "score"), None)


def marks_draw(cell: str, heading: str) -> bool:
    """Read the cell. A 1 means yes, except under a heading such as “Result”."""
    if scores := two_scores(cell):
        return scores[0] == scores[1]
    plain = plain_result(cell)
    if plain == "1":
        return heading_key(heading) not in GAMES["result"]
    if plain in ("½", "=") or heading_key(cell) in TIES | YES:
        return True
    if cell.lower() in BLANKS or heading_key(cell) in NO:
        return False
    cause = say("“{text}” does not say whether this was a draw. Write yes or no.", text=cell[:40])
    raise Refusal(cause)
