"""Give release 1.0.0's reports their turns, and bring back those whose games it lost.

That release let a report replace any that still waited, whatever games they held.
"""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations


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
    known: dict[Any, Counter[Any]] = defaultdict(Counter)
    known[tournament.category_id].update(games_on_record(tournament))
    for report in reports:
        if report.state in ("waiting", "returned"):
            known[report.category_id] |= Counter(games_in(report))
    for report in reversed(replaced):
        games, others = Counter(games_in(report)), known[report.category_id]
        if not lacks_any(others, games):
            continue
        others |= games
        report.state, report.partial, report.recovered = "waiting", True, "upgrade"
        if report.category_id != tournament.category_id:
            report.tournament = tournament_of_its_own(report, tournament)
        report.save(update_fields=["state", "partial", "recovered", "tournament"])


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
    sides = (side for game in (*known, *games) for side in game[:2])
    players = {name: player for player, name in sides if player and name}

    def meetings(counted: Counter[Any]) -> Counter[Any]:
        return Counter(
            (frozenset(player or players.get(name, name) for player, name in pair), round_, day)
            for *pair, round_, day in counted.elements()
        )

    return bool(meetings(games) - meetings(known))


def tournament_of_its_own(report: Any, shared: Any) -> Any:
    """An event of another category was taken for the same tournament, by its name."""
    return type(shared).objects.create(
        name=report.name,
        category_id=report.category_id,
        start=report.start or report.end,
        end=report.end,
        organiser_id=shared.organiser_id,
        club_id=shared.club_id,
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_report_queue"), ("base", "0001_initial")]

    operations = [migrations.RunPython(queue_the_reports)]
