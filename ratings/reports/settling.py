"""Answers to doubts, and what is remembered of them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User
from django.db.models import Max

from ratings.base.changes import record_change
from ratings.names import name_key
from ratings.players.models import Player
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.entrants import Choice
from ratings.reports.matching.likeness import has_initial
from ratings.reports.matching.match import Decision, Match
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Participant, Report, Spelling
from ratings.words import Refusal, say

HIGHEST_KEY = 2**31 - 1


def settle(report: Report, choices: Mapping[int, Choice | None], by: User | None = None) -> None:
    """For an entrant's index: a player's key, `guest`, `new`, or None to take a choice back."""
    with changing(report):
        if not report.is_open:
            raise wrong_state(report)
        _check(report, choices)
        merged = {**report.choices, **{str(at): choice for at, choice in choices.items()}}
        merged = {at: choice for at, choice in merged.items() if choice is not None}
        if merged != report.choices:
            answered = len(merged) - len(report.choices)
            report.choices, report.is_clean = merged, False
            report.doubt_count = max(0, report.doubt_count - answered)
            report.newest_player = Player.objects.aggregate(last=Max("pk"))["last"] or 0
            report.save(update_fields=["choices", "newest_player", "is_clean", "doubt_count"])
            record_change(by, report, say("Players settled: {count}.", count=len(choices)))


def _check(report: Report, choices: Mapping[int, Choice | None]) -> None:
    entrants = report.event.entrants
    keys = {key for key in choices.values() if isinstance(key, int) and 0 < key <= HIGHEST_KEY}
    allowed = {None, Decision.GUEST, Decision.NEW, *Directory().find("id", keys)}
    for at, choice in choices.items():
        if not 0 <= at < len(entrants):
            raise Refusal(say("This report has no such entrant. Load the page again."))
        if choice not in allowed:
            raise Refusal(say("Choose a member, a guest or a new player."), entrants[at].line)
        if choice == Decision.NEW and not entrants[at].name:
            raise Refusal(say("A new player needs a name. Add it to the file."), entrants[at].line)


def earlier_choices(report: Report) -> dict[str, Choice]:
    """Who each name stands for in the tournament so far, by name key."""
    if report.tournament_id is None:
        return {}
    found: dict[str, Choice] = {}
    others = Report.objects.filter(tournament=report.tournament_id).exclude(pk=report.pk)
    for other in others.exclude(received_at=None).exclude(choices={}).order_by("pk"):
        entrants = other.event.entrants
        names = Counter(name_key(entrant.name) for entrant in entrants)
        for at, choice in other.choices.items() if entrants else ():
            if names[name := name_key(entrants[int(at)].name)] == 1:
                found[name] = choice
    taking_part = Participant.objects.filter(tournament=report.tournament_id).exclude(name_key="")
    rows = list(taking_part.values_list("name_key", "player"))
    names = Counter(name for name, _ in rows)
    for name, player in rows:
        if player and names[name] == 1:
            found[name] = player
    return found


def remember_spellings(report: Report, matches: Sequence[Match]) -> None:
    """Only on accepting, so that a draft teaches nothing. An initial is too little to go by."""
    spellings = []
    for match in (matches[int(at)] for at in report.choices):
        spelling = name_key(report.event.entrants[match.entrant].name)
        if match.player and not has_initial(spelling) and spelling != name_key(match.player.name):
            spellings.append(Spelling(player_id=match.player.key, name_key=spelling))
    Spelling.objects.bulk_create(spellings, ignore_conflicts=True)
