"""Reading a club's file into drafts that are not saved."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from pathlib import PureWindowsPath

from django.conf import settings
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext

from ratings.base.layouts import read_with_layout
from ratings.base.models import Upload
from ratings.formats.event import Event, Pairing
from ratings.formats.findings import refuse_together
from ratings.formats.limits import Limits
from ratings.formats.results.reading import read_results
from ratings.tournaments.models import Category, Game, Report
from ratings.words import Refusal, say

MOST_PLAYERS, MOST_GAMES = 900, 50_000
"""What one page reads at once. Its form may have a question for each player, and 1,000 fields."""
UNDATED = say(
    "This file has no dates. Its games count as played today, and a rematch with the same result "
    "can be taken for a game on record. A column of dates prevents both."
)


def club_limits() -> Limits:
    limits = settings.UPLOAD_LIMITS
    return replace(
        limits,
        players=min(limits.players or MOST_PLAYERS, MOST_PLAYERS),
        games=min(limits.games or MOST_GAMES, MOST_GAMES),
    )


def drafts_of(upload: Upload, category: Category) -> list[Report]:
    """Return a draft for each event, each a tournament of its own. Errors refuse the file."""
    limits = club_limits()
    events = read_with_layout(
        upload,
        "results",
        lambda data, layout: read_results(data, upload.name, limits, layout),
        limits,
    )
    refuse_together({str(each): each for event in events for each in event.errors}.values())
    drafts = []
    for event in (each for each in events if each.pairings):
        _fit_to(category, event)
        if event.name not in ("", PureWindowsPath(upload.name).stem):
            parts = [event]
        elif event.has_placings:
            parts = list(_evenings(event))
        else:
            parts = [replace(event, name=gettext("Club games"))]
        drafts += [_draft(part, upload, category) for part in parts]
    return drafts


def _fit_to(category: Category, event: Event) -> None:
    """Refuse games of the other kind. Places at tables of two are plain wins and draws."""
    many = category.scoring == Category.Scoring.PLACINGS
    if event.has_placings and not many and event.game_count == len(event.pairings):
        event.pairings = [replace(g, table=0, white_place=0, black_place=0) for g in event.pairings]
    if event.has_placings and not many:
        raise Refusal(say("This file has games of many players, but the list is for two players."))
    if many and not event.has_placings:
        raise Refusal(say("This file has games of two players, but the list is for many players."))


def _evenings(event: Event) -> Iterator[Event]:
    """Split the event by day, since ratings for many players move once a tournament."""
    by_day: dict[date | None, list[Pairing]] = defaultdict(list)
    for game in event.pairings:
        by_day[game.day or event.end].append(game)
    for day, games in by_day.items():
        part, _ = _with_only(event, games)
        yield replace(part, name=gettext("Club evening"), start=day, end=day)


def _with_only(event: Event, games: list[Pairing]) -> tuple[Event, list[int]]:
    """Return the event with just these games and their players, and those players' old indexes."""
    present = sorted({side for game in games for side in (game.white, game.black)})
    seat = {old: new for new, old in enumerate(present)}
    pairings = [replace(game, white=seat[game.white], black=seat[game.black]) for game in games]
    entrants = [event.entrants[old] for old in present]
    return replace(event, entrants=entrants, pairings=pairings, byes=[]), present


def leave_out(draft: Report, known: Collection[int]) -> None:
    """Take the games at these indexes out of the draft, with whoever has no others."""
    games = [game for at, game in enumerate(draft.event.pairings) if at not in known]
    draft.event, present = _with_only(draft.event, games)
    answers = enumerate(draft.choices.get(str(old)) for old in present)
    draft.choices = {str(at): answer for at, answer in answers if answer}
    draft.player_count, draft.game_count = len(present), draft.event.game_count


def _draft(event: Event, upload: Upload, category: Category) -> Report:
    draft = Report(
        upload=upload,
        name=event.name,
        start=event.start,
        end=event.end,
        category=category,
        system=event.system,
        place=event.place,
        is_separate=True,
        player_count=len(event.entrants),
        game_count=event.game_count,
    )
    draft.event, draft.file_digest = event, upload.sha256
    draft.start, draft.end = draft.span()
    if not (event.start or event.end or any(game.day for game in event.pairings)):
        # Its games count as today's, but may repeat any on record.
        first = Game.objects.aggregate(first=Min("day"))["first"]
        draft.start = min(first or date.max, timezone.localdate())
        event.warn(UNDATED)
    return draft
