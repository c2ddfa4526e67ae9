"""The health report's sections on score against expectation."""

from collections.abc import Callable, Sequence

from ratings.lab.ages import age_label
from ratings.lab.document import CLUB, DATE, GAMES, PLAYER, PLAYERS, Column, Section, StudyTable
from ratings.lab.expectation import FEWEST_PLAYERS, GroupScore
from ratings.lab.predicting import FEWEST_GAMES, Interval
from ratings.lab.unlikely import FEWEST_IN_A_PERIOD, Screening
from ratings.words import Message, say

GROUPS_SHOWN = 15
COLUMNS = [
    PLAYERS,
    GAMES,
    Column("scored", say("Scored"), "percent", 1),
    Column("expected", say("Expected"), "percent", 1),
    Column("points", say("In rating points"), "bar", reach=100),
    Column("low", say("From"), "signed"),
    Column("high", say("To"), "signed"),
    Column("finding", say("Finding"), "text"),
]


def ages_section(scores: Sequence[GroupScore]) -> Section:
    heading = say("Score against expectation, by age")
    note = say(
        "Only games against other groups count, on the list before each period. “From” "
        "and “To” hold with 95 per cent confidence for the whole table. A finding "
        "takes {games} games by {players} players.",
        games=FEWEST_GAMES,
        players=FEWEST_PLAYERS,
    )
    section = _section(heading, "ages", Column("age", say("Age"), "text"), scores, age_label, note)
    section.findings += [
        _age_in_words(age_label(each.group), each.points)
        for each in scores
        if each.points and each.points.sign
    ]
    return section


def clubs_section(scores: Sequence[GroupScore]) -> Section:
    heading = say("Score against expectation, by club")
    clubs = sorted((each for each in scores if each.group), key=_clearest_first)
    note = say("Only games against other clubs count. The clearest come first.")
    section = _section(heading, "clubs", CLUB, clubs, int, note)
    if found := sum(1 for each in clubs if each.points and each.points.sign):
        section.findings.append(
            say("Clubs that score clearly more or less than expected: {count}.", count=found)
        )
    return section


def _clearest_first(score: GroupScore) -> float:
    if score.points is None:
        return 1
    return -abs(score.points.estimate) / max(score.points.high - score.points.low, 1e-9)


def _section(
    heading: Message,
    name: str,
    first: Column,
    scores: Sequence[GroupScore],
    label: Callable[[int], object],
    note: Message,
) -> Section:
    tested = [each.points for each in scores if each.points]
    if not tested:
        return Section(heading, [say("There are too few games between the groups to tell.")])
    rows = [(label(each.group), each.players, each.games, *_cells(each)) for each in scores]
    clear = any(points.sign for points in tested)
    findings = [] if clear else [say("No group differs from its expectation by more than chance.")]
    table = StudyTable(name, [first, *COLUMNS], rows, shown=GROUPS_SHOWN)
    return Section(heading, findings, tables=[table], notes=[note])


def _cells(score: GroupScore) -> Sequence[object]:
    if score.points is None:
        return [None] * 5 + [say("too few games")]
    words = {1: say("under-rated"), -1: say("over-rated"), 0: None}
    return [score.score, score.expected, *score.points, words[score.points.sign]]


def _age_in_words(group: Message, points: Interval) -> Message:
    figures = {"group": group, "points": abs(round(float(points.estimate)))}
    if points.sign > 0:
        return say("{group}: under-rated by about {points} points against the others.", **figures)
    return say("{group}: over-rated by about {points} points against the others.", **figures)


def unlikely_section(screening: Screening) -> Section:
    heading, found = say("Results to check"), screening.findings()
    if not screening.tests:
        cause = say(
            "No established player has {games} games in one period, so nobody was tested.",
            games=FEWEST_IN_A_PERIOD,
        )
        return Section(heading, [cause])
    note = say(
        "Each established player was tested in each period with {games} games or more. The test "
        "allows for the number of tests ({tests}), and for ratings being somewhat off.",
        games=FEWEST_IN_A_PERIOD,
        tests=screening.tests,
    )
    if not found:
        return Section(
            heading, [say("Nobody's results are too unlikely for chance.")], notes=[note]
        )
    finding = say(
        "These results are hard to explain by chance. That proves nothing about the player: look "
        "first for a namesake, a reversed result, a rating that is out of date, or fast progress."
    )
    columns = [
        PLAYER,
        DATE,
        GAMES,
        Column("scored", say("Scored"), "percent"),
        Column("expected", say("Expected"), "percent"),
    ]
    rows = [
        (each.player, each.date, each.games, each.score / each.games, each.expected / each.games)
        for each in found
    ]
    private = say("This part is for staff alone, and is left out when the page is printed.")
    table = StudyTable("to_check", columns, rows)
    return Section(heading, [finding], tables=[table], notes=[note, private], confidential=True)
