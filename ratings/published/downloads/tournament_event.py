"""Turns a stored tournament into the `Event` that the TRF writer takes."""

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.players.privacy import Shown, anonymous, hidden_among, shown
from ratings.published.downloads.fide_ratings import fide_ratings
from ratings.published.published_list import list_in_force
from ratings.published.texts import shown_tournament, tournament_texts
from ratings.tournaments.models import Bye as StoredBye
from ratings.tournaments.models import Participant, Tournament


def event_of(
    tournament: Tournament, *, names_hidden: bool = False, as_written: bool = False
) -> Event:
    """`names_hidden` names hidden players in their rows, and `as_written` in the other texts."""
    games = list(tournament.games.valid().order_by("day", "round", "sequence"))
    playing = {side for game in games for side in (game.white_id, game.black_id)}
    participants, places = _people(tournament, playing)
    byes = StoredBye.objects.filter(participant__tournament=tournament)
    if not as_written:
        tournament = shown_tournament(tournament)
        _blot_teams(tournament, participants)
    return Event(
        "records",
        name=tournament.name,
        place=tournament.place,
        start=tournament.start,
        end=tournament.end,
        system=tournament.system,
        time_control=tournament.time_control,
        arbiter=tournament.arbiter,
        entrants=_entrants(tournament, participants, names_hidden),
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


def _people(tournament: Tournament, playing: set[int]) -> tuple[list[Participant], dict[int, int]]:
    """List who played, and return each participant's place in that list.

    After a merge, one player may be two participants, who then share a place.
    """
    people: list[Participant] = []
    places: dict[int, int] = {}
    of_person: dict[int, int] = {}
    for each in tournament.participants.select_related("player").order_by("pk"):
        if each.pk in playing:
            place = places[each.pk] = of_person.setdefault(each.player_id or -each.pk, len(people))
            if place == len(people):
                people.append(each)
            elif each.team:
                people[place].team, people[place].board = each.team, each.board
    return people, places


def _blot_teams(tournament: Tournament, participants: list[Participant]) -> None:
    """Blot the names of teams. Those that would then be one team get a number."""
    teams = list(dict.fromkeys(each.team for each in participants))
    blotted = tournament_texts([(tournament.pk, team) for team in teams])
    shown = {
        team: name if name == team or blotted.count(name) == 1 else f"{number} {name}"
        for number, (team, name) in enumerate(zip(teams, blotted, strict=True), 1)
    }
    for each in participants:
        each.team = shown[each.team]


def _official_ratings(tournament: Tournament) -> dict[int | None, int | None]:
    """Return the ratings on the first day, on the category's first list."""
    rating_list = tournament.category.lists.first()
    published = list_in_force(rating_list, tournament.start) if rating_list else None
    if published is None:
        return {}
    entries = published.entries.filter(player__in=tournament.participants.values("player"))
    return dict(entries.values_list("player", "rating"))


def _entrants(
    tournament: Tournament, participants: list[Participant], names_hidden: bool
) -> list[Entrant]:
    official = _official_ratings(tournament)
    known = fide_ratings(tournament.category_id, tournament.start)
    known = known.filter(player__in=tournament.participants.values("player"))
    fide: dict[int | None, int] = dict(known.values_list("player", "rating"))
    guests = ((each.name, each.fide_id) for each in participants if each.player is None)
    unnamed = set() if names_hidden else hidden_among(guests)
    unnamed.add(("", ""))  # An erased guest.
    entrants = []
    for each in participants:
        # Where the report gave FIDE's rating, that is not the player's on our list.
        reported = None if each.rating == each.fide_rating else each.rating
        own = reported or official.get(each.player_id)
        if each.player:
            person = shown(each.player, names_hidden=names_hidden)
        else:
            person = Shown(each.name, federation=each.federation, fide_id=each.fide_id)
        if person.anonymous if each.player else (each.name, each.fide_id) in unnamed:
            entrants.append(Entrant(anonymous().name, rating=own))
            continue
        entrant = Entrant(**person._asdict(), rating=own, team=each.team, board=each.board)
        if names_hidden:  # The public gets only what a member's own page shows.
            entrant.birth_year = entrant.birth_year or each.birth_year
            entrant.sex = entrant.sex or each.sex
        entrant.fide_rating = fide.get(each.player_id) or each.fide_rating
        entrants.append(entrant)
    return entrants
