from argparse import ArgumentParser
from typing import Any

from django.template.defaultfilters import pluralize

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.lists.publish.due import run_continuous
from ratings.reports.enrolling import Enrolment
from ratings.reports.importing import Import
from ratings.tournaments.models import Report


class Command(commands.Command):
    help = "Take result files in, as an upload does. All of them are stored, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE")
        add("--accept", action="store_true", help="tick the warnings and accept, past deadlines")
        add("--enrol", action="store_true", help="make unknown names members from their first game")
        add("--replace", action="store_true", help="a new version of the tournament of that name")
        add("--part", action="store_true", help="like --replace, but keep the games that it lacks")
        add("--name", default="", help="the tournament's name, if the file has none")
        add("--date", type=commands.iso_date, help="the last day, if the file has none")
        add("--category", default="", help="by default what the file hints, or standard")
        add("--ids", default="", choices=Report.IdKind.values, help="what a TRF's ids are")
        add_layout_flags(parser, "results")

    def handle(self, *args: Any, **options: Any) -> None:
        task = Import(
            self.warn,
            accept=options["accept"],
            replace=options["replace"] or options["part"],
            partial=options["part"],
            name=options["name"].strip(),
            day=options["date"],
            category=options["category"],
            id_kind=options["ids"],
            layout=layout_of(options, "results"),
            enrolment=Enrolment() if options["enrol"] else None,
        )
        files = ((path, self.read_checked(path, options["encoding"])) for path in options["files"])
        for report in task.run(files):
            games, players = report.game_count, report.player_count
            self.stdout.write(
                f"{report.name}: {games} game{pluralize(games)}, {players} players, "
                f"{report.get_state_display()} (tournament {report.tournament_id})"
            )
        for note in run_continuous():
            self.stdout.write(str(note))
