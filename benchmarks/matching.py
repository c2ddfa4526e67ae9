"""How many members are linked with no question, and how many wrongly.

python -m benchmarks.matching [SCALE [SEED]]
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from benchmarks.namesakes import (
    Names,
    as_entrant,
    invent_people,
    misspell,
    scratch_federation,
    season,
)
from ratings.formats.event import Entrant
from ratings.formats.event_json import event_to_json
from ratings.formats.members.row import MemberRow

MEMBERS, ENTRANTS, SEED = 30_000, 3_000, 1
"""The rules were tuned on this seed. Measure them on another."""
DRIFT = 40
"""How far a file's ratings are from the list's, unless it copied them from that list."""
STRANGERS = 0.05
"""The share of entrants who are not members, and so must not be linked."""
FILES = {
    "id, name, birth year and rating": ((), DRIFT),
    "name, birth year and rating": (("unsure_id",), DRIFT),
    "id and name": (("birth_year", "rating"), DRIFT),
    "name and the list's rating": (("unsure_id", "birth_year"), 0),
    "name and a rating that is up to 40 off": (("unsure_id", "birth_year"), DRIFT),
}
"""For each kind of file: the facts that it lacks, and the drift of its ratings."""


class Trial:
    def __init__(self, scale: float, seed: int = SEED) -> None:
        self.random = Random(seed)
        members, entrants = max(200, round(MEMBERS * scale)), max(100, round(ENTRANTS * scale))
        strangers = round(entrants * STRANGERS)
        self.names = Names(self.random, members)
        people = invent_people(self.random, self.names, members + strangers)
        self.members, self.strangers = people[:members], people[members:]
        self.playing = self.random.sample(self.members, entrants - strangers)

    def entrants(self, without: tuple[str, ...] = (), drift: int = DRIFT) -> list[Entrant]:
        """The members who play, and then the strangers, who have no id."""
        own = [
            replace(as_entrant(self.random, m, drift), unsure_id=m.member_id) for m in self.playing
        ]
        entrants = [*own, *(as_entrant(self.random, person, drift) for person in self.strangers)]
        blank: dict[str, Any] = {name: getattr(Entrant(), name) for name in without}
        return [misspell(self.random, self.names, replace(each, **blank)) for each in entrants]

    def run(self) -> list[dict[str, Any]]:
        return [self._score(kind, self.entrants(*how)) for kind, how in FILES.items()]

    def _score(self, kind: str, entrants: list[Entrant]) -> dict[str, Any]:
        from ratings.reports.reviewing import review_report
        from ratings.tournaments.models import Report

        event = season(self.random, entrants, rounds=1)
        draft = Report.objects.create(
            reading=event_to_json(event), start=event.start, end=event.end, category_id="standard"
        )
        found = review_report(draft)
        linked = [match.player.member_id if match.player else None for match in found.matches]
        truth: list[MemberRow] = [*self.playing, *self.strangers]
        right = sum(link == person.member_id for link, person in zip(linked, truth, strict=True))
        own = found.matches[: len(self.playing)]
        return {
            "work": f"matching by {kind}",
            "members": len(self.members),
            "entrants": len(entrants),
            "linked_percent": round(100 * right / len(self.playing), 1),
            "wrong_links": sum(map(bool, linked)) - right,
            "strangers_linked": sum(map(bool, linked[len(self.playing) :])),
            "doubts": len(found.doubts),
            "members_taken_for_guests": sum(match.decision == "guest" for match in own),
        }


def measure(scale: float, seed: int = SEED) -> list[dict[str, Any]]:
    trial = Trial(scale, seed)
    with scratch_federation(trial.members):
        return trial.run()


if __name__ == "__main__":
    for line in measure(float(sys.argv[1]) if len(sys.argv) > 1 else 1, *map(int, sys.argv[2:3])):
        print(json.dumps(line))
