"""Recognising the games that a tournament already has among a report's pairings.

Each pass pairs what the surer passes before it have left: first the same players with the same
result, then with another result, and last with another day, round or opponent. A part is paired
more strictly than a whole version, because what it does not repeat may simply be a further game.
"""

from collections.abc import Mapping

from ratings.reports.comparing.ledger import KnownGame
from ratings.reports.comparing.people import Person, may_be_one
from ratings.reports.comparing.rows import Pairs, Row, Rows, rounds_fit, same_colours, same_result


def recognise(
    new: Rows, games: Mapping[int, KnownGame], persons: Mapping[int, Person], *, strictly: bool
) -> dict[int, int]:
    """Map each pairing that repeats one of `games` to that game's id."""
    if not (new and games):
        return {}
    standing = {key: game for key, game in games.items() if not game.dropped}
    dropped = {key: game.reported for key, game in games.items() if game.dropped}
    pairs = Pairs(new, {key: game.reported for key, game in standing.items()})
    _same_players(pairs, strictly)
    if any(game.as_reported for game in standing.values()):
        pairs.old = {key: game.row for key, game in standing.items()}
        _same_players(pairs, strictly)
    pairs.old = dropped
    _same_players(pairs, strictly)
    if strictly:
        pairs.undo(at for at in pairs.in_broken_tables() if new[at].round is None)
    pairs.old = {key: game.reported for key, game in standing.items()}
    _respelt_guest(pairs, persons)
    _other_day_round_or_opponent(pairs, strictly)
    # A returned report's games were never on record, and are what its successor mends.
    pairs.old = {key: row for key, row in dropped.items() if key < 0}
    _other_day_round_or_opponent(pairs, strictly)
    return pairs.found


def _same_players(pairs: Pairs, strictly: bool) -> None:
    def corrects(new: Row, old: Row) -> bool:
        # With no round to go by, a part's game with the other colours is a return game.
        return not strictly or new.round is not None or (same_colours(new, old) and not new.table)

    def in_the_same_round(new: Row, old: Row) -> bool:
        return new.round is not None and (not strictly or new.day_vague or old.day_vague)

    pairs.by(lambda row: (row.pair, row.round, row.day), same_result)
    pairs.by(
        lambda row: (row.pair, row.day),
        lambda new, old: same_result(new, old) and (not strictly or rounds_fit(new, old)),
    )
    pairs.by(lambda row: (row.pair, row.round, row.day), corrects)
    pairs.by(lambda row: (row.pair, row.round), in_the_same_round)


def _respelt_guest(pairs: Pairs, persons: Mapping[int, Person]) -> None:
    def fits(new: Row, old: Row) -> bool:
        sides = zip(new[:2], old[:2], strict=True)
        alike = all(
            one == other or may_be_one(persons[one], persons[other]) for one, other in sides
        )
        return alike and not new.table and same_result(new, old) and rounds_fit(new, old)

    for key in (lambda row: (row.white, row.day), lambda row: (row.black, row.day)):
        pairs.by(key, fits)


def _other_day_round_or_opponent(pairs: Pairs, strictly: bool) -> None:
    present = {side for row in pairs.new.values() for side in row.pair}

    def other_opponent(new: Row, old: Row) -> bool:
        if not strictly:
            return rounds_fit(new, old)
        replaced = not present.issuperset(old.pair) and not new.table
        return replaced and new.round is not None and new.round == old.round

    def moved(new: Row, old: Row) -> bool:
        # In another round and on another day too, it is another game.
        return same_result(new, old) and (rounds_fit(new, old) or new.day_vague or old.day_vague)

    if not strictly:
        pairs.by(lambda row: (row.pair, row.day), same_colours)
        pairs.by(lambda row: row.pair, moved)
        pairs.by(lambda row: (row.pair, row.day), rounds_fit)
    for key in (lambda row: (row.white, row.day), lambda row: (row.black, row.day)):
        pairs.by(key, lambda new, old: same_result(new, old) and other_opponent(new, old))
        if not strictly:
            pairs.by(key, lambda new, old: new.round is not None and new.round == old.round)
