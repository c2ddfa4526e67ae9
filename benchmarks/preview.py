"""From the bytes of a league's season to its preview, among 30,000 known players.

python -m benchmarks.preview [FILE]

With a file, most of its entrants are made members first.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from typing import Any

if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from benchmarks.matching import FILES, Trial
from benchmarks.namesakes import scratch_federation, season
from ratings.formats.exports.trf import write_trf
from ratings.formats.members.row import MemberRow
from ratings.formats.results.reading import read_results

ROUNDS = 11
SEASON = 3_037 / 3_000


def measure(scale: float) -> list[dict[str, Any]]:
    trial = Trial(scale * SEASON)
    files = {
        f"preview of a season, by {kind}": write_trf(
            season(trial.random, trial.entrants(*how), ROUNDS)
        )
        for kind, how in list(FILES.items())[:2]
    }
    with scratch_federation(trial.members):
        return [_time(work, content, len(trial.members)) for work, content in files.items()]


def measure_file(path: Path) -> list[dict[str, Any]]:
    content, random = path.read_bytes(), Random(1)
    own = [
        MemberRow(
            f"F{number}",
            entrant.name,
            birth_year=entrant.birth_year,
            fide_id=entrant.fide_id or entrant.unsure_id,
            rating=entrant.rating,
            games=100 if entrant.rating else 0,
        )
        for number, entrant in enumerate(read_results(content, path.name)[0].entrants)
        if entrant.name and random.random() < 0.9
    ]
    members = own + Trial(1).members[len(own) :]
    with scratch_federation(members):
        return [_time(f"preview of {path.name}", content, len(members))]


def _time(work: str, content: bytes, members: int) -> dict[str, Any]:
    from ratings.base.models import Upload
    from ratings.reports.previewing import preview
    from ratings.reports.receiving import receive_upload

    cpu, wall = time.process_time(), time.perf_counter()
    found = preview(receive_upload(Upload.store("season", content), None)[0])
    found.refuse_errors()
    return {
        "work": work,
        "members": members,
        "entrants": len(found.matches),
        "games": len(found.event.pairings),
        "doubts": len(found.doubts),
        "estimates": len(found.outlooks[0].changes),
        "cpu_seconds": round(time.process_time() - cpu, 2),
        "seconds": round(time.perf_counter() - wall, 2),
    }


if __name__ == "__main__":
    for line in measure_file(Path(sys.argv[1])) if len(sys.argv) > 1 else measure(1):
        print(json.dumps(line))
