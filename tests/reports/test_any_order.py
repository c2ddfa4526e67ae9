"""Two organisers and the desk act on one tournament in any order, beside a dictionary model."""

from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ratings.base.models import Upload
from ratings.lists.publish.publishing import publish
from ratings.players.models import Club
from ratings.reports.accepting import accept_report
from ratings.reports.correcting import latest_correction
from ratings.reports.receiving import receive_upload
from ratings.reports.returning import return_report
from ratings.reports.reviewing import review_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import taking_back, withdraw_report
from ratings.tournaments.models import Game, Report
from ratings.tournaments.models.report import TYPED_FILE
from ratings.words import Refusal
from tests.builders import JULY, OPENING, member, open_with, there_since, tournament
from tests.reports.sending import organiser, table

pytestmark = pytest.mark.slow

# A game is its day, round, white and black. Its value is white's half points.
IN_FILES = [
    ("2024-02-03", 1, "1", "2"),
    ("2024-02-03", 1, "3", "4"),
    ("2024-02-10", 2, "4", "1"),
    ("2024-02-10", 2, "2", "Ann Visitor"),
    ("2024-02-17", 3, "2", "1"),
]
TYPED = [("2024-02-20", None, "5", "6"), ("2024-02-20", None, "7", "Bob Visitor")]
RESULTS = {2: "1-0", 1: "1/2-1/2", 0: "0-1"}
REMOVED = None
SENDERS = st.sampled_from([0, 1])


def results(games):
    return st.dictionaries(st.sampled_from(games), st.sampled_from([2, 0, 1]), min_size=1)


@dataclass
class Sent:
    report: Report
    says: dict
    """For each game that it gives or removes, the result or REMOVED."""
    is_typed: bool
    state: str = "waiting"


def replay(reports):
    games = {}
    for each in reports:
        games |= each.says
    return {game: result for game, result in games.items() if result is not REMOVED}


def counts(before, after):
    """How many games were added, corrected and removed."""
    corrected = [game for game in before.keys() & after.keys() if before[game] != after[game]]
    return len(after.keys() - before.keys()), len(corrected), len(before.keys() - after.keys())


def on_record():
    return sorted(
        (
            (str(game.day), game.round or 0, _who(game.white), _who(game.black), game.white_score)
            for game in Game.objects.valid().select_related("white__player", "black__player")
        ),
    )


def _who(participant):
    return participant.player.member_id if participant.player else participant.name


