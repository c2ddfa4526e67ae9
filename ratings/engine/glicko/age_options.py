"""The options of `glicko2-age`, and their part of “How ratings work”. Times are per year."""

from dataclasses import dataclass
from decimal import Decimal

from ratings.engine.glicko.rules import Glicko2
from ratings.engine.options import option
from ratings.engine.rule_set import Section
from ratings.words import N_, Message, say

AGE = (1, 100)


@dataclass(frozen=True)
class AgeOptions(Glicko2):
    start_volatility: Decimal = Decimal("0.05")
    period_days: int = 30
    imported_deviation: int = 100
    guest_deviation: int = 150

    young_age: int = option(9, N_("Age up to which youth counts in full"), AGE)
    adult_age: int = option(32, N_("Age from which youth no longer counts"), AGE)
    young_start: int = option(280, N_("Points by which the youngest start lower"), (0, 1000))
    opponents_share: int = option(
        80,
        N_("Percentage of a newcomer's start that the opponents decide"),
        (0, 100),
        help=N_("With 0, age alone decides the start."),
    )
    young_deviation: int = option(95, N_("Extra deviation in a year, for the youngest"), (0, 400))
    young_gain: int = option(50, N_("Points gained in a year of play, by the youngest"), (0, 400))
    young_game_gain: Decimal = option(
        Decimal("1.3"), N_("Points gained with each game, by the youngest"), (0, 20)
    )
    longest_break: int = option(
        730, N_("Most days between two games that count as play"), (0, 3650)
    )
    senior_age: int = option(60, N_("Age from which players lose strength"), AGE)
    senior_loss: int = option(
        0,
        N_("Points lost in a year of play, from that age"),
        (0, 100),
        help=N_("With 0, all adults are treated alike."),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_rising("young_age", "adult_age", *["senior_age"] * (self.senior_loss > 0))
        self.require_rising("young_start", "start_rating")

    def explain(self) -> list[Section]:
        deviation, changes, *others = super().explain()
        return [deviation, changes, (say("What age changes"), self._explain_ages()), *others]

    def _explain_ages(self) -> list[Message]:
        sentences = [
            say(
                "Your youth is 1 up to the year in which you turn {young}, and falls evenly to "
                "0 at {adult}. If your birth year is not known, you count as an adult.",
                young=self.young_age,
                adult=self.adult_age,
            ),
            say("A newcomer starts lower by youth × {points} points.", points=self.young_start),
            say(
                "The start then moves {share} percent of the way to the average of the opponents "
                "on the newcomer's first list.",
                share=self.opponents_share,
            ),
            say(
                "Young players change faster, so the square of the deviation grows by a further "
                "youth × {deviation}² a year.",
                deviation=self.young_deviation,
            ),
            say(
                "Young players improve. After the results, they gain youth × {game} for each game, "
                "and youth × {year} a year for the time from one game to the next, up to {days} "
                "days. Without games, a rating stays as it is.",
                game=self.young_game_gain,
                year=self.young_gain,
                days=self.longest_break,
            ),
            say("These points come from no opponent, so they can move the list's mean rating."),
        ]
        if not self.opponents_share:
            del sentences[2]
        if self.senior_loss:
            sentences.append(
                say(
                    "From the year in which you turn {age}, that time costs {points} points "
                    "a year.",
                    age=self.senior_age,
                    points=self.senior_loss,
                )
            )
        return sentences
