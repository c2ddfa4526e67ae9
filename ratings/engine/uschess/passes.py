"""Rates a wave of events in two passes, and shows the second on the sheets."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION
from ratings.engine.events.millionths import hundredths, nearest, whole
from ratings.engine.events.showing import ShownGames, ten_thousandths
from ratings.engine.events.waves import Wave
from ratings.engine.uschess import formulas, words
from ratings.engine.uschess.careers import MIXED, ONLY_LOSSES, ONLY_WINS
from ratings.engine.uschess.entering import Field
from ratings.engine.uschess.options import BONUS_GAMES, UsChessOptions
from ratings.engine.working import Figures, Steps

LOWEST_FIRST_PASS = 100 * MILLION


class Passes:
    def __init__(self, rules: UsChessOptions, wave: Wave, field: Field, began: Numbers) -> None:
        self.rules, self.wave, self.field = rules, wave, field
        self.weight = formulas.weights(field.old, field.games)
        self.is_special = (field.games <= rules.special_games) | (field.past != MIXED)
        self.is_special &= ~field.is_fixed
        self.specials = wave.part(self.is_special)
        self.full_k = rules.k_numerator / (self.weight + wave.games)
        self.factor = formulas.dual_rated_factor(field.old) if rules.dual_rated else np.ones(1)
        self.bonus_factor = rules.thresholds(began)
        self.standard = formulas.Standard(
            wave,
            field.old,
            k=self.full_k * self.factor * ~(self.is_special | field.is_fixed),
            threshold=formulas.bonus_threshold(self.bonus_factor, wave.games),
            may_gain_bonus=(wave.games >= BONUS_GAMES) & ~formulas.met_thrice(wave) & rules.bonus,
        )
        self.cap = rules.special_cap * MILLION

    def rate(self, shown: ShownGames, steps: Steps) -> Numbers:
        """Return each seat's result, before any floor."""
        wave, old, values = self.wave, self.field.old, self._first_pass()
        by_line, gain, bonus = self.standard.against(values)
        results, solved = old + gain + bonus, self._special(values)
        results[self.is_special] = np.minimum(solved, self.cap)
        shown.add_ratings(wave, old, values[wave.opponent])
        shown.add_changes(wave, self.standard.k, by_line)
        self._show_standard(steps, wave.total(by_line), gain, bonus)
        if len(solved):
            self._show_special(steps, values, solved)
        return results

    def _first_pass(self) -> Numbers:
        """Return what each seat counts for in the second pass."""
        field, values = self.field, self.field.old.copy()
        if (new := (field.games == 0) & ~field.is_fixed).any():
            estimates = formulas.special(
                self.wave.part(new), field.old[new], np.ones(1), field.past[new], field.old
            )
            values[new] = np.minimum(estimates, self.cap)
        _, gain, bonus = self.standard.against(values)
        results = field.old + gain + bonus
        results[self.is_special] = np.minimum(self._special(values), self.cap)
        return np.where(field.is_fixed, field.old, np.maximum(results, LOWEST_FIRST_PASS))

    def _special(self, values: Numbers) -> Numbers:
        seats, field = self.is_special, self.field
        return formulas.special(
            self.specials, field.old[seats], self.weight[seats], field.past[seats], values
        )

    def _show_standard(
        self, steps: Steps, expected: Numbers, gain: Numbers, bonus: Numbers
    ) -> None:
        wave, old, standard, seats = self.wave, self.field.old, self.standard, ~self.is_special
        figures: Figures = {
            "before": hundredths(old),
            "earlier": self.field.games,
            "weight": nearest(100 * self.weight),
            "games": wave.games,
            "numerator": self.rules.k_numerator,
            "full_k": nearest(100 * self.full_k),
            "factor": nearest(10_000 * self.factor),
            "k": nearest(100 * standard.k),
            "points": wave.half_points,
            "expected": ten_thousandths(expected),
            "gain": hundredths(gain),
            "b": self.bonus_factor,
            "root": np.maximum(wave.games, 4),
            "threshold": hundredths(standard.threshold),
            "bonus": hundredths(bonus),
            "exact": hundredths(old + gain + bonus),
            "result": whole(old + gain + bonus),
        }
        denied = (gain > standard.threshold) & ~standard.may_gain_bonus & self.rules.bonus
        for kind, applies in (
            (words.K, seats),
            (words.SLOWER_K, seats & (self.factor < 1)),
            (words.CHANGE, seats),
            (words.NO_BONUS, denied),
            (words.BONUS, bonus > 0),
            (words.SUM, seats),
        ):
            wave.tell(steps, kind, applies, **figures)

    def _show_special(self, steps: Steps, values: Numbers, solved: Numbers) -> None:
        wave, seats = self.specials, self.is_special
        old, past, earlier = self.field.old[seats], self.field.past[seats], self.field.games[seats]
        worth, total = formulas.special_terms(wave, old, past, values, solved)
        figures: Figures = {
            "before": hundredths(old),
            "earlier": earlier,
            "most": self.rules.special_games,
            "weight": nearest(10_000 * self.weight[seats]),
            "worth": hundredths(worth),
            "total": hundredths(total),
            "lead": wave.half_points - wave.games,
            "games": wave.games,
            "exact": hundredths(solved),
            "result": whole(solved),
            "rating": self.rules.special_cap,
        }
        for kind, applies in (
            (words.FEW_GAMES, past == MIXED),
            (words.ALL_WON, past == ONLY_WINS),
            (words.ALL_LOST, past == ONLY_LOSSES),
            (words.SPECIAL_TERMS, wave.is_member),
            (words.SPECIAL, earlier > 0),
            (words.SPECIAL_FIRST, earlier == 0),
            (words.CAPPED, solved > self.cap),
        ):
            wave.tell(steps, kind, applies, **figures)
