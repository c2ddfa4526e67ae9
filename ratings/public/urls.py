from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from ratings.public.views import (
    clubs,
    disputes,
    downloads,
    embeds,
    feeds,
    following,
    lists,
    live_ranking,
    players,
    rules,
    site,
    tournaments,
)
from ratings.web.caching import View


def _read_only(route: str, view: View, name: str) -> URLPattern:
    return path(route, require_safe(view), name=name)


urlpatterns = [
    _read_only("", lists.home, "home"),
    _read_only("lists/", lists.index, "lists"),
    _read_only("lists/<slug:slug>/", lists.edition_page, "list"),
    _read_only("lists/<slug:slug>/dates/", lists.dates, "list_dates"),
    _read_only("lists/<slug:slug>/live/", live_ranking.live_ranking, "list_live"),
    _read_only("lists/<slug:slug>/rules/", rules.explanation, "list_rules"),
    _read_only("lists/<slug:slug>/calculator/", rules.calculator, "calculator"),
    _read_only("lists/<slug:slug>/<day:day>/", lists.edition_page, "list_on"),
    _read_only("lists/<slug:slug>/<day:day>/top/", lists.top_lists, "list_top"),
    _read_only("lists/<slug:slug>/<day:day>/difference/", lists.difference, "list_difference"),
    _read_only("lists/<slug:slug>/latest.<slug:kind>", downloads.edition_file, "download_latest"),
    _read_only("lists/<slug:slug>/<day:day>.<slug:kind>", downloads.edition_file, "download"),
    _read_only("lists/<slug:slug>/pairing.<slug:kind>", downloads.pairing_file, "download_pairing"),
    _read_only("lists/<slug:slug>/feed.atom", feeds.list_feed, "list_feed"),
    _read_only("players/<code:member_id>/feed.atom", feeds.player_feed, "player_feed"),
    _read_only("clubs/<code:code>/feed.atom", feeds.club_feed, "club_feed"),
    _read_only("embed/lists/<slug:slug>/", embeds.list_frame, "list_frame"),
    _read_only("embed/clubs/<code:code>/", embeds.club_frame, "club_frame"),
    path("players/<code:member_id>/follow/", following.follow, name="follow"),
    path("following/<slug:key>/", following.following, name="following"),
    path("following/<slug:key>/stop/", following.stop, name="stop_following"),
    _read_only("players/", players.search, "search"),
    _read_only("players/<code:member_id>/live/", players.live, "player_live"),
    _read_only("players/<code:member_id>/results/", players.results, "player_results"),
    _read_only("players/<code:member_id>/<slug:slug>/<day:day>/", players.sheet, "sheet"),
    _read_only("players/<code:member_id>/", players.overview, "player"),
    _read_only("clubs/", clubs.index, "clubs"),
    _read_only("clubs/<code:code>/members.<slug:kind>", downloads.club_file, "download_club"),
    _read_only("clubs/<code:code>/", clubs.club_page, "club"),
    _read_only("tournaments/", tournaments.index, "tournaments"),
    _read_only("tournaments/<int:pk>/", tournaments.tournament_page, "tournament"),
    _read_only("tournaments/<int:pk>.trf", downloads.tournament_file, "download_trf"),
    path("games/<int:pk>/dispute/", disputes.dispute, name="dispute"),
    _read_only("disputes/<uuid:key>/", disputes.answer, "dispute_answer"),
    _read_only("robots.txt", site.robots, "robots"),
    _read_only("logo/", site.logo, "logo"),
    _read_only("language/<slug:code>/", site.choose_language, "language"),
]
