"""What the rule sets share that rate any kind of result: their option, and their sentences."""

from typing import Any

from ratings.engine.options import option
from ratings.words import N_, say

PLAYED_GAMES_COUNT = say("Every game that was played counts. Forfeits and byes do not.")
GAMES_AS_PAIRS = say(
    "A game of more than two players is rated as every pair of them, and counts as one "
    "game. The better place wins, and the same place is a draw."
)
DRAUGHTS_SHEET = say(
    "Your sheet counts a win as 2 points, as draughts does. So it shows twice the "
    "expected score and half of K, which gives the same change."
)


def scoring_option() -> Any:
    return option(
        "chess",
        N_("How results are written"),
        help=N_("This changes no rating."),
        choices={
            "chess": N_("Win, draw or loss: 1, ½, 0"),
            "draughts": N_("As in draughts: 2, 1, 0"),
            "placings": N_("As places, with many players"),
        },
    )
