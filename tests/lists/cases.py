"""Steps that the tests of lists share, with the files in tests/files."""

from datetime import date
from io import StringIO

from django.core.management import call_command

from ratings.lists.in_force import edition_on
from tests.paths import FILES

NEW_YEAR = date(2026, 1, 1)


def run(*arguments):
    """Run a command, and return its output and its warnings."""
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def import_ten(day=None, slug="national"):
    """Ids 1 to 9 have 1900 after 100 games, and 10 has no rating. A day opens the list."""
    opening = ("--list", slug, "--date", day) if day else ()
    return run("import_players", FILES / "ten-members.csv", *opening)


def import_league():
    """Player 1 beats 2, 3 and 4 in October to December 2025, and draws with 5 in February."""
    return run("import_results", FILES / "league-across-the-opening.csv", "--accept")


def figures(rating_list, day, member_id="1"):
    """The player's rating, and their games in the period."""
    entry = edition_on(rating_list, day).entries.get(player__member_id=member_id)
    return entry.rating, entry.period_games
