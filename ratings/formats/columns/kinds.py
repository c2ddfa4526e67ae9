"""The kinds of table, the roles that their columns can have, and the other choices."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

from ratings.formats.parsing import headings
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.words import N_, Message, say

ROLE_LABELS = {
    "date": N_("Date"),
    "white": N_("White"),
    "black": N_("Black"),
    "home": N_("First player (colour unknown)"),
    "away": N_("Second player (colour unknown)"),
    "result": N_("Result"),
    "winner": N_("Winner"),
    "loser": N_("Loser"),
    "white_score": N_("Score of White or the first player"),
    "black_score": N_("Score of Black or the second player"),
    "white_id": N_("Id of White or the first player"),
    "black_id": N_("Id of Black or the second player"),
    "white_fide_id": N_("FIDE id of White or the first player"),
    "black_fide_id": N_("FIDE id of Black or the second player"),
    "white_rating": N_("Rating of White or the first player"),
    "black_rating": N_("Rating of Black or the second player"),
    "white_first_name": N_("First name of White or the first player"),
    "black_first_name": N_("First name of Black or the second player"),
    "draw": N_("Whether it was a draw"),
    "round": N_("Round"),
    "tournament": N_("Tournament"),
    "game": N_("Number or name of the game"),
    "table": N_("Number of the table"),
    "player": N_("Player"),
    "player_id": N_("Id of the player"),
    "finisher": N_("Player, in order of finishing"),
    "place": N_("Place in the game"),
    "score": N_("Score"),
    "id": N_("Member id"),
    "name": N_("Name"),
    "last_name": N_("Surname"),
    "first_name": N_("First name"),
    "name_prefix": N_("Prefix of the surname"),
    "club": N_("Club"),
    "member_from": N_("Member from"),
    "member_until": N_("Member until"),
    "birth_year": N_("Year or date of birth"),
    "sex": N_("Sex"),
    "federation": N_("Federation"),
    "title": N_("Title"),
    "rating": N_("Rating on this list"),
    "games": N_("Number of games"),
    "rating_class": N_("Class"),
    "status": N_("Status"),
    "peak_rating": N_("Highest rating"),
    "last_played": N_("Last played"),
    "fide_id": N_("FIDE id"),
    "fide_rating": N_("FIDE rating"),
    "national_rating": N_("Rating in another country"),
    "standard_rating": N_("Standard rating"),
    "opponents_total": N_("Total of the opponents' ratings"),
    "points": N_("Points"),
    "state": N_("State that the rules carry forward"),
    "deviation": N_("Deviation"),
    "volatility": N_("Volatility"),
    "exact_rating": N_("Rating before rounding"),
    "reason": N_("Reason"),
    "moment": N_("Before or after the games"),
    "number": N_("Club number"),
    "town": N_("Town"),
    "region": N_("Region"),
}
MEANINGS = {
    "1-0": N_("White or the first player wins"),
    "1/2-1/2": N_("A draw"),
    "0-1": N_("Black or the second player wins"),
    "1-0F": N_("White or the first player wins by forfeit"),
    "0-1F": N_("Black or the second player wins by forfeit"),
    "0-0": N_("Both lose by forfeit"),
    "*": N_("No result: leave the game out"),
}
DATE_ORDERS = {
    "dmy": N_("Day first: 31/03/25"),
    "mdy": N_("Month first: 03/31/25"),
    "ymd": N_("Year first: 25/03/31"),
}
WINS = {"highest": N_("The highest score wins"), "lowest": N_("The lowest score wins")}


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    headings: headings.Headings
    roles: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]
    """The table needs one role of each group. The first is the usual one."""
    repeated: frozenset[str] = frozenset()
    """The roles that several columns may have."""

    def missing(self, roles: Set[str]) -> list[str]:
        return list(dict.fromkeys(group[0] for group in self.needs if roles.isdisjoint(group)))

    def suffices(self, roles: Set[str]) -> bool:
        return not self.missing(roles)


def _by_player(name: str, label: str, outcome: str) -> Kind:
    roles = ("date", "game", "player", outcome, "player_id", "round", "table", "tournament")
    needs = (("game", "table", "round", "date"), ("player", "player_id"), (outcome,))
    return Kind(name, label, {role: headings.PLACINGS[role] for role in roles}, roles, needs)


_SEATS = ("player", "winner", "score", "loser", "finisher")
_KINDS = (
    Kind(
        "games",
        N_("A row for each game between two players"),
        headings.GAMES,
        tuple(dict.fromkeys(("date", "white", "black", "result", "home", "away", *headings.GAMES))),
        (
            ("white", "home", "white_id", "white_fide_id"),
            ("black", "away", "black_id", "black_fide_id"),
            ("result", "white_score", "winner"),
            ("result", "black_score", "winner"),
        ),
    ),
    _by_player("placings", N_("A row for each player of a game, with their place"), "place"),
    _by_player("scores", N_("A row for each player of a game, with their score"), "score"),
    Kind(
        "winners",
        N_("A row for each game, with its players and the winner or their scores"),
        headings.WINNERS,
        ("date", *_SEATS, "draw", "round", "tournament"),
        (("player", "finisher", "loser"), ("winner", "score", "loser", "finisher")),
        frozenset(_SEATS),
    ),
    Kind(
        "members",
        N_("A row for each member"),
        headings.PLAYERS,
        tuple(headings.PLAYERS),
        (("name", "last_name"),),
    ),
    Kind(
        "adjustments",
        N_("A row for each adjustment"),
        headings.ADJUSTMENTS,
        tuple(headings.ADJUSTMENTS),
        (("id",), ("rating", "games", "rating_class"), ("reason",)),
    ),
    Kind(
        "clubs",
        N_("A row for each club"),
        headings.CLUBS,
        tuple(headings.CLUBS),
        (("number", "name", "club"),),
    ),
)
KINDS = {kind.name: kind for kind in _KINDS}
PURPOSES = {
    "results": ("games", "placings", "scores", "winners"),
    "members": ("members",),
    "adjustments": ("adjustments",),
    "clubs": ("clubs",),
}


def kinds_for(purpose: str, layout: TableLayout) -> list[Kind]:
    """Return the kinds that have all the named roles, or ask again if there is none."""
    names = [layout.kind] if layout.kind in PURPOSES[purpose] else PURPOSES[purpose]
    named = Counter(role for role, column in layout.columns if column)
    kinds = sorted((KINDS[name] for name in names), key=lambda kind: len(_unfit(kind, named)))
    if unfit := _unfit(kinds[0], named):
        if unfit[0] in kinds[0].roles:
            cause = say("Only one column can hold this: {role}.", role=role_label(unfit[0]))
        else:
            cause = say("This kind of table has no column for “{role}”.", role=unfit[0][:40])
        raise ColumnsNeeded(cause)
    return [kind for kind in kinds if not _unfit(kind, named)]


def _unfit(kind: Kind, named: Counter[str]) -> list[str]:
    return [
        role
        for role, count in named.items()
        if role not in kind.roles or (count > 1 and role not in kind.repeated)
    ]


def role_label(role: str) -> Message:
    return Message(ROLE_LABELS[role])
