from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from ratings.base import commands
from ratings.desk.demo.accounts import ORGANISER, STAFF, new_passwords
from ratings.desk.demo.filling import Size, fill_demo
from ratings.words import Refusal, say

GAMES_PER_PLAYER = 2
MOST_PERIODS = 400


class Command(commands.Command):
    help = "Fill an empty database with an invented federation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=1500, metavar="N")
        parser.add_argument(
            "--games", type=int, metavar="N", help="per period (default: 2 a player)"
        )
        parser.add_argument("--periods", type=int, default=12, metavar="N")
        parser.add_argument("--seed", type=int, default=1, metavar="N")
        parser.add_argument(
            "--no-publish", action="store_true", help="leave all but the opening list to run_due"
        )
        parser.add_argument(
            "--sign-ins", action="store_true", help="only give the demo's accounts new passwords"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["sign_ins"]:
            players, games = options["players"], options["games"]
            size = Size(
                players, GAMES_PER_PLAYER * players if games is None else games, options["periods"]
            )
            if size.players < 2 or size.games < 0 or not 1 <= size.periods <= MOST_PERIODS:
                raise Refusal(
                    say(
                        "The demo needs 2 players or more, and 1 to {most} periods.",
                        most=MOST_PERIODS,
                    )
                )
            call_command("migrate", verbosity=0)
            fill_demo(size, options["seed"], publishing=not options["no_publish"])
        passwords = new_passwords()
        self.stdout.write(f"Staff, at /admin/:       {STAFF}      {passwords[STAFF]}")
        self.stdout.write(f"Organiser, at /upload/:  {ORGANISER}  {passwords[ORGANISER]}")
