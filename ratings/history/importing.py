"""Import a list's history from files: all of them, or none."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property, reduce
from itertools import groupby

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.members.row import MemberRow
from ratings.history.former_members import FormerMembers, remove_unused_former_members
from ratings.history.layouts import NONE_GIVEN, Layouts
from ratings.history.outcome import Outcome
from ratings.history.people import People
from ratings.history.results import Results
from ratings.history.sources import Source, naming, sources_of
from ratings.lists.in_force import edition_on
from ratings.lists.models import PastFile, PastList, RatingList
from ratings.lists.openings import opening_date
from ratings.lists.past_entries import PastEntries, refresh_entries
from ratings.members.importing.clubs import ClubFinder
from ratings.players.models import Club
from ratings.tournaments.locking import locked_records
from ratings.words import Message, Refusal, joined, say

MOST_LOGGED = 10
"""How many of one date's files its line in the log tells of."""


def import_history(
    rating_list: RatingList,
    files: Iterable[tuple[str, bytes]],
    by: User | None = None,
    *,
    day: date | None = None,
    dry_run: bool = False,
    limits: Limits = NO_LIMITS,
    layouts: Layouts = NONE_GIVEN,
) -> Outcome:
    """Store old lists and results, given by name and content. Any of them may be a zip.

    A dry run does the same work, and then takes it back.
    """
    sources = sources_of(files, day, limits, layouts)
    with locked_records():
        opened = opening_date(rating_list)
        if opened is None:
            raise Refusal(
                say(
                    "{list} has no opening list for its history to lead up to. "
                    "First import the members with their ratings.",
                    list=rating_list,
                )
            )
        outcome = _Import(rating_list, opened, by).run(sources)
        if dry_run or not outcome.changes:
            transaction.set_rollback(True)
    return outcome


