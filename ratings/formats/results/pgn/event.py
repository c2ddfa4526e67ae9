"""One event, gathered from the tags of its games."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.formats.parsing import fields
from ratings.formats.parsing.dates import DateColumn
from ratings.formats.parsing.scores import Score
from ratings.formats.results.chart import warn_of_open_games, warn_of_undated_games
from ratings.formats.results.pgn.category import CategoryHints
from ratings.formats.results.pgn.moves import Moves, is_set_up, read_moves
from ratings.formats.results.pgn.results import score_of
from ratings.formats.results.pgn.tags import TaggedGame
from ratings.words import Refusal, say

SIDES = ("white", "black")
PLAIN_VARIANTS = {"", "standard", "chess", "normal", "from position"}

_DATE_PART = re.compile(r"[0-9]+|[^\W\d]+")
_ROUND = re.compile(r"(?:r[a-z]*\.? ?)?([0-9]{1,4})(?![0-9])", re.IGNORECASE)
_COMPUTER = re.compile(r"\((?:computer|engine|bot)\)", re.IGNORECASE)


class EventGames:
    def __init__(self, name: str) -> None:
        self.event = Event("pgn", name)
        self._people: dict[str, dict[str, int]] = {}
        """By name, then by FIDE id, which tells namesakes apart."""
        self._dates: list[str] = []
        self._open_lines: list[int] = []
        self._seen: set[tuple[int, int, str, str]] = set()
        self._repeat_lines: list[int] = []
        self._first_day = ""
        self._hints = CategoryHints()
        self._lines_without_moves: list[int] = []
        self._has_moves = False

    def add(self, game: TaggedGame) -> None:
        moves = read_moves(game.opening, game["fen"])
        if not self.event.entrants:
            self.event.place, self._first_day = game["site"], game["eventdate"]
            system = "league" if game["whiteteam"] else fields.system_of(game["eventtype"])
            self.event.system = system
        self._hints.add(game, moves)
        self._has_moves |= moves.plies > 1
        if game.fault:
            self.event.error(*game.fault)
        elif missing := [tag for tag in SIDES if tag not in game.tags]:
            cause = say(
                "This game has no {tag} tag. Add it or, if the file is cut off, export it again.",
                tag=missing[0].title(),
            )
            self.event.error(cause, game.line)
        else:
            try:
                self._add_game(game, moves)
            except Refusal as refusal:
                self.event.error(refusal.cause, game.line)

    def finish(self, is_named_pdn: bool) -> Event:
        event = self.event
        column = DateColumn(lambda: self._dates, event.findings)
        for pairing, text in zip(event.pairings, self._dates, strict=True):
            pairing.day = self._day(column, text, pairing.line)
        if not any(pairing.day for pairing in event.pairings):
            event.start = self._day(column, self._first_day, None)
        warn_of_undated_games(event, [pairing for pairing in event.pairings if not pairing.day])
        # Among games that have moves, a result without them may be a forfeit.
        if self._has_moves and self._lines_without_moves:
            cause = say(
                "Some games have a result but no moves ({count} in all), and are rated. "
                "If one was a forfeit, write 1-0F or 0-1F.",
                count=len(self._lines_without_moves),
            )
            event.warn(cause, self._lines_without_moves[0])
        warn_of_open_games(event, len(self._open_lines), min(self._open_lines, default=None))
        if self._repeat_lines:
            cause = say(
                "Some games have the players, colours, date and round of an earlier one "
                "({count} in all). They count as separate games: remove any that is a copy.",
                count=len(self._repeat_lines),
            )
            event.warn(cause, self._repeat_lines[0])
        self._hints.apply(event, is_named_pdn)
        return event

    def _add_game(self, game: TaggedGame, moves: Moves) -> None:
        white, black = (self._entrant(game, side) for side in SIDES)
        score = score_of(game, moves, self.event)
        round_ = int(found[1]) if (found := _ROUND.match(game["round"])) else None
        if white is None or black is None:
            self._add_bye(game, (white, black), round_, score, moves)
        elif score is None:
            self._open_lines.append(game.line)
        else:
            pairing = Pairing(white, black, *score, round_, line=game.line)
            pairing.white_rating, pairing.black_rating = (self._rating(game, s) for s in SIDES)
            self.event.pairings.append(pairing)
            self._dates.append(day := _date_text(game["date"], game["utcdate"]))
            if (key := (white, black, day, game["round"])) in self._seen:
                self._repeat_lines.append(game.line)
            self._seen.add(key)
            if score.played and not moves.plies:
                self._lines_without_moves.append(game.line)
            self._check_variant(game, moves)

    def _add_bye(
        self,
        game: TaggedGame,
        sides: tuple[int | None, int | None],
        round_: int | None,
        score: Score | None,
        moves: Moves,
    ) -> None:
        dummies = {game[side].lower() for side, at in zip(SIDES, sides, strict=True) if at is None}
        # A real player can have a name such as “Vrij”, and then the game has moves.
        if score and (dummies == {""} or (moves.plies > 1 and "bye" not in dummies)):
            cause = say("This game lacks a player's name, and is left out. Fill in the name.")
            self.event.warn(cause, game.line)
            return
        for side, entrant in enumerate(sides):
            if entrant is not None and score:
                self.event.byes.append(Bye(entrant, round_, score[side]))

    def _entrant(self, game: TaggedGame, side: str) -> int | None:
        name, fide_id = game[side], fields.id_of(game[f"{side}fideid"])
        namesakes = self._people.get(key := _person_key(name), {})
        if fide_id in namesakes:
            return namesakes[fide_id]
        if name and len(namesakes) == 1 and (not fide_id or "" in namesakes):
            (index,) = namesakes.values()
            if fide_id:
                self._people[key] = {fide_id: index}
                self.event.entrants[index].fide_id = fide_id
            return index
        entrant = Entrant(name, fide_id=fide_id, club=game[f"{side}team"], line=game.line)
        if fields.is_dummy(entrant):
            return None
        entrant.team = entrant.club
        entrant.unsure_id = fields.id_of(game[f"{side}fmjdid"])
        entrant.title = fields.title_of(game[f"{side}title"])
        if game[f"{side}type"].lower() == "program" or _COMPUTER.search(name):
            cause = say(
                "{name} seems to be a computer. Remove its games unless they are to be rated.",
                name=name,
            )
            self.event.warn(cause, game.line)
        self._people.setdefault(key, {})[fide_id] = len(self.event.entrants)
        self.event.entrants.append(entrant)
        return len(self.event.entrants) - 1

    def _rating(self, game: TaggedGame, side: str) -> int | None:
        return fields.rating_of(game[f"{side}elo"] or game[f"{side}rating"], self.event, game.line)

    def _check_variant(self, game: TaggedGame, moves: Moves) -> None:
        position = game["fen"] if moves.game == "chess" or "/" in game["fen"] else ""
        if game["variant"].lower() not in PLAIN_VARIANTS or is_set_up(position):
            cause = say(
                "This game is a variant, or starts from a set position. "
                "Remove it unless it is to be rated."
            )
            self.event.warn(cause, game.line)

    def _day(self, column: DateColumn, text: str, line: int | None) -> date | None:
        try:
            return column.read(text, line) if _names_a_day(text) else None
        except Refusal as refusal:
            self.event.error(refusal.cause, line)
            return None


@lru_cache(maxsize=4096)
def _names_a_day(text: str) -> bool:
    """Tell whether more is meant than a year, season or month, such as “1987.” or “May 1987”."""
    parts = [part for part in _DATE_PART.findall(text) if part.strip("0xX")]
    if "?" in text or not parts:
        return False
    return len(parts) > 2 or not any(len(part) == 4 and part.isdigit() for part in parts)


@lru_cache(maxsize=4096)
def _date_text(local: str, utc: str) -> str:
    return utc if utc and (not local or "?" in local) else local


@lru_cache(maxsize=65536)
def _person_key(name: str) -> str:
    """Drop case, punctuation and Latin accents. Unlike `fold`, keep other scripts as they are."""
    letters = re.sub(
        r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", name.casefold())
    )
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", letters)))
