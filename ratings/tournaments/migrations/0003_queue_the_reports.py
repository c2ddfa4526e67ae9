"""Give release 1.0.0's reports their turns, and bring back those whose games it lost.

That release let a report replace any that still waited, whatever games they held.
"""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations

OPEN = ("waiting", "returned")


def queue_the_reports(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("tournaments", "Report").objects.defer("reading", "links")
    reports.update(is_clean=None)
    reports.filter(state="draft", partial=False).update(partial=None)
    reports.filter(state="returned").update(is_returned=True)
    sent = reports.exclude(received_at=None).exclude(tournament=None)
    sent.update(turn=1)
    in_order = list(sent.order_by("tournament", "received_at", "pk"))
    for _, group in groupby(in_order, lambda report: report.tournament_id):
        if len(of_one_tournament := list(group)) > 1:
            for turn, report in enumerate(of_one_tournament, 1):
                reports.filter(pk=report.pk).update(turn=turn)
            mark_what_cannot_be_undone(apps, of_one_tournament)
            recover_lost_reports(apps, of_one_tournament)


def mark_what_cannot_be_undone(apps: Any, reports: list[Any]) -> None:
    """What a report changed in other reports' games was not kept, except as counts in the log."""
    log = apps.get_model("base", "Change").objects.filter(subject_type="tournaments.report")
    accepted = sorted((each for each in reports if each.accepted_at), key=lambda r: r.accepted_at)
    for report in accepted[1:]:
        details = log.filter(subject_key=str(report.pk)).values_list("details", flat=True)
        only_added = any("added" in each and not each.get("corrected") for each in details)
        if not (report.partial and only_added):
            type(report).objects.filter(pk=report.pk).update(undo=None)


def recover_lost_reports(apps: Any, reports: list[Any]) -> None:
    """Let each replaced report wait again, as a part, if it has games that no other has."""
    replaced = [each for each in reports if each.state == "replaced" and not each.accepted_at]
    if not replaced:
        return
    tournament = replaced[0].tournament
    on_record = Counter(games_on_record(tournament))
    known: dict[Any, Counter[Any]] = defaultdict(Counter)
    known[tournament.category_id] |= on_record
    by_sender: dict[Any, Counter[Any]] = defaultdict(Counter)
    for report in reports:
        if report.state in OPEN:
            known[report.category_id] |= Counter(games_in(report))
        if report.state in (*OPEN, "accepted"):
            by_sender[report.sender_id] |= Counter(games_in(report))
    for report in reversed(replaced):
        games = Counter(games_in(report))
        # Whoever sent the same games again in another category was correcting that.
        elsewhere = (known[report.category_id], by_sender[report.sender_id])
        if all(lacks_any(others, games) for others in elsewhere):
            for others in elsewhere:
                others.update(games - others)
            report.state, report.partial, report.recovered = "waiting", True, "upgrade"
            report.save(update_fields=["state", "partial", "recovered"])
    separate_categories(tournament, reports, on_record)


def separate_categories(shared: Any, reports: list[Any], on_record: Counter[Any]) -> None:
    """Give a tournament of its own to an event that was taken for this one by its name alone."""
    open_ones = [each for each in reports if each.state in OPEN]
    if not any(each.recovered for each in open_ones):
        return
    own: dict[Any, Any] = {}
    for report in (each for each in open_ones if each.category_id != shared.category_id):
        # A version of the games on record corrects their category, and stays with them.
        games, recorded = meetings(Counter(games_in(report)), on_record)
        if report.recovered or not games & recorded:
            if report.category_id not in own:
                own[report.category_id] = tournament_of_its_own(report, shared)
            report.tournament = own[report.category_id]
            report.save(update_fields=["tournament"])


def games_on_record(tournament: Any) -> list[tuple[Any, ...]]:
    """List them as `games_in` does. Games that were dropped later did reach the record."""
    sides = {
        key: (player, name)
        for key, player, name in tournament.participants.values_list("pk", "player", "name")
    }
    games = tournament.games.values_list("white", "black", "round", "day", "as_reported")
    return [
        (
            sides[(said or {}).get("white", white)],
            sides[(said or {}).get("black", black)],
            round_,
            str(day),
        )
        for white, black, round_, day, said in games
    ]


def games_in(report: Any) -> list[tuple[Any, ...]]:
    """List each game as its two sides (a player's id and a name), its round and its day."""
    if not report.reading:
        return []
    entrants, pairings = report.reading["entrants"], report.reading["pairings"]
    names = entrants.get("name", [""] * entrants["count"])
    sides, nothing = list(zip(report.links, names, strict=True)), [None] * pairings["count"]
    columns = (pairings.get(name, nothing) for name in ("white", "black", "round", "day"))
    return [
        (sides[white], sides[black], round_, day or str(report.end))
        for white, black, round_, day in zip(*columns, strict=True)
    ]


def lacks_any(known: Counter[Any], games: Counter[Any]) -> bool:
    """Tell whether some game's two people do not meet in its round and on its day in `known`."""
    present, wanted = meetings(known, games)
    return bool(wanted - present)


def meetings(*sets_of_games: Counter[Any]) -> list[Counter[Any]]:
    """Count, for each set of games, who meets whom in which round and on which day."""
    sides = (side for games in sets_of_games for game in games for side in game[:2])
    players = {name: player for player, name in sides if player and name}
    return [
        Counter(
            (frozenset(player or players.get(name, name) for player, name in pair), round_, day)
            for *pair, round_, day in games.elements()
        )
        for games in sets_of_games
    ]


def tournament_of_its_own(report: Any, shared: Any) -> Any:
    return type(shared).objects.create(
        name=report.name,
        category_id=report.category_id,
        start=report.start or report.end,
        end=report.end,
        organiser_id=shared.organiser_id,
        club_id=shared.club_id,
    )


def copy_applicants_notes(apps: Any, schema_editor: Any) -> None:
    """That release kept an applicant's note only in the log."""
    organisers = apps.get_model("tournaments", "Organiser").objects
    asked = apps.get_model("base", "Change").objects.filter(
        subject_type="tournaments.organiser", details__has_key="note"
    )
    for key, details in asked.order_by("-id").values_list("subject_key", "details"):
        organisers.filter(pk=key).update(note=details["note"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_report_queue"), ("base", "0001_initial")]

    operations = [
        migrations.RunPython(queue_the_reports),
        migrations.RunPython(copy_applicants_notes),
    ]
