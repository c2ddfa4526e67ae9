"""One line of the benchmark's table."""

from typing import NamedTuple

HEADING = "| work | measured | beside | measured | ratio | target | |\n" + "| --- " * 7 + "|"


class Line(NamedTuple):
    work: str
    figure: float
    reference: str
    reference_figure: float
    at_most: float | None = None
    """The largest ratio of the figure to its reference that meets the target."""
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.figure / self.reference_figure
        cells = [
            self.work,
            self._shown(self.figure),
            self.reference,
            self._shown(self.reference_figure),
        ]
        if self.at_most is None:
            cells += [f"{ratio:.2f}", "", ""]
        elif self.at_most < 1:
            cells += [
                f"{1 / ratio:.1f} times faster",
                f"{1 / self.at_most:g}",
                self._verdict(ratio),
            ]
        else:
            cells += [f"{ratio:.1f}", f"{self.at_most:g}", self._verdict(ratio)]
        return "| " + " | ".join(cells) + " |"

    def _verdict(self, ratio: float) -> str:
        return "met" if ratio <= (self.at_most or 0) else "**missed**"

    def _shown(self, figure: float) -> str:
        return f"{figure:,.0f} {self.unit}" if figure >= 100 else f"{figure:.3g} {self.unit}"
