"""Find and blot a name in every stored text. It walks all models, so a new one is covered too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.models import Count, Model, QuerySet

from ratings.base.models import Change, Job
from ratings.lists.guards import guards_lifted
from ratings.lists.models import Adjustment, Edition
from ratings.members.erasing.appearances import REPORT, TOURNAMENT, Appearances
from ratings.members.erasing.event_order import keep_counting_order
from ratings.members.erasing.identity import OF_A_NAMESAKE, Person
from ratings.members.erasing.previews import OWN_TASKS
from ratings.members.erasing.stored_values import rewritten, strings_in
from ratings.members.erasing.traces import Kind, Place, Trace
from ratings.members.importing.known import DETAILS
from ratings.names.mentions import Mention, blot
from ratings.tournaments.models import Dispute, Game, Participant, Report
from ratings.words import say

SPARED = {
    *("players.player", "players.nameword", "players.club", "players.merge"),
    *("tournaments.spelling", "tournaments.category", "tournaments.earlierresult"),
    *("lists.ratinglist", "lists.listrules", "lists.entry", "lists.editionrecord"),
    *("lists.pastentry", "base.federation", "base.uploadlayout", "base.mail"),
    *("tournaments.participant.name", "tournaments.participant.name_key"),
    *("tournaments.dispute.name", "tournaments.tournament.sorts_as", "following.follow"),
}
"""Models and fields that hold only figures or other names, or that are erased in their own way."""
SPARED_FIELDS = {"task", "by", "options", "legend", "totals", "links", "game_ids", "removals"}
LONGEST_CODE = 64
ROWS_AT_ONCE = 100
TEXTS_REMEMBERED = 10_000


def find_texts(person: Person, appearances: Appearances) -> list[Trace]:
    """Return a trace for each mention in each distinct text.

    A surname alone is taken to be theirs if a copy of the text is about them, unless the text is
    also a place, or the title of more than a match: there it may be a town or a season.
    """
    theirs = appearances.theirs | _rows_about(person.keys)
    namesakes = (appearances.namesakes | _rows_about(person.namesake_keys)) - theirs
    matches = _matches_among(appearances.theirs)
    mentions = lru_cache(TEXTS_REMEMBERED)(person.mentions)
    traces: dict[tuple[str, int, bool], Trace] = {}
    promoted, vetoed, with_their_part = set(), set(), set()
    for place, key, text in _texts(person):
        for mention, verdict in mentions(text):
            row = Place(place.model, place.key)
            identity = (text, mention.start, row in namesakes)
            if row in namesakes:
                verdict = OF_A_NAMESAKE
            trace = traces.setdefault(identity, Trace(Kind.TEXT, text, verdict, mention))
            trace.places.append(place)
            if row in theirs:
                with_their_part.add(identity)
            if row.model in (TOURNAMENT, REPORT) and _is_a_heading(place, key, row in matches):
                vetoed.add(identity)
            elif row in theirs and _may_be_promoted(person, text, mention):
                promoted.add(identity)
    for identity in traces.keys() - with_their_part:
        traces[identity].verdict = traces[identity].verdict.without_their_part()
    for identity in promoted - vetoed:
        traces[identity].verdict = traces[identity].verdict._replace(sure=True)
    return list(traces.values())


def blot_texts(traces: Iterable[Trace]) -> None:
    chosen: dict[Place, dict[str, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for trace in traces:
        for place in trace.places:
            chosen[place][trace.text] += filter(None, [trace.mention])
    keep_counting_order(
        {key for model, key, part in chosen if (model, part) == (TOURNAMENT, "name")}
    )
    editions = [place for place in chosen if place.model == Edition._meta.label_lower]
    for place in chosen.keys() - editions:
        _blot(place, chosen[place])
    # Erasing a name from its reason is the only change ever made to a published edition.
    with guards_lifted(connection) if editions else nullcontext():
        for place in editions:
            _blot(place, chosen[place])


def without_details(logged: dict[str, Any]) -> dict[str, Any]:
    """Return the details of a change to a player, without their old and new name, sex and so on."""
    if "values" not in logged:
        return logged
    return logged | {"values": {k: v for k, v in logged["values"].items() if k not in DETAILS}}


def _blot(place: Place, mentions: dict[str, list[Mention]]) -> None:
    model, name = apps.get_model(place.model), str(place.part)
    row = model._base_manager.filter(pk=place.key)
    if model is Job and name == "result":
        # Birth data cannot be found inside a result, so all of it goes.
        problem = say("Its result named someone who has since been erased. Start it again.")
        row.update(result=None, state=Job.State.REFUSED, problem=problem.to_json())
        return
    for old in row.values_list(name, flat=True):
        new = rewritten(old, lambda text: blot(text, mentions.get(text, ())))
        longest = model._meta.get_field(name).max_length
        row.update(**{name: new[:longest] if longest else new})


def _texts(person: Person) -> Iterator[tuple[Place, str, str]]:
    """Yield each stored text once for each field, with its place and its key within JSON."""
    own_changes = set(person.changes.values_list("pk", flat=True))
    for model in apps.get_models():
        label = model._meta.label_lower
        if not model.__module__.startswith("ratings.") or label in SPARED:
            continue
        for field in _text_fields(model):
            rows = _rows(model, person)
            if not isinstance(field, models.JSONField):
                rows = rows.exclude(**{field.name: ""})
            for key, value in rows.values_list("pk", field.name).iterator(ROWS_AT_ONCE):
                if model is Change and key in own_changes and field.name == "details":
                    value = without_details(value)
                elif model is Report and field.name == "reading" and value:
                    value = _without_entrants(value)
                place = Place(label, key, field.name)
                found = {text: under for under, text in strings_in(value, field.name)}
                yield from ((place, under, text) for text, under in found.items())


def _without_entrants(reading: dict[str, Any]) -> dict[str, Any]:
    """Drop the entrants' names from the findings, since those are blotted with their entrant."""
    names = set(reading["entrants"].get("name", ()))
    return reading | {"findings": rewritten(reading["findings"], lambda t: "" if t in names else t)}


