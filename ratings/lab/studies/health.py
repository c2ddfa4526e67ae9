"""The health of a list, as it was published."""

from datetime import date

from ratings.lab.ages import age_groups
from ratings.lab.document import Document
from ratings.lab.drift import Level, PointsAdded
from ratings.lab.expectation import GroupTally, Sides
from ratings.lab.past import Past, Progress, no_progress
from ratings.lab.studies.levels import drift_section, floor_section, points_section
from ratings.lab.studies.scoring import ages_section, clubs_section, unlikely_section
from ratings.lab.unlikely import Screening


def study_health(past: Past, start: date = date.min, progress: Progress = no_progress) -> Document:
    levels, added, imported = [], [], False
    ages, clubs, screening = GroupTally(), GroupTally(), Screening()
    for rated, _ in past.replay(start=start, progress=progress):
        read, sides = rated.inputs, Sides.of(rated)
        levels.append(Level.of(rated))
        ages.add(sides, read.players, age_groups(past.birth_years(read.players), rated.date))
        clubs.add(sides, read.players, read.clubs)
        screening.add(rated, sides)
        imported |= rated.imported
        if not (read.is_opening or rated.imported):
            added.append(PointsAdded.of(rated))
    return Document(
        [
            drift_section(levels),
            points_section(added, imported),
            floor_section(levels, read.rules),
            ages_section(ages.scores()),
            clubs_section(clubs.scores()),
            unlikely_section(screening),
        ]
    )
