"""The comments with which our own TRF says which of its colours nobody reported.

Other programs refuse a game without colours, so the writer has to give some.
"""

import re
from collections.abc import Iterator, Sequence

from ratings.formats.event import Event, Pairing

START = "### Colours not reported, and made up:"
EVERYWHERE = f"{START} in all games"
NUMBERS_IN_A_LINE = 12

_SOME = re.compile(rf"{START} round ([0-9]{{1,3}}), White ([0-9 ]*)")


def colour_comments(rounds: Sequence[Sequence[Pairing]]) -> Iterator[str]:
    """Yield the comments, which name each such game by its round and White's start number."""
    if {game.colours_known for games in rounds for game in games} == {False}:
        yield EVERYWHERE
        return
    for round_, games in enumerate(rounds, 1):
        whites = [str(game.white + 1) for game in games if not game.colours_known]
        for at in range(0, len(whites), NUMBERS_IN_A_LINE):
            yield f"{START} round {round_}, White {' '.join(whites[at : at + NUMBERS_IN_A_LINE])}"


def forget_made_up_colours(event: Event, comments: Sequence[str], numbers: Sequence[int]) -> None:
    """Mark the games that the comments name. `numbers` has each entrant's start number."""
    everywhere = EVERYWHERE in comments
    named = {
        (int(found[1]), white)
        for found in filter(None, map(_SOME.fullmatch, comments))
        for white in found[2].split()
    }
    for game in event.pairings:
        if everywhere or (game.round, str(numbers[game.white])) in named:
            game.colours_known = False
