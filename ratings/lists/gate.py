"""What keeps a list from being published without an officer's look."""

from ratings.lists.models import Edition
from ratings.words import Message, say

LARGEST_MEAN_CHANGE = 25
FEW_PLAYERS = 30
LARGEST_MEAN_CHANGE_OF_FEW = 100


def serious_findings(edition: Edition) -> list[Message]:
    """The mean is of those rated on both lists, so that people coming and going do not move it."""
    totals = edition.totals
    findings = []
    if not totals["games"] and not edition.is_opening:
        findings.append(say("The period has no games."))
    few = totals["compared"] < FEW_PLAYERS
    if abs(totals["mean_change"] or 0) > (
        LARGEST_MEAN_CHANGE_OF_FEW if few else LARGEST_MEAN_CHANGE
    ):
        points = f"{totals['mean_change']:+}"
        findings.append(say("The mean rating jumps by {points} points.", points=points))
    return findings
