from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from ratings.base import commands
from ratings.desk.demo.accounts import ORGANISER, STAFF, new_passwords
from ratings.desk.demo.club import fill_club_demo
from ratings.desk.demo.filling import Size, fill_demo
from ratings.words import Message, Refusal, say

GAMES_PER_PLAYER = 2
MOST_PERIODS = 400
FEDERATION_PLAYERS, CLUB_PLAYERS, MOST_IN_A_CLUB = 1500, 28, 300
# Not for the translators: only the command line, which speaks English, shows this.
NOT_FOR_A_CLUB = Message(
    "A club has at most {most} players, and takes neither --games nor --no-publish.",
    {"most": MOST_IN_A_CLUB},
)


class Command(commands.Command):
    help = "Fill an empty database with an invented federation, or a club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", action="store_true", help="a club, with a period a week")
        parser.add_argument("--players", type=int, metavar="N", help="default: 1500, a club 28")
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
            size = _size(options)
            call_command("migrate", verbosity=0)
            if options["club"]:
                fill_club_demo(size.players, size.periods, options["seed"])
            else:
                fill_demo(size, options["seed"], publishing=not options["no_publish"])
        passwords = new_passwords()
        if ORGANISER in passwords:
            self.stdout.write(f"Staff, at /admin/:       {STAFF}      {passwords[STAFF]}")
            self.stdout.write(f"Organiser, at /upload/:  {ORGANISER}  {passwords[ORGANISER]}")
        else:
            self.stdout.write(f"Staff, at /evening/:  {STAFF}  {passwords[STAFF]}")


def _size(options: dict[str, Any]) -> Size:
    players, games = options["players"], options["games"]
    if players is None:
        players = CLUB_PLAYERS if options["club"] else FEDERATION_PLAYERS
    if options["club"] and (players > MOST_IN_A_CLUB or games is not None or options["no_publish"]):
        raise Refusal(NOT_FOR_A_CLUB)
    size = Size(players, GAMES_PER_PLAYER * players if games is None else games, options["periods"])
    if size.players < 2 or size.games < 0 or not 1 <= size.periods <= MOST_PERIODS:
        raise Refusal(
            say("The demo needs 2 players or more, and 1 to {most} periods.", most=MOST_PERIODS)
        )
    return size
