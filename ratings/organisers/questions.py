"""Builds the “Who is this?” questions about a report's entrants, and reads the answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from ratings.formats.event import Entrant
from ratings.organisers.finding_players import as_candidates, find_players
from ratings.organisers.forms.typed import name_and_id
from ratings.organisers.report_table import id_of, label_of
from ratings.players.models import Player
from ratings.reports.doubts import unsettled
from ratings.reports.matching.entrants import Choice
from ratings.reports.matching.ids import given_ids
from ratings.reports.matching.match import Candidate, Decision, Match
from ratings.reports.review import Review
from ratings.words import Message

A_PAGE = 40
_ANSWER = re.compile(r"who-([0-9]{1,7})")
_SEARCH = re.compile(r"find-([0-9]{1,7})")
OTHER, OPEN = "other", "open"


@dataclass
class Question:
    entrant: Entrant
    match: Match
    candidates: list[Candidate]
    reason: Message | None
    id_kind: str
    searched: str = ""
    found: list[Candidate] = field(default_factory=list)
    near: set[int] = field(default_factory=set)
    """The keys of those found whose name is only similar to what was searched for."""

    @property
    def label(self) -> str:
        return label_of(self.entrant)

    @property
    def given_id(self) -> str:
        return id_of(self.entrant)

    @property
    def has_fide_id(self) -> bool:
        return (
            bool(self.given_id) and self.given_id == given_ids(self.entrant, self.id_kind).fide_id
        )

    @property
    def options(self) -> list[Candidate]:
        found = {each.player.key for each in self.found}
        return [each for each in self.candidates if each.player.key not in found] + self.found

    @property
    def answer(self) -> str:
        if self.match.decision is Decision.DOUBT:
            return OPEN
        return str(self.match.key or self.match.decision.value)


@dataclass
class Answers:
    choices: dict[int, Choice | None] = field(default_factory=dict)
    searches: dict[int, str] = field(default_factory=dict)
    """What was typed but not picked from the offers, by entrant."""


def kinds_of_question(found: Review) -> dict[str, list[Match]]:
    settled = found.report.choices
    return {
        "doubts": unsettled(found),
        "guests": unsettled(found, guests=True),
        "settled": [m for m in found.matches if str(m.entrant) in settled],
    }


def questions_on(
    found: Review, matches: Sequence[Match], searches: Mapping[int, str], user: User
) -> list[Question]:
    category = found.report.category_id
    # Whoever was linked by id, or found by search, is not among the suggestions.
    unlisted = {m.key for m in matches if m.key and not _is_suggested(m)}
    linked = as_candidates(list(Player.objects.filter(pk__in=unlisted)), category)
    questions = []
    for match in matches:
        own = [each for each in linked if each.player.key == match.key and not _is_suggested(match)]
        entrant = found.event.entrants[match.entrant]
        question = Question(entrant, match, [*own, *match.candidates], match.reason, found.id_kind)
        if text := searches.get(match.entrant):
            question.searched = text
            players = find_players(text, user)
            question.found = as_candidates(players, category)
            question.near = {player.pk for player in players.near}
        questions.append(question)
    return questions


def _is_suggested(match: Match) -> bool:
    return any(each.player.key == match.key for each in match.candidates)


def read_answers(sent: Mapping[str, str], user: User) -> Answers:
    """Read the answers that differ from what the page showed, so that viewing settles nothing."""
    answers = Answers()
    for name, answer in sent.items():
        asked = _ANSWER.fullmatch(name)
        if asked and answer not in (OTHER, sent.get(f"was-{asked[1]}")):
            answers.choices[int(asked[1])] = _choice(answer)
    for name, typed in sent.items():
        asked = _SEARCH.fullmatch(name)
        if asked and typed.strip() and int(asked[1]) not in answers.choices:
            _read_search(answers, int(asked[1]), typed.strip(), user)
    return answers


def _choice(answer: str) -> Choice | None:
    if answer == OPEN:
        return None
    return int(answer) if re.fullmatch("[0-9]{1,10}", answer) else answer


def _read_search(answers: Answers, entrant: int, typed: str, user: User) -> None:
    _, member_id = name_and_id(typed)
    picked = [each for each in find_players(member_id, user) if each.member_id == member_id]
    if picked:
        answers.choices[entrant] = picked[0].pk
    else:
        answers.searches[entrant] = typed
