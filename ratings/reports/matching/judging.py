"""Decide from an entrant's ranked candidates between a link, a guest and a doubt.

A wrong link moves two people's ratings, and a doubt costs one click, so a link must pass three
tests. With no possible candidate the entrant is a guest. Anything else is a doubt.

1. `_possible` drops candidates whom the facts rule out, but never a holder of the file's id.
2. `_convincing` asks enough evidence of a candidate: the less alike the names, the more.
3. `_beats` asks that this one is clearly ahead of every other candidate.

A further fact that agrees with the linked player never undoes the link.
"""

from collections.abc import Collection

from ratings.names.likeness import Likeness
from ratings.reports.matching.match import Candidate, Decision, FoundPlayer, Match
from ratings.words import Message, say

MOST_CANDIDATES = 8
FIRM = frozenset(("id", "birth_year"))
"""Facts that differ between two people, and not between two reports of one."""
_ONLY_ALIKE = say("The name is like that of a player on record, but that is not proof.")


def judge(entrant: int, candidates: list[Candidate], holders: Collection[FoundPlayer]) -> Match:
    """Return the entrant's match. `holders` are the candidates who have an id in the file."""
    possible = [each for each in candidates if each.player in holders or _possible(each)]
    if not possible:
        return Match(entrant, Decision.GUEST)
    for best in possible:
        rivals = [each for each in possible if each is not best]
        if _convincing(best, holders) and all(_beats(best, rival, holders) for rival in rivals):
            by_id, shown = {*holders} == {best.player}, [best, *rivals][:MOST_CANDIDATES]
            return Match(entrant, Decision.MEMBER, best.player, _remark(best, by_id), shown, by_id)
    reason = _why_in_doubt(possible, holders)
    return Match(entrant, Decision.DOUBT, None, reason, possible[:MOST_CANDIDATES])


def judge_close_names(entrant: int, candidates: list[Candidate]) -> Match:
    """Return a doubt for a would-be guest whose name is close to these players', or a guest."""
    possible = [each for each in candidates if not each.differs & FIRM]
    if not possible:
        return Match(entrant, Decision.GUEST)
    return Match(entrant, Decision.DOUBT, None, _ONLY_ALIKE, possible[:MOST_CANDIDATES])


def _possible(candidate: Candidate) -> bool:
    """Return False if the birth year differs. With the same name, the id must differ too."""
    if candidate.likeness is Likeness.SAME:
        return not candidate.differs >= FIRM
    return "birth_year" not in candidate.differs


def _convincing(best: Candidate, holders: Collection[FoundPlayer]) -> bool:
    """Tell whether there is enough evidence to link this candidate, leaving rivals aside."""
    if best.player in holders:
        return best.likeness is not Likeness.OTHER and "birth_year" not in best.differs
    # Two lists may rate one junior far apart, so a gap is outweighed by two facts that agree.
    if best.differs - {"rating"} or (best.differs and len(best.agrees) < 2):
        return False
    if holders:
        return _is_beyond_doubt(best)
    if best.likeness is Likeness.SAME:
        return True
    if best.differs or best.likeness is Likeness.VAGUE:
        return False
    if "exact_rating" in best.agrees:
        return True
    if best.typo_is_a_name and "id" not in best.agrees:
        return False
    # Twins share a birth year and a club, and may be one letter apart.
    ignored = {"birth_year", "club"} if best.likeness is Likeness.TYPO else {"birth_year"}
    return "birth_year" in best.agrees and bool(best.agrees - ignored)


def _beats(best: Candidate, rival: Candidate, holders: Collection[FoundPlayer]) -> bool:
    """Tell whether `best` is clearly ahead of `rival`. An id weighs most, then the name."""
    if rival.player in holders:
        ruled_out = rival.likeness is Likeness.OTHER or "birth_year" in rival.differs
        return ruled_out and (best.player not in holders or _is_beyond_doubt(best))
    is_exact, rival_is_exact = (each.likeness is Likeness.SAME for each in (best, rival))
    if best.player in holders and (is_exact or not rival_is_exact):
        return True
    lead = best.agrees - rival.agrees
    if is_exact and not rival_is_exact:
        return not rival.agrees > best.agrees
    if rival_is_exact and not is_exact:
        if best.player in holders and "birth_year" in rival.differs:
            return True
        # Only the other facts can outweigh an exact name, since an id is easily mistyped.
        lead = lead - {"id"} if best.agrees > rival.agrees else set()
    return bool(lead & rival.differs) or len(lead) > 1


def _is_beyond_doubt(candidate: Candidate) -> bool:
    """Tell whether there is enough to link a player although an id is someone else's."""
    return candidate.likeness is Likeness.SAME and candidate.id_swapped


def _remark(best: Candidate, by_id: bool) -> Message | None:
    if not by_id and "id" in best.agrees:
        return say("Two digits of the id are swapped.")
    if best.likeness is not Likeness.SAME:
        return say("The name is written differently.")
    return None


def _why_in_doubt(possible: list[Candidate], holders: Collection[FoundPlayer]) -> Message:
    best = possible[0]
    if len(holders) > 1:
        return say("The ids in the file belong to more than one player.")
    for holder in (each for each in possible if each.player in holders):
        if "birth_year" in holder.differs and holder.likeness is not Likeness.OTHER:
            return say("The id belongs to a player with another birth year.")
        return say("The id belongs to {name}.", name=holder.player.name)
    if sum(each.likeness is Likeness.SAME for each in possible) > 1:
        return say("Several players have this name.")
    if best.likeness is not Likeness.SAME or not best.differs:
        return _ONLY_ALIKE
    if "birth_year" in best.differs:
        return say("The player of this name has another birth year.")
    if "id" in best.differs:
        return say("The player of this name has another id.")
    if "no_id" in best.differs:
        return say("The player of this name has an id, and the file gives ids for the others.")
    return say("The player of this name is rated {rating}, which does not fit.", rating=best.rating)
