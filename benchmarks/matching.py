"""How many members are linked with no question, and how many wrongly.

python -m benchmarks.matching [SCALE]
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
STRANGERS = 0.05
"""The share of entrants who are not members, and so must not be linked."""
FILES = {
    "id, name, birth year and rating": (),
    "name, birth year and rating": ("unsure_id",),
    "id and name": ("birth_year", "rating"),
}


class Trial:
    def __init__(self, scale: float, seed: int = SEED) -> None:
        self.random = Random(seed)
        members, entrants = max(200, round(MEMBERS * scale)), max(100, round(ENTRANTS * scale))
        strangers = round(entrants * STRANGERS)
        self.names = Names(self.random, members)
        people = invent_people(self.random, self.names, members + strangers)
        self.members, self.strangers = people[:members], people[members:]
        self.playing = self.random.sample(self.members, entrants - strangers)

    def entrants(self, without: tuple[str, ...] = ()) -> list[Entrant]:
        """The members who play, and then the strangers, who have no id."""
        own = [replace(as_entrant(self.random, m), unsure_id=m.member_id) for m in self.playing]
        entrants = [*own, *(as_entrant(self.random, person) for person in self.strangers)]
        blank: dict[str, Any] = {name: getattr(Entrant(), name) for name in without}
        return [misspell(self.random, self.names, replace(each, **blank)) for each in entrants]

    def run(self) -> list[dict[str, Any]]:
        return [self._score(kind, self.entrants(without)) for kind, without in FILES.items()]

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
            "doubts": len(found.doubts),
            "members_taken_for_guests": sum(match.decision == "guest" for match in own),
        }


def measure(scale: float) -> list[dict[str, Any]]:
    trial = Trial(scale)
    with scratch_federation(trial.members):
        return trial.run()


if __name__ == "__main__":
    for line in measure(float(sys.argv[1]) if len(sys.argv) > 1 else 1):
        print(json.dumps(line))
