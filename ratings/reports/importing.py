"""Taking result files in from the command line: all of them, or none."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain
from pathlib import PurePath
from typing import Any

from ratings.base.models import Upload
from ratings.formats.findings import Finding, Grade
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.reports.accepting import accept_reviewed
from ratings.reports.categories import category_named, possible_categories
from ratings.reports.checks.games import nothing_new
from ratings.reports.comparing.growing import grown_from
from ratings.reports.details import set_details
from ratings.reports.enrolling import Enrolment
from ratings.reports.matching.match import Decision
from ratings.reports.queueing import join_queue
from ratings.reports.receiving import receive_upload
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import Message, Refusal, first_few, say

MOST_TOLD = 50
# Not for the translators: only the command line, which speaks English, shows these.
NO_LAST_DAY = Message("The tournament's last day is not known. Give it with --date.")
FIRST_DAY_AS_LAST = (
    "{file} gives no last day, so its games count as played on {day}. Give another with --date."
)
NONE_TO_REPLACE = (
    "No tournament is called “{name}”, so none can be replaced. "
    "Import its first file without --replace or --part."
)
OPEN_CATEGORY = "The file does not settle its category. Give it: {flags}."
REMOVED = "Removed: {game}, {day}."
GUESTS = "Guests, who get no rating: {count} ({names})."
GROWN = "{file} goes on from “{name}”. New games: {added}. Corrected: {corrected}."
UNCHANGED = Message("These games are already on record, so nothing has changed.")


@dataclass
class Import:
    warn: Callable[[Message], None]
    accept: bool = False
    replace: bool = False
    partial: bool = False
    name: str = ""
    day: date | None = None
    category: str = ""
    id_kind: str = ""
    layout: TableLayout = AS_FOUND
    enrolment: Enrolment | None = None
    """Makes members of unknown names, who are otherwise guests."""

    def run(self, files: Iterable[tuple[str, bytes]]) -> list[Report]:
        stored: list[Report] = []
        with locked_records():
            for path, content in files:
                try:
                    stored += self._take(path, content)
                except Refusal as refusal:
                    cause = say(
                        "{file}: {cause} Nothing was stored.", file=path, cause=refusal.message
                    )
                    raise Refusal(cause) from refusal
        return stored

    def _take(self, path: str, content: bytes) -> list[Report]:
        upload = Upload.store(PurePath(path).name, content)
        reports = receive_upload(upload, None, layout=self.layout)
        self._by_name = self._tournaments_by_name()
        for report in reports:
            set_details(report, **self._details(report, path, only=len(reports) == 1))
            if report.tournament is None:
                _follow_copy(report)
        if self.replace and not any(report.tournament_id for report in reports):
            raise Refusal(Message(NONE_TO_REPLACE, {"name": reports[0].name}))
        for note in self.enrolment.take(reports) if self.enrolment else ():
            self.warn(say("{file}: {cause}", file=path, cause=note))
        stored, stale, told = [], [], set[str]()
        for report in reports:
            review = self._review(report, path)
            self._tell(path, review, told)
            if review.has_news or len(review.errors) > 1:
                self._store(review)
                stored.append(report)
            else:
                stale.append(nothing_new(review))
                report.delete()
            report.forget_event()
        if self.replace and not stored:
            # A script that sends its newest file every night has not failed.
            upload.delete()
            stale = [UNCHANGED]
        elif not stored:
            raise Refusal(stale[0])
        for cause in stale:
            self.warn(say("{file}: {cause}", file=path, cause=cause))
        return stored

    def _review(self, report: Report, path: str) -> Review:
        """When enrolling, a grown file is a new version, or a part if that would remove games."""
        review = review_report(report, deadline_waived=self.accept)
        tournament = grown_from(review) if self.enrolment and not report.tournament_id else None
        if tournament is None:
            return review
        for partial in (False, True):
            report.tournament, report.partial = tournament, partial
            report.save(update_fields=["tournament", "partial"])
            review = review_report(report, deadline_waived=self.accept)
            if not review.counts.removed:
                break
        if review.has_news:
            counts = {"added": review.counts.added, "corrected": review.counts.corrected}
            self.warn(Message(GROWN, {"file": path, "name": tournament.name, **counts}))
        return review

    def _store(self, review: Review) -> None:
        if review.report.end is None:
            raise Refusal(NO_LAST_DAY)
        review.refuse_errors()
        if self.accept:
            accept_reviewed(review, None, waived=True)
        else:
            join_queue(review, None)

    def _details(self, report: Report, path: str, only: bool) -> dict[str, Any]:
        stem = PurePath(path).stem
        name = report.name or stem
        if self.name and name == stem:
            name = self.name
        elif self.name and name != self.name:
            self.warn(
                say("{file} has a name of its own, which is kept: {name}", file=path, name=name)
            )
        end = report.end or self.day
        if end is None and (end := report.start):
            self.warn(Message(FIRST_DAY_AS_LAST, {"file": path, "day": end}))
        start = min(report.start or end, end) if end else None
        tournament = self._replaced([name, self.name] if only else [name], start, end)
        return {
            "name": name,
            "start": start,
            "end": end,
            "category": self._category(report, tournament),
            "id_kind": self.id_kind,
            "tournament": tournament,
            "partial": self.partial,
        }

    def _category(self, report: Report, tournament: Tournament | None) -> Category:
        if self.category:
            return category_named(self.category)
        if category := tournament.category if tournament else report.category:
            return category
        flags = (f"--category {each.slug}" for each in possible_categories(report.event))
        raise Refusal(Message(OPEN_CATEGORY, {"flags": " or ".join(flags)}))

    def _replaced(
        self, names: list[str], start: date | None, end: date | None
    ) -> Tournament | None:
        """Return the tournament with one of these names, or of several the one of the same days."""
        for name in filter(None, names):
            found = self._by_name.get(name.casefold(), [])
            if len(found) > 1 and start and end:
                meanwhile = [each for each in found if each.start <= end and start <= each.end]
                found = [each for each in meanwhile if each.start == start] or meanwhile or found
            if len(found) > 1:
                raise Refusal(
                    say(
                        "Several tournaments are called “{name}”. Rename one in the admin.",
                        name=name,
                    )
                )
            if found:
                return found[0]
        return None

    def _tournaments_by_name(self) -> dict[str, list[Tournament]]:
        found: dict[str, list[Tournament]] = {}
        for tournament in Tournament.objects.filter(rated_elsewhere=False) if self.replace else ():
            found.setdefault(tournament.name.casefold(), []).append(tournament)
        return found

    def _tell(self, path: str, review: Review, told: set[str]) -> None:
        """Print the findings, and those that several tournaments of the file share only once."""
        # The refusal prints a single error. With several, print those and no warnings.
        errors = review.errors if len(review.errors) > 1 else []
        others = (
            _doubts(review),
            review.warnings,
            _removals(review),
            review.notes,
            _guests(review),
        )
        findings = errors or list(chain(*others))
        fresh = [each for each in findings[:MOST_TOLD] if str(each) not in told]
        told.update(map(str, fresh))
        for finding in fresh:
            self.warn(say("{file}: {cause}", file=path, cause=finding.message))
        if len(findings) > MOST_TOLD:
            self.warn(say("{file}: and {count} more.", file=path, count=len(findings) - MOST_TOLD))


def _follow_copy(report: Report) -> None:
    """Let a file that is imported again take the place of its copy that is not accepted yet."""
    states = (Report.State.WAITING, Report.State.RETURNED)
    copies = report.with_the_same_file().filter(state__in=states, name=report.name, sender=None)
    if copy := copies.first():
        report.tournament, report.corrects, report.partial = copy.tournament, copy, True
        report.save(update_fields=["tournament", "corrects", "partial"])


def _removals(review: Review) -> Iterator[Finding]:
    for change in review.difference.removed if review.difference else ():
        if game := change.old:
            players = " – ".join(game.players)
            yield Finding(Grade.NOTE, Message(REMOVED, {"game": players, "day": game.day}))


def _doubts(review: Review) -> Iterator[Finding]:
    for doubt in review.doubts:
        entrant = review.event.entrants[doubt.entrant]
        cause = say(
            "“{name}” may be {players}. {reason}",
            name=entrant.name,
            players=" / ".join(f"{c.player.name} ({c.player.member_id})" for c in doubt.candidates),
            reason=doubt.reason,
        )
        yield Finding(Grade.WARNING, cause, entrant.line)


def _guests(review: Review) -> Iterator[Finding]:
    """Name the guests, since without a preview a mistyped member would pass unseen."""
    guests = (match for match in review.matches if match.decision is Decision.GUEST)
    if names := [review.event.entrants[match.entrant].label for match in guests]:
        yield Finding(Grade.NOTE, Message(GUESTS, {"count": len(names), "names": first_few(names)}))
