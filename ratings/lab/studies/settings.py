"""The report of a search for better settings."""

from dataclasses import replace
from math import log

from ratings.engine.options import COMMON, describe_options, options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.lab.document import GAMES, Column, Document, Section, StudyTable
from ratings.lab.models import Study
from ratings.lab.search.judging import FOUND, NAMES, STARTING, WORTH_A_CHANGE, Judged
from ratings.lab.studies.options import option_row
from ratings.lab.studies.prediction import (
    DIFFERENCE_COLUMNS,
    FAVOURITES,
    LOG_LOSS,
    MEANING,
    RULES,
    interval_note,
)
from ratings.words import say


def study_search(judged: Judged) -> Document:
    sections = [
        _settings(judged),
        _scores(judged),
        judged.effects.ages_section(proposal=FOUND),
        judged.effects.level_section(proposal=FOUND),
    ]
    rules = judged.found.rules
    details = {"rules": rules.name, "options": options_of(rules), "advised": judged.worth_a_change}
    return Document(sections, details=details)


def rules_found(study: Study, usual: RuleSet) -> RuleSet:
    """Return a search's result, with the classes and inactivity of the `usual` rules."""
    found = make_rules(study.details["rules"], study.details["options"])
    return replace(found, **{key: getattr(usual, key) for key in COMMON})


def _settings(judged: Judged) -> Section:
    found = {info.key: info for info in describe_options(judged.found.rules)}
    columns = [
        Column("option", say("Option"), "text"),
        Column("before", NAMES[STARTING], "text"),
        Column("found", NAMES[FOUND], "text"),
    ]
    rows = [option_row(info, found[info.key]) for info in judged.options]
    return Section(
        say("What the search found"),
        judged.verdicts(),
        tables=[StudyTable("options", columns, rows)],
        notes=[*judged.method(), *judged.effects.caveats()],
    )


def _scores(judged: Judged) -> Section:
    forecasts = judged.forecasts
    lead = Column("lead_for_75", say("Lead in rating that scores 75 in 100"))
    rows = [
        (
            *(name, len(forecasts), forecasts.log_losses(at).mean(), forecasts.favourites_won(at)),
            log(3) / slope if slope else None,
        )
        for at, (name, slope) in enumerate(zip(NAMES, judged.slopes, strict=True))
    ]
    tables = [StudyTable("scores", [RULES, GAMES, LOG_LOSS, FAVOURITES, lead], rows)]
    notes = [
        say(
            "Each period is predicted from the list before it, over the same games for all. The "
            "lead was fitted on the earlier lists, so that only the ratings are judged. A gain "
            "matters from {gain} on.",
            gain=WORTH_A_CHANGE,
        )
    ]
    if gains := [(NAMES[at], *each) for at, each in enumerate(judged.intervals) if each]:
        columns = [Column("against", say("Against"), "text"), *DIFFERENCE_COLUMNS]
        tables.append(
            StudyTable("differences", columns, gains, say("Log loss of the settings found"))
        )
        notes.append(interval_note(forecasts))
    return Section(say("How well they predict the later lists"), [MEANING], [], tables, notes)
