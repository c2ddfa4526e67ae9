"""The new names in a club's file: which may be one person, and storing the answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User

from ratings.names.folding import name_key
from ratings.reports.matching.match import FoundPlayer
from ratings.reports.review import fingerprint_of
from ratings.reports.strangers import Attendee, enrol
from ratings.reports.twins import Person, may_be_one, twins_of
from ratings.tournaments.models import Report, Spelling
from ratings.words import Refusal, say

APART = "apart"
MOST_OFFERED = 6


class Question(NamedTuple):
    """Whether a stranger is one of the `options`, or `APART` from them."""

    key: str
    stranger: Attendee
    options: dict[str, Person]

    @property
    def needs_answer(self) -> bool:
        """A member under a new spelling, if taken for a newcomer, would have every game twice."""
        return any(isinstance(each, FoundPlayer) for each in self.options.values())


def ask_about(strangers: Sequence[Attendee]) -> list[Question]:
    twins = twins_of(strangers)
    return [
        Question(_key(one), one, {_key(each): each for each in twins[one][:MOST_OFFERED]})
        for one in strangers
        if one in twins
    ]


def _key(person: Person) -> str:
    """Name a person in a form, in a way that holds when other names have come or gone."""
    if isinstance(person, FoundPlayer):
        return str(person.key)
    return "name-" + fingerprint_of(person.name, person.entrant.line, person.ids)


def settle_names(
    strangers: Sequence[Attendee],
    questions: Sequence[Question],
    answers: Mapping[str, str],
    drafts: Sequence[Report],
    earliest: date,
    by: User | None,
) -> int:
    """Join the names as answered, enrol the others, and return how many members are new."""
    groups = _groups(strangers, _links(questions, answers))
    new = [person for person in groups if isinstance(person, Attendee)]
    for newcomer in new:
        newcomer.first_day = min(each.first_day for each in groups[newcomer])
    enrolled = dict(zip(new, enrol(new, drafts, by, earliest), strict=True))
    for person, group in groups.items():
        key = enrolled[person].pk if isinstance(person, Attendee) else person.key
        for stranger in group:
            stranger.take_seats(key)
            if name_key(stranger.name) not in ("", name_key(person.name)):
                # Also with only an initial: a club is small enough to know who “Tom B.” is.
                Spelling.objects.get_or_create(player_id=key, name_key=name_key(stranger.name))
    return len(new)


def _links(questions: Sequence[Question], answers: Mapping[str, str]) -> dict[Person, Person]:
    links: dict[Person, Person] = {}
    for question in questions:
        answer = answers.get(question.key, "" if question.needs_answer else APART)
        if answer in question.options:
            links[question.stranger] = question.options[answer]
        elif answer != APART:
            raise Refusal(say("Say who “{name}” is.", name=question.stranger.name))
    return links


def _groups(
    strangers: Sequence[Attendee], links: Mapping[Person, Person]
) -> dict[Person, list[Attendee]]:
    """Gather the strangers under the person whom their answers lead to."""
    groups = defaultdict(list)
    for stranger in strangers:
        person: Person = stranger
        while person in links:  # Each link leads to a better name, or to a member.
            person = links[person]
        groups[person].append(stranger)
        if not may_be_one(stranger, person):
            raise _two_people(stranger, person)
    for group in groups.values():
        for one, other in combinations(group, 2):
            if not may_be_one(one, other):
                raise _two_people(one, other)
    return groups


def _two_people(one: Person, other: Person) -> Refusal:
    return Refusal(
        say(
            "“{name}” and “{other}” played each other or have different ids, so they are two "
            "people. Change an answer.",
            name=one.name,
            other=other.name,
        )
    )
