"""A federation's steps to its first list, on the desk's front page."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext

from ratings.base.models import Federation
from ratings.desk.admin.lists.past_lists import MAY_IMPORT
from ratings.desk.kit.pages import url_of
from ratings.lists.in_force import was_ever_rated
from ratings.lists.models import Edition, ListRules, RatingList
from ratings.lists.openings import opening_date
from ratings.lists.periods import games_of
from ratings.lists.settings.club_list import may_start_club
from ratings.players.models import Player
from ratings.tournaments.models import Organiser


class SetupStep(NamedTuple):
    title: str
    hint: str
    url: str
    done: bool = False


def first_steps(user: User) -> dict[str, list[SetupStep]]:
    """Return the `steps` while one is left, and the `offers` that apply, until a period is out."""
    published = Edition.objects.published()
    if published.filter(is_opening=False).exists() or Federation.load().is_club:
        return {}
    first = RatingList.objects.first()
    steps = [
        SetupStep(
            gettext("Name the federation"),
            gettext("Its name and logo stand on every page."),
            url_of(Federation(id=1)),
            bool(Federation.load().name),
        ),
        SetupStep(
            gettext("Pick the rules"),
            gettext("Choose a rule set, and check its options and classes."),
            url_of(first, "rules") if first else reverse("admin:lists_ratinglist_add"),
            published.exists() or ListRules.objects.filter(chosen=True).exists(),
        ),
        SetupStep(
            gettext("Import the members"),
            gettext("The ratings in the file can be the opening list."),
            reverse("admin:players_player_import_file"),
            Player.objects.exists(),
        ),
        SetupStep(
            gettext("Invite organisers"),
            gettext("They send in results. You can also upload results yourself."),
            reverse("admin:tournaments_organiser_invite"),
            Organiser.objects.exists(),
        ),
    ]
    return {
        "steps": [] if all(step.done for step in steps) else steps,
        "offers": list(_offers(first, user)) if first else [],
    }


def _offers(rating_list: RatingList, user: User) -> Iterator[SetupStep]:
    if may_start_club():
        yield SetupStep(
            gettext("Start as a single club instead"),
            gettext("A club needs none of these steps, and has its list tonight."),
            reverse("club_start"),
        )
    may_study, is_rated = user.has_perm("lab.add_study"), was_ever_rated(rating_list)
    if may_study and not is_rated and games_of(rating_list).exists():
        yield SetupStep(
            gettext("Fit first ratings"),
            gettext("You have games but no ratings. Opening ratings can be fitted to them."),
            reverse("admin:lab_study_fit"),
        )
    if not (is_rated and opening_date(rating_list)):
        return
    if user.has_perm(MAY_IMPORT) and not rating_list.past_lists.exists():
        yield SetupStep(
            gettext("Bring in your history"),
            gettext("Your old system's lists and games can be shown here, as they were published."),
            reverse("admin:lists_pastlist_import_files"),
        )
    if may_study:
        yield SetupStep(
            gettext("Compare with your old system"),
            gettext("Once a period's results are in, see where the two lists differ, and why."),
            reverse("admin:lab_study_moving_in"),
        )
