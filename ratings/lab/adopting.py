"""Making fitted ratings a list's opening edition: the one thing in the lab that publishes."""

from datetime import date

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.engine.columns import Standings
from ratings.lab.first_ratings import fingerprint, games_to_fit, refuse_if_ever_rated
from ratings.lab.models import Study
from ratings.lab.storing import arrays_of
from ratings.lists.models import Edition
from ratings.lists.publish.editions import locked_list
from ratings.lists.publish.opening import publish_opening
from ratings.words import Refusal, say


def adopt_fit(study: Study, by: User | None) -> Edition:
    """Publish the fitted ratings that staff reviewed. A second call returns the same edition."""
    rating_list, day = study.rating_list, date.fromisoformat(study.details["day"])
    with locked_list(rating_list):
        study.refresh_from_db(fields=["details"])
        if "edition" in study.details:
            return Edition.objects.get(pk=study.details["edition"])
        refuse_if_ever_rated(rating_list, day)
        if fingerprint(games_to_fit(rating_list, day)) != study.details["fingerprint"]:
            raise Refusal(say("The games have changed since this fit. Fit the ratings again."))
        # The fitted games are in the opening ratings, and must not be rated a second time.
        rating_list.games_from = day
        rating_list.save(update_fields=["games_from"])
        what = say("Opened with ratings fitted to the games before {day}.", day=day)
        record_change(by, rating_list, what)
        columns = arrays_of(study)
        players = columns.pop("players")
        standings = Standings.build(len(players), **columns)
        edition = publish_opening(rating_list, day, players, standings, by)
        study.details["edition"] = edition.pk
        study.save(update_fields=["details"])
        return edition
