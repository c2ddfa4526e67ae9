"""Puts a rated wave on the sheets."""

from ratings.engine.events.millionths import hundredths, whole
from ratings.engine.events.showing import ShownGames, ten_thousandths
from ratings.engine.icu import words
from ratings.engine.icu.options import JUNIOR, MOST_SWEEPS, IcuOptions
from ratings.engine.icu.rating import RatedWave
from ratings.engine.working import Figures, Steps


def show_games(rated: RatedWave, shown: ShownGames) -> None:
    wave, lines, counts = rated.wave, shown.lines, rated.counts
    shown.add_ratings(wave, rated.old, rated.seen * wave.repeat(counts))
    shown.add_changes(wave, rated.k, rated.expected)
    if counts.all():
        return
    for seats, note in ((~counts, words.NO_CHAIN), (rated.is_refused, words.UNSETTLED)):
        rows = wave.part(seats & wave.is_member).rows
        lines.counted[rows] = False
        lines.remark(rows, note)


def show_steps(rules: IcuOptions, rated: RatedWave, steps: Steps) -> None:
    wave, bonuses, performances = rated.wave, rated.bonuses, rated.performances
    full, other = rated.counts & rated.is_full, rated.counts & ~rated.is_full
    figures: Figures = {
        "old": whole(rated.old),
        "k": rated.k,
        "top": rules.top_rating,
        "age": rules.adult_age,
        "years": rules.new_member_years,
        "games": wave.games,
        "points": wave.half_points,
        "expected": ten_thousandths(wave.total(rated.expected)),
        "first_gain": hundredths(rated.first_gain),
        "gain": hundredths(rated.gain),
        "plain": bonuses.plain,
        "scaled": bonuses.scaled,
        "ceiling": hundredths(bonuses.ceiling),
        "bonus": bonuses.points,
        "earlier": performances.earlier_games,
        "total": hundredths(performances.opponents),
        "lead": wave.half_points - wave.games,
        "exact": hundredths(rated.result),
        "result": whole(rated.result),
        "sweeps": MOST_SWEEPS,
    }
    qualifies, holds = full & bonuses.qualifies, bonuses.points > 0
    moves = ~performances.is_fixed | holds
    for kind, applies in (
        (words.REFUSED, rated.is_refused),
        (words.UNCONNECTED, ~rated.counts & ~rated.is_refused),
        *((kind, full & (rated.reason == reason)) for reason, kind in enumerate(words.K_REASONS)),
        (words.BONUS, qualifies),
        (words.JUNIOR_BONUS, qualifies & (rated.reason == JUNIOR)),
        (words.BONUS_LIMITED, qualifies & (bonuses.points < bonuses.scaled)),
        (words.OPPONENTS_MOVED, rated.counts & (wave.total(moves[wave.opponent]) > 0)),
        (words.SUM, full & ~holds),
        (words.SUM_WITH_BONUS, full & holds),
        (words.PROVISIONAL, other & rated.was_rated),
        (words.PERFORMANCE, other & ~rated.was_rated),
    ):
        wave.tell(steps, kind, applies, **figures)
