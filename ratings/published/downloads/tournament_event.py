"""Turns a stored tournament into the `Event` that the TRF writer takes."""

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.players.privacy import anonymous, hidden_among, shown
from ratings.published.published_list import list_in_force
from ratings.tournaments.models import Bye as StoredBye
from ratings.tournaments.models import Participant, Tournament


def event_of(tournament: Tournament, *, names_hidden: bool = False) -> Event:
    games = list(tournament.games.valid().order_by("day", "round", "sequence"))
    playing = {side for game in games for side in (game.white_id, game.black_id)}
    everyone = tournament.participants.select_related("player").order_by("pk")
    participants = [participant for participant in everyone if participant.pk in playing]
    places = {participant.pk: place for place, participant in enumerate(participants)}
    ratings = _official_ratings(tournament)
    guests = (each.name for each in participants if each.player is None)
    unnamed = set() if names_hidden else hidden_among(guests)
    byes = StoredBye.objects.filter(participant__tournament=tournament)
    return Event(
        "records",
        name=tournament.name,
        place=tournament.place,
        start=tournament.start,
        end=tournament.end,
        system=tournament.system,
        time_control=tournament.time_control,
        arbiter=tournament.arbiter,
        entrants=[_entrant(each, ratings, names_hidden, unnamed) for each in participants],
        pairings=[
            Pairing(
                *(places[game.white_id], places[game.black_id], game.white_score, game.black_score),
                played=game.played,
                round=game.round,
                day=game.day,
                colours_known=game.colours_known,
                table=game.table,
            )
            for game in games
        ],
        byes=[
            Bye(places[participant], round_, score)
            for participant, round_, score in byes.values_list("participant", "round", "score")
            if participant in places
        ],
    )


def _official_ratings(tournament: Tournament) -> dict[int | None, int | None]:
    """Return the ratings on the first day, for participants whose report gave none."""
    rating_list = tournament.category.lists.first()
    published = list_in_force(rating_list, tournament.start) if rating_list else None
    if published is None:
        return {}
    entries = published.entries.filter(player__in=tournament.participants.values("player"))
    return dict(entries.values_list("player", "rating"))


def _entrant(
    participant: Participant,
    ratings: dict[int | None, int | None],
    names_hidden: bool,
    unnamed: set[str],
) -> Entrant:
    rating = participant.rating or ratings.get(participant.player_id)
    if participant.player is None:
        if participant.name in unnamed:
            return Entrant(anonymous().name, rating=rating)
        return Entrant(
            participant.name,
            fide_id=participant.fide_id,
            rating=rating,
            federation=participant.federation,
        )
    return Entrant(**shown(participant.player, names_hidden=names_hidden)._asdict(), rating=rating)
