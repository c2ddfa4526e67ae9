"""Our list beside the one that the old system published, and the options that explain the gap."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ratings.base.bulk import batches, fetch_batches
from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, UNKNOWN_GAMES, Flags
from ratings.engine.options import describe_options
from ratings.engine.rule_set import RuleSet
from ratings.formats.members.row import MemberRow
from ratings.lab.document import PLAYER, Column, Document, Section, StudyTable
from ratings.lab.past import Past, Progress, no_progress
from ratings.lab.replaying import Rated
from ratings.lab.studies.options import switched_value, trials_in_words
from ratings.lab.switching import Trial, explanations, siblings, switched, try_switches
from ratings.lists.compute.fetching import locate
from ratings.lists.periods import games_before_opening
from ratings.players.merged_records import final_merges
from ratings.players.models import Player
from ratings.words import Message, Refusal, say

TRIALS_AT_ONCE = 8
"""Each holds a whole list in memory."""
USUAL_PASSES = 6


@dataclass(frozen=True)
class OldList:
    """The old system's figures, for the players who have a row on our list."""

    rows: Numbers
    rating: Numbers
    games: Numbers
    strangers: list[int]
    """The file's lines whose id we do not have."""

    @classmethod
    def of(cls, members: Sequence[MemberRow], players: Numbers) -> "OldList":
        stored = fetch_batches(Player.objects.values_list("member_id", "id"))
        keys, merges = {text: key for batch in stored for text, key in batch}, final_merges()
        wanted = np.array([keys.get(each.member_id, 0) for each in members], np.int32)
        # A merged record stands for its survivor, unless the list or the file has that too.
        named = set(wanted.tolist())
        for at in np.flatnonzero(~locate(players, wanted)[1]):
            if (survivor := merges.get(int(wanted[at]), 0)) not in named:
                wanted[at] = survivor
        rows, found = locate(players, wanted)
        ratings = np.array([each.rating or NO_RATING for each in members])
        games = np.array([UNKNOWN_GAMES if each.games is None else each.games for each in members])
        strangers = [members[at].line or at + 1 for at in np.flatnonzero(~found).tolist()]
        return cls(rows[found], ratings[found], games[found], strangers)

    def agree_with(self, ours: Rated) -> Flags:
        games = ours.outcome.after.games[self.rows]
        same_games = (games == self.games) | (self.games == UNKNOWN_GAMES)
        return (ours.ratings[self.rows] == self.rating) & same_games


def study_moving_in(
    past: Past, members: Sequence[MemberRow], progress: Progress = no_progress
) -> Document:
    """Compare our list with the old system's, which is of the last date of `past`."""
    [(ours, _)] = deque(past.replay(), 1)
    theirs, rules, passes = OldList.of(members, ours.inputs.players), ours.inputs.rules, 0
    if not len(theirs.rows):
        raise Refusal(say("No id in this file is on our list. Import the members first."))

    def agreement(trials: Sequence[Trial]) -> list[Flags]:
        nonlocal passes
        right: list[Flags] = []
        for batch in batches(trials, TRIALS_AT_ONCE):
            passes += 1
            progress(passes, max(USUAL_PASSES, passes + 1))
            [(_, tried)] = deque(past.replay([switched(rules, trial) for trial in batch]), 1)
            right += map(theirs.agree_with, tried)
        return right

    agrees = theirs.agree_with(ours)
    if agrees.all():
        finding = say("All players agree with the old system: {players}.", players=len(agrees))
        return Document([Section(say("The result"), [finding]), *_missing(ours, theirs)])
    tried = try_switches(rules, agrees, agreement)
    why = {player: explanations(tried, player) for player in np.flatnonzero(~agrees).tolist()}
    options = [_options(ours, agrees, tried, why)] if tried else []
    result, players = _result(ours, agrees, tried, why), _players(ours, theirs, why)
    result.findings += _games_left_out(past)
    return Document([result, *options, *_missing(ours, theirs), players])


def _games_left_out(past: Past) -> list[Message]:
    """Point to late reports, which the old system may have rated after the opening date."""
    if not past.editions:
        return []
    count = games_before_opening(past.editions[0].rating_date.rating_list).count_played()
    cause = say(
        "Games from before the opening are not rated here: {count}. If the old system rated them "
        "late, choose them under “Games before the opening”, and compare again.",
        count=count,
    )
    return [cause] if count else []


