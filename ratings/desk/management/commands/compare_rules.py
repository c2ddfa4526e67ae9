import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from datetime import date
from typing import Any

from ratings.base import commands
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.formats.exports.csv import write_csv
from ratings.lab.document import plain
from ratings.lab.past import Past
from ratings.lab.predicting import Forecasts
from ratings.lab.replaying import always, own_rules
from ratings.lab.search.judging import Judged
from ratings.lab.studies.options import changed_options
from ratings.lab.studies.prediction import forecast, too_few_games, verdicts
from ratings.lists.finding import list_named
from ratings.words import Message, Refusal

PUBLISHED = "published"
DECIMALS = 6


class Command(commands.Command):
    help = "Replay a list's history under each rule set, and score its predictions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="SLUG")
        for flag, default, text in [
            ("--from", date.min, "the first rating date under these rules (default: the first)"),
            ("--score-from", None, "the first rating date whose games are scored"),
            ("--until", date.max, "the last rating date whose games are scored"),
        ]:
            parser.add_argument(
                flag, type=commands.iso_date, default=default, metavar="DATE", help=text
            )
        parser.add_argument(
            "--fit-scale",
            action="store_true",
            help="predict with a logistic curve fitted for each NAME, in place of its own",
        )
        parser.add_argument(
            "--published-games",
            action="store_true",
            help="score every game between two players who had a published rating",
        )
        parser.add_argument(
            "--search",
            metavar="OPTION,...",
            help="find better values for these options of one NAME, on the lists before "
            "--score-from (default: two thirds of the games)",
        )
        parser.add_argument(
            "names",
            nargs="+",
            metavar="NAME",
            help=f"a rule set, with any options as in kbsb:k_low=20,floor=1000; or {PUBLISHED}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        past = Past.of(list_named(options["list"]), options["from"])
        if options["search"] is None:
            self._compare(past, options)
        else:
            self._search(past, options)

    def _compare(self, past: Past, options: dict[str, Any]) -> None:
        names, scored = options["names"], (options["score_from"] or date.min, options["until"])
        candidates = [own_rules if name == PUBLISHED else always(_rules(name)) for name in names]
        forecasts = forecast(past, candidates, options["from"], scored, options["published_games"])
        problem = too_few_games(forecasts)
        if problem and not len(forecasts):
            raise Refusal(problem)
        if options["fit_scale"]:
            forecasts = forecasts.on_curves(forecasts.slopes())
        remarks = [problem] if problem else verdicts(forecasts, list(map(plain, names)))
        self._print(forecasts, names, remarks)

    def _search(self, past: Past, options: dict[str, Any]) -> None:
        names = [name for name in options["names"] if name != PUBLISHED]
        if len(names) > 1:
            raise Refusal(plain("--search takes one rule set."))
        rules = _rules(names[0]) if names else past.own_rules()[-1]
        keys = re.findall(r"[^,\s]+", options["search"].lower().replace("-", "_"))
        judged = Judged.of(
            past, rules, keys, options["from"], options["score_from"], options["until"]
        )
        names = [PUBLISHED, _name(rules), _name(judged.found.rules)]
        remarks = [*judged.verdicts(), *judged.method(), *judged.effects.caveats()]
        self._print(judged.forecasts, names, remarks)

    def _print(self, forecasts: Forecasts, names: list[str], remarks: Sequence[Message]) -> None:
        scores = (forecasts.log_losses, forecasts.squared_errors)
        rows = [
            (name, len(forecasts), *(round(float(score(at).mean()), DECIMALS) for score in scores))
            for at, name in enumerate(names)
        ]
        self.stdout.write("".join(write_csv(["rules", "games", "log_loss", "brier"], rows)))
        for remark in remarks:
            self.stderr.write(str(remark), style_func=str)


def _rules(text: str) -> RuleSet:
    name, _, settings = text.partition(":")
    # A value may hold commas itself, as class bands do.
    parts = re.split(r",(?=\s*[\w-]+=)", settings) if settings else []
    try:
        return make_rules(name, dict(map(commands.key_and_value, parts)))
    except ArgumentTypeError as error:
        raise Refusal(plain(error)) from error


def _name(rules: RuleSet) -> str:
    """Write the rules as `_rules` reads them."""
    changed = ",".join(f"{new.key}={new.text}" for _, new in changed_options(type(rules)(), rules))
    return f"{rules.name}:{changed}" if changed else rules.name
