"""Split a PGN or PDN file into games, keeping their tags and the start and end of the moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ratings.words import Message, say

TAG = r"""\[[ \t]*+(\w{1,40}+)[ \t]*+["“„]([^\n]{0,1000}?)["”“][ \t]*+\]"""
MOST_TAGS = 200
OPENING_KEPT = 60

_COMMENT = r"\{[^}]*+\}?"
_BROKEN_TAG = r"""^\[(?!%).*|\[[ \t]*+\w{1,40}+[ \t]*+["“„].*"""
_TOKEN = re.compile(rf"{TAG}|({_COMMENT})|;.*|^%.*|({_BROKEN_TAG})", re.MULTILINE)
_SWALLOWED_GAME = re.compile(r'\n\[White "[^\n]*+\n')
_ESCAPE = re.compile(r'\\(["\\])')


@dataclass(slots=True)
class TaggedGame:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    """By name in lower case."""
    opening: str = ""
    """The start of the move text, without comments."""
    comment: str = ""
    """The start of the first comment."""
    ending: str = ""
    """The end of the move text."""
    fault: tuple[Message, int] | None = None

    def __getitem__(self, name: str) -> str:
        """Return a tag's value, or empty if it is missing or a placeholder such as “?”."""
        value = self.tags.get(name, "")
        return value if value.strip("?-.") else ""

    def add_moves(self, text: str) -> None:
        if moves := text.strip("\ufeff \t\n"):
            if len(self.opening) < OPENING_KEPT:
                self.opening += f" {moves[:OPENING_KEPT]}"
            self.ending = moves[-40:]


def tagged_games(text: str) -> Iterator[TaggedGame]:
    game: TaggedGame | None = None
    line, counted, end = 1, 0, 0
    for token in _TOKEN.finditer(text):
        if game:
            game.add_moves(text[end : token.start()])
        line += text.count("\n", counted, token.start())
        counted, end = token.span()
        name, value, comment, broken = token.groups()
        if name and (game is None or game.ending or name.lower() in game.tags):
            if game:
                yield game
            game = TaggedGame(line)
        if game is None:
            continue
        if name and len(game.tags) < MOST_TAGS:
            game.tags[name.lower()] = _ESCAPE.sub(r"\1", value).strip()
        elif fault := _fault(comment, broken):
            game.fault = game.fault or (fault, line)
        elif comment and not game.comment:
            game.comment = comment[:OPENING_KEPT]
    if game:
        game.add_moves(text[end:])
        yield game


def _fault(comment: str | None, broken_tag: str | None) -> Message | None:
    if broken_tag:
        return say(
            '“{text}” is not a whole tag, such as [White "Name"]. '
            "Correct it or, if the file is cut off, export it again.",
            text=broken_tag[:40],
        )
    if comment and (not comment.endswith("}") or _swallows_a_game(comment)):
        return say(
            "A comment starts here and is not closed, which hides what follows. "
            "Close it or, if the file is cut off, export it again."
        )
    return None


def _swallows_a_game(comment: str) -> bool:
    return "{" in comment[1:] and _SWALLOWED_GAME.search(comment) is not None
