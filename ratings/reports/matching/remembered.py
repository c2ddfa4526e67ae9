"""Reuse the answers to doubts: within a tournament, and as saved spellings."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q

from ratings.base.bulk import rows_where
from ratings.names.folding import name_key
from ratings.names.likeness import has_initial
from ratings.reports.matching.entrants import Choice
from ratings.reports.matching.match import Match
from ratings.tournaments.models import Game, Participant, Report, Spelling


def earlier_choices(report: Report) -> dict[str, Choice]:
    """Return who each name stands for in the tournament so far, by name key."""
    if report.tournament_id is None:
        return {}
    found: dict[str, Choice] = {}
    others = Report.objects.filter(tournament=report.tournament_id).exclude(pk=report.pk)
    for other in others.exclude(received_at=None).exclude(choices={}).order_by("turn", "pk"):
        if other.state != Report.State.WITHDRAWN:
            found |= _by_name(other)
    taking_part = Participant.objects.filter(tournament=report.tournament_id).exclude(name_key="")
    games = Game.objects.filter(tournament=report.tournament_id, dropped=False)
    taking_part = taking_part.filter(
        Q(pk__in=games.values("white")) | Q(pk__in=games.values("black"))
    )
    rows = list(taking_part.values_list("name_key", "player"))
    names = Counter(name for name, _ in rows)
    for name, player in rows:
        if player and names[name] == 1:
            found[name] = player
    return found


def carried_choices(source: Report, draft: Report) -> dict[str, Choice]:
    """Return one report's answers as `Report.choices` for the draft that corrects it."""
    answers = _by_name(source)
    if not answers:
        return {}
    before = {name_key(entrant.name): entrant.member_id for entrant in source.event.entrants}
    names = [name_key(entrant.name) for entrant in draft.event.entrants]
    counts = Counter(names)
    return {
        str(at): answers[name]
        for at, (name, entrant) in enumerate(zip(names, draft.event.entrants, strict=True))
        # Whoever has been given another id since is meant to be someone else.
        if name in answers and counts[name] == 1 and entrant.member_id == before[name]
    }


def _by_name(report: Report) -> dict[str, Choice]:
    """Return the report's answers by name key, without the names that several entrants share."""
    entrants = report.event.entrants if report.choices else []
    counts = Counter(name_key(entrant.name) for entrant in entrants)
    answers = ((name_key(entrants[int(at)].name), each) for at, each in report.choices.items())
    return {name: each for name, each in answers if name and counts[name] == 1} if entrants else {}


def remember_spellings(report: Report, matches: Sequence[Match]) -> list[int]:
    """Store the spellings that were linked by hand, and return the ids of the new ones.

    Only accepted reports add spellings. A name with just an initial is too vague to save.
    """
    spellings = set()
    for match in (matches[int(at)] for at in report.choices):
        spelling = name_key(report.event.entrants[match.entrant].name)
        if match.player and not has_initial(spelling) and spelling != name_key(match.player.name):
            spellings.add((match.player.key, spelling))
    known = Spelling.objects.values_list("player", "name_key")
    spellings -= set(rows_where(known, "player", {player for player, _ in spellings}))
    new = (Spelling(player_id=player, name_key=name) for player, name in sorted(spellings))
    return [spelling.pk for spelling in Spelling.objects.bulk_create(new)]