class _Import:
    def __init__(self, rating_list: RatingList, opened: date, by: User | None) -> None:
        self.rating_list, self.opened, self.by = rating_list, opened, by
        self.outcome, self.people = Outcome(), People(rating_list, opened)
        self.former = FormerMembers(self.people, self.outcome)
        self.dates = {each.date: each for each in rating_list.past_lists.all()}
        self.list_files: dict[date, Source] = {}
        self.entries: dict[date, PastEntries] = {}

    def run(self, sources: list[Source]) -> Outcome:
        """Read the lists first, since they say who the people in the results are."""
        results = []
        # Newest first, so that a former member gets the details that they had last.
        for source in reversed(sources):
            with naming(source.path):
                if source.day > self.opened:
                    raise Refusal(self._too_late(source))
                if not self._take_list(source, alone=len(sources) == 1):
                    results.append(source)
        self.former.claim_games()
        writer = Results(self.people, self.outcome, self.by)
        for day, of_the_day in groupby(reversed(results), lambda source: source.day):
            self._take_results(writer, self._date(day), list(of_the_day))
        self.outcome.close(self.people.erased_names)
        if self.outcome.changes:
            self._finish()
        return self.outcome

    def _take_list(self, source: Source, alone: bool) -> bool:
        """Take the file if it is a list, and return whether it is."""
        day, stored = source.day, self.dates.get(source.day)
        unchanged = stored is not None and source.is_stored_as(stored.digest)
        found = None if unchanged else source.as_list()
        if not (unchanged or found):
            return False
        if other := self.list_files.get(day):
            cause = say("{file} is a list of {day} too. Give only one.", file=other.path, day=day)
            raise Refusal(cause)
        self.list_files[day] = source
        if found is None:
            self.outcome.left(source)
        elif day < self.opened:
            self.outcome.warn_of(source, found[1])
            self._read_list(source, found[0], replaces=bool(stored and stored.digest))
        elif not alone and self._is_the_opening(found[0]):
            self.outcome.left(source, say("Passed over: this is the opening list."))
        else:
            raise Refusal(self._too_late(source))
        return True

    def _read_list(self, source: Source, rows: list[MemberRow], replaces: bool) -> None:
        day = source.day
        if not any(row.rating for row in rows):
            raise Refusal(
                say("This list gives nobody a rating. It needs a column headed “rating”.")
            )
        players = self.former.players_of(rows, source)
        rules = self.rating_list.rules_on(day)
        self.entries[day] = PastEntries.of(rows, players, self._clubs_of(rows), rules, day)
        self.people.listed[day] = self.entries[day].places.player
        self._date(day).digest = source.digest
        what = say("Players on the list: {count}.", count=len(rows))
        if replaces:
            what = joined(what, say("It replaces the list of this date."))
        self.outcome.changed(source, what)
        self.outcome.lists += 1

    def _take_results(self, writer: Results, past_list: PastList, sources: list[Source]) -> None:
        """Store the changed files, and then whatever an unchanged one lacks on record."""
        stored = list(past_list.files.all())
        known = {
            each: file for each in sources for file in stored if each.is_stored_as(file.digest)
        }
        changed = [source for source in sources if source not in known]
        for source in changed:
            reserved = {other.name for other in changed} - {source.name}
            free = past_list.files.exclude(pk__in=[file.pk for file in known.values()])
            with naming(source.path):
                writer.store(source, past_list, [f for f in free if f.name not in reserved])
        for source, file in known.items():
            if _is_whole(file):
                self.outcome.left(source)
            else:
                with naming(source.path):
                    writer.store(source, past_list, [file])
        if changed and not past_list.digest and past_list.date < self.opened:
            cause = say("No list of {day} is stored, so only its games show.", day=past_list.date)
            self.outcome.note(changed[0], cause)

    def _finish(self) -> None:
        """Write or refresh each date that changed, and the list after it, and log them."""
        changes = (line for line in self.outcome.lines if line.changes)
        told = {
            day: [each.what for each in lines] for day, lines in groupby(changes, lambda e: e.day)
        }
        follows_a_new_list = False
        for day, past_list in sorted(self.dates.items()):
            if day in self.entries:
                self.entries[day].write(past_list)
            elif day in told or (follows_a_new_list and past_list.digest):
                refresh_entries(past_list)
            if past_list.digest:
                follows_a_new_list = day in self.entries
            if day in told:
                what = say("Imported the history of {day}.", day=day)
                record_change(
                    self.by, self.rating_list, reduce(joined, told[day][:MOST_LOGGED], what)
                )
        remove_unused_former_members()

    def _date(self, day: date) -> PastList:
        if day not in self.dates:
            self.dates[day] = self.rating_list.past_lists.create(date=day)
        return self.dates[day]

    @cached_property
    def _clubs(self) -> tuple[ClubFinder, dict[str, int]]:
        return ClubFinder(), dict(Club.objects.values_list("code", "pk"))

    def _clubs_of(self, rows: Sequence[MemberRow]) -> list[int]:
        finder, ids = self._clubs
        codes = [finder.code_of(row.club, None) if row.club else "" for row in rows]
        new = [Club(code=code, name=name) for code, name in finder.new.items() if code not in ids]
        ids.update((club.code, club.pk) for club in Club.objects.bulk_create(new))
        return [ids.get(code, 0) for code in codes]

    def _is_the_opening(self, rows: Sequence[MemberRow]) -> bool:
        entries = edition_on(self.rating_list, self.opened).entries
        ratings = dict(entries.values_list("player__member_id", "rating"))
        return all(ratings.get(row.member_id) == row.rating for row in rows if row.rating)

    def _too_late(self, source: Source) -> Message:
        return say(
            "Its date is {day}, and {list} opened on {first}. "
            "Past lists lie before that day, and their results on it at the latest.",
            day=source.day,
            list=self.rating_list,
            first=self.opened,
        )


def _is_whole(file: PastFile) -> bool:
    """Tell whether the file's games are on record as it gave them, or as a report still does."""
    return file.games.filter(game__dropped=False).count() == file.pairings
