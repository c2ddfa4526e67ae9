"""Whether corrections may be pending, judged from the log. Only a job can tell for sure."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Min, Q, QuerySet

from ratings.base.models import Change, Job
from ratings.desk.correction_jobs import check
from ratings.desk.kit.pages import jobs_of
from ratings.lists.models import Adjustment, Edition
from ratings.tournaments.models import Game

MOST_CHANGES = 200
WAYS_TO_GAMES = {
    "tournaments.game": "pk",
    "tournaments.tournament": "tournament",
    "tournaments.participant": "tournament__participants",
    "tournaments.report": "tournament__reports",
}
MAY_MATTER = (
    Q(subject_type__in=["tournaments.game", "tournaments.tournament", "tournaments.participant"])
    | Q(subject_type__in=["lists.adjustment", "lists.ratinglist", "players.player"])
    | Q(subject_type="tournaments.report", details__has_key="corrected")
    | Q(subject_type="lists.ratingdate", details__has_key="games")
)


@dataclass(frozen=True)
class Standing:
    last_check: Job | None
    found: bool
    """The last check found corrections, and they have not been published."""
    changes: list[Change]
    """Since then, those that may touch a published list."""


def corrections_standing() -> Standing:
    last = jobs_of(check).filter(state=Job.State.DONE).first()
    changes = Change.objects.filter(MAY_MATTER)
    if last is None:
        return Standing(None, False, _touching(changes))
    keys = [each["edition"] for each in last.result["editions"]]
    found = Edition.objects.current().filter(pk__in=keys).exists()
    since = _touching(changes.filter(at__gt=last.created_at))
    return Standing(last, found or bool(last.result["conversions"]), since)


def _touching(changes: QuerySet[Change]) -> list[Change]:
    """A change matters if an edition that read its subject was published before it."""
    periods = Edition.objects.current().filter(is_opening=False)
    published: list[Any] = list(
        periods.values_list("rating_date__rating_list", "rating_date__date", "published_at")
    )
    if not published:
        return []
    recent = list(changes.filter(at__gt=min(at for *_, at in published))[:MOST_CHANGES])
    first_read = dict(_first_rated(recent))
    adjusted = Adjustment.objects.filter(pk__in=_keys(recent, "lists.adjustment"))
    periods_of: dict[str, Any] = {
        str(key): rest for key, *rest in adjusted.values_list("pk", "rating_list", "date")
    }

    def matters(change: Change) -> bool:
        kind, key, details = change.subject_type, change.subject_key, change.details
        if kind in WAYS_TO_GAMES:
            return first_read.get((kind, key), change.at) < change.at
        if kind == "lists.adjustment":
            owner, day = periods_of.get(key, (0, date.max))
        elif kind == "lists.ratinglist" and "standard_list" not in details.get("values", ()):
            owner, day = int(key), date.fromisoformat(details.get("valid_from") or str(date.max))
        else:
            return True
        return any(of == owner and day <= on and at < change.at for of, on, at in published)

    return list(filter(matters, recent))


def _first_rated(changes: list[Change]) -> Iterator[tuple[tuple[str, str], datetime]]:
    for kind, way in WAYS_TO_GAMES.items():
        games = Game.objects.filter(**{f"{way}__in": _keys(changes, kind)}).values_list(way)
        for key, at in games.annotate(at=Min("ratings__rating_date__current__published_at")):
            if at:
                yield (kind, str(key)), at


def _keys(changes: list[Change], kind: str) -> set[str]:
    return {each.subject_key for each in changes if each.subject_type == kind} - {""}


def changed_since(moment: datetime) -> bool:
    """Whether anything that a list may read has changed."""
    accepted = Q(subject_type="tournaments.report", details__has_key="added")
    of_a_list = Q(subject_type__in=["lists.ratingdate", "lists.edition"])
    return Change.objects.filter(MAY_MATTER | accepted | of_a_list, at__gt=moment).exists()
