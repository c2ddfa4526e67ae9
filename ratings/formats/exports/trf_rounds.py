"""Sort games into the rounds of a TRF, where nobody can play twice in one round."""

from collections import defaultdict
from datetime import date

from ratings.formats.event import Event, Pairing
from ratings.formats.results.chart import MOST_ROUNDS
from ratings.words import Refusal, say


def has_sound_rounds(event: Event) -> bool:
    seats = {
        (game.round, side)
        for game in event.pairings
        if game.round and game.round <= MOST_ROUNDS
        for side in (game.white, game.black)
    }
    return len(seats) == 2 * len(event.pairings)


def games_by_round(event: Event) -> list[list[Pairing]]:
    """Group games by the event's own rounds if those are sound, or else by day."""
    if has_sound_rounds(event):
        numbers = [game.round or 0 for game in event.pairings]
        numbers += [bye.round for bye in event.byes if bye.round and bye.round <= MOST_ROUNDS]
        rounds: list[list[Pairing]] = [[] for _ in range(max(numbers, default=0))]
        for game, number in zip(event.pairings, numbers, strict=False):
            rounds[number - 1].append(game)
        return rounds
    sessions = defaultdict(list)
    for game in event.pairings:
        sessions[game.day or date.max, game.round or 0].append(game)
    rounds = [games for key in sorted(sessions) for games in _spread(sessions[key])]
    if len(rounds) > MOST_ROUNDS:
        raise Refusal(say("A TRF holds at most {most} rounds.", most=MOST_ROUNDS))
    return rounds


def _spread(games: list[Pairing]) -> list[list[Pairing]]:
    """Put each game in the first round in which both players are free."""
    rounds: list[list[Pairing]] = []
    busy: dict[int, int] = defaultdict(int)  # A bit for each round.
    for game in games:
        taken = busy[game.white] | busy[game.black]
        first_free = ~taken & (taken + 1)
        busy[game.white] |= first_free
        busy[game.black] |= first_free
        if first_free.bit_length() > len(rounds):
            rounds.append([])
        rounds[first_free.bit_length() - 1].append(game)
    return rounds
