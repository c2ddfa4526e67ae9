from django.urls import path, register_converter

from ratings.public.converters import CodeConverter, DayConverter
from ratings.public.downloads import views as downloads
from ratings.public.views import clubs, disputes, home, lists, players, rules, site, tournaments

register_converter(DayConverter, "day")
register_converter(CodeConverter, "code")

urlpatterns = [
    path("", home.home, name="home"),
    path("lists/", lists.index, name="lists"),
    path("lists/<slug:slug>/", lists.edition_page, name="list"),
    path("lists/<slug:slug>/dates/", lists.dates, name="list_dates"),
    path("lists/<slug:slug>/rules/", rules.explanation, name="list_rules"),
    path("lists/<slug:slug>/calculator/", rules.calculator, name="calculator"),
    path("lists/<slug:slug>/<day:day>/", lists.edition_page, name="list_on"),
    path("lists/<slug:slug>/<day:day>/top/", lists.top_lists, name="list_top"),
    path("lists/<slug:slug>/<day:day>/difference/", lists.difference, name="list_difference"),
    path("lists/<slug:slug>/latest.<slug:kind>", downloads.edition_file, name="download_latest"),
    path("lists/<slug:slug>/<day:day>.<slug:kind>", downloads.edition_file, name="download"),
    path("lists/<slug:slug>/pairing.<slug:kind>", downloads.pairing_file, name="download_pairing"),
    path("players/", players.search, name="search"),
    path("players/<code:member_id>/live/", players.live, name="player_live"),
    path("players/<code:member_id>/results/", players.results, name="player_results"),
    path("players/<code:member_id>/<slug:slug>/<day:day>/", players.sheet, name="sheet"),
    path("players/<code:member_id>/", players.overview, name="player"),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/<code:code>/", clubs.club_page, name="club"),
    path("tournaments/", tournaments.index, name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.tournament_page, name="tournament"),
    path("tournaments/<int:pk>.trf", downloads.tournament_file, name="download_trf"),
    path("games/<int:pk>/dispute/", disputes.dispute, name="dispute"),
    path("logo/", site.logo, name="logo"),
    path("language/<slug:code>/", site.choose_language, name="language"),
]
