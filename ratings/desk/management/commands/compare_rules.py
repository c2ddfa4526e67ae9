import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from ratings.base import commands
from ratings.engine.registry import make_rules
from ratings.formats.exports.csv import write_csv
from ratings.lab.document import plain
from ratings.lab.past import Past
from ratings.lab.replaying import Candidate, always, own_rules
from ratings.lab.studies.prediction import forecast, too_few_games, verdicts
from ratings.lists.dates import list_named
from ratings.words import Refusal

PUBLISHED = "published"
DECIMALS = 6


class Command(commands.Command):
    help = "Replay a list's history under each rule set, and score its predictions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="SLUG")
        parser.add_argument(
            "--from",
            type=commands.iso_date,
            default=date.min,
            metavar="DATE",
            help="the first rating date under these rules (default: the list's first)",
        )
        parser.add_argument(
            "names",
            nargs="+",
            metavar="NAME",
            help=f"a rule set, with any options as in kbsb:k_low=20,floor=1000; or {PUBLISHED}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        names, start = options["names"], options["from"]
        candidates = [_candidate(name) for name in names]
        forecasts = forecast(Past.of(list_named(options["list"]), start), candidates, start)
        problem = too_few_games(forecasts)
        if problem and not len(forecasts):
            raise Refusal(problem)
        scores = (forecasts.log_losses, forecasts.squared_errors)
        rows = [
            (name, len(forecasts), *(round(float(score(at).mean()), DECIMALS) for score in scores))
            for at, name in enumerate(names)
        ]
        self.stdout.write("".join(write_csv(["rules", "games", "log_loss", "brier"], rows)))
        for remark in [problem] if problem else verdicts(forecasts, list(map(plain, names))):
            self.stderr.write(str(remark), style_func=str)


def _candidate(text: str) -> Candidate:
    if text == PUBLISHED:
        return own_rules
    name, _, settings = text.partition(":")
    # A value may hold commas itself, as class bands do.
    parts = re.split(r",(?=\s*[\w-]+=)", settings) if settings else []
    try:
        return always(make_rules(name, dict(map(commands.key_and_value, parts))))
    except ArgumentTypeError as error:
        raise Refusal(plain(error)) from error
