"""Changes to the records of tests.processes.records. These run inside an installation."""

from datetime import timedelta

from tests.processes.records import DUE, MEMBERS, OPENING, games_file


def merge():
    """Players 1 and 3 have each won a game in both periods."""
    from ratings.members.merging import merge_players
    from ratings.players.models import Player

    record, survivor = (Player.objects.get(member_id=each) for each in "13")
    merge_players(survivor, record, "One person")


def void():
    from ratings.tournaments.models import Game
    from ratings.tournaments.voiding import void_games

    void_games([Game.objects.latest("pk")], "Never played", None)


def open_another_list():
    """A member import that takes the lock of the members first, and then that of a list."""
    from ratings.formats.members.row import MemberRow
    from ratings.lists.settings.setup import set_list
    from ratings.members.importing.running import ImportChoices, MemberFile, import_members

    rows = [MemberRow(str(MEMBERS + 1), "Newcomer, Nina", rating=1500)]
    choices = ImportChoices(OPENING, set_list("second", category="standard"))
    import_members(MemberFile("members.csv", rows), choices)


def withdraw():
    from ratings.reports.withdrawing import withdraw_report
    from ratings.tournaments.models import Report
    from ratings.words import Refusal

    try:
        withdraw_report(Report.objects.get(), None)
    except Refusal as refusal:
        print(refusal)


def compute_a_draft():
    from ratings.lists.models import RatingList
    from ratings.lists.publish.drafts import compute_draft

    compute_draft(RatingList.objects.get(slug="national"))


def accept_three_games(site):
    file = site.home / "three.csv"
    file.write_bytes(games_file("Three more", DUE - timedelta(days=10), first=2, games=3))
    site.run("import_results", "--accept", file)