def _rows(model: type[Model], person: Person) -> QuerySet[Any]:
    rows = model._base_manager.order_by("pk")
    if model is Change:
        namesakes = map(str, person.namesake_keys)
        return rows.exclude(subject_type="players.player", subject_key__in=namesakes)
    return rows.exclude(task__in=OWN_TASKS) if model is Job else rows


def _text_fields(model: type[Model]) -> list[Any]:
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not isinstance(field, models.EmailField)
        and (field.max_length is None or field.max_length > LONGEST_CODE)
        and field.name not in SPARED_FIELDS
        and f"{model._meta.label_lower}.{field.name}" not in SPARED
    ]


def _rows_about(players: Iterable[int]) -> set[Place]:
    keys = list(players)
    if not keys:
        return set()
    games = Game.objects.of_players(*keys)
    about: list[QuerySet[Any]] = [
        Change.objects.filter(subject_type="players.player", subject_key__in=map(str, keys)),
        Adjustment.objects.filter(player__in=keys),
        games.exclude(void_reason=""),
        Dispute.objects.filter(game__in=games),
    ]
    return {
        Place(rows.model._meta.label_lower, key)
        for rows in about
        for key in rows.values_list("pk", flat=True)
    }


def _matches_among(theirs: set[Place]) -> set[Place]:
    """Return the tournaments and reports in which the person has just one opponent."""
    tournaments = [place.key for place in theirs if place.model == TOURNAMENT]
    sizes = Participant.objects.filter(tournament__in=tournaments).values("tournament")
    pairs = sizes.annotate(size=Count("pk")).filter(size=2).values_list("tournament", flat=True)
    reports = Report.objects.filter(player_count=2).values_list("pk", flat=True)
    found = {Place(TOURNAMENT, key) for key in pairs} | {Place(REPORT, key) for key in reports}
    return found & theirs


def _is_a_heading(place: Place, key: str, is_a_match: bool) -> bool:
    if place.part in ("remark", "void_reason"):
        return False
    return key != "name" or not is_a_match


def _may_be_promoted(person: Person, text: str, mention: Mention) -> bool:
    """A name of one word is theirs only where it is the whole text."""
    words = text[mention.start : mention.stop]
    return not mention.sure and (words == text or not person.is_one_word_name(words))