def _result(
    ours: Rated, agrees: Flags, tried: Mapping[Trial, Flags], why: Mapping[int, list[Trial]]
) -> Section:
    sizes = [len(trials[0]) if trials else 0 for trials in why.values()]
    findings = [
        say(
            "Players who differ in rating or game count: {differ} of {players}.",
            differ=len(why),
            players=len(agrees),
        ),
        say(
            "Explained by one option: {one}. Only by several at once: {several}. "
            "Unexplained: {none}.",
            one=sizes.count(1),
            several=sum(size > 1 for size in sizes),
            none=sizes.count(0),
        ),
    ]
    for name, trial in siblings(ours.inputs.rules).items():
        if left := int((~tried[trial]).sum()):
            findings.append(say("Under {rules}, those who differ: {left}.", rules=name, left=left))
        else:
            findings.append(say("Under {rules}, every player agrees.", rules=name))
    if tried:
        findings.append(_advice(ours.inputs.rules, agrees, tried))
    note = say(
        "Where no option explains a player, compare their sheet with the old system's: look for "
        "a missing game, a game in another period, or another opening rating."
    )
    return Section(say("The result"), findings, notes=[note] if 0 in sizes else [])


def _advice(rules: RuleSet, agrees: Flags, tried: Mapping[Trial, Flags]) -> Message:
    best = max(tried, key=lambda trial: (tried[trial].sum(), -len(trial)))
    if tried[best].sum() <= agrees.sum():
        return say(
            "No switch makes more players agree than now. Where one explains a player, that is "
            "probably chance."
        )
    return say(
        "The closest to the old system is {options}. Players who then differ: {left}.",
        options=trials_in_words(rules, [best]),
        left=int((~tried[best]).sum()),
    )


def _options(
    ours: Rated, agrees: Flags, tried: Mapping[Trial, Flags], why: Mapping[int, list[Trial]]
) -> Section:
    labels = {info.key: Message(info.label) for info in describe_options(ours.inputs.rules)}
    jointly = Counter(
        switch for trials in why.values() for switch in {s for t in trials if t[1:] for s in t}
    )
    alone = {trial[0]: right for trial, right in tried.items() if len(trial) == 1}
    rows = [
        (
            *(labels[s.key], switched_value(ours.inputs.rules, s)),
            *((right & ~agrees).sum(), jointly[s], (agrees & ~right).sum()),
        )
        for s, right in alone.items()
    ]
    columns = [
        Column("option", say("Option"), "text"),
        Column("switch", say("Switched to"), "text"),
        Column("explains", say("Explains")),
        Column("explains_with_others", say("With others")),
        Column("spoils", say("Spoils")),
    ]
    note = say(
        "Each option was switched for the whole history. It explains the players who then agree, "
        "alone or only with other options. It spoils those who agreed before and no longer do."
    )
    table = StudyTable("options", columns, sorted(rows, key=lambda row: row[4] - row[3] - row[2]))
    return Section(say("The options"), tables=[table], notes=[note])


def _players(ours: Rated, theirs: OldList, why: Mapping[int, list[Trial]]) -> Section:
    in_words = cache(partial(trials_in_words, ours.inputs.rules))
    columns = [
        PLAYER,
        Column("rating", say("Our rating")),
        Column("old_rating", say("Theirs")),
        Column("games", say("Our games")),
        Column("old_games", say("Theirs")),
        Column("explained_by", say("Explained by"), "text"),
    ]
    rows = [
        (
            ours.inputs.players[row := theirs.rows[at]],
            ours.ratings[row] or None,
            theirs.rating[at] or None,
            ours.outcome.after.games[row],
            None if theirs.games[at] == UNKNOWN_GAMES else theirs.games[at],
            in_words(tuple(why[at])) if why[at] else say("unexplained"),
        )
        for at in sorted(why, key=lambda at: -len(why[at][0]) if why[at] else -np.inf)
    ]
    note = say("Options joined by + are needed together. Of those parted by |, any one will do.")
    table = StudyTable("differences", columns, rows)
    return Section(say("Players who differ"), tables=[table], notes=[note])


def _missing(ours: Rated, theirs: OldList) -> list[Section]:
    section = Section(say("On one list only"))
    absent = ours.inputs.period.facts.member & (ours.ratings != NO_RATING)
    absent[theirs.rows] = False
    if absent.any():
        count = int(absent.sum())
        section.findings.append(say("Rated members who are not in the file: {count}.", count=count))
        rows = list(zip(ours.inputs.players[absent], ours.ratings[absent], strict=True))
        columns = [PLAYER, Column("rating", say("Our rating"))]
        section.tables.append(StudyTable("only_ours", columns, rows, shown=10))
    if lines := theirs.strangers:
        section.findings.append(
            say("Lines of the file whose id is not on our list: {count}.", count=len(lines))
        )
        columns = [Column("line", say("Line of the file"), "text")]
        section.tables.append(StudyTable("only_theirs", columns, [[at] for at in lines], shown=10))
    return [section] if section.findings else []
