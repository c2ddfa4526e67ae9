"""One event, gathered from the tags of its games."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from ratings.formats import fields
from ratings.formats.chart import warn_of_open_games
from ratings.formats.dates import DateColumn
from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.formats.pgn_tags import TaggedGame
from ratings.formats.scores import Score, is_draughts_score, read_score
from ratings.words import Refusal, say

SIDES = ("white", "black")
DRAUGHTS_TAGS = {"gametype", "whitefmjdid", "blackfmjdid", "resultformat"}
PLAIN_VARIANTS = {"", "standard", "chess", "normal", "from position"}
START_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/pppppppp/rnbqkbnr w"

_CLOSING = re.compile(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|2-0|1-1|0-2)$")
_DRAUGHTS_MOVE = re.compile(r"\b[0-9]{2}[-x][0-9]{1,2}\b")
_CHESS_MOVE = re.compile(r"\b[KQRBN]x?[a-h][1-8]|O-O|[ .][a-h][1-8] ")
_GRADED_DRAW = re.compile(
    r"1[+-]-1[+-]|11/2-1/2|1/2-11/2|1\.\d+-0\.0*[1-9]\d*|0\.0*[1-9]\d*-1\.\d+"
)
_PART_OF_A_DATE = re.compile(r".*\?.*|[0-9]{4}|[0-9]{4}[./-][0-9]{1,2}(?:[./-]00?)?")
_ROUND = re.compile(r"(?:r[a-z]*\.? ?)?([0-9]{1,4})(?![0-9])", re.IGNORECASE)
_UNPLAYED = re.compile(r"unplayed|forfeit|default|no ?show", re.IGNORECASE)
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

    def add(self, game: TaggedGame) -> None:
        self._describe(game)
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
                self._add_game(game)
            except Refusal as refusal:
                self.event.error(refusal.cause, game.line)

    def finish(self) -> Event:
        event = self.event
        column = DateColumn(lambda: self._dates, event.findings)
        for pairing, text in zip(event.pairings, self._dates, strict=True):
            pairing.day = self._day(column, text, pairing.line)
        if not any(pairing.day for pairing in event.pairings):
            event.start = self._day(column, self._first_day, None)
        warn_of_open_games(event, len(self._open_lines), min(self._open_lines, default=None))
        if self._repeat_lines:
            cause = say(
                "Some games have the players, colours, date and round of an earlier one "
                "({count} in all). They count as separate games: remove any that is a copy.",
                count=len(self._repeat_lines),
            )
            event.warn(cause, self._repeat_lines[0])
        self._take_first_ratings()
        if len(event.entrants) == 2 and len(event.pairings) > 1:
            event.system = "match"
        return event

    def _take_first_ratings(self) -> None:
        for game in self.event.pairings:
            white, black = self.event.entrants[game.white], self.event.entrants[game.black]
            white.rating = white.rating or game.white_rating
            black.rating = black.rating or game.black_rating

    def _describe(self, game: TaggedGame) -> None:
        event = self.event
        if not event.entrants:
            event.place = game["site"]
            event.time_control = game["timecontrol"]
            event.category = fields.category_of(event.time_control, game["eventtype"], event.name)
            event.speeds = (event.category,) if event.category else ()
            event.system = "league" if game["whiteteam"] else fields.system_of(game["eventtype"])
            self._first_day = game["eventdate"]
        if (
            not DRAUGHTS_TAGS.isdisjoint(game.tags)
            or (is_draughts_score(game["result"]) and not _CHESS_MOVE.search(game.ending))
            or _DRAUGHTS_MOVE.search(game.ending)
        ):
            event.format, event.category = "pdn", "draughts"

    def _add_game(self, game: TaggedGame) -> None:
        white, black = (self._entrant(game, side) for side in SIDES)
        score = self._score(game)
        round_ = int(found[1]) if (found := _ROUND.match(game["round"])) else None
        if white is None or black is None:
            self._add_bye(game, (white, black), round_, score)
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
            self._check_variant(game)

    def _add_bye(
        self,
        game: TaggedGame,
        sides: tuple[int | None, int | None],
        round_: int | None,
        score: Score | None,
    ) -> None:
        if score and not any(
            game[side] and at is None for side, at in zip(SIDES, sides, strict=True)
        ):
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

    def _score(self, game: TaggedGame) -> Score | None:
        tag = game.tags.get("result", "")
        if _GRADED_DRAW.fullmatch(tag.replace(" ", "")):
            cause = say(
                "“{text}” is a graded draw, and is read as a plain draw. "
                "Ask the rating officer if it should count otherwise.",
                text=tag,
            )
            self.event.warn(cause, game.line)
            return Score(1, 1)
        if is_draughts_score(tag) and self.event.format == "pgn":
            raise Refusal(
                say("“{text}” is not a chess result. Write 1-0, 0-1 or 1/2-1/2.", text=tag)
            )
        closing = found[0] if (found := _CLOSING.search(game.ending)) else ""
        tagged, closed = read_score(tag), read_score(closing)
        if tagged and closed and tagged[:2] != closed[:2]:
            raise Refusal(
                say(
                    "The Result tag says {tag}, but the moves end with {closing}. "
                    "Correct the one that is wrong.",
                    tag=tag,
                    closing=closing,
                )
            )
        score = tagged or closed
        if score and _UNPLAYED.match(game["termination"]):
            return score._replace(played=False)
        return score

    def _check_variant(self, game: TaggedGame) -> None:
        position = game["fen"].lower() if self.event.format == "pgn" else ""
        if game["variant"].lower() not in PLAIN_VARIANTS or (
            position and not position.startswith(START_POSITION)
        ):
            cause = say(
                "This game is a variant, or starts from a set position. "
                "Remove it unless it is to be rated."
            )
            self.event.warn(cause, game.line)

    def _day(self, column: DateColumn, text: str, line: int | None) -> date | None:
        try:
            return column.read(text, line) if text and not _PART_OF_A_DATE.fullmatch(text) else None
        except Refusal as refusal:
            self.event.error(refusal.cause, line)
            return None


@lru_cache(maxsize=4096)
def _date_text(local: str, utc: str) -> str:
    return utc if utc and (not local or "?" in local) else local


@lru_cache(maxsize=65536)
def _person_key(name: str) -> str:
    """Without case, punctuation or Latin accents. Other scripts keep every letter apart."""
    letters = re.sub(
        r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", name.casefold())
    )
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", letters)))
