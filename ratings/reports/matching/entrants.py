"""Match all the entrants of an event."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial

from ratings.formats.event import Entrant, Event
from ratings.lists.models import RatingList
from ratings.names.folding import fold, name_key
from ratings.names.likeness import Likeness, has_initial
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.doubles import join_doubles
from ratings.reports.matching.evidence import Evidence, ranked, years_agree
from ratings.reports.matching.ids import Ids, given_ids
from ratings.reports.matching.judging import judge, judge_close_names
from ratings.reports.matching.match import Candidate, Decision, FoundPlayer, Match

Choice = int | str
"""A player's id, `guest` or `new`."""


def match_entrants(
    event: Event,
    day: date,
    rating_list: RatingList | None,
    *,
    id_kind: str = "",
    choices: Mapping[int, Choice] | None = None,
    earlier: Mapping[str, Choice] | None = None,
    newest_player: int = 0,
) -> tuple[list[Match], str]:
    """Return a match for each entrant, and the kind of the file's unsure ids.

    `choices` are by entrant index. `earlier` says, by name key, who an earlier version of the
    report was found to mean: it answers a doubt, and finds a guest who has since been linked.
    """
    directory = Directory()
    ids = Ids(event.entrants, id_kind, directory)
    sure = [_by_id(at, entrant, ids, directory) for at, entrant in enumerate(event.entrants)]
    others = {at: event.entrants[at] for at, match in enumerate(sure) if match is None}
    linked = {match.entrant: match.key for match in sure if match and match.key}
    gather = partial(Evidence, event, ids.kind, linked, rating_list, day)
    judged = _by_name(others, ids, directory, gather, goes_by_ids=len(linked) > len(others))
    matches = [match or judged[at] for at, match in enumerate(sure)]
    chosen = {
        at: choice
        for at, choice in (choices or {}).items()
        # Another report may have brought the same new player in since.
        if choice != Decision.NEW or (matches[at].key or 0) <= newest_player
    }
    _apply({**_carried_over(others, judged, earlier or {}), **chosen}, matches, directory)
    join_doubles(event, matches)
    return matches, ids.kind


def _by_id(at: int, entrant: Entrant, ids: Ids, directory: Directory) -> Match | None:
    """Match an entrant whose id leaves no doubt, or return None."""
    if player := ids.named_by_id(entrant):
        return Match(at, Decision.MEMBER, player, by_id=True)
    holders = ids.holders(entrant)
    if not entrant.name and not holders:
        return Match(at, Decision.UNKNOWN)
    if len(holders) != 1 or years_agree(entrant, holders[0]) is False:
        return None
    if entrant.name and directory.likeness(fold(entrant.name), holders[0]) is not Likeness.SAME:
        return None
    return Match(at, Decision.MEMBER, holders[0], by_id=True)


def _by_name(
    entrants: Mapping[int, Entrant],
    ids: Ids,
    directory: Directory,
    gather: Callable[[set[int], dict[int, int]], Evidence],
    *,
    goes_by_ids: bool,
) -> dict[int, Match]:
    if not entrants:
        return {}
    names = {at: fold(entrant.name) for at, entrant in entrants.items()}
    named = directory.named(set(names.values()))
    # Also beside an exact name, since a typo can spell another member's.
    alike = directory.resembling(set(names.values()))
    found = {
        at: {*ids.holders(entrants[at]), *named[name], *alike[name]} for at, name in names.items()
    }
    only_bearers = {at: min(named[name]).key for at, name in names.items() if len(named[name]) == 1}
    evidence = gather(_keys_in(found), only_bearers)
    unknown = {at: name for at, name in names.items() if alike[name] and not named[name]}
    in_use = directory.words_in_use(unknown.values())
    of_real_words = {at for at, name in unknown.items() if in_use.issuperset(name.split())}

    def weighed(at: int, players: set[FoundPlayer]) -> list[Candidate]:
        entrant, given = entrants[at], given_ids(entrants[at], ids.kind)
        if goes_by_ids and not has_initial(names[at]):
            # Where members come with their ids, “Verbeek, Jan” is a guest and not the member “Jan”.
            known = {*ids.holders(entrant), *named[names[at]]}
            players = {each for each in players if " " in fold(each.name) or each in known}
        candidates = [
            evidence.weigh(entrant, given, p, directory.likeness(names[at], p)) for p in players
        ]
        for each in candidates:
            each.typo_is_a_name = each.likeness is Likeness.TYPO and at in of_real_words
        return ranked(candidates)

    matches = {at: judge(at, weighed(at, found[at]), ids.holders(entrants[at])) for at in names}
    guests = [at for at, match in matches.items() if match.decision is Decision.GUEST]
    close = directory.close_to({names[at] for at in guests})
    further = {at: close.get(names[at], set()) - found[at] for at in guests}
    evidence.look_up(_keys_in(further))
    return matches | {at: judge_close_names(at, weighed(at, further[at])) for at in guests}


def _keys_in(found: Mapping[int, set[FoundPlayer]]) -> set[int]:
    return {player.key for each in found.values() for player in each}


def _carried_over(
    entrants: Mapping[int, Entrant], matches: Mapping[int, Match], earlier: Mapping[str, Choice]
) -> dict[int, Choice]:
    """Return the earlier answers that still apply, by entrant. Namesakes get none."""
    if not earlier:
        return {}
    by_name: dict[str, list[int]] = {}
    for at, entrant in entrants.items():
        by_name.setdefault(name_key(entrant.name), []).append(at)
    return {
        at: earlier[name]
        for name, (at, *namesakes) in by_name.items()
        if name in earlier and not namesakes and _yields_to(matches[at], earlier[name])
    }


def _yields_to(match: Match, choice: Choice) -> bool:
    """Tell whether an earlier answer should replace what matching found."""
    if match.decision is Decision.MEMBER:
        return not match.by_id and choice not in (match.key, Decision.NEW)
    return match.decision is Decision.DOUBT or choice != Decision.GUEST


def _apply(choices: Mapping[int, Choice], matches: Sequence[Match], directory: Directory) -> None:
    players = directory.find("id", {key for key in choices.values() if isinstance(key, int)})
    for at, choice in choices.items():
        match = matches[at]
        linked = match.key
        if isinstance(choice, str):
            match.decision, match.player = Decision(choice), None
        elif choice in players:
            match.decision, match.player = Decision.MEMBER, players[choice][0]
        else:
            continue  # Erased since it was chosen.
        suggested = {None, linked, *(each.player.key for each in match.candidates)}
        match.settled = True
        match.overrules = match.key != linked if linked else match.key not in suggested
