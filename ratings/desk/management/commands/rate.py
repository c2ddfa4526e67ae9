from argparse import ArgumentParser
from typing import Any

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.engine.calendars import CALENDARS, Calendar
from ratings.engine.registry import make_rules
from ratings.formats.columns.options import column_pairs, columns_text, role_named
from ratings.formats.parsing.table_layout import TableLayout
from ratings.offline.files import File
from ratings.offline.printing import list_text
from ratings.offline.rating import rate_files


class Command(commands.Command):
    help = "Rate one period from files, with no database, and print the new list as CSV."
    layout_prefixes = {"members": "players"}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="result files, in any format")
        parser.add_argument("--rules", required=True, metavar="NAME", help="the rule set")
        parser.add_argument(
            "--date", required=True, type=commands.iso_date, help="the new list's rating date"
        )
        parser.add_argument(
            "--players",
            metavar="FILE",
            help="the members and their standing; without it, everyone in the results is a member",
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            type=commands.key_and_value,
            metavar="KEY=VALUE",
            help="an option of the rule set",
        )
        parser.add_argument(
            "--calendar",
            choices=CALENDARS,
            help="how often lists come out, if not as is usual for the rule set",
        )
        parser.add_argument(
            "--everyone",
            action="store_true",
            help="also print lapsed and future members, so that their standing can be fed back",
        )
        add_layout_flags(parser, "results")
        add_layout_flags(parser, "members", "players")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = make_rules(options["rules"], dict(options["option"]))
        of_players, of_results = _layouts(options)
        players = options["players"]
        if players is not None:
            players = self._file(players, of_players, "--players-encoding")
        rated = rate_files(
            rules,
            Calendar(options["calendar"] or rules.calendar, weekday=options["date"].weekday()),
            options["date"],
            players=players,
            results=(self._file(path, of_results, "--encoding") for path in options["files"]),
            warn=self.warn,
        )
        if not options["everyone"] and (others := int((~rated.period.facts.member).sum())):
            self.warn(
                f"Left out, since they are not members on {options['date']}: {others}. "
                "If this list is the next period's players file, add --everyone."
            )
        for piece in list_text(rated, options["everyone"]):
            self.stdout.write(piece, ending="")

    def _file(self, path: str, layout: TableLayout, encoding_flag: str) -> File:
        return File(path, self.read_checked(path, layout.encoding, encoding_flag), layout)


def _layouts(options: dict[str, Any]) -> tuple[TableLayout, TableLayout]:
    """Return the layouts of the players file and of the results. `--columns` serves both."""
    pairs = list(column_pairs(",".join(options["columns"])))
    of_players = [pair for pair in pairs if options["players"] and role_named(pair[0], "members")]
    shared_out = options | {
        "columns": [columns_text(pair for pair in pairs if pair not in of_players)],
        "players_columns": [*options["players_columns"], columns_text(of_players)],
    }
    return layout_of(shared_out, "members", "players"), layout_of(shared_out, "results")
