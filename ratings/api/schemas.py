"""What the API answers with. Fields are only ever added."""

from datetime import date, datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from ninja import Field, Schema

T = TypeVar("T")
Past = Annotated[
    bool, Field(description="The earlier system computed it, and it is kept as it was.")
]

Deviation = Annotated[
    float | None, Field(description="How uncertain the rating is. Null under rules without one.")
]
Shown = Annotated[str | None, Field(description="The rating as pages write it: 1712 ± 60.")]


class Paged(Schema, Generic[T]):
    results: list[T]
    next: str | None = Field(description="The address of the next page, if there is one.")


class Problem(Schema):
    detail: str


class Person(Schema):
    id: str | None = Field(description="Null for a guest and for a hidden player.")
    name: str
    birth_year: int | None
    sex: str
    federation: str
    title: str
    fide_id: str


class FoundPerson(Person):
    near: bool = Field(description="The name is only similar to `q`. These come last.")


class Club(Schema):
    id: str
    name: str


class ClubDetail(Club):
    town: str
    region: str


class RatingList(Schema):
    slug: str
    name: str
    names: dict[str, str] = Field(description="The name that readers get, by language code.")
    category: str
    calendar: str
    rules: str
    official_date: date | None = Field(description="The rating date that is in force today.")
    next_date: date = Field(description="For a continuous list, today.")


class Edition(Schema):
    date: date
    edition: int
    past: Past
    current: bool = Field(description="False once a later edition has taken its place.")
    update: bool = Field(description="It brought a continuous list up to date on its own day.")
    published_at: datetime
    reason: str
    rules: str
    options: dict[str, Any]
    members: int
    games: int
    digest: str


class Figures(Schema):
    rank: int | None
    rating: int | None
    change: int | None
    games: int
    period_games: int
    rating_class: str = Field(serialization_alias="class")
    status: str
    deviation: Deviation
    shown: Shown


class Entry(Figures):
    player: Person
    club: Club | None
    selection_rank: int | None = Field(description="The rank among those whom the filters select.")


class Entries(Paged[Entry]):
    date: date
    edition: int
    past: Past


class LiveRanking(Paged[Entry]):
    date: date
    official: Literal[False] = False
    current: bool = Field(description="False while it is computed again. Ask again shortly.")
    computed_at: datetime | None = Field(description="Null, with no results, until it first is.")


class Standing(Figures):
    rating_list: str = Field(serialization_alias="list")
    date: date
    edition: int
    past: Past


class Player(Person):
    club: Club | None
    member: bool
    ratings: list[Standing] = Field(description="Official on the day asked for, or today.")


class SheetGame(Schema):
    date: date
    tournament: int
    opponent: Person
    own_rating: int | None
    opponent_rating: int | None
    opponent_deviation: int | None
    difference: int | None
    expected: float | None
    score: float | None = Field(description="A draughts win is 2. Null for a forfeit.")
    k: float | None
    change: float | None
    place: int | None = Field(description="At the table, in a board game.")
    counted: bool
    note: str


class SheetStep(Schema):
    code: str
    text: str
    reason: str


class Sheet(Schema):
    date: date
    edition: int | None = Field(description="Null for the live rating, which is unofficial.")
    past: Past
    old_rating: int | None
    new_rating: int | None
    deviation: Deviation
    shown: Shown
    games: list[SheetGame]
    steps: list[SheetStep]


class ClubMember(Schema):
    player: Person
    rating: int | None
    change: int | None
    rating_class: str | None = Field(serialization_alias="class")
    deviation: Deviation
    shown: Shown


class Tournament(Schema):
    id: int
    name: str
    category: str
    system: str
    place: str
    start: date
    end: date
    state: str


class Counting(Schema):
    rating_list: str = Field(serialization_alias="list")
    rated_on: list[date]
    past_on: list[date] = Field(description="The dates on which the earlier system rated games.")
    due_on: list[date]
    before_opening: int = Field(description="Games from before the list opened: not rated on it.")


class TournamentDetail(Tournament):
    lists: list[Counting]


class Game(Schema):
    date: date
    round: int | None
    white: Person
    black: Person
    white_score: float
    black_score: float
    played: bool
    table: int | None = Field(description="A board game is given as each pair at its table.")
    white_place: int | None
    black_place: int | None


class Finding(Schema):
    grade: str = Field(description="An `error` blocks, a `warning` needs a tick, or a `note`.")
    line: int | None
    text: str


class Doubt(Schema):
    name: str
    line: int | None
    text: str


class RemovedGame(Schema):
    players: list[str]
    day: date
    round: int | None


class Changes(Schema):
    added: int
    corrected: int
    removed: int
    removed_games: list[RemovedGame]


class Report(Schema):
    id: int
    state: str
    name: str
    players: int
    games: int
    findings: list[Finding]
    doubts: list[Doubt]
    tournament: int | None
    partial: bool | None = Field(description="Whether it is taken for a part of its tournament.")
    changes: Changes | None = Field(None, description="To the games sent before, while it is open.")
    version: str | None = Field(None, description="Names what this answer shows, for sending.")
    remark: str
    url: str = Field(description="Its page, where doubts are settled and details changed.")