class League(RuleBasedStateMachine):
    def __init__(self, national, organisers, league):
        super().__init__()
        self.national, self.organisers, self.league = national, organisers, league
        self.savepoint = transaction.savepoint()
        self.sent = []
        """In the order sent."""
        self.rated = None
        self.accepted_before_publishing = []

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def having(self, *states):
        return [each for each in self.sent if each.state in states]

    def record(self):
        return replay(self.having("accepted"))

    def expected(self):
        return replay(self.having("accepted", "waiting"))

    def is_covered(self, one):
        """Whether later reports that count give or remove all its games."""
        later = self.sent[self.sent.index(one) + 1 :]
        states = ("accepted",) if one.state == "accepted" else ("accepted", "waiting")
        return one.says.keys() <= {g for e in later if e.state in states for g in e.says}

    def open_ones(self, state):
        stored = dict(Report.objects.values_list("pk", "state"))
        return [each for each in self.having(state) if stored[each.report.pk] == state]

    def upload(self, sender, games, name="League.csv", **details):
        rows = (
            f"League,{day},{round_ or ''},{white},{black},{RESULTS[result]}"
            for (day, round_, white, black), result in games.items()
        )
        content = table(*rows, header="tournament,date,round,white,black,result")
        sender = self.organisers[sender]
        (draft,) = receive_upload(
            Upload.store(name, content, sender), sender, tournament=self.league, **details
        )
        return draft

    def send(self, new, sender):
        """The preview must count what the report does to the record and all that waits."""
        review, before = review_report(new.report), self.expected()
        after = replay([*self.having("accepted", "waiting"), new])
        assert review.counts == counts(before, after)
        if review.errors:
            assert (before, self.record()) == (after, replay([*self.having("accepted"), new]))
            return
        assert not (review.is_clean and before.keys() - after.keys())
        assert send_report(
            new.report, self.organisers[sender], ticked=True, seen=review.fingerprint
        )
        new.state = "accepted" if new.report.state == "accepted" else "waiting"
        self.sent = [*(each for each in self.sent if each is not new), new]

    @rule(
        sender=SENDERS,
        games=results(IN_FILES),
        partial=st.sampled_from([True, False, None]),
    )
    def send_a_file(self, sender, games, partial):
        draft = self.upload(sender, games, partial=partial)
        if partial is None:
            partial = review_report(draft).version.partial
            lacks_a_round = {g[1] for g in self.expected()} - {g[1] for g in games}
            assert partial or not lacks_a_round
        lacking = {} if partial else dict.fromkeys(self.expected(), REMOVED)
        self.send(Sent(draft, lacking | games, is_typed=False), sender)

    @rule(sender=SENDERS, games=results(TYPED))
    def type_in(self, sender, games):
        self.send(Sent(self.upload(sender, games, TYPED_FILE), games, is_typed=True), sender)

    def correctable(self):
        open_ones = (self.open_ones(state) for state in ("waiting", "returned", "accepted"))
        return [
            each
            for some in open_ones
            for each in some
            if each.is_typed and latest_correction(each.report) == each.report
        ]

    @precondition(correctable)
    @rule(data=st.data(), sender=SENDERS, games=results(TYPED))
    def correct_what_was_typed(self, data, sender, games):
        old = data.draw(st.sampled_from(self.correctable()))
        draft = self.upload(sender, games, TYPED_FILE, instead=old.report)
        lacking = dict.fromkeys(old.says.keys() & self.expected().keys(), REMOVED)
        self.send(Sent(draft, lacking | games, is_typed=True), sender)

    @precondition(lambda self: self.open_ones("waiting"))
    @rule(data=st.data())
    def accept(self, data):
        one, before = data.draw(st.sampled_from(self.open_ones("waiting"))), self.record()
        review = review_report(Report.objects.get(pk=one.report.pk))
        assert accept_report(one.report, None, seen=review.fingerprint)
        assert not accept_report(one.report, None, seen=review.fingerprint)
        one.state = "accepted"
        assert review.effect_counts == counts(before, self.record())

    @precondition(lambda self: self.open_ones("waiting"))
    @rule(data=st.data())
    def send_back(self, data):
        one, before = data.draw(st.sampled_from(self.open_ones("waiting"))), self.expected()
        taken = taking_back(Report.objects.get(pk=one.report.pk))
        assert return_report(one.report, "Check it.", None, seen=taken.fingerprint)
        one.state = "returned"
        assert taken.difference.counts == counts(before, self.expected())

    @precondition(lambda self: self.open_ones("returned"))
    @rule(data=st.data(), sender=SENDERS)
    def send_again(self, data, sender):
        one = data.draw(st.sampled_from(self.open_ones("returned")))
        one.report = Report.objects.get(pk=one.report.pk)
        self.send(one, sender)

    @precondition(lambda self: self.having("waiting", "returned", "accepted"))
    @rule(data=st.data())
    def withdraw(self, data):
        one = data.draw(st.sampled_from(self.having("waiting", "returned", "accepted")))
        games = self.record if one.state == "accepted" else self.expected
        before, taken = games(), taking_back(Report.objects.get(pk=one.report.pk))
        if taken.obstacle:
            assert one in self.accepted_before_publishing
            assert one.says.keys() & self.rated
            with pytest.raises(Refusal, match="has been rated"):
                withdraw_report(one.report, None)
            return
        assert withdraw_report(one.report, None, seen=taken.fingerprint)
        one.state = "withdrawn"
        assert taken.difference.counts == counts(before, games())

    @precondition(lambda self: self.record())
    @rule()
    def publish(self):
        if editions := publish(self.national, JULY, reason="Later reports" if self.rated else ""):
            self.rated = self.rated or set(self.record())
            self.accepted_before_publishing = self.having("accepted")
            assert editions[-1].totals["games"] == len(self.rated & self.record().keys())

    @invariant()
    def the_record_is_the_models(self):
        games = self.record().items()
        assert on_record() == sorted((d, r or 0, w, b, won) for (d, r, w, b), won in games)

    @invariant()
    def no_report_waits_unseen(self):
        stored = dict(Report.objects.values_list("pk", "state"))
        for each in self.having("waiting"):
            assert stored[each.report.pk] == "waiting" or self.is_covered(each)


@time_machine.travel(datetime(2024, 5, 1, tzinfo=UTC))
def test_the_record_and_every_preview_agree_with_the_model(national):
    open_with(national, {member(f"Player {n}", str(n)): 1600 for n in range(1, 8)})
    national = there_since(national, OPENING)
    club = Club.objects.create(code="1")
    organisers = [organiser("ann", club), organiser("bob", club, trusted=True)]
    days = {"start": datetime(2024, 2, 1).date(), "end": datetime(2024, 2, 28).date()}
    league = tournament("League", **days, club=club, announced=True)
    run_state_machine_as_test(
        lambda: League(national, organisers, league),
        settings=settings(
            max_examples=25,
            stateful_step_count=14,
            derandomize=True,
            phases=[Phase.generate],  # Shrinking a failure would take many minutes.
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
