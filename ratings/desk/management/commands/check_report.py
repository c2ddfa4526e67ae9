import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.formats.event import Event
from ratings.formats.findings import Grade
from ratings.formats.limits import NO_LIMITS, check_size
from ratings.formats.results.reading import read_results
from ratings.formats.results.summary import findings, summarise


class Command(commands.Command):
    help = "Read a result file as an upload would, and say what it holds. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print every player and game")
        parser.add_argument("--no-limits", action="store_true", help="read a file of any size")
        add_layout_flags(parser, "results")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        limits = NO_LIMITS if options["no_limits"] else settings.UPLOAD_LIMITS
        check_size(limits, size=file.stat().st_size if file.is_file() else 0)
        layout = layout_of(options, "results")
        events = read_results(self.read_checked(file, layout.encoding), file.name, limits, layout)
        if errors := findings(events, Grade.ERROR):
            raise CommandError("\n".join(map(str, errors)))
        if options["json"]:
            self.stdout.write(json.dumps(summarise(events), default=str))
            return
        self.stdout.write("\n\n".join(map(_describe, events)))
        for grade in (Grade.WARNING, Grade.NOTE):
            for finding in findings(events, grade):
                self.warn(f"{grade.title()}: {finding}")


def _describe(event: Event) -> str:
    unplayed = sum(not pairing.played for pairing in event.pairings)
    days = dict.fromkeys(str(day) for day in (event.start, event.end) if day)
    facts = {
        "Format": event.format,
        "Dates": " to ".join(days) or "not given",
        "Category": event.category or " or ".join(event.speeds) or "not given",
        "Players": len(event.entrants),
        "Games played": event.game_count - unplayed,
        "Forfeits": unplayed,
        "Byes": sum(bye.score > 0 for bye in event.byes),
    }
    lines = (f"  {label + ':':<14}{fact}" for label, fact in facts.items() if fact != 0)
    return "\n".join([event.name or "(no name)", *lines])
