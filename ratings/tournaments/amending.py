"""Staff's own changes to accepted games. A later version of the report does not undo them."""

from collections.abc import Iterable, Mapping

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.players.merged_records import surviving, survivor_ids
from ratings.players.models import Player
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Game, Participant
from ratings.tournaments.models.game import WIN
from ratings.words import Refusal, say


def correct_result(
    game: Game,
    white_score: int,
    black_score: int,
    by: User | None,
    *,
    played: bool = True,
    reason: str = "",
) -> bool:
    """Set a game's result, in half points. Return whether it changed."""
    in_range = {white_score, black_score} <= set(range(WIN + 1))
    if not in_range or (played and white_score + black_score != WIN):
        raise Refusal(say("That is not a result. Choose a win, a draw, a loss or a forfeit."))
    if game.table:
        raise Refusal(say("This result follows from places. Send a new version of the report."))
    new = {"white_score": white_score, "black_score": black_score, "played": played}
    with locked_records():
        game.refresh_from_db()
        if game.dropped:
            raise Refusal(say("This game was withdrawn, or left out of a later version."))
        old = {name: getattr(game, name) for name in new}
        if old == new:
            return False
        _amend(game, new)
        what = say("Result corrected. {reason}", reason=reason)
        record_change(by, game, what, old=old, new=new)
    return True


def correct_places(places: Mapping[Game, tuple[int, int]], by: User | None, reason: str) -> None:
    """Set both sides' places in each stored pair of a game of many players."""
    with locked_records():
        for game, (white, black) in places.items():
            game.refresh_from_db()
            score = 1 + (white < black) - (white > black)
            new = {"white_place": white, "black_place": black}
            new |= {"white_score": score, "black_score": WIN - score}
            old = {name: getattr(game, name) for name in new}
            if old != new:
                _amend(game, new)
                what = say("Result corrected. {reason}", reason=reason)
                record_change(by, game, what, old=old, new=new)


def move_games(
    games: Iterable[Game], from_player: Player, to_player: Player, by: User | None, reason: str = ""
) -> int:
    """Give these games to another player, and return how many were moved.

    Those that `from_player` is not in, or no longer, are left alone. A game of many players moves
    whole, and counts once.
    """
    whole_games = set()
    with locked_records():
        source, target = surviving(Player.objects.get(pk=from_player.pk)).pk, _usable(to_player)
        if source == target:
            raise Refusal(say("Choose two different players."))
        for game in _with_their_tables(games):
            game.refresh_from_db()
            players = {"white": game.white.player_id, "black": game.black.player_id}
            merges = survivor_ids(filter(None, players.values()))
            sides = {merges.get(player or 0, player): side for side, player in players.items()}
            if colour := sides.get(source):
                if target in sides:
                    raise Refusal(say("These two played each other, on {day}.", day=game.day))
                _amend(game, {colour: _participant(game, target).pk})
                what = say("Moved to another player. {reason}", reason=reason)
                record_change(by, game, what, from_player=from_player.pk, to_player=target)
                whole_games.add(whole_game_of(game))
        moved = len(whole_games)
        if moved:
            lost = say(
                "Games moved to another player: {count}. {reason}", count=moved, reason=reason
            )
            won = say(
                "Games moved from another player: {count}. {reason}", count=moved, reason=reason
            )
            record_change(by, from_player, lost, to_player=target)
            record_change(by, to_player, won, from_player=from_player.pk)
    return moved


def whole_game_of(game: Game) -> tuple[int, int]:
    """Return a key that all the stored pairs of a game of many players share."""
    return (game.tournament_id, game.table) if game.table else (0, game.pk)


def same_round_games(games: Iterable[Game], player: Player) -> list[Game]:
    """Find the games that the player already has in the rounds of these games."""
    games = list(games)
    rounds = {(game.tournament_id, game.round) for game in games if game.round}
    moving = set(map(whole_game_of, games))
    own = Game.objects.filter(dropped=False, void_reason="").of_players(surviving(player).pk)
    found = own.filter(tournament__in={key for key, _ in rounds}).order_by("day", "round", "pk")
    clashing = {
        whole_game_of(game): game
        for game in found.select_related("tournament")
        if (game.tournament_id, game.round) in rounds
    }
    return [game for key, game in clashing.items() if key not in moving]


def _with_their_tables(games: Iterable[Game]) -> list[Game]:
    found = {game.pk: game for game in games}
    for key, table in {whole_game_of(game) for game in found.values() if game.table}:
        pairs = Game.objects.filter(tournament=key, table=table, dropped=False)
        found |= {pair.pk: pair for pair in pairs if pair.pk not in found}
    return list(found.values())


def link_guest(guest: Participant, player: Player, by: User | None) -> bool:
    """Link a guest to a member. Return False if they were linked already."""
    with locked_records():
        guest.refresh_from_db()
        key = _usable(player)
        if guest.player_id == key:
            return False
        if guest.player_id is not None:
            raise Refusal(say("This participant is a member already. Move the games instead."))
        if guest.tournament.participants.filter(player=key).exists():
            raise Refusal(say("That player is in this tournament already. Send a new version."))
        guest.player_id = key
        guest.save()
        record_change(by, guest, say("A guest was linked to a member."), player=key)
    return True


def _usable(player: Player) -> int:
    survivor = surviving(Player.objects.get(pk=player.pk))
    if survivor.erased:
        raise Refusal(say("That record has been erased. Choose another player."))
    return survivor.pk


def _participant(game: Game, player: int) -> Participant:
    known = game.tournament.participants.filter(player=player).first()
    return known or game.tournament.participants.create(player_id=player)


def _amend(game: Game, changes: dict[str, int]) -> None:
    said = game.as_reported or {}
    for name, value in changes.items():
        attribute = f"{name}_id" if name in ("white", "black") else name
        if said.setdefault(name, getattr(game, attribute)) == value:
            del said[name]
        setattr(game, attribute, value)
    game.as_reported = said or None
    game.save(update_fields=[*changes, "as_reported"])
