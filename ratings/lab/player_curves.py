"""One player's ratings under each of a replay's rules."""

from dataclasses import replace
from datetime import date

import numpy as np

from ratings.lab.document import Column, Section, chart_and_table
from ratings.lab.models import Study
from ratings.lab.storing import arrays_of
from ratings.words import Message, say


def curve_section(study: Study, player: int) -> Section:
    heading, arrays = say("Rating under each set of rules"), arrays_of(study)
    ratings = arrays["curves"][:, :, np.flatnonzero(arrays["players"] == player)]
    if not ratings.any():
        return Section(heading, [say("This player has no rating on any list of this replay.")])
    names = map(Message.from_json, study.details["names"])
    rows = [
        (date.fromisoformat(day), *(rating or None for rating in own))
        for day, own in zip(study.details["dates"], ratings[:, :, 0].tolist(), strict=True)
    ]
    columns = [Column(str(name), name) for name in names]
    chart, table = chart_and_table("curve", say("Rating"), columns, rows)
    return Section(heading, charts=[chart], tables=[replace(table, shown=len(rows))])
