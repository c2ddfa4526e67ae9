"""Reduce FIDE's list to what it says of our own players."""

from collections import Counter
from collections.abc import Iterable

from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.members.importing.known import KnownPlayer, known_players
from ratings.names.folding import name_key
from ratings.names.likeness import names_resemble
from ratings.players.models import Player
from ratings.words import say

Pair = tuple[KnownPlayer, MemberRow]


def rows_of_our_players(listed: Iterable[MemberRow]) -> tuple[list[MemberRow], list[Finding]]:
    """Match FIDE's rows by FIDE id, or else by a name and birth year that are unique."""
    by_fide_id = {}
    by_name: dict[tuple[str, int], list[KnownPlayer]] = {}
    for known in known_players(Player.objects.filter(erased=False, merged_into=None)):
        if known.fide_id:
            by_fide_id[known.fide_id] = known
        elif known.birth_year:
            by_name.setdefault((name_key(known.name), known.birth_year), []).append(known)
    years = {year for _, year in by_name}
    sure: dict[int, Pair] = {}
    guessed: list[Pair] = []
    for row in listed:
        if player := by_fide_id.get(row.fide_id or ""):
            sure[player.id] = player, row
        elif row.birth_year in years:
            namesakes = by_name.get((name_key(row.name), row.birth_year), [])
            if len(namesakes) == 1 and namesakes[0].federation in ("", row.federation):
                guessed.append((namesakes[0], row))
    times = Counter(player.id for player, _ in guessed)
    guessed = [pair for pair in guessed if times[pair[0].id] == 1]
    rows = [_row(*pair) for pair in [*sure.values(), *guessed] if _agree(*pair)]
    findings = [_disagreement(*pair) for pair in sure.values() if not _agree(*pair)]
    return rows, findings + [_guess(*pair) for pair in guessed]


def _agree(player: KnownPlayer, row: MemberRow) -> bool:
    same_year = len({player.birth_year, row.birth_year} - {None}) < 2
    return same_year and (not row.name or names_resemble(player.name, row.name))


def _row(player: KnownPlayer, row: MemberRow) -> MemberRow:
    return MemberRow(
        player.member_id,
        player.name,
        title=row.title,
        fide_id=row.fide_id,
        fide_rating=row.fide_rating,
        fide_rapid_rating=row.fide_rapid_rating,
        fide_blitz_rating=row.fide_blitz_rating,
        line=row.line,
    )


def _disagreement(player: KnownPlayer, row: MemberRow) -> Finding:
    cause = say(
        "Player {id} is {name} ({year}), but FIDE has {other} ({other_year}) under {fide_id}. "
        "Nothing was taken over: check the FIDE id.",
        id=player.member_id,
        name=player.name,
        year=player.birth_year or "?",
        other=row.name,
        other_year=row.birth_year or "?",
        fide_id=row.fide_id,
    )
    return Finding(Grade.WARNING, cause, row.line)


def _guess(player: KnownPlayer, row: MemberRow) -> Finding:
    cause = say(
        "Player {id}, {name}, gets the FIDE id {fide_id} ({federation}), "
        "found by name and birth year.",
        id=player.member_id,
        name=player.name,
        fide_id=row.fide_id,
        federation=row.federation or "?",
    )
    return Finding(Grade.WARNING, cause, row.line)
